"""From pyglet's events to imgui's."""

import string
import sys
from collections.abc import Callable
from typing import Any

from imgui_bundle import imgui
from pyglet.event import EVENT_HANDLED
from pyglet.window import key, mouse

_NAMED = {
    "TAB": "tab", "LEFT": "left_arrow", "RIGHT": "right_arrow", "UP": "up_arrow", "DOWN": "down_arrow",
    "PAGEUP": "page_up", "PAGEDOWN": "page_down", "HOME": "home", "END": "end", "INSERT": "insert",
    "DELETE": "delete", "BACKSPACE": "backspace", "SPACE": "space", "ENTER": "enter", "NUM_ENTER": "keypad_enter",
    "ESCAPE": "escape", "MINUS": "minus", "EQUAL": "equal", "PLUS": "keypad_add", "NUM_ADD": "keypad_add",
    "NUM_SUBTRACT": "keypad_subtract",
}  # fmt: skip
_NAMED |= {letter: letter.lower() for letter in string.ascii_uppercase}
_NAMED |= {f"_{digit}": f"_{digit}" for digit in range(10)} | {f"F{number}": f"f{number}" for number in range(1, 13)}
_KEYS = {getattr(key, ours): getattr(imgui.Key, theirs) for ours, theirs in _NAMED.items()}
if sys.platform == "linux":
    _KEYS[key.user_key(23)] = imgui.Key.tab  # X11's Shift+Tab
_MODIFIERS = {
    imgui.Key.mod_ctrl: {key.LCTRL, key.RCTRL},
    imgui.Key.mod_shift: {key.LSHIFT, key.RSHIFT},
    imgui.Key.mod_alt: {key.LALT, key.RALT, key.LOPTION, key.ROPTION},
    imgui.Key.mod_super: {key.LCOMMAND, key.RCOMMAND, key.LWINDOWS, key.RWINDOWS},
}
_BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}
_NOWHERE = -3.4e38


class Bridge:
    """pyglet keeps only a weak reference to this, so its owner must keep a strong one."""

    def __init__(self, window: Any, wake: Callable[[], None]) -> None:
        self._window, self._wake, self._io = window, wake, imgui.get_io()
        self._keys: set[int] = set()
        self._buttons: set[int] = set()
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: window.get_clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: window.set_clipboard_text(text)
        window.push_handlers(self)

    @property
    def key_held(self) -> bool:
        return not self._keys.isdisjoint(_KEYS)

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        self._io.add_mouse_pos_event(x, self._window.height - 1 - y)
        self._wake()

    def on_mouse_drag(self, x: float, y: float, *_: object) -> None:
        self.on_mouse_motion(x, y)

    def on_mouse_leave(self, x: float, y: float) -> None:
        # Window managers also send this on a click, with a place inside the window.
        if not self._buttons and not (0 <= x < self._window.width and 0 <= y < self._window.height):
            self._io.add_mouse_pos_event(_NOWHERE, _NOWHERE)
            self._wake()

    def on_mouse_press(self, x: float, y: float, button: int, _modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        if button in _BUTTONS:
            self._buttons.add(button)
            self._io.add_mouse_button_event(_BUTTONS[button], True)

    def on_mouse_release(self, x: float, y: float, button: int, _modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        if button in _BUTTONS:
            self._buttons.discard(button)
            self._io.add_mouse_button_event(_BUTTONS[button], False)

    def on_mouse_scroll(self, x: float, y: float, _across: float, up: float) -> None:
        self.on_mouse_motion(x, y)
        self._io.add_mouse_wheel_event(0, up)

    def on_key_press(self, symbol: int, _modifiers: int) -> bool:
        self._keys.add(symbol)
        self._send(symbol, True)
        return EVENT_HANDLED  # or Esc would close the window

    def on_key_release(self, symbol: int, _modifiers: int) -> None:
        if any(symbol in symbols for symbols in _MODIFIERS.values()):
            # A key can come up under another name once its modifier is up, and would then stay down for ever.
            for held in self._keys & _KEYS.keys():
                self.on_key_release(held, 0)
        self._keys.discard(symbol)
        self._send(symbol, False)

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self._io.add_input_characters_utf8(text)
            self._wake()

    def on_deactivate(self) -> None:
        for symbol in list(self._keys):
            self.on_key_release(symbol, 0)
        while self._buttons:
            self._io.add_mouse_button_event(_BUTTONS[self._buttons.pop()], False)
        self._wake()

    def _send(self, symbol: int, down: bool) -> None:
        # X11 reports modifiers as they were before the event, so go by the keys themselves.
        for modifier, symbols in _MODIFIERS.items():
            self._io.add_key_event(modifier, not self._keys.isdisjoint(symbols))
        if symbol in _KEYS:
            self._io.add_key_event(_KEYS[symbol], down)
        self._wake()
