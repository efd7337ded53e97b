"""A first camera and fog for land that has just been chosen.

`own` is the keys whose values the person chose. Those stay, and if they shaped the fog at all, all of it stays.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from fogviewer.analysis.viewpoint import first_view
from fogviewer.files import ASSETS
from fogviewer.scene import Scene, timeline
from fogviewer.scene.lands import Lands
from fogviewer.scene.light import shadow_angles
from fogviewer.scene.scene import limits
from fogviewer.settings import compass
from fogviewer.settings.parameters import LN_100, READING_KEYS, Terrain
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.land import Land
from fogviewer.terrain.reading import Progress
from fogviewer.terrain.reading.elevation import Scale
from fogviewer.terrain.zones import usual_lines

_TURNS = {-24: 1.0, 24: 1.0, -50: 0.7, 50: 0.7}  # degrees off the sun, and how much such a view is worth
_OF_ONE_FILE = dict.fromkeys(
    f"terrain.{key}" for key in (*READING_KEYS, "width", "depth", "lowest", "highest", "image", "image_bands")
) | {"terrain.keep_spikes": False}
_NO_LINES = {"terrain.tree_line": None, "terrain.snow_line": None}
ON_THE_LAND: dict[str, Any] = {
    "volumes": [],
    "lamps": [],
    "road.width": 0,
    "water.level": None,
}  # as when there is none
_OF_OTHER_LAND = {"terrain.exaggeration": 1, **ON_THE_LAND} | _NO_LINES
FITTED_KEYS = frozenset(
    {f"{layer}.{key}" for layer in ("fog", "haze") for key in ("density", "falloff", "base_height")}
    | {"fog.start_distance", "fog.billows", "fog.feature_size", "fog.ramp", "fog.end_distance"}
)


def has_own_fog(own: Collection[str]) -> bool:
    return not FITTED_KEYS.isdisjoint(own)


Files = Path | str | Sequence[Path | str] | None


def terrain_for(scene: Scene, files: Files, changes: Mapping[str, Any], own: Collection[str] = ()) -> Terrain:
    """The settings for another file, or for generated land, without the last one's size. It reads nothing."""
    if isinstance(files, list | tuple) and len(files) == 1:
        (files,) = files
    fresh = _OF_ONE_FILE | {"terrain.file": files, "terrain.visible": True} | but(own, _OF_OTHER_LAND)
    return Scene(terrain=scene.terrain).changed(fresh).changed(changes).terrain


def on_land(
    scene: Scene, terrain: Terrain, land: Land, own: Collection[str] = (), sun: Mapping[str, Any] = {}
) -> Scene:
    """The scene moved to land and fitted to it. `sun` has changes to the sun and the place, which the view goes by."""
    elevation = land.elevation
    anchor, sea = elevation and elevation.anchor, elevation and elevation.coast
    changes = but(own, ON_THE_LAND if terrain.file != scene.terrain.file else {})
    changes |= {"models": [one for one in scene.models if not Path(one.file).is_relative_to(ASSETS)]}
    changes |= {"pins": []} | (
        {} if anchor or scene.place.latitude is not None else {"timeline": timeline.undated(scene)}
    )
    changes |= {"water.level": 0} if sea and changes.get("water.level", scene.water.level) is None else {}
    changes |= (
        {"place.latitude": None, "place.longitude": None} if anchor and terrain.file != scene.terrain.file else {}
    )
    if elevation and anchor and not elevation.relative and terrain.landscape != "canyon":
        lines = zip(_NO_LINES, (terrain.tree_line, terrain.snow_line), usual_lines(anchor.latitude), strict=True)
        changes |= {key: usual for key, line, usual in lines if line is None}
        changes |= {"terrain.snow_line": terrain.snow_line} if "terrain.snow" in own else {}
    moved = scene.model_copy(update={"terrain": terrain}).changed({"terrain.crop": terrain.crop} | changes | dict(sun))
    return _fitted(moved, land.field, own)


def on_terrain(
    scene: Scene,
    files: Files,
    overrides: Mapping[str, Any],
    lands: Lands,
    own: Collection[str] = (),
    progress: Progress = lambda _: None,
) -> Scene:
    """The scene moved to elevation files and fitted to them. `overrides` win."""

    def of(*starts: str) -> dict[str, Any]:
        return {key: value for key, value in overrides.items() if key.startswith(starts)}

    terrain = terrain_for(scene, files, of("terrain."), own)
    before_fitting = of("sun.", "place.", "water.", "camera.fov")
    return on_land(scene, terrain, lands.land(terrain, progress), {*own, *of("terrain.")}, before_fitting).changed(
        overrides
    )


def _fitted(scene: Scene, field: Heightfield, own: Collection[str]) -> Scene:
    """Fog in the valleys and peaks above it, seen toward the sun. Colours and the sun stay."""
    size, elevation, level = max(field.extent), scene.terrain.elevation, _levels(field, scene.water_height)[1]
    snow = {"terrain.snow": _snow(elevation(field.lowest), elevation(field.highest))} if scene.terrain.file else {}
    scene = scene.changed(but(own, {"camera.fov": 42} | snow))
    if field.endless:
        eyes = {_viewpoint(field, scene.sun.azimuth + turn, level): worth for turn, worth in _TURNS.items()}
        view: Any = max(eyes, key=lambda eye: eyes[eye] * _high_ground_ahead(field, eye, level)), (0, level, 0)
    else:
        view = first_view(field, shadow_angles(scene)[0], scene.camera.fov, level, scene.water_height)
    keys = "camera.position", "camera.target"
    scene = scene.changed(
        {key: [tidy(part, size / 100) for part in point] for key, point in zip(keys, view, strict=True)}
    )
    return scene if has_own_fog(own) else with_fitted_fog(scene, field)


def with_fitted_fog(scene: Scene, field: Heightfield) -> Scene:
    terrain, size = scene.terrain, max(field.extent)
    floor, middle, ridges = terrain.elevation(_levels(field, scene.water_height))
    relief = max(ridges - floor, field.extent[0] / 500)
    sea = scene.fog.constant_below_base  # A sea has a crisp top, well up the valleys' sides.
    falloff = min(LN_100 / ((0.14 if sea else 0.6) * relief), 10)
    base = max(floor + 0.1 * relief, 0.3 * floor + 0.7 * middle) if sea else floor
    thickness = 0.5  # the optical depth straight down to the base
    if not sea and scene.water_height >= field.lowest:  # Any deeper, it would hide the water.
        base, thickness = terrain.elevation(scene.water_height), 0.2
        falloff = min(LN_100 / (0.6 * relief + floor - base), 10)
    if sea and scene.fog.billows:  # They need room beneath. Any thicker, they would end on the slopes as a lake does.
        base, thickness = base + 0.06 * relief, 0.3
    # Deep enough to soften the horizon from this eye.
    haze_falloff = min(0.6 / max(terrain.elevation(scene.camera.position[1]) - floor, relief), 10)
    return scene.changed(
        {
            **_fitted_pattern(scene, relief, size),
            **fitted_style(scene, 1.3 * size),
            "fog.base_height": tidy((1 - scene.fog.follow_ground) * base, relief),
            "fog.falloff": tidy(falloff, falloff),
            "fog.density": min(tidy(thickness * terrain.world_falloff(falloff), terrain.world_falloff(falloff)), 10),
            "fog.start_distance": 0,
            "haze.base_height": tidy(floor, relief),
            "haze.falloff": tidy(haze_falloff, haze_falloff),
            "haze.density": min(tidy(0.4 / size, 0.4 / size), 10),
        }
    )


def fitted_style(scene: Scene, farthest: float) -> dict[str, float]:
    """The ramp and the end distance keep their proportions, and reach as far as there is anything to see."""
    lengths = {f"fog.ramp.{index}.distance": stop.distance for index, stop in enumerate(scene.fog.ramp)}
    lengths |= {"fog.end_distance": scene.fog.end_distance} if scene.fog.end_distance else {}
    scale = min(farthest, 1e7) / (max(lengths.values(), default=0) or 1)
    return {key: max(float(f"{length * scale:.3g}"), 0.1) for key, length in lengths.items()}


def _fitted_pattern(scene: Scene, relief: float, size: float) -> dict[str, float]:
    # On wide land, features as small as its relief would be lost from the first view, and leave a smooth shore.
    feature = np.clip(0.8 * scene.terrain.world_height(relief), size / 25, size / 14)
    feature = min(max(feature, 1), limits("fog.feature_size")[1])
    billows = min(scene.fog.billows / scene.fog.feature_size * scene.terrain.elevation(feature), 0.6 * relief, 10_000)
    return (
        {"fog.feature_size": tidy(feature, feature), "fog.billows": tidy(billows, relief)} if scene.has_pattern else {}
    )


def lake_level(scene: Scene, field: Heightfield) -> float:
    """An elevation that covers the valley floors."""
    floor, _, ridges = scene.terrain.elevation(_levels(field))
    return tidy(floor + 0.005 * (ridges - floor) + 0.01, max(ridges - floor, 1) / 10)


def _levels(field: Heightfield, water: float = -math.inf) -> np.ndarray:
    """The world heights of the valley floors, the middle ground and the ridges, where they are above the water."""
    stride = max(1, min(field.heights.shape) // 256)
    heights = field.heights[::stride, ::stride]
    dry = heights[heights > water]
    return np.nanpercentile(dry if dry.size else np.fmax(heights, water), (22, 50, 97))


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
    scene, changes = (
        timeline.with_cameras_moved(scene, stretch, lift),
        dict(but(own, {"terrain.snow": _snow(new.lowest, new.highest)})),
    )
    for name, layer in () if has_own_fog(own) else (("fog", scene.fog), ("haze", scene.haze)):
        level = 1 - getattr(layer, "follow_ground", 0)
        changes[f"{name}.base_height"] = np.clip(layer.base_height * taller + level * shift, *limits("fog.base_height"))
        changes[f"{name}.falloff"] = min(layer.falloff / taller, 10)
        changes[f"{name}.density"] = min(layer.density / wider, 10)
    if scene.has_pattern and not has_own_fog(own):
        changes["fog.billows"] = np.clip(scene.fog.billows * taller, *limits("fog.billows"))
        changes["fog.feature_size"] = np.clip(scene.fog.feature_size * wider, *limits("fog.feature_size"))
    return scene.changed(changes)


def _viewpoint(field: Heightfield, bearing: float, target: float) -> tuple[float, float, float]:
    """An eye near the land's edge, looking along a bearing, and high enough to see over the nearest ground."""
    east, south = compass.along(bearing)
    width, depth = field.extent
    # From here the near edge stays under the frame all round an orbit.
    back = 0.54 * max(min(width, depth), 0.5 * max(width, depth))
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
