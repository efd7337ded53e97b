"""RAW files, which are bare numbers. Of all the ways to lay them out, land is the smoothest."""

import math
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fogviewer.errors import InputError
from fogviewer.settings.parameters import Terrain
from fogviewer.terrain.reading.source import MAX_SIDE, Findings, Source, sliced

_TYPES = {
    "uint16": "<u2",
    "uint16-be": ">u2",
    "int16": "<i2",
    "int16-be": ">i2",
    "float32": "<f4",
    "float32-be": ">f4",
    "uint8": "u1",
}
_USUAL = {".raw": "uint16", ".r16": "uint16", ".r32": "float32"}
_LONGEST = 64  # times as long as it is wide, for a layout that is guessed
_NOISE = 0.7  # roughness; pure noise has 1.4
_RUNS, _RUN = 12, 12_000  # how many stretches of the file are looked at, and the values in each


class _Layout(NamedTuple):
    roughness: float
    kind: str
    columns: int


def open_raw(path: Path, terrain: Terrain, findings: Findings) -> Source:
    size, usual = path.stat().st_size, _USUAL[path.suffix.lower()]
    kind, columns = _layout(path, size, usual, terrain)
    dtype = np.dtype(_TYPES[kind])
    rows = size // dtype.itemsize // columns
    plain = (kind, rows) == (usual, columns) and path.suffix.lower() != ".raw"  # It is just what its name says.
    if not (plain or terrain.raw_type):
        findings.guesses["terrain.raw_type"] = f"It has no header; its numbers were taken as {kind}."
    if not (plain or terrain.raw_columns):
        findings.guesses["terrain.raw_columns"] = f"It was taken to be {columns} cells wide and {rows} deep."

    def strip(down: range, across: range) -> np.ndarray:
        values = np.fromfile(path, dtype, len(down) * columns, offset=down.start * columns * dtype.itemsize)
        return values.reshape(-1, columns)[:, sliced(across)].astype(np.float32)

    if dtype.kind == "i" and not terrain.height_unit:
        findings.guesses["terrain.height_unit"] = "Its numbers have a sign, so they were taken as metres."
    white = 256**dtype.itemsize - 1 if dtype.kind == "u" else None
    coarse, shares = 0.5 * (kind == "uint8"), dtype.kind == "f"
    return Source(
        rows,
        columns,
        lambda: nullcontext(strip),
        white=white,
        coarse=coarse,
        may_be_shares=shares,
        from_sea_level=dtype.kind == "i",
    )


def _layout(path: Path, size: int, usual: str, terrain: Terrain) -> tuple[str, int]:
    wide = np.dtype(_TYPES[usual]).itemsize
    kinds = [kind for kind in _TYPES if path.suffix.lower() == ".raw" or np.dtype(_TYPES[kind]).itemsize == wide]
    layouts = [
        layout
        for kind in ([terrain.raw_type] if terrain.raw_type else _by_sign(path, kinds))
        for layout in _layouts(path, size, kind, terrain.raw_columns)
    ]
    # The usual type, and a square, need clear evidence against them.
    side = {kind: math.sqrt(size / np.dtype(_TYPES[kind]).itemsize) for kind in _TYPES}
    best = min(
        layouts,
        key=lambda one: one.roughness * (1 + 0.3 * (one.kind != usual)) * (1 + 0.6 * (one.columns != side[one.kind])),
        default=None,
    )
    if best and best.roughness < _NOISE:
        return best.kind, best.columns
    kind = terrain.raw_type or usual  # It is flat, or noise, so only what was said of it counts.
    if layouts := [
        one
        for one in _layouts(path, size, kind, terrain.raw_columns)
        if terrain.raw_columns or one.columns == side[kind]
    ]:
        return kind, layouts[0].columns
    raise InputError(
        f"is truncated or not square, and no layout of its {size:,} bytes looks like land; "
        "check terrain.raw_columns and terrain.raw_type"
    )


def _runs(path: Path, kind: str, length: int) -> np.ndarray:
    """Stretches of values from all through the file, one in each row."""
    values = np.memmap(path, _TYPES[kind], "r", shape=path.stat().st_size // np.dtype(_TYPES[kind]).itemsize)
    length = min(length, len(values))
    starts = np.linspace(0, len(values) - length, min(_RUNS, math.ceil(len(values) / length))).astype(int)
    return np.array([values[start : start + length] for start in starts], np.float64)


def _by_sign(path: Path, kinds: list[str]) -> list[str]:
    """Read with the wrong sign, land has towers. Where it has none either way, it is taken to have no sign."""
    kept = [kind for kind in kinds if path.stat().st_size >= 4 * np.dtype(_TYPES[kind]).itemsize]
    for signed in [kind for kind in kept if kind.startswith("int")]:
        with_sign, without = (np.abs(np.diff(_runs(path, kind, _RUN))).sum() for kind in (signed, f"u{signed}"))
        kept.remove(f"u{signed}" if with_sign < without else signed)
    return kept


def _layouts(path: Path, size: int, kind: str, columns: int | None) -> list[_Layout]:
    count, spare = divmod(size, np.dtype(_TYPES[kind]).itemsize)
    side = math.sqrt(count)
    reach = math.sqrt(_LONGEST)
    widths = [columns] if columns else range(max(math.ceil(side / reach), 2), min(int(side * reach), MAX_SIDE) + 1)
    if spare or not (widths := [width for width in widths if count % width == 0 and count >= 2 * width]):
        return []
    runs = _runs(path, kind, _RUN + 2 * max(widths))
    if kind.startswith("float"):  # In the wrong order, or of another type, they are of every size.
        absurd = ~((np.abs(runs) < 1e7) & ((np.abs(runs) > 1e-12) | (runs == 0)))
        runs = np.zeros_like(runs) if absurd.mean() > 0.3 else np.where(absurd, np.median(runs[~absurd]), runs)
    spread = np.abs(runs - runs.mean()).mean()

    def step(lag: int) -> float:
        return float(np.abs(runs[:, lag:] - runs[:, :-lag]).mean() / spread) if 0 < lag < runs.shape[1] else math.inf

    def roughness(width: int) -> float:
        if not spread:
            return math.inf
        along, down = step(1), step(width)
        # A file that was cut short may divide by a width near its own, which shears the land.
        doubtful = not columns and width != side and (down > 5 * along or down > min(step(width - 1), step(width + 1)))
        return math.inf if doubtful else (along + down) / 2

    return [_Layout(roughness(width), kind, width) for width in widths]
