"""The tools, films and exports, on fog with form."""

import numpy as np
import pytest
from PIL import Image

from fogviewer import InputError, OffscreenRenderer, Scene, fit_fog
from fogviewer.analysis import probe
from fogviewer.analysis.diagnosis import view_rays
from fogviewer.analysis.framing import on_terrain
from fogviewer.export import TARGETS, Subject, export
from fogviewer.output.film import write_film
from fogviewer.render.frame import Frame
from fogviewer.scene.scene import SMOOTH

BANK = {"position": (4200, 150, -1100), "size": (1500, 500, 1500), "density": 0.0004}
FORMS = {
    "wisps": {"fog.wisps": 0.8, "fog.billows": 80},
    "mist": {"fog.follow_ground": 1, "fog.height": 12, "fog.density": 0.03},
    "a bank": {"volumes": [BANK]},
    "a clearing": {"volumes": [BANK | {"density": -0.002}]},
}
PIXELS = (60, 110), (160, 118), (250, 100)  # columns and rows


def formed(name):
    return Scene.load("morning-hills").changed(FORMS[name])


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.slow
def test_pins_find_the_fog_that_hid_them(offscreen, name):
    scene, (columns, rows) = formed(name), np.transpose(PIXELS)
    points, clear = (offscreen.data(scene, view)[rows, columns] for view in ("position", "transmittance"))
    wrong = scene.changed({"fog.density": 3 * scene.fog.density, "fog.falloff": 0.4 * scene.fog.falloff})
    found = fit_fog(wrong, list(zip(points.tolist(), (1 - clear).tolist(), strict=True)))
    assert offscreen.data(found, "transmittance")[rows, columns] == pytest.approx(clear, abs=0.004)
    assert offscreen.data(wrong, "transmittance")[rows, columns] != pytest.approx(clear, abs=0.1)


def test_a_pin_that_a_volume_hides_too_much_says_so():
    scene = formed("a bank").changed({"volumes.0.density": 0.1})
    with pytest.warns(UserWarning, match="A volume hides 100% of pin 1"):
        fit_fog(scene, [((5000, 50, -1200), 0.3)])


@pytest.mark.parametrize("name", FORMS)
def test_the_section_ends_at_the_probes_figure_and_shows_the_form(offscreen, renderer, name):
    scene = formed(name)
    frame = Frame(scene, offscreen.lands.sunlit(scene), offscreen.size)
    spot = probe.Spot.at_pixel(frame, renderer.distances(frame), *PIXELS[1])
    cut = probe.section(renderer.gpu, scene, frame.field, spot)
    assert cut.transmittance[cut.reached - 1] == pytest.approx(
        probe.read(renderer, frame, spot).transmittance, abs=0.02
    )
    heights = np.linspace(*cut.height_range, 60)
    real, smooth = (
        probe.by_height(renderer.gpu, one, frame.field, cut.points, heights) for one in (scene, scene.changed(SMOOTH))
    )
    assert np.ptp(smooth, axis=1).max() == 0
    assert np.ptp(real, axis=1).max() > 3e-4


@pytest.mark.parametrize("target", TARGETS)
def test_an_export_carries_form_or_names_it_as_lost(offscreen, renderer, target):
    scene = formed("wisps").changed({"volumes": [BANK], "haze.density": 0})
    frame = Frame(scene, offscreen.lands.sunlit(scene), offscreen.size)
    result = export(renderer.gpu, Subject("a", scene, frame.field), target, view_rays(renderer, frame))
    is_lost = "fog.json" in result.files
    assert ("The fog's form (billows, wisps, volumes)" in result.report) == is_lost
    assert (result.mean_error > 0.01) == is_lost


def test_a_film_drifts_and_still_loops(tmp_path, on_heights):
    """Straight down from a camera that hardly moves, so that only the fog changes."""
    fog = {"fog.wisps": 1, "fog.billows": 50, "fog.feature_size": 300, "wind.speed": 60, "fog.density": 0.03}
    scene = on_heights(np.zeros((9, 9)), 20_000, fog | {"camera.position": (0, 2500, 0), "camera.target": (0, 0, 0)})
    with OffscreenRenderer((96, 54)) as offscreen:
        still = offscreen.picture(scene)
        with offscreen.current() as renderer:
            frame = Frame(scene, offscreen.lands.sunlit(scene), offscreen.size)
            list(write_film(renderer, frame, 1, tmp_path / "film/a.png", 8, 5))
    files = sorted((tmp_path / "film").iterdir())
    frames = np.array([Image.open(file) for file in files], float)
    steps = np.abs(frames - np.roll(frames, -1, 0)).mean(axis=(1, 2, 3))
    assert np.array_equal(frames[0], still)
    assert Scene.load(files[10]).time == 2
    assert 0.5 < steps[-1] < 1.3 * np.median(steps)
    assert steps.max() < 1.6 * np.median(steps)
    assert np.abs(frames[20] - frames[0]).mean() > 3 * steps[-1]


def test_a_built_in_look_fits_its_form_to_other_land(offscreen, tmp_path):
    np.save(tmp_path / "small.npy", np.add.outer(np.arange(50.0), np.arange(50.0)))
    scene = on_terrain(Scene.load("canyon-bank"), tmp_path / "small.npy", {"terrain.width": 500}, offscreen.lands)
    assert not scene.volumes
    assert 5 < scene.fog.billows < scene.fog.feature_size < 100


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"volumes": [{}] * 33}, "volumes: can hold 32 items, not 33"),
        ({"volumes.0.size": (1, 0, 1)}, r"volumes.0.size.1: must be greater than or equal to 0.1, not 0"),
        ({"volumes.0.shape": "ball"}, "volumes.0.shape: must be 'ellipsoid' or 'box'"),
        ({"volumes.0.density": -11}, "volumes.0.density: must be from -10 to 10"),
        ({"fog.wisps": 1.5}, "fog.wisps: must be from 0 to 1"),
        ({"fog.feature_size": 0}, "fog.feature_size: must be from 1 to 100,000"),
        ({"wind.speed": -1}, "wind.speed: must be from 0 to 1,000"),
        ({"time": 1e7}, "time: must be from -1,000,000 to 1,000,000"),
    ],
)
def test_a_value_past_its_limit_is_refused_by_name(changes, message):
    with pytest.raises(InputError, match=f"^{message}"):
        Scene().changed(changes)
