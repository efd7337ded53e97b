"""Invented land round a file's own, so that a real place does not end at an edge.

It is the file's land, folded back at each side and bent so that it is no mirror image, and it falls away outward.
shaders/terrain/surroundings.glsl folds in the same way, so its coarse mesh is shaded with all of the file's detail.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from fogviewer.terrain import crags
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.noise import smoothstep

_WIDTHS = 4  # of the file, across all of it
_MOST_CELLS = 1024
_WIDEST_MARGIN = 0.12  # of the file, at each side, in which it may lack data


@dataclass(frozen=True)
class Fold:
    half: tuple[float, float]  # m from the middle to where it folds, east and south
    is_sea: tuple[bool, ...]  # the west, north, east and south sides, beyond which no land is invented
    base: float  # the height toward which it falls away
    lowest: float

    def at(self, x: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
        """The place in the file, the share of its height that is kept, and how far that is then drowned."""
        place = np.stack(np.broadcast_arrays(x / self.half[0], z / self.half[1]))
        outside = place - place.clip(-1, 1)
        away, across = np.hypot(*outside), place[::-1]
        bends = 0.3 * np.minimum(away, 1) * np.sin(2.3 * across + 1) + 0.05 * np.minimum(5 * away, 1) * np.sin(
            7 * across
        )
        folded = 1 - np.abs((place + 0.45 * outside[::-1] + bends + 1) % 4 - 2)
        to_sea = np.tensordot(np.array(self.is_sea, np.float32), np.maximum(np.concatenate([-outside, outside]), 0), 1)
        return (
            folded[0] * self.half[0],
            folded[1] * self.half[1],
            1 - 0.4 * np.minimum(away, 1),
            (4 * to_sea).clip(0, 1),
        )


@lru_cache(1)
def fold_of(field: Heightfield) -> Fold | None:
    """None for land with an outline of its own, such as a county or an island."""
    heights = field.heights
    for margin in np.linspace(0, _WIDEST_MARGIN, 25):
        down, across = (int(margin * side) for side in heights.shape)
        inner = heights[down : len(heights) - down, across : heights.shape[1] - across]
        sides = inner[:, 0], inner[0], inner[:, -1], inner[-1]
        if min(inner.shape) > 8 and all(np.isnan(side).mean() < 0.01 for side in sides):
            east, south = ((np.array(inner.shape[::-1]) - 2) * field.cell / 2).tolist()
            is_sea = tuple(bool(field.highest > 0 and np.nanpercentile(side, 80) <= 0.5) for side in sides)
            return Fold((east, south), is_sea, min(max(field.lowest, 0), field.highest), field.lowest)
    return None


def grid_round(field: Heightfield) -> tuple[np.ndarray, float]:
    """How many points it has across and down, and the metres between them."""
    cells, longer = min(_WIDTHS * max(field.heights.shape), _MOST_CELLS), max(field.extent)
    cell = _WIDTHS * longer / cells
    return np.round((np.array(field.extent) + (_WIDTHS - 1) * longer) / cell).astype(int) + 1, cell


def surroundings(field: Heightfield, fold: Fold) -> Heightfield:
    """Wherever the file has land, this lies under it."""
    points, cell = grid_round(field)
    x, z = ((np.arange(count, dtype=np.float32) - (count - 1) / 2) * cell for count in points.tolist())
    in_x, in_z, kept, drowned = fold.at(x[None], z[:, None])
    heights = np.nan_to_num(crags.bilinear(field.heights, *field.in_cells(in_x, in_z)), nan=fold.base)
    heights = fold.base + kept * (heights - fold.base)
    rim = smoothstep(0.7, 0.97, 2 / cell * np.hypot(x[None] / points[0], z[:, None] / points[1]))
    floor = field.lowest - 0.02 * (field.highest - field.lowest) - 1
    heights += drowned * (fold.lowest - heights)
    heights += rim * (floor - heights)

    # At the edge, each point takes the lowest of the file round it. Farther in, it is a floor that nothing can see.
    (west, east), (north, south) = (
        np.flatnonzero(np.abs(v) < s / 2 + cell)[[0, -1]] for v, s in zip((x, z), field.extent, strict=True)
    )
    under = heights[north : south + 1, west : east + 1]
    x, z = x[None, west : east + 1], z[north : south + 1, None]
    for right, down in (np.indices((5, 5)).reshape(2, -1).T - 2) * (cell / 3):
        np.fmin(under, field.heights_at(*np.broadcast_arrays(x + right, z + down)), out=under)
    under[(np.abs(x) < fold.half[0] - cell) & (np.abs(z) < fold.half[1] - cell)] = floor
    return Heightfield(heights.astype(np.float32), (cell, cell))
