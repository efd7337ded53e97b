"""The pictures that go with an export."""

import io
from dataclasses import replace

import numpy as np
from PIL import Image

from fogviewer.export.values import ground_range
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene
from fogviewer.settings.color import srgb_from_linear
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.reading import Progress

PREVIEW = "fog-preview.png"
COMPARISON = "fog-comparison.png"
VIEW_SIZE = 960, 540
BRIGHTEST = 2.0  # linear light that the example's picture can hold
_GROUND_SIDE = 1024


def drawn(renderer: Renderer, frame: Frame, samples: int, dtype: type, progress: Progress) -> np.ndarray:
    out: np.ndarray = np.empty((*frame.size[::-1], 3), dtype)
    for done in drawn_in_tiles(renderer, frame, samples, out):
        progress(done)
    return out


def encoded(pixels: np.ndarray, kind: str = "PNG") -> bytes:
    file = io.BytesIO()
    Image.fromarray(pixels.astype(np.uint8)).save(file, kind, quality=92, subsampling=0)
    return file.getvalue()


def example_names(scene: Scene) -> list[str]:
    return ["fog-example.jpg", "fog-example.png", *["fog-example-ground.png"] * bool(scene.fog.follow_ground)]


def example_files(renderer: Renderer, frame: Frame, progress: Progress) -> list[bytes]:
    """The view with no fog, the logarithm of each pixel's distance, and the ground's heights for mist."""
    frame = replace(frame, size=VIEW_SIZE, view="clear")
    light = drawn(renderer, frame, 4, np.float32, progress) * 2**frame.scene.render.exposure
    distances = np.abs(renderer.distances(frame))
    code = np.where(distances, 2048 * (np.log2(np.maximum(distances, 2**-7)) + 7), 65_535)
    files = [encoded(255 * srgb_from_linear(light / BRIGHTEST) + 0.5, "JPEG"), _in_red_and_green(code)]
    return (
        [*files, _in_red_and_green(65_535 * ground_texture(frame.scene, frame.field))]
        if frame.scene.fog.follow_ground
        else files
    )


def ground_texture(scene: Scene, land: Heightfield) -> np.ndarray:
    """Heights from 0 to 1, as the settings' two corners place them. The first row is to the north."""
    low, high = ground_range(scene, land)
    heights = Image.fromarray(np.fmax(land.heights, max(scene.water_height, low)))
    size = min(heights.width, _GROUND_SIDE), min(heights.height, _GROUND_SIDE)
    return (np.asarray(heights.resize(size, Image.Resampling.BOX)) - low) / (high - low)


def _in_red_and_green(values: np.ndarray) -> bytes:
    """A browser reads only eight bits of a channel."""
    code = values.round().clip(0, 65_535)
    return encoded(np.dstack([code // 256, code % 256, 0 * code]))
