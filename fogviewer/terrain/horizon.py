"""Which land is hidden behind nearer land, as seen from one eye."""

import math

import numpy as np

from fogviewer.terrain.bintree import Bintree

_SECTORS = 224
_RING_RATIO = 1.035


class Horizon:
    """For each bearing and distance, a slope below which any ray has already hit the ground."""

    def __init__(self, tree: Bintree, eye: np.ndarray, facing: float, spread: float, span: tuple[float, float]) -> None:
        """Covers `spread` radians to each side of the bearing `facing`, between two distances in metres."""
        field = tree.field
        self._facing, self._spread = facing, spread
        self._sector = 2 * spread / _SECTORS
        self._first, reach = span
        rings = self._first * _RING_RATIO ** np.arange(max(1, math.ceil(math.log(reach / self._first, _RING_RATIO))))
        bearings = facing - spread + (np.arange(_SECTORS) + 0.5) * self._sector
        start, radii = ((eye[::2] - field.origin) / field.cell).tolist(), rings.astype(np.float32)
        columns, rows = (
            np.floor(first + np.outer(radii, (way / cell).astype(np.float32))).astype(np.int32)
            for first, way, cell in zip(start, (np.sin(bearings), np.cos(bearings)), field.cell, strict=True)
        )
        if field.endless:
            columns, rows = columns & (len(field.heights) - 1), rows & (len(field.heights) - 1)
        # Blocks must be wide enough to hold a whole sector's arc.
        levels = np.maximum(np.ceil(np.log2(rings * self._sector / 2 / min(field.cell))), 1).astype(int)
        solid = np.full(rows.shape, -np.inf, np.float32)
        for level in set(levels[levels < len(tree.solid)].tolist()):
            at = slice(*np.searchsorted(levels, [level, level + 1]))
            # Off a finite grid, clipping lands on its border, where nothing counts as solid.
            blocks = tree.solid[level]
            row, column = rows[at] >> level, columns[at] >> level
            if not field.endless:
                row, column = (np.clip(index, 0, len(blocks) - 1) for index in (row, column))
            solid[at] = blocks.take(row * len(blocks) + column)
        slopes = np.maximum.accumulate((solid - np.float32(eye[1])) / radii[:, None])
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
        ring = np.floor(np.log(nearest / self._first) / math.log(_RING_RATIO)).astype(np.int32)
        sin, cos = math.sin(self._facing), math.cos(self._facing)
        bearing = np.arctan2(x * cos - z * sin, x * sin + z * cos)
        width = np.arcsin(radius / distance)
        first, last = (
            np.clip(((bearing + side + self._spread) / self._sector).astype(np.int32), 0, _SECTORS - 1)
            for side in (-width, width)
        )
        layer = np.frexp((last - first + 1).astype(np.float32))[1] - 1
        _, rings, _ = self._slopes.shape
        row = (layer * rings + np.clip(ring, 0, rings - 1)) * _SECTORS
        horizon = np.minimum(self._slopes.take(row + first), self._slopes.take(row + last + 1 - (1 << layer)))
        slope = np.maximum(top / nearest, top / (distance + radius))
        return (ring >= 0) & (np.abs(bearing) + width < math.pi) & (slope + margin * (1 + slope * slope) < horizon)
