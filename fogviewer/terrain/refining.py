"""Triangles that are finer than the land's cells, for its smooth surface and its crags.

The binary tree goes on below its grid. As above it, whether a triangle is split depends on its diamond alone, and
never holds for a child without its parents, so there are no cracks. Nor does a split pop, since it is geomorphed: its
new corner starts on the side that it halves, and reaches its own height once the eye is twice as near.
"""

import math
from functools import partial

import numpy as np

from fogviewer.settings.camera import Lens
from fogviewer.terrain.bintree import ERROR_OF_ROCK, MOST_ROUGHNESS, Bintree
from fogviewer.terrain.crags import bilinear
from fogviewer.terrain.heightfield import Heightfield

NESTED_RADIUS = 1.22  # times a diamond's long side: a circle that holds the circles of all its children
_LEAST_ERROR = 0.5  # px. Rock has detail at every size, so with none allowed there would be no end.
_SHORTEST, _MOST_SPLITS = 0.3, 14  # m for a long side; and what float32 has room for
_ERRORS = (ERROR_OF_ROCK * 2 ** ((np.arange(MOST_ROUGHNESS + 1) - MOST_ROUGHNESS) / 2)).astype(np.float32)


def least_distance(field: Heightfield, eye: np.ndarray) -> float:
    """Roughly how near the land comes to the eye."""
    height = eye[1] - max(field.ground(eye[0], eye[2]), field.lowest)
    steps = np.linspace(-1, 1, 15) * abs(height)
    x, z = np.meshgrid(steps, steps)
    distances = np.sqrt(x * x + z * z + (field.heights_at(eye[0] + x, eye[2] + z) - eye[1]) ** 2)
    outside = 0 if field.endless else np.linalg.norm(np.maximum(np.abs(eye[::2]) - np.abs(field.origin), 0))
    return max(float(np.fmin.reduce(distances, axis=None, initial=abs(height))), float(outside), 0.1)


class Refiner:
    """A place is a column and a row of the land's cells, counted from the cell under the eye."""

    def __init__(self, tree: Bintree, lens: Lens, max_error: float, origin: np.ndarray) -> None:
        """`origin` is the first grid point's x and z, from the eye."""
        self._tree, self._eye = tree, lens.eye
        self._allowed = max(max_error, _LEAST_ERROR) / lens.focal_length  # m for each metre of distance
        self._nearest = least_distance(tree.field, lens.eye) if tree.field.is_curved else math.inf
        self._shortest = max(_SHORTEST, 150 * self._allowed) * tree.patch_side  # A coarse picture stops sooner.
        self._diagonal = math.sqrt(2) * max(tree.field.cell)
        self.is_needed = ERROR_OF_ROCK * self._diagonal >= self._nearest * self._allowed
        self.eye_cell = np.floor(-origin / tree.field.cell).astype(int)
        self.eye_cell_offset = origin + self.eye_cell * tree.field.cell

    def places(self, corners: np.ndarray) -> np.ndarray:
        """Of the tree's own grid points."""
        column, row = self.eye_cell.tolist()
        side = self._tree.patch_side
        return np.stack([(corners & 0xFFFF).astype("f4") * side - column, (corners >> 16).astype("f4") * side - row])

    def offsets(self, columns: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        (across, down), (x, z) = self._tree.field.cell, self.eye_cell_offset.tolist()
        return columns * across + x, rows * down + z

    def too_coarse(self, roughness: np.ndarray, x: np.ndarray, z: np.ndarray, long_side: float) -> np.ndarray:
        return self._error_on_screen(roughness, x, z, long_side) >= 1

    def _error_on_screen(self, roughness: np.ndarray, x: np.ndarray, z: np.ndarray, long_side: float) -> np.ndarray:
        distance = np.maximum(np.sqrt(x * x + z * z) - NESTED_RADIUS * long_side, self._nearest)
        drawn_side = min(long_side / self._tree.patch_side, self._diagonal)
        return _ERRORS.take(roughness) * (drawn_side / self._allowed) / distance

    def geomorph(self) -> dict[str, float | np.ndarray]:
        """For shaders/terrain/geomorph.glsl."""
        split_distance = ERROR_OF_ROCK / self._allowed
        return {"origin": self.eye_cell_offset, "nearest": min(self._nearest, 1e9), "split_distance": split_distance}

    def roughness_at(self, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
        tree, (column, row) = self._tree, self.eye_cell.tolist()
        columns, rows = (
            (np.floor(at + tree.patch_side / 2).astype(int) + first) // tree.patch_side % tree.cells
            for at, first in ((columns, column), (rows, row))
        )
        return tree.roughness[rows, columns]

    def errors(self, triangles: np.ndarray, splits: int = 0) -> np.ndarray:
        """In multiples of what is allowed. They are (column, height, row) x corners x n, with or without heights."""
        columns, rows = ((triangles[axis, 0] + triangles[axis, 1]) / 2 for axis in (0, -1))
        roughness = self.roughness_at(columns, rows)
        return self._error_on_screen(roughness, *self.offsets(columns, rows), self._long_side(splits))

    def refined(self, triangles: np.ndarray, errors: np.ndarray, planes: np.ndarray) -> np.ndarray:
        """Those of their descendants that may lie inside all the planes. Heights are from the eye."""
        leaves, field = [], self._tree.field
        # A patch finds its own heights, so rough ones will do for culling it.
        is_patch = self._tree.patch_side > 1
        height_at, slack = (
            (partial(bilinear, field.heights), max(field.cell)) if is_patch else (field.surface_in_cells, 0)
        )
        for splits in range(1, _MOST_SPLITS + 1):
            start, end, apex = triangles.swapaxes(0, 1)
            middle = (start + end) / 2
            x, z = self.offsets(middle[0], middle[2])
            radius = 1.5 * self._long_side(splits - 1) + np.abs(start[1] - apex[1]) + np.abs(end[1] - apex[1]) + slack
            kept = np.flatnonzero(~(planes @ np.stack([x, middle[1], z]) < -radius).any(axis=0))
            start, end, apex, middle = (corner.take(kept, axis=1) for corner in (start, end, apex, middle))
            columns, rows = middle[::2] + self.eye_cell[:, None]
            risen = 1 if is_patch else np.minimum(errors.take(kept) - 1, 1)
            middle[1] += risen * (height_at(columns, rows) - self._eye[1] - middle[1])
            triangles = np.stack([np.hstack([apex, end]), np.hstack([start, apex]), np.hstack([middle, middle])], 1)
            if splits == _MOST_SPLITS or self._long_side(splits) < self._shortest or not kept.size:
                break
            errors = self.errors(triangles, splits)
            coarse = errors >= 1
            leaves.append(triangles.compress(~coarse, axis=2))
            triangles, errors = triangles.compress(coarse, axis=2), errors.compress(coarse)
        return np.concatenate([*leaves, triangles], axis=2)

    def _long_side(self, splits: int) -> float:
        return self._diagonal * self._tree.patch_side * 2 ** (-splits / 2)
