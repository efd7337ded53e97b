"""The settings that every shader target takes as one value. Each language's struct and blend come from here."""

import math
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np

from fogviewer.export.conversion import MOST_LAMPS, QUALITIES, Subject, Tier
from fogviewer.render.form import form_colors
from fogviewer.scene import Scene, drift
from fogviewer.scene.daylight import daylight
from fogviewer.scene.lamps import daylight_gain
from fogviewer.scene.light import as_lit_by_the_hour, fog_struct, shadow_angles
from fogviewer.scene.style import gradient_struct, ramp_struct
from fogviewer.settings import compass
from fogviewer.settings.color import linear_from_hex
from fogviewer.settings.parameters import MAX_STOPS, MAX_VOLUMES
from fogviewer.terrain.heightfield import Heightfield


class Field(NamedTuple):
    kind: Literal["number", "ratio", "switch", "color", "vector", "direction", "count"]  # A ratio blends by ratio.
    remark: str

    @property
    def is_vector(self) -> bool:
        return self.kind in ("color", "vector", "direction")


_SMOOTH = {
    "Fog": {
        "density": Field("ratio", "1/m, at the base height"),
        "falloff": Field("ratio", "1/m; 0 is plain distance fog"),
        "base_height": Field("number", "m"),
        "constant_below_base": Field("switch", "1 gives a sea of fog"),
        "surface_model": Field("switch", "1 goes by a surface's height alone"),
        "start_distance": Field("number", "m of clear air in front of the eye"),
        "max_opacity": Field("number", "0 to 1"),
    },
    "Haze": {
        "haze_density": Field("ratio", "1/m, at its base height"),
        "haze_falloff": Field("ratio", "1/m"),
        "haze_base_height": Field("number", "m"),
        "haze_constant_below_base": Field("switch", "1 keeps it even below that"),
        "haze_tint": Field("vector", "its density in each channel, relative to green"),
    },
    "Picked colours": {
        "color": Field("color", "of anything fully fogged, away from the sun"),
        "glow_color": Field("color", "added when looking straight at the sun"),
        "glow_exponent": Field("ratio", "higher is tighter"),
        "sun_direction": Field("direction", "toward the sun, for lit fog too"),
    },
    "Lit fog": {
        "lit": Field("number", "1 takes the fog's colour from the light, and 0 from the picked colours"),
        "sun_light": Field("color", "what white ground sends back when it faces the sun"),
        "sky_light": Field("color", "what white ground sends back of the whole sky"),
        "tint": Field("color", "multiplies the fog's light"),
        "anisotropy": Field("number", "0 to 0.95: how tightly it glows round the sun"),
        "ground_height": Field("number", "m: the lowest ground, where the fog ends"),
        "sunlit": Field("number", "the share of the fog that is not in the land's shadow"),
        "sun_sharpness": Field("number", "1 for a sun or a moon, and 0 for the glow of dusk"),
        "sky_everywhere": Field("vector", "the sky's own radiance, as a multiple of its light,"),
        "sky_low": Field("vector", "what is added to that at the horizon,"),
        "sky_sunward": Field("vector", "and what is added there on its bright side"),
        "sky_turn": Field("number", "radians from the light's bearing to that side"),
    },
    "World": {
        "metres_per_unit": Field("ratio", "for positions; the lengths above are always metres"),
        "up": Field("direction", "a unit vector"),
        "exposure": Field("ratio", "multiplies the fog's light"),
    },
}
_STOP = {"color": Field("color", "at that distance"), "distance": Field("number", "m")}
_STYLED = {
    "Ramp": {
        "ramp": Field("number", "1 takes the picked colour from these stops, which are in order"),
        **{f"stop_{at}_{name}": field for at in range(MAX_STOPS) for name, field in _STOP.items()},
    },
    "Style": {
        "haze_colored": Field("number", "1 gives the haze the next colour"),
        "haze_color": Field("color", "of anything that the haze alone hides"),
        "end_distance": Field("ratio", "m at which things have faded into the sky"),
        "from_sky": Field("number", "how far the fog takes its colour from this sky"),
        "sky_zenith": Field("color", "overhead"),
        "sky_horizon": Field("color", "at the horizon"),
        "sky_flush": Field("color", "added round the sun"),
    },
}
_MARCHED = {
    "Form": {
        "billows": Field("number", "m from trough to crest"),
        "wisps": Field("number", "0 to 1: how far the fog is torn"),
        "feature_size": Field("ratio", "m across one billow or wisp"),
        "stretch": Field("ratio", "of the wisps, upward"),
        "form_contrast": Field("vector", "the share of the picked colour that counts as sunlight"),
        "form_shade": Field("vector", "how much each channel darkens in the billows' shade"),
        "follow_ground": Field("number", "the share of the ground's height that lifts the fog"),
        "ground_low": Field("vector", "the place of the ground texture's first corner, at the height of its 0"),
        "ground_high": Field("vector", "its opposite corner, at the height of its 1"),
    },
    "Wind": {
        "wind": Field("vector", "m/s"),
        "time": Field("number", "s for which it has blown"),
        "drift": Field("vector", "m that it had carried the fog before that"),
        "grain": Field("direction", "along which wisps are drawn out"),
    },
    "Marching": {
        "quality": Field("ratio", "times the fewest steps: 1 is low, 2 medium and 4 high"),
        "jitter": Field("number", "0 to 1, and best different for each pixel"),
        "sun_shadows": Field("switch", "1 if the sun's shadows can be looked up"),
        "shafts": Field("switch", "1 puts those in all the air"),
        "shaft_darkness": Field("number", "the share of the picked colour that a shadow takes"),
        "bank_count": Field("count", "how many of the banks are used"),
        "lamp_count": Field("count", "how many of the lamps shine"),
        "east": Field("direction", "a unit vector"),
        "south": Field("direction", "a unit vector"),
    },
}
# The items of the two lists. Each packs into three four-vectors, in this order.
ITEMS = {
    "bank": {
        "position": Field("vector", "its centre"),
        "density": Field("number", "1/m that it adds; a clearing's is negative"),
        "size": Field("vector", "m: its whole width, height and length"),
        "softness": Field("number", "0 to 1"),
        "heading": Field("number", "degrees clockwise from north"),
        "box": Field("switch", "0 is an ellipsoid"),
    },
    "lamp": {
        "position": Field("vector", "of its bulb"),
        "radius": Field("number", "m"),
        "direction": Field("vector", "of its beam"),
        "cone": Field("number", "degrees; 360 shines all round"),
        "light": Field("color", "its intensity: white ground 1 m away sends back this, over pi"),
        "softness": Field("number", "the share of the cone over which it fades"),
    },
}
# What an item has where a game leaves something out. As they stand, they do nothing.
SPARE_ITEMS: dict[str, dict[str, Any]] = {
    "bank": {"position": [0, 0, 0], "density": 0, "size": [1, 1, 1], "softness": 0.7, "heading": 0, "box": 0},
    "lamp": {
        "position": [0, 0, 0],
        "radius": 0.1,
        "direction": [0, -1, 0],
        "cone": 360,
        "light": [0, 0, 0],
        "softness": 0.7,
    },
}
MOST = {"bank": MAX_VOLUMES, "lamp": MOST_LAMPS}
_NO_END = 1e8  # m


def groups(tier: Tier) -> dict[str, dict[str, Field]]:
    return {title: group for part in (_SMOOTH, _STYLED, _MARCHED)[: tier + 1] for title, group in part.items()}


def fields(tier: Tier) -> dict[str, Field]:
    return {name: field for group in groups(tier).values() for name, field in group.items()}


@cache
def slots(tier: Tier) -> dict[str, int]:
    """Each field's place in an array of four-vectors: a vector and a number to each, and then the other numbers.

    Every tier starts with the slots of the one before.
    """
    before, first = (slots(Tier(tier - 1)), 4 * packed(Tier(tier - 1))) if tier else ({}, 0)
    own = {name: field for name, field in fields(tier).items() if name not in before}
    vectors, numbers = ([name for name, field in own.items() if field.is_vector == which] for which in (True, False))
    return (
        before
        | {name: first + 4 * at for at, name in enumerate(vectors)}
        | {
            name: first + (4 * at + 3 if at < len(vectors) else 3 * len(vectors) + at)
            for at, name in enumerate(numbers)
        }
    )


def packed(tier: Tier) -> int:
    """How many four-vectors."""
    return max(slots(tier).values()) // 4 + 1


Values = dict[str, Any]  # a float or a list of three for each field and, when marched, "banks" and "lamps"


def values_of(subject: Subject) -> Values:
    scene: Scene = subject.scene if subject.tier == Tier.MARCHED else subject.smooth
    fog, axes = fog_struct(scene), subject.space.axes
    light = daylight(scene.sun, scene.sky, scene.moon, subject.sky_light)
    bearing, elevation = shadow_angles(scene)
    sky = np.maximum(light.sky, 1e-12)
    found = {
        **fog,
        **fog["fog"],
        **{f"haze_{name}": value for name, value in fog["haze"].items()},
        "sun_direction": axes @ compass.direction(bearing, elevation),
        "lit": scene.fog.lit,
        "sun_light": light.key,
        "sky_light": sky,
        "tint": linear_from_hex(scene.fog.tint),
        "anisotropy": scene.fog.anisotropy,
        "ground_height": subject.land.lowest,
        "sunlit": subject.sunlit * subject.sunlit_scale,
        "sun_sharpness": light.sharpness,
        **dict(zip(("sky_everywhere", "sky_low", "sky_sunward"), light.soft_sky / sky, strict=True)),
        "sky_turn": math.radians((scene.sun.azimuth - bearing + 180) % 360 - 180) * np.linalg.det(axes),
        "metres_per_unit": subject.space.metres,
        "up": axes[:, 1],
        "exposure": 2**scene.render.exposure,
        **_style(scene, subject),
    }
    if subject.tier < Tier.MARCHED:
        return _rounded(found, fields(subject.tier))
    lists = {
        "banks": [_rounded(one, ITEMS["bank"]) for one in _banks(subject)],
        "lamps": [_rounded(one, ITEMS["lamp"]) for one in _lamps(subject)],
    }
    counts = {f"{name[:-1]}_count": len(items) for name, items in lists.items()}
    return _rounded(found | _form(subject) | counts, fields(Tier.MARCHED)) | lists


def neutral(subject: Subject) -> Values:
    """The values at which what a plainer export lacks does nothing, for blending to one."""
    off = "ramp haze_colored from_sky billows wisps follow_ground shafts bank_count lamp_count"
    values: Values = dict.fromkeys(off.split(), 0.0) | {"end_distance": _NO_END}
    lists: Values = {"banks": [], "lamps": []} if subject.tier == Tier.MARCHED else {}
    return {name: value for name, value in values.items() if name in fields(subject.tier)} | lists


def _style(scene: Scene, subject: Subject) -> dict[str, Any]:
    stops = list(ramp_struct(scene).values())
    return {
        "ramp": bool(scene.fog.ramp),
        **{f"stop_{at}_color": stop[:3] for at, stop in enumerate(stops)},
        **{f"stop_{at}_distance": stop[3] for at, stop in enumerate(stops)},
        "haze_colored": scene.haze.color is not None,
        "haze_color": as_lit_by_the_hour(scene, scene.haze.color or scene.fog.color),
        "end_distance": scene.fog.end_distance or _NO_END,
        "from_sky": scene.fog.from_sky,
        **{f"sky_{name}": color for name, color in gradient_struct(scene, subject.sky_light).items()},
    }


def ground_range(scene: Scene, land: Heightfield) -> tuple[float, float]:
    """The world heights of a ground texture's 0 and 1."""
    return land.lowest, max(land.highest, scene.water_height, land.lowest + 1)


def _form(subject: Subject) -> dict[str, Any]:
    scene, land, axes, place = subject.scene, subject.land, subject.space.axes, subject.space.place
    (wide, deep), grain = np.divide(land.extent, 2), drift.axes(scene.wind)
    low, high = ground_range(scene, land)

    def level(east_and_south: np.ndarray) -> np.ndarray:
        return axes @ np.insert(east_and_south, 1, 0)

    return {
        "billows": scene.terrain.world_height(scene.fog.billows),
        "wisps": scene.fog.wisps,
        "feature_size": scene.fog.feature_size,
        "stretch": scene.terrain.exaggeration,
        **form_colors(scene),
        "follow_ground": scene.fog.follow_ground,
        "ground_low": place((-wide, low, -deep)),
        "ground_high": place((wide, high, deep)),
        "wind": level(drift.pattern_velocity(scene.wind) @ grain),
        "time": 0,
        "drift": level(subject.drift if subject.drift is not None else drift.pattern_drift(scene) @ grain),
        "grain": level(grain[0]),
        "quality": QUALITIES[subject.quality].steps,
        "jitter": 0.5,
        "sun_shadows": False,
        "shafts": scene.sun.shafts,
        "shaft_darkness": scene.sun.shaft_darkness,
        "east": axes[:, 0],
        "south": axes[:, 2],
    }


def _banks(subject: Subject) -> list[dict[str, Any]]:
    stretch = subject.scene.terrain.stretch
    return [
        dict(one)
        | {
            "position": subject.space.place(stretch * one.position),
            "size": stretch * one.size,
            "box": one.shape == "box",
        }
        for one in subject.scene.volumes
    ]


def _lamps(subject: Subject) -> list[dict[str, Any]]:
    gain, space = daylight_gain(subject.scene), subject.space
    return [
        one._asdict()
        | {
            "position": space.place(one.position),
            "radius": one.size,
            "direction": space.axes @ one.axis,
            "light": np.multiply(one.light, gain * one.in_fog),
        }
        for one in subject.lamps[: MOST["lamp"]]
    ]


def _rounded(found: dict[str, Any], wanted: dict[str, Field]) -> Values:
    return {name: np.vectorize(_as_float32)(found[name]).tolist() for name in wanted}


def _as_float32(value: float) -> float:
    """With no more digits than that needs."""
    return float(str(np.float32(value))) + 0.0 if abs(value) > 1e-30 else 0.0


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))
