"""What must hold on any OpenGL 3.3 driver. scripts/test-drivers runs this folder again on others."""

import subprocess
import sys
from dataclasses import replace

import moderngl
import numpy as np
import pytest
from PIL import Image

from fogviewer import FogviewerError, OffscreenRenderer, Scene, system
from fogviewer.render.program import Program
from fogviewer.render.views import VIEWS
from tests import drivers
from tests.models import making as models
from tests.sky import making as skies


def test_the_driver_is_the_one_that_was_asked_for(gpu):
    assert ("zink" in gpu.driver) == (drivers.chosen() == "zink")
    assert ("llvmpipe" in gpu.driver) == (drivers.chosen() != "gpu")


def test_the_second_compiler_refuses_what_mesa_lets_through():
    lax = "#version 330 core\nuniform int n;\nvoid main() { uint u = n; gl_Position = vec4(u); }"
    with pytest.raises(AssertionError, match="cannot convert"):
        drivers.validated({"vert": lax})


def test_only_uniforms_that_are_never_read_are_called_unused(offscreen, monkeypatch):
    """Mesa lists just those that are read."""
    send, unset = Program.send, set()

    def noting(program, given):
        unset.update(name for name in program.types if given[name] is None)
        send(program, given)

    monkeypatch.setattr(Program, "send", noting)
    for pipeline in ("forward", "deferred"):
        for view in VIEWS:
            offscreen.picture(Scene.load("sunbeams").changed({"render.pipeline": pipeline}), 2, view)
    assert bool(unset) == (drivers.chosen() == "keeping"), unset


@pytest.mark.parametrize("marched", [False, True])
@pytest.mark.parametrize("has_sky", [False, True])
@pytest.mark.parametrize("has_room", [True, False])
def test_every_feature_at_once_fits_in_16_textures(offscreen, on_heights, tmp_path, marched, has_sky, has_room):
    """tests/drivers.py counts them as each program is compiled."""
    Image.new("RGB", (64, 64), (30, 60, 25)).save(tmp_path / "woods.png")
    land = {
        "terrain.image": tmp_path / "woods.png",
        "terrain.surroundings": True,
        "terrain.crags": 1,
        "terrain.trees": 1,
    }
    eye = {"camera.position": (280, 48, 0), "camera.target": (400, 30, 9), "fog.lighting": "lit"}
    changes = land | eye | {"sky.image": skies.save(tmp_path / "sky.png", skies.even("#6090d0")) if has_sky else None}
    if has_room:
        room = {"file": models.boxes(tmp_path / "room.glb", *models.room(True)), "position": (295, 46, 0)}
        changes |= {"models": [room], "fog.indoors": 0 if marched else 1}
    if marched:
        air = {"fog.wisps": 0.5, "fog.follow_ground": 1, "fog.end_distance": 900, "volumes": [{}], "sun.shafts": True}
        changes |= air | {"water.level": 30, "lamps": [{"position": (290, 50, 3)}], "fog.from_sky": 0.5}
    scene = on_heights(np.tile(np.linspace(0, 47, 64), (64, 1)), 640, changes)
    assert offscreen.picture(scene, 2).std() > 2
    assert np.isfinite(offscreen.data(scene, "transmittance")).all()


def test_a_device_that_fails_gives_way_to_the_next(monkeypatch):
    create = moderngl.create_context

    def with_a_broken_one_first(*arguments, device_index, **options):
        if device_index == 0:
            raise Exception("eglInitialize failed")
        return create(*arguments, device_index=device_index - 1, **options)

    monkeypatch.setattr(moderngl, "create_context", with_a_broken_one_first)
    with OffscreenRenderer((32, 18)) as renderer:
        assert renderer.picture(Scene()).std() > 5


@pytest.mark.parametrize("name", ["LINUX", "WINDOWS", "MACOS"])
def test_the_advice_for_a_missing_driver_suits_the_system(monkeypatch, name):
    monkeypatch.setattr(system, "current", replace(getattr(system, name), egl=True))
    monkeypatch.setenv("GLCONTEXT_GLVERSION", "990")
    with pytest.raises(FogviewerError, match=r"OpenGL 3\.3 is not available") as raised:
        OffscreenRenderer()
    assert ("apt install" in str(raised.value)) == (name == "LINUX")


FORKING = """
import multiprocessing, sys
from fogviewer import FogviewerError, OffscreenRenderer, Scene, fit_fog

def draw(how):
    if how == "fit":
        return fit_fog(Scene(), [((0, 0, 0), 0.5)]).fog.density
    return (mine if how == "inherited" else OffscreenRenderer((32, 18))).picture(Scene()).std()

if __name__ == "__main__":
    mine = OffscreenRenderer((32, 18))
    draw("inherited"), draw("fit")
    with multiprocessing.get_context("fork").Pool(1) as pool:
        for how in ("inherited", "new", "fit"):
            try:
                pool.apply_async(draw, [how]).get(60)
            except FogviewerError as error:
                print("spawn" in str(error))
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(pool.apply(draw, ["new"]) > 5)
"""


def test_a_forked_worker_is_told_to_use_spawn_which_works(tmp_path):
    (tmp_path / "forking.py").write_text(FORKING)
    result = subprocess.run([sys.executable, tmp_path / "forking.py"], capture_output=True, text=True)
    assert result.stdout.split() == ["True"] * 4, result.stderr
