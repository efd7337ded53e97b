"""The pictures that go with an export. They are drawn only when it is saved."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image

from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.render.renderer import Renderer
from fogviewer.settings.color import srgb_from_linear
from fogviewer.terrain.reading import Progress

PREVIEW = "fog-preview.png"
VIEW_FILES = "fog-example.jpg", "fog-example.png"
VIEW_SIZE = 960, 540
BRIGHTEST = 2.0  # linear light that the example's picture can hold
_PREVIEW_SIZE = 480, 270


def _drawn(renderer: Renderer, frame: Frame, samples: int, dtype: type, progress: Progress) -> np.ndarray:
    out: np.ndarray = np.empty((*frame.size[::-1], 3), dtype)
    for done in drawn_in_tiles(renderer, frame, samples, out):
        progress(done)
    return out


def _encoded(pixels: np.ndarray, kind: str = "PNG") -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels.astype(np.uint8)).save(file, kind, quality=92, subsampling=0)
    return file.getvalue()


def preview(renderer: Renderer, frame: Frame, progress: Progress) -> bytes:
    return _encoded(_drawn(renderer, replace(frame, size=_PREVIEW_SIZE, view="color"), 4, np.uint8, progress))


def view_files(renderer: Renderer, frame: Frame, progress: Progress) -> list[bytes]:
    """The view with no fog, and the logarithm of each pixel's distance in its red and green."""
    frame = replace(frame, size=VIEW_SIZE, view="clear")
    clear = 255 * srgb_from_linear(_drawn(renderer, frame, 4, np.float32, progress) / BRIGHTEST) + 0.5
    distances = np.abs(renderer.distances(frame))
    code = np.where(distances, 2048 * (np.log2(np.maximum(distances, 2**-7)) + 7), 65_535).round().clip(0, 65_535)
    return [_encoded(clear, "JPEG"), _encoded(np.dstack([code // 256, code % 256, 0 * code]))]
