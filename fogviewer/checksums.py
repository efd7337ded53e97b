"""Telling a file that is as we wrote it from one that a person has edited, on any machine."""

import contextlib
import hashlib
import re
from pathlib import Path

from fogviewer.saving import Drafts

_HEADING = "# SHA-256 of the files as fogviewer wrote them. It replaces none that differs without asking.\n"
_BINARY = ".png", ".jpg", ".npy"


def _checksum(name: str, content: bytes) -> str:
    """Git may give a text Windows' line ends, which is no edit."""
    binary = name.lower().endswith(_BINARY)
    return hashlib.sha256(content if binary else content.replace(b"\r\n", b"\n")).hexdigest()


def _sealed(lines: bytes) -> bytes:
    return lines + f"# The lines above: {_checksum('', lines)}\n".encode()


def _read(path: Path) -> bytes | None:
    with contextlib.suppress(OSError):
        return path.read_bytes() if path.is_file() else None
    return None


class Checksums:
    """A list of them, in a file beside those that it lists. Its last line guards the list itself."""

    def __init__(self, path: Path) -> None:
        self.path = path
        text = (_read(path) or b"").decode(errors="surrogateescape")
        self._old = {name: checksum for checksum, name in re.findall(r"(?m)^([0-9a-f]{64})  ([^\r\n]+)", text)}
        self._new: dict[str, str] = {}

    def is_unedited(self, path: Path) -> bool:
        if (content := _read(path)) is None:
            return False
        if path == self.path:
            content = content.replace(b"\r\n", b"\n")
            return content == _sealed(content.rpartition(b"# The lines above")[0])
        return self._old.get(path.name) == _checksum(path.name, content)

    def add(self, name: str, content: bytes) -> None:
        self._new[name] = _checksum(name, content)

    def draft(self, drafts: Drafts) -> None:
        """Earlier files that are still there stay listed, since several exports or films may share a folder."""
        earlier = {name: checksum for name, checksum in self._old.items() if (self.path.parent / name).exists()}
        lines = "".join(f"{checksum}  {name}\n" for name, checksum in sorted((earlier | self._new).items()))
        with drafts.file(self.path) as file:
            file.write(_sealed((_HEADING + lines).encode(errors="surrogateescape")))
