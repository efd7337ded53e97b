"""Lamps as the columns of a texture, for shaders/lamps/lamp.glsl."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from fogviewer.render.lamp_shadows import Shadow, beam_axes
from fogviewer.scene.lamps import MAX_SHINING, Shining

COLUMNS = MAX_SHINING + 1  # It is always as wide, and no power of two, so that a driver compiles for it once.


def table(lamps: Sequence[Shining], shadows: Mapping[Shining, Shadow], eye: np.ndarray, gain: float) -> np.ndarray:
    """Rows x lamps x 4."""
    columns = np.zeros((COLUMNS, 6, 4))
    own = columns[: len(lamps)]
    own[:] = [_column(lamp) for lamp in lamps]
    own[:, 0, :3] -= eye
    own[:, 2, :3] *= gain
    own[:, 4:, 3] = [shadows.get(lamp, (0, 0)) for lamp in lamps]
    return columns.transpose(1, 0, 2).astype(np.float32)


@lru_cache(2 * MAX_SHINING)
def _column(lamp: Shining) -> np.ndarray:
    outer, inner = (math.cos(math.radians(lamp.cone / 2 * share)) for share in (1, 1 - lamp.softness))
    edge = max(inner - outer, 1e-3 * (1 - outer))
    # The integrals of the beam over the sphere, alone and times the cosine.
    share = (1 - outer - edge + edge / 3) / 2
    mean_cosine = ((1 - (outer + edge) ** 2) / 2 + outer * edge / 3 + edge**2 / 4) / (2 * share)
    if lamp.cone >= 360:
        outer, edge, share, mean_cosine = -3, 1, 1, 0
    right, up = beam_axes(lamp)
    return np.array(
        [
            (*lamp.position, lamp.size),
            (*lamp.axis, outer),
            (*lamp.light, 1 / edge),
            (share, max(mean_cosine, 0), lamp.in_fog, 0 if lamp.only_glows else lamp.reach),
            (*right, 0),
            (*up, 0),
        ]
    )
