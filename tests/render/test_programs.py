"""The checks on what shaders are given, and how long programs are kept."""

import numpy as np
import pytest

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render import air, programs
from fogviewer.render.gpu import Computation
from fogviewer.render.uniforms import UniformError, flat, unused
from fogviewer.scene.fog_light import fog_light_struct


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda given: {name: value for name, value in given.items() if name != "fog.color"}, "no value for fog.color"),
        (lambda given: {**given, "fog.colour": (1, 1, 1)}, "no shader declares fog.colour"),
        (lambda given: {**given, "exposure": 1}, "exposure is given twice"),
    ],
    ids=["missing", "unknown", "doubled"],
)
@pytest.mark.parametrize("pipeline", ["forward", "deferred"])
def test_a_uniform_that_is_wrong_is_named(monkeypatch, spoil, message, pipeline):
    supply = air.uniforms
    monkeypatch.setattr(air, "uniforms", lambda *given: spoil(supply(*given)))
    with OffscreenRenderer((32, 18)) as offscreen, pytest.raises(UniformError, match=message):
        offscreen.picture(Scene().changed({"render.pipeline": pipeline}))


def test_only_a_declared_uniform_can_be_called_unused():
    with pytest.raises(UniformError, match=r"shaft_darknes$"):
        unused("shaft_darknes")


def test_programs_that_are_no_longer_used_are_let_go_and_come_back(monkeypatch):
    monkeypatch.setattr(programs, "_MOST_KEPT", 4)
    with OffscreenRenderer((32, 18)) as offscreen:
        first = offscreen.picture(Scene())
        offscreen.picture(Scene.load("cloud-sea"))
        with offscreen.current() as renderer:
            assert len(renderer.gpu.programs) > 6  # They were all used a moment ago.
            monkeypatch.setattr(programs, "_SECONDS_KEPT", 0)
            renderer.gpu.programs.release_unused()
            assert len(renderer.gpu.programs) == 4
        assert np.array_equal(offscreen.picture(Scene()), first)


DIFFUSE = """
#include "lit_fog.glsl"
uniform FogLight fog_light;
in float none;
out vec3 level;
out vec3 flow;
out vec3 ground;
void main() {
    Diffuse found = fog_light_deepened(fog_light, none).diffuse;
    level = found.level; flow = found.flow; ground = found.ground;
}
"""


def test_python_and_the_shader_solve_lit_fog_alike(gpu, tmp_path):
    (path := tmp_path / "diffuse.vert").write_text(DIFFUSE)
    for density, elevation in np.random.default_rng(0).uniform((0, -5), (0.03, 90), (20, 2)):
        scene = Scene.load("lit-dawn").changed({"fog.density": density, "sun.elevation": elevation})
        light = fog_light_struct(scene, 0, 0)
        found = gpu.compute(Computation(str(path), flat({"fog_light": light}), {"none": np.zeros(1)}))
        assert found[0] == pytest.approx(np.concatenate(list(light["diffuse"].values())), rel=1e-4, abs=1e-7)


DENSITY = """
#include "form/density.glsl"
in vec3 place;
out float density;
void main() {
    FogLayer layer = FogLayer(0.02, 0.1, 5.0, false);
    Pattern none = Pattern(vec2(0.0), vec2(0.0), 0.0, 0.0, 0.0, vec2(0.0), 0.0, false);
    Shape mist = Shape(0.0, 0.0, 0.5, none);
    Field field = shaped_field(layer, mist, place, vec2(place.y, 8.0), NO_PATTERN);
    Volume ball = Volume(vec3(0.0, 19.0, 0.0), vec3(0.1), vec2(1.0, 0.0), 0.3, 1.0, 0.0, false);
    density = form_density(layer, field, ball.density * filling(ball, in_volume(ball, place - ball.centre), 0.0));
}
"""


def test_the_density_of_form_needs_nothing_of_the_scene(gpu, tmp_path):
    (path := tmp_path / "density.vert").write_text(DENSITY)
    found = gpu.compute(
        Computation(str(path), unused("noise_2d noise_3d"), {"place": np.array([(5, 19, 0), (0, 9, 0)])})
    )
    assert found[:, 0] == pytest.approx([0.02 / np.e + 0.15, 0.02], rel=1e-5)
