"""Near the eye, generated land's triangles would show as straight edges, so a finer, smooth grid takes their place."""

import math
from functools import lru_cache

import numpy as np

from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import Attribute, Triangles
from fogviewer.render.uniforms import Uniforms
from fogviewer.terrain.heightfield import Heightfield

_CELLS = 13  # that it reaches from the eye
_FINER = 3
RIM = 0.75  # of its reach, past which the land's own triangles lie under it


def reach(field: Heightfield, eye: np.ndarray) -> float:
    """Metres over the ground. It shrinks to nothing as the eye rises."""
    if not field.endless or eye[1] > field.highest + _CELLS * field.cell[0]:
        return 0.0
    height = max(eye[1] - field.ground(eye[0], eye[2]), 0)
    return math.sqrt(max((_CELLS * field.cell[0]) ** 2 - height**2, 0))


class RoundedGround:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._grid = lru_cache(1)(self._new_grid)

    def round(self, field: Heightfield, eye: np.ndarray) -> tuple[Triangles, Uniforms]:
        x, z = (field.origin + np.round((eye[::2] - field.origin) / field.cell) * field.cell).tolist()
        return self._grid(field, x, z), {"shift": tuple(((x, 0, z) - eye).tolist())}

    def _new_grid(self, field: Heightfield, x: float, z: float) -> Triangles:
        steps = np.arange(-(_CELLS + 2) * _FINER, (_CELLS + 2) * _FINER + 1)
        east, south = np.meshgrid(steps * field.cell[0] / _FINER, steps * field.cell[1] / _FINER)
        flat = field.heights_at(x + east, z + south)
        vertices = np.dstack([east, flat, south, field.surface_at(x + east, z + south) - flat]).astype(np.float32)
        at = np.arange(flat.size, dtype=np.uint32).reshape(flat.shape)
        faces = np.dstack([at[:-1, :-1], at[1:, :-1], at[1:, 1:], at[:-1, :-1], at[1:, 1:], at[:-1, 1:]])
        faces = faces[np.hypot(east, south)[1:, 1:] < (_CELLS + 1.7) * field.cell[0]]
        buffer = self._gpu.buffer(vertices)
        attributes = {"corner": Attribute(buffer, "3f4", 0, 16), "rounding": Attribute(buffer, "1f4", 12, 16)}
        return Triangles("terrain/rounded.vert", attributes, faces.size // 3, 1, self._gpu.buffer(faces))
