"""What a file's numbers are: lengths in some unit, or only higher and lower. It goes by what land could exist."""

import math
import re
from pathlib import Path
from typing import Any

import numpy as np

from fogviewer.errors import InputError
from fogviewer.terrain.reading.source import Findings, Source

METRES = {"m": 1.0, "us-ft": 1200 / 3937, "ft": 0.3048, "km": 1000.0, "dm": 0.1, "cm": 0.01, "mm": 0.001}
_SPELLINGS = {
    "m": r"m|met(er|re)s?",
    "us-ft": r"us ?(survey )?(ft|f(oo|ee)t)|(ft|f(oo|ee)t) ?us",
    "ft": r"(international )?(ft|f(oo|ee)t)",
    "km": r"km|kilomet(er|re)s?",
    "dm": r"dm|decimet(er|re)s?",
    "cm": r"cm|centimet(er|re)s?",
    "mm": r"mm|millimet(er|re)s?",
}
_SMALLER = {"ft": "feet", "cm": "centimetres", "dm": "decimetres", "mm": "millimetres"}
_DEEPEST, _HIGHEST = -11_100, 8900  # m, on the earth
_TALLEST_WALL = 1500  # m; no cliff, pit or building has a sheer side as tall
_STEEPEST = 1.5  # Half of any land taller than that is gentler than this, over a sixty-fourth of its width.
_USUAL = 0.3  # Nine tenths of usual land is gentler than this.
_KEY = "terrain.height_unit"


def declared(dataset: Any, findings: Findings) -> float | None:
    """Metres in the heights' unit, from the band, a vertical coordinate system or an old ESRI .prj."""
    found = re.findall(r'VERT_CS\[.*?UNIT\["([^"]+)"', dataset.crs.wkt if dataset.crs else "")
    # Not dataset.files, which opens overviews with any driver.
    for projection in filter(Path.is_file, (Path(dataset.name).with_suffix(suffix) for suffix in (".prj", ".PRJ"))):
        found += re.findall(r"(?im)^Zunits\s+(feet|meters)", projection.read_text(encoding="latin-1"))
    if not (name := dataset.units[0] or next(iter(found), "")):
        return None
    plain = re.sub(r"[\s_-]+", " ", name.strip().lower())
    for unit, pattern in _SPELLINGS.items():
        if re.match(rf"({pattern})\b(?! ?us)", plain):
            return METRES[unit]
    findings.guesses[_KEY] = f"Its height unit, {name[:40]!r}, is not a known length; heights were taken as metres."
    return None


def stated(source: Source) -> float:
    """Metres in one of a file's lengths, by its own unit or else by its coordinate system's."""
    crs = source.grid.crs if source.grid else None
    return source.unit or (crs.linear_units_factor[1] if crs and crs.is_projected else 1.0)


def are_shares(source: Source, least: float, most: float) -> bool:
    """From 0 to 1, or a little past both as resizing leaves them."""
    # A surveyed marsh may be a metre high too, but not exactly.
    margin = 0.001 if source.grid and not source.may_be_shares else 0.05
    fills = abs(least) < margin and abs(most - 1) < margin
    return not source.unit and least < most and (fills or (source.may_be_shares and least > -0.1 and most < 1.1))


def guessed(source: Source, lengths: np.ndarray, cell: np.ndarray | None, findings: Findings) -> float | None:
    """Metres in one of a file's lengths; None if they were stretched to fill its type, and so are no lengths at all."""
    least, most = float(np.nanmin(lengths)), float(np.nanmax(lengths))
    crs = source.grid.crs if source.grid else None
    full_ranges = [(0, 65_535), (0, 32_767), (-32_768, 32_767), *[(0, 255)] * bool(source.coarse)]
    for low, high in () if source.unit else full_ranges:
        if max(abs(least - low), abs(most - high)) <= (1 if high == 255 else (high - low) / 100):
            findings.guesses[_KEY] = f"Its values fill the range {low:,} to {high:,}, so they are not metres."
            return None
    unit = stated(source)
    if not source.unit and crs and unit != 1:
        name = crs.linear_units_factor[0]
        findings.guesses[_KEY] = f"It declares no height unit; its coordinate system's own, {name}, was used."
    elif source.coarse and not source.unit and source.scale == 1:
        findings.guesses[_KEY] = "It has only 8 bits and declares no unit; its values were taken as metres."
    middling, steep = _slopes(lengths, cell)
    on_earth = not (source.grid and crs) or source.grid.in_degrees(0, 0) is not None
    ceiling = _HIGHEST if on_earth and source.grid else 25_000  # Mars has 22 km.
    width = math.inf if cell is None else float(max(cell * lengths.shape[::-1]))

    def could_exist(metres: float) -> bool:
        # Cities, quarries, cliffs and forests are steep all over, so slopes alone say nothing.
        needle = middling * metres > _STEEPEST and (most - least) * metres > _TALLEST_WALL + width
        return least * metres >= _DEEPEST and most * metres <= ceiling and not needle

    if could_exist(unit):
        if not source.unit and middling * unit > _STEEPEST and (most - least) * unit > max(5 * width, 500):
            findings.guesses.setdefault(_KEY, "It is far taller than it is wide; its heights were taken as metres.")
        return unit
    possible = [name for name in _SMALLER if METRES[name] < 0.9 * unit and could_exist(METRES[name])]
    if not possible:
        raise InputError(
            f"has values from {least:,.6g} to {most:,.6g}, which are not land of its size in any unit; "
            'set terrain.nodata, terrain.cell_unit, or terrain.height_unit to "relative"'
        )
    best = min(
        possible, key=lambda name: abs(math.log(steep * METRES[name] / _USUAL)) + 0.3 * (name == "dm") if steep else 0
    )
    findings.guesses[_KEY] = (
        f"Land as high or as steep as it gives cannot exist, so heights were taken as {_SMALLER[best]}."
    )
    return METRES[best]


def _slopes(lengths: np.ndarray, cell: np.ndarray | None) -> tuple[float, float]:
    """The median slope and the ninetieth percentile, over steps too long for trees and walls to count."""
    stride = max(max(lengths.shape) // 64, 1)
    coarse = lengths[::stride, ::stride].astype(float)
    if cell is None or min(coarse.shape) < 8:
        return 0, 0
    slopes = np.hypot(np.diff(coarse)[1:] / cell[0], np.diff(coarse, axis=0)[:, 1:] / cell[1]) / stride
    slopes = slopes[slopes > 0]
    middling, steep = np.percentile(slopes, (50, 90)) if slopes.size > coarse.size / 10 else (0, 0)
    return middling, steep
