"""Seeded noise on grids that wrap around.

Only integer arithmetic and + - * / are used, which round alike on every machine.
"""

import numpy as np

Grid = np.ndarray


def white(size: int, seed: int) -> Grid:
    """Independent values in [0, 1), from an integer hash: numpy's own streams may change between releases."""
    return hashed(np.arange(size, size * size + size, dtype=np.uint32), seed).reshape(size, size)


def hashed(keys: np.ndarray, seed: int) -> np.ndarray:
    bits = keys + np.uint32(seed * 0x9E3779B1 % 2**32)
    for shift, multiplier in ((16, 0x7FEB352D), (15, 0x846CA68B)):
        bits ^= bits >> shift
        bits *= np.uint32(multiplier)
    return ((bits ^ (bits >> 16)) >> 8).astype(np.float32) / 2**24


def doubled(grid: Grid) -> Grid:
    """Twice the rows and columns, by cubic interpolation."""
    for _ in range(2):
        between = (9 * (grid + np.roll(grid, -1, 0)) - np.roll(grid, 1, 0) - np.roll(grid, -2, 0)) / 16
        grid = np.stack([grid, between], axis=1).reshape(-1, grid.shape[1]).T
    return np.ascontiguousarray(grid)


def fractal(size: int, seed: int, coarsest: int, finest: int, gain: float = 0.5) -> Grid:
    """Octaves from `coarsest` to `finest` values across, each `gain` times the last, stretched to [0, 1]."""
    total = white(coarsest, seed)
    weight = 1.0
    while len(total) < size:
        total = doubled(total)
        weight *= gain
        if len(total) <= finest:
            total += weight * white(len(total), seed)
    return normalised(total)


def normalised(grid: Grid) -> Grid:
    return (grid - grid.min()) / (grid.max() - grid.min())


def blurred(grid: Grid) -> Grid:
    for axis in (0, 1):
        grid = (np.roll(grid, 1, axis) + np.roll(grid, -1, axis) + 2 * grid) / 4
    return grid


def smoothstep(low: float, high: float, value: Grid) -> Grid:
    share = np.clip((value - low) / (high - low), 0, 1)
    return share * share * (3 - 2 * share)


def warped(grid: Grid, down: Grid, across: Grid) -> Grid:
    """The grid read at each cell's own place plus an offset in cells."""
    size = len(grid)
    line = np.arange(size, dtype=np.float32)
    rows, columns = line[:, None] + down, line + across
    top, left = np.floor(rows), np.floor(columns)
    first = (top.astype(np.intp) & (size - 1)) * (size + 1) + (left.astype(np.intp) & (size - 1))
    padded = np.pad(grid, (0, 1), mode="wrap").ravel()
    upper, lower = (
        padded[start:].take(first) * (1 + left - columns) + padded[start + 1 :].take(first) * (columns - left)
        for start in (0, size + 1)
    )
    return upper + (lower - upper) * (rows - top)
