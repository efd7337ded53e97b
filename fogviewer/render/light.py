"""The uniforms of shaders/light, and the land's textures, which hold its light."""

import math

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.glsl import Uniforms, flat
from fogviewer.render.gpu import Gpu
from fogviewer.scene import compass
from fogviewer.scene.light import daylight_struct
from fogviewer.terrain.land import SunlitLand
from fogviewer.terrain.shadow import sun_slope
from fogviewer.terrain.textures import detail_texture

# Mipmaps make a read half as slow again, and a small grid is rarely finer than the pixels that show it.
_MIPMAP_ABOVE = 1400  # cells across


class Light:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._clouds = gpu.texture(detail_texture()[..., 2], repeat=True)
        self._sunlit: SunlitLand | None = None
        self._textures: Uniforms = {}

    def uniforms(self, frame: Frame) -> Uniforms:
        field, sun = frame.field, frame.scene.sun
        extent, (east, south) = np.array(field.extent), compass.along(sun.azimuth)
        under_eye = frame.lens.eye[::2] / extent + 0.5
        return flat(
            {
                **self._uploaded(frame.sunlit),
                "ENDLESS": field.endless,
                "cloud_map": self._clouds,
                "daylight": daylight_struct(frame.scene),
                "map": {
                    "eye": under_eye % 1 if field.endless else under_eye,
                    "per_metre": 1 / extent,
                    "log2_cell": math.log2(min(field.cell)),
                },
                "land_shadow": {
                    "to_sun": np.array([east or 1e-9, south]) / extent,
                    "sun_slope": sun_slope(sun.elevation),
                    "penumbra": 0.25 * min(field.cell),
                },
            }
        )

    def _uploaded(self, sunlit: SunlitLand) -> Uniforms:
        if sunlit is not self._sunlit:
            self._sunlit, self._textures = None, {}
            self._gpu.collect()
            field, texels = sunlit.land.field, sunlit.land.texture.copy()
            texels[..., 3] = sunlit.sunlit
            large = max(field.heights.shape) > _MIPMAP_ABOVE
            self._textures = {
                "MIPMAPPED": large,
                "land_map": self._gpu.texture(texels, field.endless, mipmaps=large),
                "shadow_map": self._gpu.texture(sunlit.shadow, field.endless),
            }
            self._sunlit = sunlit
        return self._textures
