"""All the lamps that shine in a scene, in the world: its own, and its models' lights and bright surfaces."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fogviewer.models.lights import NITS, Light
from fogviewer.models.placed import Placed
from fogviewer.scene.daylight import eased
from fogviewer.scene.scene import Scene
from fogviewer.scene.style import faded
from fogviewer.settings.camera import Lens
from fogviewer.settings.color import LUMINANCE, linear_from_hex
from fogviewer.settings.lamp import Lamp

MAX_SHINING = 512  # Past so many, those that seem brightest from the eye are kept.
_BY_DAY = 0.1  # of their light, as an eye that is used to daylight sees them
_MODELS_BULB = 0.04  # m
_NO_LIMIT = 1e9  # m


class Shining(NamedTuple):
    position: tuple[float, ...]
    axis: tuple[float, ...]  # a unit vector
    light: tuple[float, ...]  # its candelas in red, green and blue, over NITS
    cone: float  # degrees
    softness: float
    size: float  # m: its radius
    shadows: bool = True
    in_fog: float = 1
    carried: bool = False
    reach: float = _NO_LIMIT  # m past which it lights no surface
    only_glows: bool = False  # It stands for a bright surface, so it has no bulb and lights no other.

    def seeming_distance(self, eye: tuple[float, ...]) -> float:
        """For ranking lamps: of two that are as far off, the brighter seems nearer."""
        return math.dist(self.position, eye) / max(float(LUMINANCE @ self.light), 1e-30) ** 0.25


def daylight_gain(scene: Scene) -> float:
    return _BY_DAY ** eased(scene.sun.elevation, -8, 8) if scene.fog.lit else 1.0


def shining(scene: Scene, models: tuple[Placed, ...], lens: Lens) -> tuple[Shining, ...]:
    found = [_placed(lamp, scene.terrain.exaggeration) for lamp in scene.lamps if lamp.candela and not lamp.carried]
    found += [_carried(lamp, lens) for lamp in scene.lamps if lamp.candela and lamp.carried]
    is_day = scene.fog.lit and scene.sun.elevation > 0  # Windows then add nothing that could be seen.
    found += [one for model in models for one in _of_model(model) if not (one.only_glows and is_day)]
    if scene.fog.end_distance:
        left = ((one, 1 - faded(scene, math.dist(one.position, scene.camera.position))) for one in found)
        found = [one._replace(light=_plain(np.multiply(one.light, share))) for one, share in left if share]
    if len(found) > MAX_SHINING:
        found.sort(key=lambda one: one.seeming_distance(scene.camera.position))
    return tuple(found[:MAX_SHINING])


def _carried(lamp: Lamp, lens: Lens) -> Shining:
    own = _placed(lamp, 1)
    axes = np.array([lens.right, lens.up, -lens.forward])
    return own._replace(position=_plain(lens.eye + lamp.position @ axes), axis=_plain(own.axis @ axes))


@lru_cache(1024)
def _placed(lamp: Lamp, exaggeration: float) -> Shining:
    return Shining(
        _plain(np.multiply(lamp.position, (1, exaggeration, 1))),
        _plain(np.divide(lamp.direction, math.hypot(*lamp.direction))),
        _plain(lamp.candela / NITS * linear_from_hex(lamp.color)),
        lamp.cone,
        lamp.softness,
        lamp.radius,
        lamp.shadows,
        lamp.in_fog,
        lamp.carried,
    )


def _of_model(model: Placed) -> list[Shining]:
    def placed(light: Light) -> Shining:
        scale, is_glow = model.model.scale, light.width > 0
        return Shining(
            _plain(light.position @ model.axes + model.position),
            _plain(light.direction @ model.model.axes),
            _plain(light.candelas / NITS * (scale**2 if is_glow else 1)),
            light.cone,
            light.softness,
            scale * light.width / 2 if is_glow else _MODELS_BULB,
            reach=min(light.reach, _NO_LIMIT),
            only_glows=is_glow,
        )

    lights = (*model.mesh.lights, *model.mesh.glows) if model.model.lights else ()
    return [placed(light) for light in lights if light.candelas.any()]


def _plain(values: np.ndarray) -> tuple[float, ...]:
    return tuple(values.tolist())
