"""Grids of text, made fit for GDAL, which reads their numbers in order and checks none of them."""

import codecs
import re
import shutil
import tempfile
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np

from fogviewer import formats
from fogviewer.errors import InputError
from fogviewer.terrain.reading.source import Findings

_NUMERALS = b"0123456789+-.,eE \t\r\n\x1a"
_HEADER = rb"(?i)(\s*(nc|nr|[xy]ll|cells|d[xy]|nodata)[^\r\n]*)*\s*"


def with_plain_header(path: Path, scratch: Path) -> Path:
    """GDAL fails on a byte order mark or an indented header. Such a grid is copied, with its side files."""
    if not {"AAIGrid", "XYZ"} & set(formats.drivers_of(path)):
        return path
    with path.open("rb") as text:
        start = text.read(1024)
        plain = re.sub(
            rb"(?im)\A\s+|^[ \t]+(?=nc|nr|[xy]ll|cells|d[xy]|nodata)", b"", start.removeprefix(codecs.BOM_UTF8)
        )
        if plain == start:
            return path
        folder = Path(tempfile.mkdtemp(dir=scratch))
        for file in formats.with_side_files(path)[1:]:
            shutil.copyfile(file, folder / file.name)
        with (folder / path.name).open("wb") as out:
            out.write(plain)
            shutil.copyfileobj(text, out)
    return folder / path.name


def legible(path: Path, cells: int, files: ExitStack, findings: Findings) -> Path:
    """GDAL reads a word such as NA as 0. So an ESRI grid that has any is copied, with NaN in their place."""
    with path.open("rb") as text:
        body, found, last = _length(_HEADER, text.read(1024)), 0, b" "
        text.seek(body)
        for chunk in iter(partial(text.read, 2**22), b""):
            if chunk.translate(None, _NUMERALS):
                break
            inked, last = np.frombuffer(last + chunk, np.uint8) > ord(" "), chunk[-1:]
            found += int(np.count_nonzero(inked[1:] & ~inked[:-1]))
        else:
            _check_count(found, cells)
            return path
        text.seek(0)
        copy, count, found = Path(files.enter_context(tempfile.TemporaryDirectory()), "legible.asc"), 0, 0
        with copy.open("wb") as out:
            out.write(text.read(body))
            for line in text:
                words = line.replace(b"\x1a", b"").split()
                if line.translate(None, _NUMERALS):
                    if found == cells:  # a footer
                        break
                    unreadable = [bool(word.translate(None, _NUMERALS)) for word in words]
                    count += sum(unreadable)
                    line = b" ".join(b"nan" if bad else word for word, bad in zip(words, unreadable, strict=True))
                found += len(words)
                out.write(b" " + line + b"\n")
    _check_count(found, cells)
    if count:
        findings.note(f"{count:,} of its cells held no number.")
    return copy


def _length(pattern: bytes, start: bytes) -> int:
    return match.end() if (match := re.match(pattern, start)) else 0


def _check_count(found: int, cells: int) -> None:
    """One value too many or too few would shift every row after it."""
    if found != cells:
        raise InputError(
            f"is truncated or damaged: it has {found:,} values between blanks, where its header gives {cells:,} cells"
        )
