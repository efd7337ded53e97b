"""The shadow of a heightfield, which is itself a heightfield: a point is sunlit if it is above it."""

import math

import numpy as np

from fogviewer.scene import compass
from fogviewer.terrain.heightfield import Heightfield

LOWEST_SUN = 0.5  # degrees; a sun below this casts the same shadows, which keeps them finite
NO_LAND = -1e6  # m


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
    row_with_ends = np.empty(columns + 2, np.float32)
    for row in range(-run_up, rows):
        whole, part = divmod(-row * drift, 1)  # column c lies between lanes c + whole and c + whole + 1
        ground = row_with_ends[1:-1] = heights[row % rows]
        row_with_ends[[0, -1]] = ground[[-1, 0]] if wrap else ground[[0, -1]]
        here = (np.arange(columns + 1) + int(whole)) & (columns - 1) if wrap else _span(rows + int(whole), columns + 1)
        lanes -= drop
        arriving = lanes[here]
        shadow[row % rows] = arriving[:-1] * (1 - part) + arriving[1:] * part
        lanes[here] = np.maximum(arriving, row_with_ends[1:] * (1 - part) + row_with_ends[:-1] * part)
    return shadow


def _span(start: int, length: int) -> slice:
    return slice(start, start + length)
