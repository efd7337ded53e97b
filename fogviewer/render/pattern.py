"""The textures of shaders/form/pattern.glsl. They come from an integer hash, and so are the same on every machine."""

from functools import cache

import numpy as np

from fogviewer.terrain import noise
from fogviewer.terrain.disk_cache import cached
from fogviewer.terrain.noise import Grid, blurred, doubled, fractal, smoothstep, warped, white

_SHEET = 512  # texels across 32 features, before it is doubled
_TILE, _SLICES = 128, 32  # of a solid, whose slices follow one another down a flat texture
_FLAT_WAYS, _SOLID_WAYS = ((1, 0), (1, 1)), ((1, 0), (1, 1), (_TILE, 0))  # a step and its axis, for each dimension


def textures() -> dict[str, np.ndarray]:
    sheet, solid = (cached(f"fog{make.__name__}", (__file__, noise.__file__), make) for make in (_sheet, _solid))
    return {"noise_2d": sheet, "noise_3d": np.dstack([solid, np.roll(solid, -len(solid) // _SLICES, 0)])}


@cache
def _sheet() -> np.ndarray:
    """The swell, round 0.5, and an eighth of the patches."""
    domes = _domes(white(_SHEET, 11), 18, _FLAT_WAYS) + 0.3 * _domes(white(_SHEET, 12), 9, _FLAT_WAYS)
    bends = (14 * (fractal(_SHEET, seed, 16, 64, 0.5) - 0.5) for seed in (13, 14))
    swell = doubled(blurred(warped(blurred(domes), *bends)) + 0.8 * _standard(fractal(_SHEET, 15, 8, 32, 1.1)))
    across = np.fft.fftfreq(_SHEET, 1 / _SHEET)[:, None]
    patches = doubled(0.05 + smoothstep(-1.8, 2.2, _waves(white(_SHEET, 16), across**2, 16, 3.2, 1.3)))
    return _shares(0.5 + 0.175 * _standard(swell), patches / patches.mean() / 8)


@cache
def _solid() -> np.ndarray:
    """Small billows, round 0.5, and a sixteenth of the wisps' density."""
    domes = _domes(_solid_white(21), 16, _SOLID_WAYS) + 0.42 * _domes(_solid_white(22), 7, _SOLID_WAYS)
    puffs = _standard(domes + 0.62 * _solid_waves(23, 5.0, 1.6, 1))
    wisps = smoothstep(-0.8, 2.4, _solid_waves(31, 3.0, 2.05, 2))
    return _shares(0.5 + 0.075 * puffs, wisps / wisps.mean() / 16)


def _standard(grid: Grid) -> Grid:
    return (grid - grid.mean()) / grid.std()


def _shares(*channels: Grid) -> np.ndarray:
    return (np.stack(channels, axis=2).clip(0, 1) * 65535 + 0.5).astype(np.uint16)


def _solid_white(seed: int) -> Grid:
    return white(1024, seed).reshape(-1, _TILE)[: _TILE * _SLICES]


def _solid_waves(seed: int, largest: float, steepness: float, stretch: float) -> Grid:
    across = np.fft.fftfreq(_TILE * _SLICES, 1 / _TILE).astype(np.float32)[:, None]
    upward = (across - np.round(across)) * _TILE
    return _waves(_solid_white(seed), across**2 + upward**2, largest, steepness, stretch)


def _waves(random: Grid, other_ways: Grid, largest: float, steepness: float, stretch: float) -> Grid:
    """Those that come about `largest` times in a tile are the strongest, and all are drawn out downwind by `stretch`.

    `other_ways` is each row's squared frequency. Every line down the wind has one mean, so no place is always foggier.
    """
    downwind = stretch * np.arange(random.shape[1] // 2 + 1, dtype=np.float32)
    squared = other_ways + downwind**2
    strength = (downwind > 0) * squared / (squared + largest**2) ** (1 + steepness / 2)
    return _standard(np.fft.irfft2(np.fft.rfft2(random) * strength))


def _domes(random: Grid, across: int, ways: tuple[tuple[int, int], ...]) -> Grid:
    """The top of a heap of round things of mixed heights, about so many texels apart."""
    chance = 1.6 / across ** len(ways)
    heights = np.where(random < chance, random / chance * 0.3 * across**2, np.float32(-1e9))
    for step, axis in ways:
        for drop in range(1, 2 * across, 2):  # The sums of odd numbers are the squares.
            heights = np.maximum(
                heights, np.maximum(np.roll(heights, step, axis), np.roll(heights, -step, axis)) - drop
            )
    return _standard(-np.sqrt(0.5 * across**2 - heights.clip(-(across**2), None)))
