"""Models and nearby trees as the sun sees them, for shaders/light/near_shadow.glsl.

The nearest map lies round the eye, or round what it looks at from afar. The last holds everything. They move in jumps,
and each is drawn again only then.
"""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from fogviewer.models.placed import box_round
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.models import ModelsDrawable
from fogviewer.render.passes import Draw, Target
from fogviewer.render.trees import TreesDrawable, woods_of
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.scene.light import shadow_angles
from fogviewer.settings import compass
from fogviewer.terrain.shadow import LOWEST_SUN

_SIDE = 1024  # texels across each map
_NEAREST, _NEAREST_IN_WOODS = 7, 24  # m: the least half width
_TWIST = 0.553  # radians, whose tangent is the golden ratio
_WOODS = 256.0  # m round the eye within which trees cast shadows
NO_NEAR_SHADOWS = {"NEAR_SHADOWS": False, "FILTERED_SHADOWS": False} | unused(
    "near_shadow near_shadow_map shadow_reach"
)


class NearShadow:
    def __init__(self, gpu: Gpu, models: ModelsDrawable, trees: TreesDrawable) -> None:
        self._models, self._trees, self._target = models, trees, Target(gpu, (1, "f4"), depth=True)
        self._drawn_for: list[object] = [None] * 3

    def uniforms(self, frame: Frame) -> Uniforms:
        woods, eye = woods_of(frame), frame.lens.eye
        if not (frame.models or woods):
            return NO_NEAR_SHADOWS
        boxes, grove = [box_round(frame.models, "core")] if frame.models else [], None
        if woods:
            x, _, z = np.round(eye / (_WOODS / 4)) * (_WOODS / 4)
            grove = np.array([x, max(frame.field.ground(x, z), frame.field.lowest), z])
            boxes.append(grove + np.outer((-1, 1), (_WOODS, _WOODS / 2, _WOODS)))
        box = np.array([np.min(boxes, axis=(0, 1)), np.max(boxes, axis=(0, 1))])
        azimuth, elevation = shadow_angles(frame.scene)
        sun, across = compass.direction(azimuth, max(elevation, LOWEST_SUN)), compass.direction(azimuth - 90, 0)
        if frame.models:  # A level edge that lay almost along a row of texels would show long, shallow teeth.
            across = math.cos(_TWIST) * across + math.sin(_TWIST) * np.cross(sun, across)
        axes, centre = np.array([across, np.cross(sun, across), sun]), box.mean(axis=0)
        radius, apart = 0.51 * math.dist(*box) + 1e-6, math.dist(eye.clip(*box), eye)
        focus = eye + min(2 * apart, math.dist(eye, frame.scene.camera.target)) * frame.lens.forward
        least = _NEAREST_IN_WOODS if woods else _NEAREST
        half = least * 2 ** math.ceil(math.log2(max(apart / least, 1)))
        maps = [
            (*np.round(axes[:2] @ (focus - centre) / (width / 2)) * (width / 2), width)
            if width < radius
            else (0, 0, radius)
            for width in (half, max(4 * half, min(math.sqrt(half * radius), 96)), radius)
        ]

        def casters() -> Iterator[Draw]:
            yield from self._models.shadows(frame.models, centre)
            if woods and grove is not None:
                yield from self._trees.shadows(woods, grove, _WOODS, sun, centre)

        for index, (x, y, half) in enumerate(maps):
            wanted = frame.models, woods, box.tolist(), azimuth, elevation, maps[index]
            if wanted != self._drawn_for[index] and maps[index] not in maps[:index]:  # A repeat is never read.
                self._drawn_for[index], clip = None, np.eye(4)  # Drawing may be cancelled halfway.
                clip[:3, :3], clip[3, :2] = axes.T / (half, half, -radius), (-x / half, -y / half)
                self._draw(index, flat({"INTO_SHADOW": True, "clip_from_offset": clip}), casters())
                self._drawn_for[index] = wanted
        x, y, z = (axes @ (eye - centre)).tolist()
        near, middle, far = (np.subtract(one, (x, y, 0)) for one in maps)
        shadow = {
            "axes": axes.T,
            "near": near,
            "middle": middle,
            "far": far,
            "depth": (0.5 / radius, 0.5 + 0.5 * z / radius),
        }
        filtering: dict[str, object] = {"NEAR_SHADOWS": True, "FILTERED_SHADOWS": bool(frame.models)}
        filtering |= {"shadow_reach": 0 if frame.shown_at > 1 else 2}
        return flat({**filtering, "near_shadow": shadow, "near_shadow_map": self._target.textures[0]})

    def _draw(self, index: int, view: Uniforms, casters: Iterator[Draw]) -> None:
        rows = range(index * _SIDE, (index + 1) * _SIDE)
        draws = [replace(draw, uniforms={**draw.uniforms, **view}, rows=rows) for draw in casters]
        list(self._target.draw((_SIDE, 3 * _SIDE), (0, rows.start, _SIDE, _SIDE), draws, rows))
