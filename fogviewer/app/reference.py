"""A photograph to match, the right way up and in sRGB."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from fogviewer.errors import InputError
from fogviewer.scene.color import hex_from_srgb

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp")
_SIDE = 1600


@dataclass(frozen=True, eq=False)
class Reference:
    name: str
    pixels: np.ndarray  # rows x columns x RGBA bytes

    @classmethod
    def load(cls, path: Path) -> "Reference":
        from PIL import ImageCms

        try:
            with Image.open(path, formats=("JPEG", "PNG", "WEBP", "TIFF", "BMP")) as file:
                profile = file.info.get("icc_profile")
                file.draft(None, (_SIDE, _SIDE))
                picture = ImageOps.exif_transpose(file)
            if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to 8 bits rather than scale
                picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
            picture = picture.convert({"L": "L", "LA": "L", "CMYK": "CMYK"}.get(picture.mode, "RGB"))
            picture.thumbnail((_SIDE, _SIDE))
            if profile:
                srgb = ImageCms.createProfile("sRGB")
                picture = ImageCms.profileToProfile(picture, io.BytesIO(profile), srgb, outputMode="RGB") or picture
        except (OSError, ValueError, SyntaxError, Image.DecompressionBombError, ImageCms.PyCMSError) as error:
            raise InputError(f"{path}: cannot be read as a picture: {getattr(error, 'strerror', 0) or error}") from None
        return cls(path.name, np.array(picture.convert("RGBA")))

    def color_at(self, across: float, down: float) -> str:
        """The mean of five by five pixels, which evens out grain, at shares of the width and height."""
        rows, columns, _ = self.pixels.shape
        row, column = (min(max(int(share * count), 0), count - 1) for share, count in ((down, rows), (across, columns)))
        patch = self.pixels[max(row - 2, 0) : row + 3, max(column - 2, 0) : column + 3, :3]
        return hex_from_srgb(patch.mean(axis=(0, 1)) / 255)
