"""The uniforms of shaders/terrain/ground.glsl, for mist and water."""

from functools import lru_cache

import moderngl
import numpy as np

from fogviewer.render.gpu import Gpu
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.scene import Scene
from fogviewer.terrain import selection
from fogviewer.terrain.heightfield import Heightfield, NoLand
from fogviewer.terrain.surroundings import Fold, fold_of, with_seam

NO_GROUND = unused("ground ground_map")


def uniforms(gpu: Gpu, scene: Scene, land: Heightfield) -> Uniforms:
    heights = gpu.shared(_Heights).of(land, fold_of(land) if scene.is_surrounded else None)
    eye, extent = np.array(scene.camera.position), np.multiply(heights.size, land.cell)
    under_eye, (start, end) = eye[::2] / extent + 0.5, selection.SINKING
    ground = {
        "eye": under_eye % 1 if land.endless else under_eye,
        "per_metre": 1 / extent,
        "cell": min(land.cell),
        "sinking": (1 / ((end - start) * selection.reach(land, eye)), start / (end - start)),
        "plain": land.lowest,
        "relief": _relief(land),
        "water": max(scene.water_height, -1e9),
    }
    return flat({"ground": ground, "ground_map": heights})


def _relief(land: Heightfield) -> float:
    return max(land.highest - land.lowest, 1e-3)


class _Heights:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.of = lru_cache(1)(self._texture)

    def _texture(self, land: Heightfield, fold: Fold | None) -> moderngl.Texture:
        """0 is kept for where there is no land. The ground there is at the height of the lowest."""
        border = 0 if land.endless else 1
        heights = with_seam(land, fold) if fold else np.pad(land.heights, border, constant_values=np.nan)
        shares = ((heights - land.lowest) * (65535 / _relief(land)) + 0.5).clip(1, 65535)
        shares = np.nan_to_num(shares, copy=False).astype(np.uint16) * (not isinstance(land, NoLand))
        return self._gpu.texture(shares, land.endless)
