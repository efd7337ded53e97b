"""A level in the real window."""

import numpy as np
import pytest

from fogviewer import Scene
from tests.app.test_form import ARROW, on_screen
from tests.models.making import SQUARE, Gltf, ball, shed, survey, zipped


@pytest.mark.slow
def test_a_level_is_dropped_in_stood_on_and_moved(launch, tmp_path):
    window = launch("classic")
    start = window.scene
    window.drop(shed(tmp_path / "shed.glb"))
    window.rest()
    assert (window.scene.terrain.visible, window.scene.fog.base_height) == (False, 0)
    window.key("g")
    window.click(on_screen(window, (5, 6, 0)))
    assert window.scene.camera.position == pytest.approx((5, 7.8, 0), abs=0.2)  # on the roof
    window.key("o")

    window.click("pages/Land")
    window.click("M1  shed.glb")
    origin, east = (on_screen(window, (x, 0, 0)) for x in (0, 1))
    along = (east - origin) / np.linalg.norm(east - origin)
    window.drag(origin + ARROW * along, 60 * along)
    assert window.scene.models[0].position[0] > 2
    assert window.scene.models[0].position[1:] == pytest.approx((0, 0), abs=0.02)
    window.key("ctrl+z", "ctrl+z")
    assert window.scene == start


@pytest.mark.slow
def test_centimetres_are_offered_and_a_damaged_file_changes_nothing(launch, tmp_path):
    window, file = launch("classic"), Gltf()
    window.resize(1280, 990)
    window.drop(file.node(mesh=file.mesh(500 * SQUARE)).save(tmp_path / "big.glb"))
    window.rest()
    window.click("Take it as centimetres")
    scaled = window.scene
    assert (scaled.models[0].scale, scaled.fog.base_height) == (0.01, -5)
    (tmp_path / "cut.glb").write_bytes((tmp_path / "big.glb").read_bytes()[:-9])
    assert "cut.glb: is cut short" in window.drop(tmp_path / "cut.glb")["text"]
    assert window.scene == scaled


@pytest.mark.slow
def test_a_model_that_has_moved_can_be_found_and_loading_can_be_cancelled(launch, tmp_path):
    Scene.load("classic").changed({"models": [{"file": str(tmp_path / "gone.glb"), "heading": 30}]}).save(
        tmp_path / "a.json"
    )
    window = launch(tmp_path / "a.json")
    assert "gone.glb" in window.until(lambda state: state["dialog"])["text"]
    window.click("Find the file")
    window.type(str(shed(tmp_path / "moved/shed.glb")))
    assert not window.rest()["dialog"]
    found = window.scene
    assert (found.models[0].file, found.models[0].heading) == (str(tmp_path / "moved/shed.glb"), 30)

    window.feed(("stall", "fogviewer.models.reading.read_mesh"))
    window.feed(("on_file_drop", 0, 0, [str(shed(tmp_path / "other.glb"))]))
    window.click("Cancel")
    assert not window.rest()["dialog"]
    assert window.scene == found


def test_a_prop_lands_in_front_of_a_person_on_whatever_is_there(launch, tmp_path):
    on_the_roof = "--set", "camera.position=[5,7.8,8]", "--set", "camera.target=[5,7.8,-50]"
    window, file = launch("classic", "--model", shed(tmp_path / "shed.glb"), *on_the_roof), Gltf()
    window.resize(1280, 990)
    camera = window.scene.camera
    window.drop(file.node(mesh=file.mesh(*ball(0.5)), translation=[100, -40, 7]).save(tmp_path / "prop.glb"))
    x, y, z = np.add(window.scene.models[1].position, (100, -40, 7))
    assert (x, y) == pytest.approx((5, 6.5), abs=0.01)
    assert 0 < z < 6
    assert window.scene.camera == camera

    window.click("pages/Land")
    window.click("M2  prop.glb")
    window.type("60", into="models.1.position/1/##entry")
    window.click("Set it down")
    assert window.scene.models[1].position[1] == pytest.approx(46.5, abs=0.01)


@pytest.mark.slow
def test_a_zipped_survey_is_dropped_in_and_laid_down(launch, tmp_path):
    window = launch("classic")
    window.resize(1280, 990)
    window.drop(zipped(tmp_path / "a.zip", {"odm/mesh.obj": survey(tmp_path / "a.obj").read_text()}))
    window.rest()
    window.click("Take Z as up")
    assert window.scene.models[0].up == "z"
    assert window.scene.camera.target == pytest.approx((400_050, 310, -5_200_050), abs=1)
