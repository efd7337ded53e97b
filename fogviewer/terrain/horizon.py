"""Which land is hidden behind nearer land, as seen from one eye."""

import math

import numpy as np

from fogviewer.terrain.bintree import Bintree

_SECTORS = 224
_RING_RATIO = 1.035


class Horizon:
    """For each bearing and distance, a slope below which any ray has already hit the ground."""

    def __init__(self, tree: Bintree, eye: np.ndarray, facing: float, spread: float, reach: float) -> None:
        """Covers `spread` radians to each side of the bearing `facing`, out to `reach` metres."""
        field = tree.field
        self._facing, self._spread = facing, spread
        self._sector = 2 * spread / _SECTORS
        self._first = max(4 * max(field.cell), reach / 400)
        rings = self._first * _RING_RATIO ** np.arange(max(1, math.ceil(math.log(reach / self._first, _RING_RATIO))))
        bearings = facing - spread + (np.arange(_SECTORS) + 0.5) * self._sector
        start = (eye[::2] - field.origin) / field.cell
        columns = np.floor(start[0] + np.outer(rings, np.sin(bearings) / field.cell[0])).astype(np.intp)
        rows = np.floor(start[1] + np.outer(rings, np.cos(bearings) / field.cell[1])).astype(np.intp)
        if field.endless:
            columns, rows = columns & (tree.cells - 1), rows & (tree.cells - 1)
        # Blocks must be wide enough to hold a whole sector's arc.
        levels = np.maximum(np.ceil(np.log2(rings * self._sector / 2 / min(field.cell))), 1).astype(int)
        solid = np.full(rows.shape, -np.inf, np.float32)
        for level in set(levels[levels < len(tree.solid)].tolist()):
            at = slice(*np.searchsorted(levels, [level, level + 1]))
            # Off a finite grid, clipping lands on its border, where nothing counts as solid.
            blocks = tree.solid[level]
            row, column = (np.clip(index[at] >> level, 0, len(blocks) - 1) for index in (rows, columns))
            solid[at] = blocks.take(row * len(blocks) + column)
        slopes = np.maximum.accumulate((solid - np.float32(eye[1])) / rings[:, None].astype(np.float32))
        # Layer k holds the lowest slope over 2^k sectors, so that any run of sectors takes two reads.
        self._slopes = np.empty((_SECTORS.bit_length(), *slopes.shape), np.float32)
        self._slopes[0] = slopes
        for layer in range(1, len(self._slopes)):
            finer, run = self._slopes[layer - 1], 1 << (layer - 1)
            np.minimum(finer[:, :-run], finer[:, run:], out=self._slopes[layer][:, :-run])

    def hides(self, x: np.ndarray, z: np.ndarray, top: np.ndarray, radius: float, margin: float) -> np.ndarray:
        """Whether upright cylinders, given from the eye, lie at least `margin` radians below the horizon."""
        distance = np.maximum(np.sqrt(x * x + z * z), radius * 1.001)
        nearest = distance - radius
        ring = np.floor(np.log(nearest / self._first) / math.log(_RING_RATIO)).astype(np.intp)
        sin, cos = math.sin(self._facing), math.cos(self._facing)
        bearing = np.arctan2(x * cos - z * sin, x * sin + z * cos)
        width = np.arcsin(radius / distance)
        first, last = (
            np.clip(((bearing + side + self._spread) / self._sector).astype(np.intp), 0, _SECTORS - 1)
            for side in (-width, width)
        )
        layer = np.frexp((last - first + 1).astype(np.float32))[1] - 1
        _, rings, _ = self._slopes.shape
        row = (layer * rings + np.clip(ring, 0, rings - 1)) * _SECTORS
        horizon = np.minimum(self._slopes.take(row + first), self._slopes.take(row + last + 1 - (1 << layer)))
        slope = np.maximum(top / nearest, top / (distance + radius))
        return (ring >= 0) & (np.abs(bearing) + width < math.pi) & (slope + margin * (1 + slope * slope) < horizon)
