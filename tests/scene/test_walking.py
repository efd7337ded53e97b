import math

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.scene import walking
from fogviewer.settings.camera import Lens
from tests.scene.test_navigation import hills


def plain(x, z):
    return 0.0 if max(abs(x), abs(z)) < 100 else -math.inf


def test_a_walk_keeps_to_the_ground_and_a_flight_stays_over_it():
    rng, camera, heights = np.random.default_rng(0), walking.standing_at(Scene().camera, 5, 7, hills), []
    for step in range(600):
        ahead, right, up = rng.normal(0, 0.3, 3)
        camera = walking.moved(walking.looked(camera, *rng.normal(0, 30, 2)), ahead, right, up * (step >= 200), hills)
        heights.append(walking.clearance(camera, hills))
        assert abs(Lens(camera, (9, 9)).right[1]) < 1e-9
    assert heights[:200] == pytest.approx([1.8] * 200, abs=1e-5)
    assert min(heights) > 1.7999
    assert max(heights) > 10


def test_it_goes_where_it_faces_faster_from_higher_and_stops_at_the_edge():
    east = walking.looked(walking.standing_at(Scene().camera, 0, 0, plain), 90, 40)
    assert walking.moved(east, 1, 0, 0, plain).position == pytest.approx((3.94, 1.8, 0))
    assert walking.moved(east, 0, 1, 0, plain).position == pytest.approx((0, 1.8, 3.94))
    assert walking.moved(east, 30, 0, 0, plain) == east
    high = walking.moved(east, 0, 0, 10, plain)
    assert math.dist(walking.moved(high, 1, 0, 0, plain).position, high.position) > 30


def test_figures_stand_at_their_distances_on_a_slope_and_only_on_land():
    camera = walking.standing_at(Scene().camera, 50, 80, hills)
    chests = [(x, hills(x, z) + 1.3, z) for x, _, z in walking.places_for_figures(camera, lambda x, z, _: hills(x, z))]
    assert [math.dist(chest, camera.position) for chest in chests] == pytest.approx(
        [10, 20, 40, 80, 160, 320], rel=0.01
    )
    assert len(walking.places_for_figures(walking.standing_at(camera, 0, 0, plain), lambda x, z, _: plain(x, z))) == 4
