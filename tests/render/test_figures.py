import numpy as np
import pytest

from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from tests import oracle


def test_a_figure_is_of_true_height_and_its_head_is_out_of_the_mist(offscreen, renderer, on_heights):
    view = {"camera.position": (0, 1.8, 20), "camera.target": (0, 1, 0), "camera.fov": 8}
    smooth = on_heights(np.zeros((9, 9)), 400, view | {"fog.density": 0.2, "fog.height": 1.5})
    mist = smooth.changed({"fog.follow_ground": 1})  # On level ground at 0, that is the same fog.

    def drawn(scene, view):
        out = np.empty((180, 320, 3), np.float32)
        frame = Frame(scene, offscreen.lands.sunlit(scene), offscreen.size, view, figures=((0, 0, 0),))
        list(drawn_in_tiles(renderer, frame, 1, out))
        return out

    place = drawn(smooth, "position")
    figure = (place[..., 1] > 0.02) & (place[..., 1] < 9)
    assert place[figure, 1].max() == pytest.approx(1.82, abs=0.03)
    assert np.ptp(place[figure, 0]) == pytest.approx(0.59, abs=0.05)
    expected = oracle.transmittance(smooth, place[figure])
    for scene in (smooth, mist):
        assert drawn(scene, "transmittance")[figure] == pytest.approx(expected, abs=1e-4)
    for pipeline in ("forward", "deferred"):
        assert (
            np.abs(drawn(mist.changed({"render.pipeline": pipeline}), "color") - drawn(smooth, "color"))[figure].max()
            < 0.01
        )
