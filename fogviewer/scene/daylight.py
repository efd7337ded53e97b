"""The light of a lit scene: the sun, the twilight or the moon, and the sky, as an eye that has adapted sees them."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from fogviewer.scene import atmosphere
from fogviewer.settings import compass
from fogviewer.settings.color import LUMINANCE, linear_from_hex
from fogviewer.settings.parameters import Moon, Sky, Sun
from fogviewer.sky.light import SkyLight

MOON_TAKES_OVER = -8.0  # degrees of the sun's elevation
_MOON = 2.5e-5 * np.array([0.6, 0.92, 1.7])  # of sunlight: ten times the real one, and as blue as it seems at night
_AIRGLOW = 1.6e-7 * np.array([0.6, 0.85, 1.5])  # the least that the sky ever has
_WHITE = 2.1  # what level white ground sends back at noon
_SHORTFALL = 0.17  # The eye never adapts in full: brightness goes as this power of the light.
_NIGHT = 0.3  # of that brightness, once the stars are out: a picture of the night is darker than the night seems
_DARKEST = 3e-6  # the least light that the eye adapts to, which is about a fifth of a high, full moon's
_SKY_GAIN = 1.1  # A photograph's sky is a little brighter, beside the land, than this clean air's.
_MOONLIT_SKY = 0.2
_BLUE_HOUR = np.array([0.62, 1.0, 1.12])  # An eye in dim light grows less sensitive to red.
_SPREAD_GLOW = np.array([0.3, 0.55, 1.0])  # bluer than the glow, as dusk seems to the eye
_CIRRUS_HEIGHT = 9.0  # km
_DUST_ANISOTROPY = 0.76  # as in shaders/light/physical_sky.glsl

# Each texel of the sky's table as a direction, for a sun due north, and the share of the half sky that it stands for.
_UPS, _SUNWARDS = np.broadcast_arrays(atmosphere.UPS.astype(float), atmosphere.SUNWARDS.astype(float))
_AREAS = np.gradient(_UPS, axis=0) * np.gradient(np.arccos(_SUNWARDS), axis=1)
_AREAS[[0, -1]] /= 2
_AREAS[:, [0, -1]] /= 2
_AREAS /= _AREAS.sum()


@dataclass(frozen=True, eq=False)
class Daylight:
    """Light is what white matt ground sends back when it faces it."""

    key: np.ndarray  # of the one light that has a direction
    sharpness: float  # 1 for the sun or the moon, and 0 for the glow where the sun has set
    sky: np.ndarray
    soft_sky: np.ndarray  # the three colours of shaders/lit_fog.glsl's SoftSky
    table: np.ndarray  # for shaders/light/physical_sky.glsl, with the next two
    halo_color: np.ndarray
    halo_direction: np.ndarray
    sun: np.ndarray  # the discs' own light
    moon: np.ndarray
    on_clouds: np.ndarray
    night: float  # from 0 by day to 1 when the stars are all out


def eased(value: float, start: float, end: float) -> float:
    share = min(max((value - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def _risen(elevation: float) -> float:
    return eased(elevation, -2.5, 1)


def key_angles(sun: Sun, moon: Moon) -> tuple[float, float]:
    """The bearing and the elevation of the light that casts shadows."""
    if sun.elevation < MOON_TAKES_OVER:
        bearing, elevation = moon.angles(sun)
        return bearing, max(elevation, 0.5)
    return sun.azimuth, max(sun.elevation, 0.5) + 5 * (1 - _risen(sun.elevation))


def _cosines(elevation: float, side: int = 1) -> np.ndarray:
    angle = math.radians(elevation)
    return _UPS * math.sin(angle) + side * np.sqrt(1 - _UPS**2) * _SUNWARDS * math.cos(angle)


def _mean(weights: np.ndarray, radiance: np.ndarray) -> np.ndarray:
    """What white ground sends back, where `weights` are the cosines to its normal."""
    return 2 * np.tensordot(_AREAS * np.maximum(weights, 0), radiance, 2)


def _turned(table: np.ndarray) -> np.ndarray:
    """As seen from the opposite bearing."""
    places = np.sqrt(0.5 + 0.5 * atmosphere.SUNWARDS[0]) * (table.shape[1] - 1)
    first = np.minimum(places.astype(int), table.shape[1] - 2)
    share = (places - first)[:, None]
    return table[:, first] * (1 - share) + table[:, first + 1] * share


@lru_cache(4)
def daylight(sun: Sun, sky: Sky, moon: Moon, picture: SkyLight | None = None) -> Daylight:
    elevation, night = sun.elevation, sun.elevation < MOON_TAKES_OVER
    balance = 1 / atmosphere.sunlight(65)  # A high sun is white.
    by_sun = atmosphere.sky(max(elevation, -30)) * np.tile(
        _SKY_GAIN * balance * _BLUE_HOUR ** eased(elevation, 3, -3.5), 2
    )
    # Three wavelengths stand for the whole spectrum, and would pass through mint on the way from blue to yellow.
    by_sun[..., 1::3] = np.minimum(by_sun[..., 1::3], 0.52 * by_sun[..., ::3] + 0.48 * by_sun[..., 2::3])
    moon_bearing, moon_elevation = moon.angles(sun)
    apart = compass.direction(moon_bearing, moon_elevation) @ compass.direction(sun.azimuth, elevation)
    shine = _MOON * ((1 - apart) / 2) ** 2.5 * eased(moon_elevation, -6, 0)  # A half moon gives far less than half.
    real_shine, shine = shine, moon.strength * shine
    moon_elevation, opposite = max(moon_elevation, 0), (1 - math.cos(math.radians(moon_bearing - sun.azimuth))) / 2
    by_moon = atmosphere.sky(moon_elevation if elevation < 0 else 0) * np.tile(
        _MOONLIT_SKY * balance * shine * (elevation < 0), 2
    )
    by_moon = opposite * _turned(by_moon) + (1 - opposite) * by_moon  # The table has only the sun's bearing.
    even, halo = by_sun[..., :3] + by_moon[..., :3] + _AIRGLOW, (by_moon if night else by_sun)[..., 3:]
    # Only one light has a direction. Each fades out before the other fades in.
    presence = eased(elevation, MOON_TAKES_OVER, -11) if night else eased(elevation, MOON_TAKES_OVER, -4)
    body, side = (moon_elevation, -1 if opposite > 0.5 else 1) if night else (elevation, 1)
    spread = 1 + _DUST_ANISOTROPY * (_DUST_ANISOTROPY - 2 * _cosines(body, side))
    halo = presence * halo / math.pi
    radiance = even + halo * (0.25 * (1 - _DUST_ANISOTROPY**2) / spread**1.5)[..., None]

    bearing, key_elevation = key_angles(sun, moon)
    sunlight = _risen(elevation) * balance * atmosphere.sunlight(max(elevation, 0)) / math.pi
    through_air = np.sqrt(balance * atmosphere.sunlight(moon_elevation)) / math.pi  # reddened less than it is
    moonlight, real_moonlight = shine * through_air, real_shine * through_air * eased(moon_elevation, 0, 2)
    glow = np.maximum(_mean(_cosines(5), even) - _mean(_cosines(5, -1), even), 0)
    key = presence * (
        moonlight * eased(moon_elevation, 0, 2)
        if night
        else sunlight + (1 - _risen(elevation)) * np.sqrt(_SPREAD_GLOW) * glow
    )
    # What is left of the glow once it has lost its direction still lights the land.
    skylight = _mean(_UPS, radiance) + (1 - presence * (not night)) * _SPREAD_GLOW * glow

    # Slopes that face a low sun, and the sky round it, count for more than level ground alone would say.
    sunward = np.maximum(_cosines(8), 0) ** 6
    level = (0.6 if night else 0.6 + 0.4 * math.sin(math.radians(key_elevation))) * key + 0.5 * skylight
    level = (
        float((level + 0.4 * _mean(sunward, radiance) / _mean(sunward, np.ones((*sunward.shape, 1)))) @ LUMINANCE)
        * math.pi
    )
    if night:  # The eye adapts to the moon as it is, or moon.strength would do next to nothing.
        level += float(0.6 * math.pi * presence * real_moonlight @ LUMINANCE) * (1 - moon.strength)
    exposure = _WHITE * math.pi * max(level, _DARKEST) ** (_SHORTFALL - 1) * _NIGHT ** eased(elevation, -7, -14)
    of_sun, of_sky = exposure * sun.strength * linear_from_hex(sun.tint), exposure * sky.strength
    if picture:  # The table has only one side of the sun, so it takes the mean of both.
        turns, middle = np.arccos(_SUNWARDS), math.radians(sun.azimuth - sky.image_heading)
        radiance = (picture.softly_at(middle + turns, _UPS) + picture.softly_at(middle - turns, _UPS)) / 2
        of_sky, skylight = sky.strength, picture.overhead
    elif not sky.follow_sun:
        low = (1 / (1 + 3 * _UPS + 22 * _UPS**2))[..., None]  # as in shaders/light/sky.glsl
        radiance = linear_from_hex(sky.zenith_color) * (1 - low) + linear_from_hex(sky.horizon_color) * low
        of_sky, skylight = sky.strength, _mean(_UPS, radiance)
    halo_color = _mean(np.maximum(_cosines(body, side), 0) ** 16, halo) + 1e-30
    high = (
        shine * atmosphere.sunlight(moon_elevation, _CIRRUS_HEIGHT)
        if night
        else atmosphere.sunlight(elevation, _CIRRUS_HEIGHT)
    )
    return Daylight(
        key=of_sun * key,
        sharpness=1.0 if night else _risen(elevation),
        sky=of_sky * skylight,
        soft_sky=of_sky * _softened(radiance),
        table=(of_sky * np.dstack([even, halo @ LUMINANCE])).astype("f4"),
        halo_color=halo_color / (halo_color @ LUMINANCE),
        halo_direction=compass.direction(bearing, body),
        sun=of_sun * sunlight,
        moon=np.minimum(of_sun * moonlight * 30 / max((1 - apart) / 2, 0.01) ** 2, 3.5 * sun.strength)
        * eased(elevation, 0, -2),
        on_clouds=presence * of_sun * balance * high / math.pi,
        night=eased(elevation, -5, -15),
    )


def _softened(radiance: np.ndarray) -> np.ndarray:
    """The nearest sky of three terms, none of which makes any of it negative."""
    low = (1 - _UPS) ** 6
    sunward = low * (0.5 + 0.5 * _cosines(0)) ** 4
    weights, colors = np.sqrt(_AREAS).reshape(-1, 1), radiance.reshape(-1, 3)

    def fitted(terms: list[np.ndarray], colors: np.ndarray) -> np.ndarray:
        return np.linalg.lstsq(np.stack(terms, axis=-1).reshape(-1, len(terms)) * weights, colors * weights)[0]

    glow = np.maximum(fitted([1 + 0 * low, low, sunward], colors)[2], 0)
    everywhere, horizon = fitted([1 + 0 * low, low], colors - sunward.reshape(-1, 1) * glow)
    everywhere = np.maximum(everywhere, 0)
    return np.array([everywhere, np.maximum(horizon, -everywhere), glow])
