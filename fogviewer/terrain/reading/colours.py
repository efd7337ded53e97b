"""Heights that are written in a picture's colours."""

from collections.abc import Callable

import numpy as np

from fogviewer.errors import PhotographError

_NAMES = {"terrain-rgb": "Terrain-RGB", "terrarium": "Terrarium", "gsi": "Japan's GSI tiles, at 0.01 m a step"}
_NEARLY_GREY = 3  # levels, as lossy compression leaves between the channels


def _number(colours: np.ndarray) -> np.ndarray:
    number = np.tensordot([65_536.0, 256, 1], colours, 1)
    return np.where(number == 0, np.nan, number)  # Black is a void.


def _gsi(colours: np.ndarray) -> np.ndarray:
    number = np.nan_to_num(_number(colours))
    return 0.01 * np.where(number == 2**23, np.nan, number - 2**24 * (number > 2**23))


DECODERS: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    "grey": lambda colours: colours.mean(axis=0),
    "terrain-rgb": lambda colours: 0.1 * _number(colours) - 10_000,
    "terrarium": lambda colours: _number(colours) / 256 - 32_768,
    "gsi": _gsi,
}


def guessed_encoding(sample: np.ndarray, bytes_only: bool) -> tuple[str, str]:
    """For 3 x pixels of neighbouring colours: a key of DECODERS, and a sentence if it is a guess."""
    if not sample.size or np.percentile(np.ptp(sample, axis=0), 99.5) <= _NEARLY_GREY:
        return "grey", ""
    sample = sample[:, sample.any(axis=0)]
    heights = {name: DECODERS[name](sample) for name in _NAMES}
    possible = [name for name, land in heights.items() if not ((land < -11_100) | (land > 8900)).any()]
    if not (bytes_only and possible and _are_digits(sample[:, ~np.isnan(heights["gsi"])])):
        raise PhotographError(
            "looks like a photograph or a colour map; use a greyscale heightmap, Terrain-RGB or Terrarium"
        )
    # Terrain-RGB that went far below the sea would have a shore, or else it is tenfold what it should be.
    land = heights["terrain-rgb"]
    if "gsi" in possible and land.min() < -450 and np.mean(np.abs(land) < 5) < 0.01:
        possible.insert(0, "gsi")
    return possible[0], f"Its colours were decoded as {_NAMES[possible[0]]}."


def _are_digits(colours: np.ndarray) -> bool:
    """In a photograph the channels rise and fall together. Digits do not: one rises as the next rolls over."""
    red, green, blue = np.diff(colours, axis=1)
    return all(a @ b <= 0.3 * np.sqrt((a @ a) * (b @ b)) for a, b in ((red, green), (green, blue)))
