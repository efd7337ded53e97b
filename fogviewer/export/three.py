"""three.js: one module for WebGLRenderer, one for WebGPURenderer, and a page that shows the preset's view."""

import html
import json

from fogviewer.export.conversion import Conversion, Subject, quoted, rounded
from fogviewer.export.library import filled, library, only_needed, unpacking
from fogviewer.export.pictures import BRIGHTEST, VIEW_SIZE, view_files
from fogviewer.export.translate import to_wgsl
from fogviewer.export.values import FIELDS, PACKED, SLOTS, Values, camel, values_of
from fogviewer.render.glsl import shader_text
from fogviewer.scene.light import daylight_struct


def convert(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    light, scene = daylight_struct(subject.scene), subject.scene
    fields = "".join(f"  {camel(name)}: [{SLOTS[name]}, '{field.kind}'],\n" for name, field in FIELDS.items())
    sky = {name: json.dumps(rounded(light[name])) for name in ("zenith", "horizon")}
    moments = "".join(
        f"{{ name: {quoted(moment.name)}, seconds: {moment.seconds}, settings: {_object(values_of(one))} }},\n"
        for moment, one in subject.moments
    )
    shared = filled(
        "three/settings.js", moments=moments, preset=_object(values_of(subject)), fields=fields, packed=PACKED, **sky
    )
    core = library(mixing=False)
    of_array = unpacking("fogviewer_settings()", lambda index: f"fogviewerValues[{index}]")
    of_matrices = unpacking(
        "fogviewer_settings(mat4 a, mat4 b, mat4 c, mat4 d)", lambda at: f"{'abcd'[at // 4]}[{at % 4}]"
    )
    node = f"{core}\n{of_matrices}"
    curve = "filmic" if scene.render.tone_map == "filmic" else "eased" if scene.fog.lit else "vec3"
    page = filled(
        "three/example.html",
        title=html.escape(subject.name),
        eye=json.dumps(rounded(subject.space.place(scene.camera.position))),
        target=json.dumps(rounded(subject.space.place(scene.camera.target))),
        fov=scene.camera.fov,
        size=json.dumps(VIEW_SIZE),
        brightest=BRIGHTEST,
        exposure=2**scene.render.exposure,
        curves=only_needed(shader_text("passes/display.glsl"), curve) if curve != "vec3" else "",
        curve=curve,
    )
    webgl = filled("three/webgl.js", shared=shared, library=_quoted(f"{core}\n{of_array}"))
    conversion.files = {
        "fog.js": subject.title() + webgl,
        "fog-node.js": subject.title()
        + filled("three/webgpu.js", shared=shared, glsl=_quoted(node), wgsl=_quoted(to_wgsl(node))),
        "fog-example.html": page,
    }
    conversion.pictures = view_files
    conversion.usage += [
        "import { addFog } from './fog.js', and call addFog(scene). It sets scene.fog, so a material's own fog switch "
        "works as usual. For WebGPURenderer, import the same from './fog-node.js'.",
        "addFog returns the fog. Change fog.settings at any time, or call addFog(scene, { density: 0.01 }) again. "
        "mixFog(first, second, share) blends two sets of settings.",
        *["`moments` holds the moments' looks, and addFog(scene, fogAt(seconds)) blends through them."] * bool(moments),
        *["Pass { sun, ambient } to make the fog follow your DirectionalLight and ambient light."] * scene.fog.lit,
        f"It fogs your background, and adds a plain sky only if there is none. Positions are in {subject.space}.",
        "To see the example, run `npm install three` and `python -m http.server --bind 127.0.0.1` in this folder, "
        "and open fog-example.html from that server.",
    ]
    return conversion


def _object(values: Values) -> str:
    return (
        "{\n"
        + "".join(f"  {camel(name)}: {json.dumps(value)}, // {FIELDS[name].remark}\n" for name, value in values.items())
        + "}"
    )


def _quoted(source: str) -> str:
    return source.replace("`", "\\`")
