"""Unpacking zip, gzip and tar.gz. Only grids and their side files come out, and GDAL never sees an archive."""

import gzip
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import IO

from fogviewer import formats
from fogviewer.errors import InputError
from fogviewer.terrain.reading.source import Progress

MAX_UNPACKED = 2_000_000_000  # bytes, from all the archives of one land together
_BESIDE = {side for suffix in formats.DRIVERS for side in formats.side_suffixes(suffix)}
_DEEPEST = 2  # archives within archives


class Unpacker:
    def __init__(self, folder: Path, progress: Progress) -> None:
        self._folder, self._progress, self._left = folder, progress, MAX_UNPACKED

    def grids_in(self, archive: Path, depth: int = 1) -> list[Path]:
        places: dict[PurePosixPath, Path] = {}
        found: list[Path] = []
        try:
            for name, stream in self._members(archive):
                if name.parent not in places:  # The archive's own folders could lead anywhere.
                    places[name.parent] = Path(tempfile.mkdtemp(dir=self._folder))
                found.append(self._copied(stream, places[name.parent] / name.name))
                if len(found) > 8 * formats.MAX_TILES:
                    raise InputError(f"holds more than the {formats.MAX_TILES:,} tiles that can be joined")
        except (zipfile.BadZipFile, gzip.BadGzipFile, tarfile.TarError, zlib.error, EOFError) as error:
            raise InputError(f"is a truncated or damaged archive ({error})") from None
        except (RuntimeError, NotImplementedError) as error:
            raise InputError(f"cannot be unpacked ({str(error).rpartition('> ')[2]}); unpack it yourself") from None
        inner = [file for file in found if file.suffix.lower() in formats.ARCHIVES and depth < _DEEPEST]
        grids = [file for file in found if file.suffix.lower() in formats.GRIDS and formats.is_elevation(file)]
        grids.sort(key=lambda file: file.name)
        tiles = [file for file in grids if not formats.is_point_list(file)]
        return tiles or [one for file in inner for one in self.grids_in(file, 2)] or grids

    def _members(self, archive: Path) -> Iterator[tuple[PurePosixPath, IO[bytes]]]:
        if archive.suffix.lower() == ".zip":
            with zipfile.ZipFile(archive) as zipped:
                entries = [(name, entry) for entry in zipped.infolist() if (name := _wanted(entry.filename))]
                self._check(sum(entry.file_size for _, entry in entries))
                for name, entry in entries:
                    with zipped.open(entry) as stream:
                        yield name, stream
            return
        with archive.open("rb") as packed, gzip.open(packed) as unpacked:
            unpacked.peek(1)
            place = packed.tell()
            packed.seek(-4, 2)  # A gzip ends with its size, less any multiple of 4 GB.
            stated = int.from_bytes(packed.read(4), "little")
            self._check(stated if stated < 1100 * packed.tell() else 0)  # A larger one is what a cut left there.
            packed.seek(place)
            if not archive.name.lower().endswith((".tar.gz", ".tgz")):
                yield from [(name, unpacked)] if (name := _wanted(archive.stem)) else ()  # type: ignore[misc]
                return
            with tarfile.open(fileobj=unpacked, mode="r|") as tar:
                for member in tar:
                    self._check(member.offset_data + member.size - (MAX_UNPACKED - self._left))
                    self._progress(0)
                    if member.isfile() and (name := _wanted(member.name)) and (file := tar.extractfile(member)):
                        yield name, file

    def _copied(self, stream: IO[bytes], path: Path) -> Path:
        with path.open("wb") as file:
            while chunk := stream.read(2**22):
                self._check(len(chunk))
                self._left -= file.write(chunk)
                self._progress(0)
        return path

    def _check(self, size: int) -> None:
        if size > self._left:
            raise InputError(f"unpacks to over {MAX_UNPACKED / 1e9:g} GB, which is the limit; unpack it yourself")


def _wanted(entry: str) -> PurePosixPath | None:
    name = PurePosixPath(entry.replace("\\", "/").replace(":", "_"))
    known = name.suffix.lower() in (*formats.ELEVATION, *_BESIDE) or name.name.lower().endswith(".aux.xml")
    return name if known and not name.name.startswith(".") and not entry.endswith("/") else None
