"""Plain arrays: .npy and .exr."""

from contextlib import nullcontext
from functools import cache
from pathlib import Path

import numpy as np
from numpy.lib.format import open_memmap

from fogviewer.errors import InputError, PhotographError
from fogviewer.terrain.reading.source import Source, sliced

_LARGEST_EXR = 300e6  # samples; it can only be read whole


def open_npy(path: Path) -> Source:
    def mapped() -> np.ndarray:  # anew for each strip, so that the strips already read leave memory
        array = open_memmap(path, "r")
        return array.squeeze() if array.ndim > 2 else array

    try:
        array = mapped()
    except (ValueError, EOFError) as error:
        raise InputError(f"is truncated, or is not a plain numpy array ({error})") from None
    if array.ndim != 2 or array.dtype.kind not in "iuf":
        raise InputError(f"holds {array.dtype} of shape {array.shape}; heights must be rows x columns of numbers")
    transposed = not array.flags.c_contiguous  # Strips must follow the file's order, or each would touch all of it.

    def strip(rows: range, columns: range) -> np.ndarray:
        return np.array((mapped().T if transposed else mapped())[sliced(rows), sliced(columns)], np.float32)

    rows, columns = array.T.shape if transposed else array.shape
    return Source(rows, columns, lambda: nullcontext(strip), transposed=transposed)


def open_exr(path: Path) -> Source:
    import OpenEXR

    def opened(header_only: bool) -> "OpenEXR.File":
        try:
            with path.open("rb") as stream:
                file = OpenEXR.File(stream, separate_channels=True, header_only=header_only)
        except RuntimeError:
            file = None
        if not (file and file.parts):
            raise InputError("is truncated, damaged, or not an OpenEXR picture")
        return file

    header = opened(header_only=True).header()
    columns, rows = (header["dataWindow"][1].astype(int) - header["dataWindow"][0] + 1).tolist()
    if rows * columns * len(header["channels"]) > _LARGEST_EXR:
        raise InputError(f"is an EXR of over {_LARGEST_EXR / 1e6:.0f} million samples; save one channel, or reduce it")

    @cache
    def heights() -> np.ndarray:
        channels = {name.rpartition(".")[2]: one.pixels for name, one in opened(header_only=False).channels().items()}
        colours = [channels[name] for name in "RGB" if name in channels and channels[name].any()]
        if any(not np.allclose(colours[0][::8, ::8], other[::8, ::8], 0.01, 0.01) for other in colours[1:]):
            raise PhotographError("has colour, like a photograph; save the heights as one channel")
        return next(iter(colours or [channels[name] for name in channels if name != "A"] or channels.values()))

    def strip(rows: range, columns: range) -> np.ndarray:
        return heights()[sliced(rows), sliced(columns)].astype(np.float32)

    return Source(rows, columns, lambda: nullcontext(strip), may_be_shares=True)
