"""Downloads as they arrive: in any format, in archives, and in tiles."""

import gzip
import io
import shutil
import tarfile
import zipfile

import numpy as np
import pytest
import rasterio
import rasterio.shutil
from PIL import Image
from rasterio import Affine, warp

from fogviewer import InputError, Scene
from fogviewer.cli import main
from fogviewer.settings.parameters import Terrain
from fogviewer.terrain.reading import archives, joining, read_elevation
from tests.terrain.test_reading import HILLS, UTM, write

pytestmark = pytest.mark.filterwarnings("ignore::rasterio.errors.NotGeoreferencedWarning")

DEGREES = Affine(0.01, 0, 8, 0, -0.01, 47)
SMALL = ["--size", "48x32", "--samples", "1"]


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return path


def tiles(folder, overlap=0):
    folder.mkdir(exist_ok=True)
    for top, left in [(0, 0), (0, 50), (37, 0), (37, 50)]:
        part = HILLS[top : 80 if top else 37 + overlap, left : 120 if left else 50 + overlap]
        write(
            folder / f"{top}_{left}.tif", part, "EPSG:4326", Affine(0.01, 0, 8 + left / 100, 0, -0.01, 47 - top / 100)
        )
    return sorted(folder.iterdir())


@pytest.mark.parametrize(
    ("name", "driver"), [("a.img", "HFA"), ("a.bil", "EHdr"), ("a.flt", "EHdr"), ("a.nc", "netCDF"), ("a.xyz", "XYZ")]
)
def test_each_format_loads_loose_and_from_a_zip(tmp_path, name, driver):
    (folder := tmp_path / "loose").mkdir()
    rasterio.shutil.copy(write(tmp_path / "a.tif", HILLS.astype("f4")), folder / name, driver)
    files = {f"deep/er/{file.name}": file.read_bytes() for file in folder.iterdir()} | {"__MACOSX/._a.tif": "x"}
    for path in (folder / name, zipped(tmp_path / "a.zip", files | {"readme.txt": "x"})):
        elevation = read_elevation(path)
        assert np.array_equal(elevation.values, HILLS)
        assert elevation.extent == pytest.approx((3600, 2400), rel=1e-3)


def as_usgs_dem(path, heights):
    """Newer releases of GDAL cannot write one. It is a header, then each column from south to north."""

    def reals(*values, width=24):
        return "".join(f"{value:{width}.{width - 8}E}" for value in values)

    def whole(*values):
        return "".join(f"{value:6}" for value in values)

    west, south = 8 * 3600, 46 * 3600  # arc seconds
    corners = reals(west, south, west, south + 3600, west + 3600, south + 3600, west + 3600, south)
    header = " " * 144 + whole(1, 1, 0, 0) + reals(*[0] * 15) + whole(3, 2, 4) + corners + reals(0, 2000, 0)
    records = [header + whole(0) + reals(30, 30, 1, width=12) + whole(1, 121)]
    for at, column in enumerate(heights.T):
        records.append(whole(1, at + 1, 121, 1) + reals(west + 30 * at, south, 0, 0, 2000) + whole(*column[::-1]))
    path.write_text("".join(record.ljust(1024) for record in records))


@pytest.mark.parametrize("name", ["a.dt0", "a.dem"])
def test_formats_that_cover_a_degree(tmp_path, name):
    heights = np.pad(HILLS, ((0, 41), (0, 1)), "reflect").astype("i2")
    source = write(tmp_path / "a.tif", heights, "EPSG:4326", Affine(1 / 120, 0, 8 - 1 / 240, 0, -1 / 120, 47 + 1 / 240))
    rasterio.shutil.copy(source, tmp_path / "a.dt0", "DTED")
    as_usgs_dem(tmp_path / "a.dem", heights)
    elevation = read_elevation(tmp_path / name)
    assert np.array_equal(elevation.values, heights)
    assert elevation.anchor[:2] == pytest.approx((46.5, 8.5), abs=0.01)


def test_a_netcdf_of_several_variables_gives_its_heights(tmp_path):
    with rasterio.open(tmp_path / "a.tif", "w", "GTiff", 120, 80, 2, "EPSG:4326", DEGREES, "float32") as file:
        file.write(np.array([HILLS * 0, HILLS], "f4"))
        for band, name in enumerate(("source_id", "elevation"), 1):
            file.update_tags(band, NETCDF_VARNAME=name)
    rasterio.shutil.copy(tmp_path / "a.tif", tmp_path / "a.nc", "netCDF")
    assert np.array_equal(read_elevation(tmp_path / "a.nc").values, HILLS)


def test_gzip_tar_and_archives_within_archives(tmp_path):
    content = write(tmp_path / "a.tif").read_bytes()
    (tmp_path / "a.tif.gz").write_bytes(gzip.compress(content))
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as tar:
        tar.add(tmp_path / "a.tif", "../../out/a.tif")
    zipped(tmp_path / "a.zip", {"a.tif.gz": gzip.compress(content)})
    counts = write(tmp_path / "num.tif", HILLS * 0 + 3).read_bytes()
    Image.new("L", (9, 9)).save(preview := io.BytesIO(), "JPEG")
    zipped(tmp_path / "b.zip", {"x_num.tif": counts, "x_dem.tif": content, "x.jpg": preview.getvalue()})
    for name in ("a.tif.gz", "a.tar.gz", "a.zip", "b.zip"):
        assert np.array_equal(read_elevation(tmp_path / name).values, HILLS), name


def test_a_bad_archive_is_named(tmp_path, monkeypatch):
    content = write(tmp_path / "a.tif").read_bytes()
    (tmp_path / "cut.tif.gz").write_bytes(gzip.compress(content)[:5000])
    (tmp_path / "cut.zip").write_bytes(zipped(tmp_path / "a.zip", {"a.tif": content}).read_bytes()[:5000])
    zipped(tmp_path / "vrt.zip", {"a.vrt": "<VRTDataset/>"})
    zipped(tmp_path / "disguised.zip", {"a.tif": '<VRTDataset rasterXSize="9" rasterYSize="9"/>'})
    causes = {
        "cut.tif.gz": "truncated",
        "cut.zip": "truncated",
        "vrt.zip": "no elevation",
        "disguised.zip": "not a TIFF",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=f"{name}: .*{cause}"):
            read_elevation(tmp_path / name)
    monkeypatch.setattr(archives, "MAX_UNPACKED", 30_000)
    (tmp_path / "lying.tif.gz").write_bytes(
        gzip.compress(content) + gzip.compress(b"x")
    )  # It states only the last size.
    for name in ("a.zip", "lying.tif.gz"):
        with pytest.raises(InputError, match="unpacks to over"):
            read_elevation(tmp_path / name)


def test_a_vrt_cannot_pose_as_a_side_file(tmp_path):
    (tmp_path / "a.aux").write_text("EHFA_HEADER_TAG<VRTDataset/>")
    with pytest.raises(InputError, match=r"remove a\.aux"):
        read_elevation(write(tmp_path / "a.tif"))


@pytest.mark.parametrize("overlap", [0, 1, 6])
def test_tiles_join_with_no_seam_as_a_folder_a_list_or_an_archive(tmp_path, overlap):
    files = tiles(tmp_path / "tiles", overlap)
    whole = read_elevation(write(tmp_path / "a.tif", crs="EPSG:4326", transform=DEGREES))
    archive = zipped(tmp_path / "a.zip", {file.name: file.read_bytes() for file in files})
    for given in (tmp_path / "tiles", files[::-1], archive):
        joined = read_elevation(given)
        assert np.array_equal(joined.values, HILLS)
        assert joined.extent == pytest.approx(whole.extent)


def test_reduced_tiles_equal_the_reduced_whole_and_an_absent_one_is_not_invented(tmp_path, monkeypatch):
    monkeypatch.setattr(joining, "WHOLE_SIDE", 100)
    monkeypatch.setattr(joining, "REDUCED_SIDE", 40)
    monkeypatch.setattr(joining, "_STRIP_CELLS", 500)
    files = tiles(tmp_path)
    assert read_elevation(files).values == pytest.approx(HILLS.reshape(40, 2, 40, 3).mean(axis=(1, 3)))
    assert np.isnan(read_elevation(files[:3]).values[20:, 18:]).all()


def test_tiles_of_other_cells_and_coordinate_systems_join(tmp_path):
    def slope(path, crs, transform, shape):
        down, across = np.indices(shape) + 0.5
        x, y = warp.transform(
            crs, "EPSG:32632", (transform.c + across * transform.a).ravel(), (transform.f + down * transform.e).ravel()
        )
        return write(
            path, (1000 + 0.1 * (np.array(x) - 5e5) + 0.05 * (5e6 - np.array(y))).reshape(shape), crs, transform
        )

    (west,), (north,) = warp.transform("EPSG:32632", "EPSG:4326", [499_900], [5_000_000])
    files = [
        slope(tmp_path / "a.tif", "EPSG:32632", UTM, (80, 60)),
        slope(tmp_path / "b.tif", "EPSG:4326", Affine(6e-4, 0, west, 0, -4e-4, north), (54, 40)),
    ]
    values = read_elevation(files).values[2:-2, :-2]
    assert values.shape[1] > 110
    assert np.diff(values) == pytest.approx(3, abs=0.7)
    assert np.diff(values, axis=0) == pytest.approx(1.5, abs=0.7)


def test_tiles_with_no_place_are_refused_by_name(tmp_path):
    np.save(tmp_path / "b.npy", HILLS)
    with pytest.raises(InputError, match=r"b\.npy does not say where it lies"):
        read_elevation([write(tmp_path / "a.tif"), tmp_path / "b.npy"])


def test_a_crop_reads_only_its_part(tmp_path):
    files = tiles(tmp_path)
    assert np.array_equal(read_elevation(files, Terrain(crop=(8.4, 46.5, 8.7, 46.9))).values, HILLS[10:50, 40:70])
    files[0].write_bytes(files[0].read_bytes()[:1000])  # Its cells are gone, but are not needed.
    assert np.array_equal(read_elevation(files, Terrain(crop=(8.6, 40, 170, 46.5))).values, HILLS[50:, 60:])
    with pytest.raises(InputError, match=r"outside terrain\.crop.*\[8\.0000, 46\.2000, 9\.2000, 47\.0000\]"):
        read_elevation(files, Terrain(crop=(46.5, 8.4, 46.9, 8.7)))


def test_a_crop_opens_a_file_that_is_past_the_limit_and_crosses_the_date_line(tmp_path):
    transform, options = Affine(0.004, 0, 0, 0, -0.004, 90), {"sparse_ok": True, "tiled": True}
    with rasterio.open(
        tmp_path / "a.tif", "w", "GTiff", 90_000, 45_000, 1, "EPSG:4326", transform, "int16", **options
    ) as file:
        file.write(HILLS.astype("i2"), 1, window=((22_500, 22_580), (44_950, 45_070)))
    elevation = read_elevation(tmp_path / "a.tif", Terrain(crop=(179.8, -0.32, -179.72, 0)))
    assert np.array_equal(elevation.values, HILLS)


def test_reading_tells_its_progress_and_can_be_cancelled(tmp_path):
    told, files = [], tiles(tmp_path)
    read_elevation(files, Terrain(keep_spikes=True), told.append)
    assert told == sorted(told)
    assert 0.5 < told[-1] < 1
    with pytest.raises(ZeroDivisionError):
        read_elevation(files, progress=lambda done: done > 0.3 and 1 / 0)


@pytest.mark.parametrize("as_folder", [False, True])
def test_a_picture_finds_its_tiles_again_and_knows_if_one_has_changed(tmp_path, capsys, as_folder):
    files = tiles(tmp_path / "secret")
    given = [word for file in ([tmp_path / "secret"] if as_folder else files) for word in ("--terrain", str(file))]
    assert main(["render", "classic", *given, "-o", str(tmp_path / "out/a.png"), *SMALL]) == 0
    assert "Joined from 4 tiles" in capsys.readouterr().err
    assert as_folder or b"secret" not in (tmp_path / "out/a.png").read_bytes()
    scene = Scene.load(tmp_path / "out/a.png")
    assert scene.terrain.files == tuple(given[1::2])
    scene.save(tmp_path / "secret.json")
    assert Scene.load(tmp_path / "secret.json") == scene
    assert main(["info", *given[1::2]]) == 0
    assert '"columns": 120' in capsys.readouterr().out
    shutil.copy(files[0], files[1])
    assert main(["render", str(tmp_path / "out/a.png"), "-o", str(tmp_path / "b.png"), *SMALL]) == 1
