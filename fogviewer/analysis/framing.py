"""A first camera and fog for land that has just been chosen.

`own` is the keys whose values the person chose. Those stay, and if they shaped the fog at all, all of it stays.
"""

import math
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from fogviewer.scene import Scene, compass
from fogviewer.scene.parameters import LN_100
from fogviewer.scene.scene import limits
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.land import Lands
from fogviewer.terrain.reading.elevation import Scale

_TURNS = {-24: 1.0, 24: 1.0, -50: 0.7, 50: 0.7}  # degrees off the sun, and how much such a view is worth
_FILE_SCALE = {f"terrain.{key}": None for key in ("width", "depth", "lowest", "highest")}
_OF_OTHER_LAND = {"terrain.exaggeration": 1, "volumes": [], "water.level": None}
FITTED_KEYS = frozenset(
    {f"{layer}.{key}" for layer in ("fog", "haze") for key in ("density", "falloff", "base_height")}
    | {"fog.start_distance", "fog.billows", "fog.feature_size"}
)


def has_own_fog(own: Collection[str]) -> bool:
    return not FITTED_KEYS.isdisjoint(own)


def with_terrain(scene: Scene, file: Path | str | None, own: Collection[str] = ()) -> Scene:
    """The scene on another file, or on generated land, without the last one's size."""
    return scene.changed(
        _FILE_SCALE | {"terrain.file": file and str(file), "terrain.visible": True} | but(own, _OF_OTHER_LAND)
    )


def on_terrain(
    scene: Scene, file: Path | str, overrides: Mapping[str, Any], lands: Lands, own: Collection[str] = ()
) -> Scene:
    """The scene moved to an elevation file and fitted to it. `overrides` win."""
    of_land = {key: value for key, value in overrides.items() if key.startswith("terrain.")}
    moved = with_terrain(scene, file, own).changed(of_land)
    return fitted(moved, lands.land(moved.terrain).field, own).changed(overrides)


def fitted(scene: Scene, field: Heightfield, own: Collection[str] = ()) -> Scene:
    """Fog in the valleys and peaks above it, seen toward the sun. Colours and the sun stay."""
    size, elevation = max(field.extent), scene.terrain.elevation
    level, ragged = _levels(field)[1], np.isnan(field.heights).mean() > 0.15
    eyes = {_viewpoint(field, scene.sun.azimuth + turn, level, ragged): worth for turn, worth in _TURNS.items()}
    eye = max(eyes, key=lambda eye: eyes[eye] * _high_ground_ahead(field, eye, level))
    camera = {
        "camera.position": [tidy(value, size / 10) for value in eye],
        "camera.target": (0, tidy(level, size / 10), 0),
    }
    snow = {"terrain.snow": _snow(elevation(field.lowest), elevation(field.highest))} if scene.terrain.file else {}
    scene = scene.changed(camera | but(own, {"camera.fov": 42} | snow))
    return scene if has_own_fog(own) else with_fitted_fog(scene, field)


def with_fitted_fog(scene: Scene, field: Heightfield) -> Scene:
    terrain, size = scene.terrain, max(field.extent)
    floor, middle, ridges = terrain.elevation(_levels(field))
    relief = max(ridges - floor, field.extent[0] / 500)
    sea = scene.fog.constant_below_base  # A sea has a crisp top, well up the valleys' sides.
    falloff = min(LN_100 / ((0.14 if sea else 0.6) * relief), 10)
    base = max(floor + 0.1 * relief, 0.3 * floor + 0.7 * middle) if sea else floor
    thickness = 0.5  # the optical depth straight down to the base
    if sea and scene.fog.billows:  # They need a crisper top still, and room beneath.
        falloff, base, thickness = min(2.5 * falloff, 10), base + 0.06 * relief, 0.6
    # Deep enough to soften the horizon from this eye.
    haze_falloff = min(0.6 / max(terrain.elevation(scene.camera.position[1]) - floor, relief), 10)
    return scene.changed(
        {
            **_fitted_pattern(scene, relief, size),
            "fog.base_height": tidy((1 - scene.fog.follow_ground) * base, relief),
            "fog.falloff": tidy(falloff, falloff),
            "fog.density": min(tidy(thickness * terrain.world_falloff(falloff), terrain.world_falloff(falloff)), 10),
            "fog.start_distance": 0,
            "haze.base_height": tidy(floor, relief),
            "haze.falloff": tidy(haze_falloff, haze_falloff),
            "haze.density": min(tidy(0.4 / size, 0.4 / size), 10),
        }
    )


def _fitted_pattern(scene: Scene, relief: float, size: float) -> dict[str, float]:
    feature = min(max(min(0.8 * scene.terrain.world_height(relief), size / 14), 1), limits("fog.feature_size")[1])
    billows = min(scene.fog.billows / scene.fog.feature_size * scene.terrain.elevation(feature), relief / 2, 10_000)
    return (
        {"fog.feature_size": tidy(feature, feature), "fog.billows": tidy(billows, relief)} if scene.has_pattern else {}
    )


def lake_level(scene: Scene, field: Heightfield) -> float:
    """An elevation that covers the valley floors."""
    floor, _, ridges = scene.terrain.elevation(_levels(field))
    return tidy(floor + 0.005 * (ridges - floor) + 0.01, max(ridges - floor, 1) / 10)


def _levels(field: Heightfield) -> np.ndarray:
    """The world heights of the valley floors, the middle ground and the ridges."""
    stride = max(1, min(field.heights.shape) // 256)
    return np.nanpercentile(field.heights[::stride, ::stride], (22, 50, 97))


def but(own: Collection[str], changes: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in changes.items() if key not in own}


def _snow(lowest: float, highest: float) -> float:
    return 0.25 if highest > 2200 and highest - lowest > 1000 else 0.0


def rescaled(scene: Scene, old: Scale, new: Scale, own: Collection[str] = ()) -> Scene:
    """The camera and both layers of fog, stretched along with a file whose size or heights have changed."""
    wider = new.width / old.width
    taller = (new.highest - new.lowest) / (old.highest - old.lowest or 1)
    if taller <= 0:  # On the way to a typed range, the lowest can be above the highest.
        taller = 1
    shift = new.lowest - old.lowest * taller
    stretch, lift = np.array([wider, taller, new.depth / old.depth]), (0, scene.terrain.world_height(shift), 0)
    changes: dict[str, Any] = {
        f"camera.{key}": np.round(scene.get(f"camera.{key}") * stretch + lift, 3) for key in ("position", "target")
    }
    changes |= but(own, {"terrain.snow": _snow(new.lowest, new.highest)})
    for name, layer in () if has_own_fog(own) else (("fog", scene.fog), ("haze", scene.haze)):
        level = 1 - getattr(layer, "follow_ground", 0)
        changes[f"{name}.base_height"] = np.clip(layer.base_height * taller + level * shift, *limits("fog.base_height"))
        changes[f"{name}.falloff"] = min(layer.falloff / taller, 10)
        changes[f"{name}.density"] = min(layer.density / wider, 10)
    if scene.has_pattern and not has_own_fog(own):
        changes["fog.billows"] = np.clip(scene.fog.billows * taller, *limits("fog.billows"))
        changes["fog.feature_size"] = np.clip(scene.fog.feature_size * wider, *limits("fog.feature_size"))
    return scene.changed(changes)


def _viewpoint(field: Heightfield, bearing: float, target: float, ragged: bool) -> tuple[float, float, float]:
    """An eye near the land's edge, looking along a bearing, and high enough to see over the nearest ground."""
    east, south = compass.along(bearing)
    width, depth = field.extent
    # From here the near edge stays under the frame all round an orbit. Land with a ragged outline is shown whole.
    back = 0.54 * max(min(width, depth), 0.5 * max(width, depth))
    if ragged:
        back = 0.37 * (abs(east) * width + abs(south) * depth) + 0.2 * max(width, depth)
    way = np.linspace(0.35, 1, 200) * back
    nearest = np.fmax.reduce(field.heights_at(-east * way, -south * way), initial=target)
    return -east * back, max(nearest + 0.16 * back, field.highest + 0.05 * back), -south * back


def _high_ground_ahead(field: Heightfield, eye: tuple[float, float, float], level: float) -> float:
    """How far the skyline stands above a level, on average across a view toward the middle."""
    x, _, z = eye
    bearings = math.atan2(-x, -z) + np.linspace(-0.45, 0.45, 15)[:, None]
    way = np.linspace(0.7, 2.4, 60) * math.hypot(x, z)
    heights = field.heights_at(x + way * np.sin(bearings), z + way * np.cos(bearings))
    return float(np.fmax.reduce(heights, axis=1, initial=level).mean() - level)


def tidy(value: float, scale: float) -> float:
    """Rounded to about a hundredth of `scale`."""
    return round(float(value), 2 - math.floor(math.log10(scale * 3)))
