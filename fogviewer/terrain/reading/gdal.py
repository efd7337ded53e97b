"""Opening a raster with GDAL: only that local file, in bounded memory, whatever else is installed."""

import glob
import struct
import tempfile
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from rasterio import env
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.windows import Window

from fogviewer.errors import InputError

# GDAL opens overview and mask files beside a raster with any driver, VRT included, and so can reach the network.
_ISOLATED = {
    "GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR",
    "GDAL_CACHEMAX": 128 * 2**20,
    "GDAL_PNG_WHOLE_IMAGE_OPTIM": "NO",
}
_KINDS = {
    "GTiff": "a TIFF",
    "AAIGrid": "an ESRI ASCII grid",
    "SRTMHGT": "an SRTM tile under its own name, such as N42E001.hgt",
}
_NO_MEMORY = ("cannot allocate", "out of memory", "no space for")  # in GDAL's and libtiff's words
_LARGE_BLOCK = 100e6  # bytes, unpacked
_LARGEST_BLOCK = 550e6  # bytes that must be in memory at once, packed and unpacked
_TIFF_CODECS = {"LZW": 5, "DEFLATE": 8, "PACKBITS": 32773, "LZMA": 34925, "ZSTD": 50000}
_SPLIT_ROWS = 2000  # GDAL reads a strip of bytes row by row if it is taller than this.


@contextmanager
def session(path: Path, driver: str) -> Iterator[Path]:
    """Yields a path for GDAL to open the file by, and explains whatever GDAL raises."""
    with warnings.catch_warnings(), rasterio.Env(), _nameable(path.absolute()) as name:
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


@contextmanager
def isolated(path: Path, driver: str) -> Iterator[Any]:
    """The dataset, for reading its cells."""
    with rasterio.Env(**_ISOLATED), rasterio.open(path, driver=driver) as dataset:
        yield dataset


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


def row_reader(dataset: Any, files: ExitStack) -> Callable[[int, int], np.ndarray]:
    """From a first row and a count to bands x rows x columns. GDAL itself unpacks a whole block for any part of it."""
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
        return _strip_reader(dataset, structure, files)
    return lambda top, count: dataset.read(window=Window(0, top, dataset.width, count))


def _first_block(dataset: Any, what: str) -> int:
    return int(dataset.get_tag_item(f"BLOCK_{what}_0_0", "TIFF", bidx=1) or 0)


def _strip_reader(dataset: Any, structure: dict[str, str], files: ExitStack) -> Callable[[int, int], np.ndarray]:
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

    def read(top: int, count: int) -> np.ndarray:
        data = as_bytes.read(1, window=Window(0, top, width, count))
        match structure.get("PREDICTOR"):
            case "2":  # Each sample is the difference from its band's last.
                differences = data.view(f"{order}u{kind.itemsize}").reshape(count, columns, bands)
                samples = differences.cumsum(axis=1, dtype=f"u{kind.itemsize}").view(kind)
            case "3":  # So is each byte, and a row holds all its first bytes, then all its second bytes, and so on.
                planes = data.reshape(count, -1, bands).cumsum(axis=1, dtype=np.uint8).reshape(count, kind.itemsize, -1)
                samples = np.ascontiguousarray(planes.transpose(0, 2, 1)).view(kind.newbyteorder(">"))
            case _:
                samples = data.view(kind.newbyteorder("<" if order == "<" else ">"))
        return samples.reshape(count, columns, bands).transpose(2, 0, 1)

    return read
