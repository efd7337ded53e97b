"""A photograph to match, the right way up and in sRGB."""

import contextlib
import io
import math
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from fogviewer.errors import InputError
from fogviewer.settings.color import hex_from_srgb, srgb_from_linear

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp")
_SIDE = 1600
_DRIVERS = {"TIFF": "GTiff", "PNG": "PNG", "BMP": "BMP", "WEBP": "WEBP"}
_WHOLE_PIXELS = 25e6  # A larger picture is read a few rows at a time.
_MOST_PIXELS = {"WEBP": 150e6}  # It cannot be read in parts.
_MOST_PROGRESSIVE_SAMPLES = 310e6  # Nor can a progressive JPEG, which takes two bytes for each.
_ORIENTATION = 0x0112  # in EXIF


@dataclass(frozen=True, eq=False)
class Reference:
    file: str
    pixels: np.ndarray  # rows x columns x RGBA bytes

    @classmethod
    def load(cls, path: Path) -> "Reference":
        try:
            picture = _read(path)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        except (OSError, ValueError, SyntaxError) as error:
            raise InputError(f"{path}: cannot be read as a picture: {getattr(error, 'strerror', 0) or error}") from None
        return cls(str(path), np.array(picture.convert("RGBA")))

    def color_at(self, across: float, down: float) -> str:
        """The mean of five by five pixels, which evens out grain, at shares of the width and height."""
        rows, columns, _ = self.pixels.shape
        row, column = (min(max(int(share * count), 0), count - 1) for share, count in ((down, rows), (across, columns)))
        patch = self.pixels[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3, :3]
        return hex_from_srgb(patch.mean(axis=(0, 1)) / 255)


def _read(path: Path) -> Image.Image:
    from PIL import ImageCms

    Image.MAX_IMAGE_PIXELS = None  # The limits here take its place.
    try:
        file = Image.open(path, formats=("JPEG", *_DRIVERS))
    except UnidentifiedImageError:
        if path.suffix.lower() not in (".tif", ".tiff"):
            raise
        return _by_rows(path, "GTiff")  # Pillow knows no floats in colour.
    with file:
        _check_size(file)
        profile, kind, pixels = file.info.get("icc_profile"), file.format or "", file.width * file.height
        if file.mode == "F":
            return _by_rows(path, "GTiff")
        if kind in _DRIVERS and pixels > _WHOLE_PIXELS:
            picture = _by_rows(path, _DRIVERS[kind])
            # Pillow would read all of a PNG to look for EXIF after its pixels.
            picture.getexif()[_ORIENTATION] = Image.Image.getexif(file).get(_ORIENTATION, 1)
            picture = ImageOps.exif_transpose(picture)
        else:
            file.draft(None, (_SIDE, _SIDE))
            picture = ImageOps.exif_transpose(file)
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to 8 bits rather than scale
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    picture = picture.convert({"L": "L", "LA": "L", "CMYK": "CMYK"}.get(picture.mode, "RGB"))
    picture.thumbnail((_SIDE, _SIDE))
    if profile:
        with contextlib.suppress(ImageCms.PyCMSError, OSError):  # With a broken profile it is sRGB, as in a browser.
            srgb = ImageCms.createProfile("sRGB")
            picture = ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode="RGB") or picture
    return picture


def _check_size(file: Image.Image) -> None:
    pixels, most = file.width * file.height, _MOST_PIXELS.get(file.format or "", 1.1e9)
    if file.info.get("progressive"):
        shares = [across * down for _, across, down, _ in getattr(file, "layer", ())]
        most = _MOST_PROGRESSIVE_SAMPLES * max(shares) / sum(shares)
    if pixels > most:
        raise InputError(f"has {pixels / 1e6:,.0f} megapixels, past the limit of {most / 1e6:,.0f}; reduce it")


def _by_rows(path: Path, driver: str) -> Image.Image:
    """Averaged down to about the size that is shown. Floats are linear light."""
    from fogviewer.terrain.reading import gdal

    with gdal.session(path, driver) as name, gdal.isolated(name, driver) as dataset, ExitStack() as files:
        read, (rows, columns), kind = gdal.row_reader(dataset, files), dataset.shape, np.dtype(dataset.dtypes[0])
        step = min(math.ceil(max(rows, columns) / _SIDE), rows, columns)
        table = np.array(list(dataset.colormap(1).values())).T if dataset.colorinterp[0].name == "palette" else None
        bits = int(dataset.tags(1, ns="IMAGE_STRUCTURE").get("NBITS", 8 * kind.itemsize))
        at_once, whole_rows, means = max(1, 2**21 // columns // step) * step, rows // step * step, []
        for top in range(0, whole_rows, at_once):
            bands = read(range(top, min(top + at_once, whole_rows)), range(columns))
            bands = bands[: 3 if len(bands) > 2 else 1] if table is None else table[:3, bands[0]]
            means.append(np.nan_to_num(gdal.block_means(bands, step), posinf=1))
    values = np.concatenate(means, axis=1).transpose(1, 2, 0)
    if kind.kind != "f":
        values /= 255 if table is not None else min(2**bits - 1, np.iinfo(kind).max)
    elif np.median(values) > 4:  # These are not light, but levels that were saved as floats.
        values /= 255 if values.max() <= 255 else 65535
    else:
        values = srgb_from_linear(values)
    levels = np.round(255 * np.clip(values, 0, 1)).astype(np.uint8)
    return Image.fromarray(levels if levels.shape[2] == 3 else levels[..., 0])
