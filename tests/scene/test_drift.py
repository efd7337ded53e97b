"""The fog's drift is the distance that the wind has blown. The answers are integrals done by hand."""

import math

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.app.state.document import Document, Source
from fogviewer.app.state.editor import Editor
from fogviewer.app.state.moments import Moments
from fogviewer.app.state.status import Status
from fogviewer.app.state.viewport import Comparison
from fogviewer.render import form
from fogviewer.render.frame import Loop
from fogviewer.render.rays import extinction
from tests.scene.test_timeline import through

WISPY = Scene().changed({"fog.wisps": 0.8, "fog.billows": 50, "fog.falloff": 0.02, "fog.feature_size": 100})
POINTS = np.random.default_rng(6).uniform(-300, 300, (300, 3)) * (1, 0.1, 1)


def fog(gpu, scene, east=0.0, south=0.0):
    """The density round a place, which the eye goes to."""
    place = np.array([east, 0, south])
    return extinction(gpu, scene.changed({"camera.position": place}), POINTS + place)


STOPS = {"wind.speed": 20}, {"wind.speed": 0}
TURNS = {"wind.speed": 10, "wind.direction": 270}, {"wind.speed": 10, "wind.direction": 0}
RISES_AND_TURNS = {"wind.speed": 0, "wind.direction": 270}, TURNS[1]
RADIUS = 200 / math.pi  # of a quarter circle that is 100 m long


@pytest.mark.parametrize(
    ("moments", "seconds", "east", "south"),
    [
        (STOPS, -2, -40, 0),
        (STOPS, 5, 75, 0),
        (STOPS, 9.999, 100, 0),
        (STOPS, 10, 100, 0),
        (STOPS, 500, 100, 0),
        ((*STOPS, {"wind.speed": 6}), 25, 160, 0),
        (TURNS, 5, RADIUS * math.sqrt(0.5), RADIUS * (1 - math.sqrt(0.5))),
        (TURNS, 13, RADIUS, RADIUS + 30),
        (RISES_AND_TURNS, 10, RADIUS - 400 / math.pi**2, 400 / math.pi**2),
    ],
)
def test_the_pattern_is_carried_as_far_as_the_wind_blew_and_never_turns(gpu, moments, seconds, east, south):
    scene = through(*moments, start=WISPY).at(seconds)
    assert scene.time == seconds
    assert fog(gpu, scene, east, south) == pytest.approx(fog(gpu, WISPY), rel=0.02)


def test_a_film_loops_though_the_wind_crosses_the_pattern():
    scene = WISPY.changed({"wind.speed": 9, "wind.direction": 20, "wind.pattern_direction": 270, "wind.shift_east": 7})
    start, end = form._pattern(scene, Loop()), form._pattern(scene.later(8), Loop(8, 1))
    assert (end["eye"] + end["loop_shift"]) % 448 == pytest.approx(start["eye"])


def editing(gpu, scene):
    return Editor(gpu, Document(Source("a", None, scene)), Status(), lambda: None)


@pytest.mark.parametrize("seconds", [0, 100])
def test_a_change_of_wind_in_the_window_leaves_the_fog_where_it_is(gpu, tmp_path, seconds):
    editor = editing(gpu, start := WISPY.changed({"wind.speed": 5, "time": seconds}))
    WISPY.changed({"wind.speed": 30, "wind.direction": 123}).save(tmp_path / "look.json")
    document, wanted = editor.document, pytest.approx(fog(gpu, start), rel=0.02)
    editor.take_look(tmp_path / "look.json")
    assert fog(gpu, editor.scene) == wanted
    for changes in ({"wind.speed": 2}, {"wind.direction": 0}):
        editor.set(changes)
        assert fog(gpu, editor.scene) == wanted
    assert fog(gpu, Comparison.held(start).left(editor.scene)) == wanted
    document.edit(editor.scene.later(20))
    for step in [document.end_gesture, *[document.undo] * 3, document.redo, document.undo]:
        step()
        assert fog(gpu, editor.scene, 0, 40) == wanted
    assert (editor.scene.wind.speed, editor.scene.wind.direction, document.unsaved) == (5, 270, False)


def test_keys_that_are_set_mean_what_they_do_in_a_file():
    scene = WISPY.changed({"time": 100}).changed({"wind.speed": 5, "wind.direction": 9})
    assert scene.wind == Scene.model_validate({"wind": {"speed": 5, "direction": 9}}).wind


def test_moments_that_are_kept_in_the_window_keep_the_wind(gpu):
    moments = Moments(editor := editing(gpu, WISPY.changed({"wind.speed": 20, "time": 33})))
    moments.keep()
    editor.set({"wind.speed": 0})
    moments.keep()
    moments.go_to(1)
    moments.update(1)
    moments.go_to(0)
    assert editor.scene.wind.speed == 20
    moments.go_to(1)
    assert fog(gpu, editor.scene, 50, 0) == pytest.approx(fog(gpu, WISPY), rel=0.02)


def test_recalling_only_a_camera_loses_no_other(gpu):
    moments = Moments(editor := editing(gpu, through({}, {"camera.position": (5, 3000, 5)})))
    moments.taking = "Camera"
    moments.go_to(1)
    moments.go_to(0)
    assert editor.scene.camera == Scene().camera
