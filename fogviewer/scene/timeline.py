"""A scene between its moments."""

from collections.abc import Callable, Mapping
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from fogviewer.errors import InputError
from fogviewer.scene import drift, keys, placing
from fogviewer.scene.flight import Flight
from fogviewer.scene.moments import Blend, Changes, Moment, blend_of
from fogviewer.settings import compass
from fogviewer.settings.color import hex_from_srgb, linear_from_hex, srgb_from_linear

if TYPE_CHECKING:
    from fogviewer.scene.scene import Scene

_Scene = TypeVar("_Scene", bound="Scene")

_VIEW = "camera.position", "camera.target"
# What these keys mean by null, for blending to and from it.
_WHEN_NULL: dict[str, Callable[["Scene"], Any]] = {
    "haze.color": lambda scene: scene.fog.color,
    "fog.end_distance": lambda _: 1e6,
}


class _Plan(NamedTuple):
    seconds: list[float]  # in order
    scenes: list[Any]  # one for each, with no timeline
    keys: dict[str, Blend]  # stored ones, that some moment sets
    moments: tuple[Moment, ...]  # as listed, each with the values that it takes from the rest of the preset


def check(scene: "Scene") -> None:
    """That every moment can be met, and reached from the one before."""
    if scene.timeline:
        _plan(scene)


@lru_cache(4)
def _plan(scene: "Scene") -> _Plan:
    bare, found = scene.model_copy(update={"timeline": ()}), {}
    order = sorted(enumerate(scene.timeline), key=lambda item: item[1].seconds)
    scenes = []
    for index, moment in order:
        try:
            for key in moment.set:
                stored, blend = _stored(bare, key), blend_of(key) or "evenly"
                found[stored.rstrip(".012") if blend == "direction" else stored] = blend  # which turns as a whole
            scenes.append(bare.changed(placing.as_far_as_known(bare, moment.set)))
        except InputError as error:
            raise InputError(f"timeline.{index}.set: {error}") from None
    for (_, first), (index, second) in pairwise(order):
        if first.seconds == second.seconds:
            raise InputError(f"timeline.{index}.seconds: two moments are at {first.seconds:g} s; move one of them")
    for key in (key for key, blend in found.items() if blend != "sun" and key not in _WHEN_NULL):
        if len({one.get(key) is None for one in scenes}) > 1:
            raise InputError(f"timeline: {key} cannot blend to or from null; give it a number in every moment")
    met = {index: one for (index, _), one in zip(order, scenes, strict=True)}
    moments = tuple(_completed(moment, met[index], found) for index, moment in enumerate(scene.timeline))
    return _Plan([moment.seconds for _, moment in order], scenes, found, moments)


def _completed(moment: Moment, met: "Scene", blends: Mapping[str, Blend]) -> Moment:
    """Taking a scene at a time overwrites the preset's own values, so a moment keeps those that it relies on."""
    needed = [key for key, blend in blends.items() if blend not in ("camera", "sun")]
    if "camera" in blends.values():  # A flight moves both points, whichever of them is set.
        needed += _VIEW
    if "sun" in blends.values():
        needed += ["sun.time"] if met.sun.time else placing.ANGLES
    own = {_stored_name(met, key) for key in moment.set}
    lacking = {key: met.get(key) for key in needed if own.isdisjoint((key, key.rpartition(".")[0]))}
    return moment.model_copy(update={"set": Changes(lacking | moment.set)}) if lacking else moment


def _stored_name(scene: "Scene", key: str) -> str:
    return scene.DERIVED[key][0] if key in scene.DERIVED else placing.ON_EARTH.get(key, key)


def _stored(scene: "Scene", key: str) -> str:
    stored = _stored_name(scene, key)
    keys.value_at(scene, stored)  # It names an unknown key, or an item that is not there.
    if not blend_of(key):
        raise InputError(f"{key} cannot blend, so a moment cannot set it; set it for the whole preset instead")
    return stored


def with_cameras_moved(scene: _Scene, stretch: Any, lift: Any = 0) -> _Scene:
    """Its own camera and its moments', for land that has been stretched under them."""

    def moved(changes: Mapping[str, Any]) -> dict[str, Any]:
        points = changes.keys() & _VIEW
        return {**changes} | {key: np.round(np.multiply(changes[key], stretch) + lift, 3).tolist() for key in points}

    own = moved({f"camera.{key}": point for key, point in scene.camera if key != "fov"})
    return scene.changed(own | {"timeline": [dict(one) | {"set": moved(one.set)} for one in scene.timeline]})


def undated(scene: "Scene") -> list[dict[str, Any]]:
    """Its moments with the sun's angles in the place of a time, for land that does not say where it lies."""
    moments: list[dict[str, Any]] = [dict(moment) | {"set": dict(moment.set)} for moment in scene.timeline]
    for moment in moments:
        if moment["set"].pop("sun.time", None):
            then = scene.at(moment["seconds"])
            moment["set"] |= {key: then.get(key) for key in placing.ANGLES}
    return moments


def keys_set(scene: "Scene") -> list[str]:
    return list(_plan(scene).keys)


def overridden(scene: "Scene", key: str) -> list[str]:
    """The stored keys, at or within this one, whose values `at` does not take from the rest of the preset."""
    key, timed = _stored_name(scene, key), ["time", *keys_set(scene)]
    if "sun.time" in timed:
        timed += placing.ANGLES
    elif any(angle in timed for angle in placing.ANGLES):
        timed.append("sun.time")
    if any(name in timed for name in drift.BLOWING):
        timed += drift.SHIFTS
    if any(f"{key}.".startswith(f"{name}.") for name in timed):
        return [key]
    return [name for name in timed if name.startswith(f"{key}.")]


def at(scene: _Scene, seconds: float) -> _Scene:
    if not scene.timeline:
        return scene.changed({"time": seconds})
    times, scenes, blends, moments = _plan(scene)
    last = int(np.clip(np.searchsorted(times, seconds), 0, len(times) - 1))
    changes: dict[str, Any] = {"time": seconds}
    first, second = scenes[last if seconds >= times[last] else max(last - 1, 0)], scenes[last]
    if first is not second:
        share = (seconds - times[last - 1]) / (times[last] - times[last - 1])
        for key, blend in blends.items():
            if blend not in ("camera", "sun") and first.get(key) != second.get(key):
                start, end = (_WHEN_NULL[key](one) if one.get(key) is None else one.get(key) for one in (first, second))
                changes[key] = _blended(start, end, share, blend)
        changes |= _sun_between(first, second, share)
        flight = _flight(tuple(times), tuple(one.camera for one in scenes), placing.Ground.of(scene))
        changes |= dict(zip(_VIEW, flight.at(seconds), strict=True))
    if not blends.keys().isdisjoint(drift.BLOWING):
        winds = [one.wind for one in scenes]
        for key, blown in zip(drift.SHIFTS, drift.shift_at(times, winds, seconds), strict=True):
            # The preset's own shift is that of the time at which it was taken, so only the moments' counts.
            changes[key] = blown + (changes.get(key, first.get(key)) if key in blends else 0)
        if len({wind.grain for wind in winds}) > 1 and first.wind.pattern_direction is None:
            changes["wind.pattern_direction"] = winds[0].direction
    return first.changed(changes).model_copy(update={"timeline": moments})


_flight = lru_cache(2)(Flight)


def _blended(first: Any, second: Any, share: float, blend: Blend) -> Any:
    if blend == "direction" and isinstance(first, tuple):
        return compass.between(first, second, share).tolist()
    if isinstance(first, tuple):
        return [_blended(a, b, share, blend) for a, b in zip(first, second, strict=True)]
    if blend == "colour":
        return hex_from_srgb(srgb_from_linear((1 - share) * linear_from_hex(first) + share * linear_from_hex(second)))
    if blend == "bearing":
        return (first + share * compass.turn(first, second)) % 360
    by_ratio = blend == "by ratio" and first * second > 0  # From nothing there is no ratio.
    value = first * (second / first) ** share if by_ratio else first + share * (second - first)
    return min(max(value, min(first, second)), max(first, second))


def _sun_between(first: "Scene", second: "Scene", share: float) -> dict[str, Any]:
    if first.sun.time and second.sun.time:
        start, end = (datetime.fromisoformat(time) for time in (first.sun.time, second.sun.time))
        return {"sun.time": start + share * (end - start)}
    bodies = {"sun": [(one.sun.azimuth, one.sun.elevation) for one in (first, second)]}
    if any((one.moon.azimuth, one.moon.elevation) != (None, None) for one in (first, second)):
        bodies["moon"] = [one.moon.angles(one.sun) for one in (first, second)]
    changes = {}
    for name, (start_angles, end_angles) in bodies.items() if any(a != b for a, b in bodies.values()) else ():
        changes[f"{name}.azimuth"] = _blended(start_angles[0], end_angles[0], share, "bearing")
        changes[f"{name}.elevation"] = _blended(start_angles[1], end_angles[1], share, "evenly")
    return changes
