"""A guess never overrules a file that makes sense."""

import numpy as np
import pytest
from rasterio import Affine

from fogviewer.terrain.reading import read_elevation
from tests.terrain.test_guesses import read
from tests.terrain.test_reading import FOOT, write

ROWS, COLUMNS = np.indices((128, 128))
RADIUS = np.hypot(ROWS - 64, COLUMNS - 64)
ROUGH = np.random.default_rng(0).random(ROWS.shape)
GROUND = 30 + 0.02 * COLUMNS + 0.1 * ROUGH
ROOFS = np.random.default_rng(1).uniform(10, 52, (16, 16)).repeat(8, 0).repeat(8, 1)
BUILT = (ROWS % 8 < 6) & (COLUMNS % 8 < 6)
SENSIBLE = {
    "city": 30 + ROOFS * BUILT,
    "skyscrapers": GROUND + 8 * ROOFS * BUILT,
    "small tile": (GROUND + ROOFS * BUILT)[:16, :16],
    "forest": 400 + 45 * ROUGH,
    "quarry": 200 + 15 * (RADIUS // 6) + ROUGH,
    "cliff": 1200 + 3.5 * COLUMNS + ROUGH,
    "level pit below the sea": np.where(RADIUS < 30, -35, GROUND),
    "level pit at the edge": np.where(COLUMNS < 30, -35, GROUND),
    "dry dock": np.where(RADIUS < 30, -9, GROUND),
    "roof at 255": np.where(RADIUS < 10, 255, GROUND),
    "roof at 999": np.where(RADIUS < 10, 999, GROUND + 900),
    "mast": GROUND + 620 * (RADIUS == 0),
    "chimney": GROUND + 380 * ((ROWS == 9) & (COLUMNS // 2 == 9)),
    "light well": GROUND + 180 * ((RADIUS > 0) & (RADIUS < 5)),
    "marsh": 0.02 + 0.96 * ROUGH,
    "hill from 0 to 255": 255 * COLUMNS / 127,
}


def cells(size, west=500_000, north=5_000_000):
    return Affine(size, 0, west, 0, -size, north)


@pytest.mark.parametrize("cell", [0.5, 1, 5])
@pytest.mark.parametrize("name", SENSIBLE)
def test_ordinary_heights_are_read_as_they_stand(tmp_path, name, cell):
    true = SENSIBLE[name].astype("f4")
    info, heights = read(write(tmp_path / "a.tif", true, transform=cells(cell)))
    assert heights == pytest.approx(true, abs=1e-3)
    assert (info["nodata_cells"], info["assumed"]) == (0, [])


def test_bytes_that_nearly_fill_their_range_are_metres(tmp_path):
    info, _ = read(write(tmp_path / "a.tif", (2 + 251 * COLUMNS // 127).astype("u1")))
    assert (info["lowest_m"], info["highest_m"]) == (2, 253)


def test_a_chimney_is_measured_in_metres_whatever_the_unit(tmp_path):
    true = GROUND + 200 * (RADIUS == 0)
    feet = write(tmp_path / "a.tif", true / FOOT, band={"units": "ft"})
    scaled = write(tmp_path / "b.tif", np.round(true * 100).astype("i4"), band={"scales": 0.01})
    for path in (feet, scaled):
        assert read(path)[1] == pytest.approx(true, abs=0.01)


def test_small_cells_still_lose_what_nothing_built_could_be(tmp_path):
    spiky = GROUND + 500
    spiky[9, 9], spiky[40, 40] = 2500, 200
    assert read(write(tmp_path / "a.tif", spiky, transform=cells(1)))[1] == pytest.approx(GROUND + 500, abs=0.2)


def test_centimetres_that_would_be_walls_of_kilometres_are_not_metres(tmp_path):
    true = 10 + 0.5 * COLUMNS + ROUGH
    info, heights = read(write(tmp_path / "a.tif", true * 100, transform=cells(2)))
    assert (heights, info["assumed"]) == (pytest.approx(true, abs=0.01), ["terrain.height_unit"])


@pytest.mark.parametrize("crs", [None, 'LOCAL_CS["site",UNIT["metre",1]]'])
@pytest.mark.parametrize(("cell", "true"), [(0.5, GROUND + 4 * ROOFS * BUILT), (0.02, GROUND / 5)])
def test_a_site_survey_near_its_origin_is_not_in_degrees(tmp_path, crs, cell, true):
    info, heights = read(write(tmp_path / "a.tif", true, crs, cells(cell, 10, 80)))
    assert info["width_m"] == pytest.approx(128 * cell)
    assert heights == pytest.approx(true, abs=1e-3)


INLAND = np.maximum(56 - RADIUS, 0)  # cells from the outline
SCATTER = np.random.default_rng(2).lognormal(0, 1, ROWS.shape)


@pytest.mark.parametrize(
    ("heights", "cell", "coast"),
    [
        (25 * SCATTER + 30 * np.floor(INLAND), 1000, True),
        (25 + 30 * np.floor(INLAND), 1000, True),
        (12 * SCATTER + 8 * np.floor(INLAND), 250, True),
        (25 + 30 * np.floor(INLAND), 30, False),  # a hill above a plain
        (20 + 10 * ROUGH, 1000, False),  # a low plain
        (5 + 0.5 * COLUMNS + ROUGH, 1000, False),  # a plain that falls toward a distant sea
        (150 + 30 * INLAND + ROUGH, 1000, False),
        (250 + 30 * INLAND + ROUGH, 10_000, False),
    ],
)
def test_land_clipped_to_its_coast_has_a_sea_and_a_district_has_none(tmp_path, heights, cell, coast):
    path = write(tmp_path / "a.tif", np.where(RADIUS < 56, heights, -9999), transform=cells(cell), nodata=-9999)
    assert read_elevation(path).coast == coast
