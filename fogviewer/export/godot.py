"""Godot 4: a node that fogs a whole scene, and an include for shaders of the user's own."""

import json
from typing import Any

from fogviewer.export import marching
from fogviewer.export.conversion import Conversion, Subject, Tier, quoted, rounded
from fogviewer.export.library import (
    closed_form,
    filled,
    guarded,
    literal,
    mixing,
    preset_function,
    settings_function,
    timeline_functions,
)
from fogviewer.export.translate import to_godot
from fogviewer.export.values import ITEMS, MOST, SPARE_ITEMS, Field, Values, fields, groups, neutral, values_of
from fogviewer.scene.light import daylight_struct

_SHADERS = (
    "fog_pass.gdshaderinc",
    "fog_screen.gdshader",
    "fog_glass.gdshader",
    "fog_spatial.gdshader",
    "fog_sky.gdshader",
)
_HIDDEN = "jitter", "sun_shadows", "shafts", "shaft_darkness", "bank_count", "lamp_count"  # from the inspector
_MARCHED_PROPERTIES = """
## Whether the wind blows by itself. If not, only Time moves the fog.
@export var animate := true
## For ground mist: heights from 0 to 1 in its red, between Ground Low and Ground High.
@export var ground: Texture2D
"""


def convert(subject: Subject) -> Conversion:
    subject = subject.for_shaders()
    conversion, scene, marches = Conversion.in_shaders(subject), subject.scene, subject.tier == Tier.MARCHED
    light = daylight_struct(scene, subject.sky_light)
    sky = {name: literal(rounded(light[name] * 2**scene.render.exposure)) for name in ("zenith", "horizon")}
    conversion.files = {
        "fog.tscn": subject.title(";") + filled("godot/fog.tscn"),
        "fog.gd": subject.title("#") + _script(subject),
        "fog.gdshaderinc": subject.title() + guarded("FOGVIEWER_LIBRARY", _include(subject)),
        **{name: subject.title() + filled(f"godot/{name}", **sky) for name in _SHADERS},
    }
    conversion.limits += [
        "Fog on transparent standard materials and particles, which Godot draws after the node. Give those a shader "
        "with the #include and FOG lines of fog_spatial.gdshader, and list it under the node's Materials.",
        *["The haze's blueness on those transparent materials: FOG has one opacity for red, green and blue."]
        * bool(scene.haze.density and scene.haze.blueness),
        "Fog in what a ReflectionProbe captures.",
        "Exact colours in the Compatibility renderer, if the environment has a tone map or an exposure: the fog is "
        "then blended after those, and half-fogged things can be 20 levels off.",
    ]
    conversion.usage[:0] = [
        "Copy this folder into a project of Godot 4.6, and drag fog.tscn into your scene. It fogs all that is "
        f"opaque, your sky, and what shows through refracting materials. Positions are in {subject.space}.",
        "Its values are in the inspector, where an AnimationPlayer can key them. In a script, fog.apply(fog.mix(first, "
        "second, share)) blends two sets of them, such as the PRESET of two exports.",
        *[
            "Banks and Lamps are lists of dictionaries. Quality trades time for grain. Every pixel is marched, "
            "so on a weak "
            "machine lower the viewport's 3D scale too."
        ]
        * marches,
        *["For the mist to follow your ground, give the node a Ground texture and its two corners."] * subject.has_mist,
        *["MOMENTS holds the moments' looks, and fog.apply(fog.at(seconds)) blends through them."]
        * bool(scene.timeline),
        *["Give it your DirectionalLight3D as Sun, and the fog will follow that."] * scene.fog.lit,
        "fog_spatial.gdshader fogs one material and fog_sky.gdshader is a plain, fogged sky. "
        + (
            "List them under the node's Materials. For a part that this look lacks, such as lamps, they need "
            "#define FOGVIEWER_USES_LAMPS true before the include."
            if marches
            else "They need no node."
        ),
    ]
    return conversion


def _include(subject: Subject) -> str:
    tier, values = subject.tier, values_of(subject)
    defaults = values | {"bank_count": 0, "lamp_count": 0}  # An array of uniforms can have no default.
    uniforms = "".join(
        f"uniform {'vec3' if field.is_vector else 'float'} fogviewer_set_{name} = {literal(defaults[name])};\n"
        for name, field in fields(tier).items()
    )
    functions = [
        marching.library(_hooks(), has="FOGVIEWER_USES_{}") if tier == Tier.MARCHED else closed_form(tier),
        mixing(tier),
        preset_function("fogviewer_preset", values),
        timeline_functions(subject) + uniforms,
        settings_function("fogviewer_settings()", {name: f"fogviewer_set_{name}" for name in fields(tier)}),
        filled("apply.glsl", settings="fogviewer_settings()"),
        filled("godot/include.glsl"),
    ]
    # The node defines these for its own shaders, as the game comes to use each part.
    in_use = _in_use(subject)
    uses = "".join(
        f"#ifndef FOGVIEWER_USES_{name}\n#define FOGVIEWER_USES_{name} {str(name in in_use).lower()}\n#endif\n"
        for name in marching.FEATURES
    )
    return (
        "#define FOGVIEWER_ENDS\n\n" * bool(tier)
        + f"{uses}\n" * (tier == Tier.MARCHED)
        + to_godot("\n".join(functions))
    )


def _in_use(subject: Subject) -> list[str]:
    """The features that the look or any of its moments has."""
    looks = [values_of(one) for one in subject.looks]
    form = {"PATTERN": ("billows", "wisps"), "MIST": ("follow_ground",), "VOLUMES": ("banks",)}
    keys = form | {"FORM": sum(form.values(), ()), "LAMPS": ("lamps",), "LIT": ("lit",)}
    return [name for name in marching.FEATURES if any(look.get(key) for look in looks for key in keys[name])]


def _hooks() -> str:
    declared = "".join(
        f"uniform sampler2D fogviewer_{name}_map : hint_default_black, filter_linear, repeat_enable;\n"
        for name in marching.MAPS
    )
    declared += "".join(f"uniform vec4 fogviewer_set_{item}s[{3 * most}];\n" for item, most in MOST.items())
    return "\n".join(
        [
            declared,
            marching.hooks("textureLod(fogviewer_{}_map, place, 0.0)"),
            marching.list_hooks("fogviewer_set_{}s[{}]".format),
        ]
    )


def _script(subject: Subject) -> str:
    tier, lists = subject.tier, ITEMS if subject.tier == Tier.MARCHED else {}
    kinds = {
        kind: [name for name, field in fields(tier).items() if field.kind == kind] for kind in ("ratio", "direction")
    }
    return filled(
        "godot/fog.gd",
        preset=_dictionary(values_of(subject)),
        moments="".join(
            f'{{"name": {quoted(moment.name)}, "seconds": {moment.seconds}, '
            f'"settings": {_dictionary(values_of(one))}}},\n'
            for moment, one in subject.moments
        ),
        properties=_properties(values_of(subject), tier),
        neutral=_value(neutral(subject)),
        items=_value({f"{item}s": SPARE_ITEMS[item] for item in lists}),
        used=json.dumps(dict.fromkeys(_in_use(subject), True)),
        most=json.dumps({f"{item}s": MOST[item] for item in lists}),
        noises=json.dumps(marching.noise_texts() if lists else {}),
        **{kind: json.dumps(names) for kind, names in kinds.items()},
    )


def _value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{name}": {_value(part)}' for name, part in value.items()) + "}"
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return "[" + "".join(f"\n\t\t{_value(item)}," for item in value) + "]"
    return literal(value, "Vector3({})")


def _dictionary(values: Values) -> str:
    return "{\n" + "".join(f'\t"{name}": {_value(value)},\n' for name, value in values.items()) + "}"


def _properties(values: Values, tier: Tier) -> str:
    def declared(name: str, field: Field) -> str:
        if name in _HIDDEN:
            return f"var {name} := {_value(values[name])}"
        if field.kind == "switch":
            return f"@export var {name} := {str(bool(values[name])).lower()}"
        if field.kind == "color":
            return f"@export_color_no_alpha var {name} := {literal(values[name], 'Color({})')}.linear_to_srgb()"
        # The inspector would round a plain number to thousandths.
        hint = '@export_range(0, 1, 0.00000001, "or_greater", "exp")' if field.kind == "ratio" else "@export"
        return f"{hint} var {name} := {_value(values[name])}"

    text = "\n".join(
        f'@export_group("{title}")\n'
        + "".join(f"## {field.remark}\n{declared(name, field)}\n" for name, field in group.items())
        for title, group in groups(tier).items()
    )
    lists = "".join(
        f"## Each has {', '.join(item)}.\n@export var {name}s: Array = PRESET.{name}s.duplicate(true)\n"
        for name, item in ITEMS.items()
    )
    return text + f'\n@export_group(""){_MARCHED_PROPERTIES}{lists}' * (tier == Tier.MARCHED)
