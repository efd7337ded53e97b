"""In the real window, nothing that the person made is lost or changed unasked."""

import contextlib
import os
from pathlib import Path

import numpy as np
import pytest

from fogviewer import InputError, Scene
from fogviewer.cli import main

HILL = 900 + 700 * np.outer(np.hanning(65), np.hanning(65))


def crashed(window, tmp_path):
    """Once the copy is up to date. One from before the last save may still be there."""

    def kept(state):
        with contextlib.suppress(InputError):  # It was removed meanwhile.
            copies = (tmp_path / "state/fogviewer/recovery").glob("[!.]*.json")
            return any(Scene.load(copy) == window.scene for copy in copies)

    window.until(kept)
    window.process.kill()
    window.process.wait()


@pytest.mark.slow
def test_a_preset_that_changed_on_disk_is_not_overwritten_unasked(launch, tmp_path):
    (path := tmp_path / "mine.json").write_text('{"fog": {"density": 0.001}}')
    window = launch(path)
    window.type("0.02", into="fog.density/##entry")
    assert window.key("ctrl+s")["dialog"] is None
    window.type("0.03", into="fog.density/##entry")
    path.write_text(theirs := path.read_text().replace("0.02,", "0.07,"))
    assert window.key("ctrl+s")["dialog"] == "Changed on disk"
    assert window.key("Return")["dialog"] == "Save preset"
    window.key("Escape")
    assert path.read_text() == theirs

    crashed(window, tmp_path)
    window = launch("dawn-valleys")
    window.click("Restore")
    assert window.key("ctrl+s")["dialog"] == "Changed on disk"
    window.click("Save over it")
    assert Scene.load(path).fog.density == 0.03


@pytest.mark.slow
def test_work_restored_from_a_picture_is_not_saved_over_a_preset_of_its_name(launch, tmp_path):
    Scene().save(preset := tmp_path / "data/fogviewer/presets/evening.json")
    assert main(["render", "classic", "-o", str(tmp_path / "evening.png"), "--size", "16x9"]) == 0
    window = launch("evening.png")
    window.type("0.02", into="fog.density/##entry")
    crashed(window, tmp_path)
    window = launch("dawn-valleys")
    window.click("Restore")
    assert window.key("ctrl+s")["dialog"] == "Save preset"
    assert Scene.load(preset) == Scene()


@pytest.mark.slow
def test_eight_quick_screenshots_are_eight_files(launch, tmp_path):
    window = launch("classic")
    window.resize(640, 400)
    assert window.do("key", "--delay", 20, *["F12"] * 8)["dialog"] is None
    window.rest()
    assert [Scene.load(path) for path in tmp_path.glob("pictures/fogviewer/*")] == [window.scene] * 8


@pytest.mark.slow
def test_tuned_fog_stays_on_new_land_and_a_fit_is_offered(launch, tmp_path):
    np.save(tmp_path / "hill.npy", HILL)
    window = launch("classic")
    window.type("250", into="fog.visibility/##entry")
    tuned = window.scene
    window.drop(tmp_path / "hill.npy")
    assert window.scene.camera != tuned.camera
    window.rest()
    window.type("3 km", into="terrain.width/##entry")
    assert window.scene.terrain.width == 3000
    assert (window.scene.fog, window.scene.haze) == (tuned.fog, tuned.haze)
    window.rest()
    assert "Fit it to this land" not in window.click("Fit it to this land")["boxes"]
    assert 800 < window.scene.fog.base_height < 1600
    window.key("ctrl+z")
    assert window.scene.fog == tuned.fog


@pytest.mark.slow
def test_the_fog_of_a_saved_preset_stays_too_but_a_built_in_look_is_fitted(launch, tmp_path):
    for name, heights in (("hill", HILL), ("higher", HILL + 2000)):
        np.save(tmp_path / f"{name}.npy", heights)
    (saved := Scene().changed({"terrain.snow": 0.6, "camera.fov": 20})).save(tmp_path / "mine.json")
    window = launch("mine.json")
    window.drop(tmp_path / "hill.npy")
    assert (window.scene.fog, window.scene.terrain.snow, window.scene.camera.fov) == (saved.fog, 0.6, 20)
    window.click("###presets")
    window.move("classic.json/open")
    window.click("classic.json/Look only")
    window.drop(tmp_path / "higher.npy")
    assert window.scene.fog.base_height > 2800


@pytest.mark.slow
def test_a_terrain_whose_name_is_not_unicode_is_opened_autosaved_and_saved(launch, tmp_path):
    np.save(path := tmp_path / os.fsdecode(b"h\xf6he.npy"), HILL)
    window = launch("classic")
    window.key("ctrl+o")
    window.click("h?he.npy", count=2)
    window.until(lambda state: state["scene"]["terrain"]["file"] == str(path))
    window.until(lambda _: list(tmp_path.glob("state/fogviewer/recovery/[!.]*.json")))
    window.key("ctrl+s")
    window.type(str(tmp_path / "mine.json"))
    assert Scene.load(tmp_path / "mine.json") == window.scene


@pytest.mark.slow
def test_a_picture_whose_land_has_changed_keeps_its_fog_and_offers_to_find_it(launch, tmp_path):
    np.save(land := tmp_path / "dem.npy", HILL)
    assert main(["render", "--terrain", str(land), "-o", str(tmp_path / "a.png"), "--size", "16x9"]) == 0
    fog = Scene.load(tmp_path / "a.png").fog
    np.save(land, HILL * 2)
    window = launch("a.png")
    assert "not the land that the picture was made on" in window.until(lambda state: state["dialog"])["text"]
    window.do()
    window.click("Find the file")
    window.type("dem.npy")
    assert (window.rest()["dialog"], window.scene.fog, window.scene.terrain.fingerprint) == (None, fog, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("broken", "keys"),
    [
        ("fogviewer.app.state.document.Document.undo", ["ctrl+z"]),  # a command
        ("fogviewer.analysis.probe.by_height", ["y"]),  # widgets, in every frame
        ("fogviewer.app.ui.menus.controls_help", ["F1"]),  # a dialog
        ("fogviewer.render.renderer.Renderer.preview", ["2"]),  # the picture
        ("fogviewer.terrain.land.shadow_heights", ["u"]),  # another thread
    ],
)
def test_an_unforeseen_failure_keeps_the_work_and_says_where_the_log_is(launch, tmp_path, broken, keys):
    window = launch("classic")
    window.type("0.02", into="fog.density/##entry")
    window.expects_failure = True
    window.feed(("break", broken))
    window.key(*keys)
    if keys == ["u"]:
        window.click((700, 90))
    text = window.until(lambda state: state["dialog"] == "Something unforeseen went wrong")["text"]
    log = Path(text.rpartition(" in ")[2]).read_text()
    assert all(words in log for words in ("broken on purpose", "Traceback", "llvmpipe", "pyglet 2."))
    assert [Scene.load(path).fog.density for path in tmp_path.glob("state/fogviewer/recovery/*.json")] == [0.02]
    for _ in range(3):  # Land that stands in for failed land can fail too, but only once.
        window.rest()
        window.key("Return")
    assert window.rest()["dialog"] is None
    window.key("ctrl+s")
    window.type(str(tmp_path / "saved.json"))
    assert Scene.load(tmp_path / "saved.json").fog.density == 0.02


@pytest.mark.slow
def test_the_question_names_an_exports_edited_files(launch, tmp_path):
    window = launch("classic")

    def export():
        window.key("ctrl+e")
        window.click("Save to a folder")
        return window.type("out")

    export()
    (notes := tmp_path / "out/fog-notes.txt").write_text("mine")
    export()
    assert "fog-notes.txt. Replace" in window.state["text"]
    assert notes.read_text() == "mine"
    window.click("Replace")
    assert notes.read_text().startswith("The fog of")
