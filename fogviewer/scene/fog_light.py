"""How much light there is at each depth of a lit fog: the delta-Eddington solution, which docs/lit-fog.md gives."""

import math
from typing import Any

import numpy as np

from fogviewer.scene.daylight import daylight, key_angles
from fogviewer.scene.light import fog_struct
from fogviewer.scene.scene import Scene
from fogviewer.settings import compass
from fogviewer.sky.light import SkyLight

GROUND_ALBEDO = 0.15
_LOWEST_SUN = 0.035  # a sine; the Earth's curve keeps a level beam from crossing more fog than this one would
_DEEPEST = 1e4  # Below this depth only its share of the whole column matters, and floats need it small.


def fog_light_struct(scene: Scene, lowest: float, under_eye: float, picture: SkyLight | None = None) -> dict[str, Any]:
    """The `FogLight` of shaders/lit_fog.glsl, given the world heights of the lowest land and of that under the eye."""
    light, fog, eye = daylight(scene.sun, scene.sky, scene.moon, picture), fog_struct(scene), scene.camera.position[1]
    direction, anisotropy = compass.direction(*key_angles(scene.sun, scene.moon)), scene.fog.anisotropy
    scale, forwardness = 1 - anisotropy**2, anisotropy / (1 + anisotropy)
    height = math.hypot(direction[1], _LOWEST_SUN * math.sqrt(1 - direction[1] ** 2))

    def depth(at: float, ground: float) -> np.ndarray:
        follow = scene.fog.follow_ground
        of_fog = _above(fog["fog"], at - follow * ground, (1 - follow) * lowest)
        return scale * (of_fog + fog["haze_tint"] * _above(fog["haze"], at, lowest))

    at_eye, at_ground = depth(eye, under_eye), np.maximum(depth(min(lowest, eye - 0.1), lowest), 0)
    shrunk = _DEEPEST / np.maximum(np.abs(at_eye), _DEEPEST)
    at_eye, at_ground = shrunk * at_eye, np.minimum(shrunk * at_ground, 1000 * _DEEPEST)
    beam = np.exp(-at_ground / height)

    def diffuse(sun: np.ndarray, sky: np.ndarray | float) -> dict[str, np.ndarray]:
        entering = height * sun * (2 + 3 * height + (2 - 3 * height) * beam) / 4 + sky
        flow = 3 * (1 - GROUND_ALBEDO) * entering / (4 + 3 * (1 - GROUND_ALBEDO) * (1 - forwardness) * at_ground)
        level = (0.75 * height + 0.5) * height * sun + sky - 2 * flow / 3
        falling = level + flow * (2 / 3 - (1 - forwardness) * at_ground) + (0.5 - 0.75 * height) * height * sun * beam
        return {"level": level, "flow": flow, "ground": GROUND_ALBEDO * falling}

    return {
        "sun": light.key,
        "sky": light.sky,
        "direction": direction,
        "sun_height": height,
        "anisotropy": anisotropy * (0.5 + 0.5 * light.sharpness),  # A broad glow makes no halo.
        "scale": scale,
        "forwardness": forwardness,
        "at_start": at_eye,
        "at_ground": at_ground,
        "sun_at_start": np.exp(-np.maximum(at_eye, 0) / height),
        "sun_at_ground": beam,
        "diffuse": diffuse(light.key, light.sky),
        "of_sun": diffuse(light.key, 0),
    }


def brightest_height(scene: Scene, lowest: float, highest: float) -> float:
    """The world height, within the land's, at which the fog and the haze catch most of a low sun."""
    fog, heights = fog_struct(scene), np.linspace(highest, lowest, 17)
    level = 1 - scene.fog.follow_ground
    depths = [_above(fog["fog"], level * y, level * lowest) + _above(fog["haze"], y, lowest) for y in heights.tolist()]
    return float(np.interp(math.log(min(depths[-1] / 2, 0.2) + 1e-30), np.log(np.maximum(depths, 1e-30)), heights))


def _above(layer: dict[str, Any], height: float, lowest: float) -> float:
    """The optical depth of a layer from a height up to where light enters it; negative from above that.

    Fog that never thins would let no light in, so it is lit as if it ended 1,500 m up. That rises with the falloff, and
    is soon above all the fog that there is.
    """
    density, falloff, base = layer["density"], layer["falloff"], layer["base_height"]
    top = max(base, lowest) + 1500 + 3e7 * min(falloff, 1e-3)
    top += 8 * max(falloff - density, 0) / max(falloff, 1e-9) ** 2  # A thin layer lets light in without a top.
    knee = max(height, base) if layer["constant_below_base"] else height
    lower, rise = min(knee, top), abs(top - knee)
    thinning = -math.expm1(-falloff * rise) / falloff if falloff * rise > 1e-9 else rise
    varying = math.exp(min(-falloff * (lower - base), 40)) * math.copysign(thinning, top - knee)
    return density * (knee - height + varying)
