"""From the files of shaders/ and their switches to a program's source, and what those files declare."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

from fogviewer.files import SHADERS
from fogviewer.render.samplers import without_unread


@cache
def shader_text(*names: str) -> str:
    """Files of shaders/, one after another, with their #include lines filled in and each file once."""
    included: set[str] = set()

    def filled(name: str) -> str:
        if name in included:
            return ""
        included.add(name)
        text = (SHADERS / name).read_text(encoding="utf-8")
        return re.sub(r'^#include "(.+)"$', lambda found: filled(found[1]), text, flags=re.MULTILINE)

    return "".join(map(filled, names))


@cache
def switches_in(*names: str) -> tuple[str, ...]:
    """Those that the files and their includes list, on lines such as `// Switches: HAZE SHAFTS`."""
    return tuple(dict.fromkeys(" ".join(re.findall(r"^// Switches: (.+)$", shader_text(*names), re.MULTILINE)).split()))


@cache
def uniforms_in(*names: str) -> dict[str, str]:
    """The types of those that the files declare, with a struct's fields under their dotted names."""
    text = re.sub(r"//.*", "", shader_text(*names))
    structs = {name: re.findall(r"(\w+) (\w+);", body) for name, body in re.findall(r"struct (\w+) {([^}]*)}", text)}

    def leaves(kind: str, name: str) -> Iterator[tuple[str, str]]:
        for inner_kind, field in structs.get(kind, ()):
            yield from leaves(inner_kind, f"{name}.{field}")
        if kind not in structs:
            yield name, kind

    return dict(leaf for found in re.findall(r"(?m)^uniform (\w+) (\w+);", text) for leaf in leaves(*found))


@cache
def samplers_in(*names: str) -> tuple[str, ...]:
    return tuple(name for name, kind in uniforms_in(*names).items() if kind == "sampler2D")


@cache
def outputs_of(vertex: str) -> dict[str, int]:
    """In order, with how many floats each has."""
    found = re.findall(r"(?m)^out (?:float|vec(\d)) (\w+);", shader_text(vertex))
    return {name: int(floats or 1) for floats, name in found}


@cache
def _every_file() -> list[str]:
    """That the viewer runs."""
    return [
        path.relative_to(SHADERS).as_posix() for path in sorted(SHADERS.glob("*/*")) if path.parent.name != "engine"
    ]


@cache
def every_uniform() -> frozenset[str]:
    return frozenset(uniforms_in(*_every_file()))


@cache
def every_switch() -> frozenset[str]:
    return frozenset(switches_in(*_every_file()))


def source(names: tuple[str, ...], switches: Mapping[str, bool | str]) -> str:
    values = {name: value if isinstance(value, str) else f"({int(value)} == 1)" for name, value in switches.items()}
    defines = "".join(f"#define {name} {value}\n" for name, value in values.items())
    return f"#version 330 core\n{defines}{without_unread(shader_text(*names), switches)}"
