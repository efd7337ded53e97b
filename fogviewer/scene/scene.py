"""The Scene: every setting, immutable and validated, addressed by dotted keys."""

import json
import math
import numbers
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, ClassVar, Literal, Self, cast

import numpy as np
from pydantic import BaseModel, ValidationError

from fogviewer.errors import InputError
from fogviewer.files import expanded
from fogviewer.saving import Drafts
from fogviewer.scene import keys, linking, storage
from fogviewer.scene.parameters import (
    LN_20,
    LN_100,
    MAX_MODELS,
    MAX_VOLUMES,
    Camera,
    Fog,
    Haze,
    Model,
    Render,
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
# Lengths in metres that stand for a stored rate: rate = constant / length.
DERIVED = {"fog.visibility": ("fog.density", LN_20), "fog.height": ("fog.falloff", LN_100)}


class Scene(Section):
    """A fogviewer preset. A key that is left out takes its default."""

    DERIVED: ClassVar = DERIVED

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
    sky: Sky = Sky()
    camera: Camera = Camera()
    terrain: Terrain = Terrain()
    water: Water = Water()
    models: tuple[Model, ...] = items(MAX_MODELS)
    """Levels and props."""
    render: Render = Render()

    @property
    def has_pattern(self) -> bool:
        """Whether there is anything for the wind to carry."""
        return bool(self.fog.billows or self.fog.wisps)

    @property
    def has_form(self) -> bool:
        return bool(self.has_pattern or self.fog.follow_ground or self.volumes)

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
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        return scene._relinked(lambda file, wanted: linking.find(file, wanted, path))

    @property
    def links(self) -> dict[str, Terrain | Model]:
        """The parts that name a file, by their keys."""
        models = {f"models.{index}": model for index, model in enumerate(self.models)}
        return {**({"terrain": self.terrain} if self.terrain.file else {}), **models}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes every key as JSON. If that fails, a file that was there is left as it was."""
        file = expanded(path)
        if file.suffix.lower() == ".png":
            raise InputError(f"{file}: a preset is JSON, so name it .json; `fogviewer render` writes pictures")
        with Drafts([link.file for link in self.links.values()]) as drafts:
            drafts.text(file, self.as_json(file))

    def as_json(self, path: Path, private: bool = False) -> str:
        """The text of a preset at `path`. With `private`, it names no folder outside its own."""
        data = self._relinked(lambda file, wanted: (linking.portable_path(file, path, private), wanted)).model_dump()
        for link in (data["terrain"], *data["models"]):
            if not link["fingerprint"]:
                del link["fingerprint"]
        text = storage.readable_json(data)
        if len(text.encode()) > storage.MAX_BYTES:
            raise InputError(f"{path}: the preset would be over 1 MB, and so could not be opened again")
        return text

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """A copy with new values, by dotted key."""
        data = self.model_dump()
        for key in changes:
            if (owner := str(key).removesuffix(".file")) != key and (owner == "terrain" or owner in self.links):
                keys.put(type(self), data, f"{owner}.fingerprint", None)
        for key, value in changes.items():
            stored = _stored_form(key, _plain(value)) if key in DERIVED else (key, _plain(value))
            keys.put(type(self), data, *stored)
        scene = self._validated(data)
        if not any(key.startswith(("terrain.file", "models")) for key in changes):
            return scene
        known = {link.file for link in self.links.values()}  # Others are made absolute, to mean the same anywhere.
        return scene._relinked(
            lambda file, wanted: (file if file in known else linking.absolute_path(file, Path()), wanted)
        )

    def get(self, key: str) -> Any:
        """The value of a dotted key."""
        return getattr(self.fog, key.removeprefix("fog.")) if key in DERIVED else keys.value_at(self, key)

    def with_look(self, other: "Scene") -> Self:
        """This land and camera under the other scene's fog, light and exposure."""
        return self.changed({key: other.get(key) for key in LOOK_KEYS})

    def with_camera(self, camera: Camera) -> Self:
        return self.model_copy(update={"camera": camera})

    def later(self, seconds: float) -> Self:
        """With the wind having blown for so much longer. Past its limit, time starts again."""
        time, last = round(self.time + seconds, 6), limits("time")[1]
        return self.model_copy(update={"time": time % last if time > last else time})

    def _relinked(self, relink: Callable[[str, str | None], tuple[str, str | None]]) -> Self:
        """With a new file and fingerprint for each that it has."""

        def changed(link: Terrain | Model) -> Terrain | Model:
            new = relink(link.file, link.fingerprint) if link.file else (None, link.fingerprint)
            return link.model_copy(update={"file": new[0], "fingerprint": new[1]})

        return self.model_copy(update={"terrain": changed(self.terrain), "models": tuple(map(changed, self.models))})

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
    if key.startswith(("fog.", "haze.", "wind.", "sun.", "sky.", "render.exposure", "render.tone_map"))
)
SMOOTH = {"fog.billows": 0, "fog.wisps": 0, "fog.follow_ground": 0, "volumes": []}


def stored_key(key: str) -> str:
    """The one of FIELDS that setting this key changes."""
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
