from dataclasses import replace

import numpy as np
import pytest
import trimesh
from PIL import Image

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render import canopy
from fogviewer.render.frame import Frame, Loop
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.scene import walking
from fogviewer.terrain import sowing, woods
from fogviewer.terrain.sowing import HEIGHT, KIND
from tests import oracle
from tests.models.making import shed

FOREST = Scene.load("forest-dawn").changed({"fog.lighting": "picked", "sun.shafts": False})
LAKE = Scene.load("lake-bank").changed(
    {"fog.lighting": "picked", "fog.wisps": 0, "fog.billows": 0, "volumes": [], "fog.density": 0.003}
)


@pytest.mark.parametrize("scene", [FOREST, LAKE], ids=["trees", "water"])
@pytest.mark.slow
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


def sown(scene, offscreen, x=4500, z=-1000):
    woods = Frame(scene, offscreen.lands.sunlit(scene), offscreen.size).woods
    return sowing.things(woods, tuple((sowing.TREES, *block) for block in sowing.TREES.blocks(x, z, 700).tolist()))


def test_trees_of_many_sizes_stand_in_clumps_and_not_in_water(offscreen):
    thick = FOREST.changed({"terrain.trees": 1})
    trees = sown(thick, offscreen)
    low, middle, high = np.percentile(trees[:, HEIGHT], (5, 50, 100))
    assert low < 10 and 12 < middle < 22 and 28 < high <= 32
    assert set(trees[:, KIND]) == {woods.CONIFER, woods.BROADLEAF}
    assert sown(thick.changed({"water.level": 120}), offscreen)[:, 1].min() > 120
    thin = sown(FOREST.changed({"terrain.trees": 0.25}), offscreen)
    assert len(thin) == pytest.approx(len(trees) / 4, rel=0.1)

    def counted(some):
        return np.histogram2d(some[:, 0], some[:, 2], np.arange(-600, 601, 22) + np.array([[4500], [-1000]]))[0]

    stocked = counted(thin)[counted(trees) >= 15]
    assert stocked.var() > 1.5 * stocked.mean()  # They are equal for trees that fall at random.


@pytest.mark.parametrize(("height", "fov"), [(400, 20), (1500, 5), (150, 50)], ids=["near", "marched", "low"])
def test_from_straight_above_trees_of_true_height_show(offscreen, monkeypatch, height, fov):
    if height > 1000:  # Otherwise trees of so many pixels would not be marched.
        monkeypatch.setattr(canopy, "_IMPOSTORS_ABOVE", 200)
    x, z, scene = 2400, -900, FOREST.changed({"terrain.trees": 0.8})
    field = offscreen.lands.land(scene.terrain).field
    above = {"camera.position": (x, field.ground(x, z) + height, z), "camera.target": (x, 0, z), "camera.fov": fov}
    place = offscreen.data(scene.changed(above), "position").reshape(-1, 3).astype(float)
    over = place[:, 1] - field.surface_at(place[:, 0], place[:, 2])
    assert np.mean(over > 4) > 0.4
    assert 20 < over.max() < 34
    trees = sown(scene, offscreen, x, z)
    tall = trees[(np.hypot(trees[:, 0] - x, trees[:, 2] - z) < 45) & (trees[:, HEIGHT] > 16)]
    tops = [place[np.hypot(*(place[:, ::2] - tree[:3:2]).T) < 1.5, 1].max(initial=0) for tree in tall]
    assert len(tall) > 20
    assert np.median(np.abs(tops - tall[:, 1] - tall[:, HEIGHT])) < 2.5


def test_through_a_long_lens_the_edge_of_a_wood_shows_no_scraps_of_trees_that_are_not_there(offscreen):
    scene, strays, crowns = Scene.load("morning-hills"), 0, 0
    field, trees = offscreen.lands.land(scene.terrain).field, sown(scene, offscreen, 0, 0)
    stock = Frame(scene, offscreen.lands.sunlit(scene), offscreen.size).woods.map_at(trees[:, 0], trees[:, 2])[0]
    at_edge = (stock < 0.2) & (np.hypot(trees[:, 0], trees[:, 2]) < 600)
    for x, y, z in np.random.default_rng(3).choice(trees[at_edge, :3], 12).tolist():
        view = {"camera.position": (x, y + 2000, z + 8000), "camera.target": (x, y, z), "camera.fov": 1}
        place = offscreen.data(scene.changed(view), "position").reshape(-1, 3).astype(float)
        over = place[:, 1] - field.surface_at(place[:, 0], place[:, 2])
        place = place[(over > 5) & (np.hypot(place[:, 0] - x, place[:, 2] - z) < 50)]
        near = trees[np.hypot(trees[:, 0] - x, trees[:, 2] - z) < 70]
        apart = np.linalg.norm(place[:, None, ::2] - near[:, :3:2], axis=2)
        strays, crowns = strays + (apart > 0.42 * near[:, HEIGHT]).all(axis=1).sum(), crowns + len(place)
    assert crowns > 5000
    assert strays < 0.001 * crowns


def test_a_meadow_is_a_sward_that_is_as_bright_toward_the_sun_as_away_from_it(offscreen, on_heights):
    scene = on_heights(np.zeros((65, 65)), 1500, {"fog.density": 0, "haze.density": 0, "terrain.crags": 1})
    scene = scene.changed({"sun.azimuth": 0, "sun.elevation": 25, "terrain.snow": 0, "camera.position": (0, 1.7, 0)})
    lights = []
    for ahead in (-3, 3):
        looking = scene.changed({"camera.target": (0, 0, ahead)})
        grass = offscreen.data(looking, "position")[..., 1] > 0.01
        assert grass.mean() > 0.3
        lights.append(offscreen.data(looking, "color")[grass, 1].mean())
    assert lights[0] == pytest.approx(lights[1], rel=0.1)


def test_far_trees_stand_on_steep_slopes_too(offscreen, on_heights):
    heights = np.clip(np.arange(200, 0, -1) * 10.5 - 800, 0, 600)[:, None].repeat(200, 1)
    view = {"camera.position": (0, 300, 5000), "camera.target": (0, 300, 0), "camera.fov": 3}
    scene = on_heights(heights, 2000, view | {"terrain.trees": 1, "terrain.tree_line": 3000, "terrain.snow": 0})
    nearer = offscreen.data(scene.changed({"terrain.trees": 0}), "distance") - offscreen.data(scene, "distance")
    assert (nearer > 1).mean(axis=1).min() > 0.3


def test_a_far_slope_keeps_its_trees_where_it_shows_just_over_a_long_wood(offscreen, on_heights):
    heights = np.clip(np.arange(200, 0, -1) * 60.0 - 11_000, 0, 600)[:, None].repeat(200, 1)
    view = {"camera.position": (0, 34, 11_000), "camera.target": (0, 34, 0), "camera.fov": 1}
    scene = on_heights(heights, 24_000, view | {"terrain.trees": 1, "terrain.tree_line": 3000, "terrain.snow": 0})
    bare, wooded = (offscreen.data(scene.changed({"terrain.trees": trees}), "distance") for trees in (0, 1))
    over_the_wood = np.s_[len(bare) // 2 - 6 : len(bare) // 2]
    assert wooded[over_the_wood].min() > 15_000
    assert (bare[over_the_wood] - wooded[over_the_wood] > 1).mean(axis=1).min() > 0.75


def test_on_an_image_trees_stand_where_it_shows_woods(offscreen, on_heights, tmp_path):
    stripes = [(38, 62, 36), (190, 170, 130), (150, 185, 90), (25, 45, 80)]  # woods, sand, a field and water
    Image.fromarray(np.array([stripes], np.uint8).repeat(64, 1).repeat(256, 0)).save(tmp_path / "a.png")
    changes = {"terrain.image": str(tmp_path / "a.png"), "terrain.trees": 1}
    trees = sown(on_heights(np.indices((65, 65))[0], 1200, changes), offscreen, 0, 0)
    assert len(trees) > 5000
    assert trees[:, 0].max() < -290


@pytest.mark.slow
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
    assert np.percentile(lit, 95) > max(3 * np.percentile(lit, 5), 0.2)


def test_nothing_pops_in_a_walk(offscreen):
    """Steps so short that little else changes, on either side of where blocks and shadow maps are changed."""
    scene, ground = FOREST.changed({"fog.density": 0.003}), offscreen.lands.land(FOREST.terrain).field.ground
    for x in (-608, -576, -528, -564):
        before, after = (
            offscreen.picture(
                scene.with_camera(walking.standing_at(scene.camera, x + step, scene.camera.position[2], ground)), 4
            ).astype(float)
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


def test_gusts_cross_the_water_with_the_wind_and_ripples_move_in_a_calm(offscreen, on_heights):
    above = {"camera.position": (0, 300, 0), "camera.target": (0, 0, 0), "camera.fov": 2 * np.degrees(np.arctan(0.3))}
    scene = on_heights(np.full((9, 9), -500.0), 4000, CALM | above | {"wind.speed": 10, "wind.direction": 270})

    def roughness(seconds):
        lean = np.linalg.norm(offscreen.data(scene.changed({"time": seconds}), "normal")[..., ::2], axis=2)
        return lean.reshape(18, 10, 32, 10).mean(axis=(1, 3))  # in blocks of 10 m

    now, later = roughness(0), roughness(6)
    alike = [np.corrcoef(now[:, :20].ravel(), later[:, east : east + 20].ravel())[0, 1] for east in range(12)]
    assert np.argmax(alike) == 6
    calm = scene.changed({"wind.speed": 0})
    assert np.abs(offscreen.data(calm, "normal") - offscreen.data(calm.changed({"time": 5}), "normal")).mean() > 1e-4


def test_a_films_ripples_end_as_they_began(offscreen, on_heights):
    scene = on_heights(np.full((9, 9), -500.0), 4000, CALM)
    first, ended = offscreen.picture(scene).astype(int), np.empty((180, 320, 3), np.uint8)
    with offscreen.current() as renderer:
        last = Frame(scene.later(8), offscreen.lands.sunlit(scene), offscreen.size, loop=Loop(8, 1))
        list(drawn_in_tiles(renderer, last, 1, ended))
    assert np.abs(first - ended).mean() < 0.05 < np.abs(first - offscreen.picture(scene.later(8))).mean()


@pytest.mark.slow
def test_water_mirrors_a_model_in_tiles_too(offscreen, tmp_path):
    red = trimesh.creation.box((10, 10, 10))
    red.visual.vertex_colors = (255, 0, 0, 255)
    red.export(tmp_path / "a.glb")
    view = {"camera.position": (0, 2, 65), "camera.target": (0, 2, 0), "camera.fov": 30, "sun.azimuth": 180}
    model = {"file": str(tmp_path / "a.glb"), "position": (0, 3, 0)}  # Its top is 8 m over the water.
    scene = Scene().changed(view | {"terrain.visible": False, "models": [model], "water.level": 0, "fog.density": 0})
    picture = offscreen.picture(scene := scene.changed({"wind.speed": 0}))
    is_red = picture[..., 0] > 2 * picture[..., 2].astype(int)
    per_metre = 90 / np.tan(np.radians(15)) / 60
    assert is_red[:, 140:180].sum(axis=0).mean() == pytest.approx(16 * per_metre, abs=3)
    assert is_red[105:135].sum(axis=1).mean() == pytest.approx(10 * per_metre, abs=3)
    tiled = np.empty_like(picture)
    with offscreen.current() as renderer:
        list(drawn_in_tiles(renderer, Frame(scene, offscreen.lands.sunlit(scene), offscreen.size), 1, tiled, 64))
    assert np.abs(tiled.astype(int) - picture).max() <= 1
    sunk = offscreen.picture(scene.changed({"models.0.position": (0, -5.5, 0)}))
    assert not (sunk[..., 0] > 2 * sunk[..., 2].astype(int)).any()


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


@pytest.mark.slow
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


@pytest.mark.slow
def test_far_crowns_in_mist_are_as_smooth_as_in_a_larger_picture_made_small(offscreen, renderer):
    scene = Scene.load("forest-mist")

    def hillside(scale):
        frame = Frame(scene, offscreen.lands.sunlit(scene), (1280 * scale, 720 * scale))
        list(renderer.steps(replace(frame, part=tuple(scale * at for at in (816, 432, 216, 96))), 16))
        return renderer.read_values()[..., 1].reshape(96, scale, 216, scale).mean(axis=(1, 3))

    small, large = (np.percentile(np.abs(np.diff(hillside(scale), 2)), 99) for scale in (1, 2))
    assert small < 1.3 * large


def test_no_stone_lies_on_snow(offscreen):
    scene = Scene.load("cloud-sea")

    def heights(snow_line):
        woods = Frame(scene.changed({"terrain.snow_line": snow_line}), offscreen.lands.sunlit(scene), (9, 9)).woods
        blocks = tuple((sowing.BOULDERS, *block) for block in sowing.BOULDERS.blocks(-7204, -1824, 1200).tolist())
        return sowing.things(woods, blocks)[:, 1]

    middle = np.median(heights(9000))
    assert middle - 20 < heights(middle).max() < middle
