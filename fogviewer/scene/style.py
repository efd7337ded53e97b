"""The ramp, the haze's colour and the end distance, as numbers for shaders/style.glsl."""

from typing import Any

import numpy as np

from fogviewer.scene.light import as_lit_by_the_hour
from fogviewer.scene.scene import Scene
from fogviewer.settings.parameters import MAX_STOPS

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


def faded(scene: Scene, distance: float) -> float:
    """From 0 to 1: how far a thing has given way to the sky behind it."""
    end = scene.fog.end_distance
    share = min(max((distance / end - FADE_FROM) / (1 - FADE_FROM), 0), 1) if end else 0
    return share * share * (3 - 2 * share)
