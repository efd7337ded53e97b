"""A mesh as it stands in the world."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from fogviewer.models.mesh import Mesh
from fogviewer.settings.parameters import Model, Terrain


@dataclass(frozen=True)
class Placed:
    as_read: Mesh
    model: Model
    terrain: Terrain

    @property
    def mesh(self) -> Mesh:
        """With Y up."""
        return self.as_read.turned_from_z_up if self.model.up == "z" else self.as_read

    @cached_property
    def axes(self) -> np.ndarray:
        """For row vectors."""
        return self.model.scale * self.model.axes

    @cached_property
    def position(self) -> np.ndarray:
        return self.terrain.stretch * self.model.position

    def in_world(self, box: np.ndarray) -> np.ndarray:
        """The world's box round one of the mesh's."""
        corners = corners_of(box) @ self.axes + self.position
        return np.array([corners.min(axis=0), corners.max(axis=0)])

    def floors(self, x: float, z: float) -> np.ndarray:
        """The world heights of its surfaces there."""
        return _floors(self, x, z)

    def floor(self, x: float, z: float, below: float) -> float:
        """The highest of its surfaces there that is below a world height; minus infinity if none is."""
        heights = _floors(self, x, z)
        return float(heights[heights < below].max(initial=-math.inf))


@lru_cache(64)  # Much of a frame asks about the place under the eye.
def _floors(placed: Placed, x: float, z: float) -> np.ndarray:
    east, _, south = placed.model.axes @ ((x, 0, z) - placed.position) / placed.model.scale
    return placed.mesh.floors(east, south) * placed.model.scale + placed.position[1]


def corners_of(box: np.ndarray) -> np.ndarray:
    return np.array([box[list(corner), (0, 1, 2)] for corner in np.ndindex(2, 2, 2)])


def box_round(models: tuple[Placed, ...], which: str = "bounds") -> np.ndarray:
    """`which` names one of a Mesh's boxes."""
    boxes = np.array([one.in_world(getattr(one.mesh, which)) for one in models])
    return np.array([boxes[:, 0].min(axis=0), boxes[:, 1].max(axis=0)])
