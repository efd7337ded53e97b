"""The shape of a scene's land, and its place on the earth. A Scene asks this when a key depends on either."""

import math
from collections.abc import Hashable
from pathlib import Path
from typing import TYPE_CHECKING
from weakref import WeakValueDictionary

import numpy as np

from fogviewer.errors import InputError
from fogviewer.settings import linking
from fogviewer.settings.parameters import READING_KEYS, Place, Terrain
from fogviewer.settings.place import Anchor
from fogviewer.terrain.generated import generated_field
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.reading import Elevation, Progress, read_anchor, read_elevation

if TYPE_CHECKING:
    from fogviewer.terrain.reading.georeference import Grid

_elevations: WeakValueDictionary[Hashable, Elevation] = WeakValueDictionary()  # for as long as any land uses each
_anchors: dict[Hashable, Anchor | None] = {}


def _reading(terrain: Terrain) -> Hashable:
    """All that decides what is read."""
    versions = tuple(linking.version_of(Path(file)) for file in terrain.files)
    return terrain.files, versions, *(getattr(terrain, key) for key in READING_KEYS)


def elevation_of(terrain: Terrain, progress: Progress = lambda _: None) -> Elevation:
    key = _reading(terrain)
    if not (elevation := _elevations.get(key)):
        elevation = _elevations[key] = read_elevation([Path(file) for file in terrain.files], terrain, progress)
        _anchors[key] = elevation.anchor
    return elevation


def field_of(terrain: Terrain) -> tuple[Heightfield, Elevation | None]:
    elevation = elevation_of(terrain) if terrain.file else None
    return elevation.heightfield(terrain) if elevation else generated_field(terrain), elevation


def anchor_of(terrain: Terrain) -> Anchor | None:
    if (key := _reading(terrain)) not in _anchors:
        _anchors[key] = read_anchor(terrain)
    return _anchors[key]


def earth_grid(place: Place, field: Heightfield, elevation: Elevation | None) -> "Grid | None":
    """One cell that covers all of the land, if its place is known."""
    if elevation and elevation.grid and elevation.anchor:
        return elevation.grid.resized(1, 1)
    if place.latitude is None or place.longitude is None:
        return None
    from fogviewer.terrain.reading.georeference import round_place

    return round_place(place.latitude, place.longitude, field.extent)


def coordinates(grid: "Grid", field: Heightfield, x: float, z: float) -> tuple[float, float] | None:
    """The latitude and the longitude."""
    degrees = grid.in_degrees(x / field.extent[0] + 0.5, z / field.extent[1] + 0.5)
    if degrees is None or not abs(degrees[1, 0]) <= 90:
        return None
    return float(degrees[1, 0]), float(degrees[0, 0] + 180) % 360 - 180


def world_point(
    terrain: Terrain, place: Place, water_height: float, latitude: float, longitude: float, height: float, on_land: bool
) -> list[float]:
    """So many metres above the ground or the water there. Off the land, that is above its lowest."""
    field, elevation = field_of(terrain)
    if not (grid := earth_grid(place, field, elevation)):
        raise InputError("needs land that says where it lies, or else place.latitude and place.longitude")
    x, z = ((grid.cells_at(longitude, latitude, "EPSG:4326")[:, 0] - 0.5) * field.extent).tolist()
    near = max(abs(x), abs(z)) < 1e7
    within = near and np.all(np.abs((x, z)) <= np.divide(field.extent, 2))
    # The last half cell has no triangles, so it takes the height of the nearest.
    reach = np.abs(field.origin) * (1 - 1e-9) if within and not field.endless else np.inf
    ground = max(field.ground(*np.clip((x, z), -reach, reach)), water_height) if near else -math.inf
    if not near or (on_land and not math.isfinite(ground)):
        corners = [
            coordinates(grid, field, side * field.extent[0] / 2, -side * field.extent[1] / 2) for side in (-1, 1)
        ]
        span = " to ".join(f"{corner[0]:.4f}, {corner[1]:.4f}" for corner in corners if corner)
        raise InputError(f"{latitude:g}, {longitude:g} is off the land, whose latitude and longitude run from {span}")
    return [round(x, 2), round(max(ground, field.lowest) + height, 2), round(z, 2)]
