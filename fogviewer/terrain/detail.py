"""Tiles of detail that is finer than the land's cells: crags from above, rock faces from the side, and the soil.

Each repeats. Their bytes are signed, with 0 at 128 and a spread of about a third of their range.
"""

from collections.abc import Callable
from functools import cache

import numpy as np

from fogviewer.terrain import noise
from fogviewer.terrain.disk_cache import cached
from fogviewer.terrain.noise import Grid, blurred, doubled, fractal, warped, white

SIZE = 1024  # texels across the tile of crags, and that of faces
PER_CELL = 8  # of those texels, across one cell of the land
SOIL_SIZE, SOIL_WIDTH = 512, 4.0  # texels, and m
_CRAG_SLOPE = 0.5  # the standard deviation of the crags' slopes


def _kept(make: Callable[[], np.ndarray]) -> Callable[[], np.ndarray]:
    return cache(lambda: cached(make.__name__, (__file__, noise.__file__), make))


def _standard(grid: Grid) -> Grid:
    return (grid - grid.mean()) / grid.std()


def _as_bytes(*channels: Grid) -> np.ndarray:
    return np.stack([(np.clip(_standard(one) / 3, -1, 1) * 127 + 128.5).astype(np.uint8) for one in channels], axis=2)


def _leans(heights: Grid) -> list[Grid]:
    """Which way the normal leans, across and down."""
    return [(np.roll(heights, 1, axis) - np.roll(heights, -1, axis)) / 2 for axis in (1, 0)]


def _pyramids(size: int, across: int, seed: int) -> Grid:
    """Crooked pyramids that run into each other, so that flat facets meet in sharp ridges and cracks."""
    random = [white(across, 16 * seed + part)[:, None, :, None] for part in range(11)]
    within = (np.arange(size // across, dtype=np.float32) + 0.5) * across / size
    highest = np.float32(-np.inf)
    for down, right in np.ndindex(3, 3):
        x, z, top, *sides = (np.roll(part, (1 - down, 1 - right), (0, 2)) for part in random)
        x, z = within - (right - 1 + x), within[:, None, None] - (down - 1 + z)
        fall = np.float32(-np.inf)
        for side in range(4):
            turn, steepness = np.pi / 2 * (side + 0.6 * sides[side] + 4 * sides[7]), 0.7 + sides[3 + side]
            fall = np.maximum(fall, steepness * np.cos(turn) * x + steepness * np.sin(turn) * z)
        highest = np.maximum(highest, 0.45 * top - fall)
    return _standard(np.reshape(highest, (size, size)))


def _shrunk(grid: Grid, across: int, down: int) -> Grid:
    """Turned, and smaller by the length of (across, down). It still repeats."""
    rows, columns = np.ogrid[: len(grid), : len(grid)]
    return grid[(across * rows - down * columns) % len(grid), (across * columns + down * rows) % len(grid)]


def _bent(grid: Grid, seed: int, coarsest: int, texels: float) -> Grid:
    return warped(grid, *((fractal(len(grid), seed + axis, coarsest, 256, 0.55) - 0.5) * texels for axis in (0, 1)))


@cache
def _crags() -> Grid:
    """Heights in texels."""
    large, small = _bent(_pyramids(SIZE, 32, 1), 20, 32, 16), _pyramids(SIZE, 64, 2)
    heights = large + 0.45 * _shrunk(large, 2, 1) + 0.22 * _shrunk(small, 2, -1) + 0.17 * _shrunk(small, 4, 3)
    return (heights * (_CRAG_SLOPE / np.std(_leans(heights)))).astype(np.float32)


@_kept
def crags_at_cells() -> np.ndarray:
    """Their heights in cells, at the land's own grid points."""
    return _crags()[::PER_CELL, ::PER_CELL] / PER_CELL


@_kept
def crags_between_cells() -> np.ndarray:
    """Their heights in cells, less a smooth surface through those. So they are 0 at each of the land's grid points."""
    return 0.31 * np.tanh(4.5 * (_crags() / PER_CELL - doubled(doubled(doubled(crags_at_cells())))))


@_kept
def top_texture() -> np.ndarray:
    """The crags' leans east and south, broad patches, and a grain like a forest's crowns."""
    patches = _standard(fractal(SIZE, 1, 8, 256, 0.66)) + 0.25 * _standard(_crags())
    grain = blurred(white(SIZE, 2)) + 0.3 * fractal(SIZE, 3, 64, 256, 0.9)
    return _as_bytes(*_leans(_crags()), patches, grain)


@_kept
def face_texture() -> np.ndarray:
    """A cliff, with row 0 at its foot: its leans across and upward, its tone, and streaks that run down it."""
    line = np.arange(SIZE)
    # Hard beds stand out as cliffs, and soft ones wear back into ledges.
    beds = [_standard(fractal(SIZE, 30 + part, 32, 512, gain)[0]) for part, gain in enumerate((0.66, 0.85))]
    stepped, tones = (_bent(np.repeat(bed[:, None], SIZE, 1), 34, 8, 22) for bed in beds)
    bedded = np.clip(1 + 0.7 * _standard(fractal(SIZE, 36, 8, 64, 0.8)), 0.1, 2)  # They come and go.
    blocks = _pyramids(SIZE, 32, 3)
    ribs, fine = _bent(blocks[:, 3 * line % SIZE], 38, 32, 24), _shrunk(blocks, 4, 1)[2 * line % SIZE]
    heights = (
        0.65 * stepped * bedded
        + 0.75 * ribs
        + 0.17 * _shrunk(blocks, 3, -2)
        + 0.1 * fine
        + 0.12 * _shrunk(blocks, 8, 5)
    )
    cracks = _standard(heights - blurred(blurred(blurred(heights))))
    tone = 0.6 * tones + 0.6 * np.minimum(cracks, 0.7) + 0.6 * _standard(fractal(SIZE, 40, 16, 512, 0.85))
    streaks = _bent(fractal(SIZE, 42, 16, 64, 0.8)[:, 7 * line % SIZE], 44, 32, 10)
    return _as_bytes(*_leans(heights), tone, streaks)


@_kept
def soil_texture() -> np.ndarray:
    """Gravel with stones in it: its leans east and south, how stony it is, and each stone's own tone."""
    heights, tone = np.zeros((SOIL_SIZE, SOIL_SIZE), np.float32), 0.6 * (white(SOIL_SIZE, 50) - 0.5)
    stony = np.zeros_like(heights)
    for across, buried in ((128, 0.0), (64, 0.3), (32, 0.9), (16, 1.3)):
        stones = np.clip(_bent(_pyramids(SOIL_SIZE, across, across), 52, 32, 9) - buried, 0, 0.9) * 90 / across
        shows = stones > heights
        tone = np.where(shows, fractal(SOIL_SIZE, across, across, across) - 0.5 + 0.3 * tone, tone)
        heights, stony = np.maximum(heights, stones), np.where(shows, 8 / across**0.5, stony)
    shade = heights - blurred(blurred(blurred(blurred(heights))))
    return _as_bytes(*_leans(heights + 0.15 * white(SOIL_SIZE, 54)), stony, _standard(tone) + 0.7 * _standard(shade))


@_kept
def cloud_texture() -> np.ndarray:
    return _as_bytes(fractal(512, 1, 8, 256, 0.62))[..., 0]
