"""Models and trees as lamps see them, for shaders/lamps/shadow.glsl.

Each of the lamps that seem nearest has a row of maps, which is drawn again only when it or its casters change.
"""

import math
from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.models import ModelsDrawable
from fogviewer.render.passes import Draw, Steps, Target
from fogviewer.render.trees import TreesDrawable, woods_of
from fogviewer.render.uniforms import Uniforms, flat
from fogviewer.scene.lamps import Shining
from fogviewer.settings import compass

_FULL, _FADING = 12, 3  # lamps that have their shadows in full, and those that have them in part if there are yet more
_SLOTS = 1, 3, 7, _FULL + _FADING  # rows of maps that the texture may have
_SIDE, _NEAR = 256, 0.03  # texels and m, as in the shader
_WIDEST_BEAM = 100  # degrees of cone that get a narrow map of their own
_WOODS = 45.0  # m round a lamp within which trees cast its shadows
# For each face of the cube: across, up and ahead.
_FACES = [np.roll(np.eye(3), -1 - axis, axis=0) * [[1], [1], [way]] for axis in range(3) for way in (1, -1)]


class Shadow(NamedTuple):
    row: int  # of texels
    strength: float


def beam_axes(lamp: Shining) -> np.ndarray:
    """Across and up its narrow map, each reaching 1 at that map's edge. They are 0 if it has none."""
    if lamp.cone > _WIDEST_BEAM:
        return np.zeros((2, 3))
    bearing, tilt = compass.angles(lamp.axis)
    axes = compass.direction(bearing + 90, 0), compass.direction(bearing, tilt + 90)
    return np.array(axes) / (1.05 * math.tan(math.radians(lamp.cone / 2)))


def strengths(frame: Frame) -> dict[Shining, float]:
    """Of the lamps that have shadows. Each is 0 by the time that another lamp passes it, so none pops."""
    if not (frame.models or woods_of(frame)):
        return {}
    eye = frame.scene.camera.position  # Real lamps come before surfaces that glow.
    far = {lamp: lamp.seeming_distance(eye) + 1e9 * lamp.only_glows for lamp in frame.lamps if lamp.shadows}
    ranked = sorted(far, key=far.__getitem__)
    if len(ranked) <= _SLOTS[-1]:
        return dict.fromkeys(ranked, 1.0)
    last_full, first_without = far[ranked[_FULL - 1]], far[ranked[_SLOTS[-1]]] + 1e-6
    return {lamp: min((first_without - far[lamp]) / (first_without - last_full), 1) for lamp in ranked[: _SLOTS[-1]]}


class LampShadows:
    def __init__(self, gpu: Gpu, models: ModelsDrawable, trees: TreesDrawable) -> None:
        self._gpu, self._models, self._trees = gpu, models, trees
        self.release()

    def release(self) -> None:
        self._target = Target(self._gpu, (1, "f4"), depth=True)
        self._drawn_for: list[object] = []  # for each row of maps

    @property
    def uniforms(self) -> Uniforms:
        return {"lamp_shadow_map": next(iter(self._target.textures), None)}

    def update(self, frame: Frame) -> Generator[None, None, dict[Shining, Shadow]]:
        chosen, casters = strengths(frame), (frame.models, woods_of(frame))
        wanted = {lamp: (_seen_from(lamp), casters) for lamp in chosen}
        if len(chosen) > len(self._drawn_for):
            self._drawn_for = [None] * min(slots for slots in _SLOTS if slots >= len(chosen))
        for lamp, key in wanted.items():
            if key not in self._drawn_for:
                slot = next(at for at, old in enumerate(self._drawn_for) if old not in wanted.values())
                self._drawn_for[slot] = None  # Drawing may be cancelled halfway.
                yield from self._draw(frame, lamp, range(slot * _SIDE, (slot + 1) * _SIDE))
                self._drawn_for[slot] = key
        return {lamp: Shadow(_SIDE * self._drawn_for.index(key), chosen[lamp]) for lamp, key in wanted.items()}

    def _draw(self, frame: Frame, lamp: Shining, rows: range) -> Steps:
        size = (len(_FACES) + 1) * _SIDE, len(self._drawn_for) * _SIDE + 1  # never a power of two
        yield from self._target.draw(size, (0, 0, *size), self._casters(frame, lamp, rows), rows)

    def _casters(self, frame: Frame, lamp: Shining, rows: range) -> Iterator[Draw]:
        place, woods, has_beam = np.array(lamp.position), woods_of(frame), lamp.cone <= _WIDEST_BEAM
        # What a torch's beam misses, it hides from the eye too.
        views = {} if lamp.carried and has_beam else dict(enumerate(_FACES))
        views |= {len(_FACES): np.array([*beam_axes(lamp), lamp.axis])} if has_beam else {}
        for number, axes in views.items():
            clip = np.zeros((4, 4))  # Its far plane is at infinity.
            clip[:3], clip[3, 2] = axes[[0, 1, 2, 2]].T, -2 * _NEAR
            draws = [*self._models.lamp_shadows(frame.models, place, axes)]
            draws += self._trees.lamp_shadows(woods, place, axes, _WOODS / (3 if lamp.carried else 1)) if woods else []
            view, viewport = (
                flat({"INTO_SHADOW": True, "clip_from_offset": clip}),
                (number * _SIDE, rows.start, _SIDE, _SIDE),
            )
            yield from (
                replace(draw, uniforms={**draw.uniforms, **view}, rows=rows, viewport=viewport) for draw in draws
            )


def _seen_from(lamp: Shining) -> object:
    """All that its maps depend on."""
    return lamp.position, (lamp.axis, lamp.cone, lamp.carried) if lamp.cone <= _WIDEST_BEAM else None
