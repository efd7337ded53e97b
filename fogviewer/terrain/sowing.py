"""Lists of what stands on the land near the eye. Each layer is sown on a grid, in blocks that are worked out alone."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fogviewer.terrain.noise import hashed
from fogviewer.terrain.woods import BROADLEAF, CONIFER, SPACING, VERGE, Woods

_BLOCK = 32  # cells a side
# The columns of a list. A thing has gone by its REACH, in metres from the eye. DRYNESS yellows grass,
# and is negative in the shade of a wood.
PLACE, HEIGHT, DRYNESS, REACH, KIND, RANDOM = slice(0, 3), 3, 4, 5, 6, 7
GRASS, FERN, STONE = range(2, 5)  # after the kinds of trees
_DRYNESS = {"alpine": 0.15, "hills": 0.0, "canyon": 1.15}


class Sites(NamedTuple):
    """One for each cell of a block."""

    x: np.ndarray
    y: np.ndarray
    z: np.ndarray
    steep: np.ndarray  # the slope's squared sine
    over_tree_line: np.ndarray  # in the units of zones.py
    snowy: np.ndarray  # whether snow mostly covers it
    stock: np.ndarray  # of the woods, from 0 to 1
    patch: np.ndarray  # from 0 to 1, and alike for some cells round
    chance: np.ndarray  # these two are random, from 0 to 1
    size: np.ndarray


class Layer(NamedTuple):
    cell: float  # m
    reach: float  # m
    sow: (
        Callable[[Woods, Sites], tuple[np.ndarray, np.ndarray | int]] | None
    )  # heights, which are 0 for none, and kinds

    def blocks(self, x: float, z: float, radius: float) -> np.ndarray:
        """The columns and rows of those that come within a radius of a place."""
        columns, rows = (
            np.arange(math.floor((at - radius) / self.side), math.floor((at + radius) / self.side) + 1) for at in (x, z)
        )
        return np.stack(np.meshgrid(columns, rows), axis=2).reshape(-1, 2)

    @property
    def side(self) -> float:
        """Of a block, in metres."""
        return _BLOCK * self.cell


def _lushness(woods: Woods, at: Sites) -> np.ndarray:
    """From 0 to 1. Grass thins on high, steep and dry ground."""
    lushness = np.clip(1 - 4 * at.over_tree_line, 0.25, 1) * np.clip(2.4 - 5 * at.steep, 0, 1)
    return lushness * (0.3 if woods.landscape == "canyon" else 1)


def _sward(woods: Woods, at: Sites) -> tuple[np.ndarray, int]:
    stands = (at.chance < 1.5 * _lushness(woods, at) - 0.5 - 3 * at.stock) & ~at.snowy
    return (0.08 + 0.1 * at.patch + 0.12 * at.size**2) * stands, GRASS


def _undergrowth(woods: Woods, at: Sites) -> tuple[np.ndarray, np.ndarray]:
    in_woods, thinning = (at.stock > 0.3) & (woods.thickness > 0), _lushness(woods, at)
    stands = at.chance < np.where(in_woods, 0.2 + 0.6 * at.patch**1.5, thinning * (0.25 + 1.6 * at.patch**2))
    kinds = np.where(in_woods & (at.patch * 13 % 1 < 0.5), FERN, GRASS)
    heights = (0.1 + 0.24 * at.patch + 0.38 * at.size**2) * np.where(kinds == FERN, 1.7, 0.7 + 0.3 * thinning)
    return heights * (stands & ~at.snowy), kinds


def _saplings(woods: Woods, at: Sites) -> tuple[np.ndarray, np.ndarray]:
    stands = at.chance < 0.3 * at.patch * at.stock * woods.thickness
    return (1.5 + 6 * at.size**2) * stands, np.where(at.patch * 7 % 1 < 0.35, BROADLEAF, CONIFER)


def _stoniness(woods: Woods, at: Sites) -> np.ndarray:
    """Snow buries stones, and they roll off what is steeper than scree."""
    bare = np.clip(3 * at.over_tree_line + 0.3, 0, 1) * (woods.landscape != "hills")
    at_rest = np.clip(5 - 11 * at.steep, 0, 1) * (at.y < woods.snow_line)
    return woods.land.field.crags * (0.012 + bare * (0.25 + at.steep)) * at_rest * (0.25 + 5 * at.patch**5)


def _stones(woods: Woods, at: Sites) -> tuple[np.ndarray, int]:
    return (0.07 + 0.4 * at.size**4) * (at.chance < 1.6 * _stoniness(woods, at)), STONE


def _boulders(woods: Woods, at: Sites) -> tuple[np.ndarray, int]:
    stands = at.chance < 0.7 * _stoniness(woods, at) * (0.4 + 3 * at.steep)
    return (0.4 + (1.6 + 5 * at.steep) * at.size**4) * stands, STONE


TREES = Layer(SPACING, math.inf, None)  # woods.py places these, since far ones must be the same.
SAPLINGS = Layer(SPACING, 200, _saplings)
UNDERGROWTH, SWARD = Layer(0.6, 30, _undergrowth), Layer(0.22, 11, _sward)
STONES, BOULDERS = Layer(1.1, 50, _stones), Layer(6.5, 300, _boulders)


def layers_of(woods: Woods) -> list[Layer]:
    """Those that are sown on land that has trees or crags."""
    return [
        SWARD,
        UNDERGROWTH,
        *(STONES, BOULDERS) * (woods.land.field.crags > 0),
        *(TREES, SAPLINGS) * (woods.thickness > 0),
    ]


def within(woods: Woods, layers: Iterable[Layer], x: float, z: float, radius: float) -> np.ndarray:
    """A new list of what stands so near to a place."""
    found = things(woods, tuple((layer, *block) for layer in layers for block in layer.blocks(x, z, radius).tolist()))
    return found[np.hypot(found[:, 0] - x, found[:, 2] - z) < radius]


def forget() -> None:
    """What is remembered keeps its land in memory."""
    things.cache_clear()
    _sown.cache_clear()


@lru_cache(5)
def things(woods: Woods, blocks: tuple[tuple[Layer, int, int], ...]) -> np.ndarray:
    return np.concatenate([np.empty((0, 8)), *(_sown(woods, *block) for block in blocks)])


@lru_cache(512)
def _sown(woods: Woods, layer: Layer, column: int, row: int) -> np.ndarray:
    rows, columns = np.indices((_BLOCK, _BLOCK)).reshape(2, -1) + np.array([[row], [column]]) * _BLOCK
    if not layer.sow:
        x, y, z, heights, kinds, random = woods.trees(columns, rows)
        return np.column_stack(np.broadcast_arrays(x, y, z, heights, 0, 1e9, kinds, random))[heights > 0]

    def hashes(columns: np.ndarray, rows: np.ndarray, part: int) -> np.ndarray:
        keys = (columns * 0x1F123BB5 + rows * 0x5BD1E995 + int(layer.reach) * 0x2545F491).astype(np.uint32)
        return hashed(keys, 6 * woods.seed + part)

    across, down, chance, size, random = (hashes(columns, rows, part) for part in range(5))
    x, z, field, zones = (columns + across) * layer.cell, (rows + down) * layer.cell, woods.land.field, woods.zones
    y, texture = field.surface_at(x, z), woods.land.texture
    cell_across, cell_down = (np.rint(at).astype(int) for at in field.in_cells(x, z))
    baked = texture[cell_down % len(texture), cell_across % texture.shape[1]] / 255
    steep = ((2 * baked[:, :2] - 1) ** 2).sum(axis=1)
    # As in snow.glsl, it reaches below its line on gentle ground and in gullies, and on ledges farther still.
    snowy = y > woods.snow_line + zones.span * np.minimum(steep / 2 - 0.22 - 0.8 * (1 - baked[:, 2] - 0.45 * steep), 0)
    patch = hashes((columns + 3 * size).astype(int) // 5, (rows + 3 * random).astype(int) // 5, 5)
    over = np.maximum((y - zones.base) / zones.span, zones.floor) - zones.tree_line
    stock = woods.map_at(x, z)[0] if woods.thickness else 0 * x
    heights, own_kinds = layer.sow(woods, Sites(x, y, z, steep, over, snowy, stock, patch, chance, size))
    stands = (heights > 0) & (y > woods.water + (1 if layer is SAPLINGS else 0.05))
    if woods.road:
        stands &= woods.road.distance_to(x, z) > (VERGE if layer.cell > 2 else 0.9)
    y = y - (own_kinds == STONE) * 0.75 * steep * heights  # or its downhill side would hang in the air
    drift = 1 + np.sin(0.37 * x + 2 * np.sin(0.21 * z)) * np.sin(0.29 * z + 2 * np.sin(0.17 * x))  # about 10 m across
    dryness = np.clip(
        _DRYNESS[woods.landscape] + np.clip(0.4 + 2 * over, 0, 0.6) + 0.3 * (patch + random) * drift - 0.15, 0, 1
    )
    dryness = np.where(chance < 3 * stock, -0.01 - 0.5 * dryness, dryness)
    return np.column_stack(np.broadcast_arrays(x, y, z, heights, dryness, layer.reach, own_kinds, random))[stands]
