"""The shader source that exports share: the viewer's own functions, under names that no project has."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from itertools import pairwise
from string import Template
from typing import Any

from fogviewer.export.conversion import Subject, Tier, quoted
from fogviewer.export.translate import with_aligned_comments
from fogviewer.export.values import ITEMS, SPARE_ITEMS, Field, Values, fields, groups, slots, values_of
from fogviewer.files import ASSETS
from fogviewer.render.glsl import shader_text
from fogviewer.scene.style import FADE_FROM
from fogviewer.settings.parameters import MAX_STOPS

_DEFINED = r"^(?:struct (\w+)|const \w+ (\w+)|\w+ (\w+)\()"
_MIXES = {
    "ratio": "fog_mix_ratio(first.{0}, second.{0}, share)",
    "direction": "fog_mix_direction(first.{0}, second.{0}, first.up, share)",
    "count": "max(first.{0}, second.{0})",
}
_MARCH = """\
// What a march found. The last two let a thing that is nearer than the ray's end take only the fog before it.
struct FogviewerMarch {
    vec3 transmittance;
    vec3 scattered;
    float fog_depth; // optical, without the haze
    vec2 fog_span; // m along the ray between which that fog's light comes from
};

"""


def filled(template: str, **values: object) -> str:
    return Template((ASSETS / "export" / template).read_text(encoding="utf-8")).substitute(values)


def literal(value: Any, vector: str = "vec3({})", number: str = "{}") -> str:
    if isinstance(value, list):
        return vector.format(", ".join(literal(part, vector, number) for part in value))
    return number.format(float(value))


def only_needed(source: str, by: str) -> str:
    """The definitions that another text uses, and those that they use. Each is a paragraph with no indent."""
    kept: list[str] = []
    for paragraph in reversed(re.split(r"\n\n(?=\S)", source.strip())):
        names = [name for found in re.findall(_DEFINED, paragraph, re.MULTILINE) for name in found if name]
        if any(re.search(rf"\b{name}\b", by) for name in names):
            kept.insert(0, paragraph)
            by += re.sub(r"//.*", "", paragraph)
    return "\n\n".join(kept) + "\n"


def settings_struct(tier: Tier, has_lists: bool = False) -> str:
    """Unless it `has_lists`, the banks and the lamps are an engine's to supply."""

    def declared(group: dict[str, Field]) -> str:
        return "".join(
            f"    {'vec3' if one.is_vector else 'float'} {name}; // {one.remark}\n" for name, one in group.items()
        )

    lines = [f"    // {title}\n{declared(group)}" for title, group in groups(tier).items()]
    lines += [f"    Fogviewer{name.title()} {name}s[{list_size(name)}];\n" for name in ITEMS if has_lists]
    items = [f"struct Fogviewer{name.title()} {{\n{declared(item)}}};\n\n" for name, item in ITEMS.items()]
    before = "".join(items) + _MARCH if tier == Tier.MARCHED else ""
    return with_aligned_comments(
        before + "// Colours are linear light.\nstruct FogviewerSettings {\n" + "".join(lines) + "};\n"
    )


def shared_source(tier: Tier) -> str:
    """From the settings to the structs of the viewer's own functions."""
    color = "settings.color + settings.ramp * (settings.stop_{0}_color - settings.color)"
    stop = "    ramp.stop{0} = vec4(" + color + ", settings.stop_{0}_distance);"
    stops = "\n".join(map(stop.format, range(MAX_STOPS)))
    return filled("layers.glsl") + ("\n" + filled("style.glsl", stops=stops) if tier else "")


@cache
def closed_form(tier: Tier) -> str:
    """All that needs no march, in plain GLSL. It holds no values."""
    picked = "fog_styled_color(settings, layers, ray)" if tier else "fog_airlight(layers, ray.direction)"
    smooth = filled("smooth.glsl", picked=picked, to_place="fogviewer_unfaded_air" if tier else "fogviewer_air")
    to_place = "fogviewer_air_before(settings, eye, end, sky)" if tier else "fogviewer_air(settings, eye, end)"
    own = [filled("styled.glsl"), smooth, ending("fading.glsl")] if tier else [smooth]
    public = "\n".join([filled("common.glsl"), shared_source(tier), *own, filled("pixel.glsl", to_place=to_place)])
    source = "\n".join([settings_struct(tier), only_needed(shader_text("lit_fog.glsl", "style.glsl"), public), public])
    return _with_own_names(source)


def ending(before: str) -> str:
    """The end distance's functions, round the file that has `fogviewer_air_before`."""
    return filled("ending.glsl", fade_from=FADE_FROM, before=filled(before))


def _with_own_names(source: str) -> str:
    for name in {name for found in re.findall(_DEFINED, source, re.MULTILINE) for name in found if name}:
        if not name.lower().startswith("fogviewer"):
            source = re.sub(rf"\b{name}\b(?=[ (;)]|$)", _own_name(name), source, flags=re.MULTILINE)
    return with_aligned_comments(source)


def mixing(tier: Tier, has_lists: bool = False) -> str:
    lines = [
        f"    mixed.{name} = " + _MIXES.get(one.kind, "mix(first.{0}, second.{0}, share)").format(name) + ";"
        for name, one in fields(tier).items()
    ]
    mix_item = "mixed.{0}s[at] = fog_mix_{0}(first.{0}s[at], second.{0}s[at], share);"
    lists = list(ITEMS) * has_lists
    lines += [_for_each(item, [mix_item.format(item)]).rstrip() for item in lists]
    return _with_own_names("".join(map(_item_mixing, lists)) + filled("mixing.glsl", mixing="\n".join(lines)))


def list_size(item: str) -> str:
    """The name of its constant."""
    return f"FOGVIEWER_{item.upper()}S"


def _for_each(item: str, lines: list[str]) -> str:
    body = "".join(f"        {line}\n" for line in lines)
    return f"    for (int at = 0; at < {list_size(item)}; at++) {{\n{body}    }}\n"


def _item_mixing(item: str) -> str:
    amount, is_off = {"bank": ("density", "{}.density == 0.0"), "lamp": ("light", "length({}.light) == 0.0")}[item]
    lines = (
        f"    mixed.{name} = mix(first.{name}, second.{name}, {'share' if name == amount else 'moved'});"
        for name in ITEMS[item]
    )
    return filled(
        "mixing_item.glsl",
        kind=item.title(),
        item=item,
        first_is_off=is_off.format("first"),
        second_is_off=is_off.format("second"),
        mixing="\n".join(lines),
    )


def _own_name(name: str) -> str:
    if name == "FogSettings":
        return "FogviewerLayers"
    prefix = "FOGVIEWER_" if name.isupper() else "fogviewer_" if name.islower() else "Fogviewer"
    return prefix + re.sub(r"^(fog_|FOG_|Fog)", "", name)


def settings_function(header: str, values: Mapping[str, str], first: str = "") -> str:
    assignments = first + "".join(f"    settings.{name} = {value};\n" for name, value in values.items())
    return f"FogviewerSettings {header} {{\n    FogviewerSettings settings;\n{assignments}    return settings;\n}}\n"


def preset_function(name: str, values: Values, has_lists: bool = False) -> str:
    """What is spare in the lists is harmless."""
    own, spare = {field: value for field, value in values.items() if field[:-1] not in ITEMS}, ""
    for item in list(ITEMS) * has_lists:
        spare += _for_each(
            item, [f"settings.{item}s[at].{field} = {literal(value)};" for field, value in SPARE_ITEMS[item].items()]
        )
        own |= {
            f"{item}s[{at}].{field}": value for at, one in enumerate(values[f"{item}s"]) for field, value in one.items()
        }
    return settings_function(f"{name}()", {field: literal(value) for field, value in own.items()}, spare)


def timeline_functions(subject: Subject, has_lists: bool = False) -> str:
    """A function for each moment, and one that blends through them. With no moments, nothing."""
    moments, lines = subject.moments, []
    functions = [
        f"// {quoted(moment.name)}, at {moment.seconds:g} s\n"
        + preset_function(f"fogviewer_moment_{at}", values_of(one), has_lists)
        for at, (moment, one) in enumerate(moments)
    ]
    for at, ((first, _), (second, _)) in enumerate(pairwise(moments)):
        start, span = literal(first.seconds), literal(second.seconds - first.seconds)
        share = f"min((seconds - {start}) / {span}, 1.0)"
        mixed = f"fogviewer_mix(fogviewer_moment_{at}(), fogviewer_moment_{at + 1}(), {share})"
        lines.append(f"    if (seconds > {start}) {{\n        settings = {mixed};\n    }}\n")
    header = "FogviewerSettings fogviewer_at(float seconds) {\n    FogviewerSettings settings = fogviewer_moment_0();\n"
    return "\n".join([*functions, f"{header}{''.join(lines)}    return settings;\n}}\n\n"]) if moments else ""


def unpacking(header: str, tier: Tier, vector_at: Callable[[int], str]) -> str:
    """The settings from uniforms, which are laid out by `slots`."""

    def value_of(name: str, field: Field) -> str:
        index, part = divmod(slots(tier)[name], 4)
        return f"{vector_at(index)}.{'xyz' if field.is_vector else 'xyzw'[part]}"

    return settings_function(header, {name: value_of(name, field) for name, field in fields(tier).items()})


def guarded(name: str, source: str) -> str:
    return f"#ifndef {name}\n#define {name}\n\n{source}\n#endif\n"
