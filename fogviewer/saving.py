"""The one way to write a file, and the one rule for replacing one.

A file is written as a hidden draft beside its place, and takes that place only when it is whole.
"""

import contextlib
import io
import os
import shutil
import uuid
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO, Self, cast

from fogviewer.errors import FogviewerError, InputError
from fogviewer.files import USER, real_path
from fogviewer.formats import tiles_in

Recogniser = Callable[[Path], bool]


def listed(names: Sequence[str], most: int = 10) -> str:
    return ", ".join(names[:most]) + (f" and {len(names) - most:,} more" if len(names) > most else "")


def edited_among(paths: Iterable[Path], ours: Recogniser) -> list[Path]:
    """Those that are there, and not as we wrote them."""
    return [path for path in paths if path.is_file() and not ours(path)]


def check_replaceable(path: Path, inputs: Iterable[str | None] = ()) -> None:
    """Only a writable file is replaced, and never one of the `inputs` that the new one is made from."""
    with explaining(path):
        if not path.exists():
            return
        if not path.is_file():
            raise OSError("that is a folder or a device, not a file")
        if not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):  # The first alone lets root do anything.
            raise OSError("the file is read-only")
        named = [Path(file) for file in inputs if file and Path(file).exists()]
        if any(path.samefile(file) for given in named for file in (tiles_in(given) if given.is_dir() else [given])):
            raise InputError(f"{path}: that is the terrain, an image or a model being drawn; choose another name")


@contextmanager
def explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise FogviewerError(f"{path}: cannot write: {error.strerror or error}") from error


class Drafts:
    """Files that take their places together when the block finishes, or else not at all.

    Where we choose the names and the user does not, `ours` must recognise each old file as just what we wrote.
    """

    def __init__(self, inputs: Iterable[str | None] = (), ours: Recogniser | None = None) -> None:
        self._inputs, self._ours = tuple(inputs), ours
        self._journal = _Journal(uuid.uuid4().hex[:12])
        self._finished: list[tuple[Path, Path, Path]] = []  # each draft, its name, and the real file of that name

    def __enter__(self) -> Self:
        clear_abandoned_drafts()
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        try:
            if not failure:
                self._put_in_place()
        finally:
            self._journal.clear()

    def check(self, *paths: Path) -> None:
        for path in paths:
            check_replaceable(path, self._inputs)
        if edited := edited_among(paths, self._ours) if self._ours else []:
            names = listed([str(edited[0]), *(path.name for path in edited[1:])])
            if len(edited) == 1:
                problem = "is not a file that this command wrote, or was edited since; move it"
            else:
                problem = "are not files that this command wrote, or were edited since; move them"
            raise InputError(f"{names}: {problem}, choose another folder, or add --replace")

    @contextmanager
    def file(self, path: Path) -> Iterator[BinaryIO]:
        self.check(path)
        with explaining(path):
            target = real_path(path)  # through a symbolic link, not over it
            if not target.parent.exists():
                target.parent.mkdir(parents=True, exist_ok=True)
            draft = self._journal.new_draft(target.parent)
            with draft.open("xb", buffering=0) as raw:
                checked = _CheckedFile(raw)
                try:
                    yield cast(BinaryIO, checked)
                finally:
                    if checked.failure:  # whatever a library has made of it
                        raise checked.failure
                os.fsync(raw.fileno())
        self._finished.append((draft, path, target))

    def text(self, path: Path, text: str) -> None:
        """A file name that is not valid Unicode is escaped, in the way that JSON reads back."""
        with self.file(path) as file:
            file.write(text.encode(errors="backslashreplace"))

    def _put_in_place(self) -> None:
        self.check(*(path for _, path, _ in self._finished))  # again, since a long job gives them time to change
        for draft, _, target in self._finished:
            with explaining(target):
                if target.exists():
                    with contextlib.suppress(OSError):  # Some drives have no permissions to set.
                        shutil.copymode(target, draft)
                draft.replace(target)


def write_text(path: Path, text: str) -> None:
    with Drafts() as drafts:
        drafts.text(path, text)


class _CheckedFile(io.RawIOBase):
    """It hides its descriptor: libraries that find one write to it themselves, and can miss a short write."""

    def __init__(self, raw: io.FileIO) -> None:
        self._raw, self.name = raw, raw.name
        self.failure: OSError | None = None

    def writable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self._raw.seek(offset, whence)

    def write(self, data: Any) -> int:
        whole, written = memoryview(data).cast("B"), 0
        try:
            while written < len(whole):
                written += self._raw.write(whole[written:])
        except OSError as error:
            self.failure = error
            raise
        return written


class _Journal:
    """The folders that hold one job's drafts, listed where a later run can find them if the job is killed."""

    def __init__(self, job: str) -> None:
        from filelock import FileLock

        self._job, self._count = job, 0
        self._list = _journals() / f"{job}.folders"
        self._lock = FileLock(self._list.with_suffix(".lock"), blocking=False, thread_local=False)
        self._folders: set[Path] = set()

    def new_draft(self, folder: Path) -> Path:
        if folder not in self._folders:
            self._folders.add(folder)
            with contextlib.suppress(OSError):  # A home that cannot be written must not stop a save elsewhere.
                self._lock.acquire()
                with self._list.open("ab") as file:
                    file.write(os.fsencode(folder) + b"\0")
        self._count += 1
        return folder / f".fogviewer-{self._job}-{self._count}.draft"

    def adopt(self) -> None:
        """Raises an OSError while its job still runs."""
        self._lock.acquire()
        self._folders = {Path(os.fsdecode(name)) for name in self._list.read_bytes().split(b"\0")[:-1]}

    def clear(self) -> None:
        with contextlib.suppress(OSError):
            for folder in self._folders:
                for draft in folder.glob(f".fogviewer-{self._job}-*.draft"):
                    draft.unlink()
            self._list.unlink(missing_ok=True)
        self._lock.release(force=True)
        with contextlib.suppress(OSError):
            Path(self._lock.lock_file).unlink()


def _journals() -> Path:
    return USER.user_state_path / "drafts"


def clear_abandoned_drafts() -> None:
    with contextlib.suppress(OSError):
        for path in _journals().glob("*.folders"):
            with contextlib.suppress(OSError):
                journal = _Journal(path.stem)
                journal.adopt()
                journal.clear()
