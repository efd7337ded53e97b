"""Whether land meets the sea."""

import numpy as np

from fogviewer.settings.place import Anchor

_LEAST_SEA = 0.005  # of the grid
_SHORE = 8  # m that a file's outline may be above the sea, if it was clipped at the coast
_SHORE_CELL = 25  # m; on wider cells that height grows as the root of their width
_HIGHEST_SHORE = 100  # m, on any cells
_DEEPEST_BASIN = -440  # m, by the Dead Sea
# West, south, east and north round the wide stretches of dry land that lie below the sea's level.
_BASINS = {
    "Low Countries": (3.3, 51.0, 9.5, 54.0),
    "Jordan Rift": (35.1, 30.3, 35.9, 33.0),
    "Caspian": (45.0, 36.4, 58.0, 50.0),
    "Qattara and Faiyum": (25.0, 28.8, 31.2, 30.6),
    "Chott Melrhir": (5.8, 33.5, 8.3, 34.7),
    "Danakil": (39.9, 12.9, 41.1, 14.6),
    "Turpan": (88.3, 42.3, 90.2, 43.0),
    "Lake Eyre": (136.3, -29.6, 138.2, -27.6),
    "Death Valley": (-117.6, 35.7, -116.3, 37.0),
    "Salton": (-116.5, 32.4, -115.0, 33.9),
}


def is_coast(heights: np.ndarray, anchor: Anchor | None, cell: float) -> bool:
    """The sea is level at 0, or has depths, or has been cut away. In each case it reaches the edge.

    `cell` is in metres.
    """
    stride = max(max(heights.shape) // 512, 1)
    land = heights[::stride, ::stride]
    edge = np.concatenate([land[0], land[-1], land[:, 0], land[:, -1]])
    in_basin = anchor and any(
        west < anchor.longitude < east and south < anchor.latitude < north
        for west, south, east, north in _BASINS.values()
    )
    has_depths = not in_basin or np.nanmin(heights) < _DEEPEST_BASIN
    sea, sea_at_edge = (part <= 0 if has_depths else part == 0 for part in (land, edge))
    if sea.mean() > _LEAST_SEA and sea_at_edge.mean() > 0.02:
        # Level ground at 0 with no place on the earth may be a site's own datum.
        return bool((land > 0).any()) and (anchor is not None or sea.mean() > 10 * _LEAST_SEA)
    if not anchor or in_basin or (shore := _outline(heights)).size <= 8:
        return False
    if np.mean(np.abs(shore) < _SHORE * stride**0.5) > 0.6:
        return True
    # A wide cell averages the beach with the hills behind it. Unlike a border, a coast is still the land's low side.
    foot, middle = np.percentile(np.abs(shore), (10, 50))
    allowed = min(_SHORE * (cell / _SHORE_CELL) ** 0.5, _HIGHEST_SHORE)
    share = 0.5 if foot < allowed / 3 else 0.15  # of the land's median height; less if no stretch comes near 0
    return bool(middle < min(allowed, share * np.nanmedian(land)))


def _outline(heights: np.ndarray) -> np.ndarray:
    """The heights of the cells that lie beside missing ones."""
    missing = np.pad(np.isnan(heights), 1)
    beside = missing[:-2, 1:-1] | missing[2:, 1:-1] | missing[1:-1, :-2] | missing[1:-1, 2:]
    return heights[beside & ~missing[1:-1, 1:-1]]
