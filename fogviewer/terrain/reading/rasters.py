"""Files that rasterio reads: GeoTIFF, SRTM, ESRI ASCII and PNG."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.windows import Window

from fogviewer.errors import InputError, PhotographError
from fogviewer.terrain.reading import gdal
from fogviewer.terrain.reading.georeference import declared_unit, ground_steps, height_unit
from fogviewer.terrain.reading.source import Source, check_size

_SENTINELS: tuple[int, ...] = (-9999, -32_767, -32_768, -99_999)  # no-data that a scale would disguise as a height


@contextmanager
def open_raster(file: Path, driver: str) -> Iterator[Source]:
    with gdal.session(file, driver) as path, ExitStack() as files:
        # The first opening reads only headers, world files and projections; the second reads the cells.
        with rasterio.open(path, driver=driver) as header:
            check_size(header.height, header.width)
            notes: list[str] = []
            steps, declared = ground_steps(header, notes), declared_unit(header)
            unit = height_unit(header, declared, notes)
            scale, offset, no_data = header.scales[0] * unit, header.offsets[0] * unit, header.nodata
        cells = files.enter_context(gdal.isolated(path, driver))
        if cells.dtypes[0].startswith("complex"):
            raise InputError("holds complex numbers, not heights")
        read_rows = gdal.row_reader(cells, files)
        decode, white, used = _decoder(cells, notes)
        masks = _masks(cells, Path(f"{path}.msk"), files)
        in_metres = (scale, offset) != (1, 0) or bool(declared) or (steps is not None and driver != "PNG")

        def read(top: int, count: int) -> np.ndarray:
            bands = read_rows(top, count)
            values = decode(bands).astype(np.float32)
            if no_data is not None:
                values[(bands[:used] == no_data).all(axis=0)] = np.nan
            for mask in masks:
                values[mask(window=Window(0, top, cells.width, count)) == 0] = np.nan
            if (scale, offset) == (1, 0):
                return values
            values[np.isin(values, _SENTINELS + (32_767,) * (cells.dtypes[0] == "int16"))] = np.nan
            return values * scale + offset

        source = Source(cells.height, cells.width, read, steps, None if in_metres else white, notes)
        source.may_be_shares = not in_metres and cells.dtypes[0].startswith("float")
        yield source


def _masks(cells: Any, sidecar: Path, files: ExitStack) -> list[Callable[..., np.ndarray]]:
    """Readers of whatever is 0 where there is no data."""
    masks: list[Callable[..., np.ndarray]] = []
    if cells.colorinterp[-1] == ColorInterp.alpha:
        masks.append(partial(cells.read, cells.count))
    elif MaskFlags.per_dataset in cells.mask_flag_enums[0]:
        masks.append(partial(cells.read_masks, 1))
    if sidecar.is_file():
        mask = files.enter_context(rasterio.open(sidecar, driver="GTiff"))
        if mask.shape != cells.shape:
            raise InputError(f"has a mask of another size beside it; remove {sidecar.name}")
        masks.append(partial(mask.read, 1))
    return masks


def _decoder(dataset: Any, notes: list[str]) -> tuple[Callable[[np.ndarray], np.ndarray], float | None, int]:
    """How to get one value from a pixel, the value of white if that is only a shade of grey, and the bands used."""
    kind = dataset.dtypes[0]
    white = {"uint8": 255, "uint16": 65535}.get(kind)
    paletted = dataset.colorinterp[0] == ColorInterp.palette and kind == "uint8"
    if dataset.count > 4:
        raise InputError(f"has {dataset.count} bands, like a satellite photograph; save the heights as one band")
    if not paletted and (dataset.count < 3 or white is None):
        if dataset.count > 1 and dataset.colorinterp[1] != ColorInterp.alpha:
            notes.append(f"Heights are band 1 of {dataset.count}.")
        return lambda bands: bands[0], white, 1

    table = np.array(list(dataset.colormap(1).values())).T if paletted else None

    def colors(bands: np.ndarray) -> np.ndarray:
        return (bands[:3] if table is None else table[:3, bands[0]]).astype(np.float64)

    rows = min(dataset.height, max(16, 2**20 // dataset.width))
    middle = Window(0, (dataset.height - rows) // 2, dataset.width, rows)
    sample = colors(dataset.read(window=middle))[:, dataset.read_masks(1, window=middle) > 0]
    if (sample == sample[0]).all():
        return lambda bands: colors(bands)[0], white, 3

    def digits(weights: list[float], zero: float, bands: np.ndarray) -> np.ndarray:
        number = np.tensordot(weights, colors(bands), 1)
        return np.where(number == 0, np.nan, number - zero)  # Black is a void.

    sample = sample[:, sample.any(axis=0)]
    red = sample[0]
    if kind == "uint8" and _are_digits(sample):
        if red.max() <= 2:
            notes.append("Decoded as Terrain-RGB.")
            return partial(digits, [6553.6, 25.6, 0.1], 10_000), None, 3
        if red.min() >= 84 and red.max() <= 163:  # from the deepest trench to the highest peak
            notes.append("Decoded as Terrarium.")
            return partial(digits, [256, 1, 1 / 256], 32_768), None, 3
    raise PhotographError(
        "looks like a photograph or a colour map; use a greyscale heightmap, Terrain-RGB or Terrarium"
    )


def _are_digits(colors: np.ndarray) -> bool:
    """In a photograph the channels rise and fall together. Digits do not: one rises as the next rolls over."""
    red, green, blue = np.diff(colors, axis=1)
    return all(a @ b <= 0.3 * np.sqrt((a @ a) * (b @ b)) for a, b in ((red, green), (green, blue)))
