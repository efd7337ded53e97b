"""Reading tiles in strips into one array of a size that can be drawn."""

import math
from collections.abc import Collection
from dataclasses import dataclass, field

import numpy as np

from fogviewer.terrain.reading import repair, units
from fogviewer.terrain.reading.source import Progress, Source
from fogviewer.terrain.reading.tiles import Mosaic, Tile, naming

WHOLE_SIDE = 4097  # a grid up to this size is kept whole
REDUCED_SIDE = 2049  # a larger one is averaged down to this, which leaves time and memory for reading it
_STRIP_CELLS = 2**21
_SAMPLE = 200_000  # cells


@dataclass
class Joined:
    """In the first tile's own values. The figures are of every cell, before any averaging."""

    down: int  # cells of the mosaic in each of ours
    across: int
    values: np.ndarray = field(init=False)
    uncovered: np.ndarray | None = None  # where there is no tile
    least: float = math.inf
    most: float = -math.inf
    missing: int = 0
    spikes: int = 0
    samples: list[np.ndarray] = field(default_factory=list)  # pairs of neighbours, as 2 x cells

    def count(self, strip: np.ndarray, stride: int) -> None:
        least, most = _extremes(strip)
        self.least, self.most = min(self.least, least), max(self.most, most)
        self.missing += int(np.count_nonzero(np.isnan(strip)))
        self.samples.append(np.array([strip[::stride, :-1:stride].ravel(), strip[::stride, 1::stride].ravel()]))


def join(
    mosaic: Mosaic, voids: Collection[float], mend_spikes: bool, progress: Progress, relief: float | None = None
) -> Joined:
    """`voids` are values that stand for no data. If there seem to be spikes, it reads again, knowing the `relief`."""
    whole = max(mosaic.rows, mosaic.columns) <= WHOLE_SIDE
    down, across = (1 if whole else math.ceil(side / REDUCED_SIDE) for side in (mosaic.rows, mosaic.columns))
    joined = Joined(down, across)
    total, first = sum(len(tile.rows) * len(tile.columns) for tile in mosaic.tiles), mosaic.tiles[0].source
    mean = _Mean(mosaic.rows, mosaic.columns, joined.down, joined.across)
    uncovered, done = np.ones(mean.sums.shape, bool), 0

    def read_into(mean: _Mean, tile: Tile, top: int, left: int) -> None:
        nonlocal done
        at_once = max(_STRIP_CELLS // len(tile.columns), 8)
        metres = abs(tile.source.scale) * units.stated(tile.source) or 1.0
        cell = float(mosaic.grid.cell.max()) if mosaic.grid and not tile.source.white else math.inf
        with naming(tile.source.name), tile.source.cells() as read:
            for row in range(0, len(tile.rows), at_once):
                progress(done / total)
                strip = read(tile.rows[row : row + at_once], tile.columns)
                done += strip.size
                _blank(strip, voids)
                joined.spikes += repair.remove_spikes(strip, relief, metres, cell) if mend_spikes else 0
                strip = _in_terms_of(first, strip, tile.source)
                joined.count(strip, math.ceil(math.sqrt(total / _SAMPLE)))
                mean.add(strip, top + row, left)

    for tile in mosaic.tiles:
        if tile.corner:
            top, left = tile.corner
            read_into(mean, tile, top, left)
            uncovered[mean.blocks(top, left, len(tile.rows), len(tile.columns))] = False
        elif tile.source.grid and mosaic.grid:
            own, target = (
                tile.source.grid.part(tile.rows, tile.columns),
                mosaic.grid.coarser(joined.down, joined.across),
            )
            across, down = np.maximum(target.cell / own.cell + 0.01, 1).astype(int).tolist()
            read_into(part := _Mean(own.rows, own.columns, down, across), tile, 0, 0)
            rows, columns = target.part_under(own)
            if rows and columns:
                values = own.coarser(down, across).resampled(part.values(), target.part(rows, columns))
                uncovered[rows.start : rows.stop, columns.start : columns.stop] &= np.isnan(values)
                mean.add_means(values, rows.start, columns.start)
    if joined.spikes and relief is None:
        return join(mosaic, voids, mend_spikes, progress, repair.relief_of(np.hstack(joined.samples)))
    joined.values, joined.uncovered = mean.values(), uncovered if uncovered.any() else None
    return joined


def _blank(strip: np.ndarray, voids: Collection[float]) -> None:
    for value in voids:
        strip[strip == value] = np.nan
    if max(np.abs(_extremes(strip))) > 1e30:
        strip[np.abs(strip) > 1e30] = np.nan


def _in_terms_of(first: Source, strip: np.ndarray, source: Source) -> np.ndarray:
    unit = source.unit / first.unit if source.unit and first.unit else 1
    gain, shift = source.scale * unit / first.scale, (source.offset * unit - first.offset) / first.scale
    return strip if (gain, shift) == (1, 0) else strip * gain + shift


def _extremes(strip: np.ndarray) -> tuple[float, float]:
    return float(np.fmin.reduce(strip, None, initial=np.inf)), float(np.fmax.reduce(strip, None, initial=-np.inf))


class _Mean:
    """Of the known cells in each block of a grid."""

    def __init__(self, rows: int, columns: int, down: int, across: int) -> None:
        self._down, self._across = down, across
        self.sums = np.zeros((math.ceil(rows / down), math.ceil(columns / across)), np.float32)
        self._counts = np.zeros(self.sums.shape, np.uint16)

    def blocks(self, top: int, left: int, rows: int, columns: int) -> tuple[slice, slice]:
        down, across = self._down, self._across
        return slice(top // down, math.ceil((top + rows) / down)), slice(
            left // across, math.ceil((left + columns) / across)
        )

    def add(self, strip: np.ndarray, top: int, left: int) -> None:
        def summed(grid: np.ndarray, kind: type) -> np.ndarray:
            if self._down == self._across == 1:
                return grid
            starts = range(-(top % self._down), len(grid), self._down)
            by_rows = np.stack([grid[max(row, 0) : row + self._down].sum(axis=0, dtype=kind) for row in starts])
            columns = np.arange(-(left % self._across), grid.shape[1], self._across).clip(0)
            return np.add.reduceat(by_rows, columns, axis=1, dtype=kind)

        blocks, unknown = self.blocks(top, left, *strip.shape), np.isnan(strip)
        strip[unknown] = 0
        self.sums[blocks] += summed(strip, np.float32)
        self._counts[blocks] += summed(~unknown, np.uint16)

    def add_means(self, values: np.ndarray, row: int, column: int) -> None:
        blocks = slice(row, row + len(values)), slice(column, column + values.shape[1])
        self.sums[blocks] += np.nan_to_num(values) * (self._down * self._across)
        self._counts[blocks] += ~np.isnan(values) * np.uint16(self._down * self._across)

    def values(self) -> np.ndarray:
        return np.divide(self.sums, self._counts, out=self.sums)
