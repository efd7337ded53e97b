"""A model's file and the files that it names: always local, and from inside its zip if it came in one."""

import contextlib
import hashlib
import io
import posixpath
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path, PurePath, PurePosixPath
from urllib.parse import unquote

from fogviewer.errors import InputError
from fogviewer.files import fingerprint
from fogviewer.models import FORMATS
from fogviewer.models.lights import Light
from fogviewer.settings.linking import absolute_path
from fogviewer.settings.parameters import is_local

MAX_BYTES = 1_500_000_000  # of any one file, and of all that is unpacked from a zip
_USUAL_FOLDERS = ("", "textures/", "../textures/")  # where a file is looked for if it is not where the model says


def _folded(name: str) -> str:
    """Windows and macOS ignore case, and macOS stores accents apart from their letters."""
    return unicodedata.normalize("NFC", name).casefold()


class Sources:
    """Of a model that lies loose in a folder."""

    def __init__(self, path: Path, progress: Callable[[float], None]) -> None:
        self.path, self.progress = path, progress
        self.model: PurePath = path
        self.named: dict[Path, None] = {}  # the other files that were found, whether or not they are drawn
        self.notes: list[str] = []  # on what is wrong with it
        self.left_out: list[str] = []  # the features that it has and that are not drawn
        self.lights: tuple[Light, ...] = ()

    def find(self, name: str, holder: PurePath | None = None) -> PurePath | None:
        """The file that `holder`, or else the model, means by a name."""
        names = [name := name.strip().strip('"').replace("\\", "/"), unquote(name).replace("\\", "/")]
        # Exporters often write a path from their own machine, or a URL, so its last part is tried too.
        bare = [folder + one.rpartition("/")[2] for folder in _USUAL_FOLDERS for one in names]
        names = [one for one in names * all(map(is_local, names)) + bare if is_local(one)]
        folders = dict.fromkeys(((holder or self.model).parent, self.model.parent))
        return next(filter(None, (self._existing(folder, one) for one in names for folder in folders)), None)

    def why_not_found(self, name: str) -> str:
        if all(is_local(one.strip().replace("\\", "/")) for one in (name, unquote(name))):
            return f"{name[:80]} is missing; put it beside the model"
        return f"{name[:80]} is not a local file, so it was not read"

    def read(self, file: PurePath) -> bytes:
        if Path(file).stat().st_size > MAX_BYTES:
            raise InputError(f"{file.name} is over {MAX_BYTES / 1e9:g} GB, which is the limit")
        return Path(file).read_bytes()

    @property
    def fingerprint(self) -> str | None:
        """The model's own, and then one for the content of all the files that it names, if there are any."""
        own, others = fingerprint(self.path), sorted({fingerprint(file) or "" for file in self.named})
        return f"{own}-{hashlib.sha256(' '.join(others).encode()).hexdigest()[:32]}" if own and others else own

    def close(self) -> None:
        pass

    def _existing(self, folder: PurePath, name: str) -> PurePath | None:
        with contextlib.suppress(OSError):
            found, *parts = map(Path, Path(absolute_path(name, Path(folder))).parts)
            for part in parts:
                if (found / part).exists():
                    found /= part
                elif namesakes := sorted(one for one in found.iterdir() if _folded(one.name) == _folded(part.name)):
                    found = namesakes[0]
                else:
                    return None
            if found.is_file() and found.stat().st_size <= MAX_BYTES:
                self.named[found] = None
            return found if found.is_file() else None
        return None


class ZippedSources(Sources):
    """Of a model that is still in the zip that it was downloaded in. Nothing is written to the disk."""

    def __init__(self, path: Path, progress: Callable[[float], None]) -> None:
        super().__init__(path, progress)
        self._archive, self._bytes_left = zipfile.ZipFile(path), MAX_BYTES
        self._members = dict(_members(self._archive, ""))
        if not self._models:  # Some sites pack the artist's own zip inside theirs.
            for inner in [name for name in self._members if name.suffix == ".zip"]:
                self._members |= _members(zipfile.ZipFile(io.BytesIO(self.read(inner))), f"{inner.parent}/")
        if not self._models:
            raise InputError("holds no glTF, GLB or OBJ file")
        sizes: Counter[str] = Counter()  # A .gltf's triangles are in the .bin of the same name.
        for name, (_, member) in self._members.items():
            sizes[name.stem] += member.file_size * (name.suffix in (*FORMATS, ".bin"))
        self.model = min(
            self._models,
            key=lambda name: (-sizes[name.stem], FORMATS.index(name.suffix), -self._members[name][1].file_size),
        )
        of_its_kind = sum(name.suffix == self.model.suffix for name in self._models)
        if (count := max(len({name.stem for name in self._models}), of_its_kind)) > 1:
            self.notes.append(f"It holds {count} models, and only {self.model.name} is shown; unpack it for the rest.")

    def read(self, file: PurePath) -> bytes:
        archive, member = self._members[file]
        self._bytes_left -= member.file_size
        if self._bytes_left < 0:
            raise InputError(f"unpacks to over {MAX_BYTES / 1e9:g} GB, which is the limit")
        if member.flag_bits & 1:
            raise InputError("is locked with a password; unpack it yourself")
        with archive.open(member) as stream:
            return stream.read(member.file_size)  # With no size it would inflate all, whatever the zip declares.

    def close(self) -> None:
        self._archive.close()

    @property
    def _models(self) -> list[PurePath]:
        return [name for name in self._members if name.suffix in FORMATS]

    def _existing(self, folder: PurePath, name: str) -> PurePath | None:
        wanted = PurePosixPath(posixpath.normpath(f"{folder}/{_folded(name)}"))
        if wanted in self._members:
            return wanted
        return None if "/" in name else next((one for one in self._members if one.name == wanted.name), None)


def _members(
    archive: zipfile.ZipFile, prefix: str
) -> Iterator[tuple[PurePath, tuple[zipfile.ZipFile, zipfile.ZipInfo]]]:
    for member in archive.infolist():
        text = member.filename
        with contextlib.suppress(UnicodeError):  # macOS writes names in UTF-8 without saying so.
            text = text.encode("cp437").decode()
        name = PurePosixPath(posixpath.normpath(prefix + _folded(text).replace("\\", "/")))
        if not (member.is_dir() or name.name.startswith(".")):  # macOS adds a hidden twin of each file.
            yield name, (archive, member)


def holds_model(path: Path) -> bool:
    """Whether a file is a model by its name, or a zip with one in it."""
    if path.suffix.lower() == ".zip":
        with contextlib.suppress(OSError, ValueError, RuntimeError, zipfile.BadZipFile):
            ZippedSources(path, lambda _: None).close()
            return True
    return path.suffix.lower() in FORMATS
