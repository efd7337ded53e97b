"""Pictures and arrays with no window."""

import numbers
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Self

import numpy as np

from fogviewer.errors import FogviewerError, InputError
from fogviewer.render.deferred import with_apron
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu, refuse_after_fork
from fogviewer.render.renderer import Renderer
from fogviewer.render.views import LIT_VIEWS, VIEWS
from fogviewer.scene import Scene
from fogviewer.scene.lands import Lands
from fogviewer.settings.camera import Size

MAX_SIDE = 16_384  # the largest viewport of common drivers
MAX_SAMPLES = 4096
_LARGEST_WHOLE = 2_400_000  # pixels that are drawn without tiles
_TILE_SIDE = 1008  # a whole number of the air's cells


def checked_size(size: Size) -> Size:
    if len(size) != 2 or not all(isinstance(side, numbers.Integral) and 1 <= side <= MAX_SIDE for side in size):
        raise InputError(f"size: width and height must be whole numbers from 1 to {MAX_SIDE}, not {size}")
    return int(size[0]), int(size[1])


def drawn_in_tiles(
    renderer: Renderer, whole: Frame, samples: int, out: np.ndarray, tile_side: int | None = None
) -> Iterator[float]:
    """Fills `out` with the picture if it holds bytes, else with the view's values. Yields the share that is done."""
    if whole.view not in VIEWS:
        raise InputError(f"view: must be one of {', '.join(VIEWS)}, not {whole.view!r}")
    if not isinstance(samples, numbers.Integral) or not 1 <= samples <= MAX_SAMPLES:
        raise InputError(f"samples: must be a whole number from 1 to {MAX_SAMPLES}, not {samples!r}")
    width, height = whole.size
    if max(width, height) > (most := min(renderer.gpu.context.info["GL_MAX_VIEWPORT_DIMS"])):
        raise InputError(f"size: this graphics driver draws up to {most} pixels a side, not {width}x{height}")
    # Float buffers take over 100 bytes a pixel.
    tile_side = tile_side or (2048 if width * height <= _LARGEST_WHOLE else _TILE_SIDE)
    corners = [(left, top) for top in range(0, height, tile_side) for left in range(0, width, tile_side)]
    for number, (left, top) in enumerate(corners):
        part = out[top : top + tile_side, left : left + tile_side]
        frame = replace(whole, part=with_apron(whole, (left, top, part.shape[1], len(part))))
        for done in (renderer.picture_steps if out.dtype == np.uint8 else renderer.steps)(frame, samples):
            yield (number + done / samples) / len(corners)
        own = np.s_[top - frame.tile[1] :, left - frame.tile[0] :]
        if out.dtype == np.uint8:
            pixels = renderer.read_picture()[own][: len(part), : part.shape[1]]
            for channel in range(3):  # several times quicker than one strided copy
                part[..., channel] = pixels[..., channel]
        else:
            part[:] = renderer.read_values()[own][: len(part), : part.shape[1]]


class OffscreenRenderer:
    """Renders scenes at one size, keeping what has not changed between calls. It needs no display."""

    def __init__(self, size: Size = (1920, 1080)) -> None:
        self.size = checked_size(size)
        self.lands = Lands()
        self._renderer: Renderer | None = Renderer(Gpu.headless())

    def picture(self, scene: Scene, samples: int = 1, view: str = "color") -> np.ndarray:
        """Rows x columns x 3 of uint8 sRGB, as in the window."""
        return self._drawn(scene, view, samples, np.uint8)

    def data(self, scene: Scene, view: str = "color", samples: int = 1) -> np.ndarray:
        """A view's values as float32, as in a .npy file."""
        return as_data(self._drawn(scene, view, samples, np.float32), view)

    @contextmanager
    def current(self) -> Iterator[Renderer]:
        """Makes this renderer's OpenGL context the current one for a while."""
        if self._renderer is None:
            raise FogviewerError("this OffscreenRenderer is closed")
        refuse_after_fork()
        with self._renderer.gpu.context:
            yield self._renderer

    def close(self) -> None:
        if self._renderer:
            context, self._renderer, self.lands = self._renderer.gpu.context, None, Lands()
            with context:
                context.gc()
            context.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _drawn(self, scene: Scene, view: str, samples: int, dtype: type) -> np.ndarray:
        out: np.ndarray = np.empty((self.size[1], self.size[0], 3), dtype)
        with self.current() as renderer:
            frame = Frame(scene, self.lands.sunlit(scene), self.size, view)
            if frame.buried_eye:
                warnings.warn(frame.buried_eye, stacklevel=3)
            for _ in drawn_in_tiles(renderer, frame, samples, out):
                pass
        return out


def as_data(values: np.ndarray, view: str) -> np.ndarray:
    """The shaders' values in their documented form. GLSL cannot be relied on to write infinity or NaN."""
    if view in (*LIT_VIEWS, "albedo", "normal"):
        return values
    if view == "position":
        values[values[..., 0] > 1e17] = np.nan
        return values
    green = np.ascontiguousarray(values[..., 1])
    if view == "distance":
        green[green > 1e17] = np.inf
    return green
