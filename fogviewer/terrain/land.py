"""From a scene's terrain and sun to everything that drawing needs. It takes a while, and is safe on any thread."""

import contextlib
import dataclasses
import zlib
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

import numpy as np

from fogviewer.errors import FogviewerError, InputError
from fogviewer.files import USER
from fogviewer.models.mesh import Mesh, Placed, box_round
from fogviewer.models.shelf import Found, Shelf
from fogviewer.saving import Drafts
from fogviewer.scene import Scene
from fogviewer.scene.light import shadow_angles
from fogviewer.scene.parameters import Terrain
from fogviewer.terrain import generator
from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.heightfield import Heightfield, NoLand
from fogviewer.terrain.reading import Elevation, Progress, read_elevation
from fogviewer.terrain.shadow import shadow_heights
from fogviewer.terrain.textures import as_bytes, land_texture

_KEPT_ON_DISK = 12  # generated lands, 4 MB each


@dataclass(frozen=True, eq=False)
class Land:
    field: Heightfield
    tree: Bintree
    texture: np.ndarray
    elevation: Elevation | None  # the file that it came from

    @classmethod
    def build(cls, field: Heightfield, elevation: Elevation | None = None) -> "Land":
        tree = Bintree.build(field)
        return cls(field if isinstance(field, NoLand) else tree.field, tree, land_texture(field), elevation)


@dataclass(frozen=True, eq=False)
class SunlitLand:
    land: Land
    shadow: np.ndarray  # m; air above this is sunlit
    sunlit: np.ndarray  # bytes: the share of the sun that reaches the ground
    meshes: Found = dataclasses.field(default_factory=dict)  # of the scene's models

    @classmethod
    def build(cls, land: Land, azimuth: float, elevation: float) -> "SunlitLand":
        heights = land.field.heights
        shadow = shadow_heights(land.field, azimuth, elevation)
        penumbra = 0.7 * min(land.field.cell)  # m of height over which the sun goes in
        return cls(land, shadow, as_bytes(1 + (heights - shadow) / penumbra))

    def sunlit_share(self, height: float) -> float:
        """Of the air at a world height, or on the ground where there is any and it is higher."""
        step = max(self.shadow.shape) // 64 + 1
        ground, shadow = self.land.field.heights[::step, ::step], self.shadow[::step, ::step]
        return float(np.clip(1 + (np.fmax(ground, height) - shadow) / min(self.land.field.cell), 0, 1).mean())


def placed(scene: Scene, meshes: Found) -> tuple[Placed, ...]:
    """Those of the scene's models that are there."""
    return tuple(
        Placed(mesh, one, scene.terrain) for one in scene.models if isinstance(mesh := meshes.get(one.file), Mesh)
    )


def shape_of(terrain: Terrain) -> Terrain:
    """The settings that decide the land's shape, with the rest at their defaults."""
    return terrain.model_copy(update={"snow": 0.0, "trees": 0.0} | ({"landscape": "alpine"} if terrain.file else {}))


class Lands:
    """Builds land on demand, and keeps the last file, land and shadows."""

    def __init__(self) -> None:
        self._file: tuple[object, Elevation] | None = None
        self._land: tuple[object, Land] | None = None
        self.meshes = Shelf()
        self._sunlit = lru_cache(2)(SunlitLand.build)  # two, for comparing looks

    def sunlit(self, scene: Scene, progress: Progress = lambda _: None, lenient: bool = False) -> SunlitLand:
        """With `lenient`, a model that cannot be read is no error."""
        meshes = self.meshes.all_of(scene.models, progress)
        if not lenient and (error := next((one for one in meshes.values() if isinstance(one, Exception)), None)):
            raise error
        models = () if scene.terrain.visible else placed(scene, meshes)
        land = _no_land(*box_round(models).ravel().tolist()) if models else self.land(scene.terrain, progress)
        sunlit = self._sunlit(land, *shadow_angles(scene))
        return replace(sunlit, meshes=meshes) if meshes else sunlit

    def land(self, terrain: Terrain, progress: Progress = lambda _: None) -> Land:
        if not terrain.visible:
            return _no_land(-50, 0, -50, 50, 10, 50)
        elevation = self._elevation(Path(terrain.file), lambda done: progress(0.8 * done)) if terrain.file else None
        if elevation and terrain.fingerprint not in (None, elevation.fingerprint):
            raise InputError(
                f"{terrain.file}: is not the land that the picture was made on, which is missing or has changed; "
                "set terrain.file to the one to use"
            )
        key = elevation, shape_of(terrain)
        if not self._land or self._land[0] != key:
            field = elevation.heightfield(terrain) if elevation else _generated_field(terrain)
            progress(0.8)
            self._land = key, Land.build(field, elevation)
            self._sunlit.cache_clear()
        return self._land[1]

    def _elevation(self, path: Path, progress: Progress) -> Elevation:
        try:
            key = path, path.stat().st_mtime_ns, path.stat().st_size
        except OSError:
            key = None  # Reading it will say why.
        if not self._file or self._file[0] != key:
            self._file = key, read_elevation(path, progress)
        return self._file[1]


@lru_cache(2)
def _no_land(*box: float) -> Land:
    return Land.build(NoLand.round(np.reshape(box, (2, 3))))


def _generated_field(terrain: Terrain) -> Heightfield:
    relief = generator.LANDSCAPES[terrain.landscape].relief if terrain.relief is None else terrain.relief
    cell = (terrain.width or generator.WIDTH) / generator.SIZE
    shape = _generated(terrain.landscape, terrain.seed, terrain.roughness)
    return Heightfield(shape * terrain.world_height(relief), (cell, cell), endless=True)


@lru_cache(2)
def _generate(landscape: str, seed: int, roughness: float) -> np.ndarray:
    return generator.generate(landscape, seed, roughness)


def _generated(landscape: str, seed: int, roughness: float) -> np.ndarray:
    """Generated heights, by way of a cache on disk that any change to the generator's code leaves behind."""
    code = b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in ("generator", "drainage", "noise"))
    path = USER.user_cache_path / f"{landscape}-{seed}-{roughness}-{zlib.crc32(code):08x}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.load(path)
    heights = _generate(landscape, seed, roughness)
    with contextlib.suppress(OSError, FogviewerError):  # Without a cache, the next start is only slower.
        with Drafts() as drafts, drafts.file(path) as file:
            np.save(file, heights)
        for old in sorted(path.parent.glob("*.npy"), key=lambda file: file.stat().st_mtime)[:-_KEPT_ON_DISK]:
            old.unlink()
    return heights
