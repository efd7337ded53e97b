"""The Scene: every setting, immutable and validated, addressed by dotted keys."""

import difflib
import json
import math
import numbers
import os
from collections.abc import Mapping
from functools import reduce
from pathlib import Path
from typing import Any, Literal, cast

import numpy as np
from pydantic import ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from fogviewer.errors import InputError
from fogviewer.files import expanded
from fogviewer.saving import Drafts
from fogviewer.scene import linking, storage
from fogviewer.scene.parameters import LN_20, LN_100, Camera, Fog, Haze, Render, Section, Sky, Sun, Terrain

FORMAT = 1
# Lengths in metres that stand for a stored rate: rate = constant / length.
DERIVED = {"fog.visibility": ("fog.density", LN_20), "fog.height": ("fog.falloff", LN_100)}


class Scene(Section):
    """A fogviewer preset. A key that is left out takes its default."""

    format: Literal[1] = 1
    """The version of the file format."""
    fog: Fog = Fog()
    haze: Haze = Haze()
    sun: Sun = Sun()
    sky: Sky = Sky()
    camera: Camera = Camera()
    terrain: Terrain = Terrain()
    render: Render = Render()

    @classmethod
    def load(cls, preset: str | os.PathLike[str]) -> "Scene":
        """Reads a preset file, or a built-in or saved preset by its name."""
        path = storage.locate(preset)
        try:
            scene = _validated(_of_known_format(storage.read_json(path)))
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        if not scene.terrain.file:
            return scene
        file, unmatched = linking.find(scene.terrain.file, scene.terrain.fingerprint, path)
        return scene._with_terrain(file=file, fingerprint=unmatched)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes every key as JSON. If that fails, a file that was there is left as it was."""
        file = expanded(path)
        if file.suffix.lower() == ".png":
            raise InputError(f"{file}: a preset is JSON, so name it .json; `fogviewer render` writes pictures")
        with Drafts([self.terrain.file]) as drafts:
            drafts.text(file, self.as_json(file))

    def as_json(self, path: Path, private: bool = False) -> str:
        """The text of a preset at `path`. With `private`, it names no folder outside its own."""
        data = self.model_dump()
        if self.terrain.file:
            data["terrain"]["file"] = linking.portable_path(self.terrain.file, path, private)
        return storage.readable_json(data)

    def changed(self, changes: Mapping[str, Any]) -> "Scene":
        """A copy with new values, by dotted key."""
        data = self.model_dump()
        if "terrain.file" in changes:
            data["terrain"]["fingerprint"] = None
        for key, value in changes.items():
            if isinstance(value, np.ndarray | np.generic):
                value = value.tolist()
            elif isinstance(value, os.PathLike):
                value = os.fspath(value)
            if key in DERIVED:
                key, value = _stored_form(key, value)
            if key not in FIELDS:
                raise InputError(_unknown_key(key))
            section, _, name = key.rpartition(".")
            (data[section] if section else data)[name] = value
        scene = _validated(data)
        if "terrain.file" in changes and scene.terrain.file:  # absolute, so that it means the same wherever it goes
            return scene._with_terrain(file=linking.absolute_path(scene.terrain.file, Path()))
        return scene

    def get(self, key: str) -> Any:
        """The value of a dotted key."""
        if key not in FIELDS and key not in DERIVED:
            raise InputError(_unknown_key(key))
        return reduce(getattr, key.split("."), self)

    def with_look(self, other: "Scene") -> "Scene":
        """This land and camera under the other scene's fog, light and exposure."""
        return self.changed({key: other.get(key) for key in LOOK_KEYS})

    def _with_terrain(self, **values: str | None) -> "Scene":
        return self.model_copy(update={"terrain": self.terrain.model_copy(update=values)})


FIELDS: dict[str, FieldInfo] = {"format": Scene.model_fields["format"]} | {
    f"{section}.{name}": field
    for section, holder in Scene.model_fields.items()
    if isinstance(holder.default, Section)
    for name, field in type(holder.default).model_fields.items()
}
LOOK_KEYS = frozenset(
    key for key in FIELDS if key.startswith(("fog.", "haze.", "sun.", "sky.", "render.exposure", "render.tone_map"))
)


def stored_key(key: str) -> str:
    return DERIVED[key][0] if key in DERIVED else key


def limits(key: str) -> tuple[float, float]:
    low, high = FIELDS[key].metadata[:2]
    return low.ge, high.le


def hint(key: str, name: Literal["unit", "log_from"]) -> Any:
    """What `quantity` was told about a key, or None."""
    extra = FIELDS[key].json_schema_extra
    return extra[name] if isinstance(extra, dict) else None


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


def _validated(data: Any) -> Scene:
    try:
        return Scene.model_validate(data)
    except ValidationError as error:
        problems = dict.fromkeys(_explained(detail) for detail in error.errors())
        raise InputError("; ".join(list(problems)[:4])) from None


def _explained(detail: ErrorDetails) -> str:
    key = ".".join(part for part in detail["loc"] if isinstance(part, str))
    given = json.dumps(detail["input"], default=repr, ensure_ascii=False)[:60]
    match detail["type"]:
        case "extra_forbidden" if key in DERIVED:
            return f"{key}: is never stored; give {DERIVED[key][0]} in a file, or use --set"
        case "extra_forbidden" if key in FIELDS:
            section, name = key.split(".")
            return f'{key}: a file nests its keys; write {{"{section}": {{"{name}": {given}}}}}'
        case "extra_forbidden":
            return _unknown_key(key)
        case "model_type":
            return f"{key or 'a preset'}: must be a JSON object in braces, not {given}"
        case "string_pattern_mismatch" if key.endswith("color"):
            return f'{key}: must be an sRGB hex colour such as "#99b3d9", not {given}'
        case "missing" | "too_long" | "tuple_type":
            return f"{key}: must be three numbers, [x, y, z], not {given}"
        case "value_error":
            return f"{key}: {detail['ctx']['error']}"
        case "greater_than_equal" | "less_than_equal" if isinstance(detail["loc"][-1], str):
            low, high = limits(key)
            return f"{key}: must be from {low:,.10g} to {high:,.10g}, not {given}"
    return f"{key}: {detail['msg'].replace('Input should', 'must')}, not {given}"


def _unknown_key(key: str) -> str:
    known = [*FIELDS, *DERIVED]
    near = [name for name in known if name.endswith(f".{key}")]
    near += difflib.get_close_matches(str(key)[:80].lower(), [*known, *Scene.model_fields], 1)
    if near and near[0] == key:
        return f"{key}: is a group of keys; name one, such as {next(k for k in known if k.startswith(key))}"
    return f"{str(key)[:80]}: unknown key" + (f"; did you mean {near[0]}?" if near else "")
