"""One picture or array."""

import io
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from fogviewer.checksums import Checksums
from fogviewer.errors import InputError
from fogviewer.output.seal import write_sealed
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import as_data, drawn_in_tiles
from fogviewer.render.renderer import Renderer
from fogviewer.saving import Drafts, Recogniser
from fogviewer.scene import Scene
from fogviewer.scene.lands import fingerprints
from fogviewer.settings import linking
from fogviewer.settings.linking import PNG_KEY

Job = Generator[float, None, None]  # yields the share that is done

SUFFIXES = (".png", ".jpg", ".jpeg", ".npy")


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a picture's name must end in .png, .jpg or .npy; .mp4 is for --orbit or --play")


def write_still(renderer: Renderer, frame: Frame, samples: int, path: Path, ours: Recogniser | None = None) -> Job:
    check_suffix(path)
    with Drafts(frame.files, ours) as drafts:
        yield from draft_still(renderer, frame, samples, path, drafts)
    remember_files(frame, path)


def draft_still(
    renderer: Renderer, frame: Frame, samples: int, path: Path, drafts: Drafts, checksums: Checksums | None = None
) -> Job:
    """A picture holds its own checksum. An array has no room for one, so it can be added to a list."""
    with drafts.file(path) as file:
        pixels = np.empty((*frame.size[::-1], 3), np.float32 if path.suffix.lower() == ".npy" else np.uint8)
        yield from (0.97 * done for done in drawn_in_tiles(renderer, frame, samples, pixels))
        yield from in_background(lambda: _encode(pixels, frame, path, file, checksums), 0.97)


def remember_files(frame: Frame, path: Path) -> None:
    for file, fingerprint in _with_fingerprints(frame).links if path.suffix.lower() == ".png" else ():
        if fingerprint:
            linking.remember(file, fingerprint)


def _with_fingerprints(frame: Frame) -> Scene:
    terrain, elevation = frame.scene.terrain, frame.sunlit.land.elevation
    meshes = {one.model.file: one.mesh for one in frame.models}
    known: dict[str, object] = {
        f"models.{at}.fingerprint": meshes[one.file].fingerprint for at, one in enumerate(frame.scene.models)
    }
    tiles = fingerprints(terrain, elevation) if elevation else None
    known["terrain.fingerprint"] = tiles[0] if tiles and isinstance(terrain.file, str) else tiles
    known["terrain.image_fingerprint"] = frame.drape and frame.drape.fingerprint
    known["sky.image_fingerprint"] = frame.sky and frame.sky.fingerprint
    return frame.scene.changed(known)


def _encode(pixels: np.ndarray, frame: Frame, path: Path, file: BinaryIO, checksums: Checksums | None) -> None:
    for_print: dict[str, Any] = {"dpi": (300, 300)} if max(frame.size) > 3000 else {}
    encoded = io.BytesIO()
    match path.suffix.lower():
        case ".npy" if checksums:
            np.save(encoded, as_data(pixels, frame.view))
            checksums.add(path.name, encoded.getvalue())
            file.write(encoded.getvalue())
        case ".npy":
            np.save(file, as_data(pixels, frame.view))
        case ".png":
            scene, info = _with_fingerprints(frame), PngInfo()
            info.add(b"sRGB", b"\0")
            info.add_itxt(PNG_KEY, scene.as_json(path, private=True))
            Image.fromarray(pixels).save(encoded, "PNG", pnginfo=info, compress_level=4, **for_print)
            write_sealed(encoded.getbuffer(), file)
        case _:
            Image.fromarray(pixels).save(encoded, "JPEG", quality=95, subsampling=0, **for_print)
            write_sealed(encoded.getbuffer(), file)


def in_background(work: Callable[[], object], done: float) -> Job:
    """Runs a slow library call on another thread, so that a window can carry on."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(work)
        while wait([future], 0.005).not_done:
            yield done
        future.result()
