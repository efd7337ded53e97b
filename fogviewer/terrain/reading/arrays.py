"""Files that numpy reads: .npy, .raw and .r16."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.lib.format import open_memmap

from fogviewer.errors import InputError
from fogviewer.terrain.reading.source import Source, check_size


@contextmanager
def open_npy(path: Path) -> Iterator[Source]:
    def mapped() -> np.ndarray:  # anew for each strip, so that the strips already read leave memory
        array = open_memmap(path, "r")
        return array.squeeze() if array.ndim > 2 else array

    try:
        array = mapped()
    except (ValueError, EOFError) as error:
        raise InputError(f"is truncated, or is not a plain numpy array ({error})") from None
    if array.ndim != 2 or array.dtype.kind not in "iuf":
        raise InputError(f"holds {array.dtype} of shape {array.shape}; heights must be rows x columns of numbers")
    check_size(*array.shape)
    transposed = not array.flags.c_contiguous  # Strips must follow the file's order, or each would touch all of it.

    def strip(top: int, count: int) -> np.ndarray:
        return np.array((mapped().T if transposed else mapped())[top : top + count], np.float32)

    rows, columns = array.T.shape if transposed else array.shape
    yield Source(rows, columns, strip, transposed=transposed)


@contextmanager
def open_raw(path: Path) -> Iterator[Source]:
    size = path.stat().st_size
    # An even square count of bytes could as well be a smaller grid of floats, so only odd ones pass for 8 bits.
    depth = 1 if size % 2 and path.suffix.lower() == ".raw" else 2
    side = math.isqrt(size // depth)
    if side * side * depth != size:
        raise InputError(f"is truncated or not square: its {size:,} bytes are not a square of 16-bit heights")
    check_size(side, side)

    def strip(order: str, top: int, count: int) -> np.ndarray:
        values = np.fromfile(path, f"{order}u{depth}", count * side, offset=top * side * depth)
        return values.reshape(-1, side).astype(np.float32)

    little, big = (np.abs(np.diff(strip(order, side // 2, min(16, side // 2)))).mean() for order in "<>")
    swapped = little > 4 * big and little > 2000  # In the wrong byte order, land is noise.
    notes = ["Read as big-endian (Mac byte order)."] if swapped else []
    yield Source(side, side, lambda top, count: strip("<>"[int(swapped)], top, count), None, 256**depth - 1, notes)
