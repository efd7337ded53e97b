"""What is round a file's land, and the ways of showing it as a map."""

import numpy as np
import pytest

from fogviewer import Scene, cli
from fogviewer.analysis import framing
from fogviewer.scene import walking
from fogviewer.terrain import noise, surroundings
from fogviewer.terrain.heightfield import Heightfield

HILLS = 300 + noise.fractal(128, 5, 4, 32, 0.5)[:100] * 900
VIEW = {"camera.position": (500, 2500, 4500), "camera.target": (0, 700, 0), "camera.fov": 60}
SURROUNDED = {"terrain.surroundings": True}


def test_land_goes_on_past_the_edge_and_the_files_own_stays_as_it_is(offscreen, on_heights):
    scene = on_heights(HILLS, 6400, VIEW | {"render.mesh_error": 0})
    alone, around = (offscreen.data(one, "position") for one in (scene, scene.changed(SURROUNDED)))
    assert np.isfinite(around[..., 1]).mean() > np.isfinite(alone[..., 1]).mean() + 0.15
    on_file = (np.abs(around[..., 0]) < 3150) & (np.abs(around[..., 2]) < 2450)
    assert on_file.mean() > 0.3
    assert np.mean(np.abs(around[on_file] - alone[on_file]) < 0.01) > 0.999
    assert np.nanmax(around[..., 1][~on_file & np.isfinite(around[..., 1])]) < HILLS.max()


def test_no_seam_shows_at_the_edge(offscreen, on_heights):
    above = {"camera.position": (3200, 4000, 10), "camera.target": (3200, 0, 0), "camera.fov": 30, "fog.density": 0}
    scene = on_heights(HILLS, 6400, above | SURROUNDED | {"sun.elevation": 80})
    steps = np.abs(np.diff(offscreen.picture(scene, 4).astype(float), axis=1)).mean(axis=(0, 2))
    assert steps[150:170].max() < 2 * np.median(steps)


def test_the_surroundings_are_shaded_and_misted_as_they_are_shaped(offscreen, on_heights):
    beyond = {"camera.position": (5200, 5000, 3000), "camera.target": (5200, 0, 2990), "camera.fov": 25}
    mist = {"fog.follow_ground": 1, "fog.base_height": 0, "fog.falloff": 0.01, "fog.density": 0.005, "haze.density": 0}
    scene = on_heights(HILLS, 6400, beyond | SURROUNDED | mist)
    place, normal = offscreen.data(scene, "position"), offscreen.data(scene, "normal")
    falls_eastward = place[:, :-8, 1] - place[:, 8:, 1]
    assert np.corrcoef(falls_eastward.ravel(), normal[:, 4:-4, 0].ravel())[0, 1] > 0.6
    assert np.median(offscreen.data(scene, "optical_depth")) == pytest.approx(0.005 / 0.01, rel=0.15)


def test_they_melt_into_the_air_at_their_rim(offscreen, on_heights):
    air = {"haze.density": 5e-5, "haze.falloff": 2e-4, "fog.density": 0}
    scene = on_heights(np.full((64, 64), 300.0), 6400, VIEW | SURROUNDED | air)
    picture, last = offscreen.picture(scene).astype(int), np.isfinite(offscreen.data(scene, "distance")).argmax(axis=0)
    columns = np.arange(100, 220)
    assert np.abs(picture[last[columns], columns] - picture[last[columns] - 1, columns]).max() <= 3


def test_no_land_is_invented_across_the_sea_or_round_an_outline():
    coast = Heightfield(np.where(np.arange(128) < 90, HILLS, 0).astype("f4"), (50.0, 50.0))
    around = surroundings.surroundings(coast, surroundings.fold_of(coast)).field
    z = np.linspace(-2000, 2000, 9)
    assert around.heights_at(0 * z + 7000, z).max() == 0
    assert around.heights_at(0 * z - 5000, z).min() > 100
    county = np.where(np.hypot(*(np.indices((100, 128)) - 50)) < 45, HILLS, np.nan)
    assert surroundings.fold_of(Heightfield(county, (50.0, 50.0))) is None


@pytest.mark.parametrize("seed", range(6))
def test_whatever_a_files_shape_its_surroundings_stay_under_it(seed):
    random = np.random.default_rng(seed)
    rows, columns = random.permutation([random.integers(12, 40), random.integers(12, 500)])
    heights = noise.fractal(512, seed, 8, 64, 0.5)[:rows, :columns] * 900
    down, across = np.indices(heights.shape) / np.reshape(heights.shape, (2, 1, 1))
    heights[across < random.uniform(0, 0.1) * down] = np.nan
    field = Heightfield(heights.astype("f4"), tuple(random.uniform(20, 60, 2).tolist()))
    fold = surroundings.fold_of(field)
    x, z = (random.uniform(-side / 2, side / 2, 20_000) for side in field.extent)
    over = surroundings.surroundings(field, fold).field.heights_at(x, z) - field.heights_at(x, z)
    assert np.mean(over > 0) < 0.0005
    assert np.isfinite(surroundings.with_seam(field, fold)).all()


def test_a_long_shadow_does_not_end_on_the_edge(offscreen, on_heights):
    heights = np.zeros((128, 128))
    heights[40:88, 100:104] = 150  # The surroundings have this wall too, and its shadow falls toward the file.
    above = {"camera.position": (3150, 2000, 10), "camera.target": (3150, 0, 0), "camera.fov": 12, "fog.density": 0}
    sun = {"sun.azimuth": 90, "sun.elevation": 4, "sun.strength": 8}
    light = offscreen.data(on_heights(heights + 100, 6400, above | sun | SURROUNDED), "clear")[..., 0].mean(axis=0)
    assert np.abs(np.diff(np.log(light))).max() < 0.25


def test_mist_on_the_ground_has_no_trench_along_the_edge(offscreen, on_heights):
    plateau = np.full((64, 64), 900.0)
    plateau[30:34, 30:34] = 100
    above = {"camera.position": (3200, 4000, 10), "camera.target": (3200, 900, 0), "camera.fov": 5}
    mist = {"fog.follow_ground": 1, "fog.base_height": 0, "fog.density": 0.01, "fog.falloff": 0.01, "haze.density": 0}
    through = offscreen.data(on_heights(plateau, 6400, above | mist | SURROUNDED), "transmittance")
    assert through == pytest.approx(np.exp(-1), abs=0.08)


def reprojected(heights):
    """With a margin of no data on the east side, which narrows from 12 columns to 2."""
    rows, columns = np.indices(heights.shape)
    return np.where(columns < heights.shape[1] - 12 + 10 * rows / len(heights), heights, np.nan)


OVER_THE_MARGIN = {"camera.position": (3000, 5000, 1510), "camera.target": (3000, 0, 1500), "camera.fov": 12}


def test_mist_draws_no_line_along_a_margin_of_no_data(offscreen, on_heights):
    mist = {"fog.follow_ground": 1, "fog.base_height": 0, "fog.density": 0.01, "fog.falloff": 0.01, "haze.density": 0}
    scene = on_heights(reprojected(HILLS), 6400, OVER_THE_MARGIN | mist | SURROUNDED)
    assert offscreen.data(scene, "optical_depth") == pytest.approx(0.01 / 0.01, abs=0.4)


def test_the_surroundings_meet_a_slanted_edge_with_no_step_in_height_or_shading(offscreen, on_heights):
    scene = on_heights(reprojected(HILLS), 6400, OVER_THE_MARGIN | {"fog.density": 0, "render.mesh_error": 0.5})
    edge, rows = np.isfinite(offscreen.data(scene, "distance")).sum(axis=1), np.arange(180)
    assert 100 < edge.min() < edge.max() < 220
    for view, most in (("position", 15), ("normal", 0.12)):
        values = offscreen.data(scene.changed(SURROUNDED), view)[..., 1 if view == "position" else 2]
        assert np.abs(values[rows, edge + 2] - values[rows, edge - 2]).mean() < most


def test_near_surroundings_have_the_fine_grain_of_the_files_own_ground(offscreen, on_heights):
    above = {"camera.position": (3200, 420, 1), "camera.target": (3200, 0, 0), "camera.fov": 40, "fog.density": 0}
    meadow = np.full((64, 64), 300.0)
    meadow[:4] = 1500
    alone, around = (offscreen.data(on_heights(meadow, 6400, above | one), "albedo") for one in ({}, SURROUNDED))
    own, invented = (np.abs(np.diff(side, axis=0)).mean() for side in (alone[:, :30], around[:, -60:]))
    assert invented > 0.5 * own


def test_a_fitted_sea_of_cloud_thins_out_against_the_slopes(offscreen, tmp_path):
    np.save(tmp_path / "a.npy", HILLS)
    scene = framing.on_terrain(Scene.load("cloud-sea"), tmp_path / "a.npy", {"terrain.width": 60_000}, offscreen.lands)
    through = offscreen.data(scene.changed({"haze.density": 0}), "transmittance")[90:]
    clear, veiled = np.mean(through > 0.9), np.mean((through > 0.1) & (through < 0.9))
    assert clear > 0.1
    assert veiled > 0.15


def test_lit_fog_has_a_soft_horizon_from_high_over_a_file(offscreen, tmp_path):
    np.save(tmp_path / "a.npy", HILLS)
    scene = framing.on_terrain(Scene.load("lit-dawn"), tmp_path / "a.npy", {"terrain.width": 25_000}, offscreen.lands)
    level = {"camera.position": (0, 9000, 0), "camera.target": (0, 9000, 1000), "camera.fov": 12, "sun.shafts": False}
    rows = offscreen.picture(scene.changed(level | {"haze.falloff": 1e-4})).mean(axis=1)
    assert np.abs(np.diff(rows[80:100], axis=0)).max() < 8


@pytest.mark.parametrize("size", ["200x100", "100x200"])
def test_a_map_shows_all_of_the_file_and_nothing_else_with_north_up(tmp_path, size):
    heights = np.zeros((60, 90), np.float32)
    heights[:20, :20] = 500  # in the north-west
    np.save(tmp_path / "a.npy", heights)
    asked = ["--terrain", str(tmp_path / "a.npy"), "--set", "terrain.width=9000", "--map", "--size", size]
    assert cli.main(["render", *asked, "--view", "position", "-o", str(tmp_path / "map.npy")]) == 0
    place = np.load(tmp_path / "map.npy")
    rows, columns = np.nonzero(np.isfinite(place[..., 1]))
    assert np.ptp(place[rows, columns][:, ::2], axis=0) == pytest.approx((8900, 5900), rel=0.025)
    assert max(np.ptp(rows) / place.shape[0], np.ptp(columns) / place.shape[1]) > 0.92
    assert place[rows.min() + 4, columns.min() + 4, 1] == pytest.approx(500, abs=20)


@pytest.mark.parametrize(("size", "fov"), [("200x100", 12), ("100x200", 12), ("160x120", 50)])
def test_a_map_of_generated_land_shows_nothing_twice(tmp_path, size, fov):
    asked = ["classic", "--set", "terrain.width=20000", "--set", f"camera.fov={fov}", "--map", "--size", size]
    assert cli.main(["render", *asked, "--view", "position", "-o", str(tmp_path / "map.npy")]) == 0
    assert 19_000 < np.ptp(np.load(tmp_path / "map.npy")[..., ::2], axis=(0, 1)).max() < 20_000


def test_wide_low_land_is_offered_an_exaggeration(tmp_path, capsys):
    np.save(tmp_path / "a.npy", HILLS)
    asked = ["render", "classic", "--terrain", str(tmp_path / "a.npy"), "--size", "32x18", "--samples", "1"]
    for width, offered in ((6400, False), (100_000, True)):
        cli.main([*asked, "--set", f"terrain.width={width}", "-o", str(tmp_path / "a.png")])
        assert (f"terrain.exaggeration={round(width / 20 / np.ptp(HILLS))} " in capsys.readouterr().err) == offered


@pytest.mark.parametrize("uphill", [0, 100, 225])
def test_standing_on_a_slope_faces_away_from_it(uphill):
    east, south = np.sin(np.radians(uphill)), -np.cos(np.radians(uphill))
    rows, columns = np.indices((101, 101)) - 50
    field = Heightfield((6 * (columns * east + rows * south)).astype("f4"), (10.0, 10.0))

    def faced(way):
        camera = (
            Scene().changed({"camera.position": (0, 1.8, 0), "camera.target": (way * east, 1.8, way * south)}).camera
        )
        gaze = np.subtract(walking.facing_the_view(camera, field).target, camera.position)
        return gaze[::2] @ (east, south) / np.linalg.norm(gaze[::2])

    assert faced(1) < 0
    assert faced(-1) == pytest.approx(-1)


def test_standing_faces_away_from_a_mountain_beyond_a_plain():
    rows = np.indices((101, 101))[0]
    field = Heightfield((np.maximum(35 - rows, 0) * 60).astype("f4"), (50.0, 50.0))  # It rises from 750 m north.
    camera = Scene().changed({"camera.position": (0, 1.8, 0), "camera.target": (0, 1.8, -100)}).camera
    assert walking.facing_the_view(camera, field).target[2] > -20


@pytest.mark.parametrize("mesh_error", [1, 0.4])
def test_the_land_slopes_down_to_its_surroundings_with_no_wall(offscreen, on_heights, mesh_error):
    outside = {"camera.position": (3900, 1500, 0), "camera.target": (3200, 800, 0), "camera.fov": 25}
    scene = on_heights(HILLS, 6400, outside | SURROUNDED | {"render.mesh_error": mesh_error})
    east = offscreen.data(scene, "position")[..., 0]
    assert np.nanmin(east) < 3100 < 3250 < np.nanmax(east)
    assert np.mean(np.abs(east - 3175) < 0.02) < 0.001  # A wall there would take whole rows.


def test_standing_faces_away_from_a_models_slope_but_not_from_its_roof():
    camera = Scene().changed({"camera.position": (0, 1.8, 0), "camera.target": (0, 1.8, -100)}).camera
    flat = Heightfield(np.zeros((9, 9), "f4"), (50.0, 50.0))
    assert walking.facing_the_view(camera, flat, lambda x, z, below: max(-0.7 * z, 0)).target[2] > -20
    assert walking.facing_the_view(camera, flat, lambda x, z, below: 4.0 * (below > 4)) == camera
