"""Heights with what is worked out from them once, and the same under one sun."""

import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from fogviewer.errors import InputError
from fogviewer.models.shelf import Found
from fogviewer.settings.parameters import Terrain
from fogviewer.sky.picture import SkyPicture
from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.heightfield import Heightfield, NoLand
from fogviewer.terrain.reading import Elevation
from fogviewer.terrain.shadow import shadow_heights
from fogviewer.terrain.surroundings import fold_of, surroundings
from fogviewer.terrain.textures import as_bytes, land_texture

if TYPE_CHECKING:
    from fogviewer.terrain.reading.imagery import Drape

# These colour the land, and leave its shape alone.
_COVER = {"snow": 0.0, "trees": 0.0} | dict.fromkeys(
    ("snow_line", "tree_line", "image", "image_bands", "image_fingerprint")
)


@dataclass(frozen=True, eq=False)
class Land:
    field: Heightfield
    tree: Bintree
    texture: np.ndarray
    elevation: Elevation | None  # the file that it came from
    surroundings: Bintree | None = None
    seam: np.ndarray | None = None  # between the two

    @classmethod
    def build(cls, field: Heightfield, elevation: Elevation | None = None, surrounded: bool = False) -> "Land":
        tree = Bintree.build(field)
        field = field if isinstance(field, NoLand) else tree.field
        if surrounded and (fold := fold_of(field)):
            around, seam = surroundings(field, fold)
            return cls(field, tree, land_texture(field), elevation, Bintree.build(around), seam)
        return cls(field, tree, land_texture(field), elevation)


@dataclass(frozen=True, eq=False)
class SunlitLand:
    land: Land
    shadow: np.ndarray  # m; air above this is sunlit
    sunlit: np.ndarray  # bytes: the share of the sun that reaches the ground
    sunlit_around: np.ndarray | None  # and its surroundings
    meshes: Found = dataclasses.field(default_factory=dict)  # of the scene's models
    drape: "Drape | InputError | None" = None
    sky: SkyPicture | InputError | None = None

    @classmethod
    def build(cls, land: Land, azimuth: float, elevation: float) -> "SunlitLand":
        around = _lit(land.surroundings.field, azimuth, elevation)[1] if land.surroundings else None
        return cls(land, *_lit(land.field, azimuth, elevation), around)

    def sunlit_share(self, height: float) -> float:
        """Of the air at a world height, or on the ground where there is any and it is higher."""
        step = max(self.shadow.shape) // 64 + 1
        ground, shadow = self.land.field.heights[::step, ::step], self.shadow[::step, ::step]
        return float(np.clip(1 + (np.fmax(ground, height) - shadow) / min(self.land.field.cell), 0, 1).mean())


def _lit(field: Heightfield, azimuth: float, elevation: float) -> tuple[np.ndarray, np.ndarray]:
    shadow = shadow_heights(field, azimuth, elevation)
    penumbra = 0.7 * min(field.cell)  # m of height over which the sun goes in
    return shadow, as_bytes(1 + (field.heights - shadow) / penumbra)


def shape_of(terrain: Terrain) -> Terrain:
    """The settings that decide the land's shape, with the rest at their defaults."""
    return terrain.model_copy(update=_COVER | ({"landscape": "alpine"} if terrain.file else {"surroundings": False}))
