"""Volumes' handles and the wind, in the real window."""

import time

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.settings.camera import Lens

LAND = (840, 520)
ARROW, RING = 70, 105  # points from a volume's centre to a place on each kind of handle


def on_screen(window, point):
    left, top, right, bottom = window.state["boxes"]["picture"]
    lens = Lens(window.scene.camera, (round(right - left), round(bottom - top)))
    return np.add((left, top), lens.pixel(np.subtract(point, window.scene.camera.position)))


@pytest.mark.slow
def test_a_volume_is_added_moved_sized_turned_and_undone(launch):
    view = "camera.position=[0,3000,3000]", "camera.target=[0,0,0]"
    window = launch("classic", "--set", view[0], "--set", view[1])
    start = window.scene
    window.key("v")
    state = window.click(LAND)
    (added,) = window.scene.volumes
    assert on_screen(window, added.position) == pytest.approx(LAND, abs=2)
    assert state["chosen"] == "volumes.0"

    window.drag(np.add(LAND, (ARROW, 0)), (90, 25))  # along the arrow that points east
    (moved,) = window.scene.volumes
    centre = np.add(LAND, (90, 0))
    assert on_screen(window, moved.position) == pytest.approx(centre, abs=6)
    assert moved.position[1:] == pytest.approx(added.position[1:], abs=0.1)

    window.click("Size")
    window.drag(centre + np.array([ARROW, 0]), (40, 0))
    (sized,) = window.scene.volumes
    assert sized.size[0] > 1.3 * added.size[0]
    assert sized.size[1:] == pytest.approx(added.size[1:], abs=0.1)

    window.click("Turn")
    window.drag(centre + np.array([0, RING]), (-50, -10))
    assert 10 < window.scene.volumes[0].heading < 60  # clockwise from above
    assert window.scene.camera == start.camera
    assert window.state["undos"] == state["undos"] + 3

    window.type("1.2 km", into="volumes.0.position/1/##entry")
    assert window.scene.volumes[0].position[1] == 1200
    assert not window.key("Delete")["scene"]["volumes"]
    window.key(*["ctrl+z"] * 5)
    assert window.scene.volumes == (added,)
    window.key("ctrl+z")
    assert window.scene == start


def test_a_mark_chooses_a_volume_and_a_full_list_is_refused(launch, tmp_path):
    scene = Scene.load("classic")
    volumes = [
        {"position": np.add(scene.camera.target, (0, 60 * index, 0)).tolist(), "size": (9, 9, 9)} for index in range(32)
    ]
    scene.changed({"volumes": volumes}).save(tmp_path / "full.json")
    window = launch(tmp_path / "full.json")
    window.click("pages/Fog")
    assert window.click(on_screen(window, volumes[0]["position"]))["chosen"] == "volumes.0"
    assert not window.key("Escape")["chosen"]
    window.key("c")
    assert "32 volumes" in window.click(LAND)["message"]
    assert window.scene == Scene.load(tmp_path / "full.json")


@pytest.mark.slow
def test_space_plays_the_wind_and_the_window_sleeps_when_it_is_paused(launch):
    window = launch()
    window.resize(800, 400)
    assert window.key("space")["playing"]
    state = window.until(lambda state: state["scene"]["time"] > 0.5)
    assert (state["undos"], state["title"]) == (0, "cloud-sea - fogviewer")
    window.key("F12")  # A job goes on meanwhile.
    window.until(lambda state: "Saved" in state["message"])
    assert not window.key("space")["playing"]
    paused = window.rest()["scene"]["time"]
    window.until(lambda state: time.monotonic() - state["time"] > 1.5)
    assert window.scene.time == paused


@pytest.mark.slow
def test_space_says_why_nothing_would_move_and_mist_keeps_its_shore(launch):
    window = launch("sea-of-fog", "--set", "sun.shafts=false")
    state = window.key("space")
    assert (state["playing"], "Billows or Wisps" in state["message"]) == (False, True)
    window.click("pages/Fog")
    for share, base in ((25, 300), (100, 0), (50, 200)):
        window.type(str(share), into="fog.follow_ground/##entry")
        assert (window.scene.fog.follow_ground, window.scene.fog.base_height) == (share / 100, base)
