"""The Scene: every setting, immutable and validated, addressed by dotted keys."""

import json
import math
import numbers
import os
from collections.abc import Callable, Mapping
from datetime import datetime
from operator import attrgetter
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, TypeVar, cast

import numpy as np
from pydantic import BaseModel, ValidationError

from fogviewer.errors import InputError
from fogviewer.files import expanded
from fogviewer.saving import Drafts
from fogviewer.scene import drift, keys, placing, renumbering, storage, timeline
from fogviewer.scene.moments import MAX_MOMENTS, Moment
from fogviewer.settings import linking
from fogviewer.settings.lamp import MAX_LAMPS, Lamp
from fogviewer.settings.parameters import (
    LN_20,
    LN_100,
    MAX_MODELS,
    MAX_PINS,
    MAX_VOLUMES,
    Camera,
    Fog,
    Haze,
    Model,
    Moon,
    Pin,
    Place,
    Reference,
    Render,
    Road,
    Section,
    Sky,
    Sun,
    Terrain,
    Volume,
    Water,
    Wind,
    items,
    quantity,
)

FORMAT = 1
IN_MOMENTS = "volumes", "lamps", "models", "fog.ramp"  # the lists whose items have keys that blend
_Owner = TypeVar("_Owner", Terrain, Model, Sky)
# Lengths in metres that stand for a stored rate: rate = constant / length.
DERIVED = {
    f"{layer}.{length}": (f"{layer}.{rate}", constant)
    for layer in ("fog", "haze")
    for length, rate, constant in (("visibility", "density", LN_20), ("height", "falloff", LN_100))
}


class Scene(Section):
    """A fogviewer preset. A key that is left out takes its default."""

    DERIVED: ClassVar = DERIVED
    ON_EARTH: ClassVar = placing.ON_EARTH

    format: Literal[1] = 1
    """The version of the file format."""
    fog: Fog = Fog()
    haze: Haze = Haze()
    volumes: tuple[Volume, ...] = items(MAX_VOLUMES)
    """Local banks of fog, and clearings in it."""
    wind: Wind = Wind()
    time: float = quantity(0.0, -1e6, 1e6, "s")
    """How long the wind has carried the billows and the wisps."""
    sun: Sun = Sun()
    moon: Moon = Moon()
    sky: Sky = Sky()
    lamps: tuple[Lamp, ...] = items(MAX_LAMPS)
    """Point and spot lamps, which light the fog and all that stands in it."""
    place: Place = Place()
    camera: Camera = Camera()
    terrain: Terrain = Terrain()
    water: Water = Water()
    road: Road = Road()
    models: tuple[Model, ...] = items(MAX_MODELS)
    """Levels and props."""
    render: Render = Render()
    timeline: tuple[Moment, ...] = items(MAX_MOMENTS)
    """Moments to blend between. They change nothing until they are played."""
    pins: tuple[Pin, ...] = items(MAX_PINS)
    """Points, each with how hidden it should be."""
    reference: Reference = Reference()

    @property
    def has_pattern(self) -> bool:
        return bool(self.fog.billows or self.fog.wisps)

    @property
    def feels_wind(self) -> bool:
        """Whether there is anything for the wind to carry."""
        return self.has_pattern or self.water.level is not None

    @property
    def moves(self) -> bool:
        """Whether time changes it. Water ripples even in a calm."""
        return bool(self.has_pattern and self.wind.speed) or self.water.level is not None

    @property
    def is_surrounded(self) -> bool:
        terrain = self.terrain
        return bool(terrain.surroundings and terrain.file and terrain.visible) and not self.camera.is_map_view

    @property
    def has_form(self) -> bool:
        return bool(self.has_pattern or self.fog.follow_ground or self.volumes or self.clears_rooms)

    @property
    def clears_rooms(self) -> bool:
        return bool(self.models) and self.fog.indoors < 1

    @property
    def has_things(self) -> bool:
        """Whether anything stands on the land, and casts shadows finer than the land's."""
        return bool(self.models or self.terrain.trees)

    @property
    def water_height(self) -> float:
        """In the world; minus infinity if there is none."""
        return -math.inf if self.water.level is None else self.terrain.world_height(self.water.level)

    @classmethod
    def load(cls, preset: str | os.PathLike[str]) -> Self:
        """Reads a preset file, or a built-in or saved preset by its name."""
        path = storage.locate(preset)
        try:
            scene = cls._validated(_of_known_format(storage.read_json(path)))
            scene = placing.sunned(scene._relinked(lambda file, wanted: linking.find(file, wanted, path)), asked=True)
            timeline.check(scene)
            return scene
        except InputError as error:
            raise InputError(f"{path}: {error}") from None

    @property
    def links(self) -> list[tuple[str, str | None]]:
        """Every file that it names, with its fingerprint."""
        terrain = self.terrain
        image = [(one.image, one.image_fingerprint) for one in (terrain, self.sky) if one.image]
        tiles = zip(terrain.files, terrain.fingerprints, strict=False)
        return [*tiles, *image, *((model.file, model.fingerprint) for model in self.models)]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes every key as JSON. If that fails, a file that was there is left as it was."""
        file = expanded(path)
        if file.suffix.lower() == ".png":
            raise InputError(f"{file}: a preset is JSON, so name it .json; `fogviewer render` writes pictures")
        with Drafts([self.reference.file, *(named for named, _ in self.links)]) as drafts:
            drafts.text(file, self.as_json(file))

    def as_json(self, path: Path, private: bool = False) -> str:
        """The text of a preset at `path`. With `private`, it names no folder outside its own."""

        def portable(file: str, wanted: str | None) -> tuple[str, str | None]:
            # Only a picture is a record. In a preset, a model that was found may have its textures edited.
            found = wanted and not private and linking.has_own_part_of(file, wanted)
            return linking.portable_path(file, path, private), None if found else wanted

        data = self._relinked(portable).model_dump()
        for link in (data["terrain"], data["sky"], *data["models"]):
            for key in [key for key in link if key.endswith("fingerprint") and not link[key]]:
                del link[key]
        text = storage.readable_json(data)
        if len(text.encode()) > storage.MAX_BYTES:
            raise InputError(f"{path}: the preset would be over 1 MB, and so could not be opened again")
        return text

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with new values, by dotted key. Moments follow a list's items when their indices change."""
        data = self.model_dump()
        for name in changes.keys() & IN_MOMENTS if self.timeline else ():
            data["timeline"] = renumbering.in_moments(data["timeline"], name, self._places_in(name, changes[name]))
        fingerprints = {"terrain.file": "terrain.fingerprint"}
        fingerprints |= {key: f"{key}_fingerprint" for key in ("terrain.image", "sky.image")}
        fingerprints |= {f"models.{at}.file": f"models.{at}.fingerprint" for at in range(len(self.models))}
        for key in changes:
            if stale := fingerprints.get(str(key).rstrip("0123456789").removesuffix(".")):
                keys.put(type(self), data, stale, None)
        for key, value in placing.without_places(changes):
            stored = _stored_form(key, _plain(value)) if key in DERIVED else (key, _plain(value))
            keys.put(type(self), data, *stored)
            if removed := renumbering.removal(key, value):
                data["timeline"] = renumbering.in_moments(data["timeline"], *removed)
        scene = self._validated(data)
        if any(
            key.startswith(("terrain.file", "terrain.image", "sky.image", "models", "reference")) for key in changes
        ):
            known = {self.reference.file, *(file for file, _ in self.links)}
            # Others are made absolute, to mean the same anywhere.
            scene = scene._relinked(
                lambda file, wanted: (file if file in known else linking.absolute_path(file, Path()), wanted)
            )
        scene = placing.placed(scene, self, {key: _plain(value) for key, value in changes.items()})
        if any(key.startswith(("timeline", *IN_MOMENTS, "water.", "terrain.snow_")) for key in changes):
            timeline.check(scene)
        return scene

    def at(self, seconds: float) -> Self:
        """The scene at a time of its timeline, with `time` set. Outside it, the nearest moment holds.

        It loses nothing: `scene.at(a).at(b)` equals `scene.at(b)`.
        """
        return timeline.at(self, self.changed({"time": seconds}).time)

    def get(self, key: str) -> Any:
        """The value of a dotted key."""
        return attrgetter(key)(self) if key in DERIVED else keys.value_at(self, key)

    def with_look(self, other: "Scene") -> Self:
        """This land and camera under the other scene's fog, light and exposure."""
        return placing.sunned(self.changed({key: other.get(key) for key in LOOK_KEYS - {"sun.time"}}), other.sun.time)

    def with_camera(self, camera: Camera) -> Self:
        return self.model_copy(update={"camera": camera})

    def later(self, seconds: float) -> Self:
        """With the wind having blown for so much longer. Past its limit, time starts again."""
        time, last = round(self.time + seconds, 6), limits("time")[1]
        return self.model_copy(update={"time": time % last if time > last else time})

    def _places_in(self, name: str, whole: Any) -> renumbering.NewIndex:
        """Where a list's items are in another that takes its place."""
        try:
            return renumbering.replacement(self.get(name), type(self)().changed({name: whole}).get(name))
        except InputError:  # Later changes may complete it. If they do not, it is refused then.
            return lambda index: index

    def _relinked(self, relink: Callable[[str, str | None], tuple[str, str | None]]) -> Self:
        """With a new file and fingerprint for each that it has."""

        def changed(owner: _Owner, file: str | None, wanted: str | None, names: tuple[str, str]) -> _Owner:
            return owner.model_copy(update=dict(zip(names, relink(file, wanted), strict=True))) if file else owner

        terrain, usual, of_image = self.terrain, ("file", "fingerprint"), ("image", "image_fingerprint")
        if isinstance(terrain.file, tuple):
            files, wanted = zip(*map(relink, terrain.file, terrain.fingerprints), strict=True)
            terrain = terrain.model_copy(update={"file": files, "fingerprint": wanted if any(wanted) else None})
        elif terrain.file:
            terrain = changed(terrain, terrain.file, terrain.fingerprints[0], usual)
        terrain = changed(terrain, terrain.image, terrain.image_fingerprint, of_image)
        sky = changed(self.sky, self.sky.image, self.sky.image_fingerprint, of_image)
        models = tuple(changed(model, model.file, model.fingerprint, usual) for model in self.models)
        reference = Reference(file=relink(self.reference.file, None)[0]) if self.reference.file else self.reference
        return self.model_copy(update={"terrain": terrain, "sky": sky, "models": models, "reference": reference})

    @classmethod
    def _validated(cls, data: Any) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise keys.explained(cls, error) from None


# The keys that every scene has. A list is one of them, and its items' keys are not.
FIELDS = {key: field for key, field in keys.declared(Scene).items() if keys.ANY_INDEX not in key.split(".")}
LOOK_KEYS = frozenset(
    key
    for key in FIELDS
    if key.startswith(("fog.", "haze.", "wind.", "sun.", "moon.", "sky.", "render.exposure", "render.tone_map"))
    and key not in drift.SHIFTS
)
SMOOTH = {"fog.billows": 0, "fog.wisps": 0, "fog.follow_ground": 0, "fog.indoors": 1, "volumes": []}


def stored_key(key: str) -> str:
    """The one of FIELDS that setting this key changes."""
    key = placing.ON_EARTH.get(key, key)
    return DERIVED[key][0] if key in DERIVED else next(name for name in FIELDS if f"{key}.".startswith(f"{name}."))


def limits(key: str) -> tuple[float, float]:
    return keys.bounds(keys.field_of(Scene, key))


def hint(key: str, name: Literal["unit", "log_from"]) -> Any:
    """What `quantity` was told about a key, or None."""
    extra = keys.field_of(Scene, key).json_schema_extra
    return extra[name] if isinstance(extra, dict) else None


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, BaseModel):
        return value.model_dump()
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    return os.fspath(value) if isinstance(value, os.PathLike) else value


def _stored_form(key: str, length: Any) -> tuple[str, float]:
    stored, constant = DERIVED[key]
    shortest = constant / limits(stored)[1]
    if isinstance(length, bool) or not isinstance(length, numbers.Real) or not shortest <= cast(float, length):
        raise InputError(f"{key}: must be a length of at least {math.ceil(shortest * 100) / 100} m, not {length!r}")
    return stored, constant / float(length) if cast(float, length) < 1e300 else 0.0


def _of_known_format(data: Any) -> Any:
    version = data.get("format", FORMAT) if isinstance(data, dict) else FORMAT
    if type(version) is not int:
        raise InputError(f"format: must be a whole number, not {json.dumps(version)}")
    if version > FORMAT:
        raise InputError(f"format: {version} is newer than this program, which reads {FORMAT}; update fogviewer")
    return data
