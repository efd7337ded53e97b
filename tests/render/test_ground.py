"""The detail of rock, snow and turf, and the stones and plants that stand on them."""

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.render import previews, stones
from fogviewer.render.contact_shadow import ContactShadow
from fogviewer.render.frame import Frame
from fogviewer.terrain import noise, sowing

START = Scene.load("cloud-sea")


def test_rock_at_arms_length_has_sharp_detail_on_a_cliff_that_faces_any_way(offscreen, on_heights):
    rows, columns = np.indices((64, 64)) - 31.5
    for east, south in ((1, 0), (0.707, 0.707), (0, -1)):
        eye = {"camera.position": (-3 * east, 1000, -3 * south), "camera.target": (0, 1000, 0), "terrain.snow": 0}
        cliff = on_heights(1000 + 90 * (columns * east + rows * south), 1920, eye | {"terrain.landscape": "alpine"})
        tone = np.log(offscreen.data(cliff, "albedo")[..., 1])
        across, down = (np.percentile(np.abs(np.diff(tone, axis=axis)), 98) for axis in (1, 0))
        assert min(across, down) > 0.12
        assert 0.4 < across / down < 2.5


def test_snow_at_arms_length_is_not_drawn_out_down_the_sides_of_crags(offscreen):
    field = offscreen.lands.land(START.terrain).field
    across, down = [], []
    for x, z in np.random.default_rng(3).uniform(-500, 500, (400, 2)) + np.array([-7204, -1824]):
        here, east, south = field.surface_at(x + np.array([0, 0.5, 0]), z + np.array([0, 0, 0.5]))
        normal = np.array([here - east, 0.5, here - south])
        normal /= np.linalg.norm(normal)
        if normal[1] < 0.55 and len(across) < 8:
            facing = START.changed({"camera.position": (x, here, z) + 2 * normal, "camera.target": (x, here, z)})
            red = offscreen.data(facing, "albedo")[60:120, 130:190, 0]
            if red.min() > 0.25:
                across.append(np.abs(np.diff(red, axis=1)).mean())
                down.append(np.abs(np.diff(red, axis=0)).mean())
    assert len(across) == 8
    assert np.median(down) > 0.005
    assert np.median(np.divide(across, down)) < 1.25


@pytest.mark.parametrize("height", [60, 150])
def test_a_meadow_from_above_shows_no_weave(offscreen, on_heights, height):
    above = {"camera.position": (0, height, 0.01), "camera.target": (0, 0, 0), "terrain.landscape": "hills"}
    meadow = on_heights(np.zeros((64, 64)), 1920, above | {"terrain.snow": 0})
    power = np.abs(np.fft.rfft2(np.diff(np.log(offscreen.data(meadow, "albedo")[..., 1])))) ** 2
    assert np.sort(power, axis=None)[-20:].sum() < 0.12 * power.sum()  # A pattern that repeats has a few strong waves.


def test_a_snowfield_from_above_shows_no_weave(offscreen, on_heights):
    above = {"camera.position": (0, 1080, 0.01), "camera.target": (0, 0, 0), "terrain.snow_line": 100}
    snowfield = on_heights(np.where(np.indices((64, 64))[0] < 2, 0, 1000), 6400, above)
    lean = offscreen.data(snowfield, "normal")[..., 2]
    likeness = np.fft.irfft2(np.abs(np.fft.rfft2(lean - lean.mean())) ** 2)  # to itself, shifted by so many pixels
    assert likeness[15:-15].max() < 0.24 * likeness[0, 0]


def test_a_plateau_from_high_up_is_patchy_but_shows_no_grid(offscreen, on_heights):
    above = {"camera.position": (0, 14_000, 0), "camera.target": (0, 0, 0), "terrain.landscape": "canyon"}
    tone = np.log(
        offscreen.data(on_heights(np.zeros((1024, 1024)), 24_000, above | {"terrain.snow": 0}), "albedo")[..., 0]
    )
    assert tone.std() > 0.04
    assert max(np.corrcoef(tone[shift:].ravel(), tone[:-shift].ravel())[0, 1] for shift in range(25, 90)) < 0.5


def test_woods_on_a_coarse_file_do_not_come_in_squares(offscreen, on_heights):
    scene = on_heights(noise.fractal(32, 2, 2, 16, 0.7) * 2500, 9600, {"terrain.trees": 1})
    stock = Frame(scene, offscreen.lands.sunlit(scene), (1, 1)).woods.map[1:-1, :, 0].astype(float)
    steps = np.abs(np.diff(stock, axis=1)).mean(axis=0)
    assert stock.std() > 30
    assert steps[31:-1:32].mean() < 1.5 * steps.mean()  # One cell ends and the next begins at every 32nd texel.


def test_woods_on_a_files_plain_are_no_wallpaper_and_trees_stand_where_they_are_painted(offscreen, on_heights):
    heights = np.full((1024, 1024), 230.0)
    heights[0, :2] = 0, 1000
    above = {"camera.position": (0, 20_000, 0), "camera.target": (0, 0, 0), "terrain.landscape": "hills"}
    plain = on_heights(heights, 24_000, above | {"terrain.snow": 0})
    painted, planted = (
        offscreen.data(plain.changed({"terrain.trees": trees}), "albedo")[:, 60:260, 1] for trees in (0, 1)
    )
    for tone in (painted, planted):
        assert 0.05 < np.mean(tone < 0.09) < 0.6
        assert max(np.corrcoef(tone[shift:].ravel(), tone[:-shift].ravel())[0, 1] for shift in range(15, 70)) < 0.6
    assert np.corrcoef(painted.ravel(), planted.ravel())[0, 1] > 0.7


@pytest.mark.parametrize("lighting", ["picked", "lit"])
@pytest.mark.parametrize("azimuth", [90, 200])
def test_a_stone_casts_a_shadow_as_long_as_the_sun_makes_it(offscreen, on_heights, azimuth, lighting):
    land = {"terrain.landscape": "canyon", "terrain.crags": 1, "terrain.snow": 0, "fog.density": 0, "haze.density": 0}
    sun = {"sun.azimuth": azimuth, "sun.elevation": 18, "sun.strength": 4, "fog.lighting": lighting}
    plain = on_heights(np.zeros((64, 64)), 1920, land | sun)
    woods = Frame(plain, offscreen.lands.sunlit(plain), (1, 1)).woods
    boulders = sowing.within(woods, [sowing.BOULDERS], 0, 0, 150)
    x, _, z, height = boulders[boulders[:, sowing.HEIGHT].argmax(), :4]
    scene = plain.changed({"camera.position": (x, 15, z), "camera.target": (x, 0, z), "camera.fov": 70})
    place, light = offscreen.data(scene, "position"), offscreen.data(scene, "clear") / offscreen.data(scene, "albedo")

    def light_at(share_of_shadow):
        away = share_of_shadow * height / np.tan(np.radians(18))
        spot = x - away * np.sin(np.radians(azimuth)), 0, z + away * np.cos(np.radians(azimuth))
        return np.median(light[np.linalg.norm(place - spot, axis=2) < 0.4][:, 0])

    assert height > 1
    assert light_at(0.75) < 0.6 * min(light_at(-0.9), light_at(1.4))


def test_the_ground_is_darker_under_ferns_in_the_shade_too(offscreen):
    wood = Scene.load("forest-dawn").changed({"sun.strength": 0, "fog.lighting": "picked"})
    eye = np.array(wood.camera.position)
    plants = sowing.within(Frame(wood, offscreen.lands.sunlit(wood), (1, 1)).woods, [sowing.UNDERGROWTH], *eye[::2], 8)
    ferns = plants[(plants[:, sowing.KIND] == sowing.FERN) & (plants[:, sowing.HEIGHT] > 0.5)]
    scene = wood.changed({"camera.position": np.add(eye, (0, 2, 0)), "camera.target": eye, "camera.fov": 110})
    place, light = offscreen.data(scene, "position"), offscreen.data(scene, "clear") / offscreen.data(scene, "albedo")
    is_ground = place[..., 1] < offscreen.lands.land(wood.terrain).field.surface_at(place[..., 0], place[..., 2]) + 0.03
    nearest = np.linalg.norm(place[:, :, None, ::2] - ferns[:, 0:3:2], axis=3).min(axis=2)
    assert np.median(light[is_ground & (nearest < 0.2)]) < 0.65 * np.median(light[is_ground & (nearest > 1)])


def test_only_the_coarsest_previews_go_without_contact_shadows(renderer, offscreen):
    wood = Scene.load("forest-dawn")
    frame, shadows = Frame(wood, offscreen.lands.sunlit(wood), (880, 668)), ContactShadow(renderer.gpu)
    drawn = [shadows.uniforms(previews.scaled(frame, scale))["CONTACT_SHADOWS"] for scale in (1, 0.3, 0.2)]
    assert drawn == [True, True, False]


def test_no_grass_stands_on_the_snow_that_lies_below_its_line(offscreen, on_heights):
    heights = np.zeros((64, 64))
    heights[0, 0] = 1000
    on_foot = {"camera.position": (0, 1.8, 0), "camera.target": (0, 0, 4), "terrain.crags": 1, "terrain.tree_line": 900}

    def shares_of_snow_and_grass(snow_line):
        scene = on_heights(heights, 1920, on_foot | {"terrain.landscape": "hills", "terrain.snow_line": snow_line})
        red, green, _ = np.moveaxis(offscreen.data(scene, "albedo"), 2, 0)
        return np.mean(red > 0.3), np.mean((offscreen.data(scene, "position")[..., 1] > 0.05) & (green > red))

    assert shares_of_snow_and_grass(900)[1] > 0.2
    snow, grass = shares_of_snow_and_grass(50)
    assert snow > 0.9
    assert grass < 0.01


@pytest.mark.parametrize("number", range(stones.SHAPES))
def test_a_stone_is_closed_and_keeps_its_bulk_at_every_level_of_detail(number):
    volumes = []
    for splits in stones.SPLITS:
        corners = stones.shape(number, splits)[0][:, :3].reshape(-1, 3, 3).astype(float)
        sides = {(*face[at], *face[at - 1]) for face in corners for at in range(3)}
        assert len(sides) == 60 * 4**splits
        assert sides == {side[3:] + side[:3] for side in sides}
        volumes.append(np.linalg.det(corners).sum() / 6)
    assert min(volumes) > 1
    assert max(volumes) < 1.15 * min(volumes)
