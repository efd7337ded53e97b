"""A poster spends its samples where they show."""

from dataclasses import replace

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.render import profile
from fogviewer.render.blocks import Blocks
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.render.trees import TreesDrawable

STRIP = (72, 2424)  # as high as a poster, and narrow enough to be quick


def strip_of(offscreen, scene, size=STRIP):
    return Frame(scene, offscreen.lands.sunlit(scene), size)


def drawn(renderer, frame, tile_side=4096):
    picture = np.zeros((*frame.size[::-1], 3), np.uint8)
    list(drawn_in_tiles(renderer, frame, 16, picture, tile_side))
    return picture.astype(int)


def levels_from_all_samples(renderer, frame):
    picture = drawn(renderer, frame)
    list(renderer.steps(frame, 16))
    renderer.develop(frame)
    return np.abs(picture - renderer.read_picture()[..., :3]).max(axis=2)


@pytest.mark.parametrize("name", ["cloud-sea", "dawn-valleys", "lit-dawn"])
def test_it_looks_as_if_every_pixel_had_all_the_samples(offscreen, renderer, name):
    apart = levels_from_all_samples(renderer, strip_of(offscreen, Scene.load(name)))
    assert apart.mean() < 0.3
    assert np.percentile(apart, 99.9) <= 5


def test_woods_keep_only_a_faint_grain(offscreen, renderer):
    apart = levels_from_all_samples(renderer, strip_of(offscreen, Scene.load("morning-hills")))
    assert apart.mean() < 1
    assert np.percentile(apart, 99.9) <= 16


@pytest.mark.parametrize(
    ("grain", "edge", "is_chosen"), [(0, 12, False), (0, 30, True), (6, 30, False), (6, 90, True), (30, 90, True)]
)
def test_the_grain_of_leaves_hides_an_edge_unless_it_is_strong(grain, edge, is_chosen):
    picture = np.full((8, 16, 4), 60, np.uint8)
    picture[::2, :, 1] += grain
    picture[:, 4:, 1] += edge
    assert Blocks.with_edges(picture, has_leaves=True).chosen.tolist() == [[is_chosen, False]]


def test_a_level_skyline_between_two_blocks_is_smoothed_by_every_sample(offscreen, renderer, on_heights):
    heights, size = np.zeros((65, 65)), (32, 2432)
    heights[31:34] = 200
    # The ridge's top is level with the eye. It covers an eighth of row 1215, which four samples would all miss.
    target = (0, 200 - 300 * np.tan(np.radians(25)) / 1216 / 8, 0)
    dark_under_white = {"sun.strength": 0, "sky.strength": 0, "fog.density": 1e-6, "fog.falloff": 0}
    dark_under_white |= {"fog.color": "#ffffff", "sun.glow_strength": 0, "haze.density": 0, "fog.follow_sun": False}
    camera = {"camera.position": (0, 200, 300), "camera.target": target, "camera.fov": 50}
    levels = drawn(renderer, strip_of(offscreen, on_heights(heights, 650, camera | dark_under_white), size))
    sky, edge, land = (((levels[1214:1217, :, 1] / 255 + 0.055) / 1.055) ** 2.4).mean(axis=1)
    assert abs(sky - land) > 0.05
    assert (sky - edge) / (sky - land) == pytest.approx(1 / 8, abs=0.07)


@pytest.mark.parametrize("name", ["dawn-valleys", "cloud-sea"])
def test_its_tiles_join_without_a_seam(offscreen, renderer, name):
    frame = strip_of(offscreen, Scene.load(name))
    assert np.abs(drawn(renderer, frame) - drawn(renderer, frame, tile_side=211)).max() <= 1


@pytest.mark.parametrize("corner", [(200, 160), (30, 90)])
def test_a_tile_is_given_fewer_trees_and_loses_none_that_show(offscreen, renderer, corner):
    whole = strip_of(offscreen, Scene.load("forest-dawn").changed({"camera.fov": 25}), (320, 240))
    part, (left, top) = replace(whole, part=(*corner, 60, 70)), corner
    distances = [renderer.distances(frame).copy() for frame in (whole, part)]
    assert np.isclose(distances[0][top : top + 70, left : left + 60], distances[1], rtol=1e-3).mean() > 0.998
    trees = TreesDrawable(renderer.gpu)
    counts = [sum(draw.triangles.instances for draw in trees.draws(frame, "", {})) for frame in (whole, part)]
    assert 0 < counts[1] < counts[0] / 2


def test_land_that_shows_no_edges_is_drawn_by_one_sample_in_four(offscreen, renderer, monkeypatch):
    monkeypatch.setattr(renderer.gpu, "profile", profile.SOFTWARE)  # A GPU is left to reject the triangles itself.
    frame, triangles = strip_of(offscreen, Scene.load("dawn-valleys").changed({"fog.falloff": 0}), (64, 2424)), {}
    for done in renderer.picture_steps(frame, 16):
        triangles.setdefault(done, renderer.terrain.triangles)
    assert [done for done in range(1, 17) if triangles[done]] == [1, 5, 9, 13]


def test_a_box_touches_just_the_blocks_that_it_overlaps():
    rng = np.random.default_rng(5)
    chosen = rng.random((7, 9)) < 0.15
    least = rng.uniform(-40, 90, (2, 500))
    most = least + rng.uniform(0, 30, (2, 500))
    squares = [(8 * column, 8 * row) for row, column in np.argwhere(chosen)]
    overlaps = [
        any(left < x + 8 and right > x and top < y + 8 and bottom > y for x, y in squares)
        for left, top, right, bottom in np.vstack([least, most]).T
    ]
    assert Blocks(chosen).touch(least, most).tolist() == overlaps
