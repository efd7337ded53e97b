"""The settings that every shader target takes as one value. Each language's struct and blend come from here."""

import math
from typing import Any, Literal, NamedTuple

import numpy as np

from fogviewer.export.conversion import Subject
from fogviewer.scene import Scene
from fogviewer.scene.daylight import daylight
from fogviewer.scene.light import fog_struct, shadow_angles
from fogviewer.settings import compass
from fogviewer.settings.color import linear_from_hex


class Field(NamedTuple):
    kind: Literal["number", "ratio", "switch", "color", "vector", "direction"]  # A ratio blends by ratio.
    remark: str

    @property
    def is_vector(self) -> bool:
        return self.kind in ("color", "vector", "direction")


GROUPS = {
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
    },
}
FIELDS = {name: field for group in GROUPS.values() for name, field in group.items()}

# For uniforms, each field's place in an array of four-vectors: a vector and a number to each, and then the rest.
_VECTORS, _NUMBERS = ([name for name, field in FIELDS.items() if field.is_vector == which] for which in (True, False))
SLOTS = {name: 4 * at for at, name in enumerate(_VECTORS)} | {
    name: 4 * at + 3 if at < len(_VECTORS) else 3 * len(_VECTORS) + at for at, name in enumerate(_NUMBERS)
}
PACKED = max(SLOTS.values()) // 4 + 1  # four-vectors

Values = dict[str, Any]  # a float or a list of three, for each field


def values_of(subject: Subject) -> Values:
    scene: Scene = subject.smooth
    fog, light, axes = fog_struct(scene), daylight(scene.sun, scene.sky, scene.moon), subject.space.axes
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
        "sunlit": subject.sunlit,
        "sun_sharpness": light.sharpness,
        **dict(zip(("sky_everywhere", "sky_low", "sky_sunward"), light.soft_sky / sky, strict=True)),
        "sky_turn": math.radians((scene.sun.azimuth - bearing + 180) % 360 - 180) * np.linalg.det(axes),
        "metres_per_unit": subject.space.metres,
        "up": axes[:, 1],
    }
    return {name: np.vectorize(_as_float32)(found[name]).tolist() for name in FIELDS}


def _as_float32(value: float) -> float:
    """With no more digits than that needs."""
    return float(str(np.float32(value))) + 0.0 if abs(value) > 1e-30 else 0.0


def camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))
