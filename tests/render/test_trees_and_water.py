from dataclasses import replace

import numpy as np
import pytest

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.scene import walking
from fogviewer.terrain import woods
from tests import oracle
from tests.models.making import shed

FOREST = Scene.load("forest-dawn").changed({"fog.lighting": "picked", "sun.shafts": False})
LAKE = Scene.load("lake-bank").changed(
    {"fog.lighting": "picked", "fog.wisps": 0, "fog.billows": 0, "volumes": [], "fog.density": 0.003}
)


@pytest.mark.parametrize("scene", [FOREST, LAKE], ids=["trees", "water"])
def test_the_fog_on_them_meets_quadrature_and_both_pipelines_and_tiles_agree(offscreen, scene, monkeypatch):
    place, bare = (
        offscreen.data(one, "position") for one in (scene, scene.changed({"terrain.trees": 0, "water.level": None}))
    )
    new = np.isfinite(place[..., 1]) & ~(np.abs(place - bare).max(axis=2) < 0.5)
    assert new.mean() > 0.3
    chosen = np.flatnonzero(new)[::9]
    expected = oracle.transmittance(scene, place.reshape(-1, 3)[chosen])[:, 1]
    assert offscreen.data(scene, "transmittance").ravel()[chosen] == pytest.approx(expected, abs=1e-4)

    with OffscreenRenderer((160, 90)) as small:
        with small.current() as renderer:
            # Otherwise it would never draw trees forward.
            monkeypatch.setattr(renderer.gpu, "profile", replace(renderer.gpu.profile, overdraw_is_dear=False))
        forward, deferred = (
            small.picture(scene.changed({"render.pipeline": way}), 2) for way in ("forward", "deferred")
        )
        with small.current() as renderer:
            tiled = np.empty_like(forward)
            list(drawn_in_tiles(renderer, Frame(scene, small.lands.sunlit(scene), small.size), 2, tiled, 64))
    for other in (deferred, tiled):
        assert np.percentile(np.abs(forward.astype(int) - other), 99.5) <= 1


def sown(offscreen, scene, **changes):
    land = offscreen.lands.land(scene.terrain)
    grove = woods.Woods(**{"land": land, "landscape": "hills", "seed": 1, "thickness": 1, "water": -1e9} | changes)
    return grove.plants(tuple(grove.blocks(0, 4500, -1000, 900)))


def test_trees_of_true_size_stand_in_the_painted_woods_and_not_in_water(offscreen):
    trees = sown(offscreen, FOREST)
    assert 15 < np.median(trees[:, woods.HEIGHT]) < 25 < trees[:, woods.HEIGHT].max() <= 30
    assert set(trees[:, woods.KIND]) == {woods.CONIFER, woods.BROADLEAF}
    assert len(sown(offscreen, FOREST, thickness=0.25)) == pytest.approx(len(trees) / 4, rel=0.05)
    assert sown(offscreen, FOREST, water=120)[:, 1].min() > 120
    assert not np.array_equal(sown(offscreen, FOREST, seed=2)[:50], trees[:50])

    plumb = {
        "camera.position": (4500, 9000, -1000),
        "camera.target": (4500, 0, -1000),
        "camera.fov": 6,
        "terrain.trees": 0,
    }
    place, green = (
        offscreen.data(FOREST.changed(plumb), "position"),
        offscreen.data(FOREST.changed(plumb), "albedo")[..., 1],
    )
    cells = {tuple(cell) for cell in np.floor(trees[:, (0, 2)] / 11).astype(int).tolist()}
    stocked = np.array(
        [tuple(cell) in cells for cell in np.floor(place[..., ::2] / 11).astype(int).reshape(-1, 2).tolist()]
    )
    assert 0.2 < stocked.mean() < 0.9
    assert np.mean(stocked == (green.ravel() < 0.11)) > 0.8


def test_trees_shade_the_ground_and_cut_rays(offscreen):
    ground = offscreen.data(FOREST, "distance") == offscreen.data(
        bare := FOREST.changed({"terrain.trees": 0}), "distance"
    )
    ground &= np.isfinite(offscreen.data(bare, "distance"))

    def sunlit_share(scene):
        sunlight = offscreen.data(scene.changed({"sky.strength": 0, "sun.elevation": 35}), "clear")
        return np.mean((sunlight / np.maximum(offscreen.data(scene, "albedo"), 1e-4))[ground, 0] > 0.2)

    assert sunlit_share(bare) > 0.95
    assert 0.02 < sunlit_share(FOREST) < 0.6
    only_fog = FOREST.changed({"sky.strength": 0, "sun.strength": 0, "fog.color": "#000000", "sun.glow_exponent": 0})
    lit = (
        offscreen.data(only_fog.changed({"sun.shafts": True}), samples=8)[ground, 0]
        / offscreen.data(only_fog, samples=8)[ground, 0]
    )
    assert np.percentile(lit, 95) - np.percentile(lit, 5) > 0.3


def test_nothing_pops_in_a_walk(offscreen):
    """Steps so short that little else changes, on either side of where blocks and shadow maps are changed."""
    scene, ground = FOREST.changed({"fog.density": 0.003}), offscreen.lands.land(FOREST.terrain).field.ground
    for x in (1376, 1386, 1408, 1430):
        before, after = (
            offscreen.picture(scene.with_camera(walking.standing_at(scene.camera, x + step, -5667, ground)), 4).astype(
                float
            )
            for step in (-0.002, 0.002)
        )
        blocks = np.abs((before - after).reshape(45, 4, 80, 4, 3).mean(axis=(1, 3))).max(axis=2)
        assert np.mean(blocks > 12) < 0.01, x


CALM = {"water.level": 0, "camera.position": (0, 40, 1500), "camera.target": (0, 0, 1100), "camera.fov": 20}


def test_a_reflection_is_fogged_along_both_legs(offscreen, on_heights):
    black = {"fog.color": "#000000", "sun.glow_strength": 0, "fog.density": 0.002, "fog.falloff": 0.03, "sky.clouds": 0}
    scene = on_heights(np.full((9, 9), -500.0), 4000, CALM | black | {"sun.azimuth": 180})
    directions = oracle.pixel_directions(scene, offscreen.size)[100:]
    sine = -directions[..., 1]
    down, up = 0.002 / 0.03 * (1 - np.exp(-0.03 * 40)) / sine, 0.002 / 0.03 / sine
    ratio = (offscreen.data(scene) / offscreen.data(scene, "clear"))[100:, :, 2]
    assert np.median(ratio / np.exp(-down - up)) == pytest.approx(1, abs=0.06)
    assert np.median(np.exp(-up)) < 0.75


def test_water_mirrors_a_hill_upside_down_and_glints_toward_the_sun(offscreen, on_heights):
    heights = np.full((200, 200), -30.0)
    heights[60:80, 100:] = 250  # a cliff to the north-east
    scene = on_heights(heights, 4000, CALM | {"fog.density": 0, "sun.azimuth": 90, "terrain.snow": 0})
    place, blue = offscreen.data(scene, "position"), offscreen.data(scene)[..., 2]
    sine = -oracle.pixel_directions(scene, offscreen.size)[:, 160, 1]
    reaches = np.tan(np.arcsin(sine)) * (place[:, 160, 2] + 410)  # the height at which a reflected ray meets the cliff
    under, over = (np.abs(place[:, 160, 1]) < 0.01) & (reaches < 215), reaches > 285
    assert min(under.sum(), over.sum()) > 15
    assert blue[under, 230].mean() < 0.3 * blue[under, 90].mean()
    assert blue[over, 230].mean() == pytest.approx(blue[over, 90].mean(), rel=0.2)
    glinting = offscreen.data(scene.changed({"sun.azimuth": 353, "sun.elevation": 8}), samples=4)[..., 0]
    assert glinting[90:, 70:130].max() > 8 * np.median(glinting[90:])


def test_mist_lies_on_the_water(offscreen, on_heights):
    scene = on_heights(np.full((9, 9), -500.0), 4000, CALM | {"fog.height": 8, "fog.density": 0.02})
    assert offscreen.data(scene.changed({"fog.follow_ground": 1}), "transmittance") == pytest.approx(
        offscreen.data(scene, "transmittance"), abs=1e-3
    )


@pytest.mark.parametrize("land", ["hidden", "an island"])
def test_water_is_open_and_deep_wherever_there_is_no_land(offscreen, on_heights, tmp_path, land):
    clear = CALM | {"fog.density": 0}
    over_deep_bed = on_heights(np.full((9, 9), -500.0), 4000, clear)
    scene = on_heights(np.full((9, 9), 0.5), 100, clear)
    if land == "hidden":
        model = {"file": str(shed(tmp_path / "a.glb")), "position": (0, 0.5, 0)}
        scene = Scene().changed(clear | {"terrain.visible": False, "models": [model]})
    assert offscreen.data(scene)[100:] == pytest.approx(offscreen.data(over_deep_bed)[100:], rel=0.02)


@pytest.mark.parametrize("form", [{}, {"fog.wisps": 0.01}])
def test_the_cap_on_opacity_is_for_both_legs_of_a_reflection_together(offscreen, on_heights, form):
    black = {"fog.color": "#000000", "sun.glow_strength": 0, "fog.density": 1, "fog.falloff": 0, "fog.max_opacity": 0.3}
    scene = on_heights(np.full((9, 9), -500.0), 4000, CALM | black | form)
    assert (offscreen.data(scene) / offscreen.data(scene, "clear"))[100:] == pytest.approx(0.7, abs=0.005)


def test_the_dehazing_identity_holds_wherever_the_position_is_off_the_water(offscreen):
    plain = {
        "fog.lighting": "picked",
        "fog.color": "#ffffff",
        "sun.glow_strength": 0,
        "haze.blueness": 0,
        "sun.shafts": False,
    }
    scene = Scene.load("lake-bank").changed(
        plain | {"fog.billows": 0, "fog.wisps": 0, "fog.follow_ground": 0, "volumes": []}
    )
    through = offscreen.data(scene, "transmittance")[..., None]
    missed = np.abs(offscreen.data(scene) - offscreen.data(scene, "clear") * through - (1 - through)).max(axis=2)
    water = np.abs(offscreen.data(scene, "position")[..., 1] - scene.water.level * scene.terrain.exaggeration) < 0.01
    assert missed[~water].max() < 1e-3 < 0.05 < missed[water].max()
