"""The targets that OpenGL can run. tests/engines has the rest."""

import json
import re
from html.parser import HTMLParser

import moderngl
import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.export import TARGETS, Subject, export
from fogviewer.render.rays import Rays
from tests import oracle
from tests.export import cases

APPLY = "end.w > 0.0 ? apply_fog_to_sky(color.rgb, eye, end.xyz) : apply_fog(color.rgb, eye, end.xyz)"
HOSTILE = [
    "a */ b /* c",
    "say \"hi\" 'there' \\",
    "one\ntwo\r\nthree\u2028",
    "</script><script>alert(1)",
    "`${x}` $y",
    "é霧\\",
]


def run(gpu, source, scene, rows, expression=APPLY, version="330 core", textures=None):
    main = f"""
        in vec4 color; in vec4 end; out vec3 result;
        void main() {{ vec3 eye = vec3({cases.eye_literal(scene)}); result = {expression}; }}"""
    context = gpu.context
    fragment = f"#version {version}\nvoid main() {{}}"
    program = context.program(f"#version {version}\n{source}{main}", fragment, varyings=["result"])
    bound = {name: context.texture(pixels.shape[1::-1], 4, pixels) for name, pixels in (textures or {}).items()}
    for unit, (name, texture) in enumerate(bound.items()):
        context.clear_samplers(unit, unit + 1)
        texture.use(unit)
        if uniform := program.get(f"fogviewer_{name}_map", None):
            uniform.value = unit
    sink = context.buffer(reserve=12 * len(rows))
    context.simple_framebuffer((1, 1)).use()
    inputs = [(context.buffer(rows), "4f 4f", "color", "end")]
    context.vertex_array(program, inputs, skip_errors=True).transform(sink, moderngl.POINTS)
    return np.frombuffer(sink.read(), np.float32).reshape(-1, 3)


@pytest.mark.parametrize(("look", "eye"), cases.CASES)
@pytest.mark.parametrize("version", ["330 core", "300 es"])
def test_glsl_matches_the_viewer_and_the_integral(gpu, look, eye, version):
    scene = cases.scene_of(look, eye)
    rows = cases.samples(scene)
    found = run(gpu, cases.converted(scene, "glsl").files["fog.glsl"], scene, rows, version=version)
    assert np.abs(found - cases.in_viewer(gpu, scene, rows)).max() < 1e-5
    land = np.flatnonzero(rows[:, 7] == 0)[:100]
    assert np.abs(found[land] - oracle.fogged(scene, rows[land, :3], rows[land, 4:7])).max() < 2e-5


def test_glsl_compiles_and_matches_over_the_whole_range_of_settings(gpu):
    rng = np.random.default_rng(8)
    for _ in range(25):
        scene = oracle.random_scene(rng).changed({"sun.glow_strength": 0.5, "sun.glow_exponent": rng.uniform(0, 30)})
        rows = cases.samples(scene, 128)
        found = run(gpu, cases.converted(scene, "glsl").files["fog.glsl"], scene, rows)
        assert np.abs(found - cases.in_viewer(gpu, scene, rows)).max() < 1e-5, scene


@pytest.mark.parametrize(("look", "eye"), cases.CASES)
@pytest.mark.slow
def test_godots_include_run_as_glsl(gpu, look, eye):
    scene = cases.scene_of(look, eye)
    rows, conversion = cases.samples(scene), cases.converted(scene, "godot")
    blend = "mix(color.rgb, fog_for_spatial(eye, end.xyz).rgb, fog_for_spatial(eye, end.xyz).a)"
    expression = f"end.w > 0.0 ? apply_fog_to_sky(color.rgb, eye, end.xyz) : {blend}"
    found = run(gpu, conversion.files["fog.gdshaderinc"], scene, rows, expression)
    errors = np.abs(found - cases.in_viewer(gpu, scene, rows)).max(axis=0)
    assert errors[1] < 1e-5
    assert (errors.max() > 1e-5) == any("blueness" in loss for loss in conversion.limits)


def exported(gpu, name, target):
    return export(gpu, Subject(name, Scene(), cases.LAND), target, Rays(np.zeros((1, 3)))).files


@pytest.mark.parametrize("name", HOSTILE)
@pytest.mark.parametrize("target", TARGETS)
def test_a_name_stays_plain_text(gpu, name, target):
    plain, files = exported(gpu, "plain", target), exported(gpu, name, target)
    for file, text in files.items():
        if file.endswith(".html"):
            assert _parsed(text) == [name if part == "plain" else part for part in _parsed(plain[file])]
            continue
        head, *rest = text.splitlines()
        assert rest == plain[file].splitlines()[1:]
        if head.startswith(("//", "#", ";")):
            assert not re.search(r"\*/|/\*|[<`$]|\\$", head)
        if "plain" in plain[file].splitlines()[0]:
            assert json.loads(head[head.index('"') : head.rindex('"') + 1]) == name


def _parsed(page):
    parts, parser = [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, _: parts.append(tag), parts.append
    parser.feed(page)
    return parts
