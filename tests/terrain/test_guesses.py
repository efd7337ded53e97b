"""Files that are easily misread. Each is read rightly, and whatever was guessed is listed and can be corrected."""

import json
import os
from pathlib import Path

import numpy as np
import OpenEXR
import pytest
from PIL import Image
from rasterio import Affine

from fogviewer import InputError
from fogviewer.settings.parameters import Terrain
from fogviewer.terrain import noise
from fogviewer.terrain.reading import joining, read_elevation
from tests.terrain.test_reading import HILLS, write

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

SHARES = (HILLS - HILLS.min()) / np.ptp(HILLS)
ROWS, COLUMNS = np.indices(HILLS.shape)
OUTSIDE = np.hypot(ROWS - 40, COLUMNS - 60) > 38
CORRECTED_BY = {
    **dict.fromkeys(("columns", "rows"), "terrain.raw_columns"),
    **dict.fromkeys(("width_m", "depth_m"), "terrain.cell_unit"),
    **dict.fromkeys(("lowest_m", "highest_m"), "terrain.height_unit"),
    "nodata_cells": "terrain.nodata",
}


def read(path, **keys):
    """What `info` prints, and the heights that are drawn."""
    terrain = Terrain(**keys)
    elevation = read_elevation(path, terrain)
    return elevation.describe(terrain), elevation.heightfield(terrain).heights


def test_a_plain_file_needs_no_guess(tmp_path):
    info, heights = read(write(tmp_path / "a.tif"))
    assert (info["assumed"], info["notes"]) == ([], [])
    assert np.array_equal(heights, HILLS)


@pytest.mark.parametrize(
    ("kind", "low", "high"), [("u2", 0, 65535), ("i2", -32768, 32767), ("u1", 0, 255), ("f4", 0, 1)]
)
def test_stretched_values_are_not_metres_and_keep_their_summit(tmp_path, kind, low, high):
    path = write(tmp_path / "a.tif", (low + SHARES * (high - low)).astype(kind))
    info, _ = read(path)
    assert (info["nodata_cells"], info["assumed"]) == (0, ["terrain.height_unit", "terrain.highest"])
    assert read(path, lowest=HILLS.min(), highest=2000)[1] == pytest.approx(HILLS, abs=4)
    assert read(path, height_unit="m")[0]["highest_m"] == high


@pytest.mark.parametrize(("unit", "per_metre"), [("centimetres", 100), ("millimetres", 1000)])
def test_heights_that_cannot_be_metres_are_read_in_the_unit_that_can(tmp_path, unit, per_metre):
    path = write(tmp_path / "a.tif", (HILLS * per_metre / 2).astype("i4"))
    info, heights = read(path)
    assert heights == pytest.approx(HILLS / 2, abs=0.01)
    assert (info["assumed"], unit in info["notes"][0]) == (["terrain.height_unit"], True)
    assert read(path, height_unit="ft")[0]["assumed"] == []


def test_land_that_cannot_exist_in_any_unit_is_refused_with_the_cure(tmp_path):
    with pytest.raises(InputError, match=r"not land of its size.*terrain\.height_unit"):
        read(write(tmp_path / "a.tif", HILLS * 1e6))


@pytest.mark.parametrize("crs", [None, "EPSG:32632"])
def test_degrees_are_not_taken_for_metres(tmp_path, crs):
    path = write(tmp_path / "a.tif", crs=crs, transform=Affine(1 / 12, 0, 5, 0, -1 / 12, 50))
    info, _ = read(path)
    assert (info["depth_m"], info["assumed"]) == (pytest.approx(741_000, rel=0.01), ["terrain.cell_unit"])
    assert read(path, cell_unit="m", height_unit="mm")[0]["width_m"] == pytest.approx(10, rel=0.01)


@pytest.mark.parametrize("void", [-999, -99, -32768, 9999, 65535])
@pytest.mark.parametrize("reduced", [False, True])
def test_any_repeated_value_that_stands_apart_is_no_data(tmp_path, monkeypatch, void, reduced):
    if reduced:
        monkeypatch.setattr(joining, "WHOLE_SIDE", 100)
        monkeypatch.setattr(joining, "REDUCED_SIDE", 40)
    path = write(tmp_path / "a.tif", np.where(OUTSIDE, void, HILLS))
    info, heights = read(path)
    assert (info["nodata_cells"], info["assumed"]) == (OUTSIDE.sum(), ["terrain.nodata"])
    assert HILLS.min() <= np.nanmin(heights) < np.nanmax(heights) <= 2000
    assert read(path, nodata="none", height_unit="m", keep_spikes=True)[0]["nodata_cells"] == 0


def test_no_data_can_be_named(tmp_path):
    info, _ = read(write(tmp_path / "a.tif", np.where(OUTSIDE, 1000, HILLS)), nodata=1000)
    assert (info["nodata_cells"], info["assumed"]) == (OUTSIDE.sum(), [])


@pytest.mark.parametrize("seed", range(8))
def test_real_ground_is_never_erased(tmp_path, seed):
    """From trenches that pass through -9999 to high peaks, with level lakes and plateaus."""
    rng = np.random.default_rng(seed)
    shape = noise.fractal(128, seed, 2, 32)
    shape = np.clip((shape - shape.min()) / np.ptp(shape), rng.choice([0, 0.3]), rng.choice([0.8, 1]))
    land = np.round(rng.choice([-10_900, -300, 0, 4000]) + shape * rng.choice([30, 1500, 4800])).astype("i2")
    info, heights = read(write(tmp_path / "a.tif", land, transform=Affine(300, 0, 4e5, 0, -300, 5e6)))
    assert np.array_equal(heights, land)
    assert info["assumed"] == []


@pytest.mark.parametrize("sea", [COLUMNS < 50, np.hypot(ROWS - 40, COLUMNS - 60) > 30])
def test_sea_below_cliffs_is_sea(tmp_path, sea):
    land = np.where(sea, 0, 70 + 30 * SHARES)
    elevation = read_elevation(write(tmp_path / "a.tif", land))
    assert elevation.coast
    assert elevation.values == pytest.approx(land)


def test_a_coast_is_known_by_its_depths_or_its_outline_but_a_dry_basin_is_none(tmp_path):
    def is_coast(heights, west):
        path = write(tmp_path / "a.tif", heights, "EPSG:4326", Affine(1e-3, 0, west, 0, -1e-3, 36.3), nodata=-9999)
        return read_elevation(path).coast

    slope = 3.0 * COLUMNS - 80 + 4 * SHARES
    assert is_coast(slope, -122)
    assert is_coast(np.where(slope < 0, -9999, slope), -122)
    assert not is_coast(slope, -116.9)  # Death Valley
    assert not is_coast(np.where(OUTSIDE, -9999, HILLS), -122)


def test_spikes_and_unreadable_cells_are_repaired_and_named(tmp_path):
    spiky = HILLS.copy()
    spiky[30, 30], spiky[50, 70:72], spiky[60, 0] = 8000, 0, 7000
    info, heights = read(path := write(tmp_path / "a.tif", spiky))
    assert heights == pytest.approx(HILLS, abs=30)
    assert "removed from 4 " in info["notes"][0]
    assert read(path, keep_spikes=True, nodata="none")[0]["highest_m"] == 8000
    lines = write(tmp_path / "a.asc", HILLS.astype("i2"), driver="AAIGrid").read_text().splitlines()
    lines[5] = "NA " + lines[5].split(None, 1)[1]
    lines[40] = "#N/A * " + lines[40].split(None, 2)[2]
    (tmp_path / "a.asc").write_text("\r\n".join(lines))
    info, heights = read(tmp_path / "a.asc")
    assert (info["nodata_cells"], info["notes"][0]) == (3, "3 of its cells held no number.")
    assert heights == pytest.approx(HILLS, abs=40)


@pytest.mark.parametrize("shape", [(80, 80), (80, 120), (30, 120), (79, 64)])
@pytest.mark.parametrize(
    ("name", "kind", "values"),
    [
        ("uint8", "u1", SHARES * 255),
        ("uint16", "<u2", SHARES * 65535),
        ("uint16-be", ">u2", SHARES * 65535),
        ("int16", "<i2", HILLS - 1400),
        ("int16-be", ">i2", HILLS - 1400),
        ("float32", "<f4", SHARES),
        ("float32-be", ">f4", HILLS),
    ],
)
def test_the_layout_of_a_raw_file_is_found(tmp_path, shape, name, kind, values):
    (values := values[: shape[0], : shape[1]].astype(kind)).tofile(tmp_path / "a.raw")
    elevation = read_elevation(tmp_path / "a.raw")
    assert elevation.values == pytest.approx(values, abs=0.5 * (kind == "u1"))
    assert name + "." in elevation.guesses(Terrain())["terrain.raw_type"]
    assert "terrain.raw_type" not in read(tmp_path / "a.raw", raw_type=name, raw_columns=shape[1])[0]["assumed"]


def test_a_raw_layout_can_be_given_and_one_that_is_no_land_is_refused(tmp_path):
    np.random.default_rng(0).integers(0, 65535, (30, 50)).astype("<u2").tofile(tmp_path / "a.r16")
    with pytest.raises(InputError, match=r"terrain\.raw_columns"):
        read(tmp_path / "a.r16")
    assert read(tmp_path / "a.r16", raw_columns=50)[1].shape == (30, 50)


@pytest.mark.parametrize("channels", ["Y", "RGB"])
def test_an_exr_that_overshoots_is_still_a_heightmap(tmp_path, channels):
    shares = (1.004 * SHARES - 0.002).astype("f4")
    OpenEXR.File({}, dict.fromkeys(channels, shares)).write(str(tmp_path / "a.exr"))
    assert "terrain.highest" in read(tmp_path / "a.exr")[0]["assumed"]
    assert read(tmp_path / "a.exr", lowest=HILLS.min(), highest=2000)[1] == pytest.approx(HILLS, abs=0.01)
    (tmp_path / "b.exr").write_bytes((tmp_path / "a.exr").read_bytes()[:2000])
    with pytest.raises(InputError, match="truncated"):
        read(tmp_path / "b.exr")


@pytest.mark.parametrize(
    ("name", "number"),
    [("gsi", HILLS * 50), ("terrain-rgb", (HILLS / 2 + 10_000) * 10), ("terrarium", (HILLS / 2 + 32_768) * 256)],
)
def test_the_colour_encoding_that_gives_land_is_chosen(tmp_path, name, number):
    Image.fromarray((number.astype(int)[..., None] >> [16, 8, 0] & 255).astype("u1")).save(
        tmp_path / "a.webp", lossless=True
    )
    info, heights = read(tmp_path / "a.webp")
    assert heights == pytest.approx(HILLS / 2, abs=0.01)
    assert "terrain.encoding" in info["assumed"]
    assert "terrain.encoding" not in read(tmp_path / "a.webp", encoding=name)[0]["assumed"]
    assert "terrain.highest" in read(tmp_path / "a.webp", encoding="grey")[0]["assumed"]


@pytest.mark.parametrize("name", ["a.png", "a.jpg", "16.png"])
def test_eight_bits_leave_no_terraces(tmp_path, name):
    down, across = np.indices((400, 500))
    true = 120 + 25 * np.sin(across / 130) * np.cos(down / 170) + 0.05 * across
    levels = np.round(true).astype("u1")
    Image.fromarray(levels * np.uint16(257) if name == "16.png" else levels).save(tmp_path / name, quality=90)
    heights = read(tmp_path / name, highest=255)[1]
    assert np.abs(heights - true).max() < 1.2
    assert np.percentile(np.abs(np.diff(heights - true)), 99) < 0.08  # Terraces have steps of 1.


@pytest.mark.skipif("FOGVIEWER_TERRAIN_CASES" not in os.environ, reason="FOGVIEWER_TERRAIN_CASES names no folder")
def test_a_folder_of_awkward_files_is_read_rightly():
    folder = Path(os.environ["FOGVIEWER_TERRAIN_CASES"])
    answers = json.loads((folder / "expected.json").read_bytes())
    assert answers
    for name, expected in answers.items():
        info, heights = read(folder / name)
        assert set(expected) <= {*info, "right", "ambiguous", "heights_are_assumed", "summit"}, name
        for key in set(expected) & set(info):
            allowed = [pytest.approx(expected[key], abs=0.01)]
            if count := {"width_m": info["columns"], "depth_m": info["rows"]}.get(key):
                # A size is measured between the outer edges of the outer cells, or between their centres.
                allowed = [pytest.approx(expected[key] * gain, rel=1e-3) for gain in (1, count / (count - 1))]
            excused = expected.get("ambiguous") and CORRECTED_BY[key] in info["assumed"]
            assert info[key] in allowed or excused, (name, key)
        assert "terrain.highest" in info["assumed"] or not expected.get("heights_are_assumed"), name
        south, east = np.array(np.unravel_index(np.nanargmax(heights), heights.shape)) > np.divide(heights.shape, 2)
        assert expected.get("summit") in (None, "NS"[int(south)] + "WE"[int(east)]), name
