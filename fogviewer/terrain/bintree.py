"""What level of detail needs to know about a heightfield, worked out once.

The mesh is a binary tree of right triangles: splitting one at the middle of its long side gives two more. The two
triangles that share a long side form a diamond, named by the grid point at its centre. Splitting whole diamonds, and
never a child before its parents, leaves no cracks.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from fogviewer.terrain.heightfield import Heightfield

_LEAST_CELLS = 32  # enough for two of the largest patches
ERROR_OF_ROCK = 0.09  # of a triangle's long side: about how far crags depart from one that is finer than the cells
MOST_ROUGHNESS = 8  # that of rock. Each step down divides the error by the square root of 2, as each split does.


@dataclass(frozen=True, eq=False)
class Bintree:
    field: Heightfield
    cells: int  # across the square grid, a power of two; a smaller field is padded with NaN
    heights: np.ndarray  # (cells + 1) squared
    errors: np.ndarray  # m: how far off the surface is if this diamond, or one inside it, is left whole
    peaks: np.ndarray  # the highest ground in this diamond and those inside it, in 255ths of the land's height range
    # For blocks of 2^level cells, bounds over a block and its eight neighbours.
    tops: list[np.ndarray]  # minus infinity where there is no land at all
    bottoms: list[np.ndarray]
    solid: list[np.ndarray]  # the same as bottoms, but minus infinity wherever some land is missing
    rim: np.ndarray | None  # grid points on the land's edge
    patch_side: int = 1  # of the patches that its triangles stand for

    @property
    def cell(self) -> tuple[float, float]:
        return self.field.cell[0] * self.patch_side, self.field.cell[1] * self.patch_side

    @cached_property
    def roughness(self) -> np.ndarray:
        """Of the surface between its grid points. Neighbours differ by one step at most, which keeps errors nested."""
        field, side = self.field, self.patch_side
        padded = np.pad(field.heights, 1, "wrap" if field.endless else "edge")
        bend = padded[:-2, 1:-1] + padded[2:, 1:-1] + padded[1:-1, :-2] + padded[1:-1, 2:] - 4 * field.heights
        share = np.abs(bend, out=bend) * (0.18 / ERROR_OF_ROCK / max(field.cell))
        share += field.rockiness * np.float32(field.crags / 255)
        steps = np.zeros((self.cells * side + 1,) * 2, np.uint8)
        for step in range(MOST_ROUGHNESS):
            steps[: len(share), : share.shape[1]] += share > 2 ** ((step + 0.5 - MOST_ROUGHNESS) / 2)
        steps = _pyramid(steps, np.maximum)[side.bit_length() - 1] if side > 1 else steps[:-1, :-1]
        for _ in range(MOST_ROUGHNESS):
            steps = np.maximum(steps + 1, _with_neighbours(steps, np.maximum, field.endless, 0)) - 1
        return steps

    @cached_property
    def nested_roughness(self) -> np.ndarray:
        """The most in each diamond, and in those inside it."""
        steps = np.pad(self.roughness, (0, 1), "wrap")
        most = _pyramid(steps, np.maximum)
        return _nested(
            np.zeros_like(steps), lambda size: np.stack([most[size.bit_length() - 1]] * 5), self.field.endless
        )

    def of_patches(self, side: int) -> "Bintree":
        """The top of this tree, with the errors that are left when each triangle is cut evenly into `side` squared."""
        errors, levels, wrap = self.errors, side.bit_length() - 1, self.field.endless
        for _ in range(levels):
            errors = _of_children(_of_children(errors, wrap), wrap)[::2, ::2]
        if not wrap:  # The edge is drawn in full, so that one set of walls always fits it.
            cells = len(errors) - 1

            def on_edge(size: int) -> np.ndarray:
                blocks = np.full((5, cells // size, cells // size), np.inf, np.float32)
                blocks[:, 1:-1, 1:-1] = 0
                return blocks

            errors = np.maximum(errors, _nested(np.zeros_like(errors), on_edge, wrap))
        return replace(
            self,
            cells=self.cells // side,
            errors=np.ascontiguousarray(errors),
            peaks=np.ascontiguousarray(self.peaks[::side, ::side]),
            tops=self.tops[levels:],
            bottoms=self.bottoms[levels:],
            patch_side=side,
        )

    @classmethod
    def build(cls, field: Heightfield) -> "Bintree":
        rows, columns = field.heights.shape
        if field.endless:
            cells, rim = rows, None
            heights = np.pad(field.heights, (0, 1), mode="wrap")
        else:
            cells = max(_LEAST_CELLS, 1 << (max(rows, columns) - 2).bit_length())
            heights = np.pad(field.heights, ((0, cells + 1 - rows), (0, cells + 1 - columns)), constant_values=np.nan)
            rim = _with_neighbours(np.isnan(heights), np.logical_or, False, True)
        highest = _pyramid(heights, np.fmax)
        tops, bottoms, solid = (
            [np.nan_to_num(_with_neighbours(level, bound, field.endless, np.nan), nan=-np.inf) for level in levels]
            for bound, levels in (
                (np.fmax, highest),
                (np.fmin, _pyramid(heights, np.fmin)),
                (np.minimum, _pyramid(heights, np.minimum)),
            )
        )

        def block_peaks(size: int) -> np.ndarray:
            share = (highest[size.bit_length() - 1] - field.lowest) / (field.highest - field.lowest or 1)
            return np.stack([np.ceil(np.nan_to_num(share) * 254.999).astype(np.uint8)] * 5)

        errors = _nested(np.zeros_like(heights), partial(_block_errors, heights), field.endless)
        peaks = _nested(np.zeros(heights.shape, np.uint8), block_peaks, field.endless)
        shared = replace(field, heights=heights[:rows, :columns])  # so that the heights are held once
        return cls(shared, cells, heights, errors, peaks, tops, bottoms, solid, rim)


def _with_neighbours(grid: np.ndarray, bound: np.ufunc, wrap: bool, outside: float) -> np.ndarray:
    padded = np.pad(grid, 1, mode="wrap") if wrap else np.pad(grid, 1, constant_values=outside)
    across = bound(bound(padded[:, :-2], padded[:, 1:-1]), padded[:, 2:])
    return bound(bound(across[:-2], across[1:-1]), across[2:])


def _pyramid(heights: np.ndarray, bound: np.ufunc) -> list[np.ndarray]:
    across = bound(bound(heights[:, :-1:2], heights[:, 1::2]), heights[:, 2::2])
    blocks = bound(bound(across[:-1:2], across[1::2]), across[2::2])
    levels = [np.zeros((1, 1))]  # single cells are never asked for
    while blocks.size:
        levels.append(blocks)
        blocks = bound(bound(blocks[:-1:2, :-1:2], blocks[1::2, :-1:2]), bound(blocks[:-1:2, 1::2], blocks[1::2, 1::2]))
    return levels


def _nested(values: np.ndarray, of_blocks: Callable[[int], np.ndarray], wrap: bool) -> np.ndarray:
    """Gives each diamond the largest value of its own triangles and of all its descendants.

    `of_blocks` has five values for each block of a size: for all of it, and for its north, south, west and east.
    """
    size = 2
    while size < len(values):
        half, quarter = size // 2, size // 4
        whole, *quarters = of_blocks(size)
        if quarter:  # Each of a block's four triangles has two of its quarter blocks as children.
            below = values[quarter::half, quarter::half]
            nw, ne, sw, se = below[::2, ::2], below[::2, 1::2], below[1::2, ::2], below[1::2, 1::2]
            for side, pair in zip(quarters, ((nw, ne), (sw, se), (nw, sw), (ne, se)), strict=True):
                np.maximum(side, np.maximum(*pair), out=side)
        north, south, west, east = quarters
        for edges, before, after in ((values, north, south), (values.T, west.T, east.T)):
            middles = edges[::size, half::size]
            middles[:-1] = before
            middles[1:] = np.maximum(middles[1:], after)
            if wrap:
                middles[0] = middles[-1] = np.maximum(middles[0], middles[-1])
        rows, columns = values[::size, half::size], values[half::size, ::size]
        values[half::size, half::size] = np.maximum.reduce(
            [whole, rows[:-1], rows[1:], columns[:, :-1], columns[:, 1:]]
        )
        size *= 2
    return values


def _of_children(values: np.ndarray, wrap: bool) -> np.ndarray:
    """Gives each diamond the largest value of its four children, or 0 if it has none."""
    result, size = np.zeros_like(values), 2
    while size < len(values):
        half, quarter = size // 2, size // 4
        rows, columns = values[::size, half::size], values[half::size, ::size]
        result[half::size, half::size] = np.maximum.reduce([rows[:-1], rows[1:], columns[:, :-1], columns[:, 1:]])
        for edges, source in ((result, values), (result.T, values.T)) if quarter else ():
            below = np.pad(source[quarter::half, quarter::half], ((1, 1), (0, 0)), "wrap" if wrap else "constant")
            pairs = np.maximum(below[:, ::2], below[:, 1::2])
            edges[::size, half::size] = np.maximum(pairs[::2], pairs[1::2])
        size *= 2
    return result


def _block_errors(heights: np.ndarray, size: int) -> np.ndarray:
    """The largest gap between the land and each block drawn as two triangles, and as each of four triangles.

    It is infinite where only part of a triangle is land, so the edge of the land is always drawn in full.
    """
    blocks = sliding_window_view(heights, (size + 1, size + 1))[::size, ::size]
    v, u = np.mgrid[: size + 1, : size + 1].astype(np.float32) / size
    # Four triangles that meet in the middle: weights of the corners (NW, NE, SW, SE) and of the centre.
    centre = 2 * np.minimum.reduce([u, v, 1 - u, 1 - v])
    corners = [np.maximum(weight, 0) for weight in (1 - u - v, u - v, v - u, u + v - 1)]
    weights = np.reshape([*corners, centre], (5, -1)).T
    north_east, north_west, south_west, south_east = v <= u, u + v <= 1, v >= u, u + v >= 1
    sides = [north_east & north_west, south_west & south_east, south_west & north_west, north_east & south_east]
    count = len(blocks)
    result = np.empty((5, count, count), np.float32)
    band = max(1, 2**17 // (count * size * size))  # rows of blocks at a time, to stay in the cache
    for top in range(0, count, band):
        part = blocks[top : top + band]
        points = np.ascontiguousarray(part.transpose(2, 3, 0, 1)).reshape(len(weights), -1)
        if size > 32:  # Reductions are quick only along long runs of memory.
            points = np.asfortranarray(points)
        nw, ne, sw, se, middle = known = points[[0, size, -1 - size, -1, len(weights) // 2]]
        gaps = points - np.matmul(weights, known, out=np.empty_like(points))
        falling = ((np.arange(top, top + len(part))[:, None] + np.arange(count)) % 2 == 0).ravel()
        sag = middle - np.where(falling, nw + se, ne + sw) / 2
        found = [np.abs(gaps + weights[:, 4:] * sag).max(axis=0)]
        found += [np.abs(gaps[side.ravel()]).max(axis=0) for side in sides]
        gapped = np.where(np.isnan(points).all(axis=0), 0, np.inf)
        result[:, top : top + band] = np.where(np.isnan(found), gapped, found).reshape(5, len(part), count)
    return result
