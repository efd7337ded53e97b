from collections import Counter

import numpy as np
import pytest

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render import gpu, profile
from fogviewer.settings.camera import Lens
from fogviewer.settings.parameters import Camera, Terrain
from fogviewer.terrain import noise, selection
from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.generated import generated_field
from fogviewer.terrain.heightfield import Heightfield

STEEP = noise.fractal(64, 3, 2, 16, 0.5) * 2500
CELL = 30.0


def test_a_files_heights_stay_true_and_crags_keep_within_a_third_of_a_cell():
    craggy, barely = (Heightfield(STEEP, (CELL, CELL), crags=crags) for crags in (1, 1e-9))
    rows, columns = np.mgrid[:63, :63]
    at_samples = craggy.surface_at(craggy.origin[0] + CELL * columns, craggy.origin[1] + CELL * rows)
    assert at_samples == pytest.approx(STEEP[:63, :63], abs=0.01)
    x, z = np.random.default_rng(0).uniform(-900, 900, (2, 50_000))
    assert 0.2 * CELL < np.abs(craggy.surface_at(x, z) - barely.surface_at(x, z)).max() < CELL / 3


@pytest.mark.parametrize("landscape", ["alpine", "canyon"])
def test_a_seed_keeps_its_shape_to_within_a_cell(landscape):
    plain, craggy = (generated_field(Terrain(landscape=landscape, crags=crags)) for crags in (0, 1))
    moved = np.abs(craggy.heights - plain.heights)
    assert 0.5 * plain.cell[0] < moved.max() <= 1.001 * plain.cell[0]
    assert np.median(moved) < 0.05 * plain.cell[0]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_triangles_that_are_finer_than_the_cells_leave_no_cracks(seed):
    field = Heightfield(STEEP, (CELL, CELL), crags=1)
    x, z = np.random.default_rng(seed).uniform(-300, 300, 2)
    lens = Lens(Camera(position=(x, field.highest + 50, z), target=(x, 0, z), fov=170), (9000, 9000))
    chosen = selection.select(Bintree.build(field), lens, (0, 0, *lens.size), 0.5)
    assert chosen.finer.shape[2] > 1000
    corners = np.dstack([chosen.points(chosen.corners), chosen.finer])[::2].T
    sides = Counter(frozenset(map(tuple, one[[at, at - 1]].tolist())) for one in corners for at in range(3))
    assert all(count == 2 for side, count in sides.items() if np.abs(list(side)).max() < 12)


@pytest.mark.parametrize("way", [profile.SOFTWARE, profile.GPU], ids=["triangles", "patches"])
def test_crags_are_drawn_where_a_walker_finds_them(on_heights, monkeypatch, way):
    monkeypatch.setattr(gpu, "profile_of", lambda _: way)
    scene = on_heights(STEEP, 64 * CELL, {"terrain.crags": 1, "render.mesh_error": 0.5})
    with OffscreenRenderer((240, 160)) as offscreen:
        field = offscreen.lands.land(scene.terrain).field
        eye = 40, field.ground(40, 70) + 60, 70
        place = offscreen.data(scene.changed({"camera.position": eye, "camera.target": (41, 0, 70)}), "position")
    x, y, z = place[np.isfinite(place[..., 1])].astype(float).T
    off_the_crags, off_the_grid = (np.nanmedian(np.abs(y - at(x, z))) for at in (field.surface_at, field.heights_at))
    assert off_the_crags < 0.25
    assert off_the_grid > 1


@pytest.mark.parametrize("way", [profile.SOFTWARE, profile.GPU], ids=["triangles", "patches"])
def test_finer_triangles_rise_out_of_coarser_ones_without_a_jump(on_heights, monkeypatch, way):
    monkeypatch.setattr(gpu, "profile_of", lambda _: way)
    cliff = np.tile(np.arange(64, dtype=np.float32) * 2 * CELL, (64, 1))  # It is steep enough to be all rock.
    scene = on_heights(cliff, 64 * CELL, {"terrain.crags": 1, "camera.fov": 20})
    with OffscreenRenderer((64, 64)) as offscreen:
        middle = offscreen.lands.land(scene.terrain).field.ground(0, 0)
        scene = scene.changed({"camera.position": (-200, middle + 100, 0), "camera.target": (0, middle, 0)})
        distances = np.array(
            [offscreen.data(scene.changed({"render.mesh_error": 2 * 0.98**step}), "distance") for step in range(36)]
        )
    assert np.isfinite(distances).all()
    steps = np.abs(np.diff(distances, axis=0))
    changing = steps.sum(axis=0) > 0.1
    assert changing.mean() > 0.3
    assert np.percentile((steps.max(axis=0) / steps.sum(axis=0))[changing], 90) < 0.2


def test_crags_break_a_skyline(offscreen):
    peak = Scene.load("cloud-sea").changed({"camera.target": (-7204, 1900, -1824), "camera.fov": 4})

    def jaggedness(crags):
        skyline = np.isinf(offscreen.data(peak.changed({"terrain.crags": crags}), "distance")).argmin(axis=0)[::8]
        return np.abs(np.diff(skyline, 2)).mean()

    assert jaggedness(1) > 1.5 * jaggedness(0)


@pytest.mark.parametrize("way", [profile.SOFTWARE, profile.GPU], ids=["triangles", "patches"])
def test_finer_triangles_leave_no_gaps_along_an_edge(on_heights, monkeypatch, way):
    monkeypatch.setattr(gpu, "profile_of", lambda _: way)
    rows, columns = np.indices((16, 16))
    clipped = np.where((rows + columns < 6) | (columns > 13), np.nan, STEEP[:16, :16] - STEEP[:16, :16].min())
    above = {"camera.position": (0, 45 * CELL, 0.1), "camera.target": (0, 0, 0), "camera.fov": 30}
    scene = on_heights(clipped, 16 * CELL, above | {"render.mesh_error": 0.5})
    with OffscreenRenderer((640, 640)) as offscreen:
        plain, craggy = (offscreen.data(scene.changed({"terrain.crags": one}), "distance") for one in (0, 1))
    assert 0.2 < np.isfinite(plain).mean() < 0.8
    assert np.sum(np.isfinite(plain) != np.isfinite(craggy)) < 100
