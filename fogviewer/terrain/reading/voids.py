"""No-data that a file does not declare. It is one repeated value that stands apart from the land."""

from collections.abc import Callable

import numpy as np

from fogviewer.terrain.reading import units
from fogviewer.terrain.reading.joining import Joined
from fogviewer.terrain.reading.source import Findings, Source

_KEY = "terrain.nodata"
_MOST_VALUES = 4
_HIGHEST_CLIFFS = 250  # m; no coast is all higher than this
_LEAST_GAP = 20
_LOWEST_GROUND = -440  # m, by the Dead Sea
_WIDE_MARKERS = (-999, -9999, -32_767, -32_768, -99_999, 9999, 32_767, 65_535, 99_999)  # no-data at any scale
_MARKERS = (-99, -99.9, -99.99, -127, -128)  # Tools use these too, and level ground is seldom there.
_EDGE_MARKERS = (-1, -9, 255, 999)  # They use these too, but so might a dock or a roof.


def without_voids(read: Callable[[list[float]], Joined], source: Source, findings: Findings) -> Joined:
    """Reads the land, and again for each value that turns out to be no part of it."""
    voids: list[float] = []
    joined = read(voids)
    while len(voids) < _MOST_VALUES and (value := _suspect(joined, source, voids, findings)) is not None:
        again = read([*voids, value])
        # The sample may have missed the real ground that leads up to it.
        if max(again.least - value, value - again.most) < _LEAST_GAP + _usual_step(again):
            break
        voids.append(value)
        if not value:  # The file's own figures keep it, since 0 is a height like any other to most tools.
            again.least, again.missing = joined.least, joined.missing
        joined = again
        findings.guesses[_KEY] = f"Cells of {' and '.join(f'{void:,.7g}' for void in voids)} were taken as no-data."
    return joined


def _usual_step(joined: Joined, leaving: float = np.nan) -> float:
    """Real ground has no gap in its heights that is as large as this."""
    pairs = np.hstack(joined.samples)
    steps = np.abs(np.diff(pairs[:, (pairs != leaving).all(axis=0)], axis=0))
    return 5 * float(np.percentile(steps[steps > 0], 90)) if (steps > 0).any() else 0.0


def _suspect(joined: Joined, source: Source, voids: list[float], findings: Findings) -> float | None:
    sample = np.hstack(joined.samples).ravel()
    sample = sample[~np.isnan(sample)]
    # A level floor or plateau with cliffs round it could be real, unless its value is one that tools use.
    low = [joined.least] * (joined.least <= 0 and joined.least not in voids)
    high = [joined.most] * (joined.most > 9000 or joined.most in (255, 999))
    for value in low + high:
        rest = sample[sample != value]
        if not rest.size or (abs(value) < 999 and np.ptp(rest) == 0):  # Two levels are a floor and its blocks.
            continue
        gap, seen = max(rest.min() - value, value - rest.max()), rest.size < sample.size
        if gap < _LEAST_GAP + _usual_step(joined, value) + (0 if seen else np.ptp(rest) / 4):
            continue
        if _is_void(value, gap * abs(source.scale) * units.stated(source), joined, source):
            if value or source.grid:
                return value
        elif source.grid and not value:
            findings.guesses[_KEY] = "Its cells of 0 lie below cliffs, and were kept as sea."
    return None


def _is_void(value: float, gap: float, joined: Joined, source: Source) -> bool:
    """It lies `gap` metres from all other heights, as the floor of a quarry or the roof of a tower may too."""
    height = (value * source.scale + source.offset) * units.stated(source)
    if value in _WIDE_MARKERS or gap > _HIGHEST_CLIFFS or not _LOWEST_GROUND < height < 9000:
        return True
    if source.declares_no_data:
        return False
    if np.isclose(value, _MARKERS).any() or (value == 255 and source.coarse):
        return True
    level = np.isclose(joined.values, value)
    return _pads(level) or (value in _EDGE_MARKERS and bool(level[[0, -1]].any() or level[:, [0, -1]].any()))


def _pads(zero: np.ndarray) -> bool:
    """Reprojecting or clipping leaves the corners empty, and the land touching every side."""
    rows, columns = (max(2, side // 40) for side in zero.shape)
    sides = zero[:rows], zero[-rows:], zero[:, :columns], zero[:, -columns:]
    corners = int(np.count_nonzero(zero[:: len(zero) - 1, :: zero.shape[1] - 1]))
    return corners >= 3 and not any(side.all() for side in sides)
