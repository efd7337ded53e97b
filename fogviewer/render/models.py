"""Levels and props as a drawable."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

import moderngl
import numpy as np

from fogviewer.models.materials import Map, Picture
from fogviewer.models.mesh import COLOR, FIRST_UV, NORMAL, POSITION, Mesh, Part
from fogviewer.models.placed import Placed, box_round
from fogviewer.render.camera import NO_CAMERA
from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import Attribute, Draw, Triangles
from fogviewer.render.uniforms import Uniforms, flat, unused

# Each steps through any number of samples in an order of its own, so that one pane does not hide the next.
_SAMPLE_STRIDES = 1, 4133, 4139, 4157, 4099


class ModelsDrawable:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._uploaded: dict[Mesh, list[tuple[Part, Triangles, Uniforms]]] = {}

    def bounds(self, frame: Frame) -> Bounds:
        if not frame.models:
            return Bounds(math.inf, 0)
        box, with_sky = (box_round(frame.models, which) - frame.lens.eye for which in ("bounds", "bounds_with_sky"))
        size, apart = float(np.linalg.norm(np.ptp(box, axis=0))), float(np.linalg.norm(np.clip(0, *box)))
        farthest = float(np.linalg.norm(np.abs(with_sky).max(axis=0)))
        return Bounds(min(max(min(0.05, 0.002 * size), 0.02 * apart), 0.2), 1.1 * farthest)

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        for number, (part, triangles, own) in enumerate(self._parts(frame.models, frame.lens.eye)):
            if part.material.blended:  # It shows in as large a share of the samples as its opacity says.
                phase = uniforms["sample_phase"] * _SAMPLE_STRIDES[number % len(_SAMPLE_STRIDES)]
                own |= {"cutoff": (0.5 + phase) % 1, "blended": True}
            yield Draw(("models/drawable.glsl", fragment), {**uniforms, **own, "INTO_SHADOW": False}, triangles)

    def shadows(self, models: tuple[Placed, ...], origin: np.ndarray) -> Iterator[Draw]:
        """With places measured from a point of the world."""
        for part, triangles, own in self._parts(models, origin):
            if not part.material.sky:
                yield Draw(("models/shadow.frag",), own | NO_CAMERA, replace(triangles, two_sided=True))

    def _parts(
        self, models: tuple[Placed, ...], origin: np.ndarray
    ) -> Iterator[tuple[Part, Triangles, dict[str, object]]]:
        self._uploaded = {one.mesh: self._uploaded.get(one.mesh, []) for one in models}
        for one in models:
            self._uploaded[one.mesh] = self._uploaded[one.mesh] or list(self._upload(one.mesh))
            placing = flat({"model_axes": one.axes, "model_origin": one.mesh.origin @ one.axes + one.position - origin})
            for part, triangles, material in self._uploaded[one.mesh]:
                yield part, triangles, {**material, **placing}

    def _upload(self, mesh: Mesh) -> Iterator[tuple[Part, Triangles, Uniforms]]:
        gpu = self._gpu

        @cache
        def texture(picture: Picture) -> moderngl.Texture:
            return gpu.texture(picture.pixels, mipmaps=True, srgb=picture.pixels.shape[2] == 4)

        for part in mesh.parts:
            material, vertices, indices = part.material, gpu.buffer(part.vertices), gpu.buffer(part.faces)
            columns = {"corner": POSITION, "corner_normal": NORMAL, "corner_color": COLOR}
            values: dict[str, object] = {
                "CUT_OUT": material.cutoff > 0,
                "UNLIT_MATERIAL": material.unlit,
                "base_color": material.color,
                "emission": material.emission,
                "opacity_range": material.opacity_range,
                "cutoff": material.cutoff,
                "blended": False,
            }
            for name, used in material.maps.items():
                first = FIRST_UV + 2 * material.uv_sets.index(used.uv_set) if used else FIRST_UV
                columns[f"corner_{name}_uv"] = slice(first, first + 2)
                values[f"{name.upper()}_MAP"] = used is not None
                values |= (
                    self._map_uniforms(name, used, texture(used.picture))
                    if used
                    else unused(f"{name}_map {name}_from_uv {name}_mirrored")
                )
            attributes = {
                name: Attribute(vertices, f"{span.stop - span.start}f4", 4 * span.start, part.vertices.strides[0])
                for name, span in columns.items()
            }
            step = 4 * gpu.profile.triangles_per_draw  # They are quicker than the land's.
            for first in range(0, len(part.faces), step):
                count = min(step, len(part.faces) - first)
                triangles = Triangles("models/model.vert", attributes, count, 1, indices, first, material.two_sided)
                yield part, triangles, values

    def _map_uniforms(self, name: str, used: Map, texture: moderngl.Texture) -> Uniforms:
        repeat_x, repeat_y = (wrap == "repeat" for wrap in used.wrap)
        return flat(
            {
                f"{name}_map": self._gpu.sampler(texture, repeat_x, repeat_y, used.nearest),
                f"{name}_from_uv": np.reshape((*used.transform, 0, 0, 1), (3, 3)).T,
                f"{name}_mirrored": tuple(float(wrap == "mirror") for wrap in used.wrap),
            }
        )
