"""A pass is a list of draws into a target. Since a draw is a value, a pass can tell whether it would draw the same."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import moderngl
import numpy as np

from fogviewer.render.glsl import Uniforms, switches_in
from fogviewer.render.gpu import SCREEN, Gpu, rewritten
from fogviewer.settings.camera import Rect, Size

FLOATS = (4, "f4")  # the quickest format for a software renderer, and exact enough for distances
_BAND_PIXELS = 250_000  # that a software renderer fills between chances to attend to input
_GPU_BAND_PIXELS = 20_000_000  # Windows resets a GPU that one draw keeps for two seconds.
_QUEUED = 24  # draws at most. After a queue of 64, llvmpipe waits on every flush for good.


class Attribute(NamedTuple):
    buffer: moderngl.Buffer
    layout: str  # as moderngl writes it, such as 3f4
    offset: int  # bytes
    stride: int
    per_instance: bool = False


@dataclass(frozen=True)
class Triangles:
    """Front faces wind clockwise on the screen, since row 0 is the top."""

    vertex: str
    attributes: Mapping[str, Attribute]
    count: int
    instances: int = 1
    indices: moderngl.Buffer | None = None
    first: int = 0
    two_sided: bool = False

    @property
    def inputs(self) -> object:
        """With versions in place of buffers."""
        attributes = [(name, one.buffer.extra, *one[1:]) for name, one in self.attributes.items()]
        return attributes, self.count, self.instances, self.indices and self.indices.extra, self.first


@dataclass(frozen=True)
class Draw:
    fragment: tuple[str, ...]
    uniforms: Uniforms
    triangles: Triangles | None = None  # With none it covers the target,
    where: Literal["everywhere", "empty", "drawn", "nearer"] = "everywhere"  # or only where its depth is so,
    rows: range | None = None  # and only these rows.
    into_scratch: bool = False  # a layer of floats that shares the target's depth; later draws read it as `scratch`
    blended: bool = False

    @property
    def effort(self) -> int:
        """How many plain pixels each of its own is worth."""
        return self.uniforms["effort"] if "MARCH_QUALITY" in switches_in(*self.fragment) else 1


class Target:
    """Textures to draw into, made again when another size is asked for."""

    def __init__(self, gpu: Gpu, *layers: tuple[int, str], depth: bool = False) -> None:
        self._gpu, self._layers, self._has_depth = gpu, layers, depth
        self._framebuffer: Any = None
        self._scratch: Any = None
        self._drawn_from: object = None

    @property
    def textures(self) -> tuple[moderngl.Texture, ...]:
        return self._framebuffer.color_attachments if self._framebuffer else ()

    def draw(self, size: Size, viewport: Rect, draws: Iterable[Draw], cleared: range | None = None) -> Iterator[None]:
        """In steps that are short even on a software renderer. Other targets may be drawn between them.

        If `cleared` names rows, the rest keep what they had.
        """
        self._drawn_from = None
        self._fit(size)
        for texture in self.textures:
            rewritten(texture)
        if self._has_depth:
            self._use(self._framebuffer, viewport, cleared or range(size[1])).clear()
        bands = ((draw, rows) for draw in draws for rows in self._bands(draw, size))
        for count, (draw, rows) in enumerate(bands, 1):
            self._issue(draw, viewport, rows)
            if self._gpu.software:
                (self._gpu.flush if count % _QUEUED else self._gpu.context.finish)()
                yield
            elif draw.effort > 1:
                self._gpu.flush()

    def keep(self, size: Size, viewport: Rect, draws: Iterable[Draw]) -> Iterator[None]:
        """The same, unless the target already holds the result: nothing that those programs read has changed."""
        draws = list(draws)
        inputs = size, viewport, [self._inputs(draw) for draw in draws]
        if inputs != self._drawn_from:
            yield from self.draw(size, viewport, draws)
            self._drawn_from = inputs

    def read(self, layer: int = 0) -> np.ndarray:
        """As rows x columns x channels."""
        texture = self.textures[layer]
        shape = texture.height, texture.width, texture.components
        array = np.empty(shape, "u1" if texture.dtype == "f1" else texture.dtype)
        texture.read_into(array)
        return array

    def _inputs(self, draw: Draw) -> object:
        program, shape = self._program(draw), draw.triangles
        manner = draw.where, draw.rows, draw.into_scratch, draw.blended
        return program, program.inputs(draw.uniforms), shape and shape.inputs, manner

    def _program(self, draw: Draw) -> Any:
        vertex = draw.triangles.vertex if draw.triangles else SCREEN
        return self._gpu.program(vertex, draw.fragment, draw.uniforms)

    def _bands(self, draw: Draw, size: Size) -> list[range]:
        rows = range(size[1]) if draw.rows is None else draw.rows
        pixels = _BAND_PIXELS if self._gpu.software else _GPU_BAND_PIXELS
        grain = 64 if draw.effort == 1 else 8  # rows
        band = max(grain, pixels // draw.effort // size[0] // grain * grain)
        if draw.effort == 1 and (draw.triangles or not self._gpu.software):
            band = size[1]
        return [range(top, min(top + band, rows.stop)) for top in rows[::band]]

    def _fit(self, size: Size) -> None:
        if self._framebuffer and self._framebuffer.size != size:
            self._framebuffer = self._scratch = None
        self._gpu.collect()
        if not self._framebuffer:
            depth = self._gpu.context.depth_renderbuffer(size) if self._has_depth else None
            self._framebuffer = self._made(size, self._layers, depth)

    def _made(self, size: Size, layers: Iterable[tuple[int, str]], depth: Any) -> moderngl.Framebuffer:
        textures = [self._gpu.context.texture(size, channels, dtype=dtype) for channels, dtype in layers]
        for texture in textures:
            texture.repeat_x = texture.repeat_y = False
        return self._gpu.context.framebuffer(textures, depth)

    def _use(self, framebuffer: Any, viewport: Rect, rows: range, writes_depth: bool = True) -> Any:
        framebuffer.viewport, framebuffer.scissor = viewport, (0, rows.start, framebuffer.width, len(rows))
        framebuffer.depth_mask = writes_depth
        framebuffer.use()
        return framebuffer

    def _issue(self, draw: Draw, viewport: Rect, rows: range) -> None:
        context, shape, uniforms, program = self._gpu.context, draw.triangles, draw.uniforms, self._program(draw)
        if draw.into_scratch and not self._scratch:
            self._scratch = self._made(self._framebuffer.size, [(1, "f4")], self._framebuffer.depth_attachment)
        if self._scratch and not draw.into_scratch:
            uniforms = {**uniforms, "scratch": self._scratch.color_attachments[0]}
        self._use(
            self._scratch if draw.into_scratch else self._framebuffer,
            viewport,
            rows,
            shape is not None or draw.where == "nearer",
        )
        program.send(uniforms)
        tested = moderngl.DEPTH_TEST if shape or draw.where != "everywhere" else 0
        culled = moderngl.CULL_FACE if shape and not shape.two_sided else 0
        context.enable_only(tested | culled | (moderngl.BLEND if draw.blended else 0))
        context.depth_func, context.front_face = ">" if draw.where == "drawn" else "<=", "cw"
        context.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        array = context.vertex_array(program.compiled, [], shape.indices if shape else None)
        for name, (buffer, layout, offset, stride, per_instance) in shape.attributes.items() if shape else ():
            if attribute := program.compiled.get(name, None):
                kind = "f" if "f" in layout else "i"
                array.bind(attribute.location, kind, buffer, layout, offset=offset, stride=stride, divisor=per_instance)
        if shape:
            array.render(vertices=3 * shape.count, first=3 * shape.first, instances=shape.instances)
        else:
            array.render(vertices=3)
