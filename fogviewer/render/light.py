"""The uniforms of shaders/light, and the land's textures, which hold its light."""

import math
from functools import lru_cache

import moderngl
import numpy as np

from fogviewer.render import sky
from fogviewer.render.contact_shadow import ContactShadow
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.near_shadow import NearShadow
from fogviewer.render.quirks import quirks_of
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.scene import Scene
from fogviewer.scene.fog_light import brightest_height, fog_light_struct
from fogviewer.scene.light import daylight_struct, shadow_angles, sun_direction
from fogviewer.scene.style import gradient_struct
from fogviewer.settings import compass
from fogviewer.settings.color import linear_from_hex
from fogviewer.terrain.detail import cloud_texture
from fogviewer.terrain.land import SunlitLand
from fogviewer.terrain.shadow import sun_slope

# Mipmaps make a read half as slow again, and a small grid is rarely finer than the pixels that show it.
_MIPMAP_ABOVE = 1400  # cells across
_DAZZLED = 0.08  # of the stars' light, for an eye that is among lamps
_CLEAR_AIR = 50_000  # m that half hide the ground


def picked_uniforms(scene: Scene) -> Uniforms:
    """In the place of lit fog's."""
    lit = "fog_light eye_above_level mean_sunlit fog_tint soft_sky shadow_softness colour_blindness"
    switches = {"LIT": False, "PHYSICAL_SKY": False, "NIGHT": False}
    return {**switches, **unused(f"{lit} sky_table physical_sky night"), "shaft_darkness": scene.sun.shaft_darkness}


class Light:
    def __init__(self, gpu: Gpu, near_shadow: NearShadow) -> None:
        self._gpu, self._near_shadow, self._contact_shadow = gpu, near_shadow, ContactShadow(gpu)
        self._clouds = gpu.texture(cloud_texture(), repeat=True)
        self._sky_table = lru_cache(1)(lambda light: gpu.texture(light.table))
        self._sunlit: SunlitLand | None = None
        self._textures: Uniforms = {}

    def uniforms(self, frame: Frame) -> Uniforms:
        field, (azimuth, elevation) = frame.field, shadow_angles(frame.scene)
        extent, (east, south) = np.array(field.extent), compass.along(azimuth)
        under_eye = frame.lens.eye[::2] / extent + 0.5
        return flat(
            {
                **self._uploaded(frame.sunlit),
                **self._near_shadow.uniforms(frame),
                **self._contact_shadow.uniforms(frame),
                **(self._lit(frame) if frame.scene.fog.lit else picked_uniforms(frame.scene)),
                "ENDLESS": field.endless,
                "cloud_map": self._clouds,
                **sky.uniforms(self._gpu, frame),
                "daylight": daylight_struct(frame.scene, frame.sky_light),
                "sky_gradient": gradient_struct(frame.scene, frame.sky_light),
                "map": {
                    "eye": under_eye % 1 if field.endless else under_eye,
                    "per_metre": 1 / extent,
                    "log2_cell": math.log2(min(field.cell)),
                },
                "land_shadow": {
                    "to_sun": np.array([east or 1e-9, south]) / extent,
                    "sun_slope": sun_slope(elevation),
                    "penumbra": 0.25 * min(field.cell),
                },
            }
        )

    def _lit(self, frame: Frame) -> Uniforms:
        scene, light = frame.scene, frame.daylight
        under_eye = min(max(frame.ground_under_eye, frame.field.lowest, scene.water_height), frame.lens.eye[1])
        in_fog, (rows, columns, _) = (
            fog_light_struct(scene, frame.field.lowest, under_eye, frame.sky_light),
            light.table.shape,
        )
        level = scene.terrain.world_height(scene.fog.base_height) + scene.fog.follow_ground * under_eye
        return {
            "LIT": True,
            "PHYSICAL_SKY": scene.sky.follow_sun and not frame.sky,
            "NIGHT": scene.sun.elevation < 0 or self._gpu.stable_switches,
            "fog_light": in_fog,
            "eye_above_level": frame.lens.eye[1] - level,
            "mean_sunlit": quirks_of(scene).sunlit_scale
            * frame.sunlit.sunlit_share(brightest_height(scene, frame.field.lowest, frame.field.highest)),
            "fog_tint": linear_from_hex(scene.fog.tint),
            "soft_sky": dict(zip(("everywhere", "low", "sunward"), light.soft_sky, strict=True))
            | {
                "sun_bearing": compass.along(scene.sun.azimuth),
                "dip": max(frame.lens.eye[1] - frame.field.lowest, 1) / _CLEAR_AIR,
            },
            # Diffuse light leaks into shadows, and the more so the deeper in the fog they are seen from.
            "shaft_darkness": 0.9 * light.sharpness * math.exp(-0.5 * max(in_fog["at_start"][1], 0)),
            "shadow_softness": 0.6 * (1 - light.sharpness),
            "colour_blindness": 0.6 * light.night,
            "sky_table": self._sky_table(light),
            "physical_sky": {
                "sun_bearing": compass.along(scene.sun.azimuth),
                "table_scale": (1 - 1 / columns, 1 - 1 / rows),
                "halo_direction": light.halo_direction,
                "halo_color": light.halo_color,
            },
            "night": {
                "moon_direction": compass.direction(*scene.moon.angles(scene.sun)),
                "sun_direction": sun_direction(scene.sun),
                "moon": light.moon,
                "stars": light.night * scene.sky.follow_sun * scene.sky.strength * (_DAZZLED if frame.lamps else 1),
                "pixel": 1 / frame.lens.focal_length,
            },
        }

    def _uploaded(self, sunlit: SunlitLand) -> Uniforms:
        if not self._sunlit or sunlit.shadow is not self._sunlit.shadow:
            self._sunlit, self._textures = None, {}
            self._gpu.collect()
            field, texels = sunlit.land.field, sunlit.land.texture.copy()
            texels[..., 3] = sunlit.sunlit
            large = max(field.heights.shape) > _MIPMAP_ABOVE
            self._textures = {
                "MIPMAPPED": large,
                "land_map": self._gpu.texture(texels, field.endless, mipmaps=large),
                "around_map": self._around(sunlit),
                "shadow_map": self._gpu.texture(sunlit.shadow, field.endless),
            }
            self._sunlit = sunlit
        return self._textures

    def _around(self, sunlit: SunlitLand) -> moderngl.Texture | None:
        if sunlit.sunlit_around is None or sunlit.land.seam is None:
            return None
        return self._gpu.texture(np.dstack([sunlit.sunlit_around * np.uint16(257), sunlit.land.seam]))
