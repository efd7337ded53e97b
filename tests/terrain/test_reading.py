import json
import os
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import numpy as np
import pytest
import rasterio
from PIL import Image
from rasterio import Affine

from fogviewer import InputError, Scene
from fogviewer.analysis.framing import on_terrain
from fogviewer.settings.parameters import Terrain
from fogviewer.terrain import noise
from fogviewer.terrain.reading import joining, read_elevation

HILLS = np.round(noise.fractal(128, 4, 4, 32)[:80, :120] * 900 + 1000)
HILLS[10, 100] = 2000  # the summit, in the north-east
UTM = Affine(30, 0, 498_200, 0, -30, 5_000_000)
FOOT = 0.3048

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")


def write(path, values=HILLS, crs="EPSG:32632", transform=UTM, driver="GTiff", band=None, **options):
    rows, columns = values.shape
    with rasterio.open(path, "w", driver, columns, rows, 1, crs, transform, values.dtype, **options) as file:
        file.write(values, 1)
        for name, value in (band or {}).items():
            setattr(file, name, [value])
    return path


def land(path, **terrain):
    return read_elevation(path).heightfield(Terrain(**terrain))


def summit(field):
    return np.unravel_index(np.nanargmax(field.heights), field.heights.shape)


@pytest.mark.parametrize(
    ("crs", "transform", "cell", "height_unit"),
    [
        ("EPSG:32632", UTM, (30.012, 30.012), 1),
        ("EPSG:32632", Affine(10, 0, 499_400, 0, -25, 5e6), (10.004, 25.01), 1),
        ("EPSG:4326", Affine(0.001, 0, 10, 0, -0.001, 60.04), (55.8, 111.41), 1),
        ("EPSG:4326", Affine(0.001, 0, 179.94, 0, -0.001, 0.04), (111.32, 110.57), 1),
        ("EPSG:3857", Affine(100, 0, 0, 0, -100, 8_403_738), (50.13, 50.04), 1),
        ("EPSG:2232", Affine(100, 0, 3e6, 0, -100, 1.5e6), (30.48, 30.48), 1200 / 3937),
        ("EPSG:2232+5703", Affine(100, 0, 3e6, 0, -100, 1.5e6), (30.48, 30.48), 1),
        ('LOCAL_CS["site",UNIT["metre",1]]', Affine(2, 0, 0, 0, -2, 0), (2, 2), 1),
        (None, Affine(0.001, 0, 10, 0, -0.001, 60.04), (55.8, 111.41), 1),
        (None, Affine(5, 0, 10, 0, -5, 60), (5, 5), 1),
    ],
)
def test_any_coordinate_system_gives_true_metres(tmp_path, crs, transform, cell, height_unit):
    gentle = HILLS / 8  # so that it could be land even in cells of 2 m
    field = land(write(tmp_path / "a.tif", gentle, crs, transform))
    assert field.cell == pytest.approx(cell, rel=1e-3)
    assert field.heights == pytest.approx(gentle * height_unit, rel=1e-5)


def test_north_is_put_up(tmp_path):
    assert summit(land(write(tmp_path / "a.tif", HILLS[::-1], transform=Affine(30, 0, 5e5, 0, 30, 5e6)))) == (10, 100)
    turned = land(write(tmp_path / "b.tif", HILLS.T.copy(), transform=Affine(0, 30, 5e5, -30, 0, 5e6)))
    assert summit(turned) == (10, 100)


def test_scale_offset_and_unit_are_honoured(tmp_path):
    band = {"scales": 0.5, "offsets": 100, "units": "ft"}
    field = land(write(tmp_path / "a.tif", (HILLS * 2).astype("u2"), band=band))
    assert field.heights == pytest.approx((HILLS + 100) * FOOT, rel=1e-5)


def test_an_undeclared_unit_is_the_projections_own_and_is_mentioned(tmp_path):
    path = write(tmp_path / "a.tif", crs="EPSG:2232", transform=Affine(100, 0, 3e6, 0, -100, 1.5e6))
    assert "US survey foot" in read_elevation(path).guesses(Terrain())["terrain.height_unit"]


def test_cog_and_ascii_grids_load(tmp_path):
    for name, driver in (("a.tiff", "COG"), ("Höhe ü.ASC", "AAIGrid")):
        field = land(write(tmp_path / name, driver=driver))
        assert np.array_equal(field.heights, HILLS)
        assert field.cell == pytest.approx((30.012, 30.012), rel=1e-4)


def test_an_ascii_grid_takes_its_feet_from_the_prj_beside_it(tmp_path):
    path = write(tmp_path / "a.asc", crs="EPSG:2232", transform=Affine(100, 0, 3e6, 0, -100, 1.5e6), driver="AAIGrid")
    assert land(path).highest == pytest.approx(2000 * FOOT, rel=1e-4)


def test_srtm_tiles_load_zipped_or_not_and_their_voids_are_filled(tmp_path):
    tile = np.tile(np.linspace(500, 1700, 1201), (1201, 1)).round().astype(">i2")
    tile[600:620, 300:320] = tile[0, 5:9] = -32768
    tile.tofile(tmp_path / "N60E010.hgt")
    with zipfile.ZipFile(tmp_path / "N60E010.hgt.zip", "w") as archive:
        archive.write(tmp_path / "N60E010.hgt", "N60E010.hgt")
    for name in ("N60E010.hgt", "N60E010.hgt.zip"):
        read = read_elevation(tmp_path / name)
        info = read.describe(Terrain())
        assert (info["nodata_cells"], info["lowest_m"], info["highest_m"]) == (404, 500, 1700)
        assert info["width_m"] == pytest.approx(55_000, rel=0.01)
        assert np.abs(read.values - np.arange(500, 1701)).max() < 12


@pytest.mark.parametrize(
    ("fill", "declared"), [(-9999, -9999), (np.nan, None), (-9999, None), (-3.4e38, None), (0, None)]
)
def test_clipped_surroundings_are_left_out_and_never_drawn_as_pits(tmp_path, offscreen, fill, declared):
    rows, columns = np.indices(HILLS.shape)
    outside = np.hypot(rows - 40, columns - 60) > 38
    path = write(tmp_path / "a.tif", np.where(outside, np.float32(fill), HILLS), nodata=declared)
    assert np.array_equal(np.isnan(land(path).heights), outside)
    position = offscreen.data(on_terrain(Scene(), path, {}, offscreen.lands), "position")
    assert np.nanmin(position[..., 1]) > HILLS[~outside].min() - 1
    assert np.nanmax(np.hypot(position[..., 0], position[..., 2])) < 39 * 30


def test_a_sea_at_zero_is_kept(tmp_path):
    assert np.isfinite(land(write(tmp_path / "a.tif", np.maximum(HILLS - 1400, 0))).heights).all()


@pytest.mark.parametrize("kind", ["16.png", "8.png", "grey-rgb.png", "little.r16", "big.raw"])
def test_heightmaps_take_a_guessed_scale_or_a_typed_one(tmp_path, kind):
    path, share = tmp_path / kind, (HILLS[:, 40:] - 1000) / 1000
    if kind.endswith("png"):
        picture = Image.fromarray(
            np.round(share * 65535).astype("u2") if kind == "16.png" else np.round(share * 255).astype("u1")
        )
        (picture.convert("RGB") if "rgb" in kind else picture).save(path)
    else:
        np.round(share * 65535).astype("<u2" if "little" in kind else ">u2").tofile(path)
    layout = ["terrain.raw_type", "terrain.raw_columns"] * (kind == "big.raw")
    assert read_elevation(path).describe(Terrain())["assumed"] == [*layout, "terrain.width", "terrain.highest"]
    field = land(path, width=4000, lowest=1000, highest=2000)
    assert field.extent == (4000, 4000)
    assert field.heights == pytest.approx(HILLS[:, 40:], abs=2.01)


@pytest.mark.parametrize(("offset", "step"), [(32_768, 1 / 256), (10_000, 0.1)])
def test_terrarium_and_terrain_rgb_are_decoded(tmp_path, offset, step):
    code = np.round((HILLS + offset) / step).astype(int)
    Image.fromarray(np.stack([code >> 16, code >> 8 & 255, code & 255], 2).astype("u1")).save(tmp_path / "a.png")
    assert land(tmp_path / "a.png").heights == pytest.approx(HILLS, abs=0.01)


def test_an_npy_holds_metres(tmp_path):
    np.save(tmp_path / "a.npy", np.asfortranarray(HILLS.astype("u2")))
    assert np.array_equal(land(tmp_path / "a.npy").heights, HILLS)


def test_a_large_file_is_reduced_but_described_whole(tmp_path, monkeypatch):
    monkeypatch.setattr(joining, "WHOLE_SIDE", 100)
    monkeypatch.setattr(joining, "REDUCED_SIDE", 40)
    monkeypatch.setattr(joining, "_STRIP_CELLS", 1000)
    read = read_elevation(write(tmp_path / "a.tif"))
    info = read.describe(Terrain())
    assert (info["columns"], info["highest_m"]) == (120, 2000)
    assert "Reduced" in info["notes"][-1]
    assert read.values == pytest.approx(HILLS.reshape(40, 2, 40, 3).mean(axis=(1, 3)))
    assert read.heightfield(Terrain()).extent == pytest.approx((3600, 2400), rel=1e-3)


def _truncated(path):
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2 + 1])


def _photograph(path):
    shade = noise.fractal(128, 1, 4, 64)[..., None]
    Image.fromarray((shade * (60, 90, 120) + (95, 60, 40)).astype("u1")).save(path)


def _huge(path):
    rasterio.open(path, "w", "GTiff", 90_000, 90_000, 1, dtype="uint8", sparse_ok=True, tiled=True).close()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.tif", lambda path: None, "no such file"),
        ("a.tif", Path.touch, "empty"),
        ("a.tif", lambda path: _truncated(write(path)), "truncated"),
        ("a.asc", lambda path: _truncated(write(path, driver="AAIGrid")), "truncated"),
        ("a.png", lambda path: _truncated(write(path, HILLS.astype("u2"), driver="PNG")), "truncated"),
        ("a.npy", lambda path: np.save(path, HILLS) or _truncated(path), "truncated"),
        ("a.r16", lambda path: path.write_bytes(bytes(1000)), "not square"),
        ("a.npy", lambda path: np.save(path, np.array([{}])), "plain numpy array"),
        ("a.npy", lambda path: np.save(path, np.zeros((9, 9, 3))), "rows x columns"),
        ("a.npy", lambda path: np.save(path, np.zeros((1, 9))), "too small"),
        ("tile.hgt", lambda path: path.write_bytes(bytes(2 * 1201**2)), "N42E001.hgt"),
        ("a.tif", lambda path: write(path, HILLS * 0 - 1, nodata=-1), "every cell is no-data"),
        ("a.png", _photograph, "photograph"),
        ("a.jpg", _photograph, "photograph"),
        ("a.tif", _huge, "limit of 32768"),
        ("a.docx", lambda path: path.write_text("x"), "not a kind of elevation file"),
    ],
)
def test_a_bad_file_gets_a_message_that_names_the_cause(tmp_path, name, make, cause):
    make(tmp_path / name)
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_elevation(tmp_path / name)


@pytest.mark.parametrize(
    "path", ["https://127.0.0.1/a.tif", "/vsicurl/http://127.0.0.1/a.tif", "a.vrt", r"\\host\a.tif"]
)
def test_a_preset_cannot_name_anything_but_a_local_file(path):
    with pytest.raises(InputError, match="local elevation file"):
        Scene().changed({"terrain.file": path})


def test_a_vrt_in_disguise_or_beside_a_file_is_never_followed(tmp_path):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            asked.append(self.path)
            self.send_error(404)

        do_GET = do_HEAD

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        vrt = f"""<VRTDataset rasterXSize="120" rasterYSize="80">
            <Metadata><MDI key="INTERNAL_MASK_FLAGS_1">2</MDI></Metadata><VRTRasterBand dataType="Byte" band="1">
            <SimpleSource><SourceFilename>/vsicurl/http://127.0.0.1:{server.server_port}/a.tif</SourceFilename>
            </SimpleSource></VRTRasterBand></VRTDataset>"""
        for name in ("fake.tif", "a.tif.msk", "a.tif.ovr"):
            (tmp_path / name).write_text(vrt)
        with pytest.raises(InputError, match="not a TIFF"):
            read_elevation(tmp_path / "fake.tif")
        with pytest.raises(InputError, match=r"a\.tif\.msk"):
            read_elevation(write(tmp_path / "a.tif"))
        (tmp_path / "a.tif.msk").unlink()
        assert np.array_equal(land(tmp_path / "a.tif").heights, HILLS)
        server.shutdown()
    assert not asked


def test_a_file_that_changes_is_read_again(offscreen, on_heights):
    scene = on_heights(HILLS, 1000, {})
    assert offscreen.lands.sunlit(scene).land.field.highest == 2000
    np.save(scene.terrain.file, HILLS[:50] + 5)
    assert offscreen.lands.sunlit(scene).land.field.highest == 2005


@pytest.mark.skipif("FOGVIEWER_TERRAIN_SAMPLES" not in os.environ, reason="FOGVIEWER_TERRAIN_SAMPLES names no folder")
@pytest.mark.slow
def test_a_folder_of_real_files_loads_right(offscreen):
    folder = Path(os.environ["FOGVIEWER_TERRAIN_SAMPLES"])
    answers = json.loads((folder / "expected.json").read_bytes())
    assert answers
    for name, expected in answers.items():
        read = read_elevation(folder / name)
        info = read.describe(Terrain())
        assert list(summit(read.heightfield(Terrain()))) == expected["summit_row_column"], name
        keys = ["columns", "rows", "nodata_cells"]
        keys += ["width_m", "depth_m"] * ("terrain.width" not in info["assumed"])
        keys += ["lowest_m", "highest_m"] * ("terrain.highest" not in info["assumed"])
        assert [info[key] for key in keys] == pytest.approx([expected[key] for key in keys], rel=1e-3), name
        scene = on_terrain(Scene(), folder / name, {}, offscreen.lands)
        through = offscreen.data(scene, "transmittance")[np.isfinite(offscreen.data(scene, "distance"))]
        assert through.size > 3000, name
        assert np.ptp(np.percentile(through, (2, 98))) > 0.25, name
