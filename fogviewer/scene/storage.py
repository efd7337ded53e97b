"""Finding preset files, and turning them into plain data and back."""

import difflib
import json
import os
import re
from collections import Counter
from pathlib import Path
from typing import Any

from fogviewer import formats
from fogviewer.errors import InputError
from fogviewer.files import ASSETS, USER, expanded, real_path
from fogviewer.settings.linking import embedded_text

START_UP = "cloud-sea"
MAX_BYTES = 1_000_000
MAX_DEPTH = 20  # brackets within brackets


def user_folder() -> Path:
    return USER.user_data_path / "presets"


def built_in_presets() -> dict[str, Path]:
    return dict(sorted(_presets_in(ASSETS / "presets").items(), key=lambda item: item[0] != START_UP))


def is_built_in(path: Path) -> bool:
    return real_path(path).parent == real_path(ASSETS / "presets")


def saved_presets() -> dict[str, Path]:
    return _presets_in(user_folder())


def _presets_in(folder: Path) -> dict[str, Path]:
    return {path.stem: path for path in sorted(folder.glob("[!.]*.json"))}


def locate(preset: str | os.PathLike[str]) -> Path:
    """The file meant by a path or a name. A file comes first, then a saved preset, then a built-in one."""
    path = expanded(preset)
    if os.path.isfile(path):  # noqa: PTH113 (pathlib's raises for an overlong name)
        return path
    known = built_in_presets() | saved_presets()
    if found := known.get(str(preset)) or {_plain(name): file for name, file in known.items()}.get(_plain(str(preset))):
        return found
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{path}: is a folder, not a preset; give a folder of tiles to --terrain")
    near = difflib.get_close_matches(str(preset), known, 1)
    advice = f"did you mean {near[0]}?" if near else "`fogviewer presets` lists the names"
    raise InputError(f"{path}: no such file or preset; {advice}")


def _plain(name: str) -> str:
    return re.sub(r"[ _]", "-", name.casefold())


def read_json(path: Path) -> Any:
    try:
        if path.suffix.lower() == ".png":
            if (text := embedded_text(path)) is None:
                raise InputError("is damaged, or a picture with no scene in it; give a heightmap to --terrain")
            return parse_json(text.encode())
        if formats.is_elevation(path):
            raise InputError("is an elevation file, not a preset; give it to --terrain")
        with path.open("rb") as file:
            return parse_json(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}") from None


def parse_json(content: bytes) -> Any:
    if len(content) > MAX_BYTES:
        raise InputError("is over 1 MB, too large to be a preset")
    if not content.strip():
        raise InputError("is empty")
    try:
        return _shallow(json.loads(content, object_pairs_hook=_without_repeats))
    except RecursionError:
        raise InputError("is nested too deeply to be a preset") from None
    except json.JSONDecodeError as error:
        near = error.doc[max(0, error.pos - 20) : error.pos + 20].split()
        raise InputError(
            f"is not valid JSON: {error.msg} at line {error.lineno}, column {error.colno}, near {' '.join(near)!r}"
        ) from None
    except UnicodeDecodeError:
        raise InputError("is not text in UTF-8 or UTF-16; save it as UTF-8") from None
    except ValueError as error:
        raise InputError(str(error)) from None


def _shallow(data: Any, depth: int = 0) -> Any:
    if depth > MAX_DEPTH:
        raise RecursionError
    for inner in data.values() if isinstance(data, dict) else data if isinstance(data, list) else ():
        _shallow(inner, depth + 1)
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).most_common(1):
        if count > 1:
            raise InputError(f"{key}: is given twice; keep one")
    return dict(pairs)


def readable_json(data: Any) -> str:
    """Indented, with each point on one line. Only a file name that is not valid Unicode is escaped."""
    text = json.dumps(data, indent=2, ensure_ascii=False).encode(errors="backslashreplace").decode()
    return re.sub(r"\[\n([-+\d.e,\s]+)\]", lambda found: f"[{' '.join(found[1].split())}]", text) + "\n"
