"""How far the wind has carried the fog's pattern, and with it the ripples on water.

A scene's drift is its wind's velocity times its time, plus a shift that makes up for any earlier wind that differed.
"""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from fogviewer.settings import compass
from fogviewer.settings.parameters import MAX_SHIFT, Wind

if TYPE_CHECKING:
    from fogviewer.scene.scene import Scene

_Scene = TypeVar("_Scene", bound="Scene")

BLOWING = "wind.speed", "wind.direction"
SHIFTS = "wind.shift_east", "wind.shift_south"
_SAME_PLACE = 1e-6  # m
# Gauss-Legendre quadrature. Twelve points are exact to rounding for a turn of up to 180 degrees.
_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(12)


def axes(wind: Wind) -> np.ndarray:
    """The pattern's unit vectors along its grain and across it, each as east and south."""
    east, south = compass.along(wind.grain)
    return np.array([(-east, -south), (south, -east)])


def pattern_velocity(wind: Wind) -> np.ndarray:
    """In m/s, along the pattern's grain and across it."""
    turn = math.radians(wind.direction - wind.grain)
    return wind.speed * np.array([math.cos(turn), math.sin(turn)])


def pattern_drift(scene: "Scene") -> np.ndarray:
    """In metres, along the pattern's grain and across it."""
    wind = scene.wind
    return pattern_velocity(wind) * scene.time + axes(wind) @ (wind.shift_east, wind.shift_south)


def shift_at(times: Sequence[float], winds: Sequence[Wind], seconds: float) -> np.ndarray:
    """Metres east and south by which winds that blend have blown further since 0 s than the present one would have."""
    turns = [compass.turn(first.direction, second.direction) for first, second in pairwise(winds)]
    speeds, directions = [wind.speed for wind in winds], np.cumsum([winds[0].direction, *turns])

    def velocity(when: np.ndarray) -> np.ndarray:
        bearing = np.radians(np.interp(when, times, directions))
        return np.interp(when, times, speeds) * np.array([-np.sin(bearing), np.cos(bearing)])

    edges = np.array([0, *(time for time in times if 0 < time < seconds), seconds])
    halves = np.diff(edges)[:, None] / 2
    excess = velocity(edges[:-1, None] + halves * (1 + _NODES)) - velocity(np.full((1, 1), seconds))
    return (excess * halves * _WEIGHTS).sum(axis=(1, 2)).round(9)


def in_place_of(scene: _Scene, other: "Scene") -> _Scene:
    """At the other's time, and with its pattern drifted as far as the other's."""
    scene = scene.model_copy(update={"time": other.time})
    wind, lacking = scene.wind, pattern_drift(other) @ axes(other.wind) - pattern_drift(scene) @ axes(scene.wind)
    if not (scene.feels_wind and other.feels_wind) or math.hypot(*lacking) < _SAME_PLACE:
        return scene
    east, south = np.add(lacking, (wind.shift_east, wind.shift_south)).round(9).clip(-MAX_SHIFT, MAX_SHIFT).tolist()
    return scene.model_copy(update={"wind": wind.model_copy(update={"shift_east": east, "shift_south": south})})


def continued(scene: _Scene, before: "Scene") -> _Scene:
    """Its wind takes over the pattern just where, and which way round, the wind before has left it."""
    if not (scene.feels_wind and before.feels_wind):
        return scene
    held = before.wind.grain if compass.turn(before.wind.grain, scene.wind.direction) else None
    wind = scene.wind.model_copy(update={"pattern_direction": held})
    return in_place_of(scene.model_copy(update={"wind": wind}), before)
