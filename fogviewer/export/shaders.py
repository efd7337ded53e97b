"""Targets that run our own fog.glsl, with the preset's values as named constants."""

import html
import json
import re
from collections.abc import Callable, Iterator
from string import Template
from typing import Any

import numpy as np

from fogviewer.export.conversion import Conversion, Subject, rounded
from fogviewer.export.translate import to_hlsl, to_wgsl, with_aligned_comments
from fogviewer.files import ASSETS
from fogviewer.render.glsl import shader_text
from fogviewer.scene.light import daylight_struct, fog_struct, sun_direction

_PLAIN_SKY = "The sun's disc and the clouds: the sky behind the fog is a plain gradient."
_CALLS = (
    "Call apply_fog(color, eye, point) on lit colours, before exposure, tone mapping and sRGB encoding, and "
    "apply_fog_to_sky(color, eye, direction) on the sky. Positions are world metres: X east, Y up, Z south."
)


def glsl(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    precision = "#ifdef GL_ES\nprecision highp float;\n#endif\n\n"
    conversion.files["fog.glsl"] = _title(subject) + precision + _source(subject)
    conversion.usage += ["Paste or include fog.glsl after your #version line: 330, 300 es or later.", _CALLS]
    return conversion


def hlsl(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    guarded = f"#ifndef FOGVIEWER_FOG\n#define FOGVIEWER_FOG\n\n{_source(subject, to_hlsl)}\n#endif\n"
    conversion.files["fog.hlsl"] = _title(subject) + guarded
    conversion.usage += [
        'Add #include "fog.hlsl" to your shader.',
        _CALLS,
        "Where Z points north, as in Unity, negate the z of FOG_SUN_DIRECTION.",
    ]
    return conversion


def wgsl(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    conversion.files["fog.wgsl"] = _title(subject) + _source(subject, to_wgsl)
    conversion.usage += ["Join fog.wgsl to your shader's source.", _CALLS]
    return conversion


def threejs(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    conversion.lose(_PLAIN_SKY)
    camera, land, light = subject.scene.camera, subject.land, daylight_struct(subject.scene)
    numbers = {
        "eye": camera.position,
        "target": camera.target,
        "fov": camera.fov,
        "lowest": land.lowest,
        "highest": land.highest,
        "width": max(land.extent),
        "sun_direction": sun_direction(subject.scene.sun),
    } | {key: light[key] for key in ("zenith", "horizon", "sunlight", "skylight")}
    values = {key: json.dumps(rounded(value)) for key, value in numbers.items()}
    conversion.files = {
        "fog.js": _title(subject) + _filled("fog.js", source=_source(subject).replace("`", "\\`"), **values),
        "fog-example.html": _filled("fog-example.html", title=html.escape(subject.name), **values),
    }
    conversion.usage += [
        "import { addFog } from './fog.js', and call addFog(scene) once your meshes are in the scene. It patches "
        "their materials and adds the sky. Call patchMaterial(material) for any that you add later.",
        "It is for WebGLRenderer, with Y up and one unit to the metre. Leave scene.fog null.",
        "To see the example, run `npm install three` and `python -m http.server --bind 127.0.0.1` in this folder, "
        "and open fog-example.html from that server.",
    ]
    return conversion


def godot(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    conversion.keep_one_opacity()
    conversion.lose(_PLAIN_SKY)
    light = daylight_struct(subject.scene)
    sky = {key: _literal(light[key]) for key in ("zenith", "horizon")}
    conversion.files = {
        "fog.gdshaderinc": _title(subject) + _source(subject) + "\n" + _filled("fog.gdshaderinc"),
        "fog_spatial.gdshader": _filled("fog_spatial.gdshader"),
        "fog_sky.gdshader": _filled("fog_sky.gdshader", **sky),
    }
    conversion.usage += [
        "Put the three files in one folder of your project. Y is up and one unit is a metre.",
        "Give meshes a ShaderMaterial with fog_spatial.gdshader, or copy its #include and FOG lines into your own.",
        "Give the environment's Sky a ShaderMaterial with fog_sky.gdshader, and set Fog > Sky Affect to 0.",
    ]
    return conversion


def _title(subject: Subject) -> str:
    return f"// The fog of {subject.quoted_name}, written by fogviewer.\n\n"


def _filled(template: str, **values: str) -> str:
    return Template((ASSETS / "export" / template).read_text(encoding="utf-8")).substitute(values)


def _source(subject: Subject, translate: Callable[[str], str] = str) -> str:
    """Constants, then fog.glsl, then the two functions that users call."""
    library = shader_text("fog.glsl")
    remarks = dict(re.findall(r"^    \w+ (\w+); +// (.+)$", library, flags=re.MULTILINE))
    constants, assignments = [], []
    for path, value in _fields(fog_struct(subject.smooth)):
        name = "FOG_" + path.removeprefix("fog.").replace(".", "_").upper()
        kind = {np.ndarray: "vec3", bool: "bool"}.get(type(value), "float")
        constants.append(f"const {kind} {name} = {_literal(value)}; // {remarks[path.rpartition('.')[2]]}")
        assignments.append(f"    settings.{path} = {name};")
    text = _filled("fog.glsl", constants="\n".join(constants), library=library, assignments="\n".join(assignments))
    return with_aligned_comments(translate(text))


def _fields(struct: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, value in struct.items():
        if isinstance(value, dict):
            yield from ((f"{name}.{inner}", number) for inner, number in value.items())
        else:
            yield name, value


def _literal(value: Any) -> str:
    if isinstance(value, np.ndarray):
        return f"vec3({', '.join(map(_literal, value))})"
    if isinstance(value, bool):
        return str(value).lower()
    return str(np.float32(value if abs(value) > 1e-30 else 0))
