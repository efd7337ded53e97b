"""What every kind of elevation file is opened as."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from fogviewer.errors import InputError

MAX_SIDE = 32_768


@dataclass
class Source:
    rows: int
    columns: int
    read: Callable[[int, int], np.ndarray]  # first row and count, to float32 with NaN for no data
    # Metres east and south for a step of one column, and for a step of one row. None if the file does not say.
    steps: np.ndarray | None = None
    white: float | None = None  # a heightmap's largest possible value; None if the values are metres
    notes: list[str] = field(default_factory=list)
    may_be_shares: bool = False  # values that all lie from 0 to 1 are a heightmap's, not metres
    transposed: bool = False  # its rows are the land's columns


def check_size(rows: int, columns: int) -> None:
    if max(rows, columns) > MAX_SIDE:
        raise InputError(f"is {columns} x {rows} cells, past the limit of {MAX_SIDE} a side; crop or reduce it")
    if min(rows, columns) < 2:
        raise InputError(f"is empty or too small: {columns} x {rows} cells, where land needs at least 2 x 2")
