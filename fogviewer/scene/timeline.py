"""A scene between its moments."""

import math
from collections.abc import Mapping
from datetime import datetime
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from fogviewer.errors import InputError
from fogviewer.scene import keys, placing
from fogviewer.scene.color import hex_from_srgb, linear_from_hex, srgb_from_linear
from fogviewer.scene.flight import Flight
from fogviewer.scene.moments import Blend, blend_of

if TYPE_CHECKING:
    from fogviewer.scene.scene import Scene

_Scene = TypeVar("_Scene", bound="Scene")


class _Plan(NamedTuple):
    seconds: list[float]  # in order
    scenes: list[Any]  # one for each, with no timeline
    keys: dict[str, Blend]  # stored ones, that some moment sets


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
                found[_stored(bare, key)] = blend_of(key) or "evenly"
            scenes.append(bare.changed(placing.as_far_as_known(bare, moment.set)))
        except InputError as error:
            raise InputError(f"timeline.{index}.set: {error}") from None
    for (_, first), (index, second) in pairwise(order):
        if first.seconds == second.seconds:
            raise InputError(f"timeline.{index}.seconds: two moments are at {first.seconds:g} s; move one of them")
    for key in (key for key, blend in found.items() if blend != "sun"):
        if len({one.get(key) is None for one in scenes}) > 1:
            raise InputError(f"timeline: {key} cannot blend to or from null; give it a number in every moment")
    return _Plan([moment.seconds for _, moment in order], scenes, found)


def _stored(scene: "Scene", key: str) -> str:
    stored = scene.DERIVED[key][0] if key in scene.DERIVED else placing.ON_EARTH.get(key, key)
    keys.value_at(scene, stored)  # It names an unknown key, or an item that is not there.
    if not blend_of(key):
        raise InputError(f"{key} cannot blend, so a moment cannot set it; set it for the whole preset instead")
    return stored


def with_cameras_moved(scene: _Scene, stretch: Any, lift: Any = 0) -> _Scene:
    """Its own camera and its moments', for land that has been stretched under them."""

    def moved(changes: Mapping[str, Any]) -> dict[str, Any]:
        points = changes.keys() & {"camera.position", "camera.target"}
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


def at(scene: _Scene, seconds: float) -> _Scene:
    if not scene.timeline:
        return scene.changed({"time": seconds})
    times, scenes, blends = _plan(scene)
    last = int(np.clip(np.searchsorted(times, seconds), 0, len(times) - 1))
    changes: dict[str, Any] = {"time": _wind_time(times, [one.wind.speed for one in scenes], seconds)}
    first, second = scenes[last if seconds >= times[last] else max(last - 1, 0)], scenes[last]
    if first is not second:
        share = (seconds - times[last - 1]) / (times[last] - times[last - 1])
        for key, blend in blends.items():
            if blend not in ("camera", "sun") and first.get(key) != second.get(key):
                changes[key] = _blended(first.get(key), second.get(key), share, blend)
        changes |= _sun_between(first, second, share)
        flight = _flight(tuple(times), tuple(one.camera for one in scenes), placing.Ground.of(scene))
        changes |= dict(zip(("camera.position", "camera.target"), flight.at(seconds), strict=True))
    return first.changed(changes).model_copy(update={"timeline": scene.timeline})


_flight = lru_cache(2)(Flight)


def _blended(first: Any, second: Any, share: float, blend: Blend) -> Any:
    if isinstance(first, tuple):
        return [_blended(a, b, share, blend) for a, b in zip(first, second, strict=True)]
    if blend == "colour":
        return hex_from_srgb(srgb_from_linear((1 - share) * linear_from_hex(first) + share * linear_from_hex(second)))
    if blend == "bearing":
        return (first + share * ((second - first + 180) % 360 - 180)) % 360
    by_ratio = blend == "by ratio" and first * second > 0  # From nothing there is no ratio.
    value = first * (second / first) ** share if by_ratio else first + share * (second - first)
    return min(max(value, min(first, second)), max(first, second))


def _sun_between(first: "Scene", second: "Scene", share: float) -> dict[str, Any]:
    if first.sun.time and second.sun.time:
        start, end = (datetime.fromisoformat(time) for time in (first.sun.time, second.sun.time))
        return {"sun.time": start + share * (end - start)}
    bodies = {"sun": [(one.sun.azimuth, one.sun.elevation) for one in (first, second)]}
    if any(value is not None for one in (first, second) for _, value in one.moon):
        bodies["moon"] = [one.moon.angles(one.sun) for one in (first, second)]
    changes = {}
    for name, (start_angles, end_angles) in bodies.items() if any(a != b for a, b in bodies.values()) else ():
        changes[f"{name}.azimuth"] = _blended(start_angles[0], end_angles[0], share, "bearing")
        changes[f"{name}.elevation"] = _blended(start_angles[1], end_angles[1], share, "evenly")
    return changes


def _wind_time(times: list[float], speeds: list[float], seconds: float) -> float:
    """The pattern has gone its speed times this. If the speed changes, that must be the distance really blown."""
    speed = float(np.interp(seconds, times, speeds))
    if len(set(speeds)) == 1 or not speed or not math.isfinite(seconds):
        return seconds
    steps = [0, *(time for time in times if time < seconds), seconds]
    return float(np.clip(np.trapezoid(np.interp(steps, times, speeds), steps) / speed, -1e6, 1e6))
