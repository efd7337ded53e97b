"""A sky picture as it is drawn."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from fogviewer.settings.color import linear_from_srgb, srgb_from_linear
from fogviewer.sky.light import SkyLight

_SMALLEST = 1024  # columns
_STEPS = 16_383


@dataclass(frozen=True, eq=False)
class SkyPicture:
    levels: tuple[np.ndarray, ...]  # from `encoded`, as shares of light.white; each is half the size of the last
    light: SkyLight
    fingerprint: str | None

    @classmethod
    def of(cls, texels: np.ndarray, light: SkyLight, fingerprint: str | None) -> "SkyPicture":
        levels, linear = [texels], linear_from_srgb(np.arange(256) / 255).astype(np.float32)
        while levels[-1].shape[1] >= 2 * _SMALLEST:
            bands = np.split(levels[-1], range(64, len(levels[-1]), 64))
            lights = (linear[band[..., :3]] * (np.float32(255) / band[..., 3:]) for band in bands)
            levels.append(np.concatenate([encoded(halved(band)) for band in lights]))
        return cls(tuple(levels), light, fingerprint)

    def level_for(self, pixels_round: float) -> int:
        """The smallest that has at least so many columns, if any has."""
        return max(sum(level.shape[1] >= pixels_round for level in self.levels) - 1, 0)


def halved(light: np.ndarray) -> np.ndarray:
    light = light[: len(light) // 2 * 2, : light.shape[1] // 2 * 2]
    light = light[::2] + light[1::2]
    return (light[:, ::2] + light[:, 1::2]) / 4


def encoded(light: np.ndarray) -> np.ndarray:
    """As sRGB bytes, to be divided by a fourth. A filter then gives a tiny, bright spot no more weight than white."""
    brightest = np.maximum(np.maximum(light[..., 0], light[..., 1]), np.maximum(light[..., 2], 1))
    texels = np.empty((*brightest.shape, 4), np.uint8)
    texels[..., 3] = np.maximum(255 / brightest, 1)
    shares = np.minimum(light * (texels[..., 3:] * np.float32(_STEPS / 255)), _STEPS)
    texels[..., :3] = _srgb_bytes()[(shares + 0.5).astype(np.uint16)]
    return texels


@cache
def _srgb_bytes() -> np.ndarray:
    return np.round(255 * srgb_from_linear(np.arange(_STEPS + 1) / _STEPS)).astype(np.uint8)
