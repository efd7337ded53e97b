"""Shader exports as a project uses them: lit, changed while it runs, in its own units, beside its own names."""

import subprocess

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.cli import main
from fogviewer.export import Space, Subject
from fogviewer.export.library import literal
from fogviewer.export.shaders import glsl
from fogviewer.export.values import values_of
from tests.export import cases
from tests.export.test_shaders import run

THROUGH = (
    "end.w > 0.0 ? fogviewer_through(fogviewer_air_to_sky({0}, eye, end.xyz), color.rgb)"
    " : fogviewer_through(fogviewer_air({0}, eye, end.xyz), color.rgb)"
)


def source(scene, **more):
    return glsl(Subject("a", scene, cases.LAND, **more)).files["fog.glsl"]


@pytest.mark.parametrize("case", cases.LIT_CASES, ids=str)
def test_lit_fog_matches_the_viewer(offscreen, renderer, case):
    subject, rows, expected = cases.lit(offscreen, renderer, *case)
    assert np.abs(run(renderer.gpu, glsl(subject).files["fog.glsl"], subject.scene, rows) - expected).max() < 1e-4


@pytest.mark.parametrize("look", ["sea-of-fog", "nine-metre-layer", "hazy-noon"])
def test_changing_the_settings_equals_a_fresh_export(gpu, look):
    wanted = Scene.load(look)
    changes = "".join(
        f"s.{name} = {literal(value)};" for name, value in values_of(Subject("", wanted, cases.LAND)).items()
    )
    changed = (
        source(Scene()) + f"FogviewerSettings now() {{ FogviewerSettings s = fogviewer_preset(); {changes} return s; }}"
    )
    rows = cases.samples(wanted, 256)
    assert run(gpu, changed, wanted, rows, THROUGH.format("now()")) == pytest.approx(
        run(gpu, source(wanted), wanted, rows), abs=1e-6
    )


def test_two_exports_compile_together_and_blend(gpu):
    def look(density, base, color):
        return Scene().changed(
            {"fog.density": density, "fog.base_height": base, "fog.color": color, "camera.position": (0, 90, 0)}
        )

    dawn, half, dusk = look(0.001, 0, "#000000"), look(0.004, 30, "#bcbcbc"), look(0.016, 60, "#ffffff")
    # No sRGB colour is exactly half of white, so the middle is met less closely.
    both = f"{source(dawn)}\n{source(half)}\n#define FOGVIEWER_PRESET dusk\n{source(dusk)}"
    rows = cases.samples(dawn, 256)
    assert run(gpu, both, dawn, rows) == pytest.approx(cases.in_viewer(gpu, dawn, rows), abs=1e-5)
    for share, scene in ((0, dawn), (0.5, half), (1, dusk)):
        blended = THROUGH.format(f"fogviewer_mix(fogviewer_preset(), dusk(), {float(share)})")
        assert run(gpu, both, scene, rows, blended) == pytest.approx(
            cases.in_viewer(gpu, scene, rows), abs=4e-3 if share % 1 else 1e-5
        )


@pytest.mark.parametrize(
    "space",
    [Space("cm", ("east", "south", "up")), Space("ft", ("east", "north", "up")), Space("m", ("east", "up", "north"))],
    ids=str,
)
def test_any_unit_and_axes_give_the_same_fog(gpu, space):
    night = {"place.latitude": 46, "place.longitude": 8, "sun.time": "2026-10-24T20:00+02:00"}
    for scene in (cases.scene_of("dawn-valleys", "above it"), Scene.load("moonlit-night").changed(night)):
        rows = cases.samples(scene, 256)
        theirs, moved = rows.copy(), scene.changed({"camera.position": space.place(scene.camera.position)})
        theirs[:, 4:7] = rows[:, 4:7] @ space.axes.T / space.metres
        assert run(gpu, source(scene, space=space), moved, theirs) == pytest.approx(
            run(gpu, source(scene), scene, rows), abs=1e-4
        )


def test_its_names_leave_the_users_alone(gpu):
    users = "struct FogSettings { int a; }; struct Scattered { int a; }; const int FOG_FAR = 1;\n"
    rows = cases.samples(Scene(), 16)
    assert run(gpu, users + "int fog_glow = 1;\n" + source(Scene()), Scene(), rows) == pytest.approx(
        cases.in_viewer(gpu, Scene(), rows), abs=1e-5
    )


def test_an_orthographic_camera_sees_level_ground_in_one_colour(gpu):
    scene = Scene().changed({"camera.position": (0, 100, 0), "sun.glow_strength": 0})
    rows = np.array([[0, 0, 0, 0, x, 0, 0, 0] for x in (0, 300, -2000)], "f4")
    eye = "fogviewer_orthographic_eye(eye, vec3(0.0, -1.0, 0.0), end.xyz)"
    found = run(gpu, source(scene), scene, rows, f"fogviewer_air(fogviewer_preset(), {eye}, end.xyz).transmittance")
    assert found == pytest.approx(np.exp(-0.1 * (1 - np.exp(-5))), abs=1e-6)


def test_the_command_takes_a_unit_and_an_axis_only_where_they_can_be_chosen(tmp_path, capsys):
    assert main(["export", "classic", "--to", "glsl", "--unit", "cm", "--up", "z", "-o", str(tmp_path)]) == 0
    assert "settings.up = vec3(0.0, 0.0, 1.0)" in (tmp_path / "fog.glsl").read_text()
    assert "centimetres" in capsys.readouterr().out
    assert main(["export", "classic", "--to", "godot", "--up", "z", "-o", str(tmp_path)]) == 1


# Just enough of Unity's own declarations for a compiler to check the pass.
UNITY = """
struct Varyings { float4 positionCS : SV_POSITION; float2 texcoord : TEXCOORD0; };
TextureCube _GlossyEnvironmentCubeMap; SamplerState sampler_GlossyEnvironmentCubeMap;
float4 _GlossyEnvironmentCubeMap_HDR;
#define SAMPLE_TEXTURECUBE_LOD(map, how, way, level) map.SampleLevel(how, way, level)
float3 DecodeHDREnvironment(float4 coded, float4 how) { return coded.rgb * how.x; }
Texture2D _BlitTexture; SamplerState sampler_PointClamp;
float4x4 UNITY_MATRIX_I_VP; float3 _WorldSpaceCameraPos; float4 unity_OrthoParams;
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define SAMPLE_TEXTURE2D_X(map, how, place) map.Sample(how, place)
#define UNITY_RAW_FAR_CLIP_VALUE 1.0
#define UNITY_NEAR_CLIP_VALUE -1.0
float SampleSceneDepth(float2 place) { return place.x; }
float3 ComputeWorldSpacePosition(float2 place, float depth, float4x4 inverse) { return float3(place, depth); }
float3 GetViewForwardDir() { return float3(0, 0, 1); }
"""


@pytest.mark.parametrize("preset", ["lit-dawn", "banded-ridges", "lake-bank"])
def test_the_urp_pass_compiles(tmp_path, preset):
    files = cases.converted(Scene.load(preset), "unity-urp").files
    body = files["FogviewerFog.shader"].partition('#include "fog.hlsl"')[2].partition("ENDHLSL")[0]
    (tmp_path / "a.hlsl").write_text(UNITY + files["fog.hlsl"] + body)
    subprocess.run(
        ["glslangValidator", "-D", "-V", "--amb", "-S", "frag", "-e", "Fragment", "a.hlsl"], cwd=tmp_path, check=True
    )


@pytest.mark.parametrize("seconds", [-1, 0, 4, 7, 10, 50])
def test_an_export_blends_through_its_moments_as_the_viewer_does(gpu, seconds):
    moments = [
        {"name": "dawn\n#error */ \\", "seconds": 0, "set": {"fog.density": 0.02, "sun.glow_strength": 2}},
        {"seconds": 4, "set": {"fog.density": 0.001}},
        {"seconds": 10, "set": {"fog.density": 0.004, "fog.base_height": 200, "fog.falloff": 0.004}},
    ]
    scene = Scene().changed({"timeline": moments})
    rows = cases.samples(scene, 256)
    found = run(gpu, source(scene), scene, rows, THROUGH.format(f"fogviewer_at({seconds}.0)"))
    assert found == pytest.approx(run(gpu, source(scene.at(seconds)), scene, rows), abs=5e-4)
