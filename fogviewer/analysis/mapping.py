"""Showing land as a map maker would: whole and north up, and with enough relief to read."""

import math

from fogviewer.settings.parameters import Camera, Terrain
from fogviewer.terrain.heightfield import Heightfield

MAP_FOV = 12.0  # degrees. Through so long a lens, peaks barely lean.
_LEAST_CLEARANCE = 50  # m over the highest ground, and so over its trees
_FLAT, _READABLE = 1 / 50, 1 / 20  # of relief to width


def map_view(field: Heightfield, aspect: float, fov: float) -> Camera:
    """From straight above, so that all of the land just fits a picture of this width over height.

    Endless land fills the picture instead, with as much as can be seen of it before anything shows twice.
    """
    sides, spread = (field.extent[0] / aspect, field.extent[1]), 2 * math.tan(math.radians(fov / 2))
    if field.endless:
        height = max(field.lowest + min(sides) / spread, field.highest + _LEAST_CLEARANCE)
    else:
        height = field.highest + 1.02 * max(sides) / spread
    height = min(round(height, 1), 9e6)
    return Camera(position=(0, height, 0), target=(0, round((field.lowest + field.highest) / 2, 1), 0), fov=fov)


def offered_exaggeration(terrain: Terrain, field: Heightfield) -> int | None:
    """For a file's land that is too wide and low to show its shape, and has not been exaggerated yet."""
    steepness = (field.highest - field.lowest) / max(field.extent)
    if not (terrain.file and terrain.visible and terrain.exaggeration == 1 and 0 < steepness < _FLAT):
        return None
    return min(round(_READABLE / steepness), 20)
