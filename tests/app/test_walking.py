"""On foot, in the real window."""

import math

import numpy as np
import pytest

from tests import oracle

LAND = (900, 450)


def test_stand_walk_look_fly_and_return(launch, offscreen):
    window = launch("morning-hills")
    above, ground = window.scene.camera, offscreen.lands.land(window.scene.terrain).field.ground

    def eye():
        x, y, z = window.scene.camera.position
        return np.array([x, y - ground(x, z), z])

    assert "Stand on the land first" in window.key("f")["message"]
    window.click("Stand on the land")
    window.click(LAND)
    start = eye()
    assert start[1] == pytest.approx(1.8, abs=1e-3)
    scene = window.scene
    density = sum(oracle.extinction(layer, scene.camera.position[1]) for layer in (scene.fog, scene.haze))
    assert window.rest()["at_eye"] == pytest.approx(math.log(20) / density, rel=1e-3)

    window.xdotool("keydown", "w", "key", "Shift_L")  # Letting go of Shift does not stop it.
    window.until(lambda _: eye()[0] > start[0] + 3)
    window.do("keyup", "w")
    assert eye()[1] == pytest.approx(1.8, abs=1e-3)
    before = window.scene.camera
    window.drag(LAND, (0, -300))
    assert window.scene.camera.position == before.position
    assert window.scene.camera.target[1] > before.position[1] + 30
    window.key("e", "e", "e")
    assert eye()[1] > 2.1
    assert (window.key("o")["undos"], window.scene.camera) == (0, above)

    window.click("pages/View")
    window.type("0.9 km", into="camera.position/1/##entry")
    assert (window.scene.camera.position[1], window.state["undos"]) == (900, 0)


@pytest.mark.slow
def test_figures_are_set_out_and_can_be_probed(launch):
    window = launch("morning-hills")
    window.key("g")
    window.click(LAND)
    window.rest()
    bare = window.picture((400, 40, 1280, 690))
    assert len(window.click("Figures")["figures"]) == 6
    window.rest()
    picture = window.picture((400, 40, 1280, 690))
    rows, columns = np.nonzero((picture[..., 0] > 1.5 * picture[..., 1]) & (bare[..., 0] < 1.2 * bare[..., 1]))
    assert len(rows) > 1000  # their red coats
    window.key("i")
    probed = window.click(
        (400 + np.percentile(columns, 40), 40 + np.median(rows[columns < np.percentile(columns, 60)]))
    )["probed"]
    assert math.dist(probed, window.scene.camera.position) == pytest.approx(10, abs=0.3)
    assert not window.key("f")["figures"]
