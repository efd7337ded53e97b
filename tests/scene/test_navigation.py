import math

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.scene import navigation
from fogviewer.settings.camera import Lens


def hills(x, z):
    return 600 + 500 * math.sin(x / 400) * math.cos(z / 300)


def test_no_run_of_moves_takes_the_eye_underground_or_tilts_the_horizon():
    rng, camera = np.random.default_rng(0), Scene().camera
    for _ in range(1500):
        a, b = rng.normal(size=2)
        camera = [
            navigation.orbited(camera, 60 * a, 60 * b, hills),
            navigation.panned(camera, a / 3, b / 3, hills),
            navigation.zoomed(camera, 4 * a, hills),
        ][rng.integers(3)]
        x, y, z = camera.position
        assert y >= hills(x, z) + 2 - 1e-6
        assert abs(Lens(camera, (9, 9)).right[1]) < 1e-9


def test_the_heading_survives_looking_straight_down():
    start = navigation.orbited(Scene().camera, 70, 0, hills)
    overhead = navigation.orbited(start, 0, 200, hills)
    assert Lens(overhead, (9, 9)).forward[1] == pytest.approx(-1)
    assert Lens(overhead, (9, 9)).right == pytest.approx(Lens(start, (9, 9)).right, abs=1e-4)


def test_panning_keeps_the_target_under_the_pointer():
    camera = Scene().camera
    moved = navigation.panned(camera, 0.1, 0.2, hills)
    assert Lens(moved, (100, 100)).pixel(np.subtract(camera.target, moved.position)) == pytest.approx((60, 70))
