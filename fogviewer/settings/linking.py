"""How a preset or a picture names its terrain, an image or a model, and finds it again."""

import contextlib
import os
import time
import uuid
import zlib
from functools import lru_cache
from pathlib import Path

from fogviewer import formats
from fogviewer.errors import FogviewerError
from fogviewer.files import ASSETS, USER, expanded, fingerprint, real_path
from fogviewer.saving import Drafts

PNG_KEY = "fogviewer"
_TICKET_KEY = "fogviewer terrain"  # what a PNG from 1.0.0 has in place of a fingerprint
_FORGET_AFTER = 30 * 86_400  # s, for a file that has gone or changed; it may only be on a drive that is unplugged


def absolute_path(file: str, folder: Path) -> str:
    """Backslashes count as separators, for presets written on Windows."""
    return os.path.normpath(real_path(folder) / expanded(file.replace("\\", "/")))


def portable_path(file: str, holder: Path, private: bool) -> str:
    """How the file at `holder` names another: from its own folder if it can, so that the two can move together.

    It never spells out the home folder. With `private`, it names no folder but those below its own.
    """
    folder, home = real_path(holder).parent, real_path(Path.home())
    target = real_path(Path(file).parent) / Path(file).name
    # A link below the home folder, or below this one, is kept: where it leads is nobody's business, and may change.
    for start in (Path.home(), home, folder, holder.absolute().parent):
        if real_path(start) in (home, folder) and Path(file).is_relative_to(start):
            target = real_path(start) / Path(file).relative_to(start)
    if target.is_relative_to(home) and not folder.is_relative_to(home):
        return _not_home(target.name) if private else f"~/{target.relative_to(home).as_posix()}"
    if private and not target.is_relative_to(folder):
        return _not_home(target.name)
    shared = next((parent for parent in target.parents if folder.is_relative_to(parent)), None)
    # A way round by the root or above the home folder is an absolute path in all but name.
    if shared is None or (shared != folder and (shared == shared.parent or shared in home.parents)):
        return target.as_posix()
    return _not_home(Path(os.path.relpath(target, folder)).as_posix())


def _not_home(relative: str) -> str:
    return f"./{relative}" if relative.startswith("~") else relative


def find(file: str, wanted: str | None, holder: Path) -> tuple[str, str | None]:
    """The path that `holder` means by `file`, and the fingerprint `wanted` if it has still to be met."""
    places = [absolute_path(file, start) for start in (real_path(holder).parent, holder.parent)]
    ticket = None if wanted else _ticket(holder)
    notes = sorted(_notes().glob(f"{wanted or ticket}*")) if wanted or ticket else []
    remembered = [os.fsdecode(_read(note)) for note in notes]
    present = [place for place in (*places, *remembered, *_shipped(file)) if os.path.exists(place)]  # noqa: PTH110 (it never raises)
    if ticket and (proven := [place for place in present if _ticket_of(place) == ticket]):
        wanted = terrain_fingerprint(Path(proven[0]))
    own = wanted and of_file_itself(wanted)
    found = next((place for place in present if not own or has_fingerprint(Path(place), own)), None)
    return (found, None if own == wanted else wanted) if found else (places[0], wanted)


def _shipped(file: str) -> list[str]:
    """A built-in preset's model moves with each installation."""
    name = file.replace("\\", "/").rpartition("/")[2]
    return [str(ASSETS / "models" / name)] if name.startswith("fogviewer-") else []


def of_file_itself(wanted: str) -> str:
    """A model's fingerprint may have a third part, for the files that it names. Only its reader can check that."""
    return "-".join(wanted.split("-")[:2])


def has_own_part_of(file: str, wanted: str) -> bool:
    return wanted != of_file_itself(wanted) == terrain_fingerprint(Path(file))


def has_fingerprint(path: Path, wanted: str) -> bool:
    return wanted.startswith(f"{_parts(path)[0].stat().st_size}-") and terrain_fingerprint(path) == wanted


def terrain_fingerprint(path: Path) -> str | None:
    """Of a file or of a folder's tiles, and of the files beside them that belong to them."""
    return _fingerprint_once(_parts(path), version_of(path))


def version_of(path: Path) -> object:
    """It changes whenever the fingerprint could."""
    with contextlib.suppress(OSError):
        return tuple(
            (now.st_ino, now.st_size, now.st_mtime_ns, now.st_ctime_ns) for now in map(Path.stat, _parts(path))
        )
    return None


def _parts(path: Path) -> tuple[Path, ...]:
    tiles = formats.tiles_in(path)[: formats.MAX_TILES] if path.is_dir() else []
    return tuple(part for tile in tiles or [path] for part in formats.with_side_files(tile))


@lru_cache(2 * formats.MAX_TILES)
def _fingerprint_once(files: tuple[Path, ...], _versions: object) -> str | None:
    return fingerprint(*files)


def remember(file: str, its_fingerprint: str) -> None:
    """A picture may not say where its files are, so this account keeps a note of that."""
    name = f"{its_fingerprint}-{zlib.crc32(os.fsencode(file)):08x}"  # Copies in other places have their own.
    with contextlib.suppress(OSError, FogviewerError):
        with Drafts() as drafts, drafts.file(_notes() / name) as note:
            note.write(os.fsencode(file))
        for old in _notes().glob("[!.]*"):
            if (written := old.stat().st_mtime) < time.time() - _FORGET_AFTER:
                terrain = Path(os.fsdecode(_read(old)))
                if not terrain.exists() or terrain.stat().st_mtime > written:
                    old.unlink()


def _notes() -> Path:
    return USER.user_state_path / "terrain"


def _read(note: Path) -> bytes:
    with contextlib.suppress(OSError):
        return note.read_bytes()
    return b""


def embedded_text(path: Path, key: str = PNG_KEY) -> str | None:
    """What a PNG saved by this program carries: by default, its preset."""
    from PIL import PngImagePlugin

    try:
        with PngImagePlugin.PngImageFile(path) as picture:  # reads only as far as the pixels
            return picture.info.get(key)
    except (SyntaxError, ValueError, OSError):
        return None


def _ticket(picture: Path) -> str | None:
    with contextlib.suppress(ValueError):
        return uuid.UUID(embedded_text(picture, _TICKET_KEY) or "").hex
    return None


def _ticket_of(file: str) -> str:
    named = f"{file} {Path(file).stat().st_mtime_ns}"
    return uuid.uuid5(uuid.NAMESPACE_URL, named.encode(errors="replace").decode()).hex
