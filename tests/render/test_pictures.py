"""Whole frames."""

import numpy as np
import pytest

from fogviewer import FogviewerError, InputError, OffscreenRenderer, Scene
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.render.views import VIEWS
from fogviewer.scene.storage import built_in_presets
from tests import oracle

RAMP = np.tile(np.linspace(-2, 14, 65), (65, 1))


def difference(first, second):
    return np.abs(first.astype(int) - second)


@pytest.mark.parametrize("color", ["#99b3d9", "#010203", "#ff8000", "#0b7ffe"])
@pytest.mark.parametrize("samples", [1, 3])
def test_a_fully_fogged_pixel_is_the_picked_colour(offscreen, color, samples):
    scene = Scene().changed({"fog.density": 1, "fog.falloff": 0, "fog.color": color, "sun.glow_strength": 0})
    assert (offscreen.picture(scene, samples) == list(bytes.fromhex(color[1:]))).all()


def test_the_picture_is_the_light_in_srgb_and_dithered(offscreen):
    scene = Scene.load("dawn-valleys").changed({"render.exposure": -1})
    exact = oracle.levels(offscreen.data(scene, "color") / 2)
    error = offscreen.picture(scene) - exact
    assert np.abs(error).max() < 1
    assert np.abs(error.mean()) < 0.02
    assert (np.abs(error) > 0.5).mean() > 0.1  # Rounding alone never misses by more than half a level.


def test_the_filmic_tone_map_keeps_highlights_from_clipping(offscreen):
    scene = Scene.load("dawn-valleys").changed({"render.exposure": 1.5})
    assert (offscreen.picture(scene) == 255).mean() > 0.2
    assert (offscreen.picture(scene.changed({"render.tone_map": "filmic"})) == 255).mean() < 0.001


@pytest.mark.parametrize("name", built_in_presets())
@pytest.mark.slow
def test_forward_and_deferred_agree_on_every_preset(offscreen, name):
    scene = Scene.load(name)
    forward, deferred = (offscreen.picture(scene.changed({"render.pipeline": p})) for p in ("forward", "deferred"))
    assert (difference(forward, deferred).max(axis=2) <= 1).mean() >= 0.999
    assert forward.std() > 10


@pytest.mark.parametrize("name", ["dawn-valleys", "classic", "distance-fog", "nine-metre-layer"])
@pytest.mark.slow
def test_the_views_are_ground_truth_for_dehazing(offscreen, name):
    scene = Scene.load(name).changed({"haze.blueness": 0})
    color, clear, through = (offscreen.data(scene, view) for view in ("color", "clear", "transmittance"))
    airlight, through = oracle.airlight(scene, oracle.pixel_directions(scene, offscreen.size)), through[..., None]
    assert np.abs(color - (clear * through + airlight * (1 - through))).max() < 2e-3


def test_the_data_views_agree_with_the_geometry_and_the_integral(offscreen):
    scene = Scene.load("dawn-valleys")
    through, distance, position = (offscreen.data(scene, view) for view in ("transmittance", "distance", "position"))
    assert (through.shape, position.shape, distance.dtype) == ((180, 320), (180, 320, 3), np.float32)
    sky, directions = np.isinf(distance), oracle.pixel_directions(scene, offscreen.size)
    assert sky[0].all()
    assert not sky[-1].any()
    assert np.array_equal(np.isnan(position).all(axis=2), sky)
    assert position[~sky] == pytest.approx(scene.camera.position + directions[~sky] * distance[~sky, None], abs=0.1)
    for ends, found, is_sky in ((position[~sky], through[~sky], False), (directions[sky], through[sky], True)):
        assert found[::29] == pytest.approx(oracle.transmittance(scene, ends[::29], is_sky)[:, 1], abs=1e-4)


def test_turning_or_zooming_the_camera_does_not_change_the_fog_on_a_point(offscreen, on_heights):
    eye = np.array([0, 60, 0])
    scene = on_heights(np.zeros((9, 9)), 20_000, {"camera.position": eye, "sun.glow_strength": 0, "terrain.snow": 0})
    for target, fov in (((0, 0, -300), 20), ((300, 0, -200), 100), ((-50, 20, 90), 60)):
        turned = scene.changed({"camera.target": target, "camera.fov": fov})
        color, clear, distance = (offscreen.data(turned, view) for view in ("color", "clear", "distance"))
        near = distance < 3000
        assert near[oracle.pixel_directions(turned, offscreen.size)[..., 1] < -0.03].all()
        fog = oracle.linear(scene.fog.color)[2]
        through = (color[near, 2] - fog) / (clear[near, 2] - fog)
        # Over level ground, the fog depends on the distance alone.
        assert np.abs(through - np.exp(-distance[near] * 0.1 * (1 - np.exp(-3)) / 60)).max() < 3e-4


@pytest.mark.parametrize("pipeline", ["forward", "deferred"])
@pytest.mark.parametrize("eye", [(0, 120, 1), (-70, 30, 20), (5, 60, -80)])
def test_surface_fog_depends_only_on_height(offscreen, on_heights, pipeline, eye):
    changes = {"fog.model": "surface", "fog.height": 9, "fog.color": "#ffffff", "sun.glow_strength": 0}
    camera = {"camera.position": eye, "camera.target": (0, 5, 0), "render.pipeline": pipeline}
    scene = on_heights(RAMP, 100, changes | camera)
    color, clear, position = (offscreen.data(scene, view) for view in ("color", "clear", "position"))
    hidden = (color - clear)[..., 2] / (1 - clear[..., 2])
    for height, expected in ((0, 1), (2, 0.3594), (4.5, 0.1), (9, 0.01)):
        above = position[..., 1] - height
        there = (above > 0) & (above < 0.3)
        assert there.sum() > 10
        assert hidden[there] * 100 ** (above[there] / 9) == pytest.approx(expected, abs=1e-3)


@pytest.mark.filterwarnings("ignore:camera.position")
@pytest.mark.slow
def test_no_valid_scene_gives_nan(offscreen, stride):
    rng = np.random.default_rng(2)
    for number in range(0, 40, stride):
        changes = {"render.mesh_error": 8, "fog.model": str(rng.choice(["integrated", "integrated", "surface"]))}
        changes |= {"sun.shafts": number % 4 == 0, "sun.elevation": rng.choice([-90, 0, 20, 90])}
        changes |= {"haze.constant_below_base": True, "camera.fov": rng.choice([0.1, 50, 170])}
        scene = oracle.random_scene(rng).changed(changes)
        assert np.isfinite(offscreen.data(scene, "color")).all(), scene
        assert np.isfinite(offscreen.data(scene, "transmittance")).all(), scene


def test_straight_down_has_north_at_the_top(offscreen):
    position = offscreen.data(
        Scene().changed({"camera.position": (0, 5000, 0), "camera.target": (0, 0, 0)}), "position"
    )
    assert np.isfinite(position).all()
    assert position[0, 160, 2] < -1000 < 1000 < position[90, -1, 0]


def test_nothing_clips_or_fights_from_two_metres_to_fifty_kilometres(offscreen, on_heights):
    heights = np.zeros((1025, 1025))
    heights[10:12], heights[13:15] = 3000, 1500  # two walls 300 m apart and 50 km off, the lower one in front
    camera = {"camera.position": (0, 2, 0), "camera.target": (0, 2, -100), "camera.fov": 10, "render.mesh_error": 0.25}
    scene = on_heights(heights, 102_500, camera)
    position = offscreen.data(scene, "position")
    front = (position[..., 1] > 20) & (position[..., 1] < 1400)
    assert front.sum() > 5000
    assert position[front, 2].min() > -49_801
    feet = offscreen.data(scene.changed({"camera.target": (0, 0, -1), "camera.fov": 40}), "position")
    assert np.abs(feet[..., 1]).max() < 0.01


def test_an_edge_pixel_is_the_mean_of_the_two_fogged_colours(offscreen, on_heights):
    heights = np.zeros((65, 65))
    heights[30:34] = 200
    changes = {"camera.position": (0, 200, 300), "fog.density": 0.001, "fog.falloff": 0, "sun.glow_strength": 0}
    for pipeline in ("forward", "deferred"):
        # The ridge's top is level with the eye, which looks half a pixel above it: it cuts row 90 in half.
        target = (0, 200 + 300 * np.tan(np.radians(25)) / 180, 0)
        scene = on_heights(heights, 650, changes | {"camera.target": target, "render.pipeline": pipeline})
        far, edge, near = offscreen.data(scene, "color", samples=128)[89:92, 100:220].mean(axis=1)
        assert (far - near).min() > 0.07
        assert edge == pytest.approx((far + near) / 2, abs=0.02)


@pytest.mark.parametrize(("name", "samples"), [("dawn-valleys", 1), ("sunbeams", 3), ("nine-metre-layer", 2)])
def test_tiles_join_without_a_seam(offscreen, renderer, name, samples):
    scene = Scene.load(name)
    frame = Frame(scene, offscreen.lands.sunlit(scene), (500, 281))
    whole, tiled = np.zeros((2, 281, 500, 3), np.uint8)
    list(drawn_in_tiles(renderer, frame, samples, whole))
    list(drawn_in_tiles(renderer, frame, samples, tiled, tile_side=128))
    assert difference(whole, tiled).max() <= 1


@pytest.mark.parametrize("view", VIEWS)
def test_every_view_makes_a_readable_picture(offscreen, view):
    assert len(np.unique(offscreen.picture(Scene.load("dawn-valleys"), view=view).reshape(-1, 3), axis=0)) > 50


def test_two_renderers_can_take_turns(offscreen):
    scene = Scene.load("classic")
    before = offscreen.picture(scene)
    with OffscreenRenderer(offscreen.size) as other:
        assert np.array_equal(offscreen.picture(scene), other.picture(scene))
    assert np.array_equal(offscreen.picture(scene), before)
    with pytest.raises(FogviewerError, match="closed"):
        other.picture(scene)


def test_bad_arguments_are_named(offscreen):
    with pytest.raises(InputError, match="16384"):
        OffscreenRenderer((20_000, 10))
    with pytest.raises(InputError, match="view"):
        offscreen.data(Scene(), "depth")
    with pytest.raises(InputError, match="samples"):
        offscreen.picture(Scene(), samples=0)


def test_the_glow_fades_out_as_the_sun_sets(offscreen):
    def glow(elevation):
        thick = {"sun.elevation": elevation, "fog.falloff": 0, "fog.color": "#000000", "sun.glow_exponent": 0}
        return offscreen.data(Scene.load("dawn-valleys").changed(thick | {"fog.density": 10, "fog.follow_sun": False}))[
            ..., 0
        ].mean()

    assert [glow(elevation) / glow(20) for elevation in (0, -3, -6, -15)] == pytest.approx([1, 0.5, 0, 0], abs=1e-5)
