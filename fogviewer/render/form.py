"""The uniforms of shaders/form."""

import math
from functools import cached_property, lru_cache

import moderngl
import numpy as np

from fogviewer.render import pattern
from fogviewer.render.frame import Loop
from fogviewer.render.gpu import Gpu
from fogviewer.render.quirks import quirks_of
from fogviewer.render.sampling import MarchQuality
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.scene import Scene, drift
from fogviewer.scene.light import dusk_share, noon_shade, picked_sun_color, shadow_angles
from fogviewer.settings import compass
from fogviewer.settings.parameters import Point, Terrain, Volume
from fogviewer.terrain import selection
from fogviewer.terrain.heightfield import Heightfield

_PERIOD, _REACH = 448, 300  # features; as in pattern.glsl
_CREST = 0.6  # of the billows' height: how far above the mean level they reach, but for a few
_PATTERN_UNIFORMS, _VOLUME_UNIFORMS = "pattern noise_2d noise_3d", "volume_table volume_count"
_SWITCHES = "FORM", "PATTERN", "CLOSE", "MIST", "VOLUMES", "LOOPING", "LAND_SHADOWS"
SMOOTH = {
    **dict.fromkeys(_SWITCHES, False),
    "MARCH_QUALITY": "JITTERED",
    **unused(f"form billow_light form_contrast form_shade engine_quality {_PATTERN_UNIFORMS} {_VOLUME_UNIFORMS}"),
}
_EFFORTS = {"JITTERED": 30, "EXACT": 200}  # how many plain pixels one ray is worth
_CLOSE = 4  # features from the eye within which a finer layer shows
_NO_LOOP = Loop()


def effort(scene: Scene, quality: MarchQuality) -> int:
    """How many plain pixels one ray's march is worth, for drawing in short steps."""
    if not scene.has_form:
        return 8 if scene.sun.shafts else 1
    in_mist = quality == "EXACT" and scene.fog.follow_ground  # where steps are much shorter
    return _EFFORTS[quality] * (1 + len(scene.volumes) // 2) * (4 if in_mist else 1)


def uniforms(
    gpu: Gpu, scene: Scene, land: Heightfield | None, quality: MarchQuality, loop: Loop = _NO_LOOP
) -> Uniforms:
    """Only fog that follows the ground needs the land."""
    if not scene.has_form:
        return SMOOTH
    fog, eye, textures = scene.fog, np.array(scene.camera.position), gpu.shared(_Textures)
    billows, feature = scene.terrain.world_height(fog.billows), fog.feature_size
    lift = np.array([-_CREST, _CREST]) * billows
    reach = _REACH * feature if scene.has_pattern else 0
    values: dict[str, object] = {}
    if fog.follow_ground and land:
        lift += fog.follow_ground * np.maximum([land.lowest, land.highest], scene.water_height)
    if land and (fog.follow_ground or scene.sun.shafts):
        reach = max(reach, selection.reach(land, eye))
    if scene.has_pattern:
        values["pattern"] = _pattern(scene, loop) | {"closeness": 1.6 / _CLOSE, "close": None}
        values |= textures.pattern
    if scene.volumes:
        table = textures.volumes(scene.volumes, scene.camera.position, scene.terrain, billows)
        values |= {"volume_table": table, "volume_count": len(scene.volumes)}
    softness = scene.terrain.world_height(fog.height) / 12 + 0.03 * feature
    (azimuth, elevation), quirks = shadow_angles(scene), quirks_of(scene)
    features_away = _distance_to_fog(scene, lift[1]) / feature if scene.has_pattern else math.inf
    return SMOOTH | flat(
        {
            **values,
            "FORM": True,
            "MARCH_QUALITY": "ENGINE" if quirks.steps else quality,
            "PATTERN": scene.has_pattern,
            "CLOSE": scene.has_pattern and (gpu.stable_switches or features_away < _CLOSE),
            "MIST": fog.follow_ground > 0,
            "VOLUMES": bool(scene.volumes),
            "LOOPING": scene.has_pattern and loop.share > 0,
            "LAND_SHADOWS": scene.has_pattern and quirks.has_shadows,
            "form": {
                "billows": billows,
                "wisps": fog.wisps,
                "follow": fog.follow_ground,
                "feature": feature,
                "lift": lift,
                "slope": 0.8 * billows / feature + 0.6 * fog.follow_ground + 1e-3,
                "reach": reach,
                "step_bias": feature * float(np.interp(features_away, (_CLOSE, 2 * _CLOSE), (0.2, 1))),
            },
            "billow_light": {
                "sun": compass.direction(azimuth, max(elevation, 2)),
                "contrast": billows / (billows + softness),
                "penumbra": 0.35 * billows,
                "sun_reach": max([2 * feature, *(max(volume.size) for volume in scene.volumes)]),
            },
            **form_colors(scene),
            "engine_quality": quirks.steps,
        }
    )


def form_colors(scene: Scene) -> dict[str, np.ndarray]:
    sunlight = picked_sun_color(scene)
    return {
        "form_contrast": dusk_share(scene.sun) * (0.42 * sunlight + 0.14 * sunlight.max()),
        "form_shade": noon_shade(scene),
    }


def is_below_eye(scene: Scene, land: Heightfield) -> bool:
    """Whether all the form lies so far down that no ray which rises from the eye can meet any."""
    fog, world = scene.fog, scene.terrain.world_height
    top = world(fog.base_height + 2.5 * fog.height + _CREST * fog.billows) + fog.follow_ground * max(
        land.highest, scene.water_height, 0
    )
    tops = [top, *(world(volume.position[1] + volume.size[1] / 2) for volume in scene.volumes)]
    return fog.model == "integrated" and not scene.clears_rooms and max(tops) < scene.camera.position[1]


def _distance_to_fog(scene: Scene, most_lift: float) -> float:
    """Metres from the eye, at the least. It is negative inside."""
    fog, eye = scene.fog, scene.camera.position
    to_volumes = (math.dist(eye[::2], one.position[::2]) - math.hypot(*one.size[::2]) / 2 for one in scene.volumes)
    return min([eye[1] - scene.terrain.world_height(fog.base_height + fog.height) - most_lift, *to_volumes])


def _pattern(scene: Scene, loop: Loop) -> dict[str, object]:
    fog, wind, (x, _, z) = scene.fog, scene.wind, scene.camera.position
    east, south = drift.axes(wind)[0] / fog.feature_size
    along, across = drift.pattern_drift(scene) / fog.feature_size
    return {
        "eye": np.array([x * east + z * south - along, z * east - x * south - across]) % _PERIOD,
        "downwind": (east, south),
        "per_metre": 1 / fog.feature_size,
        "upward": 3.5 / scene.terrain.world_height(fog.feature_size),
        "loop_shift": drift.pattern_velocity(wind) / fog.feature_size * loop.seconds % _PERIOD,
        "loop_share": loop.share,
    }


class _Textures:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.volumes = lru_cache(2)(self._volumes)

    @cached_property
    def pattern(self) -> Uniforms:
        return {name: self._gpu.texture(texels, repeat=True) for name, texels in pattern.textures().items()}

    def _volumes(self, volumes: tuple[Volume, ...], eye: Point, terrain: Terrain, billows: float) -> moderngl.Texture:
        rows = []
        for volume in volumes:
            centre, half = terrain.stretch * volume.position - eye, terrain.stretch * volume.size / 2
            box = volume.shape == "box"
            radius = (np.linalg.norm(half) if box else half.max()) + 1e-6 * np.linalg.norm(centre)
            carving = 0.9 * billows / (billows + 0.3 * volume.softness * half.min() + 1e-9)
            turned = *volume.axes[0, ::2], volume.softness, (1 + carving) * (-1 if box else 1)
            rows.append([(*centre, radius**2), (*1 / half, volume.density), turned])
        return self._gpu.texture(np.array(rows, np.float32))
