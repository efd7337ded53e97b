"""From the files of shaders/ and their switches to a program's source, and from values to uniforms."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from fogviewer.files import SHADERS

# Values for a shader, by the names that OpenGL gives them, such as fog.haze.density. A texture is a sampler.
# A name in capitals is a switch: a constant that is compiled in.
Uniforms = Mapping[str, Any]


def flat(values: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Uniforms from nested dicts, which are structs, and from arrays."""
    uniforms: dict[str, Any] = {}
    for name, value in values.items():
        if isinstance(value, dict):
            uniforms |= flat(value, f"{prefix}{name}.")
        else:
            uniforms[prefix + name] = tuple(value.ravel().tolist()) if isinstance(value, np.ndarray) else value
    return uniforms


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


def source(names: tuple[str, ...], switches: Mapping[str, bool | str]) -> str:
    values = {name: value if isinstance(value, str) else f"({int(value)} == 1)" for name, value in switches.items()}
    return "#version 330 core\n" + "".join(f"#define {n} {v}\n" for n, v in values.items()) + shader_text(*names)
