"""A draw with stand-ins for its textures and triangles, which makes a driver compile all that the real one needs.

`main` reads rehearsals from its input and draws each. What the driver compiles for them goes into its
cache on the disk, from which another process can load it in a moment.
"""

import pickle
import sys
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import moderngl
import numpy as np

from fogviewer.render import glsl
from fogviewer.render.gpu import Computation, Gpu
from fogviewer.render.passes import Draw, Format, Target
from fogviewer.render.uniforms import Uniforms

DONE = b"rehearsed\n"
_CACHE_WRITE = 0.04  # s that a driver is given to write its cache, which it does on a thread of its own
_TYPES = {"f1": np.uint8, "nu2": np.uint16, "f4": np.float32}


class TextureKind(NamedTuple):
    """All that a driver may compile into a program about a texture that it reads."""

    shape: tuple[int, int, int]  # a small one, whose sides are powers of two if the real ones are
    dtype: str
    srgb: bool
    filter: tuple[int, int]
    repeat: tuple[bool, bool]

    @classmethod
    def of(cls, source: Any) -> "TextureKind | None":
        if source is None:
            return None
        texture = source.texture if isinstance(source, moderngl.Sampler) else source
        columns, rows = (4 if side.bit_count() == 1 else 5 for side in texture.size)
        shape, repeat = (rows, columns, texture.components), (source.repeat_x, source.repeat_y)
        return cls(shape, texture.dtype, texture.extra.srgb, source.filter, repeat)

    def stand_in(self, gpu: Gpu) -> moderngl.Texture:
        mipmaps = self.filter[0] not in (moderngl.LINEAR, moderngl.NEAREST)
        texture = gpu.texture(np.zeros(self.shape, _TYPES[self.dtype]), mipmaps=mipmaps, srgb=self.srgb)
        texture.filter, (texture.repeat_x, texture.repeat_y) = self.filter, self.repeat
        return texture


def variant_of(work: Draw | Computation, target: Format | None) -> tuple[object, ...]:
    """What, besides its program, decides the code that a driver makes for a draw."""
    textures = (TextureKind.of(work.uniforms[name]) for name in glsl.samplers_in(*work.files))
    return target, *(work.manner if isinstance(work, Draw) else ()), *textures


@dataclass(frozen=True)
class Rehearsal:
    """It holds nothing of OpenGL's, so it can be sent to another process."""

    work: Draw | Computation
    target: Format | None  # None for a computation

    @classmethod
    def of(cls, work: Draw | Computation, target: Format | None) -> "Rehearsal":
        names, samplers = (
            (*glsl.uniforms_in(*work.files), *glsl.switches_in(*work.files)),
            glsl.samplers_in(*work.files),
        )
        given = {name: work.uniforms[name] for name in names if name in work.uniforms}
        uniforms = given | {name: TextureKind.of(given[name]) for name in samplers}
        if isinstance(work, Computation):
            return cls(
                work._replace(uniforms=uniforms, inputs={name: 0 * rows[:1] for name, rows in work.inputs.items()}),
                None,
            )
        triangles = work.triangles and replace(
            work.triangles,
            attributes={name: one._replace(buffer=id(one.buffer)) for name, one in work.triangles.attributes.items()},  # type: ignore[arg-type]
            indices=work.triangles.indices and True,  # type: ignore[arg-type]
        )
        return cls(replace(work, uniforms=uniforms, triangles=triangles, rows=None, blocks=None, viewport=None), target)

    def perform(self, gpu: Gpu) -> None:
        work, uniforms = self.work, _with_stand_ins(gpu, self.work.uniforms)
        if isinstance(work, Computation) or not self.target:
            assert isinstance(work, Computation)
            gpu.compute_now(work._replace(uniforms=uniforms))
            return
        if triangles := work.triangles:
            room = max(one.offset + 3 * one.stride for one in triangles.attributes.values())
            buffers = {one.buffer: gpu.buffer(np.zeros(room, np.uint8)) for one in triangles.attributes.values()}
            attributes = {name: one._replace(buffer=buffers[one.buffer]) for name, one in triangles.attributes.items()}
            indices = gpu.buffer(np.arange(3, dtype=np.uint32)) if triangles.indices else None
            triangles = replace(triangles, attributes=attributes, count=1, instances=1, indices=indices, first=0)
        if "scratch" in uniforms and work.where == "drawn":  # A target supplies this itself.
            uniforms = {**uniforms, "scratch": gpu.texture(np.zeros((5, 5), np.float32))}
        target = Target(gpu, *self.target.layers, depth=self.target.has_depth)
        for _ in target.draw_now((5, 5), (0, 0, 5, 5), [replace(work, uniforms=uniforms, triangles=triangles)]):
            pass
        gpu.context.finish()


def _with_stand_ins(gpu: Gpu, uniforms: Uniforms) -> Mapping[str, Any]:
    return {name: one.stand_in(gpu) if isinstance(one, TextureKind) else one for name, one in uniforms.items()}


def main() -> None:
    gpu = Gpu.headless()
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        pickle.load(sys.stdin.buffer).perform(gpu)
        time.sleep(_CACHE_WRITE)
        sys.stdout.buffer.write(b"\n" + DONE)
        sys.stdout.buffer.flush()
