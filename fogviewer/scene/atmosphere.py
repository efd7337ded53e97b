"""The clear air round the Earth, which gives the sky and the sun their colours.

The method and the figures are those of Hillaire, "A Scalable and Production Ready Sky and Atmosphere Rendering
Technique" (2020). Lengths are kilometres, and light is for a sun whose irradiance in space is 1.
"""

import math
from functools import cache, lru_cache

import numpy as np

_GROUND, _TOP = 6360.0, 100.0  # the Earth's radius, and the height at which the air ends
_AIR = np.array([5.8e-3, 13.56e-3, 33.1e-3], "f4")  # scattering at sea level
_DUST, _DUST_LOSS = 4.0e-3, 4.4e-3  # scattering and extinction there
_OZONE = np.array([1.9e-3, 2.2e-3, 0.085e-3], "f4")  # absorption at its peak, with red taken as broadly as a camera's
_GROUND_ALBEDO = 0.15
_EYE = 0.5

# The sky's table: rows go up from the horizon, and columns round from the sun. See shaders/light/physical_sky.glsl.
UPS = np.linspace(0, 1, 32, dtype="f4")[:, None] ** 2
SUNWARDS = 1 - 2 * np.linspace(0, 1, 16, dtype="f4")[None] ** 2
# The other two tables go by height, and by the sine of the sun's elevation, most finely near the horizon.
_HEIGHTS, _SINES = 32, 128


def _densities(height: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The air's scattering and the dust's, and the extinction of those and the ozone."""
    height = height[..., None]
    air, dust = _AIR * np.exp(-height / 8), np.exp(-height / 1.2)
    return air, _DUST * dust, air + _DUST_LOSS * dust + _OZONE * np.maximum(1 - np.abs(height - 25) / 15, 0)


def _march(height: np.ndarray, up: np.ndarray, steps: int) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray]:
    """Along rays to space or the ground: each step's distance, length and height, and whether it ends on the ground."""
    radius = _GROUND + np.asarray(height, float)
    nearest2 = radius**2 * (1 - np.square(up, dtype=float))
    grounded = (up < 0) & (nearest2 < _GROUND**2)
    to_ground, to_space = (np.sqrt(np.maximum(shell**2 - nearest2, 0)) for shell in (_GROUND, _GROUND + _TOP))
    edges = (np.where(grounded, -to_ground, to_space) - radius * up)[..., None] * np.linspace(0, 1, steps + 1) ** 2
    along = (edges[..., 1:] + edges[..., :-1]) / 2
    heights = np.sqrt(nearest2[..., None] + (along + (radius * up)[..., None]) ** 2) - _GROUND
    return along.astype("f4"), np.diff(edges).astype("f4"), np.maximum(heights, 0).astype("f4"), grounded


def _grid(heights: int, sines: int) -> tuple[np.ndarray, np.ndarray]:
    across = np.linspace(-1, 1, sines)
    return _TOP * np.linspace(0, 1, heights)[:, None] ** 2, (across * np.abs(across))[None]


def _looked_up(table: np.ndarray, height: np.ndarray, sine: np.ndarray) -> np.ndarray:
    rows, columns, channels = table.shape
    down = np.minimum(np.sqrt(height / _TOP), 0.9999) * (rows - 1)
    across = np.clip(0.5 + 0.5 * np.copysign(np.sqrt(np.abs(sine)), sine), 0, 0.9999) * (columns - 1)
    row, column = down.astype(int), across.astype(int)
    first, flat = row * columns + column, table.reshape(-1, channels)
    v, u = (down - row).astype("f4")[..., None], (across - column).astype("f4")[..., None]
    upper, lower = (flat.take(at, 0) * (1 - u) + flat.take(at + 1, 0) * u for at in (first, first + columns))
    return upper * (1 - v) + lower * v


@cache
def _optical_depths() -> np.ndarray:
    """To space. A ray that would meet the Earth has that of the one that grazes it."""
    height, sine = _grid(_HEIGHTS, _SINES)
    _, lengths, heights, _ = _march(height, np.maximum(sine, _horizon(height) + 1e-6), 40)
    return (_densities(heights)[2] * lengths[..., None]).sum(axis=-2)


def _horizon(height: np.ndarray) -> np.ndarray:
    return -np.sqrt(height * (2 * _GROUND + height)) / (_GROUND + height)


def _sunlight(height: np.ndarray, sine: np.ndarray) -> np.ndarray:
    seen = np.clip((sine - _horizon(height)) / 0.012 + 0.5, 0, 1)  # The Earth's shadow has a soft edge.
    return np.exp(-_looked_up(_optical_depths(), height, sine)) * seen[..., None].astype("f4")


def _gathered(lengths: np.ndarray, extinction: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The weight of the light that each step scatters, and what is left after the last."""
    depth = extinction * lengths[..., None]
    left = np.exp(-np.cumsum(depth, axis=-2))
    return left * np.expm1(np.minimum(depth, 50)) / extinction, left[..., -1, :]


@cache
def _log_multiple() -> np.ndarray:
    """Light that has been scattered more than once, taken as the same in every direction."""
    height, sine = (part[..., None, None, None] for part in _grid(10, 64))
    up = np.array([-0.8, -0.35, -0.08, 0.04, 0.2, 0.5, 0.85])[:, None, None]
    shares = np.diff([-1, -0.55, -0.18, 0, 0.1, 0.33, 0.68, 1]).astype("f4")[:, None, None] / 2 / 3
    sunward = np.cos(np.radians([30, 90, 150]))[:, None]
    along, lengths, heights, grounded = _march(height[..., 0] + 0.01, up[..., 0], 14)
    cosine = up * sine + np.sqrt((1 - up**2) * (1 - sine**2)) * sunward
    sines = ((_GROUND + height) * sine + along * cosine) / (_GROUND + heights)
    air, dust, extinction = _densities(heights)
    weights, left = _gathered(lengths, extinction)
    sun, scattering = _sunlight(heights, sines), (air + dust) * weights
    bounced = (grounded * np.maximum(sines[..., -1], 0))[..., None] * left * sun[..., -1, :] * _GROUND_ALBEDO / math.pi
    twice = (((scattering * sun).sum(axis=-2) / (4 * math.pi) + bounced) * shares).sum(axis=(2, 3))
    again = 3 * (scattering.sum(axis=-2) * shares).sum(axis=(2, 3))
    return np.log(twice / (1 - again) + 1e-14).astype("f4")


def sunlight(elevation: float, height: float = 1.0) -> np.ndarray:
    """The share of each colour that reaches a height, with the sun at an elevation in degrees."""
    return _sunlight(np.array([height]), np.array([math.sin(math.radians(elevation))]))[0].astype(float)


def sky(elevation: float) -> np.ndarray:
    """Rows x columns x 6: the sky's radiance without the dust's halo, then what multiplies that halo's phase."""
    whole, part = divmod(elevation, 1)
    return np.exp(_log_sky(int(whole)) * (1 - part) + _log_sky(int(whole) + 1) * part)


@lru_cache(256)
def _log_sky(elevation: int) -> np.ndarray:
    sine, level = math.sin(math.radians(elevation)), abs(math.cos(math.radians(elevation)))
    cosine = (UPS * sine + np.sqrt(1 - UPS**2) * level * SUNWARDS)[..., None]
    along, lengths, heights, _ = _march(np.array(_EYE), UPS, 24)
    sines = ((_GROUND + _EYE) * sine + along * cosine) / (_GROUND + heights)
    air, dust, extinction = _densities(heights)
    weights, sun = _gathered(lengths, extinction)[0], _sunlight(heights, sines)
    many = np.exp(_looked_up(_log_multiple(), heights, sines))
    even = (air * weights * sun).sum(axis=-2) * (3 / (16 * math.pi) * (1 + cosine**2))
    even += ((air + dust) * weights * many).sum(axis=-2)
    return np.log(np.concatenate([even, (dust * weights * sun).sum(axis=-2)], axis=-1) + 1e-14)
