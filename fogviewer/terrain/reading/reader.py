"""Reading whatever terrain.file names, from its headers to heights that can be drawn."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import numpy as np

from fogviewer.errors import InputError
from fogviewer.settings.linking import terrain_fingerprint
from fogviewer.settings.parameters import Terrain
from fogviewer.settings.place import Anchor
from fogviewer.terrain.reading import coast, repair, units, voids
from fogviewer.terrain.reading.elevation import Elevation, anchor_of
from fogviewer.terrain.reading.joining import Joined, join
from fogviewer.terrain.reading.source import Findings, Progress, Source
from fogviewer.terrain.reading.tiles import Mosaic, gather, naming

_AS_IT_IS = Terrain()


@contextmanager
def _opened(paths: list[Path], terrain: Terrain, findings: Findings, progress: Progress) -> Iterator[Mosaic]:
    name = str(paths[0]) if len(paths) == 1 else f"{len(paths)} tiles"
    with naming(name), tempfile.TemporaryDirectory() as scratch, np.errstate(all="ignore"):
        yield gather(paths, terrain, Path(scratch), findings, progress)


def read_anchor(terrain: Terrain) -> Anchor | None:
    """From the headers alone."""
    with _opened([Path(file) for file in terrain.files], terrain, Findings(), lambda _: None) as mosaic:
        return anchor_of(mosaic.grid.north_up()) if mosaic.grid else None


def read_elevation(
    files: Path | Sequence[Path], terrain: Terrain = _AS_IT_IS, progress: Progress = lambda _: None
) -> Elevation:
    """`terrain` gives the keys that say how to read them."""
    paths, findings = [files] if isinstance(files, Path) else list(files), Findings()
    with _opened(paths, terrain, findings, progress) as mosaic:
        source = mosaic.tiles[0].source
        read = partial(join, mosaic, mend_spikes=not terrain.keep_spikes, progress=progress)
        if terrain.nodata is None and not source.white:
            joined = voids.without_voids(read, source, findings)
        else:
            joined = read([terrain.nodata] if isinstance(terrain.nodata, float) else [])
        if joined.least > joined.most:
            raise InputError("is empty: every cell is no-data")
        # A crop reads only its part, so its files are not summed until a picture needs that.
        fingerprints = None if terrain.crop else tuple(map(terrain_fingerprint, paths))
        return _elevation(mosaic, joined, terrain, findings, fingerprints)


def _elevation(
    mosaic: Mosaic, joined: Joined, terrain: Terrain, findings: Findings, fingerprints: tuple[str | None, ...] | None
) -> Elevation:
    source, values, (rows, columns) = mosaic.tiles[0].source, joined.values, (mosaic.rows, mosaic.columns)
    cell = np.array([joined.across, joined.down], float)
    if source.transposed:
        values, rows, columns, cell = values.T.copy(), columns, rows, cell[::-1]
    if cell.max() > 1:
        findings.note(f"Reduced from {columns} x {rows} to {values.shape[1]} x {len(values)} cells for drawing.")
    if joined.spikes:
        findings.note(f"Lone spikes or pits were removed from {joined.spikes:,} of its cells.")
    values, bridged = repair.filled(values, joined.uncovered)
    if bridged:
        findings.note(f"The land round them filled {bridged:,} of its cells, which had no data.")
    if (coarse := source.coarse or repair.hidden_coarseness(values, source.white)) and cell.max() == 1:
        values = repair.without_terraces(values, coarse, findings)
    grid, extent = mosaic.grid, None
    if mosaic.grid:
        width, depth = (mosaic.grid.cell * (columns, rows)).tolist()
        extent, own = (width, depth), mosaic.grid.coarser(joined.down, joined.across)
        grid = own.north_up()
        east, south = np.sign(np.diag(own.steps)).astype(int)
        values = own.resampled(values, grid) if own.needs_turning else np.ascontiguousarray(values[::south, ::east])
        cell = grid.cell if own.needs_turning else mosaic.grid.cell * cell
    values *= source.scale
    values += source.offset
    least, most = sorted(value * source.scale + source.offset for value in (joined.least, joined.most))
    unit, span = _meaning(source, values, (least, most), cell if grid else None, terrain, findings)
    if unit:
        values *= unit
        least, most = least * unit, most * unit
    anchor = anchor_of(grid) if grid else None
    by_sea = bool(unit and source.from_sea_level) and coast.is_coast(values, anchor, float(cell.max()))
    if by_sea:
        findings.note("It has a coast, so the sea lies at 0 m (water.level).")
    return Elevation(
        rows=rows,
        columns=columns,
        least=least,
        most=most,
        missing=joined.missing,
        extent=extent,
        relative=not unit,
        span=span or (float(np.nanmin(values)), float(np.nanmax(values))),
        values=values,
        cell=(float(cell[0]), float(cell[1])),
        grid=grid,
        anchor=anchor,
        coast=by_sea,
        findings=findings,
        fingerprints=fingerprints,
    )


def _meaning(
    source: Source,
    values: np.ndarray,
    extremes: tuple[float, float],
    cell: np.ndarray | None,
    terrain: Terrain,
    findings: Findings,
) -> tuple[float | None, tuple[float, float] | None]:
    """Metres in one of its values, if they are lengths; and black and white, if it is a heightmap that has those."""
    if terrain.height_unit:
        findings.guesses.pop("terrain.height_unit", None)
    if terrain.height_unit in units.METRES:
        return units.METRES[terrain.height_unit], None
    if source.white:
        return None, (0, source.white)
    if units.are_shares(source, *extremes):
        if not (terrain.height_unit or source.may_be_shares):
            findings.guesses["terrain.height_unit"] = "Its values run from 0 to 1, so they are not metres."
        return None, (0, 1) if source.may_be_shares and extremes[0] >= 0 and extremes[1] <= 1 else None
    return None if terrain.height_unit else units.guessed(source, values, cell, findings), None
