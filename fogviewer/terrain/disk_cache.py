"""Arrays that are slow to generate, kept on the disk from one start to the next."""

import contextlib
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np

from fogviewer.errors import FogviewerError
from fogviewer.files import USER
from fogviewer.saving import Drafts

_KEPT = 20  # arrays, of about 4 MB each


def cached(name: str, sources: Iterable[str], generate: Callable[[], np.ndarray]) -> np.ndarray:
    """`sources` are the files of the code that generates it. A change to any of them leaves the old array behind."""
    code = b"".join(Path(source).read_bytes() for source in sources)
    path = USER.user_cache_path / f"{name}-{zlib.crc32(code):08x}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):
        return np.load(path)
    array = generate()
    with contextlib.suppress(OSError, FogviewerError):  # Without a cache, the next start is only slower.
        with Drafts() as drafts, drafts.file(path) as file:
            np.save(file, array)
        for old in sorted(path.parent.glob("*.npy"), key=lambda file: file.stat().st_mtime)[:-_KEPT]:
            old.unlink()
    return array
