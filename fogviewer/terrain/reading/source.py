"""What every kind of elevation file is opened as."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

import numpy as np

from fogviewer.errors import InputError

if TYPE_CHECKING:
    from fogviewer.terrain.reading.georeference import Grid

MAX_SIDE = 32_768

Progress = Callable[[float], None]  # told the share that is done; it may raise to cancel
Read = Callable[[range, range], np.ndarray]  # rows and columns, to float32 with NaN for no data


@dataclass
class Findings:
    """What there is to say about a file, in sentences."""

    notes: list[str] = field(default_factory=list)
    guesses: dict[str, str] = field(default_factory=dict)  # by the key that corrects each

    @property
    def sentences(self) -> list[str]:
        return [*self.notes, *(f"{text.removesuffix('.')} ({key})." for key, text in self.guesses.items())]

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


@dataclass
class Source:
    """Only its header has been read. It is not kept open, since there may be a thousand."""

    rows: int
    columns: int
    cells: Callable[[], AbstractContextManager[Read]]
    grid: "Grid | None" = None
    white: float | None = None  # a heightmap's largest possible value; None if the values are lengths
    scale: float = 1.0  # from a value to a length, with the next
    offset: float = 0.0
    unit: float | None = None  # metres in that length, if the file says
    declares_no_data: bool = False
    coarse: float = 0.0  # how far a value may be from the truth, if it has only 8 bits
    may_be_shares: bool = False  # Values that all lie from 0 to 1 are a heightmap's, not metres.
    from_sea_level: bool = False  # Its 0 is the sea, and not just any level.
    transposed: bool = False  # Its rows are the land's columns.
    name: str = ""


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise InputError(
            f"is {columns} x {rows} cells, past the limit of {MAX_SIDE} a side; reduce it, or set terrain.crop"
        )
    if min(rows, columns) < 2:
        raise InputError(f"is empty or too small: {columns} x {rows} cells, where land needs at least 2 x 2")


def sliced(span: range) -> slice:
    return slice(span.start, span.stop)
