"""A first camera and fog, for a model that has just been added. `own` is as in framing.py."""

import math
from collections.abc import Collection
from pathlib import Path

import numpy as np

from fogviewer.analysis import framing
from fogviewer.analysis.framing import but, has_own_fog, tidy
from fogviewer.models.mesh import Mesh
from fogviewer.models.placed import Placed, box_round, corners_of
from fogviewer.scene import Scene, storage
from fogviewer.scene.scene import LOOK_KEYS
from fogviewer.scene.style import PLAIN_COLOR
from fogviewer.settings import compass
from fogviewer.settings.parameters import LN_100
from fogviewer.terrain.heightfield import Heightfield

_TURNS = {
    -65: 1.0,
    65: 0.95,
    -115: 0.9,
    115: 0.9,
    -160: 0.8,
    160: 0.8,
    -20: 0.6,
    20: 0.6,
}  # degrees off the sun, and worth
_DIPS = {21: 1.0, 38: 0.68, -25: 0.15}  # degrees by which the eye looks down, and worth
# A plain light in which a level shows its own colours.
_MORNING = {
    "sun.elevation": 28,
    "sun.color": "#ffefd6",
    "sun.strength": 0.7,
    "sun.glow_strength": 0.25,
    "sun.glow_exponent": 6,
    "sky.follow_sun": False,
    "sky.zenith_color": "#94acce",
    "sky.horizon_color": "#d3d9df",
    "sky.strength": 0.55,
    "fog.color": "#bcc5cf",
    **PLAIN_COLOR,
    "haze.blueness": 0.5,
}
_ASPECT = 1.25  # of the narrowest picture that must show all of a model
_FILLED = 0.88  # of the picture


def with_model(scene: Scene, file: Path | str, own: Collection[str]) -> Scene:
    """Its coordinates are the world's, where a built-in preset's mountains would bury it. So those are hidden."""
    alone = {} if scene.terrain.file or scene.models else but(own, {"terrain.visible": False, **framing.ON_THE_LAND})
    return scene.changed(alone | {f"models.{len(scene.models)}": {"file": str(file)}})


def framed(scene: Scene, mesh: Mesh, own: Collection[str], index: int) -> Scene:
    """With the camera on one model. If it is the first, and the land is hidden, untouched fog is fitted to it."""
    is_level = not (index or scene.terrain.visible)
    model, scene = Placed(mesh, scene.models[index], scene.terrain), scene.changed(but(own, {"camera.fov": 50}))
    if is_level and LOOK_KEYS.isdisjoint(own) and _is_made_for_the_air(scene):
        scene = scene.changed(_MORNING)
    box = model.in_world(model.mesh.core)
    size, target = max(float(np.linalg.norm(np.ptp(box, axis=0))), 0.01), box.mean(axis=0)
    bearing, dip = _fullest_view(model, scene.sun.azimuth)
    axes = np.array([compass.direction(*way) for way in ((bearing + 90, 0), (bearing, 90 - dip), (bearing, -dip))])
    across, up, ahead = axes @ (corners_of(model.mesh.core) @ model.axes + model.position - target).T
    spread = _FILLED * math.tan(math.radians(min(scene.camera.fov, 70)) / 2)
    eye = target - max(np.max(np.maximum(abs(across) / _ASPECT, abs(up)) / spread - ahead), 0.6 * size) * axes[2]
    places = {"camera.position": eye, "camera.target": target}
    scene = scene.changed({key: [tidy(part, size / 10) for part in place] for key, place in places.items()})
    return _with_fog_for(scene, box, own) if is_level and not has_own_fog(own) else scene


def _is_made_for_the_air(scene: Scene) -> bool:
    """The start-up preset's dawn was not chosen by anyone, as another preset's light was."""
    start_up = Scene.load(storage.built_in_presets()[storage.START_UP])
    return scene.sun == start_up.sun


def _fullest_view(model: Placed, sun_azimuth: float) -> tuple[float, float]:
    """The bearing and the dip from which much of it shows, with the sun to one side if that can be."""
    areas, two_sided = model.mesh.areas

    def worth(view: tuple[int, int]) -> float:
        turn, dip = view
        facing = areas @ (model.model.axes @ -compass.direction(sun_azimuth + turn, -dip))
        return _TURNS[turn] * _DIPS[dip] * float(np.where(two_sided, abs(facing), facing.clip(0)).sum())

    turn, dip = max(((turn, dip) for turn in _TURNS for dip in _DIPS), key=worth)
    return sun_azimuth + turn, dip


def with_fitted_fog(scene: Scene, land: Heightfield, models: tuple[Placed, ...]) -> Scene:
    """To the land or, if that is hidden, to the models."""
    if models and not scene.terrain.visible:
        return _with_fog_for(scene, box_round(models, "core"))
    return framing.with_fitted_fog(scene, land)


def _with_fog_for(scene: Scene, box: np.ndarray, own: Collection[str] = ()) -> Scene:
    """Smooth fog that lies in the lower part of a world box."""
    size = max(float(np.linalg.norm(np.ptp(box, axis=0))), 1.0)
    lowest, highest = scene.terrain.elevation(box[:, 1]).tolist()
    height = max(3 * (highest - lowest), 0.4 * size, 0.5)
    base = min(max(tidy(lowest, height), -50_000), 50_000)
    fitted = {
        "fog.base_height": base,
        "fog.falloff": tidy(LN_100 / height, LN_100 / height),
        "fog.density": tidy(3 / size, 3 / size),
        "fog.start_distance": 0,
        **framing.fitted_style(scene, 1.5 * size),
        "fog.billows": 0,
        "fog.feature_size": min(max(tidy(size / 4, size), 1), 100_000),
        "haze.base_height": base,
        "haze.falloff": tidy(LN_100 / height, LN_100 / height),  # Raised as dust, a deep haze would hide the sun.
        "haze.density": tidy(0.15 / size, 0.15 / size),
    }
    breeze = min(scene.wind.speed, tidy(size / 40, size / 40), 4)  # m/s
    return scene.changed(fitted | but(own, {"fog.wisps": 0, "fog.follow_ground": 0, "wind.speed": breeze}))


def remarks(model: Placed) -> list[str]:
    """What may be wrong with it."""
    mesh, found = model.mesh, list(model.mesh.notes)
    if model.model.up == "y" and mesh.seems_z_up:
        found.append('It seems to stand on its edge. If Z is up in it, as in most surveys, set its up to "z".')
    if mesh.seems_in_centimetres(model.model.scale):
        tall = np.ptp(mesh.bounds[:, 1])
        found.append(f"It is {tall:,.0f} m tall, so it may be in centimetres, which need a scale of 0.01.")
    return found


def omissions(mesh: Mesh) -> list[str]:
    return [f"Not drawn: {', '.join(mesh.left_out)}."] * bool(mesh.left_out)
