"""Equirectangular pictures, read a few rows at a time with OpenImageIO."""

import contextlib
import math
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from fogviewer.errors import InputError
from fogviewer.settings import linking
from fogviewer.settings.color import linear_from_srgb
from fogviewer.sky.light import SIZE, SkyLight
from fogviewer.sky.picture import SkyPicture, encoded, halved

SUFFIXES = (".hdr", ".exr", ".png", ".jpg", ".jpeg")
MOST_COLUMNS = 16_384
_KEPT_COLUMNS = 8192
_FORMATS = {"hdr": True, "openexr": True, "png": False, "jpeg": False}  # and whether each holds linear light
_BAND = 64  # rows
_BRIGHTEST_HALF = 65_504


def read_sky(path: Path, progress: Callable[[float], None] = lambda _: None) -> SkyPicture:
    with _opened(path) as file:
        _check(file, path)
        rows, columns = file.spec().height, file.spec().width
        kept, narrow = [], []
        for band in _bands(file):
            band = halved(band) if columns > _KEPT_COLUMNS else band
            kept.append(np.minimum(band, _BRIGHTEST_HALF).astype(np.float16))
            narrow.append(_means(band, SIZE[0], axis=1))
            progress(0.7 * len(kept) / math.ceil(rows / _BAND))
        light = SkyLight.of(_means(np.concatenate(narrow), SIZE[1], axis=0), _FORMATS[file.format_name()])
    texels, top = np.empty((sum(map(len, kept)), kept[0].shape[1], 4), np.uint8), 0
    while kept:
        band = kept.pop(0)
        texels[top : (top := top + len(band))] = encoded(band.astype(np.float32) * (light.gain / light.white))
        progress(0.7 + 0.3 * top / len(texels))
    return SkyPicture.of(texels, light, linking.terrain_fingerprint(path))


def is_panorama(path: Path) -> bool:
    """Whether it has the shape of a sky, and colour. Heights are sometimes saved in that shape too."""
    with contextlib.suppress(InputError), _opened(path) as file:
        _check(file, path)
        return bool(np.ptp(next(_bands(file)), axis=2).any())
    return False


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[Any]:
    import OpenImageIO

    OpenImageIO.attribute("imageinput:strict", 1)  # or a truncated JPEG would end in grey
    wishes = OpenImageIO.ImageSpec()
    wishes["oiio:UnassociatedAlpha"] = 1
    try:
        path.open("rb").close()
        file = OpenImageIO.ImageInput.open(str(path).encode().decode(), wishes)
        if not (file and file.format_name() in _FORMATS) or file.spec().deep:
            OpenImageIO.geterror()
            raise InputError("is damaged, or is not a Radiance HDR, EXR, PNG or JPEG picture")
        with contextlib.closing(file):
            yield file
    except OSError as error:
        raise InputError(f"{path}: cannot be read: {error.strerror}") from None
    except UnicodeEncodeError:
        raise InputError(f"{path}: its path is not valid Unicode; rename it") from None
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def _check(file: Any, path: Path) -> None:
    columns, rows = file.spec().width, file.spec().height
    if columns > MOST_COLUMNS:
        raise InputError(f"is {columns:,} pixels wide, past the limit of {MOST_COLUMNS:,}; reduce it")
    if abs(columns - 2 * rows) > 0.02 * columns or rows < 2:
        raise InputError(f"is {columns:,} x {rows:,}; a sky must be equirectangular, twice as wide as it is high")
    if columns > _KEPT_COLUMNS and not _FORMATS[file.format_name()] and _is_in_passes(path):
        raise InputError(f"is interlaced or progressive, so it can be {_KEPT_COLUMNS:,} pixels wide; save it plainly")


def _is_in_passes(path: Path) -> bool:
    """Such a picture can only be read whole."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None
    with Image.open(path) as picture:
        return bool(picture.info.get("interlace") or picture.info.get("progressive"))


def _bands(file: Any) -> Iterator[np.ndarray]:
    """Of linear light, as rows x columns x RGB."""
    spec, is_linear = file.spec(), _FORMATS[file.format_name()]
    channels, kind = (3 if spec.nchannels > 2 else 1), "float" if is_linear else "uint16"
    decoded = linear_from_srgb(np.arange(65_536) / 65_535).astype(np.float32)
    step = math.lcm(_BAND, spec.tile_height) if spec.tile_height else _BAND
    if step * spec.width > 2**24:
        raise InputError(f"has tiles {spec.tile_height:,} pixels high; save it in rows, or in smaller tiles")
    for top in range(spec.y, spec.y + spec.height, step):
        end = min(top + step, spec.y + spec.height)
        if spec.tile_height:
            pixels = file.read_tiles(0, 0, spec.x, spec.x + spec.width, top, end, 0, 1, 0, channels, kind)
        else:
            pixels = file.read_scanlines(0, 0, top, end, 0, 0, channels, kind)
        if pixels is None or file.has_error:
            file.geterror()
            raise InputError("is truncated or damaged")
        for band in np.split(pixels.reshape(end - top, spec.width, channels), range(_BAND, end - top, _BAND)):
            light = np.fmin(np.fmax(band, 0), 1e9) if is_linear else decoded[band]
            yield np.broadcast_to(light, (*light.shape[:2], 3))


def _means(values: np.ndarray, count: int, axis: int) -> np.ndarray:
    edges = np.linspace(0, values.shape[axis], count + 1).astype(int)
    sizes = np.maximum(np.diff(edges), 1).astype(np.float32).reshape(-1, *[1] * (2 - axis))
    return np.add.reduceat(values, edges[:-1], axis) / sizes
