"""Generated land at its size in metres, by way of caches."""

from functools import lru_cache

import numpy as np

from fogviewer.settings.parameters import Terrain
from fogviewer.terrain import drainage, generator, noise
from fogviewer.terrain.crags import with_cliffs
from fogviewer.terrain.disk_cache import cached
from fogviewer.terrain.heightfield import Heightfield

_CRAGS_IN_HILLS = 0.25  # They are soft rock under deep soil.


def generated_field(terrain: Terrain) -> Heightfield:
    relief = generator.LANDSCAPES[terrain.landscape].relief if terrain.relief is None else terrain.relief
    cell = (terrain.width or generator.WIDTH) / generator.SIZE
    crags = terrain.crags * (_CRAGS_IN_HILLS if terrain.landscape == "hills" else 1)
    key = terrain.landscape, terrain.seed, terrain.roughness
    return Heightfield(_heights(*key, terrain.world_height(relief), cell, crags), (cell, cell), True, crags)


@lru_cache(1)
def _heights(landscape: str, seed: int, roughness: float, relief: float, cell: float, crags: float) -> np.ndarray:
    heights = _generated(landscape, seed, roughness) * relief
    return with_cliffs(heights, cell, crags) if crags else heights


@lru_cache(2)
def _generate(landscape: str, seed: int, roughness: float) -> np.ndarray:
    return generator.generate(landscape, seed, roughness)


def _generated(landscape: str, seed: int, roughness: float) -> np.ndarray:
    sources = generator.__file__, drainage.__file__, noise.__file__
    return cached(f"{landscape}-{seed}-{roughness}", sources, lambda: _generate(landscape, seed, roughness))
