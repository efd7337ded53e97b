"""Fog with form: what it hides, against quadrature and geometry, and how it is lit."""

import math
from dataclasses import replace

import numpy as np
import pytest

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render import form, profile
from fogviewer.render.frame import Frame
from fogviewer.render.passes import Target
from fogviewer.render.rays import Rays, extinction, trace
from fogviewer.scene.storage import built_in_presets
from tests import oracle

NO_HAZE = {"haze.density": 0}
# It makes the shader step along each ray, and changes nothing.
EMPTY_VOLUME = {"volumes": [{"density": 0, "size": (3000, 3000, 3000)}]}
EVEN = Scene().changed({"fog.falloff": 0, "fog.density": 0.002, "camera.position": (0, 0, 0)})
IN_A_VALLEY = {"camera.position": (4280, 26, -1300), "camera.target": (5434, 90, -750), "camera.fov": 55}
MIST = {"fog.follow_ground": 1, "fog.base_height": 0, "fog.height": 8, "fog.density": 0.05}
SCENES = {
    "a sea from above": ("cloud-sea", {"camera.fov": 14}),
    "a thin sea from below": (
        "cloud-sea",
        {"fog.density": 0.002, "fog.wisps": 0.9, "camera.position": (-12_200, 800, -2400)},
    ),
    "banks": ("canyon-bank", {}),
    "mist that climbs": ("forest-mist", {"terrain.trees": 0}),
    "mist among trees": ("forest-mist", {}),
    "wisps from inside": ("morning-hills", IN_A_VALLEY | {"fog.wisps": 1, "fog.feature_size": 150, "terrain.trees": 0}),
    "small wisps from afar": ("dawn-valleys", {"fog.wisps": 1, "fog.billows": 60, "fog.feature_size": 80}),
    "a soft clearing": (
        "morning-hills",
        {
            "terrain.trees": 0,
            "fog.base_height": 60,
            "volumes": [{"position": (5000, 0, -1200), "size": (2000, 900, 1200), "density": -0.05}],
        },
    ),
}


def quadrature(gpu, scene, land, ends, steps=2000):
    """Of the shader's own density, by the midpoint rule, with the finest steps at both ends."""
    eye, edges = np.array(scene.camera.position), (1 - np.cos(np.linspace(0, np.pi, steps + 1))) / 2
    points = eye + (ends - eye)[:, None] * ((edges[1:] + edges[:-1]) / 2)[:, None]
    densities = extinction(gpu, scene, points.reshape(-1, 3), land).reshape(len(ends), -1)
    return np.exp(-(densities @ np.diff(edges)) * np.linalg.norm(ends - eye, axis=1))


def smooth_ground(land, points):
    """Bilinear, for endless land."""
    across, down = ((points[:, ::2] - land.origin) / land.cell).T
    left, top, side = np.floor(across).astype(int), np.floor(down).astype(int), len(land.heights)
    return sum(
        land.heights[(top + row) % side, (left + column) % side]
        * abs(1 - row - (down - top))
        * abs(1 - column - (across - left))
        for row, column in np.ndindex(2, 2)
    )


@pytest.fixture(scope="module")
def small():
    with OffscreenRenderer((96, 54)) as renderer:
        yield renderer


def test_scenes_without_form_leave_its_code_out(gpu):
    scene = Scene().changed({"wind.speed": 9, "time": 40, "fog.feature_size": 30})
    assert not any(form.uniforms(gpu, scene, None, "JITTERED")[switch] for switch in ("FORM", "PATTERN", "VOLUMES"))
    picked = [Scene.load(name) for name in built_in_presets() if not Scene.load(name).fog.lit]
    assert sum(not scene.has_form for scene in picked) == 11


def test_steps_through_smooth_fog_add_up_to_its_closed_form(gpu):
    rng, errors = np.random.default_rng(2), []
    for _ in range(150):
        scene = oracle.random_scene(rng)
        scene = scene.changed(EMPTY_VOLUME | {"volumes.0.position": scene.camera.position})
        directions = oracle.unit(rng.normal(size=(20, 3)) * [1, 10 ** rng.uniform(-3, 1), 1])
        points = scene.camera.position + directions * 10 ** rng.uniform(-1, 4.5, (20, 1))
        for ends, sky in ((points, False), (directions[:5], True)):
            errors += [
                *np.abs(trace(gpu, scene, Rays(ends, sky)).transmittance - oracle.transmittance(scene, ends, sky))
            ]
    assert np.max(errors) < 2e-3


@pytest.mark.parametrize("name", ["dawn-valleys", "sunbeams", "lit-dawn", "grey-day", "nine-metre-layer"])
@pytest.mark.slow
def test_the_least_form_looks_like_none(small, name):
    scene = Scene.load(name)
    slight = scene.changed({"fog.billows": 0.001, "fog.wisps": 1e-4})
    assert np.abs(small.picture(slight, 16).astype(int) - small.picture(scene, 16)).mean() < 1


@pytest.mark.parametrize("name", SCENES)
def test_the_view_and_the_refined_picture_match_fine_quadrature(small, name):
    preset, changes = SCENES[name]
    scene = Scene.load(preset).changed(NO_HAZE | {"fog.lighting": "picked", "sun.shafts": False} | changes)
    land, ends = small.lands.land(scene.terrain).field, small.data(scene, "position").reshape(-1, 3).astype(float)
    chosen = np.random.default_rng(0).permutation(np.flatnonzero(np.isfinite(ends[:, 0])))[:600]
    if scene.fog.follow_ground:  # Mist goes by the true ground, and not by the triangles.
        ends[chosen, 1] = smooth_ground(land, ends[chosen])
    with small.current() as renderer:
        expected = quadrature(renderer.gpu, scene, land, ends[chosen])
    assert np.count_nonzero((expected > 0.03) & (expected < 0.97)) > 25
    view = small.data(scene, "transmittance").ravel()[chosen]

    # Black fog leaves the land's light times the transmittance. At a ridge, a pixel is a mean of several things.
    black = scene.changed({"fog.color": "#000000", "sun.glow_strength": 0})
    refined = (small.data(black, samples=16) / small.data(black, "clear", 16))[..., 1].ravel()[chosen]
    ranges = np.pad(np.minimum(small.data(scene, "distance"), 1e9), 1, "edge")
    around = np.lib.stride_tricks.sliding_window_view(ranges, (3, 3)).reshape(-1, 9)[chosen]
    whole = around.max(axis=1) < 1.1 * around.min(axis=1)
    errors = np.percentile(np.abs(view - expected), 99), np.percentile(np.abs(refined - expected)[whole], 99)
    print(f"{name}: view {errors[0]:.4f}, refined {errors[1]:.4f} on {whole.mean():.0%} of the rays")
    assert errors[0] < 0.006
    if not scene.terrain.trees:  # A refined pixel of woods is a mean of crown and gap.
        assert errors[1] < 0.006


def test_a_thin_mist_on_rough_ground_matches_fine_quadrature(small):
    scene = Scene.load("dawn-valleys").changed(NO_HAZE | MIST | {"fog.wisps": 0.6, "fog.feature_size": 100})
    land, ends = small.lands.land(scene.terrain).field, small.data(scene, "position").reshape(-1, 3).astype(float)
    chosen = np.flatnonzero(small.data(scene, "distance").ravel() < 30_000)[::11]
    ends[chosen, 1] = smooth_ground(land, ends[chosen])
    with small.current() as renderer:
        expected = quadrature(renderer.gpu, scene, land, ends[chosen], 12_000)
    assert np.percentile(np.abs(small.data(scene, "transmittance").ravel()[chosen] - expected), 99) < 0.01


def test_mist_lies_as_deep_on_a_hillside_as_on_a_plain(small, on_heights):
    view = {"camera.position": (-900, 900, 0), "camera.target": (300, 400, 0), "camera.fov": 25}
    scene = on_heights(np.tile(0.3 * (np.arange(200) * 20.0 + 10), (200, 1)), 4000, MIST | view)
    directions = oracle.pixel_directions(scene, small.size)
    closing = 0.3 * directions[..., 0] - directions[..., 1]  # m nearer to the slope for each metre of the ray
    expected = np.exp(-0.05 / scene.fog.falloff / closing)
    assert small.data(scene, "transmittance") == pytest.approx(expected, abs=0.003)
    assert small.data(scene.changed({"fog.follow_ground": 0}), "transmittance").min() > 0.9999


def chords(volume, eye, ends):
    """By stepping in from both sides, with nothing but a test of what is inside."""
    turn, directions = math.radians(volume.heading), oracle.unit(ends - eye)
    north = np.array([math.sin(turn), 0, -math.cos(turn)])
    axes = np.array([np.cross(north, (0, 1, 0)), (0, 1, 0), north])
    reach = np.linalg.norm(volume.size) / 2
    along = (directions @ np.subtract(volume.position, eye))[:, None] + np.linspace(-reach, reach, 8000)
    local = (eye + directions[:, None] * along[..., None] - volume.position) @ axes.T / volume.size * 2
    inside = np.linalg.norm(local, 2 if volume.shape == "ellipsoid" else np.inf, axis=2) < 1
    return (inside & (along > 0) & (along < np.linalg.norm(ends - eye, axis=1)[:, None])).mean(axis=1) * 2 * reach


@pytest.mark.parametrize("quality", ["JITTERED", "EXACT"])
def test_a_hard_volume_gives_density_times_chord_however_small_or_far(gpu, quality):
    rng, hit = np.random.default_rng(3), 0
    for _ in range(60):
        side, eye = 10 ** rng.uniform(-0.3, 3.5), rng.uniform(-9000, 9000, 3)
        distance = min(side * 10 ** rng.uniform(-1, 4), 60_000)
        volume = {
            "shape": rng.choice(["box", "ellipsoid"]).item(),
            "position": (eye + distance * oracle.unit(rng.normal(size=3))).tolist(),
            "size": (side * rng.uniform(0.3, 1, 3)).tolist(),
            "heading": rng.uniform(0, 360),
            "density": 2 / side,
            "softness": 0,
        }
        scene = Scene().changed({"fog.density": 0, "camera.position": eye, "volumes": [volume]})
        aims = volume["position"] + rng.normal(0, 0.15 * side, (12, 3))
        ends = oracle.single(eye + (aims - eye) * rng.choice([1, 1.7, 3], (12, 1)))
        expected = np.exp(-2 / side * chords(scene.volumes[0], oracle.single(eye), ends))
        assert np.percentile(np.abs(trace(gpu, scene, Rays(ends), quality=quality).green - expected), 90) < 0.006
        hit += np.count_nonzero(expected < 0.9)
    assert hit > 400


def test_a_far_small_volume_shows_in_a_single_sample(small):
    volume = {"shape": "box", "position": (0, 9000, -40_000), "size": (30, 30, 0.5), "density": 2, "softness": 0}
    view = {"camera.position": (0, 9000, 0), "camera.target": volume["position"], "camera.fov": 0.1}
    scene = Scene().changed(view | {"fog.density": 0, "volumes": [volume]})
    assert small.data(scene, "optical_depth")[27, 48] == pytest.approx(1, abs=0.01)
    assert np.abs(small.picture(scene)[27, 48].astype(int) - small.picture(scene, view="clear")[27, 48]).max() > 10


def test_volumes_add_and_a_negative_one_clears_down_to_none(gpu):
    def box(centre, length, density):
        return {"shape": "box", "position": (centre, 0, 0), "size": (length, 9, 9), "density": density, "softness": 0}

    def depth(*volumes):
        return trace(gpu, EVEN.changed({"volumes": volumes}), Rays(np.array([(1000, 0, 0)]))).optical_depth[0]

    assert depth(box(300, 100, 0.01), box(320, 100, 0.02)) == pytest.approx(2 + 1 + 2, rel=1e-4)
    assert depth(box(300, 400, -0.0005)) == pytest.approx(2 - 0.2, rel=1e-4)
    assert depth(box(300, 400, -5)) == pytest.approx(1.2, rel=1e-4)
    assert depth(box(300, 400, -0.012), box(500, 100, 0.02)) == pytest.approx(1.2 + 50 * 0.01 + 50 * 0.02, rel=1e-4)
    row = [box(20 + 30 * index, 10, 0.0001 * index) for index in range(32)]
    assert depth(*row) == pytest.approx(2 + 0.001 * sum(range(32)), rel=1e-4)
    # A soft edge is a smooth step, which holds half as much as a hard one.
    assert depth(*(one | {"softness": 1} for one in row)) == pytest.approx(2 + 0.0005 * sum(range(32)), rel=1e-3)


def test_exaggeration_keeps_a_volume_on_its_land(gpu):
    volume = {"position": (0, 500, 0), "size": (100, 20, 100), "density": 0.3, "softness": 0}
    scene = Scene().changed({"fog.density": 0, "terrain.exaggeration": 3, "volumes": [volume]})
    assert extinction(gpu, scene, np.array([(0, 500, 0), (0, 1525, 0), (0, 1535, 0)])) == pytest.approx([0, 0.3, 0])


def test_the_fog_between_two_points_is_the_same_in_any_view(small):
    scene = Scene.load("forest-mist").changed({"render.mesh_error": 0.01})
    with OffscreenRenderer((33, 19)) as odd:
        eye, points = scene.camera.position, odd.data(scene, "position")[9:14:2, 4::6].reshape(-1, 3)
        found = odd.data(scene, "transmittance")[9:14:2, 4::6].ravel()
        for point, expected in zip(points.tolist(), found, strict=True):
            turned = scene.changed({"camera.target": point, "camera.fov": 3})
            assert odd.data(turned, "transmittance")[9, 16] == pytest.approx(expected, abs=0.004), (eye, point)
    assert np.ptp(found) > 0.4


@pytest.mark.parametrize("changes", [{}, {"fog.billows": 60, "fog.falloff": 0.02}, {"fog.feature_size": 5000}])
def test_wisps_keep_the_mean_optical_depth(gpu, changes):
    rng, base = np.random.default_rng(4), EVEN.changed({"fog.feature_size": 100, "wind.speed": 100} | changes)
    size, depths = base.fog.feature_size, []
    for time in range(0, 30_000, 150):
        rays = Rays(oracle.unit(rng.normal(size=(20, 3)) * (1, 0.01, 1)) * size * rng.uniform(0.5, 8, (20, 1)))
        scene = base.changed({"time": time, "fog.density": 0.1 / size})
        depths.append([trace(gpu, scene.changed({"fog.wisps": amount}), rays).optical_depth for amount in (0, 1)])
    even, wispy = np.swapaxes(depths, 0, 1)
    print(f"wisps change the mean by {wispy.mean() / even.mean() - 1:.1%}")
    assert wispy.mean() == pytest.approx(even.mean(), rel=0.02)
    assert (wispy / even).std() > 0.3


@pytest.mark.parametrize("billows", [40, 400])
def test_billows_span_their_height_from_trough_to_crest(gpu, billows):
    scene = EVEN.changed({"fog.billows": billows, "fog.falloff": 0.01, "fog.feature_size": 500})
    points = np.random.default_rng(5).uniform(-12_000, 12_000, (20_000, 3)) * (1, 0, 1)
    lift = np.log(extinction(gpu, scene, points) / 0.002) / 0.01
    assert np.ptp(np.percentile(lift, (0.5, 99.5))) == pytest.approx(billows, rel=0.15)
    assert abs(lift.mean()) < 0.03 * billows


PATTERN = EVEN.changed({"fog.wisps": 0.8, "fog.billows": 50, "fog.falloff": 0.02, "fog.feature_size": 100})


def test_the_wind_carries_the_pattern_from_its_bearing(gpu):
    points = np.random.default_rng(6).uniform(-300, 300, (500, 3)) * (1, 0.1, 1)
    scene = PATTERN.changed({"wind.direction": 30, "wind.speed": 8, "time": 500_000})
    carried = 8 * 25 * np.array([-0.5, 0, math.sqrt(0.75)])  # to the south-south-west
    before, later = extinction(gpu, scene, points), scene.later(25)
    assert extinction(gpu, later.changed({"camera.position": carried}), points + carried) == pytest.approx(
        before, rel=0.03
    )
    assert np.corrcoef(extinction(gpu, later, points), before)[0, 1] < 0.6


def test_a_scene_and_a_time_give_the_same_fog_on_every_machine(gpu):
    """These were measured once. If they change, so does every saved picture."""
    scene = PATTERN.changed({"wind.speed": 7, "wind.direction": 200, "time": 1234.5})
    points = np.array([(10, 2, -30), (-140, -15, 90), (700, 20, 400), (-2500, 0, -1800), (9000, -9, 50)])
    assert 1000 * extinction(gpu, scene, points) == pytest.approx([1.836, 0.582, 1.688, 0.452, 0.787], rel=0.02)


def test_the_pattern_does_not_repeat_with_its_textures(gpu):
    points = np.random.default_rng(7).uniform(-1500, 1500, (4000, 3)) * (1, 0, 1)
    here = np.log(extinction(gpu, PATTERN, points))
    for shift in ((3200, 0, 0), (0, 0, 3200), (3200, 0, 3200)):
        there = np.log(extinction(gpu, PATTERN.changed({"camera.position": shift}), points + shift))
        assert abs(np.corrcoef(here, there)[0, 1]) < 0.3


SEA = {"fog.density": 0.06, "fog.height": 30, "fog.base_height": 300, "fog.constant_below_base": True}
FROM_ABOVE = {"camera.position": (0, 3500, 1), "camera.target": (0, 0, 0), "camera.fov": 40}


@pytest.mark.parametrize("lighting", ["picked", "lit"])
def test_billows_are_brighter_on_the_suns_side(small, on_heights, lighting):
    changes = SEA | FROM_ABOVE | {"fog.billows": 200, "fog.lighting": lighting, "sun.elevation": 12}
    scene = on_heights(np.zeros((9, 9)), 9000, changes)
    east, west = (small.data(scene.changed({"sun.azimuth": bearing}), samples=8)[..., 0] for bearing in (90, 270))
    tops = small.data(scene.changed({"fog.density": 1e-3, "camera.fov": 40}), "optical_depth")
    tops = tops / small.data(scene.changed({"fog.density": 1e-3, "fog.billows": 0}), "optical_depth")
    facing_east = tops[:, :-2] - tops[:, 2:]
    assert np.corrcoef(facing_east.ravel(), (east - west)[:, 1:-1].ravel())[0, 1] > 0.4


@pytest.mark.parametrize("lighting", ["picked", "lit"])
def test_billows_take_a_mountains_shadow_even_without_shafts(small, on_heights, lighting):
    heights = np.zeros((90, 90))
    heights[:45, 72:76] = 2200  # a wall to the east of the view's northern half
    changes = SEA | FROM_ABOVE | {"fog.billows": 200, "fog.lighting": lighting, "sun.azimuth": 90, "sun.elevation": 15}
    red = small.data(on_heights(heights, 9000, changes), samples=4)[:, :60, 0]
    assert red[:22].mean() < 0.75 * red[32:].mean()


def test_a_lit_bank_is_white_and_shades_the_ground(small, on_heights):
    bank = {"position": (0, 600, 0), "size": (900, 400, 900), "density": 0.05, "softness": 0.3}
    changes = {"fog.density": 0, "fog.lighting": "lit", "sun.azimuth": 90, "sun.elevation": 30, "terrain.snow": 0}
    bare = on_heights(np.zeros((9, 9)), 9000, FROM_ABOVE | changes)
    banked, ground = (small.data(one, samples=4)[27, :, 1] for one in (bare.changed({"volumes": [bank]}), bare))
    ratio = banked / ground
    assert banked[48] > 3 * ground.mean()
    assert ratio[26] < 0.7  # 1,040 m to the west
    assert ratio[70] == pytest.approx(1, abs=0.02)


def test_leaving_form_out_above_the_horizon_changes_nothing(small, monkeypatch):
    scene = Scene.load("cloud-sea")
    assert form.is_below_eye(scene, small.lands.land(scene.terrain).field)
    spared = small.picture(scene).astype(int)
    monkeypatch.setattr(form, "is_below_eye", lambda *_: False)
    assert np.abs(small.picture(scene) - spared).max() <= 1


def test_extreme_form_draws_finite_light(small):
    rng = np.random.default_rng(8)
    for _ in range(25):
        volume = {"position": rng.normal(0, 2000, 3).tolist(), "size": (10 ** rng.uniform(-1, 6, 3)).tolist()}
        volume |= {"density": rng.choice([-10, 1e-5, 10]).item(), "softness": rng.choice([0, 1e-9, 1]).item()}
        changes = {
            "fog.billows": rng.choice([1e-6, 100, 10_000]),
            "fog.wisps": 1,
            "fog.follow_ground": rng.choice([1e-9, 1]),
            "fog.feature_size": rng.choice([1, 600, 1e5]),
            "fog.density": rng.choice([0, 1e-3, 10]),
            "fog.falloff": rng.choice([0, 0.02, 10]),
            "fog.base_height": rng.choice([-50_000, 0, 1700, 50_000]),
            "sun.elevation": rng.choice([-40, 0, 90]),
            "volumes": [volume],
        }
        scene = Scene.load("hazy-noon").changed(changes | {"sun.shafts": False})
        with small.current() as renderer:
            frame = Frame(scene, small.lands.sunlit(scene), small.size)
            list(renderer.steps(replace(frame, size=(24, 14)), 2))
            light = renderer.read_values()
        assert np.isfinite(light).all(), changes
        assert light.min() >= 0, changes


@pytest.mark.slow
def test_32_overlapping_volumes_with_billows_stay_within_the_drivers_limit_on_loops(small):
    """The eye is in all of them, and their cores end at every distance, so the steps stay short all the way."""
    volumes = [{"size": (15_000,) * 3, "density": 1.3e-5, "softness": 1 - 0.85**at} for at in range(32)]
    north = {"camera.target": (0, 0, -1), "camera.fov": 5, "terrain.visible": False}
    scene = EVEN.changed(north | {"fog.density": 0, "fog.billows": 100, "fog.feature_size": 40, "volumes": volumes})
    with small.current() as renderer:
        expected = quadrature(renderer.gpu, scene, None, 8000 * oracle.pixel_directions(scene, small.size)[27], 10_000)
    assert 0.1 < expected.mean() < 0.7
    assert small.data(scene, "transmittance")[27] == pytest.approx(expected, abs=0.004)


def test_a_gpu_is_given_shorter_draws_as_volumes_are_added(small, monkeypatch):
    """Windows resets a GPU that one draw keeps for two seconds."""
    rows = []
    with small.current() as renderer, monkeypatch.context() as patch:
        patch.setattr(renderer.gpu, "profile", profile.GPU)
        patch.setattr(Target, "_issue", lambda _, draw, viewport, band: rows.append(len(band) * (not draw.triangles)))
        scene = Scene().changed({"fog.billows": 100, "volumes": [{}] * 32})
        list(renderer.steps(Frame(scene, small.lands.sunlit(scene), (2048, 2048), "transmittance"), 1))
    assert 0 < max(rows) * 2048 * 28_000 < 1e9  # turns of the loop, at the most that one pixel may take


def test_at_night_form_is_shaded_from_the_moons_side(small):
    """Seen from straight above, the half of a bank that is toward the moon is the brighter."""
    bank = {"position": (0, 5000, 0), "size": (600, 600, 600), "density": 0.05, "softness": 0.3}
    above = {"camera.position": (0, 7000, 1), "camera.target": (0, 5000, 0), "camera.fov": 20, "terrain.visible": False}
    night = {"fog.lighting": "lit", "fog.density": 0, "sun.elevation": -40, "moon.elevation": 15, "volumes": [bank]}
    for moon, sun in ((90, 270), (270, 90), (90, 0)):
        light = small.data(Scene().changed(above | night | {"moon.azimuth": moon, "sun.azimuth": sun}), samples=8)
        west, east = light[22:32, 30:42].mean(), light[22:32, 54:66].mean()
        assert (east / west if moon == 90 else west / east) > 1.1


def test_a_map_of_billows_has_the_same_fine_shapes_from_any_height(small, on_heights):
    sea = on_heights(np.zeros((9, 9)), 9000, SEA | NO_HAZE | {"fog.billows": 200, "fog.feature_size": 700})
    low, high = (
        np.diff(small.data(sea.changed(_map_from(height)), samples=8)[..., 1]).ravel() for height in (12_000, 80_000)
    )
    assert high.std() > 0.75 * low.std()


def _map_from(height):
    lens = math.degrees(2 * math.atan(1500 / height))
    return {"camera.position": (0, height, 1), "camera.target": (0, 0, 0), "camera.fov": lens, "sun.elevation": 30}


def test_from_above_billows_show_their_slopes_under_a_high_sun(small, on_heights):
    sea = on_heights(np.zeros((9, 9)), 9000, SEA | FROM_ABOVE | {"fog.billows": 200, "sun.elevation": 45})
    east, west = (small.data(sea.changed({"sun.azimuth": bearing}), samples=8)[..., 1] for bearing in (90, 270))
    assert (east - west).std() > 0.05 * east.mean()
