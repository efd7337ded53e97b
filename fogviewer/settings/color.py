"""Between sRGB hex, as people pick colours, and linear light, in which they are blended."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
KELVINS = 1200, 20_000
_WAVELENGTHS = np.array([650e-9, 549e-9, 439e-9])  # m. A black body's light at these is close to its sRGB colour.


def srgb_from_hex(color: str) -> list[float]:
    return [byte / 255 for byte in bytes.fromhex(color[1:])]


def hex_from_srgb(channels: Iterable[float]) -> str:
    return "#" + bytes(round(min(max(channel, 0), 1) * 255) for channel in channels).hex()


@lru_cache(64)
def linear_from_hex(color: str) -> np.ndarray:
    return linear_from_srgb(np.array(srgb_from_hex(color)))


def linear_from_srgb(encoded: np.ndarray) -> np.ndarray:
    return np.where(encoded <= 0.04045, encoded / 12.92, ((encoded + 0.055) / 1.055) ** 2.4)


def srgb_from_linear(light: np.ndarray) -> np.ndarray:
    light = np.clip(light, 0, 1)
    return np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def hex_from_kelvin(kelvin: float) -> str:
    """A black body's colour by Planck's law, with 6,500 K as white."""
    light = np.expm1(0.014388 / (_WAVELENGTHS * 6500)) / np.expm1(0.014388 / (_WAVELENGTHS * kelvin))
    return hex_from_srgb(srgb_from_linear(light / light.max()))


@lru_cache(8)
def kelvin_near(color: str) -> float:
    """The temperature, to 50 K, whose colour has this balance of red and blue."""
    kelvins = np.geomspace(*KELVINS, 100)
    balances = [blue - red for red, _, blue in (srgb_from_hex(hex_from_kelvin(one)) for one in kelvins)]
    red, _, blue = channels = srgb_from_hex(color)
    return 50.0 * round(np.interp((blue - red) / (max(channels) or 1), balances, kelvins) / 50)
