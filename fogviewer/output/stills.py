"""One picture or array."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from fogviewer.errors import InputError
from fogviewer.files import replacing
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import as_data, drawn_in_tiles
from fogviewer.render.renderer import Renderer
from fogviewer.scene.storage import PNG_KEY, PNG_TICKET_KEY, terrain_ticket

Job = Generator[float, None, None]  # yields the share that is done

SUFFIXES = (".png", ".jpg", ".jpeg", ".npy")


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a picture's name must end in .png, .jpg or .npy; .mp4 is for an orbit")


def write_still(renderer: Renderer, frame: Frame, samples: int, path: Path, final: Path | None = None) -> Job:
    """`final` is where the file will end up, if it is going to be moved."""
    check_suffix(path)
    suffix, final = path.suffix.lower(), final or path
    if frame.scene.terrain.file and final.resolve() == Path(frame.scene.terrain.file).resolve():
        raise InputError(f"{final}: that is the terrain being drawn; choose another name")
    with replacing(path) as draft:
        pixels = np.empty((*frame.size[::-1], 3), np.float32 if suffix == ".npy" else np.uint8)
        yield from (0.97 * done for done in drawn_in_tiles(renderer, frame, samples, pixels))

        for_print: dict[str, Any] = {"dpi": (300, 300)} if max(frame.size) > 3000 else {}

        def save() -> None:
            if suffix == ".npy":
                with draft.open("wb") as file:
                    np.save(file, as_data(pixels, frame.view))
            elif suffix == ".png":
                info = PngInfo()
                info.add(b"sRGB", b"\0")
                info.add_itxt(PNG_KEY, frame.scene.as_json(final.parent, private=True))
                if frame.scene.terrain.file:
                    info.add_text(PNG_TICKET_KEY, terrain_ticket(frame.scene.terrain.file))
                Image.fromarray(pixels).save(draft, pnginfo=info, compress_level=4, **for_print)
            else:
                Image.fromarray(pixels).save(draft, quality=95, subsampling=0, **for_print)

        yield from in_background(save, 0.97)


def in_background(work: Callable[[], object], done: float) -> Job:
    """Runs a slow library call on another thread, so that a window can carry on."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        while wait([future], 0.005).not_done:
            yield done
        future.result()
