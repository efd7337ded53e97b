"""Elevation files and references under other names, other installations and little memory."""

import os
import subprocess
import sys
from contextlib import ExitStack

import numpy as np
import pytest
import rasterio
from PIL import Image

from fogviewer import InputError
from fogviewer.app.state.reference import Reference
from fogviewer.terrain.reading import gdal, read_elevation

PLACE = {"crs": "EPSG:32632", "transform": rasterio.Affine(30, 0, 5e5, 0, -30, 52e5)}


def write(path, heights, **options):
    with rasterio.open(path, "w", "GTiff", *heights.shape[::-1], 1, dtype=heights.dtype, **PLACE, **options) as file:
        file.write(heights, 1)
    return path


def peak_megabytes(code, *arguments):
    script = f"import sys; from pathlib import Path; {code}; print(open('/proc/self/status').read())"
    status = subprocess.run([sys.executable, "-c", script, *arguments], stdout=subprocess.PIPE, check=True).stdout
    return int(status.partition(b"VmHWM:")[2].split()[0]) / 1000


@pytest.mark.parametrize("variable", ["PROJ_LIB", "PROJ_DATA"])
def test_the_tables_of_another_gis_are_not_used(tmp_path, variable):
    (tmp_path / "proj.db").write_text("of another version")
    command = [sys.executable, "-m", "fogviewer", "info", write(tmp_path / "a.tif", np.eye(10, dtype="f4"))]
    clean = subprocess.run(command, capture_output=True)
    foreign = subprocess.run(command, capture_output=True, env=os.environ | {variable: str(tmp_path)})
    assert b'"width_m": 300.12' in clean.stdout
    assert (foreign.stdout, foreign.stderr) == (clean.stdout, b"")


def test_a_raster_and_its_world_file_can_have_names_that_are_not_unicode(tmp_path):
    (folder := tmp_path / os.fsdecode(b"caf\xe9")).mkdir()
    path = folder / os.fsdecode(b"h\xf6he [1].png")
    Image.fromarray(np.eye(10, dtype=np.uint8)).save(path)
    path.with_suffix(".pgw").write_text("25\n0\n0\n-25\n1000\n5000\n")
    assert read_elevation(path).extent == (250, 250)


@pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")
@pytest.mark.parametrize(("endianness", "bands"), [("little", 1), ("big", 1), ("little", 3)])
@pytest.mark.parametrize(
    ("kind", "compress", "predictor"),
    [
        ("f4", "deflate", 1),
        ("f4", "lzw", 3),
        ("f8", "zstd", 3),
        ("f4", "lzw", 2),
        ("i2", "lzw", 2),
        ("u2", "packbits", 1),
    ],
)
def test_one_strip_read_row_by_row_has_the_same_heights(
    tmp_path, monkeypatch, kind, compress, predictor, endianness, bands
):
    samples = np.random.default_rng(0).uniform(1, 3000, (bands, 2100, 37)).astype(kind)
    options = {"compress": compress, "predictor": predictor, "endianness": endianness, "blockysize": 2100}
    with rasterio.open(tmp_path / "a.tif", "w", "GTiff", 37, 2100, bands, dtype=samples.dtype, **PLACE, **options) as f:
        f.write(samples)
    monkeypatch.setattr(gdal, "_LARGE_BLOCK", 0)
    with rasterio.open(tmp_path / "a.tif") as file, ExitStack() as files:
        read = gdal.row_reader(file, files)
        assert "_strip_reader" in read.__qualname__
        assert np.array_equal(
            np.concatenate([read(range(1000), range(37)), read(range(1000, 2100), range(37))], axis=1), file.read()
        )


def test_a_huge_tiff_in_one_strip_is_read_in_little_memory(tmp_path):
    heights = np.broadcast_to(np.arange(1, 16_385, dtype="f4")[:, None] / 8, (16_384, 16_384))
    path = write(tmp_path / "a.tif", heights, compress="zstd", zstd_level=1, blockysize=16_384)
    code = "from fogviewer.terrain.reading import read_elevation; assert read_elevation(Path(sys.argv[1])).most == 2048"
    assert peak_megabytes(code, path) < 500


def test_huge_tiles_are_refused_with_the_cure(tmp_path):
    options = {"tiled": True, "blockxsize": 16_384, "blockysize": 16_384, "sparse_ok": True, "compress": "lzw"}
    rasterio.open(tmp_path / "a.tif", "w", "GTiff", 20_000, 20_000, 1, dtype="float32", **PLACE, **options).close()
    with pytest.raises(InputError, match=r"blocks of 1,074 MB.*TILED=YES"):
        read_elevation(tmp_path / "a.tif")


def test_too_little_memory_is_not_called_damage(tmp_path):
    path = write(tmp_path / "a.tif", np.ones((1990, 32_000), "f8"), compress="zstd", zstd_level=1, blockysize=1990)
    code = (
        "import resource, sys, psutil, rasterio; from fogviewer.cli import main;"
        "resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 300_000_000, -1)); exit(main())"
    )
    assert b"more memory" in subprocess.run([sys.executable, "-c", code, "info", path], capture_output=True).stderr


@pytest.mark.parametrize(("name", "side"), [("a.jpg", 14_200), ("a.png", 12_000), ("a.tif", 12_000)])
@pytest.mark.slow
def test_a_huge_reference_opens_in_little_memory(tmp_path, name, side):
    picture = Image.new("RGB", (side, side), "#c86432")
    picture.paste("#ffffff", (0, 0, side // 2, side))
    exif = Image.Exif()
    exif[0x0112] = 6  # The stored left edge is the top.
    options = {"a.png": {"compress_level": 1}, "a.tif": {"compression": "packbits"}}.get(name, {"quality": 100})
    picture.save(tmp_path / name, exif=exif, **options)
    code = (
        "from fogviewer.app.state.reference import Reference; found = Reference.load(Path(sys.argv[1]));"
        "assert (found.color_at(0.9, 0.1), found.color_at(0.1, 0.9)) == ('#ffffff', '#c86432')"
    )
    assert peak_megabytes(code, tmp_path / name) < 500


def test_a_large_reference_of_one_bit_keeps_its_white(tmp_path):
    Image.new("1", (6000, 5000), 1).save(tmp_path / "a.png")
    assert Reference.load(tmp_path / "a.png").color_at(0.5, 0.5) == "#ffffff"


def test_every_triangle_in_a_very_wide_view_takes_under_a_gigabyte(tmp_path):
    arguments = "render classic --size 96x54 --samples 1 --set render.mesh_error=0 --set camera.fov=170 -o"
    code = "from fogviewer.cli import main; assert main() == 0"
    assert peak_megabytes(code, *arguments.split(), tmp_path / "a.png") < 1000
