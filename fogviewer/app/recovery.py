"""Keeping unsaved work on disk, so that it outlives a crash."""

import contextlib
import uuid
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from fogviewer.app.document import Document, Source
from fogviewer.errors import FogviewerError
from fogviewer.files import USER, write_text, writing
from fogviewer.scene import Scene, storage


@dataclass(frozen=True)
class Orphan:
    """The work of a window that is no longer running."""

    scene: Scene
    source: Source
    _copy: "_Copy"

    def discard(self) -> None:
        self._copy.remove()


class _Copy:
    """A preset, a note of where it came from, and a lock that is held for as long as its window lives."""

    def __init__(self, preset: Path) -> None:
        self.preset, self.origin = preset, preset.with_suffix(".origin")
        self.lock = FileLock(preset.with_suffix(".lock"), blocking=False)

    def remove(self) -> None:
        self.preset.unlink(missing_ok=True)
        self.origin.unlink(missing_ok=True)
        self.lock.release(force=True)
        Path(self.lock.lock_file).unlink(missing_ok=True)


class Recovery:
    def __init__(self) -> None:
        self._folder = USER.user_state_path / "recovery"
        self._copy = _Copy(self._folder / f"{uuid.uuid4().hex}.json")
        self._kept: Scene | None = None

    def keep(self, document: Document) -> None:
        """Brings the copy up to date. There is one only while something is unsaved."""
        if not document.unsaved:
            self.forget()
        elif document.scene != self._kept:
            self._kept = document.scene
            with writing(self._copy.preset):
                self._copy.lock.acquire()
                write_text(self._copy.origin, storage.readable_json(str(document.source.path or document.source.name)))
                document.scene.save(self._copy.preset)

    def forget(self) -> None:
        if self._kept:
            self._kept = None
            with contextlib.suppress(OSError):
                self._copy.remove()

    def orphan(self) -> Orphan | None:
        """The newest, if there is one."""
        for preset in sorted(self._folder.glob("[!.]*.json"), key=lambda path: -path.stat().st_mtime):
            copy = _Copy(preset)
            with contextlib.suppress(OSError, FogviewerError):  # A lock that is held raises an OSError too.
                copy.lock.acquire()
                return Orphan(Scene.load(preset), _source(copy), copy)
        return None


def _source(copy: _Copy) -> Source:
    try:
        return Source.of(storage.locate(storage.read_json(copy.origin)))
    except FogviewerError:
        return Source("restored", None, Scene())
