"""From whatever was given, be it files, folders or archives, to one grid and the tiles that lie on it."""

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from fogviewer import formats
from fogviewer.errors import InputError, PhotographError
from fogviewer.settings.parameters import Terrain
from fogviewer.terrain.reading import arrays, raw, text_grids
from fogviewer.terrain.reading.archives import Unpacker
from fogviewer.terrain.reading.source import Findings, Progress, Source, check_size

if TYPE_CHECKING:
    from fogviewer.terrain.reading.georeference import Grid

# Downloads bring counts, masks and previews of the same ground along with the heights.
_NOT_HEIGHTS = r"[_.-](num|msk|stk|qa|edm|flm|hem|wbm|ql|tid|mask|hillshade|slope|aspect|preview|browse)([_.-]|$)"


@dataclass(frozen=True)
class Tile:
    source: Source
    rows: range  # that are needed
    columns: range
    corner: tuple[int, int] | None  # the mosaic's row and column for the first of those; None if their cells differ


@dataclass(frozen=True)
class Mosaic:
    rows: int
    columns: int
    grid: "Grid | None"
    tiles: list[Tile]


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Says which file an error is about."""
    try:
        yield
    except InputError as error:
        raise type(error)(f"{name}: {error}" if name else str(error)) from None
    except MemoryError:
        raise InputError(f"{name}: needs more memory than is free".removeprefix(": ")) from None
    except OSError as error:
        raise InputError(f"{name}: cannot read: {error.strerror or error}".removeprefix(": ")) from None


def gather(paths: list[Path], terrain: Terrain, scratch: Path, findings: Findings, progress: Progress) -> Mosaic:
    unpacker, files = Unpacker(scratch, progress), []
    # A download's readme is often dropped along with its tiles.
    prose = [
        path for path in paths if path.suffix.lower() == ".txt" and path.is_file() and not formats.is_elevation(path)
    ]
    for path in [path for path in paths if path not in prose] or paths:
        with naming(path.name * (len(paths) > 1)):
            files += _grids(path, unpacker)
    if len(files) > formats.MAX_TILES:
        raise InputError(f"is {len(files):,} tiles, past the limit of {formats.MAX_TILES:,}")
    sources, photographs = [], {}
    for file in dict.fromkeys(files):
        progress(0)
        name = file.name * (files != paths[:1])
        try:
            with naming(name):
                sources.append(_opened(text_grids.with_plain_header(file, scratch), terrain, findings))
                sources[-1].name = name
        except PhotographError as error:
            photographs[name] = error
    if not sources:
        raise next(iter(photographs.values()))
    if photographs:
        findings.note(f"Left out as pictures, not heights: {', '.join(photographs)[:200]}.")
    if len(sources) > 1:
        findings.note(f"Joined from {len(sources)} tiles.")
    mosaic = _joined(sources, terrain)
    check_size(mosaic.rows, mosaic.columns)
    return mosaic


def _grids(path: Path, unpacker: Unpacker) -> list[Path]:
    if path.is_dir():
        inside = formats.tiles_in(path)
        if len(inside) > formats.MAX_TILES:
            return inside
        grids = [file for file in inside if file.suffix.lower() in formats.GRIDS]
        for archive in () if _surveys(grids) else set(inside) - set(grids):  # Loose ones have been unpacked already.
            with naming(archive.name):
                grids += unpacker.grids_in(archive)
        grids.sort(key=lambda file: file.name)
    elif not path.is_file():
        raise InputError("no such file")
    elif path.suffix.lower() not in formats.ELEVATION:
        raise InputError(f"is not a kind of elevation file that is read: {', '.join(formats.ELEVATION)}")
    elif not path.stat().st_size:
        raise InputError("is empty")
    elif path.suffix.lower() == ".txt" and not formats.drivers_of(path):
        raise InputError(
            "is text, but not an ESRI ASCII grid, which starts with ncols and nrows, or lines of x, y and z; "
            "it must be plain ASCII or UTF-8"
        )
    elif path.suffix.lower() in formats.GRIDS:
        return [path]
    else:
        grids = unpacker.grids_in(path)
    if not grids:
        raise InputError(f"holds no elevation file of a kind that is read: {', '.join(formats.GRIDS)}")
    grids = _surveys(grids) or grids
    return [file for file in grids if not re.search(_NOT_HEIGHTS, file.stem, re.IGNORECASE)] or grids


def _surveys(files: list[Path]) -> list[Path]:
    return [file for file in files if file.suffix.lower() not in formats.PICTURES]


def _opened(path: Path, terrain: Terrain, findings: Findings) -> Source:
    suffix = path.suffix.lower()
    if suffix in formats.DRIVERS:
        from fogviewer.terrain.reading.rasters import open_raster

        return open_raster(path, terrain, findings)
    if suffix in formats.RAW:
        return raw.open_raw(path, terrain, findings)
    return arrays.open_npy(path) if suffix == ".npy" else arrays.open_exr(path)


def _joined(sources: list[Source], terrain: Terrain) -> Mosaic:
    grids = [source.grid for source in sources if source.grid]
    if len(sources) == 1 and not terrain.crop:
        (only,) = sources
        return Mosaic(only.rows, only.columns, only.grid, [Tile(only, range(only.rows), range(only.columns), (0, 0))])
    if len(sources) > 1 and (len(grids) < len(sources) or len({bool(grid.crs) for grid in grids}) > 1):
        lost = next(source.name for source in sources if not (source.grid and source.grid.crs))
        raise InputError(f"{lost} does not say where it lies, so it cannot be joined to the others; give one file")
    if terrain.crop and not (grids and grids[0].in_degrees(0, 0) is not None):
        raise InputError("does not say where on the earth it lies, so terrain.crop cannot apply")
    finest = min(grids, key=lambda grid: abs(np.linalg.det(grid.matrix)) if grid.crs == grids[0].crs else math.inf)
    boxes = np.array([finest.box_round(grid) for grid in grids])
    if not np.isfinite(boxes).all():
        raise InputError("has tiles that lie too far apart to be joined")
    (left, top), (right, bottom) = (
        np.round(boxes.min(axis=(0, 1))).astype(int),
        np.round(boxes.max(axis=(0, 1))).astype(int),
    )
    whole = finest.part(range(top, bottom), range(left, right))
    whole = _cropped(whole, terrain.crop) if terrain.crop else whole
    tiles = [tile for source, grid in zip(sources, grids, strict=True) if (tile := _placed(source, grid, whole))]
    if not tiles:
        raise InputError("has no tile inside terrain.crop")
    return Mosaic(whole.rows, whole.columns, whole, tiles)


def _cropped(grid: "Grid", crop: tuple[float, float, float, float]) -> "Grid":
    from fogviewer.terrain.reading.georeference import in_degrees

    earth = in_degrees(-180, -90, 180, 90)
    (west, north), (east, south) = earth.on_map(*earth.box_round(grid).T).T
    # Only the part of the box that is near the grid need have a place in its coordinate system.
    turns = 360 * round((west + east - crop[0] - crop[2] - 360 * (crop[2] < crop[0])) / 720)
    near = (
        max(crop[0] + turns, west),
        max(crop[1], south),
        min(crop[2] + 360 * (crop[2] < crop[0]) + turns, east),
        min(crop[3], north),
    )
    rows, columns = grid.part_under(in_degrees(*near)) if near[0] < near[2] and near[1] < near[3] else (range(0),) * 2
    if not (rows and columns):
        raise InputError(
            f"lies outside terrain.crop; its own [west, south, east, north] is "
            f"[{west:.4f}, {south:.4f}, {east:.4f}, {north:.4f}]"
        )
    return grid.part(rows, columns)


def _placed(source: Source, grid: "Grid", whole: "Grid") -> Tile | None:
    box = whole.box_round(grid)
    same_cells = grid.crs == whole.crs and np.allclose(
        np.linalg.solve(whole.matrix, grid.matrix)[:2, :2], np.eye(2), 0, 0.05 / max(grid.rows, grid.columns)
    )
    if not (same_cells and np.allclose(box, np.round(box), 0, 0.06)):
        rows, columns = grid.part_under(whole, margin=1)
        return Tile(source, rows, columns, None) if rows and columns else None
    left, top = np.round(box[0]).astype(int).tolist()
    rows = range(max(-top, 0), min(grid.rows, whole.rows - top))
    columns = range(max(-left, 0), min(grid.columns, whole.columns - left))
    return Tile(source, rows, columns, (max(top, 0), max(left, 0))) if rows and columns else None
