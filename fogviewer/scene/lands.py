"""From a scene to all that drawing it needs. It takes a while, and is safe on any thread."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import numpy as np

from fogviewer.errors import InputError
from fogviewer.models.mesh import Mesh
from fogviewer.models.placed import Placed, box_round
from fogviewer.models.shelf import Found, Shelf
from fogviewer.scene.light import shadow_angles
from fogviewer.scene.scene import Scene
from fogviewer.settings import linking
from fogviewer.settings.parameters import Sky, Terrain
from fogviewer.sky.picture import SkyPicture
from fogviewer.sky.reading import read_sky
from fogviewer.terrain import survey
from fogviewer.terrain.generated import generated_field
from fogviewer.terrain.heightfield import NoLand
from fogviewer.terrain.land import Land, SunlitLand, shape_of
from fogviewer.terrain.reading import Elevation, Progress
from fogviewer.terrain.woods import tree_tile

if TYPE_CHECKING:
    from fogviewer.terrain.reading.imagery import Drape

_Read = TypeVar("_Read")


def placed(scene: Scene, meshes: Found) -> tuple[Placed, ...]:
    """Those of the scene's models that are there."""
    return tuple(
        Placed(mesh, one, scene.terrain) for one in scene.models if isinstance(mesh := meshes.get(one.file), Mesh)
    )


class Lands:
    """Builds land on demand, and keeps the last land, image and shadows."""

    def __init__(self) -> None:
        self._drape: tuple[object, Drape] | None = None
        self._sky: tuple[object, SkyPicture] | None = None
        self._land: tuple[object, Land] | None = None
        self.meshes = Shelf()
        self._sunlit = lru_cache(2)(SunlitLand.build)  # two, for comparing looks

    def sunlit(self, scene: Scene, progress: Progress = lambda _: None, lenient: bool = False) -> SunlitLand:
        """With `lenient`, a model or an image that cannot be read is no error."""
        meshes = self.meshes.all_of(scene.models, progress)
        if not lenient and (error := next((one for one in meshes.values() if isinstance(one, Exception)), None)):
            raise error
        for one in placed(scene, meshes):
            one.mesh.rooms, one.mesh.glows  # noqa: B018 (they are worked out here, and not while the window draws)
        if scene.terrain.trees:
            tree_tile()  # likewise, the first time ever
        models = () if scene.terrain.visible else placed(scene, meshes)
        land = _no_land(*box_round(models).ravel().tolist()) if models else self.land(scene.terrain, progress)
        sunlit = self._sunlit(land, *shadow_angles(scene))
        drape = _or_error(partial(self.drape, scene.terrain, land, progress), lenient)
        sky = _or_error(partial(self.sky, scene.sky, progress), lenient)
        return replace(sunlit, meshes=meshes, drape=drape, sky=sky) if meshes or drape or sky else sunlit

    def sky(self, sky: Sky, progress: Progress = lambda _: None) -> SkyPicture | None:
        if not sky.image:
            self._sky = None
            return None
        key = (path := Path(sky.image)), linking.version_of(path)
        if not self._sky or self._sky[0] != key:
            self._sky = key, read_sky(path, progress)
        _check_content(path, "sky.image", sky.image_fingerprint, self._sky[1].fingerprint)
        return self._sky[1]

    def drape(self, terrain: Terrain, land: Land, progress: Progress) -> "Drape | None":
        if not (terrain.image and terrain.visible):
            self._drape = None
            return None
        from fogviewer.terrain.reading.imagery import read_drape

        path, grid = Path(terrain.image), land.elevation.grid if land.elevation else None
        key = path, linking.version_of(path), terrain.image_bands, grid
        if not self._drape or self._drape[0] != key:
            self._drape = None
            self._drape = key, read_drape(path, terrain.image_bands, grid, progress)
        _check_content(path, "terrain.image", terrain.image_fingerprint, self._drape[1].fingerprint)
        return self._drape[1]

    def land(self, terrain: Terrain, progress: Progress = lambda _: None) -> Land:
        if not terrain.visible:
            return _no_land(-50, 0, -50, 50, 10, 50)
        elevation = survey.elevation_of(terrain, lambda done: progress(0.8 * done)) if terrain.file else None
        if elevation and any(terrain.fingerprints):
            for file, wanted, found in zip(
                terrain.files, terrain.fingerprints, fingerprints(terrain, elevation), strict=True
            ):
                if wanted not in (None, found):
                    raise InputError(
                        f"{file}: is not the land that the picture was made on, which is missing or has changed; "
                        "set terrain.file to the one to use"
                    )
        key = elevation, shape_of(terrain)
        if not self._land or self._land[0] != key:
            field = elevation.heightfield(terrain) if elevation else generated_field(terrain)
            progress(0.8)
            self._land = key, Land.build(field, elevation, bool(elevation and terrain.surroundings))
            self._sunlit.cache_clear()
        return self._land[1]


def _or_error(read: Callable[[], _Read], lenient: bool) -> _Read | InputError:
    try:
        return read()
    except InputError as error:
        if not lenient:
            raise
        return error


def _check_content(path: Path, key: str, wanted: str | None, found: str | None) -> None:
    if wanted not in (None, found):
        raise InputError(
            f"{path}: is not the image that the picture was made with, which is missing or has changed; "
            f"set {key} to the one to use"
        )


def fingerprints(terrain: Terrain, elevation: Elevation) -> tuple[str | None, ...]:
    return elevation.fingerprints or tuple(linking.terrain_fingerprint(Path(file)) for file in terrain.files)


@lru_cache(2)
def _no_land(*box: float) -> Land:
    return Land.build(NoLand.round(np.reshape(box, (2, 3))))
