"""What differs between Linux, Windows and macOS. Calls into their own libraries are in app/desktop."""

import ctypes
import os
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class System:
    windowing: Literal["x11", "win32", "cocoa"]  # pyglet's back end
    opengl_library: str
    driver_advice: str
    egl: bool = False  # It draws with no window through EGL, which can have several devices.
    # Fonts for the scripts that ours lacks. With none listed, fontconfig is asked.
    fonts: tuple[str, ...] = ()
    # Cmd does the work of Ctrl. While it is down, no other key is reported coming up.
    command_key: bool = False
    # Shortcuts that are not the usual ones, by the usual one. The first is the one that is shown.
    shortcuts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    wheel_sign: int = 1  # of pyglet's number for a turn away from the user
    wheel_in_pixels: bool = False  # pyglet leaves a scroll's position unscaled.
    dialog_takes_name: bool = True  # The system's file dialog can start with a name filled in.


LINUX = System(
    "x11",
    "libGL.so.1",
    "Update your graphics driver; on Debian or Ubuntu, Mesa's software renderer will do: "
    "sudo apt install libegl1 libgl1 libgl1-mesa-dri",
    egl=True,
)
WINDOWS = System(
    "win32",
    "opengl32.dll",
    "Install the graphics driver from your GPU's maker. Remote Desktop and virtual machines often have none.",
    fonts=tuple(
        f"{os.environ.get('WINDIR', 'C:/Windows')}/Fonts/{name}"
        for name in ("segoeui.ttf", "YuGothM.ttc", "msyh.ttc", "malgun.ttf", "LeelawUI.ttf", "Nirmala.ttf")
    ),
    shortcuts={"Ctrl+Shift+Z": ("Ctrl+Y", "Ctrl+Shift+Z"), "Ctrl+Q": ("Alt+F4", "Ctrl+Q")},
    wheel_in_pixels=True,
)
MACOS = System(
    "cocoa",
    "/System/Library/Frameworks/OpenGL.framework/OpenGL",
    "It is part of macOS, but a virtual machine or a login with no desktop may not have it.",
    fonts=("/System/Library/Fonts/Supplemental/Arial Unicode.ttf",),
    command_key=True,
    # Cmd+M is for minimising, and a laptop has no Home key.
    shortcuts={"Ctrl+M": ("Ctrl+Shift+M",), "Ctrl+Q": ("Ctrl+Q", "Ctrl+W"), "Home": ("Ctrl+0", "Home")},
    wheel_sign=-1,
    dialog_takes_name=False,
)

current = {"win32": WINDOWS, "darwin": MACOS}.get(sys.platform, LINUX)


def return_free_memory() -> None:
    """glibc keeps what is freed between blocks that are still in use, which comes to over 100 MB. Others do not."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def return_large_blocks_at_once() -> None:
    """Left to itself, glibc puts even a picture's buffers among its other blocks, where each resize leaves a hole."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        trim_threshold, mmap_threshold = -1, -3
        mallopt(mmap_threshold, 6 << 20)
        mallopt(trim_threshold, 32 << 20)
