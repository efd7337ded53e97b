"""The kinds of elevation file and image that are read, by the ends of their names."""

import glob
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
    for pattern in ("[!.]*", "[!.]*/[!.]*", "[!.]*/[!.]*/[!.]*"):
        if found := sorted(
            file for file in folder.glob(pattern) if file.suffix.lower() in ELEVATION and file.is_file()
        ):
            return found
    return []
