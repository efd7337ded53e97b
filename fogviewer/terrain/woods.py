"""Where trees stand. A map says how fully each place is stocked, and a tile that repeats says where each tree could be.

Near trees are listed here. shaders/trees/stand.glsl finds the very same ones from the same two textures.
"""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from fogviewer.settings.color import linear_from_srgb
from fogviewer.settings.parameters import Road
from fogviewer.terrain import detail, noise
from fogviewer.terrain.crags import bilinear
from fogviewer.terrain.disk_cache import cached
from fogviewer.terrain.land import Land
from fogviewer.terrain.noise import fractal, white
from fogviewer.terrain.textures import as_bytes
from fogviewer.terrain.zones import Zones

if TYPE_CHECKING:
    from fogviewer.terrain.reading.imagery import Drape

SPACING = 5.5  # m between trees, where they are thickest
TALLEST = 32.0  # m
VERGE = 4.0  # m from a road to the nearest trunk
TILE_TREES, TEXELS_PER_TREE = 256, 4  # across the tile
_MAP_SIDE, _LARGE_MAP_SIDE = 1024, 2048  # texels, and those of a file that has more cells
_BROADLEAVES = {"alpine": 0.3, "hills": 0.75, "canyon": 0.6}  # their share on the lowest ground
CONIFER, BROADLEAF = range(2)


@dataclass(frozen=True)
class Woods:
    land: Land
    landscape: str
    seed: int
    thickness: float
    water: float  # m; nothing grows below this
    tree_line: float | None = None  # m
    road: Road | None = None
    drape: "Drape | None" = None
    snow_line: float = math.inf  # m

    @property
    def zones(self) -> Zones:
        return Zones.of(self.land.field, self.landscape, self.tree_line)

    @property
    def map(self) -> np.ndarray:
        """Bytes over all the land: how fully it is stocked, how tall its trees grow, and the share of broadleaves."""
        return _map(self.land, self.landscape, self.tree_line, self.drape)

    @property
    def first_tree(self) -> np.ndarray:
        """The tile's column and row at the world's origin."""
        return np.array([97, 57]) * self.seed % TILE_TREES

    def map_at(self, x: np.ndarray, z: np.ndarray) -> list[np.ndarray]:
        across, down = (
            (at / side + 0.5) * len(self.map) - 0.5 for at, side in zip((x, z), self.land.field.extent, strict=True)
        )
        return [bilinear(self.map[..., channel], across, down) / 255 for channel in range(3)]

    def trees(self, columns: np.ndarray, rows: np.ndarray) -> tuple[np.ndarray, ...]:
        """For cells of the sowing grid: x, y, z, the height (0 for no tree), the kind and a random number."""
        column, row = self.first_tree
        across, down, rank, random = _candidates()[:, (rows + row) % TILE_TREES, (columns + column) % TILE_TREES]
        x, z = (columns + across) * SPACING, (rows + down) * SPACING
        y, (stock, vigour, broadleaves) = self.land.field.surface_at(x, z), self.map_at(x, z)
        kinds = np.where(random < broadleaves, BROADLEAF, CONIFER)
        heights = _height(rank / np.maximum(stock * self.thickness, 1e-6)) * vigour * np.where(kinds, 0.8, 1)
        stands = (y > self.water + 1) & (self.road.distance_to(x, z) > VERGE if self.road else True)
        return x, y, z, heights * stands, kinds, random * 61 % 1


def _height(crowding: np.ndarray) -> np.ndarray:
    """The last trees to find room are the smallest, and those past 1 find none."""
    crowding = np.minimum(crowding, 1)
    return TALLEST * (1 - 0.48 * crowding - 0.32 * crowding**6) * (crowding < 1)


def forget_map() -> None:
    _map.cache_clear()


@cache
def _candidates() -> np.ndarray:
    """For each cell of the tile: where its tree stands in it, that one's rank from 0 to 1, and a random number."""
    clumps = white(TILE_TREES, 60) + 1.5 * fractal(TILE_TREES, 61, 32, 128, 1.0)
    rank = (clumps.argsort(axis=None, kind="stable").argsort().reshape(clumps.shape) + 0.5) / clumps.size
    rank, random = (np.rint(share * 254 + 0.5).clip(1, 254) / 255 for share in (rank, white(TILE_TREES, 62)))
    return np.stack([0.03 + 0.94 * white(TILE_TREES, 63), 0.03 + 0.94 * white(TILE_TREES, 64), rank, random])


@cache
def tree_tile() -> np.ndarray:
    """For the tree whose crown is highest over each texel: the way to its trunk, its rank and a random number."""
    return cached("trees", (__file__, noise.__file__), _tree_tile)


def _tree_tile() -> np.ndarray:
    places = (np.arange(TILE_TREES * TEXELS_PER_TREE, dtype=np.float32) + 0.5) / TEXELS_PER_TREE % 1
    highest, tile = np.float32(-np.inf), np.zeros((len(places), len(places), 4), np.uint8)
    for down, right in np.ndindex(3, 3):
        near = np.roll(_candidates(), (1 - down, 1 - right), (1, 2)).astype(np.float32)
        x, z, rank, random = near.repeat(TEXELS_PER_TREE, 1).repeat(TEXELS_PER_TREE, 2)
        x, z = x + (right - 1 - places), z + (down - 1 - places[:, None])
        crown = TALLEST * (1 - 0.6 * rank) - 3.5 * SPACING * np.sqrt(x * x + z * z)
        shows = crown > highest
        tile[shows] = as_bytes(np.column_stack([x[shows] / 4 + 0.5, z[shows] / 4 + 0.5, rank[shows], random[shows]]))
        highest = np.maximum(highest, crown)
    return tile


@lru_cache(1)
def _map(land: Land, landscape: str, tree_line: float | None, drape: "Drape | None") -> np.ndarray:
    field, zones = land.field, Zones.of(land.field, landscape, tree_line)
    side = _LARGE_MAP_SIDE if max(field.heights.shape) > 1.5 * _MAP_SIDE else _MAP_SIDE
    shares, result = (np.arange(side) + 0.5) / side, np.zeros((side, side, 4), np.uint8)
    x, z = ((shares - 0.5) * extent for extent in field.extent)
    across, down = field.in_cells(x, z)
    # Read from the nearest cell, a coarse file's woods would come in squares.
    of_cells = _linear if max(field.heights.shape) < side and not field.endless else _nearest
    for top in range(0, side, 128):  # in bands, to bound memory
        band = slice(top, top + 128)
        heights = of_cells(field.heights, across, down[band])
        east, south, open_sky, _ = np.moveaxis(of_cells(land.texture, across, down[band]), 2, 0) / np.float32(255)
        steep = (2 * east - 1) ** 2 + (2 * south - 1) ** 2
        altitude = np.maximum((heights - zones.base) / zones.span, zones.floor)
        patches, (east, south) = detail.top_texture()[..., 2], field.texels_per_cell
        painted = _nearest(patches, across * east, down[band] * south) / np.float32(255) - 0.5
        painted = painted if field.endless else _unrepeated(painted, shares, shares[band, None])
        # Glades, ages and kinds come in stands of a few hundred metres, whatever the land's cells.
        glades, ages, kinds = (
            _nearest(
                patches, _texels(x, field.extent[0], metres) + 300 * metres, _texels(z[band], field.extent[1], metres)
            )
            / np.float32(255)
            - 0.5
            for metres in (2, 3, 5)
        )
        # Above 0 in the woods, as `wooded` in shaders/terrain/woods.glsl paints them.
        below_line = zones.tree_line - altitude + 0.5 * (1 - open_sky - 0.45 * steep)
        wooded = np.minimum(below_line, 0.8 * steep + 0.25 * altitude - 0.08) + 0.22 * painted
        stock = np.clip(12 * wooded + 0.5, 0, 1) * np.clip(2.3 + 7 * glades, 0, 1) + 0.012 * (wooded > -0.12)
        vigour = np.clip(0.7 + 3 * below_line, 0.4, 1) * np.clip(0.85 + ages, 0.45, 1)
        if drape:
            rows, columns, _ = drape.texels.shape
            texels = _nearest(drape.texels, shares * columns - 0.5, shares[band] * rows - 0.5)
            covered = texels[..., 3] > 128
            stock, vigour = np.where(covered, _woods_in(texels, drape.gain), stock), np.maximum(vigour, 0.7 * covered)
        stock *= np.clip(5 - 8 * steep, 0, 1) * (
            1 - of_cells(field.rockiness, across, down[band]) / np.float32(280) * field.crags
        )
        broadleaves = _BROADLEAVES[landscape] * (1 - altitude / max(zones.tree_line, 0.3)) + 2.6 * kinds
        result[band, :, :3] = as_bytes(np.nan_to_num(np.dstack([1.03 * stock + 0 * heights, vigour, broadleaves])))
    if not field.endless:
        result[[0, -1]] = result[:, [0, -1]] = 0
    return result


def _unrepeated(patches: np.ndarray, east: np.ndarray, south: np.ndarray) -> np.ndarray:
    """As in shaders/terrain/woods.glsl. `east` and `south` are shares of the land's size."""
    first, second = (
        np.abs((turns.astype(np.float32) + 0.35 * patches) % 1 - 0.5) - 0.25
        for turns in (5.3 * east + 3.1 * south, 6.7 * south - 2.3 * east)
    )
    return patches * np.clip(9 * (first + 0.6 * second), -1, 1) + 0.7 * (second - 0.6 * first)


def _texels(metres: np.ndarray, extent: float, texel: float) -> np.ndarray:
    """Of about that size, such that a tile of detail fits a whole number of times into the land."""
    return metres / extent * max(round(extent / texel / detail.SIZE), 1) * detail.SIZE


def _nearest(grid: np.ndarray, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    for axis, places in enumerate((rows, columns)):
        grid = grid.take(np.rint(places).astype(int) % grid.shape[axis], axis)
    return grid


def _linear(grid: np.ndarray, columns: np.ndarray, rows: np.ndarray) -> np.ndarray:
    for axis, places in enumerate((rows, columns)):
        first, share = np.divmod(places, 1)
        before, after = (grid.take(first.astype(int) + step, axis, mode="clip").astype("f4") for step in (0, 1))
        grid = before + (after - before) * share.astype("f4").reshape(-1, *[1] * (grid.ndim - axis - 1))
    return grid


def _woods_in(texels: np.ndarray, gain: float) -> np.ndarray:
    """From 0 to 1. Woods are greener than soil and roofs, darker than fields, and less blue than water."""
    red, green, blue = np.moveaxis(linear_from_srgb(np.arange(256) / 255).astype("f4")[texels[..., :3]], 2, 0) + 1e-4
    tests = 8 * (green - red) / (green + red) - 0.6, (0.095 - gain * green) / 0.035, 5 - 2 * blue / green
    return np.clip(np.minimum.reduce(tests), 0, 1)
