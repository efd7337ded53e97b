"""Where trees stand. They are sown on grids from an integer hash, so that any part can be worked out alone.

Level 0 has single trees. Each level has cells twice as wide as the last, and far ones have a row of trees in each.
"""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from fogviewer.settings.parameters import Road
from fogviewer.terrain.detail import SIZE, top_texture
from fogviewer.terrain.land import Land
from fogviewer.terrain.noise import hashed
from fogviewer.terrain.zones import Zones

SPACING = 5.5  # m between trees, where they are thickest
TALLEST = 30.0  # m
UNDERGROWTH, ROWS = -3, range(2, 8)  # levels. The last reaches 21 km, where a tree is a pixel or two.
_VERGE = 4.0  # m from a road to the nearest trunk
_BLOCK = 32  # cells a side
_BROADLEAVES = {"alpine": 0.3, "hills": 0.75, "canyon": 0.6}  # their share on the lowest ground
# The columns of a list of plants.
PLACE, HEIGHT, CELL, REACH, KIND, RANDOM = slice(0, 3), 3, 4, 5, 6, 7
CONIFER, BROADLEAF, GRASS, FERN = range(4)


def cell_of(level: int) -> float:
    return SPACING * 2.0**level


def reach_of(level: int) -> float:
    """The distance from the eye by which a level has gone."""
    return cell_of(level) * (30 if level in ROWS else 44 if level == UNDERGROWTH else 64)


@dataclass(frozen=True)
class Woods:
    land: Land
    landscape: str
    seed: int
    thickness: float
    water: float  # m; nothing grows below this
    tree_line: float | None = None  # m
    road: Road | None = None

    @property
    def zones(self) -> Zones:
        return Zones.of(self.land.field, self.landscape, self.tree_line)

    def blocks(self, level: int, x: float, z: float, radius: float) -> list[tuple[int, int, int]]:
        """Those of a level that come within a radius of a place."""
        side = _BLOCK * cell_of(level)
        columns, rows = (range(math.floor((at - radius) / side), math.floor((at + radius) / side) + 1) for at in (x, z))
        return [(level, column, row) for column in columns for row in rows]

    def plants(self, blocks: tuple[tuple[int, int, int], ...]) -> np.ndarray:
        return _joined(self, blocks)


def forget_plants() -> None:
    """Those that are remembered keep their land in memory."""
    _joined.cache_clear()
    _sown.cache_clear()


@lru_cache(5)
def _joined(woods: Woods, blocks: tuple[tuple[int, int, int], ...]) -> np.ndarray:
    return np.concatenate([np.empty((0, 8)), *(_sown(woods, *block) for block in blocks)])


@lru_cache(512)
def _sown(woods: Woods, level: int, column: int, row: int) -> np.ndarray:
    field, cell = woods.land.field, cell_of(level)
    rows, columns = np.indices((_BLOCK, _BLOCK)).reshape(2, -1) + np.array([[row], [column]]) * _BLOCK
    keys = (columns * 0x1F123BB5 + rows * 0x5BD1E995 + level * 0x2545F491).astype(np.uint32)
    across, down, chance, size, kind, random = (hashed(keys, 6 * woods.seed + part) for part in range(6))
    x, z = (columns + 0.85 * across) * cell, (rows + 0.85 * down) * cell
    y = field.heights_at(x, z) if level in ROWS else field.surface_at(x, z)
    for east, south in ((1, 0), (0, 1), (-1, 0), (0, -1)) if level > ROWS[1] else ():  # Far rows belong on the skyline.
        beside = x + 0.3 * cell * east, z + 0.3 * cell * south
        height = field.heights_at(*beside)
        x, y, z = np.where(height > y, (beside[0], height, beside[1]), (x, y, z))
    zones = woods.zones
    altitude = np.maximum((y - zones.base) / zones.span, zones.floor)
    wooded, steep = _wooded(woods, x, z, altitude)
    if level == UNDERGROWTH:
        stands = (steep < 0.45) & (altitude < zones.tree_line + 0.12) & (y > woods.water + 0.05)
        stands &= chance < np.where(wooded > 0, 0.3, 1)
        kinds, heights = np.where((wooded > 0) & (kind < 0.8), FERN, GRASS), 0.28 + 0.3 * size**2
        heights *= np.where(kinds == FERN, 1.5, 1)
    else:
        # A row of trees stands for many, so it is there wherever any would be.
        stands = (chance < np.clip(22 * wooded + 0.5, 0, 1) * min(woods.thickness * 2**level, 1)) & (
            y > woods.water + 1
        )
        share = _BROADLEAVES[woods.landscape] * (1 - altitude / max(zones.tree_line, 0.3))
        kinds = np.where(kind < share, BROADLEAF, CONIFER)
        vigour = np.clip(0.62 + 4 * wooded, 0.5, 1) * np.where(
            kinds == BROADLEAF, 0.8, 1
        )  # They are shorter at an edge.
        heights = TALLEST * vigour * (0.55 + 0.45 * np.sqrt(size))
        heights *= np.where((size < 0.16) & (level == 0), 0.2 + 2 * size, 1)  # saplings
    if woods.road:
        stands &= woods.road.distance_to(x, z) > (
            0.9 if level == UNDERGROWTH else max(_VERGE, 0.9 * cell * (level > 0))
        )
    return np.column_stack(np.broadcast_arrays(x, y, z, heights, cell, reach_of(level), kinds, random))[stands]


def _wooded(woods: Woods, x: np.ndarray, z: np.ndarray, altitude: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Above 0 in the woods, as `wooded` in shaders/terrain/woods.glsl paints them; and the slope's squared sine."""
    field, texture = woods.land.field, woods.land.texture
    cells = [
        np.rint((at - start) / cell).astype(int)
        for at, start, cell in zip((x, z), field.origin, field.cell, strict=True)
    ]
    east, south, open_sky, _ = texture[cells[1] % len(texture), cells[0] % texture.shape[1]].T / 255
    steep = (2 * east - 1) ** 2 + (2 * south - 1) ** 2
    texels = [np.floor(at * 8).astype(int) % SIZE for at in field.in_cells(x, z)[::-1]]
    patches = top_texture()[texels[0], texels[1], 2] / 255 - 0.5
    below_line = woods.zones.tree_line - altitude + 0.5 * (1 - open_sky - 0.45 * steep)
    wooded = np.minimum(below_line, 0.8 * steep + 0.25 * altitude - 0.08) + 0.22 * patches
    return np.where(steep < 0.6, wooded, -1), steep
