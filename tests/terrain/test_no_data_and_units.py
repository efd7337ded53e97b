"""The less usual ways in which tools mark voids, state units and lay out cells."""

import numpy as np
import pytest
import rasterio
from PIL import Image
from rasterio.crs import CRS
from rasterio.enums import ColorInterp

from fogviewer.settings.parameters import Terrain
from fogviewer.terrain.reading import read_elevation
from tests.terrain.test_reading import HILLS, UTM, land, write

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

VOID = np.zeros(HILLS.shape, bool)
VOID[40:44, 60:64] = True


def assert_no_pit(path, unit=1.0):
    assert read_elevation(path).missing == VOID.sum()
    assert (land(path).lowest, land(path).highest) == pytest.approx((HILLS.min() * unit, 2000 * unit), abs=0.1)


def write_bands(path, bands, **options):
    file = rasterio.open(path, "w", "GTiff", 120, 80, len(bands), "EPSG:32632", UTM, "float32", **options)
    file.write(np.array(bands, np.float32))
    return file


@pytest.mark.parametrize("void", [-9999, -32768, 32767])
def test_an_undeclared_void_is_seen_before_the_heights_are_scaled(tmp_path, void):
    values = np.where(VOID, void, HILLS).astype(np.int16)
    assert_no_pit(write(tmp_path / "a.tif", values, band={"scales": 0.1}), 0.1)


def test_no_data_in_a_file_of_several_bands(tmp_path):
    write_bands(tmp_path / "a.tif", [np.where(VOID, -999, HILLS), HILLS, HILLS], nodata=-999).close()
    assert_no_pit(tmp_path / "a.tif")


def test_a_float_alpha_band(tmp_path):
    with write_bands(tmp_path / "a.tif", [HILLS * ~VOID, ~VOID * 255], alpha="yes") as file:
        assert file.colorinterp[1] == ColorInterp.alpha
    assert_no_pit(tmp_path / "a.tif")


def test_a_mask_beside_the_file(tmp_path):
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False), write_bands(tmp_path / "a.tif", [HILLS * ~VOID]) as file:
        file.write_mask(~VOID)
    assert (tmp_path / "a.tif.msk").exists()
    assert_no_pit(tmp_path / "a.tif")


@pytest.mark.parametrize("number", [(HILLS + 10_000) * 10, (HILLS + 32_768) * 256])
def test_black_in_an_encoded_tile_is_a_void(tmp_path, number):
    digits = (number * ~VOID).astype(int)[..., None] >> [16, 8, 0] & 255
    Image.fromarray(digits.astype(np.uint8)).save(tmp_path / "a.png")
    assert_no_pit(tmp_path / "a.png")


@pytest.mark.parametrize(
    "projection",
    [
        CRS.from_user_input("EPSG:26912+6360").to_wkt(version="WKT1_ESRI"),
        "Projection UTM\nZone 12\nDatum NAD83\nZunits FEET\nUnits METERS\nParameters\n",
    ],
)
def test_a_height_unit_in_a_prj_file(tmp_path, projection):
    path = write(tmp_path / "a.asc", driver="AAIGrid")
    path.with_suffix(".prj").write_text(projection)
    assert land(path).highest == pytest.approx(609.6, abs=0.01)


def test_a_float_heightmap_from_0_to_1_has_an_assumed_height(tmp_path):
    Image.fromarray((HILLS / 2000).astype(np.float32)).save(tmp_path / "a.tif")
    assert read_elevation(tmp_path / "a.tif").scale(Terrain()).assumed == ("width", "highest")
    assert land(tmp_path / "a.tif", highest=2000).heights == pytest.approx(HILLS, abs=0.01)


def test_an_array_in_column_order(tmp_path):
    np.save(tmp_path / "a.npy", np.asfortranarray(HILLS))
    assert np.array_equal(land(tmp_path / "a.npy").heights, HILLS)
