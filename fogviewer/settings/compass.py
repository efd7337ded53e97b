"""Between bearings, which run clockwise from north in degrees, and the world's axes: X east, Y up and Z south."""

import math
from collections.abc import Iterable

import numpy as np


def along(bearing: float) -> tuple[float, float]:
    """East and south for one metre over the ground."""
    return math.sin(math.radians(bearing)), -math.cos(math.radians(bearing))


def turn(start: float, end: float) -> float:
    """The short way from one bearing to another, in degrees clockwise."""
    return (end - start + 180) % 360 - 180


def direction(bearing: float, elevation: float) -> np.ndarray:
    (east, south), angle = along(bearing), math.radians(elevation)
    return np.array([east * math.cos(angle), math.sin(angle), south * math.cos(angle)])


def angles(offset: Iterable[float]) -> tuple[float, float]:
    """The bearing, from 0 to 360, and the elevation."""
    east, up, south = offset
    return math.degrees(math.atan2(east, -south)) % 360, math.degrees(math.atan2(up, math.hypot(east, south)))


def between(first: Iterable[float], second: Iterable[float], share: float) -> np.ndarray:
    """A unit vector that turns evenly from one direction to another, by the shortest way."""
    start, end = (np.array(way) / np.linalg.norm(np.array(way)) for way in (tuple(first), tuple(second)))
    aside = end - (end @ start) * start
    if np.linalg.norm(aside) < 1e-9:  # They are the same, or opposite, and then any way round will do.
        aside = np.cross(start, (0, 1, 0) if abs(start[1]) < 0.9 else (1, 0, 0))
    angle = share * math.acos(np.clip(end @ start, -1, 1))
    return math.cos(angle) * start + math.sin(angle) * aside / np.linalg.norm(aside)
