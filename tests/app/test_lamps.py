"""Placing lamps with the mouse."""

import numpy as np
import pytest

from tests.models import making

VIEW = (420, 40, 1270, 640)


@pytest.fixture
def yard(launch, tmp_path):
    model = making.boxes(tmp_path / "yard.glb", ((-90, -1, -90), (90, 0, 90)), ((-14, 0, -31), (-4, 9, -30)))
    window = launch("--model", model, "--set", "camera.position=[0,1.8,0]", "--set", "camera.target=[0,1.8,-50]")
    window.rest()
    window.click("pages/Lamps")
    window.click("Make it night")
    window.move((200, 716))
    return window


def pixel_of(window, point):
    """For the eye of `yard`, whose lens is 50 degrees high."""
    left, top, right, bottom = window.state["boxes"]["picture"]
    scale = (bottom - top) / 2 / np.tan(np.radians(25)) / -point[2]
    return (left + right) / 2 + scale * point[0], (top + bottom) / 2 - scale * (point[1] - 1.8)


@pytest.mark.slow
def test_a_click_stands_a_lamp_that_lights_the_night_and_a_second_sets_out_a_row(yard):
    yard.rest()
    night = yard.picture(VIEW).mean()
    yard.click("Street lamp")
    yard.click(pixel_of(yard, (5, 0, -20)))
    yard.rest()
    assert yard.scene.lamps[0].position == pytest.approx((3.5, 6.5, -20.3), abs=0.5)
    assert yard.picture(VIEW).mean() > night + 10
    yard.type("10", into="spacing/##entry")
    yard.click("Set out a row")
    yard.click(pixel_of(yard, (3.5, 0, -60)))
    places = np.array([lamp.position for lamp in yard.scene.lamps])
    assert places == pytest.approx(np.linspace((3.5, 6.5, -20), (3.5, 6.5, -60), 5), abs=2)
    yard.key("ctrl+d")
    assert (len(yard.scene.lamps), yard.state["chosen"]) == (6, "lamps.5")
    yard.key("ctrl+z", "ctrl+z")
    assert len(yard.scene.lamps) == 1


def test_a_lamp_hangs_from_a_wall_and_is_moved_aimed_and_coloured(yard):
    yard.click("Floodlight")
    yard.click(pixel_of(yard, (-8, 6, -30)))
    (lamp,) = yard.scene.lamps
    assert (lamp.post, *lamp.position) == pytest.approx((0, -7.9, 5.95, -29.6), abs=0.15)
    yard.drag(np.add(pixel_of(yard, lamp.position), (60, 0)), (48, 0))
    assert yard.scene.lamps[0].position == pytest.approx(np.add(lamp.position, (2, 0, 0)), abs=0.3)
    yard.click("Tilt/lamps.0.direction/\uf05b")
    yard.click(pixel_of(yard, (4, 0, -12)))
    way = np.subtract((4, 0, -12), yard.scene.lamps[0].position)
    assert yard.scene.lamps[0].direction == pytest.approx(way / np.linalg.norm(way), abs=0.02)
    yard.type("2000", into="kelvin/lamps.0.color/##entry")
    assert yard.scene.lamps[0].color.startswith("#ff8")
    yard.click("Size")
    yard.drag(pixel_of(yard, yard.scene.lamps[0].position), (30, 0))
    assert yard.scene.lamps[0].cone > 1.15 * lamp.cone


def test_one_key_turns_the_torch_on_and_it_comes_back_as_it_was(yard):
    yard.rest()
    night = yard.picture(VIEW)
    yard.key("z")
    yard.rest()
    assert yard.picture(VIEW)[450:, 350:550].mean() > night[450:, 350:550].mean() + 30
    yard.click("\uf061")
    yard.type("30", into="lamps.0.cone/##entry")
    yard.key("z")
    yard.rest()
    assert np.array_equal(yard.picture(VIEW), night)
    yard.key("z")
    assert [(lamp.carried, lamp.cone) for lamp in yard.scene.lamps] == [(True, 30)]


def test_a_level_starts_in_a_plain_light_and_standing_by_a_wall_faces_away_from_it(launch, tmp_path):
    model = making.boxes(tmp_path / "yard.glb", ((-20, -1, -20), (20, 0, 20)), ((-20, 0, -11), (20, 9, -10)))
    window = launch("--model", model, "--set", "camera.position=[0,3,10]", "--set", "camera.target=[0,0,-8]")
    window.rest()
    assert np.ptp(window.picture((700, 250, 980, 330)).mean(axis=(0, 1))) < 30  # The grey wall looks grey.
    window.key("g")
    window.click("picture")
    camera = window.scene.camera
    assert camera.position == pytest.approx((0, 1.8, -8), abs=0.5)
    assert camera.target[2] > camera.position[2] - 1
