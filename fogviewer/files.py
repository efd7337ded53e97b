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


def fingerprint(path: Path, *others: Path) -> str | None:
    """A file's size, and half of the SHA-256 of it and any others; None if one cannot be read."""
    digest = hashlib.sha256()
    try:
        for part in (path, *others):
            with part.open("rb") as file:
                hashlib.file_digest(file, lambda: digest)
        return f"{path.stat().st_size}-{digest.hexdigest()[:32]}"
    except OSError:
        return None
