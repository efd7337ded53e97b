"""The shadow of a heightfield, which is itself a heightfield: a point is sunlit if it is above it."""

import math
from itertools import pairwise

import numpy as np

from fogviewer.settings import compass
from fogviewer.terrain.heightfield import Heightfield

LOWEST_SUN = 0.5  # degrees; a sun below this casts the same shadows, which keeps them finite
NO_LAND = -1e6  # m
_BLOCK = 32  # rows at a time


def sun_slope(elevation: float) -> float:
    return math.tan(math.radians(min(max(elevation, LOWEST_SUN), 89.9)))


def shadow_heights(field: Heightfield, azimuth: float, elevation: float) -> np.ndarray:
    """For each grid point, the height of the shadow that the rest of the land casts over it."""
    east, south = compass.along(azimuth)
    across, down = east / field.cell[0], south / field.cell[1]  # cells per metre toward the sun
    heights = np.nan_to_num(field.heights, nan=NO_LAND)
    # Turn the grid so that light enters at row 0 and drifts by at most one column in each row.
    turned = abs(across) > abs(down)
    if turned:
        heights, across, down = np.ascontiguousarray(heights.T), down, across
    order = slice(None, None, -1 if down > 0 else 1)
    drop = sun_slope(elevation) / abs(down)
    run_up = min(math.ceil((field.highest - field.lowest) / drop), 2 * len(heights)) if field.endless else 0
    shadow = _swept(heights[order], -across / abs(down), drop, run_up, field.endless)[order]
    return np.ascontiguousarray(shadow.T if turned else shadow)


def _swept(heights: np.ndarray, drift: float, drop: float, run_up: int, wrap: bool) -> np.ndarray:
    """Carries one height along each ray of light. The rays keep their own lanes, so long shadows do not blur."""
    rows, columns = heights.shape
    lanes = np.full(columns if wrap else columns + 2 * rows + 2, NO_LAND, np.float32)
    shadow = np.empty((rows, columns), np.float32)
    for first in range(-run_up, rows, _BLOCK):
        numbers = np.arange(first, min(first + _BLOCK, rows))
        whole, part = np.divmod(-numbers * drift, 1)  # column c lies between lanes c + whole and c + whole + 1
        shifts, part = (whole - whole.min()).astype(int), part.astype(np.float32)[:, None]
        block, spare = heights[numbers % rows], int(shifts.max())
        block = np.pad(block, ((0, 0), (spare + 1, spare + 1) if wrap else (1, 1)), "wrap" if wrap else "edge")
        ground = block[:, 1:] * (1 - part) + block[:, :-1] * part
        if not wrap:
            ground = np.pad(ground, ((0, 0), (spare, spare)), constant_values=NO_LAND)
        here = (np.arange(columns + 1 + spare) + int(whole.min()) + (0 if wrap else rows)) % len(lanes)
        # With each row lifted by as much as the light has dropped, a shadow is a running maximum.
        lifts = drop * np.arange(len(numbers), dtype=np.float32)[:, None]
        highest = np.vstack([lanes[here] - drop, _windows(ground, spare - shifts, len(here)) + lifts])
        for above, row in pairwise(highest):
            np.maximum(above, row, out=row)
        arriving = _windows(highest[:-1], shifts, columns + 1) - lifts
        shadow[numbers % rows] = arriving[:, :-1] * (1 - part) + arriving[:, 1:] * part
        lanes -= drop * len(numbers)
        lanes[here] = highest[-1] - lifts[-1]
    return shadow


def _windows(rows: np.ndarray, starts: np.ndarray, length: int) -> np.ndarray:
    """A stretch of each row, from its own start."""
    return np.lib.stride_tricks.sliding_window_view(rows, length, axis=1)[np.arange(len(rows)), starts]
