"""How far a sea of fog can rise before it swallows an eye that looks over it."""

import math
from typing import NamedTuple

from fogviewer.scene import Scene
from fogviewer.settings.parameters import LN_100, Camera

_MOST_DEPTH = 0.7  # optical, along a level ray as long as the view, over the crests
_ROUNDING = 1.01


class Headroom(NamedTuple):
    base_height: float = math.inf  # m: the most for each, with the other as it is
    height: float = math.inf


def headroom(scene: Scene, camera: Camera) -> Headroom:
    """It is unlimited for other fog, for a sea that is too thin to hide the view, and once the eye is in it."""
    fog, sight = scene.fog, math.dist(camera.position, camera.target)
    if not fog.constant_below_base or fog.follow_ground or fog.density * sight < 2 * _MOST_DEPTH:
        return Headroom()
    over_crests = scene.terrain.elevation(camera.position[1]) - fog.billows / 2 - fog.base_height
    thinning = math.log(fog.density * sight / _MOST_DEPTH)
    if fog.falloff * over_crests * _ROUNDING < thinning:
        return Headroom()
    return Headroom(fog.base_height + over_crests - thinning / fog.falloff, LN_100 * over_crests / thinning)
