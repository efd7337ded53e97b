"""An OBJ file's statements as arrays. Runs of like lines are parsed together, since there may be millions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from fogviewer.errors import InputError
from fogviewer.models.obj.text import decoded, numbers_in
from fogviewer.models.pieces import check_triangles

_RUN = re.compile(rb"(v|vt|vn|f) .*\n(?:\1 .*\n){0,20000}+|(\S*) *(.*)\n")
_BATCH = 2_000_000  # bytes that are parsed at once
_LISTS = b"v", b"vt", b"vn"  # in the order in which a corner names them


class State(NamedTuple):
    """What earlier statements say about a face."""

    material: str = ""
    object_name: str = ""
    group_name: str = ""
    smoothing: str = ""  # Empty is off.


@dataclass
class Statements:
    positions: np.ndarray
    colors: np.ndarray | None  # as written, with NaN for a vertex that has none
    uvs: np.ndarray
    normals: np.ndarray
    corners: np.ndarray  # a row of the three lists above for each corner of each face; -1 where it names none
    sizes: np.ndarray  # how many corners each face has
    state_of_face: np.ndarray
    states: list[State]
    libraries: list[str]
    keywords: set[bytes] = field(default_factory=set)  # of all the other statements


def parsed(text: bytes, progress: Callable[[float], None]) -> Statements:
    check_triangles(text.count(b"\nf "))
    runs: dict[bytes, list[tuple[int, int]]] = {keyword: [] for keyword in (*_LISTS, b"f")}
    counts, state, states = dict.fromkeys(_LISTS, 0), State(), {State(): 0}
    face_runs, libraries, keywords = [], [], set()
    for number, found in enumerate(_RUN.finditer(text)):
        if number % 50_000 == 0:
            progress(0.2 * found.start() / len(text))
        if keyword := found[1]:
            runs[keyword].append(found.span())
            lines = text.count(b"\n", *found.span())
            if keyword == b"f":
                face_runs.append((lines, states.setdefault(state, len(states)), *counts.values()))
            else:
                counts[keyword] += lines
        elif found[2] == b"mtllib":
            libraries.append(decoded(found[3]))
        elif part := {b"usemtl": "material", b"o": "object_name", b"g": "group_name", b"s": "smoothing"}.get(found[2]):
            name = decoded(found[3])
            state = state._replace(**{part: "" if part == "smoothing" and name in ("0", "off") else name})
            state = state._replace(group_name="") if part == "object_name" else state
        else:
            keywords.add(found[2])

    def batches(keyword: bytes) -> Iterator[bytes]:
        pending, size = [], 0
        for start, end in runs[keyword]:
            pending.append(text[start:end])
            if (size := size + end - start) > _BATCH or end == runs[keyword][-1][1]:
                progress(0.2 + 0.3 * end / len(text))
                yield b"".join(pending)
                pending, size = [], 0

    positions, colors = zip(*map(_vertices, batches(b"v") if runs[b"v"] else [b""]), strict=True)
    uvs, normals = (
        np.concatenate(
            [np.empty((0, width), "f4"), *(_table(one, keyword, width, 0) for one in batches(keyword))], dtype="f4"
        )
        for keyword, width in ((b"vt", 2), (b"vn", 3))
    )
    corners, sizes = map(np.concatenate, zip(*map(_faces, batches(b"f") if face_runs else [b""]), strict=True))
    check_triangles(int(np.maximum(sizes - 2, 0).sum()))
    run_table = np.array(face_runs, np.int32).reshape(-1, 5)
    run_of_face = np.arange(len(run_table), dtype=np.int32).repeat(run_table[:, 0])
    if (backward := corners < 0).any():  # These count back from the last one before their face.
        corners += backward * (run_table[run_of_face.repeat(sizes), 2:] + 1)
    all_colors = np.concatenate(colors)
    return Statements(
        np.concatenate(positions),
        None if np.isnan(all_colors).all() else all_colors,
        uvs,
        normals,
        corners - 1,
        sizes,
        run_table[run_of_face, 1],
        list(states),
        libraries,
        keywords,
    )


def _table(lines: bytes, keyword: bytes, width: int, absent: float) -> np.ndarray:
    """The first numbers of each line."""
    values, line, _ = numbers_in(lines, keyword, float)
    table = np.full((lines.count(b"\n"), width), float(absent))
    counts = np.bincount(line, minlength=len(table))
    column = np.arange(len(values)) - (np.cumsum(counts) - counts)[line]
    table[line[column < width], column[column < width]] = values[column < width]
    return table


def _vertices(lines: bytes) -> tuple[np.ndarray, np.ndarray]:
    """Positions, and the colours that may follow them. A lone fourth number is a weight, for curves only."""
    table = _table(lines, b"v", 6, np.nan)
    return table[:, :3].copy(), np.where(np.isnan(table[:, 5:]), np.nan, table[:, 3:]).astype(np.float32)


def _faces(lines: bytes) -> tuple[np.ndarray, np.ndarray]:
    """Corners as they are written, with 0 for what is left out, and how many each face has."""
    values, line, after_slash = numbers_in(lines, b"f", np.int64)
    firsts, corner = np.flatnonzero(~after_slash), np.cumsum(~after_slash) - 1
    column = np.arange(len(values)) - firsts[corner]
    if column.max(initial=0) > 2 or np.abs(values).max(initial=0) >= 2**31:
        raise InputError("is damaged: a face names a vertex that is not there")
    corners = np.zeros((len(firsts), 3), np.int32)
    corners[corner, column] = values
    return corners, np.bincount(line[firsts], minlength=lines.count(b"\n")).astype(np.int32)
