"""The kinds of elevation file and image that are read, by the ends of their names."""

import glob
import re
from pathlib import Path

# The only GDAL drivers that are ever asked for. None of them takes its cells from a URL or from a VRT.
DRIVERS = {
    ".tif": ("GTiff",),
    ".tiff": ("GTiff",),
    ".hgt": ("SRTMHGT",),
    ".asc": ("AAIGrid",),
    ".img": ("HFA",),
    ".bil": ("EHdr",),
    ".flt": ("EHdr",),
    ".dem": ("USGSDEM", "EHdr"),
    ".dt0": ("DTED",),
    ".dt1": ("DTED",),
    ".dt2": ("DTED",),
    ".nc": ("netCDF",),
    ".xyz": ("XYZ",),
    ".txt": ("AAIGrid", "XYZ"),
    ".png": ("PNG",),
    ".jpg": ("JPEG",),
    ".jpeg": ("JPEG",),
    ".webp": ("WEBP",),
    ".jp2": ("JP2OpenJPEG",),
}
PICTURES = (".png", ".jpg", ".jpeg", ".webp")  # Their values are shades, and never metres.
RAW = (".raw", ".r16", ".r32")
GRIDS = (*DRIVERS, *RAW, ".npy", ".exr")
ARCHIVES = (".zip", ".gz", ".tgz")
ELEVATION = (*GRIDS, *ARCHIVES)
IMAGES = (".tif", ".tiff", *PICTURES, ".jp2", ".img")
MAX_TILES = 1024

# How a .txt starts if it is a grid. A readme may quote a header, but no rows of numbers follow it there.
_TEXT_GRIDS = {
    "AAIGrid": r"(?i)\s*((ncols|nrows|[xy]llc\w+|cellsize|d[xy]|nodata\w*)[ \t]+\S+\s+){5,8}"
    r"(([-+.\d][-+.,\de]*|nan?|null|#n/a|\*)\s+){3}",
    "XYZ": r"(.*\n)?\s*(([-+]?\d[-+.\deE]*[ \t,;]+){2}[-+]?\d[-+.\deE]*[ \t]*\n\s*){4}",
}


def drivers_of(path: Path) -> tuple[str, ...]:
    """A .txt is known by how it starts, and has none if it is a readme or a licence."""
    if (suffix := path.suffix.lower()) != ".txt":
        return DRIVERS.get(suffix, ())
    with path.open(encoding="utf-8-sig", errors="replace") as text:
        start = text.read(1024)
    return tuple(driver for driver, pattern in _TEXT_GRIDS.items() if re.match(pattern, start))


def is_elevation(path: Path) -> bool:
    if path.suffix.lower() != ".txt":
        return path.suffix.lower() in ELEVATION
    try:
        return path.is_file() and bool(drivers_of(path))
    except OSError:
        return False


def is_point_list(path: Path) -> bool:
    """Beside other elevation files, such a .txt is more likely a survey's control points than a tile."""
    return path.suffix.lower() == ".txt" and drivers_of(path) == ("XYZ",)


def side_suffixes(suffix: str) -> tuple[str, ...]:
    """Of the files beside a grid that give its size on the ground, its units or its voids."""
    suffix = suffix.lower()
    if suffix not in DRIVERS or suffix == ".hgt":
        return ()
    world = f"{suffix[:2]}{suffix[-1]}w", f"{suffix}w", ".wld"
    return (*world, ".prj", ".msk", *[".hdr"] * ("EHdr" in DRIVERS[suffix]))


def with_side_files(path: Path) -> tuple[Path, ...]:
    beside = [
        file
        for file in path.parent.glob(f"{glob.escape(path.stem)}.*")
        if file.stem in (path.stem, path.name) and file.suffix.lower() in side_suffixes(path.suffix) and file.is_file()
    ]
    return path, *sorted(beside, key=lambda file: file.suffix.lower())


def tiles_in(folder: Path) -> list[Path]:
    """Those of the first level that has any, down to three levels: a download often has a folder for each tile."""
    texts: list[Path] = []  # They count only if there are no other tiles.
    for pattern in ("[!.]*", "[!.]*/[!.]*", "[!.]*/[!.]*/[!.]*"):
        found = sorted(file for file in folder.glob(pattern) if is_elevation(file) and file.is_file())
        if tiles := [file for file in found if file.suffix.lower() != ".txt"]:
            return tiles
        texts = texts or [file for file in found if not is_point_list(file)] or found
    return texts
