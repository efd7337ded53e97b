"""The keys that depend on where the land lies: sun.time, camera.stand, camera.face and a timeline's flight."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from fogviewer.errors import InputError
from fogviewer.scene.walking import facing_the_view
from fogviewer.settings.parameters import Moon, Terrain, numbers
from fogviewer.settings.place import Anchor, sky_at
from fogviewer.terrain import survey

if TYPE_CHECKING:
    from fogviewer.scene.scene import Scene

_Scene = TypeVar("_Scene", bound="Scene")

ON_EARTH = {"camera.stand": "camera.position", "camera.face": "camera.target"}  # and the keys that they set
NEED_LAND = (*ON_EARTH, "sun.time")
ANGLES = ("sun.azimuth", "sun.elevation", "moon.azimuth", "moon.elevation")


def anchor(scene: "Scene") -> Anchor | None:
    return scene.place.over(survey.anchor_of(scene.terrain) if scene.terrain.file else None)


def as_far_as_known(scene: "Scene", changes: Mapping[str, Any]) -> Mapping[str, Any]:
    """Less those that need land which cannot be had just now, so that a preset whose file has moved still opens."""
    try:
        if any(key in ON_EARTH for key in changes):
            anchor(scene)
    except InputError:
        return {key: value for key, value in changes.items() if key not in ON_EARTH}
    return changes


class Ground(NamedTuple):
    """The heights of a scene's land and water, which are read only if they are asked for."""

    terrain: Terrain
    water: float

    @classmethod
    def of(cls, scene: "Scene") -> "Ground":
        return cls(scene.terrain, scene.water_height)

    def __call__(self, x: np.ndarray, z: np.ndarray) -> np.ndarray:
        try:
            land = survey.field_of(self.terrain)[0].surface_at(x, z) if self.terrain.visible else np.nan * x
        except InputError:  # as above
            land = np.nan * x
        return np.fmax(land, self.water) if self.water > -np.inf else land


def without_places(changes: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The changes that need no land. Of sun.time and an angle, the later one wins."""
    for key, value in changes.items():
        if key in ANGLES:
            yield "sun.time", None
        if key not in ON_EARTH:
            yield key, value


def placed(scene: _Scene, before: "Scene", changes: Mapping[str, Any]) -> _Scene:
    """With the keys that follow from the changes."""
    moved_by_hand = any(key in changes for key in ANGLES[:2]) and not any(key in changes for key in ANGLES[2:])
    if before.sun.time and not scene.sun.time and moved_by_hand:  # The moon of that time no longer belongs.
        scene = scene.model_copy(update={"moon": Moon(strength=scene.moon.strength)})
    if any(key.startswith(("sun.time", "place.", "terrain.file", "terrain.crop", "terrain.cell_")) for key in changes):
        scene = sunned(scene, asked="sun.time" in changes)
    order, points = list(changes), {}
    for key in [key for key in order if key in ON_EARTH]:
        if ON_EARTH[key] not in order[order.index(key) :]:
            points[ON_EARTH[key]] = _point(scene, key, changes[key])
    parts = {key: value for key, value in changes.items() if key.startswith(tuple(f"{point}." for point in points))}
    scene = scene.changed(points | parts) if points else scene
    if "camera.position" in points and not any(key.startswith(("camera.face", "camera.target")) for key in changes):
        return scene.model_copy(update={"camera": facing_the_view(scene.camera, survey.field_of(scene.terrain)[0])})
    return scene


def sunned(scene: _Scene, time: str | None = None, asked: bool = False) -> _Scene:
    """With the sun and the moon of a time, or of its own. With no place it is dropped, unless `asked` for."""
    if not (time := time or scene.sun.time):
        return scene
    try:
        place = anchor(scene)
    except InputError:  # The file is missing or bad, and loading it will say so. Until then the sun stays.
        return scene
    if not place:
        if asked:
            raise InputError("sun.time: needs land that says where it lies, or else place.latitude and place.longitude")
        return scene.model_copy(update={"sun": scene.sun.model_copy(update={"time": None})})
    sky = sky_at(place, datetime.fromisoformat(time))
    sun = scene.sun.model_copy(update={**sky["sun"], "time": time})
    return scene.model_copy(update={"sun": sun, "moon": scene.moon.model_copy(update=sky["moon"])})


def _point(scene: "Scene", key: str, value: Any) -> list[float]:
    try:
        latitude, longitude, height = numbers(value, 3, "[latitude, longitude, metres above the ground]")
        if abs(latitude) > 90 or abs(longitude) > 360:
            raise ValueError(f"must start with a latitude, from -90 to 90, and then a longitude, not {list(value)}")
        return survey.world_point(
            scene.terrain, scene.place, scene.water_height, latitude, longitude, height, on_land=key == "camera.stand"
        )
    except ValueError as error:
        raise InputError(f"{key}: {error}") from None
