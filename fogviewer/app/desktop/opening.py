"""Opening the window, as this system's kind."""

from typing import Any

import pyglet
from PIL import Image

from fogviewer import system
from fogviewer.errors import FogviewerError
from fogviewer.files import ASSETS
from fogviewer.render.gpu import no_opengl


def open_window() -> Any:
    pyglet.options.dpi_scaling = "stretch"
    pyglet.options.shadow_window = False
    pyglet.options.debug_gl = False
    try:
        from pyglet import gl

        kind, config = _window_class(), getattr(gl, "Config")  # noqa: B009 (pyglet declares it abstract)
        wanted = config(major_version=3, minor_version=3, forward_compatible=True, double_buffer=True, depth_size=0)
        window = kind(1280, 720, "fogviewer", resizable=True, file_drops=True, config=wanted)
    except Exception as error:  # Each system's layer has exceptions of its own.
        if type(error).__name__ == "NoSuchDisplayException":
            raise FogviewerError(
                "there is no display to open a window on. Run it on a desktop (or over `ssh -X`), "
                "or write a picture instead: fogviewer render -o fog.png"
            ) from None
        raise no_opengl(str(error) or "no suitable visual") from None
    window.set_minimum_size(640, 400)
    with Image.open(ASSETS / "icon.png") as icon:
        window.set_icon(pyglet.image.ImageData(*icon.size, "RGBA", icon.convert("RGBA").tobytes(), -4 * icon.width))
    return window


def _window_class() -> Any:
    match system.current.windowing:
        case "x11":
            from fogviewer.app.desktop import x11

            x11.allow_fractional_dpi()
            return x11.X11Window
        case "cocoa":
            from fogviewer.app.desktop.cocoa import CocoaWindow

            return CocoaWindow
    from fogviewer.app.desktop.base import BaseWindow

    return BaseWindow
