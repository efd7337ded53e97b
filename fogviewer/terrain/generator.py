"""Eroded land from a seed.

Where uplift and river erosion balance, a river's slope is uplift / sqrt(catchment) (the stream power law), so a
cell's height is the sum of those slopes down to the outlet. Finding rivers and heights in turn, from a coarse grid to a
fine one, grows branching valleys. The land wraps around, so copies of it join up out to the horizon.

Rivers amplify any difference in rounding, so the loop uses only + - * / and square roots: IEEE 754 fixes those.
"""

from dataclasses import dataclass

import numpy as np

from fogviewer.terrain import drainage
from fogviewer.terrain.noise import Grid, blurred, doubled, fractal, normalised, smoothstep, warped, white

SIZE = 1024
WIDTH = 24_000.0  # m; the result is scaled to any width and relief afterwards
_ROUNDS = {32: 12, 64: 12, 128: 10, 256: 8, 512: 4, 1024: 2}


@dataclass(frozen=True)
class Landscape:
    relief: float  # m, unless the scene gives its own
    steepness: float  # m: a river's slope times the square root of its catchment, at full uplift
    grade: float  # a slope that rivers have besides, at full uplift
    hillside: float  # the slope that ground with no stream on it settles at
    lowland: float  # uplift of the plains, as a share of the ranges'
    creep: int  # how much soil creep rounds the ridges
    profile: tuple[tuple[float, float], ...]  # eroded height to final height; it only rises, so rivers still drain


# fmt: off
LANDSCAPES = {
    "alpine": Landscape(1500, 270, 0.13, 0.54, 0.08, 0, (
        (0, 0), (0.055, 0.005), (0.09, 0.025), (0.2, 0.135), (1, 1))),
    "hills": Landscape(520, 90, 0.008, 0.22, 0.4, 9, (
        (0, 0), (0.1, 0.015), (0.2, 0.11), (0.55, 0.64), (0.75, 0.86), (1, 1))),
    "canyon": Landscape(900, 300, 0.015, 0.5, 0.7, 0, (
        (0, 0), (0.04, 0.01), (0.12, 0.11), (0.145, 0.24), (0.21, 0.28), (0.29, 0.4), (0.315, 0.58), (0.37, 0.61),
        (0.44, 0.72), (0.47, 0.93), (0.55, 0.96), (1, 1))),
}
# fmt: on


def generate(landscape: str, seed: int, roughness: float) -> Grid:
    """Heights from 0 to 1 on a SIZE x SIZE grid that wraps around."""
    kind = LANDSCAPES[landscape]
    heights = normalised(_eroded(kind, seed * 16, roughness))
    creep = kind.creep + 6 * max(0.0, 0.5 - roughness) + 0.9 * (1 - roughness)
    for done in range(int(creep) + 1):
        heights += (blurred(heights) - heights) * min(creep - done, 1.0)
    eroded, final = zip(*kind.profile, strict=True)
    levels = np.linspace(0, 1, 1001)
    curve = np.convolve(np.pad(np.interp(levels, eroded, final), 6, "reflect", reflect_type="odd"), [1] * 13, "valid")
    return normalised(np.interp(normalised(heights), levels, curve)).astype(np.float32)


def _eroded(kind: Landscape, seed: int, roughness: float) -> Grid:
    ranges = fractal(SIZE, seed, 4, 16, 0.6)
    ranges -= np.median(ranges[::8, ::8])
    hardness = 1 + (fractal(SIZE, seed + 1, 16, 512, 0.8) - 0.5) * (0.4 + 2 * roughness) * 0.8
    heights = ranges[::32, ::32] * 300
    for size, rounds in _ROUNDS.items():
        cell, stride = WIDTH / size, SIZE // size
        if size > len(heights):  # Bend the coarse grid's straight rivers before adding finer ones.
            down, across = ((fractal(size, seed + axis, size // 8, size // 2) - 0.5) * 6 for axis in (2, 3))
            heights = warped(doubled(heights), down, across)
        heights = heights + (white(size, seed + 4) - 0.5) * (cell * 0.04)
        rising, hard = ranges[::stride, ::stride].ravel(), hardness[::stride, ::stride].ravel()
        uplift = hard * (kind.lowland + (1 - kind.lowland) * smoothstep(-0.35, 0.3, rising))
        hillside = kind.hillside * hard * (0.45 + 0.55 * smoothstep(-0.2, 0.3, rising))
        whim = 0.2 + 0.8 * white(size, seed + 5)
        for _ in range(rounds):
            balanced = _balanced(kind, heights, whim, uplift, hillside, outlet=int(rising.argmin()))
            # A captured river drops by hundreds of metres at once, which on a fine grid would leave a cliff.
            heights = heights + np.clip(balanced - heights, -2 * cell, 2 * cell) * 0.45
            for beside, length in zip(drainage.neighbours(heights), drainage.STEP_LENGTHS[1:], strict=True):
                heights = np.minimum(heights, beside + length * (cell * kind.hillside * 1.8))
    return heights


def _balanced(kind: Landscape, heights: Grid, whim: Grid, uplift: Grid, hillside: Grid, outlet: int) -> Grid:
    """The heights at which the present rivers would cut exactly as fast as the land rises."""
    cell = WIDTH / len(heights)
    steps = drainage.downhill_steps(heights, whim)
    jumps = drainage.jumps(drainage.spilled(drainage.network(steps), heights, outlet))
    area = drainage.catchments(jumps) * (cell * cell)
    # The second term lifts whole massifs; it fades for the main rivers, which lay down flat beds.
    river = kind.steepness * uplift / np.sqrt(area) + kind.grade * uplift * uplift / (1 + area / 1.5e7)
    slope = river * hillside / np.sqrt(river * river + hillside * hillside)
    rise = slope * drainage.STEP_LENGTHS.take(steps).ravel() * cell
    return drainage.summed_to_outlet(jumps, rise).reshape(heights.shape)
