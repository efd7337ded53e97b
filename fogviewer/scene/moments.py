"""What a moment of the timeline may hold, and how each of its keys blends."""

import re
from typing import Annotated, Any, Literal, NoReturn

from pydantic import AfterValidator, Field

from fogviewer.settings.parameters import Section, quantity

MAX_MOMENTS = 64
Blend = Literal["evenly", "by ratio", "bearing", "direction", "colour", "camera", "sun"]

# The first pattern that a key matches decides. Any other key cannot blend.
_BLENDS: dict[str, Blend] = {
    r"camera\.(position|target|stand|face)(\.[012])?": "camera",
    r"sun\.(time|azimuth|elevation)|moon\.(azimuth|elevation)": "sun",
    r"(fog|haze)\.(density|falloff|visibility|height)|fog\.feature_size|sun\.glow_exponent": "by ratio",
    r"volumes\.\d+\.(density|size(\.[012])?)|models\.\d+\.scale": "by ratio",
    r"wind\.(pattern_)?direction|(volumes|models)\.\d+\.heading": "bearing",
    r"(fog|sun)\.(color|tint)|sky\.(zenith|horizon)_color": "colour",
    r"(fog|haze)\.base_height|fog\.(anisotropy|start_distance|max_opacity|billows|wisps|follow_ground)": "evenly",
    r"haze\.blueness|wind\.speed|(sun|sky)\.strength|sun\.(glow_strength|shaft_darkness)|sky\.clouds": "evenly",
    r"wind\.shift_(east|south)|camera\.fov|render\.exposure|water\.level|terrain\.snow(_line)?": "evenly",
    r"volumes\.\d+\.softness|(volumes|models)\.\d+\.position(\.[012])?": "evenly",
    r"fog\.indoors|moon\.strength|road\.(width|(start|end)(\.[012])?)": "evenly",
    r"lamps\.\d+\.(position(\.[012])?|cone|softness|radius|in_fog|post)": "evenly",
    r"fog\.(from_sky|ramp\.\d+\.distance)": "evenly",
    r"fog\.end_distance": "by ratio",
    r"haze\.color|fog\.ramp\.\d+\.color": "colour",
    r"sky\.image_heading": "bearing",
    r"lamps\.\d+\.candela": "by ratio",
    r"lamps\.\d+\.color": "colour",
    r"lamps\.\d+\.direction(\.[012])?": "direction",
}
_PATTERN = re.compile("|".join(f"(?P<kind{at}>{pattern})" for at, pattern in enumerate(_BLENDS)), re.ASCII)


def blend_of(key: str) -> Blend | None:
    found = _PATTERN.fullmatch(key)
    return list(_BLENDS.values())[int(str(found.lastgroup)[4:])] if found else None


class Changes(dict[str, Any]):
    """It never changes, so a Scene that holds it can be hashed."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __setitem__(self, *_: Any) -> NoReturn:
        raise TypeError("a Scene is immutable; use Scene.changed")

    def __reduce__(self) -> tuple[type, tuple[dict[str, Any]]]:
        return Changes, (dict(self),)


def _frozen(changes: dict[str, Any]) -> Changes:
    for key, value in changes.items():
        if isinstance(value, dict):
            raise ValueError(f'{key[:60]}: a moment names its keys with dots, as in "fog.density"')
        if isinstance(value, list | tuple) and not all(type(part) in (int, float) for part in value):
            raise ValueError(f"{key[:60]} cannot blend, so a moment cannot set it")
    return Changes({key: tuple(value) if isinstance(value, list) else value for key, value in changes.items()})


class Moment(Section):
    name: str = Field("", max_length=80)
    """What it is called."""
    seconds: float = quantity(0.0, 0, 100_000, "s")
    """When it is met."""
    set: Annotated[dict[str, Any], Field(max_length=1000), AfterValidator(_frozen)] = Field({}, validate_default=True)
    """The keys that it changes, with their values. Any other key is as in the rest of the preset."""
