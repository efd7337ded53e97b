"""What grows and lies on each kind of land: the `Cover` of shaders/ground.glsl."""

from typing import Any

from fogviewer.scene.color import linear_from_hex
from fogviewer.scene.parameters import Terrain
from fogviewer.terrain.heightfield import Heightfield

# Albedos of meadow, forest, upland and rock; the tree line as a share of the height range; the slope that is bare
# (as the sine squared); and how strongly the rock is banded.
_COVERS = {
    "alpine": (("#5c6a3a", "#27391f", "#736b48", "#75706b"), 0.47, 0.44, 0.06),
    "hills": (("#66783a", "#2b4120", "#77773f", "#77705f"), 0.85, 0.5, 0.0),
    "canyon": (("#8f7652", "#575733", "#a07a54", "#9c5c3c"), 0.1, 0.17, 0.4),
}


def cover_struct(terrain: Terrain, field: Heightfield) -> dict[str, Any]:
    colors, tree_line, bare_slope, strata = _COVERS[terrain.landscape]
    return dict(zip(("meadow", "forest", "upland", "rock"), map(linear_from_hex, colors), strict=True)) | {
        "lowest": field.lowest,
        "relief": max(field.highest - field.lowest, 1e-3),
        "tree_line": tree_line,
        "snow_line": 1 - terrain.snow if terrain.snow else 9.0,
        "bare_slope": bare_slope,
        "strata": strata,
    }
