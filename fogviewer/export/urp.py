"""Unity's URP: a full-screen pass, a function for Shader Graph, and a component to change them."""

from dataclasses import replace
from typing import Any

from fogviewer.export import marching, shaders
from fogviewer.export.conversion import Conversion, Subject, Tier, quoted
from fogviewer.export.library import closed_form, filled, literal, mixing, unpacking
from fogviewer.export.translate import to_hlsl
from fogviewer.export.values import (
    ITEMS,
    MOST,
    SPARE_ITEMS,
    Field,
    Values,
    camel,
    fields,
    groups,
    packed,
    slots,
    values_of,
)

_CURRENT = """\
// The component's settings or, while there is none, the preset's.
FogviewerSettings fogviewer_settings() {
    FogviewerSettings settings = fogviewer_from_component();
    if (settings.metres_per_unit == 0.0) {
        settings = fogviewer_preset();
%s    }
    return settings;
}
"""
_FROM_COMPONENT = "billows", "wisps", "follow_ground", "bank_count", "lamp_count"
_PACKED = packed(Tier.MARCHED)  # for every tier, since Unity fixes a global array's size at its first use
_MIXES = {
    "number": "Mathf.Lerp({0}, share)",
    "ratio": "ByRatio({0}, share)",
    "count": "Mathf.Max({0})",
    "switch": "Mathf.Lerp({0}, share)",
    "color": "Color.Lerp({0}, share)",
    "vector": "Vector3.Lerp({0}, share)",
    "direction": "Turned({0}, first.up, share)",
}


def convert(subject: Subject) -> Conversion:
    subject = replace(subject, space=subject.space.with_axes("east", "up", "north")).for_shaders()
    conversion, scene, marches = Conversion.in_shaders(subject), subject.scene, subject.tier == Tier.MARCHED
    files = {
        "fog.hlsl": _source(subject),
        "FogviewerFog.shader": filled("unity/FogviewerFog.shader"),
        "FogviewerPass.cs": filled("unity/FogviewerPass.cs"),
        "FogviewerFog.cs": _component(subject),
        # It is always written, so that none is left over from an earlier export.
        "FogviewerFog.Form.cs": _form() if marches else "// This look has no form and no lamps.\n",
    }
    conversion.files = {name: subject.title() + text for name, text in files.items()}
    conversion.limits.append(
        "Fog on transparent materials, which are drawn after the pass. Give them the Shader Graph function."
    )
    conversion.usage[:0] = [
        "Copy this folder into the Assets of a Unity 6 project with the linear colour space. Make a material with the "
        "shader Fogviewer/Fog.",
        "On your URP Renderer, add the Renderer Feature named Fogviewer Pass, and give it that material.",
        ("Put" if marches else "To change the fog, put")
        + " the Fogviewer Fog component on any object. Its settings can be animated, and "
        "FogviewerFog.Settings.Mix blends two. Give it your directional light, and the fog will follow that.",
        *[
            "Its Quality trades time for grain. Every pixel is marched, "
            "so on a weak machine lower URP's Render Scale too."
        ]
        * marches,
        *["For the mist to follow your ground, give it a Ground texture and its two corners."] * subject.has_mist,
        *["It holds the moments' looks, and fog.settings = fog.At(seconds) blends through them."]
        * bool(scene.timeline),
        "In Shader Graph, add a Custom Function node with the file fog.hlsl and the name Fogviewer. Its Vector3 "
        "inputs are Color, Eye, Position and Forward, and its outputs Fogged, Transmittance and "
        "Scattered. An additive material takes only the transmittance.",
        f"Positions are in {subject.space}.",
    ]
    return conversion


def _source(subject: Subject) -> str:
    tier, now = subject.tier, "fogviewer_settings()"
    if tier == Tier.MARCHED:
        arrays = "".join(f"vec4 _Fogviewer_{item}s[{3 * most}];\n" for item, most in MOST.items())
        hooks = [
            arrays,
            shaders.texture_hooks("hlsl", has_ground=True),
            marching.list_hooks("_Fogviewer_{}s[{}]".format),
        ]
        library = marching.library(to_hlsl("\n".join(hooks)), in_hlsl=True)
    else:
        library = to_hlsl(closed_form(tier))
    from_component = unpacking("fogviewer_from_component()", tier, "_FogviewerValues[{}]".format)
    # Without the component there are no textures or lists to read.
    smooth = "".join(f"        settings.{name} = 0.0;\n" for name in _FROM_COMPONENT if name in fields(tier))
    applying = [
        f"vec4 _FogviewerValues[{_PACKED}];\n",
        from_component,
        _CURRENT % smooth,
        filled("apply.glsl", settings=now),
    ]
    graph = filled("graph.hlsl", settings=now)
    return shaders.with_guards(
        subject, to_hlsl, f"{library}\n{to_hlsl(mixing(tier))}", to_hlsl("\n".join(applying)) + f"\n{graph}"
    )


def _kind(field: Field) -> str:
    return "Color" if field.kind == "color" else "Vector3" if field.is_vector else "float"


def _literal(value: Any, field: Field) -> str:
    return literal(value, f"new {_kind(field)}({{}})", "{}f")


def _assignments(values: Values, described: dict[str, Field]) -> str:
    return ", ".join(f"{camel(name)} = {_literal(values[name], field)}" for name, field in described.items())


def _lists(values: Values) -> dict[str, str]:
    """Each list's value, by the class of its items."""
    items = {
        item: [f"new {item.title()} {{ {_assignments(one, ITEMS[item])} }}" for one in values[f"{item}s"]]
        for item in ITEMS
        if f"{item}s" in values
    }
    return {item: f"new {item.title()}[] {{ {', '.join(listed)} }}" for item, listed in items.items()}


def _declared(values: Values, described: dict[str, Field]) -> str:
    def declared(name: str, field: Field) -> str:
        hints = f'[Tooltip("{field.remark}")]' + " [ColorUsage(false, true)]" * (field.kind == "color")
        return f"        {hints}\n        public {_kind(field)} {camel(name)} = {_literal(values[name], field)};\n"

    return "".join(map(declared, described, described.values()))


def _mixing(described: dict[str, Field]) -> str:
    return "".join(
        f"{'':16}{name} = {_MIXES[field.kind].format(f'first.{name}, second.{name}')},\n"
        for name, field in zip(map(camel, described), described.values(), strict=True)
    )


def _component(subject: Subject) -> str:
    values, tier = values_of(subject), subject.tier

    def moment(name: str, seconds: float, values: Values) -> str:
        settings = ", ".join(
            [_assignments(values, fields(tier)), *(f"{item}s = {text}" for item, text in _lists(values).items())]
        )
        own = f"name = {quoted(name)}, seconds = {seconds}f, settings = new Settings {{ {settings} }}"
        return f"        new Moment {{ {own} }},\n"

    declared = [f'        [Header("{title}")]\n{_declared(values, group)}' for title, group in groups(tier).items()]
    declared += [f"        public {item.title()}[] {item}s = {text};\n" for item, text in _lists(values).items()]
    mix_list = "{0}s = Mixed(first.{0}s, second.{0}s, one => one.Off(), (a, b) => {1}.Mix(a, b, share)),\n"
    return filled(
        "unity/FogviewerFog.cs",
        fields="\n".join(declared),
        mixing=_mixing(fields(tier))
        + "".join(f"{'':16}{mix_list.format(item, item.title())}" for item in _lists(values)),
        packing="\n".join(f"        Put({at}, settings.{camel(name)});" for name, at in slots(tier).items()),
        moments="".join(moment(one.name, one.seconds, values_of(then)) for one, then in subject.moments),
        packed=_PACKED,
        **slots(tier),
    )


def _form() -> str:
    def item_class(item: str, described: dict[str, Field]) -> str:
        axes = {"Color": (".r", ".g", ".b"), "Vector3": (".x", ".y", ".z"), "float": ("",)}
        parts = [camel(name) + axis for name, field in described.items() for axis in axes[_kind(field)]] + ["0"] * 3
        return filled(
            "unity/item.cs",
            name=item.title(),
            fields=_declared(SPARE_ITEMS[item], described),
            mixing=_mixing(described),
            off="density = 0" if item == "bank" else "light = Color.black",
            **{f"vector_{at}": ", ".join(parts[4 * at : 4 * at + 4]) for at in range(3)},
        )

    return filled(
        "unity/FogviewerFog.Form.cs",
        items="\n".join(map(item_class, ITEMS, ITEMS.values())),
        **{f"most_{item}s": most for item, most in MOST.items()},
        **slots(Tier.MARCHED),
        **marching.noise_texts(upside_down=True),  # Unity puts a file's last row at v = 0.
    )
