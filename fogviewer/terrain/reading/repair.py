"""Making a grid fit to draw: no spikes, no pits where data is missing, and no terraces."""

import math

import numpy as np
from PIL import Image

from fogviewer.terrain.reading.source import Findings

_LARGEST_VOID = 0.1  # share of the grid; a larger hole inside it is left out rather than invented
_LARGEST_NICK = 0.001  # the same for one that touches the edge, which is more likely a clipped surrounding
_TALLEST_STACK, _DEEPEST_SHAFT = 250, 100  # m; lone cells that stand out by less may be real
_TALLEST_TOWER = 850  # m; the same where cells are small enough for a mast or a chimney to fill one
_WIDEST_TOWER = 12  # m, for those cells
_DEEPEST_BASEMENT = 20  # m
_MARGIN = 32  # cells
_ROUND = np.array([(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1) if row or column]).T


def relief_of(sample: np.ndarray) -> float:
    return float(np.ptp(np.nanpercentile(sample, (1, 99))))


def remove_spikes(strip: np.ndarray, relief: float | None, metres: float, cell: float) -> int:
    """Makes NaN of each cell, alone or in a pair, that stands out by more than any land round it could.

    `relief` is that of all the land. Until it is known, the strip's own stands in.
    One of its values is so many `metres` high, and a `cell` is so many metres wide.
    """
    sample = strip[:: max(len(strip) // 16, 1)]
    steps = np.abs(np.diff(sample))
    if min(strip.shape) < 3 or np.count_nonzero(steps > 0) < 50:
        return 0
    relief = relief_of(sample) if relief is None else relief
    least = 10 * np.percentile(steps[steps > 0], 95)
    shows_buildings = cell <= _WIDEST_TOWER
    rise = max(least, 1.5 * relief, (_TALLEST_TOWER if shows_buildings else _TALLEST_STACK) / metres)
    drop = max(least, relief / 4, _DEEPEST_SHAFT / metres)
    jumps = np.diff(strip)
    if not (sudden := np.abs(jumps, out=jumps) > drop).any():
        return 0
    rows, columns = np.nonzero(sudden)
    rows, columns = np.tile(rows, 2), np.concatenate([columns, columns + 1])
    round_it = np.pad(strip, 1, constant_values=np.nan)[rows[:, None] + 1 + _ROUND[0], columns[:, None] + 1 + _ROUND[1]]
    above = strip[rows, columns][:, None] - round_it
    known = np.count_nonzero(~np.isnan(above), axis=1)
    lone = np.maximum((above > rise).sum(axis=1), (above < -drop).sum(axis=1)) >= np.maximum(known - (known > 5), 3)
    if shows_buildings:  # A light well goes down to the street, and no farther.
        depths = np.nanpercentile(sample, 1) - strip[rows, columns]
        lone &= (np.nansum(above, axis=1) > 0) | (depths > _DEEPEST_BASEMENT / metres)
    strip[rows[lone], columns[lone]] = np.nan
    return len(set(zip(rows[lone], columns[lone], strict=True)))


def hidden_coarseness(values: np.ndarray, white: float | None) -> float:
    """Half a level, if a heightmap was saved with more bits than the eight that it had."""
    sample = values[:: max(len(values) // 64, 1)]
    return 128.5 if white == 65_535 and not np.any(sample % 257 > 0) else 0.0


def without_terraces(values: np.ndarray, tolerance: float, findings: Findings) -> np.ndarray:
    """The smoothest land that is within a tolerance of every cell. Its lowest level stays flat, as a sea is."""
    sample = values[:: max(len(values) // 64, 1)]
    floor, top = np.nanmin(values), np.nanmax(values)
    if np.count_nonzero((np.diff(sample) == 0) & (sample[:, 1:] > floor)) < 0.2 * np.count_nonzero(sample > floor):
        return values
    values = np.pad(values, _MARGIN, "reflect", reflect_type="odd")  # or slopes would level off toward the edges
    low, high = values - tolerance, values + tolerance
    np.copyto(low, floor, where=values == floor)
    np.copyto(high, floor, where=values == floor)
    smooth = values
    for factor in (32, 16, 11, 8, 6, 4, 3, 2):
        picture = Image.fromarray(smooth)
        coarse = picture.resize([side // factor for side in picture.size], Image.Resampling.BICUBIC)
        blurred = np.asarray(coarse.resize(picture.size, Image.Resampling.BICUBIC))
        smooth = np.clip(np.where(np.isnan(blurred), smooth, blurred), low, high)
    findings.note("It has only 256 levels, so the steps between them were smoothed away.")
    return np.clip(smooth[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN], floor, top)


def filled(heights: np.ndarray, uncovered: np.ndarray | None) -> tuple[np.ndarray, int]:
    """The grid with its voids bridged, and how many cells that took. Clipped surroundings and absent tiles stay NaN."""
    missing = np.isnan(heights)
    if not missing.any():
        return heights, 0
    from rasterio import features, fill

    def smaller_than(mask: np.ndarray, share: float) -> np.ndarray:
        limit = min(max(9, int(share * missing.size)), mask.size - 1)
        return mask & (features.sieve(mask.view(np.uint8), limit) == 0)

    # A wide margin of void joins all that touches the edge into one region too large to be taken for a hole.
    framed = np.pad(missing, ((1, 1 + math.ceil(_LARGEST_VOID * len(missing))), (1, 1)), constant_values=True)
    voids = smaller_than(framed, _LARGEST_VOID)[1 : len(missing) + 1, 1:-1] | smaller_than(missing, _LARGEST_NICK)
    voids = voids if uncovered is None else voids & ~uncovered
    if voids.any():
        bridged = fill.fillnodata(heights.copy(), ~missing, max_search_distance=max(heights.shape))
        heights = np.where(voids, bridged, heights)
    return heights, int(voids.sum())
