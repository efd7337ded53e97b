"""The triangles of one material, as they are drawn."""

from dataclasses import dataclass

import numpy as np

from fogviewer.models.materials import Material

# A vertex's columns: its place from the mesh's origin, its normal or zeros, and its linear colour with opacity. A pair
# follows for each of its material's sets of texture coordinates.
POSITION, NORMAL, COLOR, FIRST_UV = slice(0, 3), slice(3, 6), slice(6, 10), 10


@dataclass(frozen=True, eq=False)
class Part:
    """All the triangles of one material."""

    vertices: np.ndarray  # float32 rows
    faces: np.ndarray  # uint32 rows, anticlockwise from the front
    material: Material

    @property
    def positions(self) -> np.ndarray:
        return self.vertices[:, POSITION]

    def uv_columns(self, uv_set: int) -> slice:
        first = FIRST_UV + 2 * self.material.uv_sets.index(uv_set)
        return slice(first, first + 2)
