"""Taking a scene at a time loses nothing, and moments stay with the items that they name."""

import itertools
import random

import pytest

from fogviewer import Scene
from tests.scene.test_timeline import through

PLACED = Scene().changed({"place.latitude": 50, "place.longitude": 0, "volumes": [{}, {"density": 0.5}]})
DATED = PLACED.changed({"sun.time": "2026-03-01T09:00Z"})
CHANGES = [
    {"fog.density": 0.0001},
    {"fog.visibility": 70},
    {"haze.height": 900},
    {"fog.color": "#102030"},
    {"sun.elevation": 70},
    {"sun.azimuth": 200},
    {"moon.azimuth": 20},
    {"sun.time": "2026-06-21T18:00Z"},
    {"sun.time": None},
    {"camera.position": [300, 4000, -6000]},
    {"camera.position.1": 3000},
    {"camera.target": [50, 0, 0]},
    {"camera.fov": 20},
    {"volumes.1.size.1": 7},
    {"volumes.1.size": [5, 6, 9]},
    {"volumes.0.heading": 300},
    {"wind.speed": 12},
    {"wind.direction": 45},
    {"wind.shift_east": 80},
]


def assert_nothing_is_lost(scene, file):
    wanted = {seconds: scene.at(seconds) for seconds in (-2, 0, 3.5, 10, 14, 99)}
    for taken in wanted.values():
        taken.save(file)
        loaded = Scene.load(file)
        assert loaded == taken
        for (seconds, there), start in itertools.product(wanted.items(), (taken, loaded)):
            assert start.at(seconds) == there
            assert there.time == seconds


def test_a_moment_that_leaves_a_key_out_keeps_the_presets_value():
    scene = through({}, {"fog.density": 0.0001}, start=Scene().changed({"fog.density": 0.004}))
    assert scene.at(10).at(0).fog.density == 0.004


@pytest.mark.parametrize("start", [PLACED, DATED], ids=["angles", "dated"])
@pytest.mark.parametrize("changes", CHANGES, ids=str)
def test_no_kind_of_key_is_lost(start, changes, tmp_path):
    assert_nothing_is_lost(through({}, changes, start=start.changed({"terrain.visible": False})), tmp_path / "a.json")


@pytest.mark.parametrize("seed", range(12))
def test_no_mixture_of_keys_is_lost(seed, tmp_path):
    rng = random.Random(seed)
    moments = [{key: value for one in rng.sample(CHANGES, 5) for key, value in one.items()} for _ in range(3)]
    scene = through(*moments, start=rng.choice([PLACED, DATED]).changed({"terrain.visible": False}))
    assert_nothing_is_lost(scene, tmp_path / "a.json")
    for at, changes in enumerate(moments):
        met, wanted = scene.at(14).at(10 * at), scene.changed(changes)
        for part in ("fog", "haze", "sun", "moon", "camera", "volumes"):
            assert getattr(met, part) == getattr(wanted, part)


def test_a_place_on_earth_is_not_lost(tmp_path):
    (tmp_path / "N46E007.hgt").write_bytes(b"\x01\x00" * 1201**2)
    start = Scene().changed({"terrain.file": tmp_path / "N46E007.hgt"})
    scene = through({}, {"camera.stand": [46.4, 7.4, 2], "camera.face": [46.6, 7.6, 0]}, start=start)
    assert_nothing_is_lost(scene, tmp_path / "a.json")
    assert scene.at(10).at(0).camera == start.camera


BANKS = through(
    {"volumes.0.softness": 0.1, "volumes.1.density": 4},
    {"volumes.2.size.1": 8},
    start=Scene().changed({"volumes": [{"heading": heading} for heading in (10, 20, 30)]}),
)


@pytest.mark.parametrize(
    ("changes", "wanted"),
    [
        ({"volumes.0": None}, [{"volumes.0.density": 4}, {"volumes.1.size.1": 8}]),
        ({"volumes.1": None}, [{"volumes.0.softness": 0.1}, {"volumes.1.size.1": 8}]),
        ({"volumes.2": None, "volumes.0": None}, [{"volumes.0.density": 4}, {}]),
        ({"volumes": BANKS.volumes[1:]}, [{"volumes.0.density": 4}, {"volumes.1.size.1": 8}]),
        (
            {"volumes": BANKS.volumes[::-1]},
            [{"volumes.2.softness": 0.1, "volumes.1.density": 4}, {"volumes.0.size.1": 8}],
        ),
        ({"volumes": [{}, {}, {}]}, [{"volumes.0.softness": 0.1, "volumes.1.density": 4}, {"volumes.2.size.1": 8}]),
        ({"volumes": []}, [{}, {}]),
        ({"timeline": [{"set": {"volumes.0.density": 1}}], "volumes": BANKS.volumes[1:]}, [{"volumes.0.density": 1}]),
    ],
)
def test_moments_follow_their_volumes(changes, wanted):
    assert [moment.set for moment in BANKS.changed(changes).timeline] == wanted


def test_moments_follow_their_models():
    start = Scene().changed({"models": [{"file": "a.glb"}, {"file": "b.glb"}], "volumes": [{}]})
    scene = through({"models.0.scale": 2, "models.1.heading": 9, "volumes.0.density": 1}, start=start)
    assert scene.changed({"models.0": None}).timeline[0].set == {"models.0.heading": 9, "volumes.0.density": 1}
