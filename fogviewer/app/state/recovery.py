"""Keeping unsaved work on disk, so that it outlives a crash."""

import contextlib
import uuid
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from fogviewer.app.state.document import Document, Source
from fogviewer.errors import FogviewerError
from fogviewer.files import USER
from fogviewer.saving import Drafts, explaining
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
        with contextlib.suppress(OSError):
            Path(self.lock.lock_file).unlink()


class Recovery:
    def __init__(self) -> None:
        self._folder = USER.user_state_path / "recovery"
        self._copy = _Copy(self._folder / f"{uuid.uuid4().hex}.json")
        self._kept: tuple[Scene, Source] | None = None

    def keep(self, document: Document) -> None:
        """Brings the copy up to date. There is one only while something is unsaved."""
        scene, source, copy = document.scene, document.source, self._copy
        if not document.unsaved:
            self.forget()
        elif (scene, source) != self._kept:
            origin = {
                "name": source.name,
                "path": source.path and str(source.path),
                "saved": source.saved.model_dump(),
                "fingerprint": source.fingerprint,
                "own": sorted(document.own),
            }
            with explaining(copy.preset), Drafts() as drafts:
                copy.lock.acquire()
                drafts.text(copy.origin, storage.readable_json(origin))
                drafts.text(copy.preset, storage.readable_json(scene.model_dump()))
            self._kept = scene, source

    def forget(self) -> None:
        if self._kept:
            self._kept = None
            with contextlib.suppress(OSError):
                self._copy.remove()

    def orphan(self) -> Orphan | None:
        """The newest, if there is one."""
        found = {}
        for preset in self._folder.glob("[!.]*.json"):
            with contextlib.suppress(OSError):  # Its window may just have saved.
                found[preset] = preset.stat().st_mtime
        for preset in sorted(found, key=lambda path: -found[path]):
            copy = _Copy(preset)
            with contextlib.suppress(OSError, FogviewerError):  # A lock that is held raises an OSError too.
                copy.lock.acquire()
                return Orphan(Scene.load(preset), _source(copy), copy)
        return None


def _source(copy: _Copy) -> Source:
    """As it was when it was opened, so that Save notices if its file has changed since."""
    try:
        origin = storage.read_json(copy.origin)
        path, saved = origin["path"] and Path(origin["path"]), Scene.model_validate(origin["saved"])
        return Source(origin["name"], path, saved, origin["fingerprint"], frozenset(origin["own"]))
    except (FogviewerError, LookupError, TypeError, ValueError):
        return Source("restored", None, Scene())
