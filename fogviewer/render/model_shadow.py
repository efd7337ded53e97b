"""The models as the sun sees them, for shaders/light/model_shadow.glsl.

The nearest map lies round the eye, or round what it looks at from afar. The last holds everything. They move in jumps,
and are drawn again only then.
"""

import math
from dataclasses import replace

import numpy as np

from fogviewer.models.mesh import box_round
from fogviewer.render.frame import Frame
from fogviewer.render.glsl import Uniforms, flat
from fogviewer.render.gpu import Gpu
from fogviewer.render.models import ModelsDrawable
from fogviewer.render.passes import Draw, Target
from fogviewer.scene import compass
from fogviewer.scene.light import shadow_angles
from fogviewer.terrain.shadow import LOWEST_SUN

_SIDE = 1024  # texels across each map
_NEAREST = 24  # m: the least half width


class ModelShadow:
    def __init__(self, gpu: Gpu, models: ModelsDrawable) -> None:
        self._models, self._target = models, Target(gpu, (1, "f4"), depth=True)
        self._drawn_for: object = None

    def uniforms(self, frame: Frame) -> Uniforms:
        if not frame.models:
            return {"MODELS": False}
        azimuth, elevation = shadow_angles(frame.scene)
        sun, across = compass.direction(azimuth, max(elevation, LOWEST_SUN)), compass.direction(azimuth - 90, 0)
        axes, box, eye = np.array([across, np.cross(sun, across), sun]), box_round(frame.models), frame.lens.eye
        centre, radius = box.mean(axis=0), 0.51 * float(np.linalg.norm(np.ptp(box, axis=0))) + 1e-6
        apart = float(np.linalg.norm(eye.clip(*box) - eye))
        focus = axes[:2] @ (
            eye + min(2 * apart, math.dist(eye, frame.scene.camera.target)) * frame.lens.forward - centre
        )
        half = _NEAREST * 2 ** math.ceil(math.log2(max(apart / _NEAREST, 1)))
        maps = [
            (*np.round(focus / (width / 4)) * (width / 4), width) if width < radius else (0.0, 0.0, radius)
            for width in (half, 5 * half, radius)
        ]
        if self._drawn_for != (wanted := (frame.models, azimuth, elevation, maps)):
            self._draw(frame, axes, centre, radius, maps)
            self._drawn_for = wanted
        x, y, z = (axes @ (eye - centre)).tolist()
        near, middle, far = (np.subtract(one, (x, y, 0)) for one in maps)
        shadow = {
            "axes": axes.T,
            "near": near,
            "middle": middle,
            "far": far,
            "depth": (0.5 / radius, 0.5 + 0.5 * z / radius),
        }
        return flat({"MODELS": True, "model_shadow": shadow, "model_shadow_map": self._target.textures[0]})

    def _draw(
        self, frame: Frame, axes: np.ndarray, centre: np.ndarray, radius: float, maps: list[tuple[float, ...]]
    ) -> None:
        draws = []
        for index, (x, y, half) in enumerate(maps):
            if index and maps[index - 1] == maps[index]:  # It is never read.
                continue
            clip = np.eye(4)
            clip[:3, :3] = axes.T / (half, 3 * half, -radius)
            clip[3, :2] = -x / half, (2 * (index - 1) - y / half) / 3
            own, rows = flat({"INTO_SHADOW": True, "clip_from_offset": clip}), range(index * _SIDE, (index + 1) * _SIDE)
            draws += [
                Draw(("models/shadow.frag",), {**uniforms, **own}, replace(triangles, two_sided=True), rows=rows)
                for triangles, uniforms in self._models.parts(frame.models, centre)
            ]
        list(self._target.draw((_SIDE, 3 * _SIDE), (0, 0, _SIDE, 3 * _SIDE), draws))
