"""Moments, the gallery and what a preset remembers, in the real window."""

import numpy as np
import pytest
from PIL import Image

from fogviewer import Scene

LAND, INSET = (830, 400), (480, 70)


def names(window):
    return [(moment.name, moment.seconds) for moment in window.scene.timeline]


@pytest.mark.slow
def test_moments_are_kept_visited_arranged_played_and_filmed(launch, tmp_path):
    window = launch("classic")
    assert "playhead/slider" not in str(window.state["boxes"])
    first = window.scene
    window.key("r")
    window.drag(LAND, (150, 0))
    window.type("0.03", into="fog.density/##entry")
    second = window.scene
    window.key("r")
    window.until(lambda state: state["thumbnails"] == 2)

    window.click("Look")
    window.click("moment 1/go")
    assert (window.scene.fog, window.scene.camera) == (first.fog, second.camera)
    window.click("Both")
    window.click("moment 1/go")
    assert window.scene.camera == first.camera
    window.click("playhead/slider")
    assert window.scene.fog.density == pytest.approx(np.sqrt(first.fog.density * 0.03), rel=0.05)

    window.type("dusk", into="moment 2/name/##entry")
    window.type("1 s", into="moment 2/##entry")
    window.click("###earlier")
    assert names(window) == [("dusk", 0), ("Moment 1", 1)]
    window.click("###delete")
    assert names(window) == [("Moment 1", 1)]
    window.key("ctrl+z", "ctrl+z")
    assert names(window) == [("Moment 1", 0), ("dusk", 1)]

    window.click("moment 1/go")
    window.type("0.001", into="fog.density/##entry")
    window.click("Update")
    window.click("###play")
    window.until(lambda state: not state["playing"])
    assert (window.scene.fog, window.scene.camera) == (second.fog, second.camera)
    window.key("ctrl+z")
    assert window.scene.fog.density == window.scene.at(0).fog.density == 0.001

    window.type("100", into="moment 2/##entry")
    window.click("moment 1/go")
    window.type("0.007", into="fog.density/##entry")
    window.key("shift+space")
    assert not window.key("ctrl+z")["playing"]
    assert window.scene.fog.density == 0.007
    window.type("1", into="moment 2/##entry")

    window.click("Film")
    for label, text in (("Size", "64"), ("", "36")):
        window.type(text, into=f"##{label}")
    window.type(str(tmp_path / "film/f.png"), into="##path")
    window.rest()
    frames = sorted((tmp_path / "film").iterdir())
    assert [Scene.load(frames[at]).fog.density for at in (0, -1)] == [0.001, 0.03]


@pytest.mark.slow
def test_pins_and_the_reference_come_back_through_the_gallery(launch, tmp_path):
    Image.new("RGB", (300, 200), "#3c78c8").save(tmp_path / "photo.png")
    window = launch("classic", "--set", "fog.density=0.001")
    window.key("p")
    pins = window.click(LAND)["pins"]
    window.key("Escape", "ctrl+r")
    window.type("photo.png")
    window.click(" Sky")
    window.click(INSET)
    window.rest()
    assert np.median(window.picture((800, 40, 880, 70)), axis=(0, 1)) == pytest.approx((0x3C, 0x78, 0xC8), abs=8)
    window.key("ctrl+s")
    window.type("matched")
    window.xdotool("key", "ctrl+q")
    assert window.process.wait(30) == 0

    window = launch("classic")
    window.click("###presets")
    window.click("Yours/matched.json/open")
    assert window.until(lambda state: state["reference"])["pins"] == pins
    assert window.state["title"] == "matched - fogviewer"


@pytest.mark.slow
def test_the_toolbar_fits_a_narrow_window(launch):
    window = launch("classic")
    window.key("r", "r")
    for width, playhead in ((1280, 200), (1220, 200), (1000, 400), (800, 200), (640, 100)):
        boxes = window.resize(width, 600) and window.rest()["boxes"]
        (slider, film, last) = (
            next(box for name, box in boxes.items() if name.endswith(end))
            for end in ("playhead/slider", "Film", "###delete")
        )
        assert slider[2] - slider[0] >= playhead
        assert max(film[2], last[2]) <= width - 4
    window.click("###delete")
    assert names(window) == [("Moment 1", 0)]
