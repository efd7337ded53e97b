"""The shader source that exports share: the viewer's own functions, under names that no project has."""

import re
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from string import Template
from typing import Any

from fogviewer.export.conversion import Subject, quoted
from fogviewer.export.translate import with_aligned_comments
from fogviewer.export.values import FIELDS, GROUPS, SLOTS, Values, values_of
from fogviewer.files import ASSETS
from fogviewer.render.glsl import shader_text

_DEFINED = r"^(?:struct (\w+)|const \w+ (\w+)|\w+ (\w+)\()"
_MIXES = {
    "ratio": "fog_mix_ratio(first.{0}, second.{0}, share)",
    "direction": "fog_mix_direction(first.{0}, second.{0}, first.up, share)",
}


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


@cache
def library(mixing: bool = True) -> str:
    """In plain GLSL. It holds no values."""
    lines = [
        f"    // {title}\n"
        + "".join(
            f"    {'vec3' if one.is_vector else 'float'} {name}; // {one.remark}\n" for name, one in group.items()
        )
        for title, group in GROUPS.items()
    ]
    struct = "// Colours are linear light.\nstruct FogviewerSettings {\n" + "".join(lines) + "};\n"
    mixed = (
        f"    mixed.{name} = " + _MIXES.get(one.kind, "mix(first.{0}, second.{0}, share)").format(name) + ";"
        for name, one in FIELDS.items()
    )
    public = filled("smooth.glsl") + ("\n" + filled("mixing.glsl", mixing="\n".join(mixed)) if mixing else "")
    source = "\n".join([struct, only_needed(shader_text("lit_fog.glsl"), public), public])
    for name in {name for found in re.findall(_DEFINED, source, re.MULTILINE) for name in found if name}:
        if not name.lower().startswith("fogviewer"):
            source = re.sub(rf"\b{name}\b(?=[ (;)]|$)", _own_name(name), source, flags=re.MULTILINE)
    return with_aligned_comments(source)


def _own_name(name: str) -> str:
    if name == "FogSettings":
        return "FogviewerLayers"
    prefix = "FOGVIEWER_" if name.isupper() else "fogviewer_" if name.islower() else "Fogviewer"
    return prefix + re.sub(r"^(fog_|FOG_|Fog)", "", name)


def settings_function(header: str, value_of: Callable[[str], str]) -> str:
    assignments = "".join(f"    settings.{name} = {value_of(name)};\n" for name in FIELDS)
    return f"FogviewerSettings {header} {{\n    FogviewerSettings settings;\n{assignments}    return settings;\n}}\n"


def preset_function(name: str, values: Values) -> str:
    return settings_function(f"{name}()", lambda field: literal(values[field]))


def timeline_functions(subject: Subject) -> str:
    """A function for each moment, and one that blends through them. With no moments, nothing."""
    moments, lines = subject.moments, []
    functions = [
        f"// {quoted(moment.name)}, at {moment.seconds:g} s\n"
        + preset_function(f"fogviewer_moment_{at}", values_of(one))
        for at, (moment, one) in enumerate(moments)
    ]
    for at, ((first, _), (second, _)) in enumerate(pairwise(moments)):
        start, span = literal(first.seconds), literal(second.seconds - first.seconds)
        share = f"min((seconds - {start}) / {span}, 1.0)"
        mixed = f"fogviewer_mix(fogviewer_moment_{at}(), fogviewer_moment_{at + 1}(), {share})"
        lines.append(f"    if (seconds > {start}) {{\n        settings = {mixed};\n    }}\n")
    header = "FogviewerSettings fogviewer_at(float seconds) {\n    FogviewerSettings settings = fogviewer_moment_0();\n"
    return "\n".join([*functions, f"{header}{''.join(lines)}    return settings;\n}}\n\n"]) if moments else ""


def unpacking(header: str, vector_at: Callable[[int], str]) -> str:
    """The settings from uniforms, which are laid out by SLOTS."""

    def value_of(name: str) -> str:
        index, part = divmod(SLOTS[name], 4)
        return f"{vector_at(index)}.{'xyz' if FIELDS[name].is_vector else 'xyzw'[part]}"

    return settings_function(header, value_of)


def guarded(name: str, source: str) -> str:
    return f"#ifndef {name}\n#define {name}\n\n{source}\n#endif\n"
