"""A coarse grid of rays over the whole view, and what it says about the fog."""

from dataclasses import replace

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, extinction, trace
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene
from fogviewer.terrain.heightfield import Heightfield

_ROWS = 54


def view_rays(renderer: Renderer, frame: Frame) -> Rays:
    width, height = frame.size
    coarse = replace(frame, size=(min(max(1, round(_ROWS * width / height)), 4 * _ROWS), _ROWS), part=None)
    distances = renderer.distances(coarse).reshape(-1, 1)
    rows, columns = np.indices(coarse.size[::-1]).reshape(2, -1) + 0.5
    directions = coarse.lens.direction(columns, rows)
    ends = np.where(distances, coarse.lens.eye + directions * np.abs(distances), directions)
    return Rays(ends, distances[:, 0] == 0, land=frame.field, on_land=distances[:, 0] > 0)


def diagnose(gpu: Gpu, scene: Scene, field: Heightfield, view: Rays) -> str:
    """Why the fog cannot be seen, or why nothing else can. Empty if all is well."""
    fog, (x, y, z), elevation = scene.fog, scene.camera.position, scene.terrain.elevation
    if y < field.ground(x, z):
        return "The eye is under the ground. Drag the view to lift it out."
    land = ~np.asarray(view.sky)
    if not land.any() and fog.end_distance:
        return "Nothing is nearer than the end distance. Raise it, on the Style page."
    if not land.any():
        return (
            "No land is in view. Press Home to reset the camera." if scene.terrain.visible else "No model is in view."
        )

    def clear(changes: dict[str, float]) -> np.ndarray:
        return trace(gpu, scene.changed(changes), view, quality="JITTERED").green[land]

    if fog.ramp and not fog.lit and clear({}).min() < 0.98:  # Even what is wholly hidden shows in a ramp's colours.
        return ""
    if clear({}).max() < 0.02:
        return _why_all_is_hidden(gpu, scene, field)
    if np.percentile(clear({"haze.density": 0}), 0.5) < 0.98 or scene.volumes:
        return ""
    lowest_seen = elevation(view.ends[land, 1].min())
    top = fog.base_height + fog.height + fog.billows / 2 + fog.follow_ground * elevation(field.lowest)
    if fog.max_opacity < 0.03:
        return "The fog cannot be seen: its maximum opacity is next to nothing."
    if fog.model == "integrated" and fog.density == 0:
        return "" if scene.haze.density else "There is no fog: its density is 0."
    if top < elevation(field.lowest):
        return (
            f"The fog is all underground: it ends at {top:,.0f} m and the land starts at "
            f"{elevation(field.lowest):,.0f} m. Raise the base height."
        )
    if clear({"haze.density": 0, "fog.start_distance": 0}).min() < 0.9:
        if fog.start_distance:
            return f"The fog cannot be seen: it starts {fog.start_distance:,.0f} m away, beyond the land in view."
        return ""
    if top < lowest_seen:
        return f"The fog ends at {top:,.0f} m, below all the land in view. Raise the base height or the fog height."
    return "The fog is too thin or too shallow to see from here. Lower the visibility, or raise the fog height."


def _why_all_is_hidden(gpu: Gpu, scene: Scene, field: Heightfield) -> str:
    if scene.fog.model == "surface" and scene.fog.base_height + 0.01 * scene.fog.height > scene.terrain.elevation(
        field.lowest
    ):
        return "Fog hides everything: all the land in view is at or near its base. Lower the base height."
    eye = np.array([scene.camera.position])
    both, fog = (extinction(gpu, part, eye, field)[0] for part in (scene, scene.changed({"haze.density": 0})))
    if both > 2 * fog:
        return "Haze hides everything. Lower its density."
    if fog > 3e-4:
        return (
            f"Fog hides everything: the eye is in it and sees {3 / fog:,.0f} m. Raise the visibility, or lower the fog."
        )
    return "Fog hides everything: all the land in view lies deep in it. Raise the visibility, or lower the fog."
