"""Godot 4: a node that fogs a whole scene, and an include for shaders of the user's own."""

from fogviewer.export.conversion import Conversion, Subject, quoted, rounded
from fogviewer.export.library import (
    filled,
    guarded,
    library,
    literal,
    preset_function,
    settings_function,
    timeline_functions,
)
from fogviewer.export.translate import to_godot
from fogviewer.export.values import FIELDS, GROUPS, Field, Values, values_of
from fogviewer.scene.light import daylight_struct

_SHADERS = "fog_screen.gdshader", "fog_spatial.gdshader", "fog_sky.gdshader"


def convert(subject: Subject) -> Conversion:
    conversion, values, light = Conversion.of(subject), values_of(subject), daylight_struct(subject.scene)
    uniforms = "".join(
        f"uniform {'vec3' if field.is_vector else 'float'} fogviewer_set_{name} = {literal(values[name])};\n"
        for name, field in FIELDS.items()
    )
    functions = [
        library(),
        preset_function("fogviewer_preset", values),
        timeline_functions(subject) + uniforms,
        settings_function("fogviewer_settings()", lambda name: f"fogviewer_set_{name}"),
        filled("apply.glsl", settings="fogviewer_settings()"),
        filled("godot/include.glsl"),
    ]
    sky = {name: literal(rounded(light[name])) for name in ("zenith", "horizon")}
    kinds = {kind: [name for name, field in FIELDS.items() if field.kind == kind] for kind in ("ratio", "direction")}
    script = filled(
        "godot/fog.gd",
        preset=_dictionary(values),
        moments="".join(
            f'{{"name": {quoted(moment.name)}, "seconds": {moment.seconds}, '
            f'"settings": {_dictionary(values_of(one))}}},\n'
            for moment, one in subject.moments
        ),
        properties=_properties(values),
        **{kind: str(names).replace("'", '"') for kind, names in kinds.items()},
    )
    conversion.files = {
        "fog.tscn": subject.title(";") + filled("godot/fog.tscn"),
        "fog.gd": subject.title("#") + script,
        "fog.gdshaderinc": subject.title() + guarded("FOGVIEWER_LIBRARY", to_godot("\n".join(functions))),
        **{name: subject.title() + filled(f"godot/{name}", **sky) for name in _SHADERS},
    }
    conversion.lose(
        "Fog on transparent standard materials and particles, which Godot draws after the node. Give those a shader "
        "with the #include and FOG lines of fog_spatial.gdshader, and list it under the node's Materials."
    )
    if subject.scene.haze.density and subject.scene.haze.blueness:
        conversion.lose("The haze's blueness, only in shaders that write FOG with its one opacity.")
    conversion.lose(
        "Exact colours in the Compatibility renderer, if the environment has a tone map or an exposure: the fog is "
        "then blended after those, and half-fogged things can be 20 levels off."
    )
    conversion.usage += [
        "Copy this folder into a project of Godot 4.4 or later, and drag fog.tscn into your scene. It fogs all that is "
        f"opaque, and your sky. Positions are in {subject.space}.",
        "Its values are in the inspector, where an AnimationPlayer can key them. In a script, fog.apply(fog.mix(first, "
        "second, share)) blends two sets of them, such as the PRESET of two exports.",
        *["MOMENTS holds the moments' looks, and fog.apply(fog.at(seconds)) blends through them."]
        * bool(subject.scene.timeline),
        *["Give it your DirectionalLight3D as Sun, and the fog will follow that."] * subject.scene.fog.lit,
        "Without the node, fog_spatial.gdshader fogs one material and fog_sky.gdshader is a plain, fogged sky.",
    ]
    return conversion


def _value(value: object) -> str:
    return literal(value, "Vector3({})")


def _dictionary(values: Values) -> str:
    return "{\n" + "".join(f'\t"{name}": {_value(value)},\n' for name, value in values.items()) + "}"


def _properties(values: Values) -> str:
    def declared(name: str, field: Field) -> str:
        if field.kind == "switch":
            return f"@export var {name} := {str(bool(values[name])).lower()}"
        if field.kind == "color":
            return f"@export_color_no_alpha var {name} := {literal(values[name], 'Color({})')}.linear_to_srgb()"
        # The inspector would round a plain number to thousandths.
        hint = '@export_range(0, 1, 0.00000001, "or_greater", "exp")' if field.kind == "ratio" else "@export"
        return f"{hint} var {name} := {_value(values[name])}"

    return "\n".join(
        f'@export_group("{title}")\n'
        + "".join(f"## {field.remark}\n{declared(name, field)}\n" for name, field in group.items())
        for title, group in GROUPS.items()
    )
