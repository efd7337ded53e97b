"""Where the program's files live, and how any file is written."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import PlatformDirs

from fogviewer.errors import FogviewerError

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE if (_PACKAGE / "shaders").is_dir() else _PACKAGE.parent  # a wheel, or a checkout
SHADERS = _ROOT / "shaders"
ASSETS = _ROOT / "assets"
USER = PlatformDirs("fogviewer", appauthor=False)


def expanded(path: str | os.PathLike[str]) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's raises for an unknown user)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Makes the folder for a file, and explains any failure to write there."""
    try:
        if not path.parent.exists():
            path.parent.mkdir(parents=True)
        yield
    except OSError as error:
        raise FogviewerError(f"{path}: cannot write: {error.strerror or error}") from error


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yields a temporary path to write. It takes the place of `path` only if the block finishes."""
    with writing(path):
        target = path.resolve()  # through a symbolic link, not over it
        if target.exists() and not target.is_file():
            raise OSError("that is a folder or a device, not a file")
        if target.exists() and not os.access(target, os.W_OK):
            raise OSError("the file is read-only")
        draft = target.with_name(f".{uuid.uuid4().hex[:12]}{path.suffix}")
        draft.touch()
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def write_text(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(text, encoding="utf-8", newline="\n")
