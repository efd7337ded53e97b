"""From pyglet's events to imgui's."""

import string
from collections.abc import Callable
from typing import Any

from imgui_bundle import imgui
from pyglet.event import EVENT_HANDLED
from pyglet.window import key, mouse

from fogviewer import system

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
_MODIFIERS = {
    imgui.Key.mod_ctrl: (key.MOD_CTRL, {key.LCTRL, key.RCTRL}),
    imgui.Key.mod_shift: (key.MOD_SHIFT, {key.LSHIFT, key.RSHIFT}),
    imgui.Key.mod_alt: (key.MOD_ALT, {key.LALT, key.RALT, key.LOPTION, key.ROPTION}),
    imgui.Key.mod_super: (key.MOD_COMMAND | key.MOD_WINDOWS, {key.LCOMMAND, key.RCOMMAND, key.LWINDOWS, key.RWINDOWS}),
}
_FLAGS: dict[int | None, int] = {symbol: flag for flag, symbols in _MODIFIERS.values() for symbol in symbols}
_BUTTONS = {mouse.LEFT: 0, mouse.RIGHT: 1, mouse.MIDDLE: 2}
_NOWHERE = -3.4e38
_WALKING = {key.W, key.A, key.S, key.D, key.Q, key.E}


class Bridge:
    """pyglet keeps only a weak reference to this, so its owner must keep a strong one."""

    def __init__(self, window: Any, wake: Callable[[], None]) -> None:
        self._window, self._wake, self._io = window, wake, imgui.get_io()
        self._keys: set[int] = set()
        self._buttons: set[int] = set()
        self._io.config_mac_osx_behaviors = system.current.command_key
        platform = imgui.get_platform_io()
        platform.platform_get_clipboard_text_fn = lambda _: window.get_clipboard_text()
        platform.platform_set_clipboard_text_fn = lambda _, text: window.set_clipboard_text(text)
        window.push_handlers(self)

    @property
    def key_held(self) -> bool:
        return bool(self._keys)

    def on_mouse_motion(self, x: float, y: float, *_: object) -> None:
        self._io.add_mouse_pos_event(x, self._window.height - 1 - y)
        self._wake()

    def on_mouse_enter(self, x: float, y: float) -> None:
        self.on_mouse_motion(x, y)

    def on_mouse_drag(self, x: float, y: float, *_: object) -> None:
        self.on_mouse_motion(x, y)

    def on_mouse_leave(self, x: float, y: float) -> None:
        # Window managers also send this on a click, with a place inside the window.
        if not self._buttons and not (0 <= x < self._window.width and 0 <= y < self._window.height):
            self._io.add_mouse_pos_event(_NOWHERE, _NOWHERE)
            self._wake()

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        self._set_modifiers(modifiers)
        if button in _BUTTONS:
            self._buttons.add(button)
            self._io.add_mouse_button_event(_BUTTONS[button], True)

    def on_mouse_release(self, x: float, y: float, button: int, _modifiers: int) -> None:
        self.on_mouse_motion(x, y)
        if button in _BUTTONS:
            self._buttons.discard(button)
            self._io.add_mouse_button_event(_BUTTONS[button], False)

    def on_mouse_scroll(self, x: float, y: float, _across: float, up: float) -> None:
        scale = self._window.scale if system.current.wheel_in_pixels else 1
        self.on_mouse_motion(x / scale, y / scale)
        self._io.add_mouse_wheel_event(0, up * system.current.wheel_sign)

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        # X11 reports modifiers as they were before the event.
        self._set_modifiers(modifiers | _FLAGS.get(symbol, 0))
        if (symbol := self._window.key_meant(symbol)) in _KEYS:
            self._keys.add(symbol)
            self._io.add_key_event(_KEYS[symbol], True)
            if modifiers & key.MOD_COMMAND:  # No word will come of its release.
                self._release(symbol)
        return EVENT_HANDLED  # or Esc would close the window

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        # A key can come up under another name once its modifier is up, or not at all, and would stay down for ever.
        # The walking keys keep theirs under Shift, and a walk must not stop when a run does.
        letters = _WALKING if symbol in (key.LSHIFT, key.RSHIFT) else set()
        self._release(*(self._keys - letters if symbol in _FLAGS else self._keys & {self._window.key_meant(symbol)}))
        self._set_modifiers(modifiers & ~_FLAGS.get(symbol, 0))

    def on_text(self, text: str) -> None:
        if text.isprintable():
            self._io.add_input_characters_utf8(text)
            self._wake()

    def on_deactivate(self) -> None:
        self._release(*self._keys)
        self._set_modifiers(0)
        while self._buttons:
            self._io.add_mouse_button_event(_BUTTONS[self._buttons.pop()], False)
        self._wake()

    def _release(self, *symbols: int) -> None:
        for symbol in symbols:
            self._keys.discard(symbol)
            self._io.add_key_event(_KEYS[symbol], False)

    def _set_modifiers(self, flags: int) -> None:
        """From each event, since one may have gone down while another window had the keyboard."""
        for modifier, (flag, _) in _MODIFIERS.items():
            self._io.add_key_event(modifier, bool(flags & flag))
        self._wake()
