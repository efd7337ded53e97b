"""Files that GDAL reads."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from rasterio import CRS
from rasterio.enums import ColorInterp

from fogviewer import formats
from fogviewer.errors import ImageryError, InputError, PhotographError
from fogviewer.settings.parameters import Terrain
from fogviewer.terrain.reading import colours, gdal, text_grids, units
from fogviewer.terrain.reading.georeference import EARTH, Grid
from fogviewer.terrain.reading.source import Findings, Read, Source

_HEIGHT_NAMES = r"elev|height|topo|alt|dem|dtm|dsm|^z$|band1"  # of a NetCDF file's variables

Decode = Callable[[np.ndarray], np.ndarray]


def open_raster(file: Path, terrain: Terrain, findings: Findings) -> Source:
    # The first opening reads only headers, world files and projections. Later ones read the cells.
    with gdal.session(file) as path, ExitStack() as files:
        header, variable = files.enter_context(gdal.opened(path)), ""
        if not header.count:
            variable = _variable(header.subdatasets, findings)
            header = files.enter_context(gdal.opened(path, variable))
        kind, grid = header.dtypes[0], Grid.of(header)
        if kind.startswith("complex"):
            raise InputError("holds complex numbers, not heights")
        try:
            decode, encoded = _decoder(header, terrain, findings)
        except PhotographError as error:
            raise (ImageryError(f"{error}, or drape it with --image") if grid else error) from None
        no_data = None if terrain.nodata == "none" else header.nodata
        cells = partial(_cells, file, header.driver, header.height * header.width, variable, decode, no_data, findings)
        source = Source(header.height, header.width, cells, grid, None, header.scales[0], header.offsets[0])
        source.unit = 1.0 if encoded else units.declared(header, findings)
        measured = source.unit or (source.scale, source.offset) != (1, 0)
        if not measured and (grid is None or file.suffix.lower() in formats.PICTURES):
            source.white = {"uint8": 255, "uint16": 65535}.get(kind)
            source.may_be_shares = kind.startswith("float")
        if kind == "uint8" and not encoded:
            source.coarse = 1.0 if header.driver == "JPEG" else 0.5
        source.from_sea_level = encoded or grid is not None
        source.declares_no_data = header.nodata is not None
        if header.driver == "USGSDEM" and grid and grid.crs and grid.crs.is_projected and max(header.shape) < 8192:
            source = _without_empty_edges(source, grid)
    return replace(source, grid=_in_its_unit(source, source.grid, terrain, findings)) if source.grid else source


def _without_empty_edges(source: Source, grid: Grid) -> Source:
    """GDAL rounds a USGS DEM's corners outward to whole cells, which adds rows that no profile reaches."""
    with source.cells() as read:
        filled = np.flatnonzero(~np.isnan(read(range(source.rows), range(source.columns))).all(axis=1)).tolist()
    kept = range(filled[0], filled[-1] + 1) if filled else range(source.rows)

    @contextmanager
    def cells() -> Iterator[Read]:
        with source.cells() as read:
            yield lambda rows, columns: read(kept[rows.start : rows.stop], columns)

    return replace(source, rows=len(kept), cells=cells, grid=grid.part(kept, range(source.columns)))


def _variable(subdatasets: list[str], findings: Findings) -> str:
    names = [name.rpartition(":")[2] for name in subdatasets]
    if not (found := [name for name in names if re.search(_HEIGHT_NAMES, name, re.IGNORECASE)]):
        raise InputError(f"has no grid that is named as heights, among: {', '.join(names)[:200] or 'none'}")
    findings.note(f"Heights are its variable {found[0]!r}.")
    return found[0]


@contextmanager
def _cells(
    file: Path, driver: str, count: int, variable: str, decode: Decode, no_data: float | None, findings: Findings
) -> Iterator[Read]:
    with gdal.session(file) as path, ExitStack() as files:
        legible = text_grids.legible(path, count, files, findings) if driver == "AAIGrid" else path
        options = {"DATATYPE": "Float32"} if legible != path else {}
        dataset = files.enter_context(gdal.isolated(legible, driver, variable, **options))
        read_bands, masks = gdal.row_reader(dataset, files), gdal.masks(dataset, path, files)
        used = 3 if dataset.count > 2 and dataset.dtypes[0].startswith("uint") else 1

        def read(rows: range, columns: range) -> np.ndarray:
            bands = read_bands(rows, columns)
            values = decode(bands).astype(np.float32)
            if no_data is not None:
                values[(bands[:used] == no_data).all(axis=0)] = np.nan
            for mask in masks:
                values[mask(rows, columns) == 0] = np.nan
            return values

        yield read


def _decoder(dataset: Any, terrain: Terrain, findings: Findings) -> tuple[Decode, bool]:
    """How to get one value from a pixel, and whether that is metres from a colour."""
    kind = dataset.dtypes[0]
    paletted = dataset.colorinterp[0] == ColorInterp.palette and kind == "uint8"
    if dataset.count > 4 and dataset.driver != "netCDF":
        raise PhotographError(f"has {dataset.count} bands, like a satellite photograph; save the heights as one band")
    if not paletted and (dataset.count < 3 or kind not in ("uint8", "uint16")):
        if dataset.count > 1 and dataset.colorinterp[1] != ColorInterp.alpha:
            findings.note(f"Heights are band 1 of {dataset.count}.")
        return lambda bands: bands[0], False
    table = np.array(list(dataset.colormap(1).values())).T if paletted else None

    def as_colours(bands: np.ndarray) -> np.ndarray:
        return (bands[:3] if table is None else table[:3, bands[0]]).astype(np.float64)

    encoding: str | None = terrain.encoding
    if not encoding:
        count = min(dataset.height, max(16, 2**20 // dataset.width))
        top = (dataset.height - count) // 2
        with ExitStack() as files:
            cells = files.enter_context(gdal.isolated(Path(dataset.name), dataset.driver))
            middle = range(top, top + count), range(dataset.width)
            bands = gdal.row_reader(cells, files)(*middle)
            known = (bands[:3] != dataset.nodata).any(axis=0)
            for mask in gdal.masks(cells, Path(dataset.name), files):
                known &= mask(*middle) > 0
        encoding, guess = colours.guessed_encoding(as_colours(bands)[:, known], kind == "uint8")
        if guess:
            findings.guesses["terrain.encoding"] = guess
    decode = colours.DECODERS[encoding]
    return lambda bands: decode(as_colours(bands)), encoding != "grey"


def _in_its_unit(source: Source, grid: Grid, terrain: Terrain, findings: Findings) -> Grid:
    """Its coordinates are degrees if they could be, and if as metres they would make the land a needle."""
    in_degrees = replace(grid, crs=CRS.from_user_input(EARTH))
    geographic = grid.crs and grid.crs.is_geographic
    if terrain.cell_unit == "m":
        return grid if grid.crs and not geographic else replace(grid, crs=None)
    if geographic or terrain.cell_unit:
        return grid if geographic else in_degrees
    x, y = grid.on_map([0, grid.columns], [0, grid.rows])
    cell, degrees = np.abs(grid.matrix[:2, :2]).max(), False
    if np.abs(x).max() <= 360 + cell and np.abs(y).max() <= 90 + cell:
        with source.cells() as read:
            middle = read(range(grid.rows // 2, min(grid.rows // 2 + 32, grid.rows)), range(grid.columns))
        # The least and the most may be no-data that is not declared.
        levels = np.unique(middle[np.abs(middle) < 9000])[1:-1]
        relief = np.ptp(levels) * abs(source.scale) if levels.size and not source.white else 0
        tallness = relief / max(np.ptp(x), np.ptp(y))
        # Site surveys have cells of a round length, and one of a tower may be several times as tall as it is wide.
        is_round = cell > 0.004 and abs(200 * cell - round(200 * cell)) < 1e-4
        needle = tallness > (20 if is_round and cell >= 0.05 and relief < 1000 else 2)
        tiny = not grid.crs and cell < 0.05 and min(np.abs(x).min(), np.abs(y).min()) > cell
        degrees = needle or (tiny and not (is_round and 0 < tallness < 0.5))
    if degrees or not grid.crs:
        cause = (
            "As metres, its cells would be too small for its relief" if grid.crs else "It names no coordinate system"
        )
        findings.guesses["terrain.cell_unit"] = (
            f"{cause}; its cells were taken as {'degrees' if degrees else 'metres'}."
        )
    return in_degrees if degrees else grid
