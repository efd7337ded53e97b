"""Files that rasterio reads: GeoTIFF, SRTM, ESRI ASCII and PNG."""

import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.errors import NotGeoreferencedWarning, RasterioError
from rasterio.windows import Window

from fogviewer.errors import InputError, PhotographError
from fogviewer.terrain.reading.georeference import ground_steps, height_unit
from fogviewer.terrain.reading.source import Source, check_size

_KINDS = {
    "GTiff": "a TIFF",
    "PNG": "a PNG",
    "AAIGrid": "an ESRI ASCII grid",
    "SRTMHGT": "an SRTM tile under its own name, such as N42E001.hgt",
}
# GDAL opens overview and mask files beside a raster with any driver, VRT included, and so can reach the network.
_ISOLATED = {"GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR", "GDAL_CACHEMAX": 128 * 2**20}


@contextmanager
def open_raster(path: Path, driver: str) -> Iterator[Source]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", NotGeoreferencedWarning)
            # The first opening reads only headers, world files and projections; the second reads the cells.
            with rasterio.Env(), rasterio.open(path, driver=driver) as header:
                check_size(header.height, header.width)
                notes: list[str] = []
                steps = ground_steps(header, notes)
                unit, declared = height_unit(header, notes), bool(header.units[0])
                scale, offset, no_data = header.scales[0] * unit, header.offsets[0] * unit, header.nodata
            with (
                rasterio.Env(**_ISOLATED, GDAL_PNG_WHOLE_IMAGE_OPTIM="NO"),
                rasterio.open(path, driver=driver) as cells,
            ):
                decode, white = _decoder(cells, notes)
                in_metres = (scale, offset) != (1, 0) or declared or (steps is not None and driver != "PNG")

                def read(top: int, count: int) -> np.ndarray:
                    window = Window(0, top, cells.width, count)
                    bands = cells.read(window=window)
                    values = decode(bands).astype(np.float32)
                    if no_data is not None and len(bands) < 3:
                        values[bands[0] == no_data] = np.nan
                    if MaskFlags.per_dataset in cells.mask_flag_enums[0]:
                        values[cells.read_masks(1, window=window) == 0] = np.nan
                    return values if (scale, offset) == (1, 0) else values * scale + offset

                yield Source(cells.height, cells.width, read, steps, None if in_metres else white, notes)
    except RasterioError as error:
        cause = str(error.__cause__ or error).replace(str(path), path.name)
        raise InputError(f"is truncated, damaged, or not {_KINDS[driver]} ({cause})") from None


def _decoder(dataset: Any, notes: list[str]) -> tuple[Callable[[np.ndarray], np.ndarray], float | None]:
    """How to get one value from a pixel's bands, and the value of white if that is only a shade of grey."""
    kind = dataset.dtypes[0]
    if kind.startswith("complex"):
        raise InputError("holds complex numbers, not heights")
    white = {"uint8": 255, "uint16": 65535}.get(kind)
    paletted = dataset.colorinterp[0] == ColorInterp.palette and kind == "uint8"
    if dataset.count > 4:
        raise InputError(f"has {dataset.count} bands, like a satellite photograph; save the heights as one band")
    if not paletted and (dataset.count < 3 or white is None):
        if dataset.count > 1 and dataset.colorinterp[1] != ColorInterp.alpha:
            notes.append(f"Heights are band 1 of {dataset.count}.")
        return lambda bands: bands[0], white

    table = np.array(list(dataset.colormap(1).values())).T if paletted else None

    def colors(bands: np.ndarray) -> np.ndarray:
        return (bands[:3] if table is None else table[:3, bands[0]]).astype(np.float64)

    rows = min(dataset.height, max(16, 2**20 // dataset.width))
    middle = Window(0, (dataset.height - rows) // 2, dataset.width, rows)
    sample = colors(dataset.read(window=middle))[:, dataset.read_masks(1, window=middle) > 0]
    red, green, blue = sample
    if np.array_equal(red, green) and np.array_equal(green, blue):
        return lambda bands: colors(bands)[0], white
    if kind == "uint8" and _are_digits(sample):
        if red.max() <= 2:
            notes.append("Decoded as Terrain-RGB.")
            return lambda bands: np.tensordot([6553.6, 25.6, 0.1], colors(bands), 1) - 10_000, None
        if red.min() >= 84 and red.max() <= 163:  # from the deepest trench to the highest peak
            notes.append("Decoded as Terrarium.")
            return lambda bands: np.tensordot([256, 1, 1 / 256], colors(bands), 1) - 32_768, None
    raise PhotographError(
        "looks like a photograph or a colour map; use a greyscale heightmap, Terrain-RGB or Terrarium"
    )


def _are_digits(colors: np.ndarray) -> bool:
    """In a photograph the channels rise and fall together. Digits do not: one rises as the next rolls over."""
    red, green, blue = np.diff(colors, axis=1)
    return all(a @ b <= 0.3 * np.sqrt((a @ a) * (b @ b)) for a, b in ((red, green), (green, blue)))
