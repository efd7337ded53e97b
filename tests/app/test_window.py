"""The real window, under real mouse and key events."""

import json
import time

import numpy as np
import pytest
from PIL import Image

from fogviewer import OffscreenRenderer, Scene
from tests import drivers, oracle
from tests.app.desktop import Window, screen

PICTURE = (400, 40, 1280, 690)  # a box inside the view
LAND, SKY = (830, 560), (700, 90)


def test_orbit_tune_undo_save_and_reload(launch, tmp_path, stride):
    samples = 16 // stride
    window, start = launch(samples=samples), Scene.load("cloud-sea")
    assert ("zink" in window.state["driver"]) == (drivers.chosen() == "zink")
    for name in ("###presets", "fog.density/slider", "fog.falloff/slider", "fog.color/swatch", "glow_strength/slider"):
        assert window.place(name)[1] < 690

    state = window.drag(LAND, (120, 30))
    orbited = window.scene
    assert (orbited.camera.target, state["undos"]) == (start.camera.target, 0)
    assert np.linalg.norm(np.subtract(orbited.camera.position, start.camera.position)) > 500

    state = window.drag(window.place("fog.density/slider", 0.8), (600, 200))  # It ends over the picture.
    assert (window.scene.fog.density, window.scene.camera) == (1, orbited.camera)
    assert (state["undos"], state["title"]) == (1, "*cloud-sea - fogviewer")
    window.click("fog.color/swatch")  # An open picker must not swallow the next click.
    window.type("1,5 km", into="fog.visibility/##entry")
    assert window.scene.fog.density == pytest.approx(np.log(20) / 1500)
    window.key("ctrl+z", "ctrl+z")
    assert window.scene == orbited
    window.key("ctrl+y", "ctrl+shift+z")
    tuned = window.scene
    assert tuned.fog.visibility == pytest.approx(1500)

    window.key("ctrl+s")
    assert window.type("evening")["title"] == "evening - fogviewer"
    assert Scene.load(tmp_path / "data/fogviewer/presets/evening.json") == tuned
    window.move((800, 716))
    window.rest()
    left, top, right, bottom = box = window.state["boxes"]["picture"]
    with OffscreenRenderer((round(right - left), round(bottom - top))) as renderer:
        expected = renderer.picture(tuned, samples=samples)

    def shows_it(_):  # A driver may show a frame some time after it was handed over.
        return np.abs(window.picture(box) - expected).max() <= 1

    window.until(shows_it)
    window.xdotool("key", "ctrl+q")
    assert window.process.wait(30) == 0

    window = launch("evening", samples=samples)
    assert not window.rest()["dialog"]
    window.until(shows_it)
    time.sleep(1.5)  # for the tooltip's frame
    frames = window.state["frames"]
    time.sleep(1)
    assert window.state["frames"] == frames


@pytest.mark.slow
def test_the_camera_by_mouse_and_keys(launch):
    window = launch("classic")
    home = window.scene.camera
    for move in (
        lambda: window.drag(LAND, (60, 0), button=2),
        lambda: window.drag(LAND, (60, 0), button=3),
        lambda: window.do("click", 4),
        lambda: window.key("Left"),
        lambda: window.key("shift+Up"),
        lambda: window.key("minus"),
        lambda: window.click(LAND, count=2),
    ):
        move()
        assert window.scene.camera != home
        window.key("Home")
        assert window.scene.camera == home
    window.drag((60, 126), (500, -100))
    window.move((60, 126))
    assert window.do("click", 4)["undos"] == 0
    assert window.scene.camera == home
    assert "fog.density/slider" not in window.key("h")["boxes"]


def test_unsaved_work_is_asked_about_and_outlives_a_crash(launch, tmp_path):
    window = launch("classic")
    window.type("0.02", into="fog.density/##entry")
    edited = window.scene
    assert window.key("ctrl+q")["dialog"] == "Unsaved changes"
    window.click("Cancel")
    (tmp_path / "bad.json").write_text('{"fog": {"densty": 1}}')
    assert "fog.densty" in window.drop(tmp_path / "bad.json")["text"]
    window.key("Return")
    assert window.drop(None, kind="text/plain")["dialog"] is None
    assert window.scene == edited
    window.until(lambda _: list(tmp_path.glob("state/fogviewer/recovery/[!.]*.json")))
    window.process.kill()
    window.process.wait()

    window = launch("dawn-valleys")
    assert window.click("Restore")["title"] == "*classic - fogviewer"
    assert window.scene == edited


@pytest.mark.slow
def test_a_dropped_heightmap_is_one_undo_step_and_can_be_found_again(launch, tmp_path):
    heights = 900 + 700 * np.outer(np.hanning(65), np.hanning(65))
    np.save(tmp_path / "my höhe.npy", heights)
    window = launch("classic")
    before = window.scene
    assert window.drop(tmp_path / "my höhe.npy")["undos"] == 1
    fitted = window.scene
    assert fitted.terrain.file == str(tmp_path / "my höhe.npy")
    assert 800 < fitted.fog.base_height < 1600
    window.key("ctrl+z")
    assert window.scene == before

    fitted.save(tmp_path / "hill.json")
    (tmp_path / "my höhe.npy").rename(tmp_path / "moved.npy")
    window.drop(tmp_path / "hill.json")
    window.until(lambda state: state["dialog"] == "The terrain cannot be loaded")
    window.do()
    window.click("Find the file")
    window.type("moved.npy")
    assert window.scene == fitted.changed({"terrain.file": str(tmp_path / "moved.npy")})


@pytest.mark.slow
def test_pointing_sets_the_fog_and_the_sun(launch):
    window = launch("dawn-valleys")
    window.key("i")
    height = window.click(LAND)["probed"][1]
    window.key("Escape", "Escape", "b")
    window.click(LAND)
    assert window.scene.fog.base_height == pytest.approx(height, abs=0.01)
    window.key("ctrl+z", "t")
    window.click(LAND)
    assert window.scene.fog.height == pytest.approx(height, abs=0.01)
    window.key("ctrl+z", "u")
    window.click(SKY)
    window.rest()
    assert window.picture((SKY[0] - 1, SKY[1] - 1, SKY[0] + 1, SKY[1] + 1))[..., :2].min() == 255

    window.key("p")
    undos = window.click(LAND)["undos"]
    before = window.scene
    state = window.drag(window.place("pin 1/slider", 0.6), (15, 0))
    assert state["undos"] == undos + 1
    assert state["pins"][0][1] > 0.6
    assert window.scene.fog.density > before.fog.density
    assert window.scene.fog.falloff == before.fog.falloff


@pytest.mark.slow
def test_comparing_with_no_fog_and_with_a_reference(launch, tmp_path):
    window = launch("classic", "--set", "fog.density=10", "--set", "fog.falloff=0", "--set", "sun.glow_strength=0")
    assert "hides" in window.until(lambda state: state["diagnosis"])["diagnosis"]
    window.key("n")
    window.drag("divider", (-200, 0))
    fogged = (window.picture((400, 500, 1280, 501))[0] == (0x99, 0xB3, 0xD9)).all(axis=1)
    assert fogged[248:].all()
    assert not fogged[:233].any()

    Image.new("RGB", (300, 200), "#c86432").save(tmp_path / "photo.jpg", quality=100)
    assert window.drop(tmp_path / "photo.jpg")["reference"]
    window.click(" Fog")
    window.click((480, 70))
    assert window.scene.fog.color == "#c86432"


def test_the_plots_from_under_the_land(launch):
    window = launch("classic", "--set", "camera.position=[0,-50,0]")
    window.key("j", "y")
    window.click((900, 200))
    window.rest()
    assert window.picture((400, 420, 1280, 690)).std() > 15


@pytest.mark.slow
def test_the_contour_shows_only_during_the_drag(launch):
    window = launch("dawn-valleys", "--set", "fog.density=0")
    window.drag(window.place("fog.base_height/slider", 0.4), (3, 0), release=False)
    window.rest()
    during = window.picture(PICTURE)
    window.do("mouseup", 1)
    window.rest()
    assert ((during - window.picture(PICTURE)).max(axis=2) > 80).sum() > 500


@pytest.mark.slow
def test_pictures_and_exports_from_their_dialogs(launch, tmp_path):
    window = launch("classic")
    window.key("ctrl+p")
    window.type("1", into="##Samples")
    window.type(str(tmp_path / "still.png"), into="##path")
    window.rest()
    assert Scene.load(tmp_path / "still.png") == window.scene

    window.key("ctrl+m")
    assert window.type(str(tmp_path / "films/loop.mp4"))["writing"]
    assert not window.click("Cancel")["writing"]
    assert not list(tmp_path.glob("films/*"))

    window.key("ctrl+e")
    window.click("GLSL")
    window.click("Copy fog.glsl")
    assert window.clipboard().endswith("#endif\n")
    window.click("Unreal 5")
    window.click("Save to a folder")
    window.type(str(tmp_path / "unreal"))
    assert json.loads((tmp_path / "unreal/fog.json").read_text())["FogDensity"] == pytest.approx(0.10407, abs=1e-5)
    window.key("ctrl+e")
    assert window.click("Compare")["comparing"]


@pytest.mark.parametrize("dpi", [115.2, 192])
@pytest.mark.slow
def test_a_scaled_desktop(tmp_path, dpi):
    with screen(dpi) as name, Window(name, tmp_path, "classic") as window:
        assert window.scale == pytest.approx(dpi / 96, abs=0.01)
        window.click("fog.constant_below_base/##switch")
        assert window.scene.fog.constant_below_base


def test_typing_a_height_fills_the_valleys_up_to_it(launch):
    window = launch("dawn-valleys", "--set", "fog.constant_below_base=true", "--set", "fog.height=900")
    window.type("600 m", into="fog.constant_below_base/##entry")
    fog = window.scene.fog
    assert np.exp(-fog.falloff * (600 - fog.base_height)) == pytest.approx(0.5)
    assert fog.base_height > 450


def test_a_share_is_typed_as_a_percentage(launch):
    window = launch("classic")
    window.resize(1280, 990)
    window.click("pages/Fog")
    window.click("Shortcuts that game engines take")
    window.type("80", into="fog.max_opacity/##entry")
    assert window.scene.fog.max_opacity == 0.8


@pytest.mark.slow
def test_pins_are_solved_again_when_the_haze_changes_unless_the_fog_was_set_by_hand(launch):
    window = launch("dawn-valleys")
    window.key("p")
    window.click(LAND)
    window.type("70", into="pin 1/##entry")
    window.key("Escape")
    window.click("pages/Fog")
    undos = window.state["undos"]
    state = window.type("30 km", into="haze.visibility/##entry")
    assert 1 - oracle.transmittance(window.scene, [state["pins"][0][0]])[0, 1] == pytest.approx(0.7, abs=1e-3)
    assert state["undos"] == undos + 1
    window.click("pages/Basics")
    window.type("0.002", into="fog.density/##entry")
    window.click("pages/Fog")
    window.type("400 km", into="haze.visibility/##entry")
    assert window.scene.fog.density == 0.002


@pytest.mark.slow
def test_new_land_lifts_a_buried_eye(launch, offscreen):
    window = launch("classic")
    window.click("pages/Land")
    window.type("12", into="terrain.seed/##entry")
    window.rest()
    window.key("Home")
    x, y, z = window.scene.camera.position
    assert y > offscreen.lands.land(window.scene.terrain).field.ground(x, z) > Scene.load("classic").camera.position[1]


def test_even_fog_is_one_flat_tone_in_the_section(launch):
    window = launch("sea-of-fog", "--set", "fog.falloff=0", "--set", "haze.density=0")
    window.key("j")
    window.click((900, 40))
    window.rest()
    column = window.picture((700, 430, 701, 470))[:, 0]
    assert column.min() > 100
    assert np.ptp(column, axis=0).max() == 0
