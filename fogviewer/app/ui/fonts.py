"""The window's fonts. One for another script is loaded from the system only when a name needs it."""

import contextlib
import subprocess
from pathlib import Path

import imgui_bundle
from imgui_bundle import imgui

from fogviewer import system

_BUNDLED = Path(imgui_bundle.__file__).parent / "assets" / "fonts"
_seen: set[str] = set()
_new: list[str] = []
_loaded: set[str] = set()


def load() -> None:
    io = imgui.get_io()
    io.fonts.add_font_from_file_ttf(str(_BUNDLED / "Inconsolata-Medium.ttf"), 14)
    io.font_default = io.fonts.add_font_from_file_ttf(str(_BUNDLED / "Roboto" / "Roboto-Regular.ttf"), 16)
    _merge(str(_BUNDLED / "Font_Awesome_6_Free-Solid-900.otf"), 12)


def monospace() -> imgui.ImFont:
    return imgui.get_io().fonts.fonts[0]


def note(text: str) -> None:
    """Says that this text is being shown."""
    if not text.isascii():
        _new.extend(set(text) - _seen)
        _seen.update(text)


def load_what_is_missing() -> bool:
    """Call it between frames. It says whether the window needs drawing again."""
    before = len(_loaded)
    while _new:
        character = _new.pop()
        if character.isprintable() and not _has(character):
            for file in system.current.fonts or _asked_of_fontconfig(character):
                if file not in _loaded and not _has(character) and Path(file).is_file():
                    _loaded.add(file)
                    _merge(file, 17)
    return len(_loaded) > before


def _has(character: str) -> bool:
    return imgui.get_io().fonts.fonts[1].is_glyph_in_font(ord(character))


def _asked_of_fontconfig(character: str) -> list[str]:
    with contextlib.suppress(OSError, ValueError, subprocess.SubprocessError):
        command = ["fc-match", "--format=%{file}", f"sans:scalable=true:color=false:charset={ord(character):x}"]
        return [subprocess.run(command, capture_output=True, text=True, timeout=5).stdout]
    return []


def _merge(file: str, size: float) -> None:
    """Into the font that was added last."""
    config = imgui.ImFontConfig()
    config.merge_mode = True
    imgui.get_io().fonts.add_font_from_file_ttf(file, size, config)
