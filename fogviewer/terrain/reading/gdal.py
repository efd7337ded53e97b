"""Opening a raster with GDAL: only that local file, in bounded memory, whatever else is installed."""

import glob
import struct
import tempfile
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial, reduce
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from rasterio import env
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.io import DatasetReader
from rasterio.windows import Window

from fogviewer.errors import InputError
from fogviewer.formats import PICTURES, drivers_of
from fogviewer.terrain.reading import side_files
from fogviewer.terrain.reading.source import sliced

# GDAL opens overview and mask files beside a raster with any driver, VRT included, and so can reach the network.
_ISOLATED = {
    "GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR",
    "GDAL_CACHEMAX": 128 * 2**20,
    "GDAL_PNG_WHOLE_IMAGE_OPTIM": "NO",
}
_OFFLINE = {"CPL_VSIL_CURL_ALLOWED_FILENAME": "none"}
_KINDS = {
    "GTiff": "a TIFF",
    "AAIGrid": "an ESRI ASCII grid",
    "SRTMHGT": "an SRTM tile under its own name, such as N42E001.hgt",
    "HFA": "an ERDAS Imagine file",
    "EHdr": "an ESRI grid with its .hdr beside it",
    "USGSDEM": "a USGS DEM, or a grid with its .hdr beside it",
    "XYZ": "a regular grid of x, y and z, in order of rows or columns",
}
_NO_MEMORY = ("cannot allocate", "out of memory", "no space for")  # in GDAL's and libtiff's words
_LARGE_BLOCK = 100e6  # bytes, unpacked
_LARGEST_BLOCK = 550e6  # bytes that must be in memory at once, packed and unpacked
_TIFF_CODECS = {"LZW": 5, "DEFLATE": 8, "PACKBITS": 32773, "LZMA": 34925, "ZSTD": 50000}
_SPLIT_ROWS = 2000  # GDAL reads a strip of bytes row by row if it is taller than this.


ReadBands = Callable[[range, range], np.ndarray]  # rows and columns, to bands x rows x columns


@contextmanager
def session(path: Path, driver: str = "") -> Iterator[Path]:
    """Yields a path for GDAL to open the file by, and explains whatever GDAL raises."""
    driver = driver or drivers_of(path)[0]
    with warnings.catch_warnings(), rasterio.Env(**_OFFLINE), _nameable(path.absolute()) as name:
        warnings.simplefilter("ignore", NotGeoreferencedWarning)
        # PostGIS and QGIS point PROJ_LIB at tables of another version, which the wheel's own PROJ cannot read.
        if tables := env.PROJDataFinder().search_wheel():
            env.set_proj_data_search_path(tables)
        try:
            yield name
        except RasterioError as error:
            cause = str(error.__cause__ or error).replace(str(name), name.name)
            chain = "".join(traceback.format_exception(error, limit=0)).lower()
            if any(words in chain for words in _NO_MEMORY):
                raise InputError("needs more memory than is free") from None
            raise InputError(f"is truncated, damaged, or not {_KINDS.get(driver, f'a {driver}')} ({cause})") from None


def opened(path: Path, variable: str = "") -> Any:
    """The dataset with its side files, for reading its header."""
    for aux in (name + suffix for name in (str(path), str(path.with_suffix(""))) for suffix in (".aux", ".AUX")):
        # GDAL gives a file that starts so to any driver. In a real one the tag is followed by a zero.
        with suppress(OSError), Path(aux).open("rb") as file:
            if (tag := file.read(16)).upper().startswith(b"EHFA_HEADER_TAG") and not tag.endswith(b"\0"):
                raise InputError(f"has a damaged file beside it; remove {Path(aux).name}")
    # Pictures are often saved under another picture's suffix.
    drivers = ("PNG", "JPEG", "WEBP") if path.suffix.lower() in PICTURES else drivers_of(path)
    with ExitStack() as on_error:
        try:
            dataset = on_error.enter_context(DatasetReader(_named(path, variable), driver=list(drivers)))
            side_files.check(dataset, path)
        except UnicodeDecodeError:
            raise side_files.undecodable(path) from None
        on_error.pop_all()
    return dataset


@contextmanager
def isolated(path: Path, driver: str, variable: str = "", **options: str) -> Iterator[Any]:
    """The dataset, for reading its cells."""
    # An ESRI grid cannot be opened without its side files, so it is never asked for a mask.
    sees_side_files = {"GDAL_DISABLE_READDIR_ON_OPEN": "FALSE"} if driver == "EHdr" else {}
    with (
        rasterio.Env(**_ISOLATED | sees_side_files),
        rasterio.open(_named(path, variable), driver=driver, **options) as dataset,
    ):
        yield dataset


def _named(path: Path, variable: str) -> Path | str:
    return f'NETCDF:"{path}":{variable}' if variable else path


def masks(dataset: Any, path: Path, files: ExitStack) -> list[ReadBands]:
    """Readers of whatever is 0 where there is no data."""
    readers = []
    if dataset.colorinterp[-1] == ColorInterp.alpha:
        readers.append(partial(dataset.read, dataset.count))
    elif dataset.driver == "GTiff" and MaskFlags.per_dataset in dataset.mask_flag_enums[0]:
        readers.append(partial(dataset.read_masks, 1))
    if (sidecar := Path(f"{path}.msk")).is_file():
        mask = files.enter_context(rasterio.open(sidecar, driver="GTiff"))
        if mask.shape != dataset.shape:
            raise InputError(f"has a mask of another size beside it; remove {sidecar.name}")
        readers.append(partial(mask.read, 1))
    return [partial(_windowed, read) for read in readers]


def _windowed(read: Callable[..., np.ndarray], rows: range, columns: range) -> np.ndarray:
    return read(window=Window(columns.start, rows.start, len(columns), len(rows)))


def block_means(bands: np.ndarray, step: int) -> np.ndarray:
    """Of bands x rows x columns, over squares of `step` cells. Rows and columns that are left over are dropped."""
    count, rows, columns = bands.shape
    bands = bands[:, : rows // step * step, : columns // step * step]
    by_rows = bands.reshape(count, rows // step, step, -1).sum(2, np.uint32 if bands.dtype.kind == "u" else np.float32)
    return np.multiply(reduce(np.add, (by_rows[..., first::step] for first in range(step))), 1 / step**2, dtype="f4")


@contextmanager
def _nameable(path: Path) -> Iterator[Path]:
    """GDAL takes only UTF-8 names. A file with another is reached through links, to it and to its side files."""

    def plain(name: object) -> str:
        return str(name).encode(errors="replace").decode().replace("?", "_")

    if not any("\ud800" <= character <= "\udfff" for character in str(path)):
        yield path
        return
    with tempfile.TemporaryDirectory() as folder:
        for file in path.parent.glob(f"{glob.escape(path.stem)}.*"):
            Path(folder, plain(file.name)).symlink_to(file)
        yield Path(folder, plain(path.name))


def row_reader(dataset: Any, files: ExitStack, indexes: list[int] | None = None) -> ReadBands:
    """Of all the bands, or of those with these numbers. GDAL itself unpacks a whole block for any part of it."""
    (rows, columns), kind = dataset.block_shapes[0], np.dtype(dataset.dtypes[0])
    structure = dataset.tags(ns="IMAGE_STRUCTURE")
    bands = dataset.count if structure.get("INTERLEAVE") == "PIXEL" else 1
    size, packed = rows * columns * kind.itemsize * bands, _first_block(dataset, "SIZE")
    one_strip = (rows, columns, bands) == (*dataset.shape, dataset.count) and rows > _SPLIT_ROWS
    plain = structure.get("COMPRESSION") in _TIFF_CODECS and "NBITS" not in dataset.tags(1, ns="IMAGE_STRUCTURE")
    streamed = size > _LARGE_BLOCK and one_strip and plain
    if (needed := packed + (0 if streamed else size)) > _LARGEST_BLOCK:
        raise InputError(
            f"is stored in blocks of {needed / 1e6:,.0f} MB, past the limit of {_LARGEST_BLOCK / 1e6:.0f} MB; "
            "save it in tiles, as gdal_translate -co TILED=YES does"
        )
    if streamed:
        return _strip_reader(dataset, structure, files, np.subtract(indexes or dataset.indexes, 1))
    return partial(_windowed, partial(dataset.read, indexes))


def _first_block(dataset: Any, what: str) -> int:
    return int(dataset.get_tag_item(f"BLOCK_{what}_0_0", "TIFF", bidx=1) or 0)


def _strip_reader(dataset: Any, structure: dict[str, str], files: ExitStack, wanted: np.ndarray) -> ReadBands:
    """GDAL streams a single strip only if it holds bytes. So copy it, still packed, under a header that says so."""
    start, length, bands = _first_block(dataset, "OFFSET"), _first_block(dataset, "SIZE"), dataset.count
    kind, (rows, columns) = np.dtype(dataset.dtypes[0]), dataset.shape
    codec, width = _TIFF_CODECS[structure["COMPRESSION"]], columns * bands * kind.itemsize
    # Width, height, bits, compression, black is zero, the strip's offset, its rows and its length.
    tags = {256: width, 257: rows, 258: 8, 259: codec, 262: 1, 273: 256, 278: rows, 279: length}
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, min(value, 2**32 - 1)) for tag, value in tags.items())
    copy = Path(files.enter_context(tempfile.TemporaryDirectory()), "bytes.tif")
    with Path(dataset.name).open("rb") as source, copy.open("wb") as out:
        order = "<" if source.read(2) == b"II" else ">"
        out.write((struct.pack("<2sHIH", b"II", 42, 8, len(tags)) + entries).ljust(256, b"\0"))
        source.seek(start)
        for _ in range(0, length, 2**22):
            out.write(source.read(2**22))
    as_bytes = files.enter_context(isolated(copy, "GTiff"))

    def read(down: range, across: range) -> np.ndarray:
        data, count = as_bytes.read(1, window=Window(0, down.start, width, len(down))), len(down)
        match structure.get("PREDICTOR"):
            case "2":  # Each sample is the difference from its band's last.
                differences = data.view(f"{order}u{kind.itemsize}").reshape(count, columns, bands)
                samples = differences.cumsum(axis=1, dtype=f"u{kind.itemsize}").view(kind)
            case "3":  # So is each byte, and a row holds all its first bytes, then all its second bytes, and so on.
                planes = data.reshape(count, -1, bands).cumsum(axis=1, dtype=np.uint8).reshape(count, kind.itemsize, -1)
                samples = np.ascontiguousarray(planes.transpose(0, 2, 1)).view(kind.newbyteorder(">"))
            case _:
                samples = data.view(kind.newbyteorder("<" if order == "<" else ">"))
        return samples.reshape(count, columns, bands).transpose(2, 0, 1)[wanted, :, sliced(across)]

    return read
