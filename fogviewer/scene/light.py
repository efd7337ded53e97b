"""A scene's fog and light as numbers: linear colours, unit vectors, and the structs of the shaders."""

import math
from functools import lru_cache
from typing import Any

import numpy as np

from fogviewer.scene.daylight import daylight, eased, key_angles
from fogviewer.scene.scene import Scene
from fogviewer.settings import compass
from fogviewer.settings.color import linear_from_hex
from fogviewer.settings.parameters import Fog, Haze, Moon, Sky, Sun, Terrain
from fogviewer.sky.light import SkyLight

WAVELENGTHS = np.array([610.0, 550.0, 465.0])  # nm

# By the sun's elevation in degrees: zenith, horizon, the flush round the sun, and what the air leaves of sunlight.
_DAY = {
    -12: ("#0a1024", "#1b2440", "#000000", "#000000"),
    -4: ("#27386b", "#8a7f9e", "#b5522a", "#000000"),
    1: ("#41619f", "#d9b5a8", "#e87a2e", "#e08a5a"),
    6: ("#4f7cbd", "#dfcdc2", "#d9954d", "#f5c9a0"),
    16: ("#4f88d1", "#cfdcea", "#ad9772", "#fdefdd"),
    45: ("#3f7ed6", "#bdd7f2", "#807c74", "#ffffff"),
}
SKYLIGHT_SHARES = 0.95, 0.4  # of a picked sky's zenith and horizon, in its light on the land
_DUSK = 6  # degrees below the horizon, where civil twilight ends
_DISC = 5e4  # the sun's radiance over what white ground sends back of it
_SUNLIGHT = 2.5  # irradiance over pi, so white ground that faces a white sun is this bright
# For picked colours that follow the sun.
_LOW_SUN, _HIGH_SUN = 9, 42  # degrees, between which they pale
_PALING = np.array([3.5, 3.15, 2.05])  # as so many layers of the fog's colour would, each screened on the last
_NOON_SUN = 0.38  # of its strength, since the eye adapts
_BLUE_SHADE = np.array([1.35, 1.15, 0.75])
_NIGHT_FOG = np.array([0.035, 0.05, 0.09])  # of its colour
_UPLIGHT = 0.7  # of a sea of fog's colour, on an upright face above it


def sun_direction(sun: Sun) -> np.ndarray:
    """The unit vector toward the sun."""
    return compass.direction(sun.azimuth, sun.elevation)


def dusk_share(sun: Sun) -> float:
    """A picked sun's light in the fog fades out as it sinks below the horizon."""
    return min(max(1 + sun.elevation / _DUSK, 0), 1)


def glow_strength(sun: Sun) -> float:
    return sun.glow_strength * dusk_share(sun)


def _noon_share(scene: Scene) -> float:
    return eased(scene.sun.elevation, _LOW_SUN, _HIGH_SUN) ** 0.7 if scene.fog.follow_sun else 0


def picked_fog_color(scene: Scene) -> np.ndarray:
    """With a ramp, its nearest."""
    return as_lit_by_the_hour(scene, scene.fog.stops[0].color if scene.fog.ramp else scene.fog.color)


def as_lit_by_the_hour(scene: Scene, code: str) -> np.ndarray:
    color = linear_from_hex(code)
    if not scene.fog.follow_sun:
        return color
    return (1 - (1 - color) ** (_PALING ** _noon_share(scene))) * _NIGHT_FOG ** eased(scene.sun.elevation, 2, -11)


def picked_sun_color(scene: Scene) -> np.ndarray:
    return linear_from_hex(scene.sun.color) ** (1 - 0.96 * _noon_share(scene))


def noon_shade(scene: Scene) -> np.ndarray:
    """What shade takes from each channel of picked fog. Under a high sun, the sky fills it with blue."""
    return _BLUE_SHADE ** _noon_share(scene)


def picked_glow_strength(scene: Scene) -> float:
    return glow_strength(scene.sun) * _NOON_SUN ** _noon_share(scene)


def fog_struct(scene: Scene) -> dict[str, Any]:
    """The `FogSettings` of shaders/fog.glsl, field by field and in its order."""
    fog, sun = scene.fog, scene.sun
    return {
        "fog": _layer_struct(fog, scene.terrain),
        "haze": _layer_struct(scene.haze, scene.terrain),
        "haze_tint": (WAVELENGTHS[1] / WAVELENGTHS) ** scene.haze.blueness,
        "surface_model": fog.model == "surface",
        "start_distance": fog.start_distance,
        "max_opacity": fog.max_opacity,
        "color": picked_fog_color(scene),
        "glow_color": picked_glow_strength(scene) * picked_sun_color(scene),
        "glow_exponent": sun.glow_exponent,
        "sun_direction": sun_direction(sun),
    }


def _layer_struct(layer: Fog | Haze, terrain: Terrain) -> dict[str, Any]:
    return {
        "density": layer.density,
        "falloff": terrain.world_falloff(layer.falloff),
        "base_height": terrain.world_height(layer.base_height),
        "constant_below_base": layer.constant_below_base,
    }


def daylight_struct(scene: Scene, picture: SkyLight | None = None) -> dict[str, Any]:
    """The `Daylight` of shaders/light/sky.glsl."""
    sun, sky = scene.sun, scene.sky
    light = _lit_daylight(sun, sky, scene.moon, picture) if scene.fog.lit else _picked_daylight(scene, picture)
    lights_land = scene.fog.follow_sun and scene.fog.constant_below_base
    return light | {
        "uplight": _UPLIGHT * sky.strength * (1 - 0.7 * _noon_share(scene)) * picked_fog_color(scene)
        if lights_land
        else np.zeros(3),
        "key_direction": compass.direction(*shadow_angles(scene)),
        "cloud_cover": 2 * math.sqrt(scene.sky.clouds) - 1,
    }


def shadow_angles(scene: Scene) -> tuple[float, float]:
    """The bearing and the elevation from which the land casts its shadows."""
    return key_angles(scene.sun, scene.moon) if scene.fog.lit else (scene.sun.azimuth, scene.sun.elevation)


def _lit_daylight(sun: Sun, sky: Sky, moon: Moon, picture: SkyLight | None) -> dict[str, Any]:
    light = daylight(sun, sky, moon, picture)
    return {
        "sun_direction": light.halo_direction,
        "sunlight": light.key,
        "skylight": light.sky,
        "disc": _DISC * light.sun,
        "zenith": sky.strength * linear_from_hex(sky.zenith_color),
        "horizon": sky.strength * linear_from_hex(sky.horizon_color),
        "flush": 0.6 * light.on_clouds,
        "cloud": 0.45 * light.sky + 0.3 * light.on_clouds,
    }


@lru_cache(2)
def _colors_of_day(elevation: float) -> np.ndarray:
    table = np.array([[linear_from_hex(color) for color in row] for row in _DAY.values()]).reshape(len(_DAY), -1)
    return np.reshape([np.interp(elevation, list(_DAY), column) for column in table.T], (4, 3))


def picked_sunlight(elevation: float) -> np.ndarray:
    """What white ground sends back of a white sun of strength 1."""
    return _SUNLIGHT * _colors_of_day(elevation)[3]


def _picked_daylight(scene: Scene, picture: SkyLight | None) -> dict[str, Any]:
    sun, sky, adapted = scene.sun, scene.sky, _NOON_SUN ** _noon_share(scene)
    zenith, horizon, flush, _ = _colors_of_day(sun.elevation)
    if not sky.follow_sun:
        zenith, horizon = linear_from_hex(sky.zenith_color), linear_from_hex(sky.horizon_color)
        flush = np.zeros(3)
    if picture:
        zenith, horizon = picture.overhead, picture.horizon
    sunlight = picked_sunlight(sun.elevation) * picked_sun_color(scene)
    return {
        "sun_direction": sun_direction(sun),
        "sunlight": adapted * sun.strength * sunlight,
        "skylight": adapted**1.15 * sky.strength * (SKYLIGHT_SHARES[0] * zenith + SKYLIGHT_SHARES[1] * horizon),
        "disc": 0.6 * sunlight + 0.3 * sunlight[0],  # paler than its light, as it is on any sensor
        "zenith": zenith,
        "horizon": horizon,
        "flush": flush,
        "cloud": 0.8 * horizon + 0.08 * sunlight,
    }


def visibility_class(metres: float) -> str:
    """The Open Simulation Interface's name for a meteorological optical range."""
    names = {50: "dense fog", 200: "thick fog", 1000: "fog", 2000: "mist", 4000: "poor", 10_000: "moderate"}
    return next((name for limit, name in (names | {40_000: "good"}).items() if metres <= limit + 1e-6), "excellent")
