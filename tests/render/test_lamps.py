"""Lamplight in the fog and on surfaces, against a path tracer and against sums."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from tests import lamp_oracle
from tests.lamp_oracle import Case
from tests.models import making
from tests.render.dark import dark, green, lamp, middle

EYE = 0, 1.8, 0


@pytest.fixture(scope="module")
def tiny():
    with OffscreenRenderer((12, 12)) as renderer:
        yield renderer


def scene_of(case, **changes):
    beam = {"cone": case.cone, "direction": case.axis, "softness": case.softness, "shadows": False}
    air = {"fog__density": case.density, "fog__falloff": case.falloff, "fog__anisotropy": case.anisotropy}
    view = {"eye": case.eye, "target": np.add(case.eye, case.direction), "camera__fov": 0.3}
    return dark(lamp(*case.lamp, **beam), **air | view | changes)


def errors(tiny, folder, cases, answers):
    black = making.boxes(folder / "black.glb", ((-5000, -1, -5000), (5000, 0, 5000)), albedo=0)
    found = [middle(green(tiny, scene_of(case, model=black))) * 10 / 1000 for case in cases]
    return np.abs(np.divide(found, answers) - 1)


def random_cases(kind, count):
    random = np.random.default_rng(len(kind))
    for _ in range(count):
        density, depth, angle = np.exp(random.uniform(*np.log([(0.004, 0.1, 0.02), (0.15, 4, 0.5)])))
        place = 0, random.uniform(4, 10), -np.clip(depth / density, 6, 150)
        toward = np.subtract(place, EYE) / np.linalg.norm(np.subtract(place, EYE))
        aside = np.cross(toward, random.normal(size=3)) if kind != "spot" else np.cross(toward, (-1, 0, 0))
        direction = np.cos(angle) * toward + np.sin(angle) * aside / np.linalg.norm(aside)
        own = {
            "even": {},
            "height": {"falloff": random.uniform(0.03, 0.2)},
            "spot": {"cone": random.uniform(60, 140), "softness": 0.5, "axis": (0, -0.6, 0.8)},
        }[kind]
        if kind == "spot":  # through its beam, above the ground
            direction = np.subtract(place, EYE) + random.uniform(0.5, 3) * np.array([0.2, -0.6, 0.8])
            direction /= np.linalg.norm(direction)
        yield Case(density, random.choice([0.5, 0.7, 0.85]), place, EYE, tuple(direction), **own)


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["spot", "even", "height"])
def test_the_glow_is_that_of_a_path_tracer(tiny, tmp_path, kind):
    cases = list(random_cases(kind, 14))
    found = errors(tiny, tmp_path, cases, [lamp_oracle.radiance(case, 60_000, orders=25) for case in cases])
    print(f"{kind}: median {np.median(found):.1%}, nine in ten {np.percentile(found, 90):.1%}")
    assert np.median(found) < 0.1
    assert np.percentile(found, 90) < 0.3


@pytest.mark.skipif("FOGVIEWER_LAMP_CASES" not in os.environ, reason="it needs a file of known answers")
def test_known_radiances(tiny, tmp_path):
    known = json.loads(Path(os.environ["FOGVIEWER_LAMP_CASES"]).read_text())["cases"]
    cases = [Case(*(one[name] for name in Case._fields[:5])) for one in known]
    found = errors(tiny, tmp_path, cases, [one["radiance"] for one in known])
    print(f"median {np.median(found):.1%}, nine in ten {np.percentile(found, 90):.1%}, worst {found.max():.0%}")
    assert np.median(found) < 0.07
    assert np.percentile(found, 90) < 0.2


@pytest.mark.parametrize("night", [{}, {"fog__lighting": "lit", "sun__elevation": -18, "moon__strength": 0}])
def test_a_lamp_lights_the_ground_in_candelas(tiny, tmp_path, night):
    ground = making.boxes(tmp_path / "ground.glb", making.GROUND, albedo=0.15)
    scene = dark(lamp(0, 6, -3, candela=2000), target=(0, 0, -3), model=ground, fog__density=0, camera__fov=1, **night)
    assert middle(green(tiny, scene)) == pytest.approx(0.15 * 2000 / 36 / np.pi / 10, rel=0.01)


def test_fog_dims_and_spreads_the_light_on_the_ground_as_a_path_tracer_does(tiny, tmp_path):
    ground, ratios = making.boxes(tmp_path / "ground.glb", making.GROUND, albedo=1), []
    for density, anisotropy, aside in [
        (0.03, 0.85, 0),
        (0.2, 0.85, 0),
        (0.2, 0.5, 0),
        (0.05, 0.7, 12),
        (0.12, 0.85, 12),
    ]:
        case = Case(density, anisotropy, (aside, 6, 0), (0, 1e-3, 0), (0, -1, 0))
        scene = scene_of(case, model=ground, eye=(0, 0.3, 0), target=(0, 0, 0)).changed({"lamps.0.in_fog": 0})
        lux = middle(green(tiny, scene)) * np.exp(0.3 * density) * 10 * np.pi / 1000
        ratios.append(lux / lamp_oracle.illuminance(case))
    assert ratios == pytest.approx([1] * 5, abs=0.2)


STREET = lamp(-3, 5, -14, color="#ff9040", radius=0.1), lamp(4, 3, -22, cone=70, direction=(-1, -0.4, 0.3), radius=0.1)
FORM = {"fog__wisps": 0.8, "fog__feature_size": 15, "volumes": [{"position": (0, 3, -10), "size": (9, 5, 5)}]}


@pytest.fixture
def yard(tmp_path):
    return making.boxes(tmp_path / "yard.glb", making.GROUND, ((0, 0, -19), (1, 2.5, -18)))


@pytest.mark.parametrize(
    "air", [{}, FORM, {"water__level": 0.2, "haze__density": 0.01}], ids=["smooth", "form", "water"]
)
def test_lamps_add_and_change_no_transmittance(offscreen, yard, air):
    none, first, second, both = (dark(*lamps, model=yard, **air) for lamps in ((), STREET[:1], STREET[1:], STREET))
    alone = [offscreen.data(scene) for scene in (first, second)]
    assert min(one.mean() for one in alone) > 0.001
    assert offscreen.data(both) == pytest.approx(sum(alone), rel=1e-3, abs=1e-6)
    assert np.array_equal(offscreen.data(both, "transmittance"), offscreen.data(none, "transmittance"))


def test_in_fog_multiplies_only_the_glow_and_no_candelas_is_off(offscreen, yard):
    surfaces, plain, doubled = (green(offscreen, dark(STREET[0] | {"in_fog": k}, model=yard)) for k in (0, 1, 2))
    assert (surfaces[120:].mean(), surfaces[:20].max()) == (pytest.approx(plain[120:].mean(), rel=0.9), 0)
    assert doubled - surfaces == pytest.approx(2 * (plain - surfaces), rel=0.01, abs=1e-3)
    assert not green(offscreen, dark(STREET[0] | {"candela": 0}, model=yard)).any()


@pytest.mark.parametrize("air", [{}, FORM, {"water__level": 0.2, "fog__density": 0.2}], ids=["smooth", "form", "water"])
def test_tiles_and_pipelines_agree(renderer, offscreen, yard, air):
    scene = dark(*STREET, lamp(0.3, -0.3, 0, carried=True, cone=40, direction=(0, 0, -1)), model=yard, **air)
    pictures = np.empty((3, 408, 300, 3), np.uint8)
    for out, side, pipeline in zip(pictures, (None, 144, None), ("forward", "forward", "deferred"), strict=True):
        frame = Frame(scene.changed({"render.pipeline": pipeline}), offscreen.lands.sunlit(scene), (300, 408))
        list(drawn_in_tiles(renderer, frame, 2, out, side))
    assert pictures[0].mean() > 20
    assert np.array_equal(pictures[0], pictures[2])
    assert np.percentile(np.abs(pictures[0].astype(int) - pictures[1]), 99.9) <= 1


def test_a_wide_even_bank_glows_as_even_fog_does(offscreen):
    bank = [{"shape": "box", "size": (2000, 2000, 2000), "softness": 0, "density": 0.03}]
    even, in_bank = (green(offscreen, dark(STREET[0], **air), 8) for air in ({}, {"fog__density": 0, "volumes": bank}))
    assert np.median(np.abs(in_bank / even - 1)) < 0.05


@pytest.mark.slow
def test_wisps_show_in_the_glow(offscreen):
    even, torn = (green(offscreen, dark(STREET[0], fog__wisps=wisps, fog__feature_size=12), 8) for wisps in (1e-6, 1))
    assert np.log(torn / even).std() > 0.15


def test_far_off_the_fog_leaves_only_a_lamps_glow(offscreen):
    def bulb_over_glow(metres):
        values = green(offscreen, dark(lamp(0, 2, -metres, radius=0.1)))
        return values.max() / values[90, 170]

    assert bulb_over_glow(30) > 100
    assert bulb_over_glow(600) < 1.5


def test_water_draws_a_lamp_out_into_a_streak(offscreen, yard):
    scene = dark(lamp(0, 6, -60, candela=20_000), model=yard, water__level=0.1, fog__density=0.01, wind__speed=3)
    water = green(offscreen, scene.changed({"models.0.position": [40, 0, 0]}))[92:]
    rows, columns = np.nonzero(water > 0.2 * water.max())
    assert np.ptp(rows) > 2.5 * np.ptp(columns)
    assert np.median(columns) == pytest.approx(160, abs=2)


def test_water_mirrors_the_glow_by_fresnels_law(offscreen):
    scene = dark(lamp(0, 6, -150, candela=1e5), fog__density=0.002, water__level=0)
    glow = green(offscreen, scene) - green(offscreen, scene.changed({"lamps.0.in_fog": 0}))
    row, column = 104, 130  # 4.3 degrees down, and to the left of the streak
    mirrored = glow[179 - row, column] * (1 - np.sin(np.radians(4.3))) ** 5
    assert 0.5 * mirrored < glow[row, column] < 1.3 * mirrored


def test_a_post_stands_under_its_lamp_and_a_road_is_cleared_of_trees(offscreen):
    post = offscreen.data(dark(lamp(0, 4, -5, post=4)), "position")
    assert np.nanmin(post[..., 1]) < 0.1
    assert np.nanmax(np.abs(post[..., 0])) < 0.25
    scene = Scene.load("forest-torch")
    ends = {"road.start": scene.camera.position, "road.end": scene.camera.target, "road.width": 10}
    blocked, cleared = (offscreen.data(one, "distance")[85:95, 140:180] for one in (scene, scene.changed(ends)))
    assert blocked.min() < 30
    assert np.percentile(cleared, 10) > 50
    assert offscreen.data(scene.changed(ends), "albedo")[170, 100:140].std(axis=1).max() < 0.03  # grey


def test_a_sea_of_fog_under_a_full_moon_reads_as_night_and_a_moonless_one_is_darker(offscreen):
    scene = Scene.load("moonlit-night")
    is_fog = offscreen.data(scene, "transmittance") < 0.05
    is_fog &= np.isfinite(offscreen.data(scene, "distance"))
    moonlit, moonless = (offscreen.picture(scene.changed({"moon.strength": k}))[is_fog, 2] for k in (1, 0))
    assert 40 < np.median(moonlit) < np.percentile(moonlit, 90) < 90
    assert moonless.max() < 20


@pytest.mark.parametrize("lighting", ["picked", "lit"])
def test_a_bright_core_eases_into_white_with_no_ring_and_keeps_its_hue(offscreen, lighting):
    scene = dark(lamp(0, 2, -10, candela=30_000, color="#ff7a20"), fog__lighting=lighting, moon__strength=0)
    outward = offscreen.picture(scene)[90, 160:].astype(float)
    assert outward[0].min() > 240
    assert np.diff(outward, axis=0).max() <= 1
    assert np.abs(np.diff(outward, 2, axis=0))[6:].max() <= 3
    red, green_, blue = outward[outward[:, 0] - outward[:, 2] > 40].T
    assert np.ptp(60 * (green_ - blue) / (red - blue)) < 7  # degrees of hue
