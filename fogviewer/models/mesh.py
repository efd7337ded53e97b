"""A model file's triangles, in its own coordinates, and the same placed in the world."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from fogviewer.scene.parameters import Model, Terrain

_TALLEST = 300  # m; a level that is taller than this is more likely in centimetres


@dataclass(frozen=True, eq=False)
class Material:
    color: tuple[float, ...] = (0.45, 0.45, 0.45, 1.0)  # linear, with opacity
    texture: np.ndarray | None = None  # sRGB bytes with opacity; row 0 is at v = 0
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    emission_texture: np.ndarray | None = None
    cutoff: float = 0.0  # It is cut away where it is less opaque than this.
    two_sided: bool = False


@dataclass(frozen=True, eq=False)
class Part:
    """All the triangles of one material."""

    vertices: np.ndarray  # float32 rows: place from the mesh's origin, normal or zeros, u and v, colour with opacity
    faces: np.ndarray  # uint32 rows, anticlockwise from the front
    material: Material


@dataclass(frozen=True, eq=False)
class Mesh:
    parts: tuple[Part, ...]
    origin: np.ndarray  # near the vertices, so that float32 holds them well
    files: tuple[Path, ...]  # that it was read from
    fingerprint: str | None
    notes: tuple[str, ...]

    @property
    def triangles(self) -> int:
        return sum(len(part.faces) for part in self.parts)

    @cached_property
    def bounds(self) -> np.ndarray:
        """The lowest corner and the highest."""
        ends = [[end(part.vertices[:, :3], axis=0) for part in self.parts] for end in (np.min, np.max)]
        return self.origin + np.array([np.min(ends[0], axis=0), np.max(ends[1], axis=0)])

    @cached_property
    def core(self) -> np.ndarray:
        """The same for most of its vertices, without a vast ground plane or a stray piece."""
        step = sum(len(part.vertices) for part in self.parts) // 50_000 + 1
        places = np.concatenate([part.vertices[::step, :3] for part in self.parts])
        low, high = self.origin + np.percentile(places, (2, 98), axis=0)
        return np.array([low - 0.2 * (high - low), high + 0.2 * (high - low)]).clip(*self.bounds)

    def seems_in_centimetres(self, scale: float) -> bool:
        return scale == 1 and np.ptp(self.core[:, 1]) > _TALLEST

    @cached_property
    def _solid(self) -> tuple[np.ndarray, np.ndarray]:
        """The corners of what can be stood on, and each triangle's west, north, east and south."""
        solid = [part.vertices[:, :3][part.faces] for part in self.parts if not part.material.cutoff]
        corners = np.concatenate([np.empty((0, 3, 3), np.float32), *solid])
        return corners, np.vstack([corners[..., ::2].min(axis=1).T, corners[..., ::2].max(axis=1).T]).copy("C")

    def floors(self, x: float, z: float) -> np.ndarray:
        """The heights at which a plumb line crosses it."""
        (corners, (west, north, east, south)), place = self._solid, np.array([x, 0, z]) - self.origin
        x, _, z = place.tolist()
        near = corners[(west <= x) & (x <= east) & (north <= z) & (z <= south)] - place
        second, third = np.roll(near, 1, axis=1), np.roll(near, 2, axis=1)
        areas = second[..., 0] * third[..., 2] - second[..., 2] * third[..., 0]  # opposite each corner
        inside = ((areas >= 0).all(axis=1) | (areas <= 0).all(axis=1)) & (np.abs(areas.sum(axis=1)) > 1e-12)
        return (areas * near[..., 1])[inside].sum(axis=1) / areas[inside].sum(axis=1)


@dataclass(frozen=True)
class Placed:
    mesh: Mesh
    model: Model
    terrain: Terrain

    @cached_property
    def axes(self) -> np.ndarray:
        """For row vectors."""
        return self.model.scale * self.model.axes

    @cached_property
    def position(self) -> np.ndarray:
        return self.terrain.stretch * self.model.position

    def in_world(self, box: np.ndarray) -> np.ndarray:
        """The world's box round one of the mesh's."""
        corners = np.array([box[list(corner), (0, 1, 2)] for corner in np.ndindex(2, 2, 2)]) @ self.axes + self.position
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    def floor(self, x: float, z: float, below: float) -> float:
        """The highest of its surfaces there that is below a world height; minus infinity if none is."""
        heights = _floors(self, x, z)
        return float(heights[heights < below].max(initial=-math.inf))


@lru_cache(64)  # Much of a frame asks about the place under the eye.
def _floors(placed: Placed, x: float, z: float) -> np.ndarray:
    east, _, south = placed.model.axes @ ((x, 0, z) - placed.position) / placed.model.scale
    return placed.mesh.floors(east, south) * placed.model.scale + placed.position[1]


def box_round(models: tuple[Placed, ...], core: bool = False) -> np.ndarray:
    boxes = np.array([one.in_world(one.mesh.core if core else one.mesh.bounds) for one in models])
    return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)])
