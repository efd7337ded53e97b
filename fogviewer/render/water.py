"""Lakes and sea as a drawable. The light passes add what it reflects."""

import math
from collections.abc import Iterator

import numpy as np

from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import Frame
from fogviewer.render.passes import Draw
from fogviewer.render.uniforms import Uniforms, flat
from fogviewer.scene import Scene, drift

_RIPPLE_TILE, _RIPPLES_REPEAT = 256, 2048  # m
# For gusts, waves and ripples: the share of the wind's speed at which each runs, and its own in m/s east and south.
_OF_WIND = np.array([[1], [0.16], [0.05]])
_IN_CALM = np.array([(0, 0), (0.12, 0.3), (-0.1, -0.14)])


def _places(frame: Frame, scene: Scene) -> np.ndarray:
    """Of the eye in each of those three layers, in tiles, as the columns of a matrix."""
    moved = _OF_WIND * (drift.pattern_drift(scene) @ drift.axes(scene.wind)) + _IN_CALM * scene.time
    return np.pad((frame.lens.eye[::2] - moved) % _RIPPLES_REPEAT / _RIPPLE_TILE, ((0, 0), (0, 1)))


def _has_no_bed(frame: Frame) -> bool:
    elevation = frame.sunlit.land.elevation
    return bool(elevation and elevation.coast and frame.elevations[0] > -30)


class WaterDrawable:
    def bounds(self, frame: Frame) -> Bounds:
        height = frame.lens.eye[1] - frame.scene.water_height
        return Bounds(min(0.2 * height, 0.2), 1) if frame.shows_water else Bounds(math.inf, 0)

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        if frame.shows_water:
            ripples = {
                "now": _places(frame, frame.scene),
                "before": _places(
                    frame, frame.scene.model_copy(update={"time": frame.scene.time - frame.loop.seconds})
                ),
                "loop_share": frame.loop.share,
                "steepness": 0.03 + 0.012 * min(frame.scene.wind.speed, 25),
                "least_depth": 4.0 if _has_no_bed(frame) else 0.0,
            }
            rows = range(frame.horizon_row(-2), frame.tile_size[1])
            own = flat({"ripples": ripples, "LOOPING_WATER": frame.loop.share > 0})
            yield Draw(("water/drawable.glsl", fragment), {**uniforms, **own}, where="nearer", rows=rows)
