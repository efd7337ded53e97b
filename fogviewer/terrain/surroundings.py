"""Invented land round a file's own, so that a real place does not end at an edge.

It is the file's land, folded back at each side and bent so that it is no mirror image, and it falls away outward.
shaders/terrain/surroundings.glsl folds in the same way, so its coarse mesh is shaded with all of the file's detail.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PIL import Image

from fogviewer.terrain import crags, seam
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.noise import smoothstep

_WIDTHS = 4  # of the file, across all of it
_MOST_CELLS = 1024
_WIDEST_MARGIN = 0.12  # of the file, at each side, in which it may lack data
_FADING = 8  # of its cells, over which it comes to be lit as its own land and not as the file's
MOST_PULL = 3  # widths of the seam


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


def seam_width(field: Heightfield, fold: Fold) -> float:
    """Metres from the file's land within which its surroundings are pulled to meet it. A wide margin needs more."""
    return (_FADING + 3) * grid_round(field)[1] + float(np.max(np.array(field.extent) / 2 - fold.half))


class Surroundings(NamedTuple):
    field: Heightfield  # Wherever the file has land, this lies under it.
    seam: np.ndarray  # 16-bit shares for shaders/terrain/seam.glsl


@lru_cache(1)
def surroundings(field: Heightfield, fold: Fold) -> Surroundings:
    (points, cell), width = grid_round(field), seam_width(field, fold)
    x, z = ((np.arange(count, dtype=np.float32) - (count - 1) / 2) * cell for count in points.tolist())
    in_x, in_z, kept, drowned = fold.at(x[None], z[:, None])
    heights = np.nan_to_num(crags.bilinear(field.heights, *field.in_cells(in_x, in_z)), nan=fold.base)

    # The file's land may go on past where it folds. The pull that undoes the fold there eases off beyond it.
    columns, rows = (np.abs(v) < side / 2 + width for v, side in zip((x, z), field.extent, strict=True))
    near, places, rings = np.ix_(rows, columns), np.stack(np.meshgrid(x[columns], z[rows])), int(width / cell) - 1
    folded = np.stack([in_x[near], in_z[near]])
    pull, ring = seam.spread(places - folded, ~np.isnan(field.heights_at(*places)), rings)
    eased = smoothstep(1, rings, ring)
    pull *= 1 - eased
    pulled = field.heights_at(*(folded + pull))
    heights[near] = np.where(np.isnan(pulled), heights[near], pulled)
    kept[near], drowned[near] = 1 + (kept[near] - 1) * eased, drowned[near] * eased
    shares = np.full((*heights.shape, 3), (32768, 32768, 65535), np.uint16)
    shares[near] = 65535 * np.dstack([*(0.5 + 0.5 * pull / (MOST_PULL * width)), (ring - 1) / _FADING]).clip(0, 1) + 0.5

    heights = fold.base + kept * (heights - fold.base)
    rim = smoothstep(0.7, 0.97, 2 / cell * np.hypot(x[None] / points[0], z[:, None] / points[1]))
    floor = field.lowest - 0.02 * (field.highest - field.lowest) - 1
    heights += drowned * (fold.lowest - heights)
    heights += rim * (floor - heights)
    around = Heightfield(heights.astype(np.float32), (cell, cell))
    around.heights[near] = seam.tucked_under(around, field, x[columns], z[rows], floor)
    return Surroundings(around, shares)


def with_seam(field: Heightfield, fold: Fold) -> np.ndarray:
    """The file's heights, with those of its surroundings in its gaps and as far round it as the seam is wide."""
    around = surroundings(field, fold).field
    across, down = np.ceil(seam_width(field, fold) / np.array(field.cell)).astype(int)
    heights = np.pad(field.heights, ((down, down), (across, across)), constant_values=np.nan)
    size, middle = heights.shape[::-1], np.array(around.heights.shape[::-1]) / 2
    half = np.multiply(size, field.cell) / around.cell / 2
    invented = Image.fromarray(around.heights).resize(size, Image.Resampling.BILINEAR, (*middle - half, *middle + half))
    np.copyto(heights, np.asarray(invented), where=np.isnan(heights))
    return heights
