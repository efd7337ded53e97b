"""Where the program's files live, and how a file is known."""

import hashlib
import os
from pathlib import Path

from platformdirs import PlatformDirs

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "shaders").is_dir() else _PACKAGE.parent  # a wheel, or a checkout
SHADERS = _ROOT / "shaders"
ASSETS = _ROOT / "assets"
USER = PlatformDirs("fogviewer", appauthor=False)


def expanded(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's raises for an unknown user)


def real_path(path: Path) -> Path:
    """With symbolic links followed. A drive that Windows maps to a share keeps its letter, and so stays local."""
    resolved = Path(os.path.realpath(path))
    return path.absolute() if resolved.drive.startswith("\\\\") else resolved


def fingerprint(path: Path) -> str | None:
    """A file's size and the first half of its SHA-256; None if it cannot be read."""
    try:
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
            return f"{file.tell()}-{digest[:32]}"
    except OSError:
        return None
