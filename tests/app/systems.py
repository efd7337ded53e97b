"""Makes the window on X11 behave as it would on another system, so that it can be fed that system's events."""

import sys
from dataclasses import replace
from types import SimpleNamespace

from fogviewer import system

# What stands in for AppKit: its Quit item, the key that is being pressed, and the timer of pyglet's loop for the M1.
appkit = {"quit": "terminate:", "key_code": 0, "timer": 0.0}


def become(name):
    ours = system.current
    system.current = replace(getattr(system, name), opengl_library=ours.opengl_library, fonts=ours.fonts)
    if name == "MACOS":
        _stand_in_for_appkit()


def _stand_in_for_appkit():
    import pyglet.app

    def setter(name):
        return lambda value: appkit.update({name: value})

    items = ["hide", "separator", SimpleNamespace(setAction_=setter("quit"))]  # as pyglet's create_menu has them
    menu = SimpleNamespace(itemAtIndex_=items.__getitem__, numberOfItems=items.__len__)
    application = SimpleNamespace(
        mainMenu=lambda: SimpleNamespace(itemAtIndex_=[SimpleNamespace(submenu=lambda: menu)].__getitem__),
        currentEvent=lambda: SimpleNamespace(keyCode=lambda: appkit["key_code"]),
    )
    classes = {
        "NSApplication": SimpleNamespace(sharedApplication=lambda: application),
        "NSDate": SimpleNamespace(dateWithTimeIntervalSinceNow_=float),
    }
    cocoapy = SimpleNamespace(ObjCClass=classes.__getitem__, get_selector=str)
    sys.modules["pyglet.libs.darwin"] = SimpleNamespace(cocoapy=cocoapy)
    pyglet.app.platform_event_loop._timer = SimpleNamespace(setFireDate_=setter("timer"))
