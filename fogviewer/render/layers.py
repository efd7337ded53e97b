"""Targets whose textures are handed to later passes by their names in the shaders."""

from collections.abc import Generator, Iterable
from functools import lru_cache

from fogviewer.render.blocks import Blocks
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import FLOATS, Draw, Target
from fogviewer.render.uniforms import Uniforms
from fogviewer.settings.camera import Rect, Size

Layers = Generator[None, None, Uniforms]  # It draws in steps, and returns the textures by their names in the shaders.


class Layered:
    """A target whose layers have names. It is made again when they change."""

    def __init__(self, gpu: Gpu, depth: "bool | Layered" = False, layer: tuple[int, str] = FLOATS) -> None:
        self._depth = depth
        self._names: tuple[str, ...] = ()
        self._made = lru_cache(1)(lambda count, depth: Target(gpu, *[layer] * count, depth=depth))

    def target(self, names: tuple[str, ...]) -> Target:
        self._names = names
        depth = self._depth if isinstance(self._depth, bool) else self._depth.target(self._depth._names)
        return self._made(len(names), depth)

    def kept(
        self, names: tuple[str, ...], size: Size, viewport: Rect, draws: Iterable[Draw], within: Blocks | None = None
    ) -> Layers:
        target = self.target(names)
        yield from target.keep(size, viewport, draws, within)
        return dict(zip(names, target.textures, strict=True))

    def release(self) -> None:
        self._made.cache_clear()
