"""pyglet's window, with the places where a system needs more of it."""

import contextlib
from typing import Any

import pyglet
from pyglet.window import key

_Window: Any = pyglet.window.Window
_SIGNS = (key.MINUS, key.PLUS, key.EQUAL)


class BaseWindow(_Window):  # type: ignore[misc]
    def draw(self, _seconds: float) -> None:
        """Windows calls this while the window is moved or resized. pyglet's would show a buffer that is not drawn."""

    def refresh_interval(self) -> float:
        """Seconds between the display's frames. Virtual displays and some laptops do not say, and count as 60 Hz."""
        with contextlib.suppress(Exception):  # Each system's layer has exceptions of its own.
            if 20 < (rate := self.screen.get_mode().rate) < 1000:
                return 1 / rate
        return 1 / 60

    def key_meant(self, symbol: int | None) -> int | None:
        """The key that shortcuts know this one by, during its event. Windows gives that already, on any layout."""
        return symbol

    def sleep_for(self, seconds: float) -> None:
        """Says when the loop next has work, to a system that would otherwise keep asking."""


def meant(symbol: int | None, place: str, latin: bool = True) -> int | None:
    """A Latin letter is itself wherever it lies. Another key stands for the one in its `place` on a US keyboard."""
    typed = chr(symbol) if symbol and key.SPACE <= symbol <= key.ASCIITILDE else ""
    if not place.strip() or typed.isalnum() or (symbol and key.BACKSPACE <= symbol <= key.DELETE):
        return symbol
    # French has other signs on the row of digits, minus among them, and Greek has a semicolon in Q's place.
    displaced = place.isdigit() or (place == "-" and symbol not in _SIGNS) or (place.isalpha() and not latin)
    return symbol if typed and not displaced else ord(place)
