"""A scene between its moments."""

import random

import numpy as np
import pytest

from fogviewer import InputError, Scene
from fogviewer.scene.flight import Flight
from fogviewer.settings.parameters import Camera


def through(*changes, start=None):
    """Ten seconds apart."""
    return (start or Scene()).changed(
        {"timeline": [{"seconds": 10 * at, "set": one} for at, one in enumerate(changes)]}
    )


@pytest.mark.parametrize(
    ("key", "first", "second", "halfway"),
    [
        ("fog.density", 0.001, 0.1, 0.01),
        ("fog.density", 0, 0.1, 0.05),
        ("fog.visibility", 100, 10_000, 1000),
        ("fog.base_height", -100, 300, 100),
        ("sun.azimuth", 350, 30, 10),
        ("wind.direction", 10, 330, 350),
        ("fog.color", "#000000", "#ffffff", "#bcbcbc"),
    ],
)
def test_each_kind_of_key_blends_in_its_own_way(key, first, second, halfway):
    scene = through({key: first}, {key: second})
    found = [scene.at(seconds).get(key) for seconds in (-3, 0, 5, 10, 99)]
    assert found == pytest.approx([first, first, halfway, second, second])


@pytest.mark.parametrize("seed", range(8))
def test_moments_in_any_order_are_met_exactly_and_saved_whole(seed, tmp_path):
    rng, moments = random.Random(seed), []
    for seconds in rng.sample(range(100), 5):
        changes = {
            "fog.density": 10 ** rng.uniform(-5, 0),
            "sun.elevation": rng.uniform(-9, 80),
            "fog.color": f"#{rng.getrandbits(24):06x}",
            "camera.position": [rng.uniform(-4000, 4000), rng.uniform(2000, 3000), rng.uniform(-4000, 4000)],
        }
        moments.append(
            {"name": f'"{seconds}"\n', "seconds": seconds / 3, "set": dict(rng.sample([*changes.items()], 3))}
        )
    scene = Scene.load("classic").changed({"timeline": moments, "pins": [{"point": (1, 2, 3), "hidden": 0.5}]})
    scene.save(tmp_path / "a.json")
    assert Scene.load(tmp_path / "a.json") == scene
    for moment in moments:
        wanted = scene.changed(moment["set"] | {"time": moment["seconds"], "timeline": []})
        assert scene.at(moment["seconds"]).changed({"timeline": []}) == wanted


def test_a_time_of_day_follows_the_suns_real_path():
    start = Scene().changed({"place.latitude": 50, "place.longitude": 0})
    scene = through({"sun.time": "2026-06-21T06:00Z"}, {"sun.time": "2026-06-21T18:00Z"}, start=start)
    assert max(scene.at(seconds).sun.elevation for seconds in (0, 10)) < 20
    assert (scene.at(5).sun.elevation, scene.at(5).sun.azimuth) == pytest.approx((90 - 50 + 23.44, 179), abs=0.3)


@pytest.mark.parametrize(
    ("key", "first", "second", "a_quarter_of_the_way"),
    [
        ("sun.elevation", 0, 40, 10),
        ("moon.elevation", 40, 0, 30),
        ("sun.azimuth", 340, 60, 0),
        ("fog.color", "#ff0000", "#0000ff", "#e10089"),  # 0.75 and 0.25 in linear light
        ("fog.density", 0.0001, 1, 0.001),
        ("fog.base_height", 0, 400, 100),
        ("wind.direction", 10, 330, 0),
        ("wind.pattern_direction", 10, 50, 20),
        ("wind.shift_south", 0, 40, 10),
    ],
)
def test_a_blend_runs_from_the_earlier_moment_to_the_later(key, first, second, a_quarter_of_the_way):
    assert through({key: first}, {key: second}).at(2.5).get(key) == pytest.approx(a_quarter_of_the_way)


@pytest.mark.parametrize(
    ("timeline", "named"),
    [
        ([{"set": {"terrain.seed": 2}}], "terrain.seed cannot blend"),
        ([{"set": {"fog.lighting": "lit"}}], "fog.lighting cannot blend"),
        ([{"set": {"fog.densty": 1}}], "fog.densty"),
        ([{"set": {"fog.density": -1}}], "fog.density"),
        ([{"set": {"fog": {"density": 1}}}], "with dots"),
        ([{"set": {"volumes.0.density": 1}}], "volumes"),
        ([{"set": {"water.level": 5}}, {"seconds": 1}], "water.level cannot blend to or from null"),
        ([{"seconds": 2}, {"seconds": 2}], "two moments are at 2 s"),
        ([{"seconds": at} for at in range(65)], "timeline.*64"),
    ],
)
def test_a_timeline_that_cannot_be_played_is_refused_by_name(timeline, named):
    with pytest.raises(InputError, match=named):
        Scene().changed({"timeline": timeline})


@pytest.mark.parametrize("seed", range(6))
def test_a_flight_is_smooth_and_stays_above_the_ground(seed):
    def ground(x, z):
        return 400 + 300 * np.sin(x / 310) * np.cos(z / 450) + 40 * np.sin(x / 37 + z / 29)

    places = np.random.default_rng(seed).uniform(-3000, 3000, (4, 2))
    cameras = tuple(Camera(position=(x, ground(x, z) + 1.8, z), target=(z, 500, x)) for x, z in places)
    flight = Flight((0, 10, 20, 30), cameras, ground)
    eyes = np.array([flight.at(seconds)[0] for seconds in np.linspace(1e-9, 30, 1801)])
    assert (eyes[:, 1] - ground(eyes[:, 0], eyes[:, 2])).min() > 1
    assert eyes[::600] == pytest.approx(np.array([camera.position for camera in cameras]), abs=1e-3)
    steps = np.diff(eyes, axis=0)
    assert np.abs(np.diff(steps, axis=0)).max() < 0.3 * np.abs(steps).max()


def test_a_scenes_flight_knows_its_land(offscreen):
    scene = Scene.load("dawn-valleys")
    ground = offscreen.lands.land(scene.terrain).field.ground
    scene = through(*({"camera.position": (x, ground(x, 0) + 2, 0)} for x in (-6000, 6000)), start=scene)
    for seconds in np.linspace(0, 10, 60):
        x, y, z = scene.at(seconds).camera.position
        assert y > ground(x, z)


def test_a_look_is_the_air_the_wind_and_the_light():
    look = {
        "fog.density": 0.3,
        "fog.color": "#123456",
        "haze.density": 0.2,
        "wind.speed": 17,
        "wind.direction": 33,
        "wind.pattern_direction": 44,
        "sun.elevation": 61,
        "moon.azimuth": 5,
        "sky.clouds": 0.9,
        "render.exposure": 2,
        "render.tone_map": "filmic",
    }
    rest = {"camera.fov": 9, "terrain.seed": 7, "volumes": [{}], "water.level": 3, "time": 8, "wind.shift_east": 6}
    assert Scene().with_look(Scene().changed(look | rest)) == Scene().changed(look)
