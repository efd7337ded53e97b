import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.render import sampling
from fogviewer.render.sampling import REFINED_SAMPLES
from tests import oracle

WIDTH, CELL = 5130, 10
LOOK = {
    "sun.azimuth": 0,
    "sun.elevation": 15,
    "sun.glow_strength": 1,
    "sun.glow_exponent": 1,
    "fog.density": 0.001,
    "fog.falloff": 0.004,
    "camera.position": (0, 150, 1800),
    "camera.target": (0, 150, 0),
}


def wall(height):
    """Right across the land, from z = -20 to 0."""
    heights = np.zeros((513, 513))
    heights[254:257] = height
    return heights


def lit_share(offscreen, scene):
    """Of the glow in the refined picture."""
    variants = {"sun.shafts": True}, {}, {"sun.glow_strength": 0}
    on, off, none = (offscreen.data(scene.changed(changes), samples=REFINED_SAMPLES)[..., 1] for changes in variants)
    return (on - none) / np.maximum(off - none, 1e-9)


@pytest.mark.parametrize("pipeline", ["forward", "deferred"])
def test_behind_a_wall_the_glow_is_gone(offscreen, on_heights, pipeline):
    scene = on_heights(wall(1500), WIDTH, LOOK | {"render.pipeline": pipeline})
    assert lit_share(offscreen, scene).max() < 0.03


@pytest.mark.parametrize("azimuth", [0, 37, 90, 200])
def test_in_the_open_shafts_change_nothing(offscreen, on_heights, azimuth):
    scene = on_heights(wall(0), WIDTH, LOOK | {"sun.azimuth": azimuth, "haze.density": 1e-4, "sun.shaft_darkness": 1})
    land = np.isfinite(offscreen.data(scene, "distance"))
    on, off = (offscreen.data(scene.changed({"sun.shafts": shafts})) for shafts in (True, False))
    assert np.abs(on - off)[land].max() < 1e-3
    assert np.abs(on - off)[:85].max() < 1e-3


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"haze.density": 3e-4, "sun.azimuth": 20},
        {
            "fog.constant_below_base": True,
            "fog.base_height": 200,
            "fog.falloff": 0.02,
            "camera.position": (0, 700, 1800),
        },
        {"fog.constant_below_base": True, "fog.base_height": 200, "haze.density": 2e-4, "fog.start_distance": 150},
        {"fog.falloff": 0.05, "fog.density": 0.03, "camera.position": (0, 2600, 1800), "camera.fov": 25},
    ],
)
@pytest.mark.slow
def test_the_lit_share_matches_brute_force(offscreen, on_heights, changes):
    scene = on_heights(wall(300), WIDTH, LOOK | changes)
    found, distance = lit_share(offscreen, scene), offscreen.data(scene, "distance")
    directions, sun = oracle.pixel_directions(scene, offscreen.size), oracle.toward_sun(scene)
    errors, expected = [], []
    for row in range(3, 177, 7):
        for column in (110, 160, 190):
            around = distance[row - 1 : row + 2, column]
            if not np.isfinite(around).all() or np.ptp(around) > 60:  # Samples at an edge see two things.
                continue
            along = np.linspace(scene.fog.start_distance, distance[row, column], 20_000)
            _, y, z = (scene.camera.position + np.outer(along, directions[row, column])).T
            thickness = oracle.extinction(scene.fog, y) + oracle.extinction(scene.haze, y)
            weight = thickness * np.exp(-np.cumsum(thickness) * (along[1] - along[0]))
            if weight.sum() * (along[1] - along[0]) > 0.02:
                expected.append(weight @ ((z <= 0) | (y + z * sun[1] / -sun[2] > 300)) / weight.sum())
                errors.append(abs(found[row, column] - expected[-1]))
    print(f"largest error {max(errors):.3f}")
    assert np.ptp(expected) > 0.2
    assert max(errors) < 0.02


def test_shadow_depth_darkens_the_fog_by_the_unlit_share(offscreen, on_heights):
    thick = {"fog.density": 0.1, "fog.falloff": 0, "sun.shafts": True, "sun.shaft_darkness": 0.75}
    scene = on_heights(wall(1500), WIDTH, LOOK | thick)
    assert offscreen.data(scene)[90, 160] == pytest.approx(0.25 * oracle.linear(scene.fog.color), abs=1e-4)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sunbeams", "lit-dawn"])
def test_shafts_show_no_hatching_at_any_count_of_samples(offscreen, monkeypatch, name):
    scene, shipped = Scene.load(name), sampling.of_still
    for samples in (1, 2, 3, 4, 5, 8):
        with monkeypatch.context() as patch:  # The truth is as soft as the picture, but has no grain.
            patch.setattr(
                sampling, "of_still", lambda *given: [one._replace(shaft_steps=200) for one in shipped(*given)]
            )
            true = offscreen.data(scene, samples=samples)[116:, 64:192, 0]
        grain = offscreen.data(scene, samples=samples)[116:, 64:192, 0] / true - 1
        window = np.outer(np.hanning(64), np.hanning(128))
        power = np.abs(np.fft.fft2(grain * window)) ** 2 / (grain.size * np.square(window).sum())
        # A pattern has its power in a few frequencies. At mid-grey, one 8-bit level is 1.7% of the light.
        assert np.sqrt(np.sort(power.ravel())[-20:].sum()) < 0.5 * 0.017


@pytest.mark.parametrize("lighting", ["picked", "lit"])
def test_each_gap_in_a_skyline_makes_a_ray_of_its_own(offscreen, on_heights, lighting):
    heights = wall(600)
    for gap in (-24, -8, 8, 24):
        heights[:, 252 + gap : 260 + gap] = 0
    scene = on_heights(heights, WIDTH, LOOK | {"fog.lighting": lighting, "camera.position": (0, 500, 1800)})
    on, off = (offscreen.data(scene.changed({"sun.shafts": s}), samples=8)[..., 1] for s in (True, False))
    across = (on / off)[118:124].mean(axis=0)[80:240]
    bright = across > (across.min() + across.max()) / 2
    assert np.count_nonzero(np.diff(bright)) == 8
