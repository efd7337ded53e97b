"""The ramp, the haze's colour and the end distance, as numbers for shaders/style.glsl."""

from functools import lru_cache
from operator import itemgetter
from typing import Any

import numpy as np

from fogviewer.scene.light import as_lit_by_the_hour, daylight_struct, sun_direction
from fogviewer.scene.scene import Scene
from fogviewer.settings import compass
from fogviewer.settings.parameters import MAX_STOPS
from fogviewer.sky.light import SkyLight

_COLORS = "zenith", "horizon", "flush"
FADE_FROM = 0.6  # of the end distance, as in the shader
# With these, picked fog is just its one colour.
PLAIN_COLOR: dict[str, Any] = {"fog.follow_sun": False, "fog.ramp": [], "fog.from_sky": 0, "haze.color": None}


def ramp_struct(scene: Scene) -> dict[str, np.ndarray]:
    """With no ramp, every stop has the fog's colour."""
    stops = [(stop.color, stop.distance) for stop in scene.fog.stops] or [(scene.fog.color, 0)]
    stops += stops[-1:] * (MAX_STOPS - len(stops))
    return {
        f"stop{index}": np.append(as_lit_by_the_hour(scene, color), distance)
        for index, (color, distance) in enumerate(stops)
    }


def gradient_struct(scene: Scene, picture: SkyLight | None) -> dict[str, np.ndarray]:
    """The sky as three colours. A picture's are the nearest to it, and most of all near the horizon."""
    sun = sun_direction(scene.sun)
    if picture:
        colors = _nearest_gradient(picture, scene.sun.azimuth - scene.sky.image_heading, scene.sun.elevation)
    else:
        colors = list(itemgetter(*_COLORS)(daylight_struct(scene)))
    return dict(zip(_COLORS, colors, strict=True)) | {"sun_direction": sun}


@lru_cache(2)
def _nearest_gradient(picture: SkyLight, bearing: float, elevation: float) -> list[np.ndarray]:
    turns, ups = (grid.ravel() for grid in np.meshgrid(np.linspace(0, 6.2, 32), np.linspace(0, 1, 16) ** 2))
    sun, level = compass.direction(bearing, elevation), np.sqrt(1 - ups**2)
    cosines = level * (np.sin(turns) * sun[0] - np.cos(turns) * sun[2]) + ups * sun[1]
    low = 1 / (1 + 3 * ups + 22 * ups**2)
    terms = np.column_stack([1 - low, low, (0.25 + 0.75 * low) / (15 - 14 * cosines)])
    wanted = picture.softly_at(turns, ups)
    colors = np.linalg.lstsq(terms, wanted)[0]
    # A flush can only add. Where it would take away, as blue is taken from a sunset, that channel is fitted without it.
    unflushed = np.vstack([np.linalg.lstsq(terms[:, :2], wanted)[0], np.zeros(3)])
    return list(np.maximum(np.where(colors[2] < 0, unflushed, colors), 0))


def faded(scene: Scene, distance: float) -> float:
    """From 0 to 1: how far a thing has given way to the sky behind it."""
    end = scene.fog.end_distance
    share = min(max((distance / end - FADE_FROM) / (1 - FADE_FROM), 0), 1) if end else 0
    return share * share * (3 - 2 * share)
