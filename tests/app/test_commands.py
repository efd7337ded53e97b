"""Each of the window's commands does what it says."""

import numpy as np
import pytest
from PIL import Image

from fogviewer import Scene
from fogviewer.render.views import VIEWS

LEFT, RIGHT, LAND = (420, 300, 800, 680), (880, 300, 1260, 680), (830, 480)


def settled(window, box):
    window.move((800, 716))
    window.rest()
    return window.picture(box)


@pytest.mark.slow
def test_exaggeration_lifts_the_land_the_camera_and_the_fog_together(launch):
    window = launch("dawn-valleys")
    window.key("r")
    before = window.scene
    window.click("pages/Land")
    window.type("2", into="terrain.exaggeration/##entry")
    after = window.scene
    assert (after.terrain.exaggeration, after.fog) == (2, before.fog)
    assert after.camera.position == pytest.approx(np.multiply(before.camera.position, (1, 2, 1)))
    assert after.camera.target == pytest.approx(np.multiply(before.camera.target, (1, 2, 1)))
    assert after.at(0).camera == after.camera
    assert window.rest()["land_heights"] == pytest.approx([0, 3000])
    window.key("b", "i")
    window.move(LAND)
    height = window.until(lambda state: state["probed"])["probed"][1]
    window.click(LAND)
    assert window.scene.fog.base_height == pytest.approx(height / 2, abs=0.01)  # a true elevation
    window.key("ctrl+z", "ctrl+z")
    assert window.scene == before


@pytest.mark.slow
def test_typing_a_files_true_size_keeps_the_view_and_untouched_fog_in_their_places(launch, tmp_path):
    np.save(tmp_path / "hill.npy", 100 + 700 * np.outer(np.hanning(65), np.hanning(65)))
    window = launch("classic", "--terrain", "hill.npy", "--set", "terrain.width=2000")
    before = window.scene
    window.click("pages/Land")
    window.type("6 km", into="terrain.width/##entry")
    wider = window.scene
    assert wider.camera.position == pytest.approx(np.multiply(before.camera.position, (3, 1, 3)))
    assert (wider.fog.density, wider.fog.falloff) == pytest.approx((before.fog.density / 3, before.fog.falloff))
    window.rest()
    window.type("1500", into="terrain.highest/##entry")
    assert window.scene.fog.base_height == pytest.approx(100 + 2 * (before.fog.base_height - 100))
    assert window.scene.fog.falloff == pytest.approx(before.fog.falloff / 2)
    assert window.rest()["land_heights"] == pytest.approx([100, 1500])


@pytest.mark.slow
def test_a_held_look_stays_on_the_left_while_the_right_is_edited(launch):
    window = launch("classic")
    before = settled(window, LEFT), settled(window, RIGHT)
    window.key("k")
    window.type("#ff0000", into="fog.color/##entry")
    assert np.array_equal(settled(window, LEFT), before[0])
    assert np.abs(settled(window, RIGHT) - before[1]).mean() > 10
    window.key("m")
    surface = settled(window, LEFT)
    assert not window.key("x")["comparing"]
    assert np.abs(settled(window, LEFT) - surface).mean() > 5
    assert np.abs(settled(window, LEFT) - before[0]).mean() > 10


@pytest.mark.slow
def test_cancelling_a_load_leaves_the_scene_as_it_was(launch, tmp_path):
    np.save(tmp_path / "land.npy", np.eye(33))
    window = launch("classic")
    before = window.rest()
    window.feed(("stall", "fogviewer.terrain.survey.read_elevation"))
    window.key("ctrl+o")
    assert window.type("land.npy")["loading"]
    window.click("Cancel")
    after = window.rest()
    assert [after[key] for key in ("scene", "undos", "dialog")] == [before[key] for key in ("scene", "undos", "dialog")]


@pytest.mark.slow
def test_each_digit_shows_its_view(launch):
    window, pictures = launch("classic"), []
    window.resize(640, 400)
    for number, view in enumerate(VIEWS, 1):
        assert window.key(str(number))["view"] == view
        window.rest()
        pictures.append(window.picture((410, 150, 630, 280)))
    assert all(np.abs(a - b).mean() > 2 for index, a in enumerate(pictures) for b in pictures[:index])


@pytest.mark.slow
def test_the_smaller_commands(launch, tmp_path):
    window = launch("classic")
    window.type("0.02", into="fog.density/##entry")
    window.click("fog.density/\uf0e2")
    assert window.scene == Scene.load("classic")

    window.key("p")
    assert window.click(LAND)["pins"]
    window.click("Point")
    assert not window.click("Remove all pins")["pins"]

    window.click("###presets")
    window.move("sunbeams.json/open")
    window.click("sunbeams.json/Look only")
    assert window.scene == Scene.load("classic").with_look(Scene.load("sunbeams"))
    window.key("ctrl+shift+s")
    assert window.type("dusk")["title"] == "dusk - fogviewer"
    window.click("###presets")
    window.click("canyon-dusk.json/open")
    assert window.scene == Scene.load("canyon-dusk")

    Image.new("L", (30, 20), 90).save(tmp_path / "grey.png")
    window.key("Escape", "ctrl+r")
    assert window.type("grey.png")["reference"]
    assert window.key("F1")["dialog"] == "Controls"
    window.key("F1")
    window.click("Help")
    window.click("About")
    window.click("Copy for a bug report")
    assert "OpenGL: " in window.clipboard()


@pytest.mark.slow
def test_one_click_lights_the_fog_and_the_same_rows_stay_live(launch):
    window = launch("dawn-valleys")
    picked, before = settled(window, RIGHT), window.scene
    window.click("Lit")
    assert window.scene == before.changed({"fog.lighting": "lit"})
    shown = settled(window, RIGHT)
    assert np.abs(shown - picked).mean() > 10
    for key, text in (("fog.tint", "#80c0ff"), ("sun.tint", "#ff8060"), ("fog.anisotropy", "30")):
        window.type(text, into=f"{key}/##entry")
        last, shown = shown, settled(window, RIGHT)
        assert np.abs(shown - last).mean() > 5
    window.click("Picked")
    assert np.array_equal(settled(window, RIGHT), picked)


@pytest.mark.slow
def test_one_click_compares_lit_fog_with_picked_and_one_makes_it_picked(launch):
    window = launch("moonlit-night")
    lit, night = settled(window, LEFT), window.scene
    window.click("pages/Light")
    window.click("Compare with picked")
    assert np.abs(settled(window, LEFT) - lit).mean() > 10
    window.click("Make it picked")
    window.until(lambda _: not window.scene.fog.lit)
    assert np.array_equal(settled(window, LEFT), lit)
    window.key("x")
    assert 0 < np.abs(settled(window, LEFT) - lit).mean() < 9
    window.key("ctrl+z")
    assert window.scene == night
