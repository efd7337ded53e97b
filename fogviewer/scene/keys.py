"""Dotted keys, such as fog.density or camera.position.1: what they name, and what is wrong with their values."""

import difflib
import json
import re
from collections.abc import Iterator
from functools import cache
from typing import Any, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic.fields import FieldInfo
from pydantic_core import ErrorDetails

from fogviewer.errors import InputError

ANY_INDEX = "N"  # as in volumes.N.density


@cache
def declared(model: type[BaseModel]) -> dict[str, FieldInfo]:
    """Every key that holds a value or a list, and then the keys of that list's items."""
    return dict(_declared(model, ""))


def _declared(model: type[BaseModel], prefix: str) -> Iterator[tuple[str, FieldInfo]]:
    for name, field in model.model_fields.items():
        if _is_model(field.annotation):
            yield from _declared(field.annotation, f"{prefix}{name}.")  # type: ignore[arg-type]
        else:
            yield prefix + name, field
            if item := _item_model(field):
                yield from _declared(item, f"{prefix}{name}.{ANY_INDEX}.")


def _is_model(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, BaseModel)


def _item_model(field: FieldInfo) -> type[BaseModel] | None:
    first = get_args(field.annotation)[0] if get_origin(field.annotation) is tuple else None
    return first if _is_model(first) else None


def _can_be_list(kind: Any) -> bool:
    return get_origin(kind) is tuple or any(map(_can_be_list, get_args(kind)))


def _is_index(part: str) -> bool:
    return part.isascii() and part.isdecimal() and len(part) < 10


def field_of(model: type[BaseModel], key: str) -> FieldInfo:
    """For an item of a list, or one number of a point, that of the whole list or point."""
    known, parts = declared(model), str(key).split(".")
    pattern = ".".join(ANY_INDEX if _is_index(part) else part for part in parts)
    whole = known.get(pattern.removesuffix(f".{ANY_INDEX}"))
    if ANY_INDEX in parts or not whole or (pattern not in known and not _can_be_list(whole.annotation)):
        raise InputError(_unknown(model, str(key)))
    return whole


def bounds(field: FieldInfo) -> tuple[float, float]:
    low, high = field.metadata[:2]
    return low.ge, high.le


def value_at(root: BaseModel, key: str) -> Any:
    field_of(type(root), key)
    value: Any = root
    for depth, part in enumerate(parts := key.split(".")):
        if _is_index(part) and not isinstance(value, tuple):
            raise InputError(f"{'.'.join(parts[:depth])}: is {_shown(value)}, which has no {part}")
        value = value[_index(parts, depth, len(value), 0)] if isinstance(value, tuple) else getattr(value, part)
    return value


def put(model: type[BaseModel], data: dict[str, Any], key: str, value: Any) -> None:
    """Into a model's dump. The index after a list's last adds an item, and null in an item's place removes it."""
    if found := re.fullmatch(r"timeline\.(\d{1,9})\.set\.(.+)", str(key), re.ASCII):  # Its keys have dots of their own.
        moments, index = data["timeline"], int(found[1])
        own = moments[index].get("set", {}) if index < len(moments) else {}
        key, value = f"timeline.{index}.set", {**own, found[2]: value}
    field, parts = field_of(model, key), key.split(".")
    holder: Any = data
    for depth, part in enumerate(parts):
        last = depth == len(parts) - 1
        place: int | str = part
        if _is_index(part):
            of_items = not last or _item_model(field) is not None
            place = _index(parts, depth, len(holder), spare=of_items and not (last and value is None))
            if place == len(holder):
                holder.append({})
            if last and of_items and value is None:
                del holder[place]
                return
        if last:
            holder[place] = value
            return
        # A copy, which can be changed, and which leaves a value that the caller gave as it was.
        path = ".".join(parts[: depth + 1])
        inner = holder[place] if isinstance(place, int) or place in holder else field_of(model, path).default
        wanted = (list, tuple) if _is_index(parts[depth + 1]) else dict
        if not isinstance(inner, wanted):
            raise InputError(f"{path}: is {_shown(inner)}, which has no {parts[depth + 1]}")
        holder[place] = dict(inner) if isinstance(inner, dict) else list(inner)
        holder = holder[place]


def _index(parts: list[str], depth: int, count: int, spare: int) -> int:
    if (index := int(parts[depth])) >= count + spare:
        advice = f"; the next is {count}" if spare else ""
        raise InputError(f"{'.'.join(parts)}: {'.'.join(parts[:depth])} has {count}, counted from 0{advice}")
    return index


def explained(model: type[BaseModel], error: ValidationError) -> InputError:
    problems = dict.fromkeys(_explained(model, detail) for detail in error.errors()[:20])
    return InputError("; ".join(list(problems)[:4]))


def _shown(value: Any) -> str:
    return json.dumps(value, default=repr, ensure_ascii=False)[:60]


def _explained(model: type[BaseModel], detail: ErrorDetails) -> str:
    key, given = ".".join(map(str, detail["loc"])), _shown(detail["input"])
    of_point = bool(detail["loc"]) and isinstance(detail["loc"][-1], int)
    derived: dict[str, tuple[str, float]] = getattr(model, "DERIVED", {})
    match detail["type"]:
        case "extra_forbidden" if key in derived:
            return f"{key}: is never stored; give {derived[key][0]} in a file, or use --set"
        case "extra_forbidden" if key in getattr(model, "ON_EARTH", ()):
            return f"{key}: is never stored; give {model.ON_EARTH[key]} in a file, or use --set"  # type: ignore[attr-defined]
        case "extra_forbidden" if key in declared(model) and key.count(".") == 1:
            section, name = key.split(".")
            return f'{key}: a file nests its keys; write {{"{section}": {{"{name}": {given}}}}}'
        case "extra_forbidden":
            return _unknown(model, key)
        case "model_type":
            return f"{key or 'a preset'}: must be a JSON object in braces, not {given}"
        case "string_pattern_mismatch" if key.endswith(("color", "tint")):
            return f'{key}: must be an sRGB hex colour such as "#99b3d9", not {given}'
        case "missing" if not of_point:
            return f"{key}: must be given"
        case "too_long" if _item_model(field_of(model, key)):
            return f"{key}: can hold {detail['ctx']['max_length']} items, not {len(detail['input']):,}"
        case "tuple_type" if _item_model(field_of(model, key)):
            return f"{key}: must be a list in square brackets, not {given}"
        case "missing" | "too_long" | "tuple_type":
            return f"{key.rpartition('.')[0] if of_point else key}: must be three numbers, [x, y, z], not {given}"
        case "value_error":
            return f"{key}: {detail['ctx']['error']}"
        case "greater_than_equal" | "less_than_equal" if not of_point:
            low, high = bounds(field_of(model, key))
            return f"{key}: must be from {low:,.10g} to {high:,.10g}, not {given}"
    return f"{key}: {detail['msg'].replace('Input should', 'must')}, not {given}"


def _unknown(model: type[BaseModel], key: str) -> str:
    index = next((part for part in key.split(".") if _is_index(part)), "0")
    known = [
        name.replace(f".{ANY_INDEX}.", f".{index}.")
        for name in (*declared(model), *getattr(model, "DERIVED", ()), *getattr(model, "ON_EARTH", ()))
    ]
    near = [name for name in known if name.endswith(f".{key}")]
    near += difflib.get_close_matches(key[:80].lower(), [*known, *model.model_fields], 1)
    if inside := [name for name in known if name.startswith(f"{key}.")]:
        return f"{key}: is a group of keys; name one, such as {inside[0]}"
    return f"{key[:80]}: unknown key" + (f"; did you mean {near[0]}?" if near else "")
