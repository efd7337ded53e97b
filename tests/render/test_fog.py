"""The shipped fog.glsl, on real OpenGL."""

import json
import math
import os
from pathlib import Path

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.render.rays import Rays, extinction, trace
from tests import oracle

SEA = {"fog.density": 0.02, "fog.falloff": 0.1, "fog.base_height": 800, "fog.constant_below_base": True}
HAZE = {"haze.density": 3e-4, "haze.falloff": 0.001, "haze.blueness": 3}
# Name: settings, the eye's height, and a point or (marked by an S) a direction to the sky.
HARD_CASES = {
    "down into a valley": ({}, 70, (400, 4, -90)),
    "of no length": ({}, 3, (0, 3, 0)),
    "plumb from 3 km": ({}, 3000, (0, 0, 0)),
    "slanting from 9 km": ({}, 9000, (7000, 12, 0)),
    "uniform": ({"fog.falloff": 0}, 40, (90, 160, 0)),
    "level": ({}, 8, (0, 8, 350)),
    "all but level": ({"fog.falloff": 2e-4}, 2, (250, 2.0003, 0)),
    "onto a thin layer": ({"fog.height": 9}, 400, (500, 1, 0)),
    "high above sea level": ({"fog.base_height": 4200}, 4203, (150, 4201, 0)),
    "deep under no fog": ({"fog.density": 0}, -5000, (100, -4000, 0)),
    "deep under fog": ({}, -5000, (100, -4000, 0)),
    "into a sea": (SEA, 2000, (60, 740, 0)),
    "onto a sea's shore": (SEA, 2000, (60, 815, 0)),
    "within a sea": (SEA, 300, (40, 310, 0)),
    "out of a sea": (SEA, 770, (300, 1500, 0)),
    "short of the start": ({"fog.start_distance": 300}, 2, (250, 2, 0)),
    "past the start": ({"fog.start_distance": 300}, 60, (700, 0, 0)),
    "capped": ({"fog.max_opacity": 0.65}, 0, (9000, 0, 0)),
    "through blue haze": (HAZE, 750, (5000, 80, 0)),
    "S zenith": ({}, 4, (0, 1, 0)),
    "S low": (HAZE, 30, (math.cos(0.05), math.sin(0.05), 0)),
    "S level from 5 km": ({}, 5000, (1, 0, 0)),
    "S down": ({}, 30, (0.8, -0.6, 0)),
    "S uniform": ({"fog.falloff": 0}, 30, (0.6, 0.8, 0)),
    "S no fog": ({"fog.density": 0, "fog.falloff": 0}, 30, (0.8, -0.6, 0)),
    "S out of a sea": (SEA, 770, (0.6, 0.8, 0)),
}


@pytest.mark.parametrize("name", HARD_CASES)
def test_hard_cases_match_numerical_integration(gpu, name):
    changes, height, end = HARD_CASES[name]
    scene, ends, sky = Scene().changed(changes | {"camera.position": (0, height, 0)}), np.array([end]), name[0] == "S"
    found = trace(gpu, scene, Rays(ends, sky)).transmittance
    assert found == pytest.approx(oracle.transmittance(scene, ends, sky), abs=1e-5)


@pytest.mark.skipif("FOGVIEWER_FOG_CASES" not in os.environ, reason="FOGVIEWER_FOG_CASES names no file of answers")
def test_a_file_of_known_answers_is_met(gpu):
    cases = json.loads(Path(os.environ["FOGVIEWER_FOG_CASES"]).read_bytes())
    assert cases
    for case in cases:
        changes = {f"{layer}.{key}": value for layer in ("fog", "haze") for key, value in case.get(layer, {}).items()}
        scene = Scene().changed(changes | {"camera.position": case["eye"]})
        rays = Rays(np.array([case.get("point", case.get("direction"))]), "direction" in case)
        assert trace(gpu, scene, rays).transmittance[0] == pytest.approx(case["transmittance"], abs=1e-5), case["name"]


def test_the_oracle_gives_answers_that_are_known_by_hand():
    scene = Scene().changed({"camera.position": (0, 0, 0)})
    assert oracle.transmittance(scene, [(200, 0, 0)])[0, 1] == pytest.approx(math.exp(-1))
    assert oracle.transmittance(scene, [(0, 1, 0)], sky=True)[0, 1] == pytest.approx(math.exp(-0.1))


def test_seeded_rays_over_every_range_match_numerical_integration(gpu):
    rng, worst, partial = np.random.default_rng(1), 0, 0
    for _ in range(500):
        scene = oracle.random_scene(rng)
        directions = oracle.unit(rng.normal(size=(30, 3)) * [1, 10 ** rng.uniform(-5, 1), 1])
        points = scene.camera.position + directions * 10 ** rng.uniform(-2, 5.3, (30, 1))
        points[:10, 1] = scene.fog.base_height + rng.normal(size=10) * min(scene.fog.height, 1000)
        for ends, sky in ((points, False), (directions[:6], True)):
            expected = oracle.transmittance(scene, ends, sky)
            worst = np.maximum(worst, np.abs(trace(gpu, scene, Rays(ends, sky)).transmittance - expected).max())
            partial += np.count_nonzero((expected[:, 1] > 1.01 - scene.fog.max_opacity) & (expected[:, 1] < 0.99))
    print(f"largest error over 18,000 rays: {worst:.2g}")
    assert worst < 1e-4
    assert partial > 1500  # Rays that are all clear or all fog would prove little.


def test_visibility_leaves_five_percent_and_fog_height_one(gpu):
    scene = Scene().changed({"fog.visibility": 350, "fog.height": 40, "camera.position": (0, 0, 0)})
    traced = trace(gpu, scene, Rays(np.array([(350, 0, 0), (0, 40, 0)])))
    assert traced.green[0] == pytest.approx(0.05, abs=1e-6)
    at_base, at_top = extinction(gpu, scene, np.array([(350, 0, 0), (0, 40, 0)]))
    assert at_top / at_base == pytest.approx(0.01, abs=1e-6)


def test_exaggeration_keeps_the_fog_on_its_contour(gpu):
    scene = Scene().changed({"fog.base_height": 2000, "fog.height": 100, "terrain.exaggeration": 3})
    found = extinction(gpu, scene, np.array([(0, 6000, 0), (0, 6300, 0)]))
    assert found == pytest.approx([0.005, 0.00005], rel=1e-4)
