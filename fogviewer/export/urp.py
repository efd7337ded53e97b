"""Unity's URP: a full-screen pass, a function for Shader Graph, and a component to change them."""

from dataclasses import replace

from fogviewer.export import shaders
from fogviewer.export.conversion import Conversion, Subject, quoted
from fogviewer.export.library import filled, literal, unpacking
from fogviewer.export.translate import to_hlsl
from fogviewer.export.values import FIELDS, GROUPS, PACKED, SLOTS, Field, Values, camel, values_of

_CURRENT = """\
// The component's settings or, while there is none, the preset's.
FogviewerSettings fogviewer_settings() {
    FogviewerSettings settings = fogviewer_from_component();
    if (settings.metres_per_unit == 0.0) {
        settings = fogviewer_preset();
    }
    return settings;
}
"""
_MIXES = {
    "number": "Mathf.Lerp({0}, share)",
    "ratio": "ByRatio({0}, share)",
    "switch": "Mathf.Lerp({0}, share)",
    "color": "Color.Lerp({0}, share)",
    "vector": "Vector3.Lerp({0}, share)",
    "direction": "Turned({0}, first.up, share)",
}


def convert(subject: Subject) -> Conversion:
    subject = replace(subject, space=subject.space.with_axes("east", "up", "north"))
    conversion, now = Conversion.of(subject), "fogviewer_settings()"
    from_component = unpacking("fogviewer_from_component()", lambda index: f"_FogviewerValues[{index}]")
    applying = [f"vec4 _FogviewerValues[{PACKED}];\n", from_component, _CURRENT, filled("apply.glsl", settings=now)]
    source = shaders.with_guards(
        subject, to_hlsl, to_hlsl("\n".join(applying)) + "\n" + filled("graph.hlsl", settings=now)
    )
    conversion.files = {
        "fog.hlsl": subject.title() + source,
        "FogviewerFog.shader": subject.title() + filled("unity/FogviewerFog.shader"),
        "FogviewerFog.cs": subject.title() + _component(subject),
    }
    conversion.lose(
        "Fog on transparent materials, which are drawn after the pass. Give them the Shader Graph function."
    )
    conversion.usage += [
        "Copy this folder into the Assets of a project of Unity 2022.2 or later, with the linear colour space. Make a "
        "material with the shader Fogviewer/Fog.",
        "On your URP Renderer, add a Full Screen Pass Renderer Feature. Give it that material, the injection point "
        "Before Rendering Transparents and the requirement Depth, and let it fetch the colour buffer.",
        "To change the fog, put the Fogviewer Fog component on any object. Its settings can be animated, and "
        "FogviewerFog.Settings.Mix blends two. Give it your directional light, and the fog will follow that.",
        *["It holds the moments' looks, and fog.settings = fog.At(seconds) blends through them."]
        * bool(subject.scene.timeline),
        "In Shader Graph, add a Custom Function node with the file fog.hlsl and the name Fogviewer. Its Vector3 "
        "inputs are Color, Eye, Position and Forward, and its outputs Fogged, Transmittance and "
        "Scattered. An additive material takes only the transmittance.",
        f"Positions are in {subject.space}.",
    ]
    return conversion


def _kind(field: Field) -> str:
    return "Color" if field.kind == "color" else "Vector3" if field.is_vector else "float"


def _component(subject: Subject) -> str:
    values = values_of(subject)

    def in_c_sharp(name: str, values: Values) -> str:
        return literal(values[name], f"new {_kind(FIELDS[name])}({{}})", "{}f")

    def moment(name: str, seconds: float, values: Values) -> str:
        settings = ", ".join(f"{camel(name)} = {in_c_sharp(name, values)}" for name in FIELDS)
        fields = f"name = {quoted(name)}, seconds = {seconds}f, settings = new Settings {{ {settings} }}"
        return f"        new Moment {{ {fields} }},\n"

    def declared(name: str, field: Field) -> str:
        kind = _kind(field)
        hints = f'[Tooltip("{field.remark}")]' + " [ColorUsage(false, true)]" * (kind == "Color")
        return f"        {hints}\n        public {kind} {camel(name)} = {in_c_sharp(name, values)};\n"

    fields = (
        f'        [Header("{title}")]\n' + "".join(map(declared, group, group.values()))
        for title, group in GROUPS.items()
    )
    names = {camel(name): (SLOTS[name], field.kind) for name, field in FIELDS.items()}
    return filled(
        "unity/FogviewerFog.cs",
        fields="\n".join(fields),
        mixing="".join(
            f"{'':16}{name} = {_MIXES[kind].format(f'first.{name}, second.{name}')},\n"
            for name, (_, kind) in names.items()
        ),
        packing="\n".join(f"        Put({at}, settings.{name});" for name, (at, _) in names.items()),
        moments="".join(moment(one.name, one.seconds, values_of(then)) for one, then in subject.moments),
        packed=PACKED,
        **SLOTS,
    )
