"""A pass is a list of draws into a target. Since a draw is a value, a pass can tell whether it would draw the same."""

import itertools
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, cast

import moderngl
import numpy as np

from fogviewer.render.blocks import Blocks
from fogviewer.render.gpu import Gpu, rewritten
from fogviewer.render.programs import SCREEN
from fogviewer.render.uniforms import Uniforms
from fogviewer.settings.camera import Rect, Size

FLOATS = (4, "f4")  # the quickest format for a software renderer, and exact enough for distances
Steps = Generator[None, None, None]  # drawing that can be left between any two of its steps
BYTES = (4, "f1")
_ADDED, _OVER = (moderngl.ONE, moderngl.ONE), (moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA)
_QUEUED = 24  # draws at most. After a queue of 64, llvmpipe waits on every flush for good.


def grown_past_powers_of_two(width: int, height: int) -> Size:
    """A driver may compile every program again for a texture with a side that is one."""
    return width + (width.bit_count() == 1), height + (height.bit_count() == 1)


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
    inside_out: bool = False  # as a mirror leaves them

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
    where: Literal["everywhere", "empty", "drawn", "nearer", "farther"] = "everywhere"  # or only where its depth is so,
    rows: range | None = None  # and only these rows,
    blocks: Blocks | None = None  # and these blocks.
    depth: float = 1  # What is farther than this value of the depth buffer counts as empty.
    into_scratch: bool = False  # a layer of floats that shares the target's depth; later draws read it as `scratch`
    blended: Literal["no", "over", "added"] = "no"
    viewport: Rect | None = None  # if not that of the pass
    effort: int = 1  # how many plain pixels each of its own is worth

    @property
    def files(self) -> tuple[str, ...]:
        return self.triangles.vertex if self.triangles else SCREEN, *self.fragment

    @property
    def manner(self) -> tuple[object, ...]:
        return self.where, self.into_scratch, self.blended


def _whole_screen(gpu: Gpu) -> moderngl.Buffer:
    return gpu.buffer(np.array([-1, -1, 3, -1, -1, 3], np.float32))


class Format(NamedTuple):
    layers: tuple[tuple[int, str], ...]  # each one's channels and type
    has_depth: bool


class Target:
    """Textures to draw into, made again when another size is asked for."""

    def __init__(
        self, gpu: Gpu, *layers: tuple[int, str], depth: "bool | Target" = False, on_show: bool = False
    ) -> None:
        """`depth` may be another target, whose depth buffer this one then tests against.

        One that is `on_show` is drawn in a single step, so that it is never seen half done.
        """
        self._gpu, self._layers, self._depth, self._on_show = gpu, layers, depth, on_show
        self._framebuffer: Any = None
        self._scratch: Any = None
        self._drawn_from: object = None

    @property
    def textures(self) -> tuple[moderngl.Texture, ...]:
        return self._framebuffer.color_attachments if self._framebuffer else ()

    def draw(self, size: Size, viewport: Rect, draws: Iterable[Draw], within: range | Blocks | None = None) -> Steps:
        """In steps that are short even on a software renderer. Other targets may be drawn between them.

        If `within` names rows or blocks, the rest keep what they had.
        """
        yield from self.draw_now(size, viewport, self._once_compiled(self._confined(draws, within)), within)

    def draw_now(
        self, size: Size, viewport: Rect, draws: Iterable[Draw], within: range | Blocks | None = None
    ) -> Steps:
        self._drawn_from = None
        self._fit(size)
        for texture in self.textures:
            rewritten(texture)
        if self._depth is True:
            self._clear(viewport, within)
        profile, issued = self._gpu.profile, itertools.count(1)
        for draw in draws:
            bands = self._bands(draw, size)
            for rows in bands:
                self._issue(draw, draw.viewport or viewport, rows)
                if self._on_show:
                    self._gpu.flush()
                elif profile.on_processor or len(bands) > 2:  # A GPU is waited for only during a long draw.
                    (self._gpu.flush if next(issued) % _QUEUED else self._gpu.context.finish)()
                    self._gpu.between_draws()
                    yield
                elif draw.effort > 1:
                    self._gpu.flush()

    def keep(self, size: Size, viewport: Rect, draws: Iterable[Draw], within: Blocks | None = None) -> Steps:
        """The same, unless the target already holds the result: nothing that those programs read has changed."""
        draws, tested = (
            list(self._once_compiled(self._confined(draws, within))),
            isinstance(self._depth, Target) and self._depth.textures[0].extra,
        )
        inputs = size, viewport, within, tested, [self._inputs(draw) for draw in draws]
        if inputs != self._drawn_from:
            yield from self.draw_now(size, viewport, draws, within)
            self._drawn_from = inputs

    def read(self, layer: int = 0) -> np.ndarray:
        """As rows x columns x channels."""
        texture = self.textures[layer]
        shape = texture.height, texture.width, texture.components
        array = np.empty(shape, "u1" if texture.dtype == "f1" else texture.dtype)
        texture.read_into(array)
        return array

    def _inputs(self, draw: Draw) -> object:
        program, shape = self._gpu.programs.get(draw), draw.triangles
        return program, program.inputs(draw.uniforms), shape and shape.inputs, draw.manner, draw.rows, draw.depth

    def _confined(self, draws: Iterable[Draw], within: range | Blocks | None) -> Iterable[Draw]:
        if not isinstance(within, Blocks):
            return draws
        emptying = [Draw(("passes/clear.frag",), {}, where="farther", into_scratch=True)] * (self._depth is True)
        return [replace(draw, blocks=within) for draw in (*emptying, *draws)]

    def _clear(self, viewport: Rect, within: range | Blocks | None) -> None:
        rows = within if isinstance(within, range) else range(self._framebuffer.height)
        if isinstance(within, Blocks):  # This depth hides every triangle, until the blocks are emptied.
            self._use(self._with_scratch(), viewport, rows).clear(depth=0)
        else:
            self._use(self._framebuffer, viewport, rows).clear()

    def _once_compiled(self, draws: Iterable[Draw]) -> Iterable[Draw]:
        if self._gpu.before_drawing:
            self._gpu.before_drawing(draws := list(draws), Format(self._layers, bool(self._depth)))
        return draws

    def _bands(self, draw: Draw, size: Size) -> list[range]:
        rows = range(size[1]) if draw.rows is None else draw.rows
        pixels = self._gpu.profile.pixels_per_draw
        grain = 64 if draw.effort == 1 else 8  # rows
        band = max(grain, pixels // draw.effort // size[0] // grain * grain)
        if draw.effort == 1 and draw.triangles:
            band = size[1]
        return [range(top, min(top + band, rows.stop)) for top in rows[::band]]

    def _fit(self, size: Size) -> None:
        shared = self._depth._framebuffer.depth_attachment if isinstance(self._depth, Target) else None
        if self._framebuffer and (
            self._framebuffer.size != size or (shared and shared is not self._framebuffer.depth_attachment)
        ):
            self._framebuffer = self._scratch = None
        self._gpu.collect()
        if not self._framebuffer:
            depth = self._gpu.context.depth_renderbuffer(size) if self._depth is True else shared
            self._framebuffer = self._made(size, self._layers, depth)

    def _with_scratch(self) -> moderngl.Framebuffer:
        if not self._scratch:
            self._scratch = self._made(self._framebuffer.size, [(1, "f4")], self._framebuffer.depth_attachment)
        return self._scratch

    def _made(self, size: Size, layers: Iterable[tuple[int, str]], depth: Any) -> moderngl.Framebuffer:
        textures = [self._gpu.context.texture(size, channels, dtype=dtype) for channels, dtype in layers]
        for texture in textures:
            texture.repeat_x = texture.repeat_y = False
            rewritten(texture)
        if textures[0].dtype != "u4":  # Some passes draw only a part, and the rest must not be NaN.
            self._gpu.context.framebuffer(textures).clear(viewport=(0, 0, *size))
        return self._gpu.context.framebuffer(textures, depth)

    def _use(self, framebuffer: Any, viewport: Rect, rows: range, writes_depth: bool = True) -> Any:
        framebuffer.viewport, framebuffer.scissor = viewport, (0, rows.start, framebuffer.width, len(rows))
        framebuffer.depth_mask = writes_depth
        framebuffer.use()
        return framebuffer

    def _issue(self, draw: Draw, viewport: Rect, rows: range) -> None:
        context, shape, uniforms, program = (
            self._gpu.context,
            draw.triangles,
            draw.uniforms,
            self._gpu.programs.get(draw),
        )
        if self._scratch and not draw.into_scratch:
            uniforms = {**uniforms, "scratch": self._scratch.color_attachments[0]}
        self._use(
            self._with_scratch() if draw.into_scratch else self._framebuffer,
            viewport,
            rows,
            (shape is not None and draw.blended == "no") or draw.where in ("nearer", "farther"),
        )
        program.send(uniforms)
        tested = moderngl.DEPTH_TEST if shape or draw.where != "everywhere" else 0
        culled = moderngl.CULL_FACE if shape and not shape.two_sided else 0
        context.enable_only(tested | culled | (moderngl.BLEND if draw.blended != "no" else 0))
        context.depth_func = ">" if draw.where in ("drawn", "farther") else "<="
        context.front_face = "ccw" if shape and shape.inside_out else "cw"
        context.blend_func = _ADDED if draw.blended == "added" else _OVER
        array = context.vertex_array(program.compiled, [], shape.indices if shape else None)
        for name, (buffer, layout, offset, stride, per_instance) in shape.attributes.items() if shape else ():
            if attribute := program.compiled.get(name, None):
                kind = "f" if "f" in layout else "i"
                array.bind(attribute.location, kind, buffer, layout, offset=offset, stride=stride, divisor=per_instance)
        if shape:
            array.render(vertices=3 * shape.count, first=3 * shape.first, instances=shape.instances)
        else:
            corners = (
                self._gpu.buffer(draw.blocks.corners(viewport)) if draw.blocks else self._gpu.shared(_whole_screen)
            )
            array.bind(cast(moderngl.Attribute, program.compiled["corner"]).location, "f", corners, "2f4", stride=8)
            self._gpu.depth_range(0, draw.depth)
            array.render(vertices=corners.size // 8)
            self._gpu.depth_range(0, 1)
