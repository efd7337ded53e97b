"""The parts of the window that need no window."""

import math
import random

import numpy as np
import pytest
import rasterio
from PIL import Image, ImageCms

from fogviewer import InputError, Scene
from fogviewer.app.state.document import Document, Source
from fogviewer.app.state.recovery import Recovery
from fogviewer.app.state.reference import Reference
from fogviewer.app.ui.quantities import Travel, shown, typed


@pytest.mark.parametrize(
    ("text", "unit", "value"),
    [
        ("2,000 m", "m", 2000),
        ("2 000", "m", 2000),
        (" 1.5KM", "m", 1500),
        ("100 ft", "m", 30.48),
        ("0,005", "1/m", 0.005),
        ("5e-3 1/m", "1/m", 0.005),
        ("\u221212°", "°", -12),
        ("2x", "\u00d7", 2),
        ("unlimited", "m", math.inf),
    ],
)
def test_numbers_as_people_type_them(text, unit, value):
    assert typed(text, unit) == pytest.approx(value)


@pytest.mark.parametrize("text", ["", "nan", "1.2.3", "2 miles", "--1"])
def test_other_text_is_refused(text):
    with pytest.raises(InputError, match="not a number"):
        typed(text, "m")


def test_what_is_shown_can_be_typed_and_dragged_back():
    rng, travel = random.Random(1), Travel(1e-6, 10, log=True, zero=True)
    for value in (10 ** rng.uniform(-12, 7) for _ in range(2000)):
        assert typed(shown(value, "m"), "m") == pytest.approx(value, rel=5e-3)
        assert travel.value(travel.position(value)) == pytest.approx(min(max(value, 1e-6), 10), rel=6e-3)
    assert (travel.value(0), travel.position(0)) == (0, 0)


def test_undo_retraces_any_edits_and_leaves_the_camera_alone():
    rng, document = random.Random(2), Document(Source("test", None, Scene()))
    densities = [document.scene.fog.density]
    for _ in range(40):
        for _ in range(rng.randint(1, 4)):
            document.edit(document.scene.changed({"fog.density": rng.random()}), gesture="drag")
        document.end_gesture()
        densities.append(document.scene.fog.density)
        document.move_camera(Scene().changed({"camera.position": (rng.random(), 9, 9)}).camera)
    last = document.scene
    for density in densities[-2::-1]:
        document.undo()
        assert (document.scene.fog.density, document.scene.camera) == (density, last.camera)
    assert not document.unsaved
    for _ in densities:
        document.redo()
    assert document.scene == last


def test_the_work_of_a_running_window_is_not_offered_to_another():
    document, recovery = Document(Source("classic", None, Scene())), Recovery()
    document.edit(Scene().changed({"fog.density": 1}))
    recovery.keep(document)
    assert Recovery().orphan() is None
    recovery._copy.lock.release(force=True)  # as when its process dies
    orphan = Recovery().orphan()
    assert orphan.scene == document.scene
    orphan.discard()
    assert Recovery().orphan() is None


def test_a_reference_is_turned_the_right_way_up(tmp_path):
    pixels = np.zeros((40, 80, 3), np.uint8)
    pixels[:, :40] = 255
    exif = Image.Exif()
    exif[0x0112] = 6  # The stored left edge is the top.
    Image.fromarray(pixels).save(tmp_path / "turned.jpg", exif=exif)
    reference = Reference.load(tmp_path / "turned.jpg")
    assert reference.pixels.shape[:2] == (80, 40)
    assert (reference.color_at(0.5, 0.1), reference.color_at(0.5, 0.9)) == ("#ffffff", "#000000")


def test_a_reference_is_read_through_its_colour_profile(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"bXYZ", b"rXYZ").replace(b"----", b"bXYZ")
    Image.new("RGB", (9, 9), "#c86432").save(tmp_path / "swapped.png", icc_profile=swapped)
    assert Reference.load(tmp_path / "swapped.png").color_at(0.5, 0.5) == "#3264c8"


def test_a_reference_with_a_broken_colour_profile_is_taken_as_srgb(tmp_path):
    Image.new("RGB", (9, 9), "#c86432").save(tmp_path / "a.png", icc_profile=b"not a profile" * 20)
    assert Reference.load(tmp_path / "a.png").color_at(0.5, 0.5) == "#c86432"


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.parametrize(
    ("values", "color"),
    [([0.5], "#bcbcbc"), ([0.5, 0.0, 7.0], "#bc00ff"), ([1.0, 0.5, 0.0, 1.0], "#ffbc00"), ([200, 100, 50], "#c86432")],
)
def test_a_float_tiff_is_a_reference_in_linear_light(tmp_path, values, color):
    with rasterio.open(tmp_path / "a.tif", "w", "GTiff", 9, 9, len(values), dtype="float32") as file:
        file.write(np.ones((1, 9, 9), "f4") * np.reshape(values, (-1, 1, 1)))
    assert Reference.load(tmp_path / "a.tif").color_at(0.5, 0.5) == color
