import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.scene.navigation import orbited
from fogviewer.scene.storage import built_in_presets
from fogviewer.terrain import drainage, generator, noise
from tests.oracle import pixel_directions

FROZEN = [
    0.001635,
    0.089896,
    0.701379,
    0.682073,
    0.003042,
    0.092078,
    0.196903,
    0.07105,
    0.639274,
    0.004323,
    0.112927,
    0.602347,
]


@pytest.fixture(scope="module")
def alpine():
    return generator.generate("alpine", 1, 0.5)


def test_a_seed_gives_the_same_land_on_every_machine(alpine):
    """Presets store only the seed, so a change here would move the land under every saved camera."""
    assert alpine[100::300, 200::400].ravel() == pytest.approx(FROZEN, abs=1e-5)


def test_seeds_differ(alpine):
    assert np.abs(generator.generate("alpine", 2, 0.5) - alpine).mean() > 0.05


def test_slopes_are_those_of_real_mountains(alpine):
    slopes = np.degrees(np.arctan(np.hypot(*np.gradient(alpine * 1500, generator.WIDTH / generator.SIZE))))
    assert (slopes < 35).mean() > 0.8
    assert (slopes < 3).mean() > 0.1  # valley floors
    assert slopes.max() < 62


def test_valleys_drain(alpine):
    pits = alpine < np.min(drainage.neighbours(alpine), axis=0) - 0.5 / 1500
    assert pits.mean() < 0.002


def test_the_land_joins_its_own_copies(alpine):
    assert np.abs(alpine[0] - alpine[-1]).max() <= np.abs(np.diff(alpine, axis=0)).max()


def test_all_water_reaches_the_outlet():
    heights = noise.white(64, 5)
    receivers = drainage.spilled(drainage.network(drainage.downhill_steps(heights, np.ones_like(heights))), heights, 77)
    assert drainage.catchments(drainage.jumps(receivers))[77] == 64 * 64


@pytest.mark.parametrize("name", [name for name in built_in_presets() if not Scene.load(name).fog.end_distance])
@pytest.mark.slow
def test_no_edge_of_the_world_shows_from_any_heading(offscreen, name):
    """One with an end distance fades out instead, on purpose."""
    scene = Scene.load(name).changed({"render.mesh_error": 3})
    field = offscreen.lands.sunlit(scene).land.field
    for turn in (0, 100, 190, 280):
        turned = scene.model_copy(update={"camera": orbited(scene.camera, turn, 0, field.ground)})
        sky = np.isinf(offscreen.data(turned, "distance"))
        assert not (sky & (pixel_directions(turned, offscreen.size)[..., 1] < -0.02)).any()
