"""Where a grid lies on the earth, and its true size on the ground, whatever its coordinate system."""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from rasterio import CRS, Affine, warp

from fogviewer.errors import InputError
from fogviewer.terrain.reading import side_files

_EQUATOR, _ECCENTRICITY2 = 6_378_137.0, 0.00669437999  # WGS 84
_LARGEST_TURN = 10  # degrees that a grid may be off north before it is resampled
EARTH = "EPSG:4326"


@dataclass(frozen=True, eq=False)
class Grid:
    rows: int
    columns: int
    matrix: np.ndarray  # 3 x 3, from a column and a row to map coordinates. The grid's corner is at 0, 0.
    crs: Any  # None for a plane in metres that could be anywhere

    @classmethod
    def of(cls, dataset: Any) -> "Grid | None":
        transform = dataset.transform
        if transform.is_identity or transform.is_degenerate:
            return None
        return cls(dataset.height, dataset.width, np.reshape(transform[:9], (3, 3)), side_files.crs_of(dataset))

    @property
    def transform(self) -> Affine:
        return Affine(*self.matrix[:2].ravel())

    def on_map(self, columns: ArrayLike, rows: ArrayLike) -> np.ndarray:
        return self.matrix[:2] @ np.array(np.broadcast_arrays(columns, rows, 1.0)).reshape(3, -1)

    def cells_at(self, x: ArrayLike, y: ArrayLike, crs: Any) -> np.ndarray:
        """Columns and rows, for points of any coordinate system; infinite for one that has no place in ours."""
        x, y = np.atleast_1d(x), np.atleast_1d(y)
        if crs and self.crs and crs != self.crs:
            try:
                x, y = np.array(warp.transform(crs, self.crs, x, y))
            except Exception:  # GDAL's errors have no public class.
                return np.full((2, len(x)), np.inf)
        if self.crs and self.crs.is_geographic:  # A longitude has a name every 360 degrees.
            x = x + 360 * np.round((self.on_map(self.columns / 2, self.rows / 2)[0] - np.mean(x)) / 360)
        return (np.linalg.inv(self.matrix) @ np.array(np.broadcast_arrays(x, y, 1.0)))[:2]

    def box_round(self, other: "Grid") -> np.ndarray:
        """The least and the most of our columns and rows that another grid's outline reaches."""
        along = np.linspace(0, 1, 9)
        across, down = np.meshgrid(along * other.columns, along * other.rows)
        x, y = other.on_map(across, down)
        cells = self.cells_at(x, y, other.crs)
        return np.array([cells.min(axis=1), cells.max(axis=1)])

    def part_under(self, other: "Grid", margin: int = 0) -> tuple[range, range]:
        """Our rows and columns there. They are empty if the two do not meet."""
        (left, top), (right, bottom) = np.nan_to_num(self.box_round(other), posinf=1e9, neginf=-1e9).tolist()

        def span(low: float, high: float, count: int) -> range:
            return range(max(math.floor(low + 0.01) - margin, 0), min(math.ceil(high - 0.01) + margin, count))

        return span(top, bottom, self.rows), span(left, right, self.columns)

    def part(self, rows: range, columns: range) -> "Grid":
        moved = self.matrix @ [(1, 0, columns.start), (0, 1, rows.start), (0, 0, 1)]
        return Grid(len(rows), len(columns), moved, self.crs)

    def coarser(self, down: int, across: int) -> "Grid":
        rows, columns = math.ceil(self.rows / down), math.ceil(self.columns / across)
        return Grid(rows, columns, self.matrix @ np.diag([across, down, 1]), self.crs)

    def resized(self, rows: int, columns: int) -> "Grid":
        return Grid(rows, columns, self.matrix @ np.diag([self.columns / columns, self.rows / rows, 1]), self.crs)

    def in_degrees(self, columns: ArrayLike, rows: ArrayLike) -> np.ndarray | None:
        """Longitudes and latitudes; None for a plane, a site grid or another planet."""
        try:
            return np.array(warp.transform(self.crs, EARTH, *self.on_map(columns, rows))) if self.crs else None
        except Exception:  # as above
            return None

    @cached_property
    def steps(self) -> np.ndarray:
        """Metres east and south for one column and for one row, at the centre."""
        columns, rows = np.add([(0, 1, 0), (0, 0, 1)], [[self.columns / 2], [self.rows / 2]])
        if (degrees := self.in_degrees(columns, rows)) is not None:
            return _from_degrees(*degrees)
        (x, y), unit = self.on_map(columns, rows), self.crs.units_factor[1] if self.crs else 1
        if not (self.crs and self.crs.is_geographic):
            return _differences(x, y) * unit
        radius = float(re.findall(r'(?:SPHEROID|ELLIPSOID)\["[^"]*",([\d.]+)', self.crs.wkt)[0])
        return _differences(x * math.cos(y[0] * unit), y) * unit * radius

    @property
    def cell(self) -> np.ndarray:
        """Metres along a row and down a column."""
        return np.linalg.norm(self.steps, axis=1)

    @property
    def needs_turning(self) -> bool:
        return not (np.abs(np.diag(self.steps)) >= self.cell * math.cos(math.radians(_LARGEST_TURN))).all()

    def north_up(self) -> "Grid":
        """Over the same ground, with columns that run east and rows that run south, to within a small turn."""
        if not self.needs_turning:
            east, south = np.sign(np.diag(self.steps))
            flip = [(east, 0, self.columns * (east < 0)), (0, south, self.rows * (south < 0)), (0, 0, 1)]
            return replace(self, matrix=self.matrix @ flip)
        corners = np.array([(0, 0), (self.columns, 0), (0, self.rows), (self.columns, self.rows)]) @ self.steps
        span = np.ptp(corners, axis=0)
        cell = float(max(self.cell.min(), span.max() / max(2048, self.rows, self.columns)))
        to_cells, (west, north) = np.eye(3), corners.min(axis=0)
        to_cells[:2, :2] = np.linalg.inv(self.steps).T
        columns, rows = np.round(span / cell).astype(int).tolist()
        return Grid(rows, columns, self.matrix @ to_cells @ [(cell, 0, west), (0, cell, north), (0, 0, 1)], self.crs)

    def resampled(self, values: np.ndarray, onto: "Grid") -> np.ndarray:
        """Floats keep NaN for no data. In bytes, whatever lies outside this grid is 0."""
        empty = np.nan if values.dtype.kind == "f" else None
        result = np.full((*values.shape[:-2], onto.rows, onto.columns), empty or 0, values.dtype)
        apart = self.crs and onto.crs and self.crs != onto.crs
        crs = (self.crs, onto.crs) if apart else (onto.crs or "EPSG:3857",) * 2  # Any plane will do.
        warp.reproject(
            values,
            result,
            src_transform=self.transform,
            dst_transform=onto.transform,
            src_crs=crs[0],
            dst_crs=crs[1],
            src_nodata=empty,
            resampling=warp.Resampling.bilinear,
            num_threads=2,
            XSCALE=1,  # or GDAL takes a turn for a reduction, and blurs
            YSCALE=1,
        )
        return result


def in_degrees(west: float, south: float, east: float, north: float) -> Grid:
    """A box as a grid of one cell. It may cross the date line."""
    matrix = np.array([(east - west + 360 * (east < west), 0, west), (0, south - north, north), (0, 0, 1)])
    return Grid(1, 1, matrix, CRS.from_user_input(EARTH))


def round_place(latitude: float, longitude: float, extent: tuple[float, float]) -> Grid:
    """Land of so many metres with its centre at a place, as a grid of one cell."""
    matrix = np.array([(extent[0], 0, -extent[0] / 2), (0, -extent[1], extent[1] / 2), (0, 0, 1)])
    return Grid(1, 1, matrix, CRS.from_dict(proj="aeqd", lat_0=latitude, lon_0=longitude, datum="WGS84"))


def _differences(east: np.ndarray, north: np.ndarray) -> np.ndarray:
    return np.stack([east[1:] - east[0], north[0] - north[1:]], axis=1)


def _from_degrees(longitudes: np.ndarray, latitudes: np.ndarray) -> np.ndarray:
    if not np.isfinite(longitudes).all() or np.abs(latitudes).max() > 90:
        raise InputError(
            "has coordinates that lie outside its own coordinate system; assign it the right one, "
            'or set terrain.cell_unit to "m"'
        )
    lon, lat = np.radians(longitudes), np.radians(latitudes)
    radius = _EQUATOR / np.sqrt(1 - _ECCENTRICITY2 * np.sin(lat) ** 2)
    # In space, with the first point's meridian as the x axis, so that poles and the date line need no care.
    out, east = radius * np.cos(lat) * np.cos(lon - lon[0]), radius * np.cos(lat) * np.sin(lon - lon[0])
    up = radius * (1 - _ECCENTRICITY2) * np.sin(lat)
    return _differences(east, up * math.cos(lat[0]) - out * math.sin(lat[0]))
