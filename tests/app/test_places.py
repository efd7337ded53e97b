"""A real place in the window."""

import numpy as np
import pytest

from fogviewer import InputError
from fogviewer.app.ui.quantities import shown_place, typed_place
from tests.analysis.test_places import image_with_a_mark
from tests.terrain.test_downloads import tiles
from tests.terrain.test_reading import HILLS, write


@pytest.mark.parametrize(
    "text", ["46.5, -8.25", "46.5 \u22128.25", "46°30'N 8°15'0\"W", "8.25w,46.5n", shown_place(46.5, -8.25)]
)
def test_a_place_as_people_type_it(text):
    assert typed_place(text) == (46.5, -8.25)


@pytest.mark.parametrize("text", ["46.5", "46,5 8,25", "Paris"])
def test_a_place_that_is_unclear_is_refused(text):
    with pytest.raises(InputError, match="latitude and a longitude"):
        typed_place(text)


@pytest.mark.slow
def test_drop_tiles_set_a_date_and_stand_at_a_place(launch, tmp_path):
    window = launch("dawn-valleys")
    window.drop(*tiles(tmp_path / "tiles"))
    assert len(window.scene.terrain.files) == 4
    window.click("By date")
    assert 0 < window.scene.sun.elevation < 8
    window.type("2026-6-21", into="day/##entry")
    window.type("utc+2", into="zone/##entry")
    window.click("Rise")
    assert window.scene.sun.time.startswith("2026-06-21T05:3")
    window.click(window.place("hour/sun.time/slider", 0.56))
    assert window.scene.sun.elevation > 65
    window.key("ctrl+z")
    assert window.scene.sun.elevation < 1
    window.click("pages/View")
    window.type("46.595 N 8.605 E", into="stand/camera.position/##entry")
    assert window.scene.camera.position[1] == pytest.approx(HILLS[40, 60] + 1.8, abs=0.1)


@pytest.mark.slow
def test_a_guess_is_corrected_and_an_image_is_draped_by_dropping_it(launch, tmp_path):
    window = launch("dawn-valleys")
    window.drop(write(tmp_path / "a.tif", (HILLS * 50).astype("i4")))
    window.rest()
    window.click("terrain.height_unit/##menu")
    window.click("mm")
    before = window.rest() and window.picture((400, 30, 1280, 690))
    assert (window.scene.terrain.height_unit, window.scene.fog.base_height < 100) == ("mm", True)
    window.drop(image_with_a_mark(tmp_path / "b.tif", "EPSG:4326", "u1", "rgb"))
    window.rest()
    assert window.scene.terrain.image == str(tmp_path / "b.tif")
    assert np.abs(window.picture((400, 30, 1280, 690)) - before).mean() > 1


def test_low_land_is_exaggerated_with_one_click_and_shown_as_a_map_with_one_key(launch, tmp_path):
    np.save(tmp_path / "plain.npy", HILLS / np.ptp(HILLS) * 100)
    window = launch("classic", "--terrain", tmp_path / "plain.npy", "--set", "terrain.width=12000")
    window.click("pages/Land")
    window.click("It is wide and low. Exaggerate it 6 times")
    assert window.scene.terrain.exaggeration == 6
    window.key("shift+m")
    (x, height, z), fov = window.scene.camera.position, window.scene.camera.fov
    assert (x, z) == (0, 0) == window.scene.camera.target[::2]
    assert 2 * height * np.tan(np.radians(fov / 2)) == pytest.approx(12_000 * HILLS.shape[0] / HILLS.shape[1], rel=0.2)
