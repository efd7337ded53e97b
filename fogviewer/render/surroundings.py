"""The uniforms of shaders/terrain/surroundings.glsl."""

import numpy as np

from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.scene import Scene
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.surroundings import MOST_PULL, fold_of, grid_round, seam_width


def uniforms(scene: Scene, field: Heightfield | None) -> Uniforms:
    if not (field and scene.is_surrounded and (fold := fold_of(field))):
        return {"SURROUNDED": False} | unused("fold")
    points, cell = grid_round(field)
    struct = {
        "middle": -np.array(scene.camera.position[::2]),
        "half_size": fold.half,
        "is_sea": np.array(fold.is_sea, float),
        "base": fold.base,
        "most_pull": MOST_PULL * seam_width(field, fold),
        "per_metre": 1 / (points * cell),
    }
    return flat({"SURROUNDED": True, "fold": struct})
