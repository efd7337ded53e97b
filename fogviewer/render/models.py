"""Levels and props as a drawable."""

import math
from collections.abc import Iterator
from functools import cache

import numpy as np

from fogviewer.models.mesh import Mesh, Placed, box_round
from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import Frame
from fogviewer.render.glsl import Uniforms, flat
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import Attribute, Draw, Triangles

_SLICE = 16_000  # triangles that a software renderer draws between chances to attend to input
_LAYOUT = {"corner": ("3f4", 0), "corner_normal": ("3f4", 12), "corner_uv": ("2f4", 24), "corner_color": ("4f4", 32)}


class ModelsDrawable:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._uploaded: dict[Mesh, list[tuple[Triangles, Uniforms]]] = {}

    def bounds(self, frame: Frame) -> Bounds:
        if not frame.models:
            return Bounds(math.inf, 0)
        box = box_round(frame.models) - frame.lens.eye
        size, apart = float(np.linalg.norm(np.ptp(box, axis=0))), float(np.linalg.norm(np.clip(0, *box)))
        return Bounds(min(max(min(0.05, 0.002 * size), 0.02 * apart), 0.2), 1.1 * (apart + size))

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        shaded = ("models/drawable.glsl", fragment)
        for triangles, own in self.parts(frame.models, frame.lens.eye):
            yield Draw(shaded, {**uniforms, **own, "INTO_SHADOW": False}, triangles)

    def parts(self, models: tuple[Placed, ...], origin: np.ndarray) -> Iterator[tuple[Triangles, Uniforms]]:
        """With places measured from a point of the world."""
        self._uploaded = {one.mesh: self._uploaded.get(one.mesh, []) for one in models}
        for one in models:
            self._uploaded[one.mesh] = self._uploaded[one.mesh] or list(self._upload(one.mesh))
            placing = flat({"model_axes": one.axes, "model_origin": one.mesh.origin @ one.axes + one.position - origin})
            yield from ((triangles, {**material, **placing}) for triangles, material in self._uploaded[one.mesh])

    def _upload(self, mesh: Mesh) -> Iterator[tuple[Triangles, Uniforms]]:
        gpu = self._gpu
        pictures = {
            id(one): one for part in mesh.parts for one in (part.material.texture, part.material.emission_texture)
        }

        @cache
        def texture(key: int) -> object:
            picture = pictures[key]
            return gpu.blank if picture is None else gpu.texture(picture, repeat=True, mipmaps=True, srgb=True)

        for part in mesh.parts:
            material, vertices, indices = part.material, gpu.buffer(part.vertices), gpu.buffer(part.faces)
            attributes = {name: Attribute(vertices, *layout, 48) for name, layout in _LAYOUT.items()}
            uniforms = {
                "TEXTURED": material.texture is not None,
                "GLOW_TEXTURED": material.emission_texture is not None,
                "CUT_OUT": material.cutoff > 0,
                "base_color": material.color,
                "base_map": texture(id(material.texture)),
                "emission": material.emission,
                "emission_map": texture(id(material.emission_texture)),
                "cutoff": material.cutoff,
            }
            step = _SLICE if gpu.software else len(part.faces)
            for first in range(0, len(part.faces), step):
                count = min(step, len(part.faces) - first)
                yield Triangles("models/model.vert", attributes, count, 1, indices, first, material.two_sided), uniforms
