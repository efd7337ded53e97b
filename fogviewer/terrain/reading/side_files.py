"""The files beside a raster that say where it lies. GDAL passes over a damaged one, or fails later on."""

import re
from pathlib import Path
from typing import Any

import numpy as np
from rasterio import CRS
from rasterio.errors import CRSError

from fogviewer import formats
from fogviewer.errors import InputError

_USE_PRJ = ("AAIGrid", "EHdr", "XYZ")
_USE_WORLD_FILES = ("GTiff", "PNG", "JPEG", "WEBP", "JP2OpenJPEG")
_UNKNOWN_SYSTEM = r"\s*(\{[-\w]+\}\s*)?"  # ArcGIS writes a GUID for none.
_SIX_NUMBERS = r"\s*([-+]?[.,]?\d[-+.,\deE]*(\s+|$)){6}"
_LONGEST = 2**20  # characters that are read of one


def check(dataset: Any, path: Path) -> None:
    """Refuses a raster whose place was lost with a side file."""
    transform = dataset.transform
    placed = not (transform.is_identity or transform.is_degenerate) and np.isfinite(transform[:6]).all()
    if (aux := Path(f"{path}.aux.xml")).is_file():
        if not dataset.crs and re.search(r"<SRS[^>/]*>\s*[^<\s]", _text(aux)):
            raise _damaged(aux, "its <SRS> cannot be read as a coordinate system")
        if not placed and "<GeoTransform" in _text(aux) and not _is_identity(aux):
            raise _damaged(aux, "its <GeoTransform> is not the six numbers of a grid")
    if dataset.driver in _USE_WORLD_FILES and not (placed and dataset.crs and dataset.driver == "GTiff"):
        for file in _beside(path, *formats.side_suffixes(path.suffix)[:3]):
            if not (placed and re.match(_SIX_NUMBERS, _text(file))):
                raise _damaged(file, "a world file is six numbers, one on each line, and its cells have a size")


def crs_of(dataset: Any) -> Any:
    """GDAL reads no .prj for x, y and z, or one that starts with a byte order mark."""
    if dataset.crs or dataset.driver not in _USE_PRJ:
        return dataset.crs or None
    for file in _beside(Path(dataset.name), ".prj"):
        if not re.fullmatch(_UNKNOWN_SYSTEM, text := _text(file)):
            try:
                return CRS.from_wkt(text)
            except CRSError:
                raise _damaged(file, "it cannot be read as a coordinate system") from None
    return None


def undecodable(path: Path) -> InputError:
    for file in (*_beside(path, ".prj"), Path(f"{path}.aux.xml")):
        if file.is_file() and "\ufffd" in _text(file):
            return _damaged(file, "its text is not UTF-8")
    return InputError("names its coordinate system in text that is not UTF-8; assign it one again")


def _is_identity(aux: Path) -> bool:
    """Tools write this for a picture that lies nowhere."""
    numbers = re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", _text(aux).partition("<GeoTransform")[2].partition("<")[0])
    return list(map(float, numbers)) == [0, 1, 0, 0, 0, 1]


def _beside(path: Path, *suffixes: str) -> list[Path]:
    files = (path.with_suffix(spelling) for suffix in suffixes for spelling in (suffix, suffix.upper()))
    return [file for file in files if file.is_file()]


def _text(file: Path) -> str:
    with file.open(encoding="utf-8-sig", errors="replace") as text:
        return text.read(_LONGEST)


def _damaged(file: Path, cause: str) -> InputError:
    return InputError(f"has a damaged file beside it: {cause}; repair or remove {file.name}")
