"""Ramps that go by the view, the end distance, and a picture for the sky."""

from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from fogviewer.analysis import ramps
from fogviewer.app.state import ramp
from fogviewer.app.state.app import AppState
from fogviewer.app.state.loader import Task, unless_cancelled
from fogviewer.scene import Scene
from fogviewer.scene.daylight import daylight
from fogviewer.scene.light import picked_fog_color, picked_sunlight
from fogviewer.settings import compass
from fogviewer.settings.color import hex_from_srgb, srgb_from_linear
from fogviewer.settings.parameters import Sky, Sun
from fogviewer.sky.light import FoundSun
from fogviewer.sky.picture import SkyPicture


def _distances_in_view(app: AppState) -> np.ndarray:
    camera, frame = app.scene.camera, app.viewport.frame
    rays = app.viewport.rays(frame) if frame else None
    ends = rays.ends[~np.asarray(rays.sky)] if rays else ()
    return np.linalg.norm(np.subtract(ends if len(ends) else [camera.target], camera.position), axis=1)


def start_ramp(app: AppState) -> None:
    colors = ramps.colors_round(app.scene.fog.color, app.scene.sun.color)
    ramp.replace(app.editor, ramps.spread(colors, _distances_in_view(app)))
    app.hand.chosen = "fog.ramp.1"


def ramp_from_reference(app: AppState) -> None:
    if reference := app.viewport.divider.loaded:
        stops = ramps.spread(ramps.colors_of_photograph(reference.pixels), _distances_in_view(app))
        # A coloured haze or a strong glow would cover the photograph's colours.
        uncovered = {"haze.color": None, "fog.from_sky": 0, "sun.glow_strength": min(app.scene.sun.glow_strength, 0.15)}
        app.editor.set({"fog.ramp": stops, "fog.follow_sun": False} | uncovered)
        app.hand.chosen = "fog.ramp.0"


def start_end_distance(app: AppState) -> None:
    app.editor.set({"fog.end_distance": max(ramps.rounded(1.3 * np.percentile(_distances_in_view(app), 80)), 1)})


def open_sky(app: AppState, path: Path) -> None:
    """If it cannot be read, the scene stays."""
    changes = {"sky.image": str(path)}

    def finish(picture: SkyPicture) -> None:
        app.loader.look_again()
        app.editor.set(changes)
        app.panel.page = "Light"
        dimmed = " Its values were far above 1, so it is dimmed to a usual sky's." * (picture.light.gain != 1)
        offer = " It has a sun, and the Light page offers to put ours there." * bool(picture.light.sun)
        app.status.say(f"{path.name} is the sky.{dimmed}{offer}")

    work = partial(app.loader.lands.sky, app.scene.changed(changes).sky)
    app.loader.start(Task(f"Loading {path.name}", finish, unless_cancelled), work)


def has_its_sun(scene: Scene, sun: FoundSun) -> bool:
    """Whether ours is where the picture's is."""
    turn = compass.turn(scene.sun.azimuth, scene.sky.image_heading + sun.bearing)
    return max(abs(turn), abs(scene.sun.elevation - sun.elevation)) < 0.1


def take_its_sun(app: AppState, sun: FoundSun) -> None:
    """The picture's own light never has its sun in it, so ours takes that one's colour and strength too."""
    scene, elevation = app.scene, round(sun.elevation, 2)
    changes: dict[str, Any] = {"sun.azimuth": _bearing(scene.sky.image_heading, sun), "sun.elevation": elevation}
    if sun.light is not None:
        ours = (
            daylight(Sun(elevation=elevation), Sky(), scene.moon).key if scene.fog.lit else picked_sunlight(elevation)
        )
        wanted = sun.light / np.maximum(ours, 0.15 * ours.max() + 1e-3)
        changes["sun.strength"] = float(f"{min(wanted.max(), 10):.3g}")
        changes["sun.tint" if scene.fog.lit else "sun.color"] = hex_from_srgb(srgb_from_linear(wanted / wanted.max()))
        room = 1 - float(picked_fog_color(scene).max())  # The picture has a glow already, so ours must not burn out.
        changes |= {"fog.follow_sun": False, "sun.glow_strength": min(scene.sun.glow_strength, round(0.7 * room, 2))}
    app.editor.set(changes)


def turn_sky(app: AppState, sun: FoundSun | None, heading: float) -> None:
    """Our sun turns with it, once it has been put on the picture's."""
    along = {"sun.azimuth": _bearing(heading, sun)} if sun and has_its_sun(app.scene, sun) else {}
    app.editor.set({"sky.image_heading": heading} | along)


def _bearing(heading: float, sun: FoundSun) -> float:
    return round((heading + sun.bearing) % 360, 2)
