"""Levels and props as a drawable."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial

import moderngl
import numpy as np

from fogviewer.models.lights import BRIGHT
from fogviewer.models.materials import Map, Picture
from fogviewer.models.mesh import Mesh
from fogviewer.models.part import COLOR, NORMAL, POSITION, Part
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

    def mirrored(self, frame: Frame, uniforms: Uniforms) -> Iterator[Draw]:
        """Upside down under the water."""
        flip = np.array([1, -1, 1])
        for draw in self.draws(frame, "passes/mirrored.frag", uniforms):
            axes, origin = np.reshape(draw.uniforms["model_axes"], (3, 3)), draw.uniforms["model_origin"]
            own = flat({"model_axes": axes * flip, "model_origin": origin * flip + (0, 2 * uniforms["shore"], 0)})
            triangles = draw.triangles and replace(draw.triangles, inside_out=True)
            yield replace(draw, uniforms={**draw.uniforms, **own}, triangles=triangles)

    def shadows(self, models: tuple[Placed, ...], origin: np.ndarray) -> Iterator[Draw]:
        """With places measured from a point of the world."""
        for part, triangles, own in self._parts(models, origin):
            if not part.material.sky:
                yield Draw(("models/shadow.frag",), own | NO_CAMERA, replace(triangles, two_sided=True))

    def lamp_shadows(self, models: tuple[Placed, ...], lamp: np.ndarray, axes: np.ndarray) -> Iterator[Draw]:
        """`axes` are across, up and ahead in a map. What glows all over is taken for a lamp's own glass."""
        for one in models:
            in_view = lru_cache(1)(partial(self._in_view, one, lamp, axes))
            for part, triangles, own in self._placed_parts(one, lamp):
                if part.material.sky or (max(part.material.emission) > BRIGHT and not part.material.emission_map):
                    continue
                if self._gpu.profile.on_processor:  # numpy drops a triangle much sooner than it does.
                    indices = in_view(part)
                    count = min(triangles.count, indices.size // 12 - triangles.first)
                    triangles = replace(triangles, indices=indices, count=count)
                if triangles.count > 0:
                    yield Draw(("models/shadow.frag",), own | NO_CAMERA, replace(triangles, two_sided=True))

    def _in_view(self, model: Placed, lamp: np.ndarray, axes: np.ndarray, part: Part) -> moderngl.Buffer:
        sides = np.array([axes[2] + way * axes[across] for across in (0, 1) for way in (1, -1)])
        limits = sides @ (lamp - model.mesh.origin @ model.axes - model.position)
        outside = (
            (part.positions @ (model.axes @ sides.T).astype(np.float32) < limits).view(np.uint32).ravel()[part.faces]
        )
        return self._gpu.buffer(part.faces[outside[:, 0] & outside[:, 1] & outside[:, 2] == 0])

    def _parts(
        self, models: tuple[Placed, ...], origin: np.ndarray
    ) -> Iterator[tuple[Part, Triangles, dict[str, object]]]:
        self._uploaded = {one.mesh: self._uploaded.get(one.mesh, []) for one in models}
        for one in models:
            yield from self._placed_parts(one, origin)

    def _placed_parts(self, one: Placed, origin: np.ndarray) -> Iterator[tuple[Part, Triangles, dict[str, object]]]:
        self._uploaded[one.mesh] = self._uploaded.get(one.mesh) or list(self._upload(one.mesh))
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
                columns[f"corner_{name}_uv"] = part.uv_columns(used.uv_set if used else material.uv_sets[0])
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
