"""The real three.js and the real Filament draw a grey hillside under each export. The viewer says what to expect."""

import json

import numpy as np
import pytest
from PIL import Image, ImageOps

from fogviewer import Scene
from fogviewer.cli import main
from fogviewer.render.rays import Rays, trace
from tests import oracle
from tests.engines import browser
from tests.export import cases

SIZE, GREY = (240, 160), 0.8
MATERIALS = [
    "MeshBasicMaterial",
    "MeshStandardMaterial",
    "MeshLambertMaterial",
    "MeshPhongMaterial",
    "MeshPhysicalMaterial",
]
NAME = "a `name` ${x} */\n</script>"
CONTROL = "classic", "in the fog"
LOSSY = cases.scene_of("blue-ridges", "above it").changed({"fog.max_opacity": 0.4, "fog.start_distance": 900})


def hillside(scene):
    """A square that rises away from the eye: its middle, and the vectors from there to two of its sides."""
    eye = np.array(scene.camera.position)
    ahead, half = oracle.unit((scene.camera.target - eye) * (1, 0, 1)), 300 + 8 * eye[1]
    uphill = half * ahead + (0, 20 + 0.003 * half, 0)
    return eye * (1, 0, 1) + uphill, uphill, half * np.cross(ahead, (0, 1, 0))


def drawn(page, folder, scenes, target):
    jobs = []
    for number, scene in enumerate(scenes):
        cases.write(scene, target, folder / str(number), NAME)
        middle, along, across = hillside(scene)
        # Many triangles, because SwiftShader interpolates badly across one that reaches from the eye to the distance.
        steps = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)]
        places = (np.mgrid[-10:10, -10:10].reshape(2, -1, 1).transpose(1, 2, 0) + steps) / 10
        corners = np.ravel(middle + places @ [along, across]).tolist()
        job = {"folder": number, "corners": corners, "grey": GREY, "material": MATERIALS[number % len(MATERIALS)]}
        jobs.append(job | scene.camera.model_dump())
    (folder / "jobs.json").write_text(json.dumps(jobs))
    return [browser.decoded(url) for url in browser.pictures_from(page, folder)]


def errors(gpu, scene, picture):
    """In 8-bit levels, over the hillside and the sky. Pixels at the hillside's edge are left out."""
    eye, directions = np.array(scene.camera.position), oracle.pixel_directions(scene, SIZE).reshape(-1, 3)
    middle, along, across = hillside(scene)
    normal = np.cross(along, across)
    ranges = (middle - eye) @ normal / (directions @ normal)
    points = eye + directions * ranges[:, None]
    out = np.abs([(points - middle) @ side / (side @ side) for side in (along, across)]).max(axis=0)
    sky = (ranges < 0) | (out > 1)
    traced = trace(gpu, scene, Rays(np.where(sky[:, None], directions, points), sky))
    light = traced.transmittance * GREY + traced.scattered
    missed = np.abs(oracle.levels(light) - picture.reshape(-1, 3)).max(axis=1)
    clear = (ranges < 0) | (np.abs(out - 1) > 0.02)
    assert min((clear & sky).sum(), (clear & ~sky).sum()) > 5000
    return missed[clear]


def wrongly(scene):
    """As if the falloff were a power of two."""
    return scene.changed({"fog.falloff": scene.fog.falloff * np.log(2)})


def one_layer(look, eye):
    """What Filament can represent."""
    plain = {"fog.model": "integrated", "fog.constant_below_base": False, "fog.start_distance": 0, "fog.max_opacity": 1}
    return cases.scene_of(look, eye).changed(plain | {"haze.density": 0})


@pytest.fixture(scope="module")
def three(tmp_path_factory):
    scenes = [*(cases.scene_of(*case) for case in cases.CASES), wrongly(cases.scene_of(*CONTROL))]
    return drawn("three.html", tmp_path_factory.mktemp("three"), scenes, "threejs")


@pytest.fixture(scope="module")
def filament(tmp_path_factory):
    scenes = [*(one_layer(*case) for case in cases.CASES), LOSSY, wrongly(one_layer(*CONTROL))]
    return drawn("filament.html", tmp_path_factory.mktemp("filament"), scenes, "filament")


@pytest.mark.parametrize("case", cases.CASES, ids=" ".join)
def test_threejs_is_within_one_level(three, gpu, record_property, case):
    error = errors(gpu, cases.scene_of(*case), three[cases.CASES.index(case)]).max()
    record_property("error", error)
    assert error <= 1


@pytest.mark.parametrize("case", cases.CASES, ids=" ".join)
def test_filament_is_within_two_levels(filament, gpu, record_property, case):
    error = errors(gpu, one_layer(*case), filament[cases.CASES.index(case)]).max()
    record_property("error", error)
    assert error <= 2


def test_filament_loses_just_what_the_export_predicts(filament, gpu):
    conversion = cases.converted(LOSSY, "filament")
    assert errors(gpu, conversion.as_drawn, filament[-2]).max() <= 2
    assert errors(gpu, LOSSY, filament[-2]).max() > 10


def test_a_wrong_conversion_is_caught(three, filament, gpu):
    for pictures in (three, filament):
        assert errors(gpu, cases.scene_of(*CONTROL), pictures[-1]).max() > 4


@pytest.mark.parametrize("preset", ["dawn-valleys", "hazy-noon", "cloud-sea", "lamplit-road", "forest-mist"])
def test_the_example_page_shows_the_presets_own_view(tmp_path, preset):
    assert main(["export", preset, "--to", "threejs", "-o", str(tmp_path)]) == 0
    with (tmp_path / "fog-example.html").open("a", encoding="utf-8") as file:
        file.write('<script type="module" src="first_canvas.js"></script>')
    (drawn,) = browser.pictures_from("fog-example.html", tmp_path, "first_canvas.js")
    page = Image.fromarray(browser.decoded(drawn).astype(np.uint8))
    preview = Image.open(tmp_path / "fog-preview.png").convert("RGB")
    found, expected = (np.asarray(ImageOps.fit(one, (96, 68)), int)[24:] for one in (page, preview))
    assert np.abs(found - expected).mean() < (8 if preset == "forest-mist" else 6)  # Hills out of view shade its mist.


def test_the_example_pages_slider_starts_at_the_presets_time(tmp_path):
    moments = [{"seconds": at, "set": {"fog.density": density}} for at, density in ((0, 0.001), (8, 0.01))]
    cases.write(Scene().changed({"timeline": moments}).at(8), "threejs", tmp_path / "a")
    assert "moments.at(-1).seconds, 8" in (tmp_path / "a/fog-example.html").read_text(encoding="utf-8")
