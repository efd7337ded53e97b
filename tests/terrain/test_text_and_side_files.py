"""Grids that are named .txt, and the files beside a raster that say where it lies."""

import numpy as np
import pytest
from PIL import Image
from rasterio import CRS

from fogviewer import InputError
from fogviewer.settings.linking import terrain_fingerprint
from fogviewer.terrain.reading import read_elevation
from fogviewer.terrain.reading.imagery import read_drape
from tests.terrain.test_downloads import zipped
from tests.terrain.test_reading import HILLS, write

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

WKT = CRS.from_epsg(32632).to_wkt()
TRUE = HILLS[:20, :30] + 0.25
HEADER = "ncols 30\nnrows 20\nxllcorner 500000\nyllcorner 5000000\ncellsize 30\nNODATA_value -9999\n"
BODY = "".join(" ".join(map(str, row)) + "\n" for row in TRUE)
POINTS = "".join(f"{500_015 + 30 * x} {5_000_585 - 30 * y} {z}\n" for (y, x), z in np.ndenumerate(TRUE))
PROSE = {"readme.txt": "Heights of 2020.\n", "LICENCE.TXT": "", "about.txt": HEADER + "Each tile has this header.\n"}


def folder_of(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    return folder


@pytest.mark.parametrize(
    "text",
    [
        HEADER + BODY,
        "\ufeff" + (HEADER.upper() + BODY).replace("\n", "\r\n"),
        HEADER + BODY.replace(".", ","),
        ("  " + HEADER + BODY).replace("\n", "\n  "),
        POINTS,
        "x,y,z\n" + POINTS.replace(" ", ","),
    ],
    ids=["grid", "windows", "decimal commas", "indented", "points", "points with commas"],
)
def test_a_txt_is_read_loose_and_from_among_prose(tmp_path, text):
    files = PROSE | {"data/a.txt": text, "data/a.prj": WKT}
    folder = folder_of(tmp_path / "download", files)
    loose = folder / "data/a.txt"
    for given in (loose, folder, zipped(tmp_path / "a.zip", files), [folder / "readme.txt", loose]):
        elevation = read_elevation(given)
        assert elevation.values == pytest.approx(TRUE)
        assert elevation.extent == pytest.approx((900, 600), rel=1e-3)
        assert elevation.anchor.longitude == pytest.approx(9, abs=0.01)


def test_prose_and_control_points_beside_tiles_change_nothing(tmp_path):
    tiles, others = {"tiles/a.asc": HEADER + BODY}, PROSE | {"control.txt": POINTS, "tiles/more.txt": POINTS}
    before = terrain_fingerprint(folder := folder_of(tmp_path / "download", tiles))
    assert terrain_fingerprint(folder_of(folder, others)) == before
    for given in (folder, zipped(tmp_path / "a.zip", tiles | others)):
        assert read_elevation(given).findings.notes == []
    with pytest.raises(InputError, match="not an ESRI ASCII grid"):
        read_elevation(folder / "readme.txt")


@pytest.mark.parametrize(
    "text", [HEADER.replace("ncols 30", "ncols 29") + BODY, HEADER + BODY.split(" ", 1)[1]], ids=["too many", "too few"]
)
def test_a_grid_that_does_not_match_its_header_is_refused(tmp_path, text):
    with pytest.raises(InputError, match="its header gives"):
        read_elevation(folder_of(tmp_path, {"a.txt": text}) / "a.txt")


@pytest.mark.parametrize(
    ("name", "side", "text"),
    [
        *[
            ("a.tif", "a.tif.aux.xml", f"<PAMDataset><SRS>{srs}</SRS></PAMDataset>")
            for srs in ("junk", WKT[:150], "EPSG:999999", WKT.replace("WGS", "W\xe9"))
        ],
        ("a.png", "a.png.aux.xml", f"<PAMDataset><SRS>{WKT[:150]}"),
        ("a.png", "a.png.aux.xml", "<PAMDataset><GeoTransform>1, 2</GeoTransform></PAMDataset>"),
        ("a.png", "a.pgw", "30\n0\n0\n-30\n"),
        ("a.png", "a.pgw", "30\n0\n0\n-30\neast\n5000000\n"),
        ("a.png", "a.wld", "0\n0\n0\n0\n500000\n5000000\n"),
        ("a.asc", "a.prj", WKT[:150]),
        ("a.asc", "a.prj", WKT.replace("WGS", "W\xe9")),
    ],
    ids=lambda value: value[:24],
)
def test_a_damaged_side_file_is_named(tmp_path, name, side, text):
    write(tmp_path / "a.tif")
    Image.fromarray((HILLS / 8).astype("u1")).save(tmp_path / "a.png")
    (tmp_path / "a.asc").write_text(HEADER + BODY)
    (tmp_path / side).write_text(text, encoding="latin-1")
    with pytest.raises(InputError, match=f"damaged.*remove {side}"):
        read_elevation(tmp_path / name)
    if name != "a.asc":
        with pytest.raises(InputError, match=f"damaged.*remove {side}"):
            read_drape(tmp_path / name, None, None, lambda _: None)


def test_side_files_that_are_not_needed_may_be_damaged(tmp_path):
    folder_of(tmp_path, {"a.prj": "junk", "a.tfw": "junk", "a.tif.aux.xml": "<PAMDataset><Metadata"})
    assert read_elevation(write(tmp_path / "a.tif")).anchor
