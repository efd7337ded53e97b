"""Repairs to pyglet 2.1's macOS window."""

from typing import Any

import pyglet
from pyglet.libs.darwin import cocoapy

from fogviewer.app.desktop.base import BaseWindow, meant

_US_KEYS = "asdfhgzxcv bqweryt123465 97-80 ou ip lj k    nm"  # by virtual key code
_LONGEST_SLEEP = 3600.0  # s
_objc: Any = cocoapy


class CocoaWindow(BaseWindow):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._application = _objc.ObjCClass("NSApplication").sharedApplication()
        # pyglet's Quit ends the process on the spot. Closing the window asks about unsaved work first.
        menu = self._application.mainMenu().itemAtIndex_(0).submenu()
        menu.itemAtIndex_(menu.numberOfItems() - 1).setAction_(_objc.get_selector("performClose:"))

    def key_meant(self, symbol: int | None) -> int | None:
        code = self._application.currentEvent().keyCode()
        return meant(symbol, _US_KEYS[code : code + 1])

    def sleep_for(self, seconds: float) -> None:
        """On an M1, pyglet runs its loop from a timer that fires 10,000 times a second. Put off its next firing."""
        loop: Any = pyglet.app.platform_event_loop
        if loop._timer:
            when = _objc.ObjCClass("NSDate").dateWithTimeIntervalSinceNow_(min(seconds, _LONGEST_SLEEP))
            loop._timer.setFireDate_(when)
