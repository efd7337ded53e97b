"""The uniforms of shaders/light/sky_picture.glsl."""

import math
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.settings import compass
from fogviewer.sky.picture import SkyPicture

NO_PICTURE = {"SKY_PICTURE": False} | unused("sky_picture sky_map blurred_sky_map sky_sides")


def uniforms(gpu: Gpu, frame: Frame) -> Uniforms:
    textures = gpu.shared(_Textures)
    if not (picture := frame.sky):
        return NO_PICTURE
    sky, (east, south) = frame.scene.sky, compass.along(frame.scene.sky.image_heading)
    # A picture has many samples, which can resolve more than a preview's one.
    level = picture.level_for(math.tau * frame.lens.focal_length * (0.8 if frame.shown_at > 1 else 1.5))
    right, behind = picture.light.sides
    return flat(
        {
            "SKY_PICTURE": True,
            "sky_picture": {
                "heading": (east, south),
                "white": picture.light.white,
                "gain": sky.strength if frame.scene.fog.lit else 1,
            },
            "sky_sides": {"east": -south * right - east * behind, "south": east * right - south * behind},
            "sky_map": textures.of(picture, picture.levels[level]),
            "blurred_sky_map": textures.of(picture, picture.light.disc),
        }
    )


class _Textures:
    """They last as long as their picture does."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._made: WeakKeyDictionary[SkyPicture, dict[int, moderngl.Texture]] = WeakKeyDictionary()

    def of(self, picture: SkyPicture, texels: np.ndarray) -> moderngl.Texture:
        made = self._made.setdefault(picture, {})
        if id(texels) not in made:
            made[id(texels)] = self._gpu.texture(texels, srgb=texels.dtype == np.uint8)
            made[id(texels)].repeat_x = texels.dtype == np.uint8
        return made[id(texels)]
