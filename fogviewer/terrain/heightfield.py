"""A grid of elevations, placed in the world."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from fogviewer.terrain import crags, detail

_CATMULL_ROM = np.array([(0, 2, 0, 0), (-1, 0, 1, 0), (2, -5, 4, -1), (-1, 3, -3, 1)]) / 2


@dataclass(frozen=True, eq=False)
class Heightfield:
    heights: np.ndarray  # float32 metres, row 0 to the north; NaN where there is no land
    cell: tuple[float, float]  # m between samples, east-west and north-south
    endless: bool = False  # the grid is square, a power of two across, and repeats in every direction
    crags: float = 0  # from 0 to 1: how strongly rock stands out between the heights

    @property
    def is_curved(self) -> bool:
        """Whether it is more than flat triangles between its heights."""
        return self.endless or self.crags > 0

    @cached_property
    def rockiness(self) -> np.ndarray:
        if not self.crags:
            return np.full(self.heights.shape, crags.LEAST_ROCKINESS, np.uint8)
        return crags.rockiness(self.heights, self.cell, self.endless)

    @property
    def texels_per_cell(self) -> tuple[int, int]:
        """Of the tiles of detail, east and south. Long cells take more, so that crags are not drawn out."""
        across, down = (detail.PER_CELL * min(round(side / min(self.cell)), 8) for side in self.cell)
        return across, down

    @cached_property
    def lowest(self) -> float:
        return float(np.nanmin(self.heights))

    @cached_property
    def highest(self) -> float:
        return float(np.nanmax(self.heights))

    @cached_property
    def is_whole(self) -> bool:
        """Whether there is land in nearly all of its rectangle."""
        return bool(np.isnan(self.heights).mean() < 0.03)

    @property
    def extent(self) -> tuple[float, float]:
        """Width and depth in metres."""
        return self.heights.shape[1] * self.cell[0], self.heights.shape[0] * self.cell[1]

    @property
    def origin(self) -> np.ndarray:
        """The x and z of the first sample."""
        return (np.array(self.cell) - self.extent) / 2

    def in_cells(self, x: np.ndarray, z: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return (x - self.origin[0]) / self.cell[0], (z - self.origin[1]) / self.cell[1]

    def heights_at(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        """On flat triangles between its heights; NaN off the land."""
        return self._on_triangles(*self.in_cells(x, z))

    def _on_triangles(self, across: np.ndarray, down: np.ndarray) -> np.ndarray:
        rows, columns = self.heights.shape
        left, top = np.floor(across).astype(np.intp), np.floor(down).astype(np.intp)
        inside = self.endless | ((left >= 0) & (across <= columns - 1) & (top >= 0) & (down <= rows - 1))
        # Cells are cut along alternate diagonals; mirror the odd ones so that all run from corner 00 to corner 11.
        odd = (left + top) & 1
        u, v = np.abs(across - left - odd), down - top
        h00, h10, h01, h11 = (
            self.heights[(top + row) % rows, (left + (column ^ odd)) % columns] for row in (0, 1) for column in (0, 1)
        )
        corners = (1 - np.maximum(u, v), h00), (u - v, h10), (v - u, h01), (np.minimum(u, v), h11)
        # A place on the land's very edge is land, though the corner across from it is not.
        found = sum(np.where(weight > 0, weight * height, 0) for weight, height in corners)
        return np.where(inside, found, np.nan)

    def surface_at(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        """The height as it is drawn from near by."""
        return self.surface_in_cells(*self.in_cells(x, z)) if self.is_curved else self.heights_at(x, z)

    def surface_in_cells(self, across: np.ndarray, down: np.ndarray) -> np.ndarray:
        """A Catmull-Rom surface through its heights, with crags on it. Toward an edge it flattens to the triangles."""
        (left, u), (top, v), (rows, columns) = np.divmod(across, 1), np.divmod(down, 1), self.heights.shape
        lefts, tops = (np.add.outer(np.arange(-1, 3), first.astype(np.intp)) for first in (left, top))
        wide, tall = (np.tensordot(_CATMULL_ROM, [t**0, t, t * t, t * t * t], (0, 0)) for t in (u, v))
        around = self.heights[tops[:, None] % rows, lefts % columns]
        height = np.einsum("i...,i...->...", tall, np.einsum("ij...,j...->i...", around, wide))
        if not self.crags:
            return height
        rockiness, (east, south) = crags.bilinear(self.rockiness, across, down), self.texels_per_cell
        if not self.endless:
            plane, share = self._on_triangles(across, down), np.minimum(rockiness / crags.LEAST_ROCKINESS, 1)
            height = plane + share * np.nan_to_num(height - plane)
        return height + self.crags * min(self.cell) / 255 * rockiness * crags.between_cells(east * across, south * down)

    def ground(self, x: float, z: float) -> float:
        """The height at one place; minus infinity off the land."""
        if (height := self._last_ground.get(place := (float(x), float(z)))) is None:
            self._last_ground.clear()
            height = self._last_ground[place] = float(self.surface_at(np.array(x), np.array(z)))
        return -math.inf if math.isnan(height) else height

    @cached_property
    def _last_ground(self) -> dict[tuple[float, float], float]:
        """A frame asks several times for that under the eye."""
        return {}


@dataclass(frozen=True, eq=False)
class NoLand(Heightfield):
    """It stands in for hidden land, with the models' size and heights, for whatever needs a scale."""

    top: float = 1.0

    @classmethod
    def round(cls, box: np.ndarray) -> "NoLand":
        cell = max(float(np.abs(box[:, ::2]).max()), 1) / 2
        return cls(np.full((5, 5), box[0, 1], np.float32), (cell, cell), top=float(box[1, 1]))

    @cached_property
    def highest(self) -> float:
        return self.top

    def heights_at(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        return np.full(np.shape(x), np.nan)
