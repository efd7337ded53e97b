"""Lakes and sea as a drawable. The light passes add what it reflects."""

import math
from collections.abc import Iterator

from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import Frame
from fogviewer.render.passes import Draw
from fogviewer.render.uniforms import Uniforms, flat

_RIPPLES_REPEAT = 1024  # m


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
                "eye": frame.lens.eye[::2] % _RIPPLES_REPEAT / 128,
                "steepness": 0.05 + 0.02 * min(frame.scene.wind.speed, 25),
                "least_depth": 4.0 if _has_no_bed(frame) else 0.0,
            }
            rows = range(frame.horizon_row(-2), frame.tile_size[1])
            yield Draw(
                ("water/drawable.glsl", fragment), {**uniforms, **flat({"ripples": ripples})}, where="nearer", rows=rows
            )
