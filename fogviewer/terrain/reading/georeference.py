"""A raster's true size on the ground, whatever its coordinate system."""

import math
import re
from pathlib import Path
from typing import Any

import numpy as np
from rasterio import CRS, warp

from fogviewer.errors import InputError

_EQUATOR, _ECCENTRICITY2 = 6_378_137.0, 0.00669437999  # WGS 84
_HEIGHT_UNITS = {
    r"m|met(er|re)s?": 1.0,
    r"us ?(survey )?(ft|f(oo|ee)t)|(ft|f(oo|ee)t) ?us": 1200 / 3937,
    r"(international )?(ft|f(oo|ee)t)": 0.3048,
    r"km|kilomet(er|re)s?": 1000.0,
    r"dm|decimet(er|re)s?": 0.1,
    r"cm|centimet(er|re)s?": 0.01,
    r"mm|millimet(er|re)s?": 0.001,
}


def ground_steps(dataset: Any, notes: list[str]) -> np.ndarray | None:
    """Metres east and south for one column and for one row, at the raster's centre."""
    transform, crs = dataset.transform, dataset.crs
    if transform.is_identity or transform.is_degenerate:
        return None
    column, row = dataset.width / 2, dataset.height / 2
    pixels = np.array([(column, row, 1), (column + 1, row, 1), (column, row + 1, 1)])
    x, y = np.reshape(transform[:6], (2, 3)) @ pixels.T
    if not crs:
        if max(dataset.res) < 0.05 and abs(x[0]) <= 360 and abs(y[0]) < 90:
            notes.append("It names no coordinate system; its cell size was taken as degrees.")
            return _from_degrees(x, y)
        notes.append("It names no coordinate system; its cell size was taken as metres.")
        return _differences(x, y)
    earth = CRS.from_epsg(4326)
    try:
        degrees = np.array(warp.transform(crs, earth, x, y))
    except Exception:  # It is a site grid, or another planet. GDAL's errors have no public class.
        unit = crs.units_factor[1]
        if not crs.is_geographic:
            return _differences(x, y) * unit
        radius = float(re.findall(r'(?:SPHEROID|ELLIPSOID)\["[^"]*",([\d.]+)', crs.wkt)[0])
        return _differences(x * math.cos(y[0] * unit), y) * unit * radius
    return _from_degrees(*degrees)


def _differences(east: np.ndarray, north: np.ndarray) -> np.ndarray:
    return np.stack([east[1:] - east[0], north[0] - north[1:]], axis=1)


def _from_degrees(longitudes: np.ndarray, latitudes: np.ndarray) -> np.ndarray:
    if not np.isfinite(longitudes).all() or np.abs(latitudes).max() > 90:
        raise InputError("has coordinates that lie outside its own coordinate system; assign it the right one")
    lon, lat = np.radians(longitudes), np.radians(latitudes)
    radius = _EQUATOR / np.sqrt(1 - _ECCENTRICITY2 * np.sin(lat) ** 2)
    # In space, with the first point's meridian as the x axis, so that poles and the date line need no care.
    out, east = radius * np.cos(lat) * np.cos(lon - lon[0]), radius * np.cos(lat) * np.sin(lon - lon[0])
    up = radius * (1 - _ECCENTRICITY2) * np.sin(lat)
    return _differences(east, up * math.cos(lat[0]) - out * math.sin(lat[0]))


def declared_unit(dataset: Any) -> str:
    """The name of the heights' unit, from the band, a vertical coordinate system or an old ESRI .prj; or nothing."""
    found = re.findall(r'VERT_CS\[.*?UNIT\["([^"]+)"', dataset.crs.wkt if dataset.crs else "")
    # Not dataset.files, which opens overviews with any driver.
    for projection in filter(Path.is_file, (Path(dataset.name).with_suffix(suffix) for suffix in (".prj", ".PRJ"))):
        found += re.findall(r"(?im)^Zunits\s+(feet|meters)", projection.read_text(encoding="latin-1"))
    return dataset.units[0] or next(iter(found), "")


def height_unit(dataset: Any, declared: str, notes: list[str]) -> float:
    """Metres in one unit of the first band."""
    if declared:
        name = re.sub(r"[\s_-]+", " ", declared.strip().lower())
        for pattern, metres in _HEIGHT_UNITS.items():
            if re.match(rf"({pattern})\b(?! ?us)", name):
                return metres
        notes.append(f"Its height unit, {declared!r}, is not a known length; heights were taken as metres.")
    elif dataset.crs and dataset.crs.is_projected:
        name, metres = dataset.crs.linear_units_factor
        notes.append(f"It declares no height unit; its coordinate system's own, {name}, was used.")
        return metres
    return 1.0
