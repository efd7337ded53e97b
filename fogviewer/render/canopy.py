"""Far woods as a drawable. Each pixel's ray is marched through them, so their number of trees costs nothing."""

import math
from collections.abc import Iterator
from functools import partial

from fogviewer.render import camera
from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import LEVEL_SIGHT, Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import Draw, Target, grown_past_powers_of_two
from fogviewer.render.sampling import Sample
from fogviewer.render.uniforms import Uniforms, flat
from fogviewer.terrain.woods import SPACING, TALLEST

_CELL = 4  # px, as in shaders/trees/canopy_reach.glsl
_IMPOSTORS_ABOVE, _PAINT_BELOW = 26, 2.2  # px that the tallest tree is high
_MOST_IMPOSTORS = 25_000
_NEAREST = 220  # m


def starts_at(frame: Frame) -> float:
    """Metres from the eye. Nearer trees are drawn one by one."""
    focal_length = frame.lens.focal_length
    half_angle = math.atan(max(frame.size) / 2 / focal_length)
    return max(
        min(TALLEST * focal_length / _IMPOSTORS_ABOVE, SPACING * math.sqrt(_MOST_IMPOSTORS / half_angle)), _NEAREST
    )


def _crowns_are_large(frame: Frame) -> bool:
    """In a large picture or through a long lens, there would be too many impostors of the usual least size."""
    return TALLEST * frame.lens.focal_length / starts_at(frame) > 1.2 * _IMPOSTORS_ABOVE


def reach_uniforms(frame: Frame) -> Uniforms:
    focal_length = frame.lens.focal_length
    start, until = starts_at(frame), TALLEST * focal_length * math.sqrt(frame.shown_at) / _PAINT_BELOW
    reach = {"from": start, "until": max(min(until, 50_000), 2 * start), "cell_angle": 1.6 * _CELL / focal_length}
    fog, terrain = frame.scene.fog, frame.scene.terrain
    in_sea = max(terrain.world_height(fog.base_height - fog.billows) - frame.lens.eye[1], 0)
    # One falloff that leaves as much fog overhead stands for the sea and what is above it.
    thinning = 1 / (in_sea + 1 / max(terrain.world_falloff(fog.falloff), 1e-9))
    reach |= {"hiding": 1 / frame.hidden_level, "thinning": thinning if frame.hidden_level < math.inf else 0}
    reach |= {"most_steps": 200 if frame.shown_at < 2 else 20}  # Only rays that skim treetops take many.
    return flat({"canopy": reach | {"first_cell": tuple(corner // _CELL for corner in frame.tile[:2])}})


class CanopyDrawable:
    def __init__(self, gpu: Gpu) -> None:
        self._starts = Target(gpu, (1, "f4"))

    def bounds(self, frame: Frame) -> Bounds:
        return Bounds(math.inf, 0)  # The land's own will do.

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        if not (uniforms["TREES"] and (rows := _rows(frame))):
            return
        uniforms = {**uniforms, **reach_uniforms(frame), "LARGE_CROWNS": _crowns_are_large(frame)}
        # Where rays start is found for fewer of them, and once for all of a picture's samples.
        size = grown_past_powers_of_two(*(side // _CELL + 2 for side in frame.tile_size))
        centred = camera.uniforms(frame, Sample(), [Bounds(1, 1)])
        effort = 48 if uniforms["LARGE_CROWNS"] else 16
        starting = Draw(("trees/canopy_start.frag",), {**uniforms, **centred}, effort=effort)
        list(self._starts.keep(size, (0, 0, *size), [starting]))
        uniforms["canopy_start_layer"] = self._starts.textures[0]
        # A shader that writes its depth runs for hidden pixels too, so it is told which those are.
        masking = partial(Draw, ("trees/canopy_mask.frag",), rows=rows, into_scratch=True)
        nearest = (0.75 * starts_at(frame) - TALLEST) / math.hypot(
            1, math.hypot(*frame.size) / 2 / frame.lens.focal_length
        )
        yield masking({"is_covered": 0})
        yield masking({"is_covered": 1}, where="drawn", depth=camera.depth_of(nearest, uniforms))
        yield Draw(("trees/canopy.glsl", fragment), uniforms | {"scratch": None}, where="nearer", rows=rows, effort=8)


def _rows(frame: Frame) -> range:
    """Those that are not above all of the trees, nor so low that a preview's fog hides them."""
    (width, height), lens = frame.size, frame.lens
    rise = max(frame.field.highest + TALLEST - lens.eye[1], 0) / (0.7 * starts_at(frame))
    if abs(lens.forward[1]) > 0.5 or max(width, height) > 2 * lens.focal_length:
        return range(frame.tile_size[1])
    top = 0 if rise > 0.5 else frame.horizon_row(-2 - math.ceil(3 * rise * lens.focal_length))
    if frame.hidden_beyond < starts_at(frame):
        return range(top, frame.horizon_row(-int(LEVEL_SIGHT / frame.hidden_beyond * lens.focal_length)))
    return range(top, frame.tile_size[1])
