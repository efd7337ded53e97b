"""Reading a whole elevation file in strips, and giving it a size in metres."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from fogviewer.errors import InputError, PhotographError
from fogviewer.scene.linking import terrain_fingerprint
from fogviewer.scene.parameters import Terrain
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.reading import arrays, repair
from fogviewer.terrain.reading.source import Source

Progress = Callable[[float], None]  # told the share that is done; it may raise to cancel

_DRIVERS = {".tif": "GTiff", ".tiff": "GTiff", ".png": "PNG", ".asc": "AAIGrid", ".hgt": "SRTMHGT", ".zip": "SRTMHGT"}
SUFFIXES = (*_DRIVERS, ".raw", ".r16", ".npy")
WHOLE_SIDE = 4097  # a grid up to this size is kept whole
REDUCED_SIDE = 2049  # a larger one is averaged down to this, which leaves time and memory for reading it
_STRIP_CELLS = 2**22
_USUAL_SLOPE = 0.8  # nine tenths of mountain ground is gentler than this; unknown scales are chosen to match
_USUAL_CELL = 10.0  # m


@dataclass(frozen=True)
class Scale:
    """The size that a file is drawn at, and which of the terrain's keys were a guess."""

    width: float
    depth: float
    lowest: float
    highest: float
    assumed: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Elevation:
    # Of the whole file, in its own values:
    rows: int
    columns: int
    least: float
    most: float
    missing: int
    extent: tuple[float, float] | None  # m along its rows and down its columns
    white: float | None
    # Reduced, repaired and north up:
    values: np.ndarray
    cell: tuple[float, float]  # m, or the file's cells if it has no extent
    notes: tuple[str, ...]
    fingerprint: str | None = None  # of the file when it was read

    @cached_property
    def _span(self) -> tuple[float, float]:
        """The values that terrain.lowest and terrain.highest are the heights of."""
        return (0, self.white) if self.white else (float(np.nanmin(self.values)), float(np.nanmax(self.values)))

    def scale(self, terrain: Terrain) -> Scale:
        sample = self.values[:: max(1, len(self.values) // 128)]
        steps = np.abs(np.diff(sample)) / self.cell[0]
        steps = steps[steps > 0]
        rough = float(np.percentile(steps, 90)) * math.sqrt(2) if steps.size else 0.0  # values per unit of extent
        own_width, own_depth = self.extent or (self.columns, self.rows)
        bottom, top = self._span
        width = terrain.width or (own_width if self.extent else None)
        lowest = bottom if terrain.lowest is None else terrain.lowest
        highest = lowest + top - bottom if terrain.highest is None and not self.white else terrain.highest
        assumed = tuple(key for key, value in (("width", width), ("highest", highest)) if value is None)
        if width is None:
            cell = _USUAL_CELL
            if highest is not None and rough:
                cell = min(max(rough * abs(highest - lowest) / (top - bottom) / _USUAL_SLOPE, 0.1), 1000)
            width = _rounded(cell * own_width)
        if highest is None:
            natural = _USUAL_SLOPE * width / own_width / rough * top if rough else math.inf
            highest = lowest + _rounded(min(natural, 0.25 * width * top / (self.most - self.least or top), 9000))
        return Scale(width, terrain.depth or width * own_depth / own_width, lowest, highest, assumed)

    def heightfield(self, terrain: Terrain) -> Heightfield:
        scale = self.scale(terrain)
        own_width, own_depth = self.extent or (self.columns, self.rows)
        cell = self.cell[0] * scale.width / own_width, self.cell[1] * scale.depth / own_depth
        return Heightfield(terrain.world_height(self._in_metres(self.values, scale)), cell)

    def describe(self, terrain: Terrain) -> dict[str, Any]:
        scale = self.scale(terrain)
        lowest, highest = sorted(self._in_metres(np.array([self.least, self.most]), scale).tolist())
        return {
            "columns": self.columns,
            "rows": self.rows,
            "width_m": round(scale.width, 3),
            "depth_m": round(scale.depth, 3),
            "lowest_m": round(lowest, 3),
            "highest_m": round(highest, 3),
            "nodata_cells": self.missing,
            "assumed": [f"terrain.{key}" for key in scale.assumed],
            "notes": self.remarks(terrain),
        }

    def remarks(self, terrain: Terrain) -> list[str]:
        scale = self.scale(terrain)
        guesses = {
            "width": f"It gives no size; a width of {scale.width:,.0f} m is assumed (terrain.width).",
            "highest": f"It gives no heights; white is assumed to be {scale.highest:,.0f} m (terrain.highest).",
        }
        return [*self.notes, *(guesses[key] for key in scale.assumed)]

    def _in_metres(self, values: np.ndarray, scale: Scale) -> np.ndarray:
        bottom, top = self._span
        gain = (scale.highest - scale.lowest) / (top - bottom) if top > bottom else 1.0
        return values * gain + (scale.lowest - bottom * gain)


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")


def read_elevation(path: Path, progress: Progress = lambda _: None) -> Elevation:
    try:
        with _opened(path) as source, np.errstate(over="ignore", invalid="ignore"):
            return replace(_read(source, progress), fingerprint=terrain_fingerprint(path))
    except InputError as error:
        raise type(error)(f"{path}: {error}") from None
    except MemoryError:
        raise InputError(f"{path}: needs more memory than is free") from None
    except OSError as error:
        raise InputError(f"{path}: cannot read: {error.strerror or error}") from None


def _opened(path: Path) -> AbstractContextManager[Source]:
    suffix = path.suffix.lower()
    if not path.is_file():
        raise InputError("is a folder, not an elevation file" if path.is_dir() else "no such file")
    if suffix in (".jpg", ".jpeg", ".webp"):
        raise PhotographError("is a photograph's format, too lossy to hold heights; use a 16-bit PNG or a GeoTIFF")
    if suffix not in SUFFIXES:
        raise InputError(
            f"is not a kind of elevation file that is read: {', '.join(SUFFIXES)}".replace("zip", "hgt.zip")
        )
    if not path.stat().st_size:
        raise InputError("is empty")
    if suffix in _DRIVERS:
        from fogviewer.terrain.reading.rasters import open_raster

        return open_raster(path, _DRIVERS[suffix])
    return arrays.open_npy(path) if suffix == ".npy" else arrays.open_raw(path)


def _read(source: Source, progress: Progress) -> Elevation:
    rows, columns, notes = source.rows, source.columns, source.notes
    whole = max(rows, columns) <= WHOLE_SIDE
    down, across = (1 if whole else math.ceil(side / REDUCED_SIDE) for side in (rows, columns))
    strip_rows = max(1, _STRIP_CELLS // columns // down) * down
    least, most, missing, strips = math.inf, -math.inf, 0, []
    for top in range(0, rows, strip_rows):
        progress(top / rows)
        strip = source.read(top, min(strip_rows, rows - top))
        if not source.white:  # No-data values that a file did not declare.
            strip[(strip == -9999) | (strip < -12_000) | (strip == 32_767) | (strip > 50_000)] = np.nan
        missing += int(np.count_nonzero(np.isnan(strip)))
        least = float(np.fmin.reduce(strip, axis=None, initial=least))
        most = float(np.fmax.reduce(strip, axis=None, initial=most))
        strips.append(strip if whole else _averaged(strip, down, across))
    if missing == rows * columns:
        raise InputError("is empty: every cell is no-data, or outside -12,000 to 50,000 m")
    values = np.concatenate(strips)
    del strips
    if source.transposed:
        values, rows, columns, down, across = values.T.copy(), columns, rows, across, down
    if source.may_be_shares and 0 <= least < most <= 1:
        source.white = 1.0
    if not whole:
        notes.append(f"Reduced from {columns} x {rows} to {values.shape[1]} x {len(values)} cells for drawing.")
    if source.steps is not None and not source.white and (padding := repair.zero_padding(values)) is not None:
        values[padding] = np.nan
        notes.append(f"{np.count_nonzero(padding):,} cells of zero at its edges were taken as no-data.")
    values, bridged = repair.filled(values)
    if bridged:
        notes.append(f"{bridged:,} no-data cells were filled from the land round them.")
    extent, cell = None, (float(across), float(down))
    if source.steps is not None:
        column_step, row_step = np.linalg.norm(source.steps, axis=1).tolist()
        extent = columns * column_step, rows * row_step
        values, cell = repair.north_up(values, source.steps * [[across], [down]])
    return Elevation(rows, columns, least, most, missing, extent, source.white, values, cell, tuple(notes))


def _averaged(strip: np.ndarray, down: int, across: int) -> np.ndarray:
    """The mean of the known cells in each block."""

    def summed(grid: np.ndarray) -> np.ndarray:
        by_rows = np.stack([grid[top : top + down].sum(axis=0, dtype=np.float32) for top in range(0, len(grid), down)])
        return np.add.reduceat(by_rows, np.arange(0, grid.shape[1], across), axis=1)

    known = ~np.isnan(strip)
    strip[~known] = 0
    return summed(strip) / summed(known)
