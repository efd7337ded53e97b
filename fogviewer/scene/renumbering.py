"""Keys name a list's items by index. These keep them on the same item when the list changes."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

NewIndex = Callable[[int], int | None]  # for an old one; None if that item has gone


def removal(key: str, value: Any) -> tuple[str, NewIndex] | None:
    """If this change removes an item, the name of its list and where the others go."""
    if value is not None or not (found := re.fullmatch(r"(\w+|fog\.ramp)\.(\d{1,9})", str(key), re.ASCII)):
        return None
    gone = int(found[2])
    return found[1], lambda index: None if index == gone else index - (index > gone)


def replacement(old: Sequence[object], new: Sequence[object]) -> NewIndex:
    """An item is followed to its equal. One that has none was edited if its place is still free, and else removed."""
    places = {at: at for at, item in enumerate(old) if len(old) == len(new) and item == new[at]}
    for at, item in enumerate(old):
        equals = [place for place, other in enumerate(new) if other == item and place not in places.values()]
        if equals:
            places.setdefault(at, equals[0])
    edited = set(range(min(len(old), len(new)))) - places.keys() - set(places.values())
    return (places | {at: at for at in edited}).get


def renumbered(changes: Mapping[str, Any], name: str, new_index: NewIndex) -> dict[str, Any]:
    """Less the keys of items that have gone."""
    kept = {}
    for key, value in changes.items():
        if not (found := re.fullmatch(rf"{name}\.(\d{{1,9}})(\..+)?", str(key), re.ASCII)):
            kept[key] = value
        elif (index := new_index(int(found[1]))) is not None:
            kept[f"{name}.{index}{found[2] or ''}"] = value
    return kept


def in_moments(moments: Any, name: str, new_index: NewIndex) -> Any:
    """For a timeline's plain data. Whatever is malformed is left for validation to name."""
    if not isinstance(moments, list | tuple):
        return moments
    return [
        one | {"set": renumbered(one["set"], name, new_index)}
        if isinstance(one, dict) and isinstance(one.get("set"), dict)
        else one
        for one in moments
    ]


def repeatable(changes: Mapping[str, Any], *lists: str) -> dict[str, Any]:
    """Changes that were made once, in a form that removes no second item of these lists if it is made again."""
    kept: dict[str, Any] = {}
    for key, value in changes.items():
        if (removed := removal(key, value)) and removed[0] in lists and removed[0] not in kept:
            kept = renumbered(kept, *removed)
        else:
            kept[key] = value
    return kept
