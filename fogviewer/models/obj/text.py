"""The text of OBJ and MTL files, which no standard pins down."""

import json
import re

import numpy as np

from fogviewer.errors import InputError


def plain(data: bytes) -> bytes:
    """With a byte for each ASCII character, and each statement on one line of its own that ends with a line feed."""
    if (encoding := json.detect_encoding(data)) != "utf-8":
        data = data.decode(encoding, "replace").encode()
    data = data.replace(b"\r\n", b"\n").translate(bytes.maketrans(b"\r\t\0\x1a", b"\n   ")) + b"\n"
    if b"\\\n" in data:  # A backslash joins two lines, unless it only ends a folder's name in a comment.
        data = re.sub(rb"(?m)^ *#.*", b"", data).replace(b"\\\n", b" ")
    return re.sub(rb"(?m)^ +", b"", data) if data.startswith(b" ") or b"\n " in data else data


def decoded(name: bytes) -> str:
    """Older programs on Windows write names in its own code page."""
    try:
        return name.decode().strip()
    except UnicodeDecodeError:
        return name.decode("cp1252", "replace").strip()


def numbers_in(lines: bytes, keyword: bytes, kind: type) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Of lines that start with a keyword: all their numbers, the line of each, and whether each follows a slash."""
    if b"#" in lines or b"(" in lines:  # Windows prints a NaN as 1.#QNAN or nan(ind).
        lines = re.sub(rb"#.*", b"", re.sub(rb"-?(1\.#[QSI]\w+|nan\(\w+\))", b"nan", lines))
    lines = (b"\n" + lines).replace(b"\n" + keyword, b"\n")
    if b"," in lines:  # between numbers, or in place of the decimal point
        lines = lines.replace(b",", b" ") if b"." in lines else lines.replace(b", ", b" ").replace(b",", b".")
    lines = lines.replace(b"//", b"/0/")
    spaced = lines.replace(b"/", b" ")
    is_digit = np.frombuffer(spaced, np.uint8) > ord(" ")
    gaps = np.flatnonzero(is_digit[1:] > is_digit[:-1])  # the byte before each number
    try:
        values: np.ndarray = np.fromstring(spaced, kind, sep=" ") if len(gaps) else np.empty(0, kind)
    except (ValueError, DeprecationWarning):
        values = np.empty(0)
    if len(values) != len(gaps):
        word = re.search(rb"\S*[^\s\d.+eE-]\S*", spaced) or re.search(rb"\S*[.eE+]\S*|$", spaced)
        shown = decoded(word[0] if word else b"")[:30]
        raise InputError(f"is damaged: a line that starts with {keyword.decode()} has {shown!r} for a number")
    characters = np.frombuffer(lines, np.uint8)
    return values, np.cumsum(characters == ord("\n"), dtype=np.int32)[gaps] - 1, characters[gaps] == ord("/")
