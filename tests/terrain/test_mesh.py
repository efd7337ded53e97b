from collections import Counter

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.settings.camera import Lens
from fogviewer.settings.parameters import Camera
from fogviewer.terrain import mesh, noise, selection
from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.shadow import shadow_heights

ROUGH = noise.fractal(256, 3, 4, 256, 0.55) * 700
SMOOTH = noise.fractal(1024, 3, 4, 256, 0.4) * 700


@pytest.fixture(params=[0, 4, 16], ids=["triangles", "small patches", "large patches"])
def patches(request):
    return request.param


def drawn(field, lens, error, patches):
    """Triangles x corners x offsets from the eye."""
    tree = Bintree.build(field)
    chosen = selection.select(tree.of_patches(patches) if patches else tree, lens, (0, 0, *lens.size), error)
    if not patches:
        return mesh.triangles(chosen).corners
    start, end, apex = np.stack([chosen.corners & 0xFFFF, chosen.corners >> 16], axis=-1).astype(int)
    vertices, indices = mesh.patch(patches)
    assert np.array_equal(vertices[indices[:, 2]], vertices[indices, 2])  # The last vertex knows its triangle.
    steps = np.einsum("tcs,spx->ptcx", vertices[indices, 2], [start - apex, end - apex])
    points = patches * apex[:, None, None] + steps
    column, row = points.reshape(-1, 3, 2).T
    heights = (
        field.heights[row % len(field.heights), column % len(field.heights)]
        if field.endless
        else tree.heights[row, column]
    )
    (x, z), (across, down) = chosen.origin, field.cell
    corners = np.stack([x + column * across, heights - lens.eye[1], z + row * down]).T
    return corners[~np.isnan(corners).any(axis=(1, 2))]


@pytest.mark.parametrize("shape", [(129, 129), (100, 77)])
def test_the_mesh_has_no_cracks(shape, patches):
    """From overhead nothing is culled, so every side must be shared by two triangles or lie on the land's edge."""
    field = Heightfield(ROUGH[: shape[0], : shape[1]] / 8, (20.0, 30.0))
    lens = Lens(Camera(position=(300, 5000, 900), target=(0, 0, 0), fov=70), (1200, 1200))
    corners = drawn(field, lens, 0.2, patches)
    points = np.round((corners[..., ::2] + lens.eye[::2] - field.origin) / field.cell).astype(int)
    sides = Counter(frozenset(map(tuple, points[row, [i, i - 1]])) for row in range(len(points)) for i in range(3))
    assert 1000 < len(points) < (2 if patches else 1.5) * field.heights.size
    for (a, b), count in sides.items():
        on_edge = any(a[axis] == b[axis] and a[axis] in (0, shape[1 - axis] - 1) for axis in (0, 1))
        assert count == (1 if on_edge else 2)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.slow
def test_no_point_is_drawn_further_from_its_place_than_the_mesh_error(seed, patches):
    heights = SMOOTH if patches else ROUGH  # On the rough one, patches would be as fine as the grid.
    rng, field = np.random.default_rng(seed), Heightfield(heights, (3840 / len(heights),) * 2, endless=True)
    eye = (*rng.uniform(-2000, 2000, 1), rng.uniform(720, 2000), *rng.uniform(-2000, 2000, 1))
    lens = Lens(Camera(position=eye, target=(0, rng.uniform(-2000, 700), 0), fov=rng.uniform(20, 90)), (640, 360))
    corners = drawn(field, lens, 2, patches)
    corners = corners[:: len(corners) // 3000 + 1].astype(float)
    errors = []
    for point in np.einsum("tc,tcx->tx", rng.dirichlet((1, 1, 1), len(corners)), corners):
        true = point.copy()  # It may be on the grid's triangles, or on the smooth surface that finer ones follow.
        heights = (at(*(point + eye)[::2]) - eye[1] for at in (field.heights_at, field.surface_at))
        true[1] = min(heights, key=lambda height, point=point: abs(height - point[1]))
        here, there = lens.pixel(point), lens.pixel(true)
        if here and there and 0 < here[0] < 640 and 0 < here[1] < 360:
            errors.append(np.hypot(*np.subtract(here, there)))
    assert (0.2 if patches else 0.5) < max(errors) <= 2


@pytest.mark.parametrize("error", [1, 3])
def test_the_skyline_stays_within_the_mesh_error_and_culling_leaves_no_holes(offscreen, on_heights, error):
    camera = {"camera.position": (100, 600, 1900), "camera.target": (0, 450, 0)}
    for scene in (on_heights(ROUGH, 4000, camera), Scene.load("dawn-valleys").changed({"camera.fov": 12})):
        whole, simple = (
            np.isinf(offscreen.data(scene.changed({"render.mesh_error": e}), "distance")) for e in (0, error)
        )
        assert np.abs(whole.argmin(axis=0) - simple.argmin(axis=0)).max() <= error
        assert not (simple[1:, 100:220] & ~simple[:-1, 100:220]).any()


def test_hidden_land_is_culled_without_changing_the_picture(offscreen, monkeypatch):
    scene = Scene.load("distance-fog")
    culled = offscreen.data(scene, "distance")
    with offscreen.current() as renderer:
        few = renderer.terrain.triangles
    monkeypatch.setattr(selection.Selection, "_horizon", lambda *_: None)
    for fov in (5, 6):  # so that neither of the last two meshes is this view's
        offscreen.data(scene.changed({"camera.fov": fov}), "distance")
    assert np.array_equal(offscreen.data(scene, "distance"), culled)
    assert few < 0.85 * renderer.terrain.triangles


@pytest.mark.parametrize("endless", [False, True])
@pytest.mark.parametrize("azimuth", [0, 30, 90, 125, 200, 315])
def test_shadows_match_marching_toward_the_sun(azimuth, endless):
    field = Heightfield(noise.fractal(128, 1, 4, 16) * 500, (20.0, 20.0 if endless else 28.0), endless)
    shadow = shadow_heights(field, azimuth, 12)
    rows, columns = np.random.default_rng(0).integers(2, 126, (2, 200))
    x, z = (field.origin + np.stack([columns, rows], 1) * field.cell).T
    way, angle = np.arange(0, 3000, 5.0)[:, None], np.radians(azimuth)
    marched = field.heights_at(x + way * np.sin(angle), z - way * np.cos(angle)) - way * np.tan(np.radians(12))
    found = np.maximum(shadow, field.heights)[rows, columns]
    assert (found > field.heights[rows, columns] + 20).mean() > 0.1
    assert np.percentile(np.abs(found - np.nanmax(marched, axis=0)), 97) < 4


def test_generated_ground_is_smooth_near_the_eye_and_has_no_crack(offscreen):
    scene = Scene.load("dawn-valleys").changed({"terrain.crags": 0, "render.mesh_error": 0.5})
    field = offscreen.lands.land(scene.terrain).field
    x, z = np.array([[3], [7]]) * field.cell[0] + field.origin[:, None]
    assert field.surface_at(x, z) == pytest.approx(field.heights_at(x, z), abs=1e-3)
    eye = -6700, field.ground(-6700, -1500) + 12, -1500
    scene = scene.changed({"camera.position": eye, "camera.target": np.add(eye, (30, -40, 30)), "camera.fov": 60})
    place = offscreen.data(scene, "position").reshape(-1, 3).astype(float)
    assert np.isfinite(place).all()
    near = place[np.linalg.norm(place[:, ::2] - eye[::2], axis=1) < 180].T
    smooth, flat = (
        np.abs(near[1] - heights(near[0], near[2])).mean() for heights in (field.surface_at, field.heights_at)
    )
    assert smooth < 0.3 * flat
