"""The gradient that stands in for a sky picture in an export."""

import pytest

from fogviewer import Scene
from fogviewer.scene.style import gradient_struct
from fogviewer.sky.light import SkyLight
from tests.sky.making import directions


def test_a_sunset_gains_no_blue():
    """Blue falls evenly toward the sun, from 0.8 to 0, so that it is 0.4 on average at every height."""
    sunward = 0.5 - 0.5 * directions(512)[..., 2:]
    sky = SkyLight.of(sunward * (0.8, 0.4, 0) + (1 - sunward) * (0.1, 0.4, 0.8), is_linear=False)
    colors = gradient_struct(Scene().changed({"sun.azimuth": 0, "sun.elevation": 5}), sky)
    assert colors["flush"][0] > 0.3
    assert [colors[name][2] for name in ("zenith", "horizon", "flush")] == pytest.approx([0.4, 0.4, 0], abs=0.01)
