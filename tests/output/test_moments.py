"""Moments on the command line."""

import numpy as np
import pytest
from PIL import Image

from fogviewer import Scene
from fogviewer.cli import main
from tests.scene.test_timeline import through


@pytest.fixture
def render(tmp_path, monkeypatch, capsys):
    """Gives what was said on standard error."""
    monkeypatch.chdir(tmp_path)

    def run(scene, *words):
        if isinstance(scene, Scene):
            scene.save(scene := "in.json")
        assert main(["render", scene, "--size", "64x36", "--samples", "1", *words]) == 0
        return capsys.readouterr().err

    return run


def test_a_picture_at_a_time_opens_as_itself_and_holds_every_moment(render):
    start = Scene().changed({"fog.density": 0.004, "fog.wisps": 0.9, "fog.falloff": 0.002, "wind.speed": 40})
    render(
        through({}, {"fog.density": 0.001, "wind.speed": 3, "wind.direction": 10}, start=start),
        "--at",
        "8",
        "-o",
        "a.png",
    )
    render("a.png", "-o", "b.png")
    assert np.array_equal(Image.open("a.png"), Image.open("b.png"))
    render("a.png", "--play", "--fps", "0.2", "-o", "f.png")
    for name in ("a.png", "f_0003.png"):
        first = Scene.load(name).at(0)
        assert (first.fog, first.wind.speed) == (start.fog, 40)


def test_set_wins_over_the_moments_at_a_time(render):
    start = Scene().changed({"volumes": [{}, {}, {}]})
    scene = through({}, {"fog.density": 0.001, "volumes.1.density": 1, "volumes.2.density": 2}, start=start)
    settings = ("fog.visibility=20", "volumes.1.density=0.5", "volumes.0=null")
    render(scene, "--at", "10", "--fit", "-o", "a.png", *(f"--set={one}" for one in settings))
    made = Scene.load("a.png")
    assert made.fog.visibility == pytest.approx(20)
    assert [volume.density for volume in made.volumes] == [0.5, 2]


def test_playing_names_the_settings_that_moments_override(render):
    scene = through({}, {"fog.density": 0.001, "sun.azimuth": 9})
    said = render(scene, "--play", "--fps", "0.1", "-o", "f.png", "--set=fog.visibility=20", "--set=sun.elevation=9")
    assert "--set fog.visibility: the timeline overrides it" in said
    assert said.count("warning") == 1


def test_playing_warns_of_the_moments_that_are_under_the_ground(render):
    low, high = {"camera.position": (0, -900, 6000)}, {"camera.position": (0, 4000, 6000)}
    said = render(through(high, low), "--play", "--fps", "0.1", "-o", "f.png")
    assert "at 10 s, camera.position: the eye is under the ground" in said
    unused = through(high, high, start=Scene().changed(low))
    assert "warning" not in render(unused, "--play", "--fps", "0.1", "-o", "f.png")
