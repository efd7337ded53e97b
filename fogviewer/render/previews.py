"""The small frames that stand for a large one while the camera moves."""

import math
from dataclasses import replace

from fogviewer.render.frame import LEVEL_SIGHT, Frame
from fogviewer.scene import Scene

_COARSER_LAND = 1.5  # times the mesh error, in a preview of half the size or less
_THICK = 400  # m of sight, under which it is coarser again
_HIDING_DEPTH, _FAINT_DEPTH = 6, 3.5  # optical: for land, and for trees that stand among others


def scaled(frame: Frame, scale: float) -> Frame:
    if scale == 1:
        return frame
    width, height = (max(3, round(side * scale)) for side in frame.size)
    return replace(
        frame,
        scene=_coarser(frame.scene) if scale <= 0.5 else frame.scene,
        # No side is a power of two, for which a driver may compile every program again.
        size=(width - (width.bit_count() == 1), height - (height.bit_count() == 1)),
        shown_at=1 / scale,
    )


def without_what_is_hidden(frame: Frame) -> Frame:
    """A sea of cloud hides most of the land's triangles, and thick fog most of the trees."""
    fog, scene = frame.scene.fog, frame.scene
    is_plain = fog.model == "integrated" and fog.max_opacity == 1 and not (fog.start_distance or fog.follow_ground)
    has_holes = scene.clears_rooms or any(one.density < 0 for one in scene.volumes)
    shows_through = bool(fog.ramp or fog.end_distance)  # Even what is hidden then has an outline.
    if frame.view != "color" or has_holes or shows_through or not (is_plain and fog.density):
        return frame
    beyond, level = (_hidden_beyond(scene, above) for above in (LEVEL_SIGHT, 0))
    frame = replace(frame, hidden_below=_hidden_below(scene), hidden_beyond=beyond, hidden_level=level)
    return replace(frame, scene=_coarser(scene)) if level < _THICK else frame


def _coarser(scene: Scene) -> Scene:
    render = scene.render.model_copy(update={"mesh_error": scene.render.mesh_error * _COARSER_LAND})
    return scene.model_copy(update={"render": render})


def _hidden_beyond(scene: Scene, above_eye: float) -> float:
    fog, height = scene.fog, scene.terrain.elevation(scene.camera.position[1] + above_eye)
    thinning = math.exp(-fog.falloff * max(height + fog.billows - fog.base_height, 0))
    return _FAINT_DEPTH / max(fog.density * thinning * (1 - 0.7 * fog.wisps), 1e-9)


def _hidden_below(scene: Scene) -> float:
    fog, world = scene.fog, scene.terrain.world_height
    troughs = world(fog.base_height - fog.billows / 2)
    if scene.camera.position[1] <= troughs:
        return -math.inf
    thin = fog.density * (1 - 0.7 * fog.wisps)  # Wisps seldom leave less, and a preview can bear the exceptions.
    return troughs - _HIDING_DEPTH / thin
