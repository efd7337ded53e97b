"""Form, ramps, lamps and the exposure in exported GLSL, and the export's account of how near it comes."""

import re

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.analysis.diagnosis import view_rays
from fogviewer.export import QUALITIES, Space, Subject, export
from fogviewer.export.shaders import glsl
from fogviewer.render.frame import Frame
from scripts import make_marching
from tests import oracle
from tests.export import looks
from tests.export.test_settings_as_values import THROUGH, source
from tests.export.test_shaders import run

RAMP = [{"distance": 100, "color": "#ff0000"}, {"distance": 900, "color": "#0040ff"}]
BALL = {"position": (0, 50, -200), "size": (100, 100, 100), "density": 0.01, "softness": 0}
CLEAR = Scene().changed({"camera.position": (0, 50, 0), "fog.density": 0, "sun.glow_strength": 0})
AHEAD = np.array([[1, 1, 1, 0, 0, 50, -400, 0]], "f4")


def test_the_shipped_march_is_made_from_todays_shaders():
    for path, text in make_marching.generated().items():
        assert path.read_text(encoding="utf-8") == text, "run scripts/make_marching.py"


@pytest.mark.parametrize(
    "name",
    ["bank", *(pytest.param(name, marks=pytest.mark.slow) for name in ("cloud sea", "ramp", "street", "lit mist"))],
)
def test_a_whole_look_matches_the_viewer(offscreen, renderer, tmp_path, record_property, name):
    look = looks.look(offscreen, renderer, name, tmp_path)
    conversion = glsl(look.subject)
    text, textures = conversion.files["fog.glsl"], looks.textures_of(look, conversion)
    levels, transmittance = looks.errors(
        look, lambda rows: run(renderer.gpu, text, look.subject.scene, rows, textures=textures)
    )
    record_property("errors", (levels, transmittance))
    assert levels < min(4, looks.levels_apart(look.clear, look.fogged) / 5)
    assert transmittance < 0.02


@pytest.mark.parametrize("changes", [{}, {"fog.lighting": "lit"}, {"fog.ramp": RAMP, "fog.end_distance": 500}])
def test_a_smooth_look_has_no_loop_and_no_texture(changes):
    assert not re.search(r"\b(for|while) \(|sampler", source(Scene().changed(changes)))


def test_a_ramp_gives_its_stops_colours_times_the_exposure(gpu):
    scene = CLEAR.changed({"fog.density": 1, "fog.falloff": 0, "fog.ramp": RAMP, "render.exposure": -1})
    rows = np.array([[1, 1, 1, 0, 0, 50, -far, 0] for far in (100, 900)], "f4")
    expected = np.array([oracle.linear(stop["color"]) / 2 for stop in RAMP])
    assert run(gpu, source(scene), scene, rows) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("volumes", [[], [BALL | {"position": (900, 0, 0)}]])
def test_past_the_end_distance_is_the_games_own_sky(gpu, volumes):
    scene = CLEAR.changed({"fog.end_distance": 399, "volumes": volumes})
    air = "fogviewer_air_before(fogviewer_preset(), eye, end.xyz, vec3(0.1, 0.2, 0.3))"
    assert run(gpu, source(scene), scene, AHEAD, f"fogviewer_through({air}, color.rgb)")[0] == pytest.approx(
        [0.1, 0.2, 0.3]
    )


@pytest.mark.parametrize("space", [Space(), Space("cm", ("east", "south", "up"))], ids=str)
def test_a_bank_blends_in_from_a_plainer_export_in_any_space(gpu, space):
    both = (
        source(CLEAR.changed({"volumes": [BALL]}), space=space)
        + "#define FOGVIEWER_PRESET plain\n"
        + source(CLEAR, space=space)
    )
    rows, moved = AHEAD.copy(), CLEAR.changed({"camera.position": space.place(CLEAR.camera.position)})
    rows[0, 4:7] = space.place(AHEAD[0, 4:7])
    air = "fogviewer_air(fogviewer_mix(plain(), fogviewer_preset(), {}), eye, end.xyz).transmittance"
    found = run(gpu, both, moved, rows.repeat(3, axis=0), air.format("0.5 * float(gl_VertexID)"))
    assert found[:, 1] == pytest.approx(np.exp([0, -0.5, -1]), abs=2e-3)


@pytest.mark.slow
def test_the_wind_carries_the_exported_fog_as_it_does_the_viewers(offscreen, renderer, tmp_path):
    scene = looks.scene_of("bank", tmp_path)
    later = looks.look(offscreen, renderer, "bank", tmp_path)
    conversion = glsl(Subject("a", scene.changed({"time": 0}), later.subject.land))
    text = (
        conversion.files["fog.glsl"]
        + "FogviewerSettings at(float t) { FogviewerSettings s = fogviewer_preset(); s.time = t; return s; }"
    )

    def error(seconds):
        expression, textures = THROUGH.format(f"at({seconds:.1f})"), looks.textures_of(later, conversion)
        return looks.errors(later, lambda rows: run(renderer.gpu, text, scene, rows, expression, textures=textures))[1]

    assert error(scene.time) < 0.8 * error(0)


def exported(offscreen, renderer, scene, target, quality="medium"):
    frame = Frame(scene, offscreen.lands.sunlit(scene), offscreen.size)
    return export(renderer.gpu, Subject.of("a", renderer, frame, Space(), quality), target, view_rays(renderer, frame))


@pytest.mark.parametrize(
    ("name", "target", "is_same"),
    [
        ("ramp", "godot", True),
        ("ramp", "filament", False),
        ("shafts", "godot", False),
        ("street", "unreal", False),
        ("bank", "unreal", False),
    ],
)
@pytest.mark.slow
def test_it_looks_the_same_only_if_nothing_that_shows_is_lost(offscreen, renderer, tmp_path, name, target, is_same):
    made = exported(offscreen, renderer, looks.scene_of(name, tmp_path), target)
    assert made.nearness.looks_the_same == is_same
    assert (
        f"differs by {np.abs(made.nearness.ours.astype(int) - made.nearness.theirs).mean():.1f} levels" in made.report
    )


@pytest.mark.slow
def test_a_higher_quality_hides_things_more_truly(offscreen, renderer, tmp_path):
    scene = looks.scene_of("cloud sea", tmp_path)
    low, medium, high = (exported(offscreen, renderer, scene, "glsl", quality).mean_error for quality in QUALITIES)
    assert low > medium > high


@pytest.mark.slow
def test_a_wood_that_loses_its_shafts_keeps_its_shade(offscreen, renderer):
    made = exported(offscreen, renderer, Scene.load("forest-dawn"), "glsl")
    assert made.nearness.theirs.mean() == pytest.approx(made.nearness.ours.mean(), rel=0.1)
    assert float(re.search(r"settings.sunlit = ([\d.]+);", made.files["fog.glsl"])[1]) < 0.5


def test_a_second_export_with_more_banks_asks_for_room(gpu):
    few, many = (source(CLEAR.changed({"volumes": [BALL] * count})) for count in (1, 4))
    both, air = f"{few}#define FOGVIEWER_PRESET many\n{many}", "fogviewer_air(many(), eye, end.xyz).transmittance"
    with pytest.raises(AssertionError, match="define FOGVIEWER_BANKS as 4"):
        run(gpu, both, CLEAR, AHEAD, air)
    assert run(gpu, f"#define FOGVIEWER_BANKS 4\n{both}", CLEAR, AHEAD, air)[0] == pytest.approx(np.exp(-4), abs=1e-3)
