"""Triangles as a file has them, and their baking into one list for each material."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from fogviewer.errors import InputError
from fogviewer.models.materials import Material
from fogviewer.models.part import COLOR, FIRST_UV, NORMAL, POSITION, Part

MAX_TRIANGLES = 6_000_000


@dataclass(frozen=True)
class Piece:
    name: str
    material: Material
    faces: np.ndarray  # rows of three, anticlockwise from the front; every vertex is in one
    positions: np.ndarray
    normals: np.ndarray | None = None
    uvs: dict[int, np.ndarray] = field(default_factory=dict)  # by set
    colors: np.ndarray | None = None  # linear, with or without opacity
    matrices: np.ndarray = field(default_factory=lambda: np.eye(4)[None])  # for column vectors, one for each instance
    tints: np.ndarray | None = None  # a colour for each instance

    def placed(self, points: np.ndarray) -> np.ndarray:
        """Instances x points x 3."""
        return points @ self.matrices[:, :3, :3].mT + self.matrices[:, None, :3, 3]


def check_triangles(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise InputError(f"has over {MAX_TRIANGLES:,} triangles, which is the limit; simplify it or split it")


def compacted(corners: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Which of `count` vertices these corners use, and the corners as indices among those."""
    if corners.min() < 0 or corners.max() >= count:
        raise InputError("is damaged: a face names a vertex that is not there")
    if count > 4 * corners.size:
        used, renumbered = np.unique(corners, return_inverse=True)
        return used, renumbered.reshape(corners.shape).astype(np.uint32)
    is_used = np.zeros(count, bool)
    is_used[corners] = True
    return np.flatnonzero(is_used), (np.cumsum(is_used) - 1).astype(np.uint32)[corners]


def cofactors(matrices: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For 3 x 3 matrices: those that turn their normals, as row vectors, and whether each is a mirror."""
    axes = matrices.mT
    crossed = np.cross(np.roll(axes, -1, axis=1), np.roll(axes, -2, axis=1))
    mirrored = np.sum(crossed[:, 0] * axes[:, 0], axis=1) < 0
    return np.where(mirrored[:, None, None], -crossed, crossed), mirrored


def baked(pieces: list[Piece], origin: np.ndarray, progress: Callable[[float], None]) -> tuple[Part, ...]:
    by_material: dict[Material, list[Piece]] = defaultdict(list)
    for piece in pieces:
        by_material[piece.material].append(piece)
    parts = []
    for number, (material, own) in enumerate(by_material.items()):
        progress(0.7 + 0.3 * number / len(by_material))
        firsts = np.cumsum([0, *(len(piece.positions) * len(piece.matrices) for piece in own)]).tolist()
        vertices = np.zeros((firsts[-1], FIRST_UV + 2 * len(material.uv_sets)), np.float32)
        faces = [_bake(piece, origin, vertices, first) for piece, first in zip(own, firsts, strict=False)]
        if not (np.abs(vertices[:, POSITION]) < 1e9).all():
            raise InputError("is damaged: a vertex is not a number, or is over a million kilometres away")
        parts.append(Part(np.nan_to_num(vertices, copy=False), np.concatenate(faces), material))
    return tuple(parts)


def _bake(piece: Piece, origin: np.ndarray, vertices: np.ndarray, first: int) -> np.ndarray:
    """Writes the vertices of each instance from row `first` on, and gives their faces."""
    instances, count = len(piece.matrices), len(piece.positions)
    own = vertices[first : first + instances * count].reshape(instances, count, -1)
    turning, mirrored = cofactors(piece.matrices[:, :3, :3])
    own[..., POSITION] = piece.placed(piece.positions) - origin
    if piece.normals is not None:
        normals = piece.normals @ turning
        own[..., NORMAL] = normals / np.linalg.norm(normals, axis=2, keepdims=True)
    own[..., COLOR] = 1
    for colors in (piece.colors, None if piece.tints is None else piece.tints[:, None]):
        if colors is not None:
            own[..., COLOR][..., : colors.shape[-1]] *= colors
    for at, uv_set in enumerate(piece.material.uv_sets):
        own[..., FIRST_UV + 2 * at :][..., :2] = piece.uvs.get(uv_set, 0)
    faces = np.where(mirrored[:, None, None], piece.faces[:, ::-1], piece.faces).astype(np.uint32, copy=False)
    return (faces + (first + count * np.arange(instances, dtype=np.uint32))[:, None, None]).reshape(-1, 3)
