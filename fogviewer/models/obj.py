"""Wavefront OBJ, with its MTL file."""

import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
from trimesh.exchange.obj import load_obj

from fogviewer.models.mesh import Material
from fogviewer.models.sources import Piece, Sources, check_triangles

_GAMMA = 2.2  # Colours on vertices are written as they are shown.


def pieces(sources: Sources) -> Iterator[Piece]:
    data = sources.read(sources.model)
    check_triangles(data.count(b"\nf "))
    text = data.decode("utf-8-sig", "replace")
    del data
    if "\t" in text or "\n " in text:
        text = re.sub(r"^ +", "", text.replace("\t", " "), flags=re.MULTILINE)
    found = load_obj(io.StringIO(text), sources)  # type: ignore[arg-type]
    for geometry in found["geometry"].values() if "geometry" in found else [found]:
        if "faces" in geometry:
            colors, visual = geometry.get("vertex_colors"), geometry.get("visual")
            if colors is not None:
                colors = (colors.clip(0) / (255 if colors.max() > 1.01 else 1)) ** _GAMMA
            material = _material(visual.material, sources) if visual else Material(two_sided=True)
            yield Piece(geometry, visual and visual.uv, colors, material, [np.eye(4)])


def _material(read: Any, sources: Sources) -> Material:
    def three(name: str, default: float) -> list[float]:
        return np.resize(np.array(read.kwargs.get(name, default), float), 3).tolist()

    # Where there is no picture, trimesh makes up a tiny one.
    texture = sources.picture(read.image) if read.image and read.image.format else None
    cut = texture is not None and bool((texture[..., 3] < 128).any())
    color = three("kd", 0.45) if texture is None else [1, 1, 1]
    return Material((*color, 1), texture, tuple(three("ke", 0)), cutoff=0.5 * cut, two_sided=True)
