"""A checksum inside a PNG or a JPEG, by which a retouched picture is known even if its editor kept the metadata."""

import contextlib
import hashlib
import struct
import zlib
from pathlib import Path
from typing import BinaryIO

_AFTER_PNG_HEADER, _AFTER_JFIF_HEADER = 33, 20  # bytes


def _place(picture: memoryview) -> int:
    return _AFTER_PNG_HEADER if bytes(picture[1:4]) == b"PNG" else _AFTER_JFIF_HEADER


def _seal(head: memoryview, rest: memoryview) -> bytes:
    """A text chunk or a comment, with the SHA-256 of all the other bytes."""
    checksum = hashlib.sha256(head)
    checksum.update(rest)
    if _place(head) == _AFTER_PNG_HEADER:
        chunk = b"tEXtfogviewer checksum\0" + checksum.hexdigest().encode()
        return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    comment = b"fogviewer checksum " + checksum.hexdigest().encode()
    return b"\xff\xfe" + struct.pack(">H", len(comment) + 2) + comment


def write_sealed(picture: memoryview, file: BinaryIO) -> None:
    head, rest = picture[: _place(picture)], picture[_place(picture) :]
    for part in (head, _seal(head, rest), rest):
        file.write(part)


def is_sealed(path: Path) -> bool:
    with contextlib.suppress(OSError):
        picture = memoryview(path.read_bytes())
        head = picture[: _place(picture)]
        end = len(head) + len(_seal(head, head))  # Every seal of one format has the same length.
        return picture[len(head) : end] == _seal(head, picture[end:])
    return False
