"""Repairs to pyglet 2.1's X11 window."""

from typing import Any

from pyglet.display import xlib as display
from pyglet.libs.x11 import xlib
from pyglet.window import key

from fogviewer.app.desktop.base import BaseWindow, meant

_US_KEYS = "          1234567890-   qwertyuiop    asdfghjkl     zxcvbnm"  # by key code
_TAB = 23


class X11Window(BaseWindow):
    def _event_text_symbol(self, ev: Any) -> tuple[str | None, int | None]:
        text, symbol = super()._event_text_symbol(ev)
        code, layout = ev.xkey.keycode, ev.xkey.state >> 13 & 3
        if code == _TAB and symbol == key.user_key(_TAB):  # With Shift it has another name.
            return text, key.TAB
        latin = xlib.XKeycodeToKeysym(self._x_display, _US_KEYS.index("a"), 2 * layout) < 256
        return text, meant(symbol, _US_KEYS[code : code + 1], latin)

    def _event_drag_enter(self, ev: Any) -> None:
        """pyglet crashes on a drag that offers three types or fewer, which are then in the event itself."""
        words = ev.xclient.data.l
        if words[1] & 1:
            super()._event_drag_enter(ev)
        else:
            files = self._xdnd_atoms["text/uri-list"]
            self._xdnd_source, self._xdnd_version = words[0], words[1] >> 24
            self._xdnd_format = files if files in words[2:5] else None

    def _event_drag_drop(self, ev: Any) -> None:
        """And on a drop of anything but files."""
        if self._xdnd_format:
            super()._event_drag_drop(ev)

    def set_clipboard_text(self, text: str) -> None:
        super().set_clipboard_text(_SizedInBytes(text))


class _SizedInBytes(str):
    """pyglet hands other programs only len(text) bytes of the clipboard."""

    def __len__(self) -> int:
        return len(self.encode())


def allow_fractional_dpi() -> None:
    """pyglet reads Xft.dpi with int(), so a desktop scaled to 115.2 dpi cannot open a window."""
    whole_dpi = display.XlibScreen.get_dpi

    def get_dpi(screen: Any) -> int:
        try:
            return whole_dpi(screen)
        except ValueError as error:  # invalid literal for int() with base 10: b'115.2'
            return round(float(str(error).split("'")[1]))

    setattr(display.XlibScreen, "get_dpi", get_dpi)  # noqa: B010
