"""Decoding a model's textures, within a limit on their memory."""

import hashlib
import io
from pathlib import PurePath

import numpy as np
from PIL import Image, UnidentifiedImageError

from fogviewer.models.materials import Picture
from fogviewer.models.sources import Sources

_LARGEST_SIDE = 2048  # px; larger ones are reduced
_MOST_BYTES = 400_000_000  # of all a model's pictures together; past this, the largest are reduced further
_MOST_PIXELS = 8192 * 8192  # that one may have as it is decoded
_FORMATS = ("PNG", "JPEG", "WEBP", "AVIF", "BMP", "TIFF", "GIF", "DDS", "PSD", "PPM", "TGA")
_KTX = b"\xabKTX"


class Pictures:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._side = sources, _LARGEST_SIDE
        self._by_content: dict[tuple[bytes, str], Picture | None] = {}
        self._by_file: dict[tuple[PurePath, str], Picture | None] = {}

    def named(self, name: str, holder: PurePath | None = None, channel: str = "") -> Picture | None:
        if not (file := self._sources.find(name, holder)):
            self._sources.notes.append(f"The texture {self._sources.why_not_found(name)}.")
            return None
        if (file, channel) not in self._by_file:
            self._by_file[file, channel] = self.decoded(self._sources.read(file), file.name, channel)
        return self._by_file[file, channel]

    def decoded(self, data: bytes, name: str, channel: str = "") -> Picture | None:
        """In colour, or one channel of it: R, G, B, A, L for its brightness, or "mask" for A if it has one, else L."""
        if (key := (hashlib.sha256(data).digest(), channel)) not in self._by_content:
            self._sources.progress(0.6)
            try:
                self._by_content[key] = Picture(self._pixels(data, channel))
                self._keep_within_limit()
            except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
                unknown = "it is KTX2" if data.startswith(_KTX) else "it is damaged, or not a picture"
                cause = unknown if isinstance(error, UnidentifiedImageError) else f"it is damaged: {error}"
                cause = str(error) if isinstance(error, _TooLarge | Image.DecompressionBombError) else cause
                name = "s" if data.startswith(_KTX) else f" {name[:80]}"
                self._sources.notes.append(f"The texture{name} cannot be read ({cause}), so grey stands in.")
                self._by_content[key] = None
        return self._by_content[key]

    def _pixels(self, data: bytes, channel: str) -> np.ndarray:
        Image.init()
        with Image.open(io.BytesIO(data), formats=[one for one in _FORMATS if one in Image.OPEN]) as file:
            size = file.size
            file.draft(None, (self._side, self._side))
            if file.width * file.height > _MOST_PIXELS:
                raise _TooLarge(f"it is over {_MOST_PIXELS / 1e6:.0f} megapixels")
            # Pillow would clip 16-bit grey to 8 bits rather than scale it.
            image = Image.fromarray((np.asarray(file) >> 8).astype(np.uint8)) if file.mode.startswith("I") else file
            image = image.convert("RGBA")
        if channel == "mask":
            channel = "A" if np.asarray(image.getchannel("A")).min() < 255 else "L"
        bands = [image.convert("L") if channel == "L" else image.getchannel(channel)] if channel else image.split()
        if max(size) > self._side:
            self._sources.left_out.append(f"texture detail past {self._side:,} pixels a side")
        return _reduced(list(bands), self._side)

    def _keep_within_limit(self) -> None:
        held = [one for one in self._by_content.values() if one]
        while sum(one.pixels.nbytes for one in held) > _MOST_BYTES:
            self._side //= 2
            self._sources.notes.append("Its textures are reduced, to fit in memory.")
            for one in held:
                one.pixels = _reduced([Image.fromarray(band) for band in np.moveaxis(one.pixels, 2, 0)], self._side)


class _TooLarge(ValueError):
    pass


def _reduced(bands: list[Image.Image], side: int) -> np.ndarray:
    """Each band by itself: Pillow would weigh the colours by an opacity that an opaque material ignores."""
    for band in bands:
        band.thumbnail((side, side))
    return np.dstack([np.asarray(band) for band in bands])
