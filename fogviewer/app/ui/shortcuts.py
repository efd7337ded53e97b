"""Key chords. They are written as on Linux, such as "Ctrl+S", and shown and pressed as this system's users expect."""

from imgui_bundle import imgui

from fogviewer import system

_ALSO = {"Ctrl+Shift+Z": ("Ctrl+Shift+Z", "Ctrl+Y"), "Delete": ("Delete", "Backspace")}


def _chords(usual: str) -> tuple[str, ...]:
    return system.current.shortcuts.get(usual) or _ALSO.get(usual, (usual,))


def shown(usual: str) -> str:
    chord = _chords(usual)[0]
    if system.current.command_key:
        return chord.replace("Ctrl+Shift+", "Shift+Ctrl+").replace("Ctrl", "Cmd")
    return chord


def pressed(usual: str, repeat: bool = False) -> bool:
    return any(_pressed(chord, repeat) for chord in _chords(usual))


def _pressed(chord: str, repeat: bool) -> bool:
    *modifiers, name = chord.lower().split("+")
    io = imgui.get_io()  # On a Mac, imgui calls Cmd ctrl, and Ctrl super.
    held = {"ctrl": io.key_ctrl, "shift": io.key_shift, "alt": io.key_alt, "super": io.key_super}
    if name.isdigit():  # A French keyboard types digits with Shift.
        name, held["shift"] = f"_{name}", False
    wanted = all(down == (modifier in modifiers) for modifier, down in held.items())
    return wanted and imgui.is_key_pressed(getattr(imgui.Key, name), repeat)
