"""Generated land at its size in metres, by way of caches."""

import contextlib
import zlib
from functools import lru_cache
from pathlib import Path

import numpy as np

from fogviewer.errors import FogviewerError
from fogviewer.files import USER
from fogviewer.saving import Drafts
from fogviewer.settings.parameters import Terrain
from fogviewer.terrain import generator
from fogviewer.terrain.heightfield import Heightfield

_KEPT_ON_DISK = 12  # lands, 4 MB each


def generated_field(terrain: Terrain) -> Heightfield:
    relief = generator.LANDSCAPES[terrain.landscape].relief if terrain.relief is None else terrain.relief
    cell = (terrain.width or generator.WIDTH) / generator.SIZE
    shape = _generated(terrain.landscape, terrain.seed, terrain.roughness)
    return Heightfield(shape * terrain.world_height(relief), (cell, cell), endless=True)


@lru_cache(2)
def _generate(landscape: str, seed: int, roughness: float) -> np.ndarray:
    return generator.generate(landscape, seed, roughness)


def _generated(landscape: str, seed: int, roughness: float) -> np.ndarray:
    """Generated heights, by way of a cache on disk that any change to the generator's code leaves behind."""
    code = b"".join(Path(__file__).with_name(f"{name}.py").read_bytes() for name in ("generator", "drainage", "noise"))
    path = USER.user_cache_path / f"{landscape}-{seed}-{roughness}-{zlib.crc32(code):08x}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.load(path)
    heights = _generate(landscape, seed, roughness)
    with contextlib.suppress(OSError, FogviewerError):  # Without a cache, the next start is only slower.
        with Drafts() as drafts, drafts.file(path) as file:
            np.save(file, heights)
        for old in sorted(path.parent.glob("*.npy"), key=lambda file: file.stat().st_mtime)[:-_KEPT_ON_DISK]:
            old.unlink()
    return heights
