"""Art direction in the real window, and controls that show what they do."""

import json

import numpy as np
import pytest
from PIL import Image

from fogviewer import Scene
from tests.sky.making import even, save, with_spot

LAND = (840, 520)


def test_a_ramp_is_added_edited_banded_and_undone(launch):
    window = launch("dawn-valleys")
    start = window.scene
    window.click("pages/Style")
    window.click("Add a ramp")
    window.until(lambda state: len(state["scene"]["fog"]["ramp"]) == 3)
    window.click(window.place("gradient", 0.1))
    assert len(window.scene.fog.ramp) == 4
    nearest = window.scene.fog.stops[0]
    window.drag("fog.ramp.3", (20, 0))
    window.type("102030", "fog.ramp.3.color/##entry")
    assert window.scene.fog.ramp[3].distance > 1.5 * nearest.distance
    assert window.scene.fog.ramp[3].color == "#102030"

    window.click("Stop at a ridge")
    window.click(LAND)
    assert 1000 < window.scene.fog.ramp[4].distance < 9000

    window.click("Bands")
    distances = [stop.distance for stop in window.scene.fog.stops]
    assert distances[::2] == distances[1::2]
    window.drag("fog.ramp.7", (-8, 0))
    assert window.scene.fog.ramp[6].distance == window.scene.fog.ramp[7].distance < distances[7]
    window.key("Delete")
    assert len(window.scene.fog.ramp) == 6
    window.key(*["ctrl+z"] * 8)
    assert window.scene == start


def test_among_bands_a_click_adds_a_band_and_a_removal_leaves_no_gradient(launch):
    red, blue, green = "#ff0000", "#0000ff", "#00ff00"
    step = [{"distance": 1000, "color": red}, {"distance": 1000, "color": blue}]
    window = launch("dawn-valleys", "--set", f"fog.ramp={json.dumps(step)}")

    def stops():
        return [(stop.distance, stop.color) for stop in window.scene.fog.stops]

    window.click("pages/Style")
    window.click(window.place("gradient", 0.3))
    window.type("400", "fog.ramp.3.distance/##entry")
    window.type(green[1:], "fog.ramp.3.color/##entry")
    assert stops() == [(400, red), (400, green), (1000, green), (1000, blue)]
    window.click("Remove this band")
    assert stops() == [(1000, red), (1000, blue)]
    window.key("ctrl+z")
    window.click("fog.ramp.0")  # the green band's far end
    window.key("Delete")
    assert stops() == [(400, red), (400, blue)]


def test_one_click_takes_a_ramp_from_the_photograph(launch, tmp_path):
    colors = [(250, 220, 160), (240, 150, 90), (190, 80, 70), (110, 40, 70), (30, 15, 40)]  # from the top
    Image.fromarray(np.uint8(colors).repeat(40, axis=0)[:, None].repeat(300, axis=1)).save(tmp_path / "a.png")
    window = launch("dawn-valleys", "--set", f"reference.file={tmp_path / 'a.png'}")
    window.click("pages/Style")
    window.click("From the photograph")
    window.until(lambda state: state["scene"]["fog"]["ramp"])
    assert [stop.color for stop in window.scene.fog.stops] == [f"#{bytes(color).hex()}" for color in colors[::-1]]


@pytest.mark.parametrize("name", ["sky.hdr", "sky.exr", "sky.jpg"])
@pytest.mark.slow
def test_a_dropped_sky_is_turned_with_its_sun_and_a_damaged_one_changes_nothing(launch, tmp_path, name):
    sky = save(tmp_path / name, with_spot(even("#c04020", 1024), 30, 20, 4000))
    window = launch("dawn-valleys")
    window.rest()
    window.drop(sky)
    window.click("Match our sun to the picture's")
    window.type("100", "sky.image_heading/##entry")
    window.rest()
    assert (window.scene.sun.azimuth, window.scene.sun.elevation) == pytest.approx((130, 20), abs=0.4)
    red, _, blue = window.picture((500, 40, 600, 80)).mean(axis=(0, 1))
    assert red > blue + 40

    (broken := tmp_path / "broken.hdr").write_bytes(b"#?RADIANCE\n")
    before = window.scene
    assert "broken.hdr" in str(window.drop(broken))
    assert window.scene == before


def test_the_visibility_can_be_set_at_the_eye(launch):
    inside = "fog.base_height=1400", "fog.falloff=0.005", "camera.position=[0,1700,6000]", "haze.density=0"
    window = launch("classic", *(word for setting in inside for word in ("--set", setting)))
    window.rest()
    window.type("25", "or at the eye/##entry")
    assert np.log(20) / (window.scene.fog.density * np.exp(-0.005 * 300)) == pytest.approx(25, rel=1e-3)


@pytest.mark.slow
def test_what_is_switched_on_shows_at_once(launch):
    window = launch("classic")
    window.rest()

    def change_from(action):
        before = window.picture(window.state["boxes"]["picture"])
        action()
        window.rest()
        return np.percentile(np.abs(window.picture(window.state["boxes"]["picture"]) - before).max(axis=2), 90)

    window.click("pages/Light")
    assert change_from(lambda: window.click("sun.shafts/##switch")) > 8
    window.click("pages/Basics")
    assert not [name for name in window.state["boxes"] if name.endswith("fog.constant_below_base/##entry")]
    assert change_from(lambda: window.click("fog.constant_below_base/##switch")) > 8
    window.type("300", "fog.constant_below_base/##entry")
    fog = window.scene.fog
    assert np.exp(-fog.falloff * (300 - fog.base_height)) == pytest.approx(0.5)


@pytest.mark.slow
def test_a_first_bank_has_wisps_and_its_rows_fit_the_page(launch):
    window = launch("dawn-valleys")
    window.key("v")
    window.click(LAND)
    assert window.scene.fog.wisps > 0.3
    assert window.place("Done with this one")[1] < 680
    window.key("ctrl+z")
    assert window.scene == Scene.load("dawn-valleys")
