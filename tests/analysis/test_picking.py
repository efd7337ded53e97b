"""The nearest picked look, and exports of lit fog, which rest on it."""

import json

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.analysis.picking import nearest_picked
from fogviewer.cli import main
from fogviewer.render.frame import Frame
from fogviewer.settings.color import linear_from_hex


def nearest(offscreen, scene):
    with offscreen.current() as renderer:
        return nearest_picked(renderer, Frame(scene, offscreen.lands.sunlit(scene), offscreen.size))


@pytest.mark.parametrize("sun", [55, 8, -3, -20])
@pytest.mark.slow
def test_the_nearest_picked_look_is_near_and_says_how_near(offscreen, sun):
    picked = Scene.load("dawn-valleys").changed({"sun.elevation": sun, "sun.azimuth": 150})
    lit = picked.changed({"fog.lighting": "lit"})
    found = nearest(offscreen, lit)
    before, after = (
        np.abs(offscreen.picture(scene).astype(int) - offscreen.picture(lit)).mean() for scene in (picked, found.scene)
    )
    print(f"{before:.1f} levels before, {after:.1f} after")
    assert not found.scene.fog.lit
    assert after < min(15, before / 2)
    assert found.error == pytest.approx(after, abs=1)
    assert np.array_equal(offscreen.data(found.scene, "transmittance"), offscreen.data(lit, "transmittance"))


@pytest.mark.slow
def test_a_lit_look_is_exported_in_its_nearest_picked_colours_with_a_note(offscreen, tmp_path):
    changes = ["--set", "fog.color=#ff0000"]
    assert main(["export", "moonlit-night", *changes, "--to", "unreal", "-o", str(tmp_path)]) == 0
    expected = linear_from_hex(nearest(offscreen, Scene.load("moonlit-night")).scene.fog.color)
    assert json.loads((tmp_path / "fog.json").read_text())["FogInscatteringLuminance"] == pytest.approx(
        expected, abs=0.003
    )
    assert "the nearest picked colours stand in" in (tmp_path / "fog-notes.txt").read_text()
    assert main(["export", "lit-dawn", "--to", "threejs", "-o", str(tmp_path / "web")]) == 0
