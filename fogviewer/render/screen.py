"""Putting pictures on the window, straight from the textures that they were drawn into."""

from typing import NamedTuple

import moderngl

from fogviewer.render.gpu import Gpu
from fogviewer.render.uniforms import Uniforms
from fogviewer.settings.camera import Rect, Size

Texture = moderngl.Texture


class _Presenting(NamedTuple):
    uniforms: Uniforms
    files: tuple[str, ...] = "passes/present.vert", "passes/present.frag"


def clear(gpu: Gpu, size: Size, color: tuple[float, float, float]) -> None:
    gpu.collect()
    use(gpu, (0, 0, *size), (0, 0, *size))
    gpu.context.screen.clear(*color, 1.0)


def use(gpu: Gpu, viewport: Rect, clip: Rect) -> None:
    screen = gpu.context.screen
    screen.viewport, screen.scissor = viewport, clip
    screen.use()


def show(gpu: Gpu, picture: Texture, place: Rect, clip: Rect) -> None:
    """Stretches the picture over `place`. Both are in the window's pixels, from its bottom left."""
    use(gpu, place, clip)
    picture.filter = (moderngl.NEAREST if picture.size == place[2:] else moderngl.LINEAR,) * 2  # It is quicker.
    program = gpu.programs.get(_Presenting({"picture": picture}))
    program.send({"picture": picture})
    gpu.context.enable_only(0)
    gpu.context.vertex_array(program.compiled, []).render(vertices=3)
