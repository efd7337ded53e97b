"""The values that shaders are given, and the checks that none is missing, unknown or given twice."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np

from fogviewer.render import glsl

# Values for a shader, by the names that OpenGL gives them, such as fog.haze.density. A texture is a sampler.
# A name in capitals is a switch: a constant that is compiled in. None says that a uniform is not read.
Uniforms = Mapping[str, Any]


class UniformError(Exception):
    """A fault in the renderer, and never in what a person gave it."""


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
def unused(names: str) -> dict[str, None]:
    """For uniforms and structs, separated by spaces, that the switches leave unread. A driver may still list them."""
    known = glsl.every_uniform()
    if unknown := set(names.split()) - {name.partition(".")[0] for name in known}:
        raise UniformError(f"no shader declares {', '.join(sorted(unknown))}")
    return dict.fromkeys(name for name in known if name.partition(".")[0] in names.split())


def merged(*parts: Uniforms) -> dict[str, Any]:
    """Each name must have one supplier."""
    whole: dict[str, Any] = {}
    for part in parts:
        if doubled := whole.keys() & part.keys():
            raise UniformError(f"{', '.join(sorted(doubled))} is given twice")
        whole |= part
    return whole


def check(files: tuple[str, ...], uniforms: Uniforms) -> None:
    """It goes by the shaders' text, so that it finds the same faults on every driver."""
    declared = {*glsl.uniforms_in(*files), *glsl.switches_in(*files)}
    if missing := declared - uniforms.keys():
        raise UniformError(f"{' and '.join(files)} have no value for {', '.join(sorted(missing))}")
    if unknown := uniforms.keys() - declared - glsl.every_uniform() - glsl.every_switch():
        raise UniformError(f"no shader declares {', '.join(sorted(unknown))}")
