"""A virtual screen, and a person at it: real mouse, key, drop and resize events."""

import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from Xlib import X, Xatom, display
from Xlib.ext import xtest
from Xlib.protocol import event

from fogviewer import Scene

ROOT = Path(__file__).parents[2]
PATIENCE = int(os.environ.get("FOGVIEWER_TEST_PATIENCE", "90"))  # s; only a hang takes this long


@contextmanager
def screen(dpi=96, width=1600):
    """Starts Xvfb, and gives its DISPLAY."""
    side = round(width * dpi / 96)
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{side}x{side * 5 // 8}x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            name = f":{server.stdout.readline().strip()}"
            connection = display.Display(name)
            resources = f"Xft.dpi:\t{dpi}\n".encode()
            connection.screen().root.change_property(Xatom.RESOURCE_MANAGER, Xatom.STRING, 8, resources)
            connection.sync()
            connection.close()
            yield name
        finally:
            server.terminate()


class Window:
    """A running fogviewer, whose own folders are under `home`. Places are in points from the window's top left."""

    def __init__(self, name, home, *arguments, root=ROOT, system="LINUX", samples=None):
        self.x, self._file = display.Display(name), home / "state.json"
        self._file.unlink(missing_ok=True)
        self._environment = os.environ | {"DISPLAY": name, "PYTHONPATH": str(root), "FOGVIEWER_TEST_SYSTEM": system}
        self._environment["FOGVIEWER_TEST_SAMPLES"] = str(samples or os.environ.get("FOGVIEWER_TEST_SAMPLES", ""))
        self.expects_failure = False
        self._environment |= {f"XDG_{kind}_HOME": str(home / kind.lower()) for kind in ("DATA", "STATE")}
        self._environment["XDG_PICTURES_DIR"] = str(home / "pictures")
        command = [sys.executable, "-m", "tests.app.watched", self._file, *arguments]
        self.process = subprocess.Popen(command, env=self._environment, cwd=home)
        try:
            self.first_frame = self.until(lambda state: state["previews"])["time"]
        except BaseException:
            self.process.kill()
            raise
        windows = self.x.screen().root.query_tree().children
        self._window = next(window for window in windows if "fogviewer" in (window.get_wm_name() or ""))
        self._window.configure(x=0, y=0)
        self.scale = self._window.get_geometry().width / 1280
        self.x.set_input_focus(self._window, X.RevertToPointerRoot, X.CurrentTime)
        self.x.sync()
        self.move((800, 716))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.x.close()

    @property
    def state(self):
        return json.loads(self._file.read_text())

    @property
    def scene(self):
        return Scene.model_validate(self.state["scene"])

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (self._file.exists() and condition(state := self.state)):
            assert self.process.poll() is None, f"the window exited with {self.process.returncode}"
            assert time.monotonic() < deadline, self.state
            time.sleep(0.01)
        assert self.expects_failure or not state["failures"], state["failures"]
        return state

    def xdotool(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self._environment, check=True)

    def do(self, *words):
        """Sends events, and waits until the program has dealt with them."""
        before = self.state["pauses"]
        if words:
            self.xdotool(*words)
        self.xdotool("key", "Pause")
        return self.until(lambda state: state["pauses"] > before and state["still"])

    def feed(self, *events, wait=True):
        """Hands the window pyglet events, each a name and its arguments, as another system's back end would."""
        (path := self._file.with_suffix(".events")).write_text(json.dumps(events))
        self.xdotool("key", "Scroll_Lock")
        self.until(lambda _: not path.exists())
        return self.do() if wait else None

    def press(self, *codes):
        """Keys by their place, held down together."""
        for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
            for code in order:
                xtest.fake_input(self.x, kind, code)
        self.x.sync()
        return self.do()

    def rest(self):
        return self.until(
            lambda state: not any(state[key] for key in ("loading", "refining", "writing")) and state["still"]
        )

    def place(self, where, across=0.5):
        """A point as it is, or the place of the widget whose name ends like this."""
        if not isinstance(where, str):
            return where

        def found(state):
            return [box for name, box in state["boxes"].items() if name.endswith(where)]

        left, top, right, bottom = found(self.until(found))[-1]  # It may be a frame behind the state that shows it.
        return left + across * (right - left), (top + bottom) / 2

    def pointer_to(self, where):
        return "mousemove", *(round(part * self.scale) for part in self.place(where))

    def move(self, where):
        return self.do(*self.pointer_to(where))

    def click(self, where, count=1):
        self.move(where)
        return self.do("click", "--repeat", count, "--delay", 10, 1)

    def drag(self, start, by, button=1, release=True):
        self.move(start := self.place(start))
        self.do("mousedown", button)
        for share in (0.3, 0.7, 1):
            self.move(np.add(start, np.multiply(by, share)))
        return self.do(*("mouseup", button) * release)

    def scroll_page(self):
        """To the end of the panel's."""
        return self.do(*self.pointer_to((8, 400)), "click", "--repeat", 20, "--delay", 1, 5)

    def key(self, *chords):
        for chord in chords:
            state = self.do("key", chord)
        return state

    def type(self, text, into=None):
        if into:
            self.click(into)
        self.do("type", "--delay", 1, "--", text)
        return self.key("Return")

    def resize(self, width, height):
        self._window.configure(width=round(width * self.scale), height=round(height * self.scale))
        self.x.sync()
        return self.do()

    def picture(self, box=None):
        """What is on the screen, in a box or in the whole window: rows x columns x RGB."""
        size = self._window.get_geometry()
        left, top, right, bottom = (
            (round(side * self.scale) for side in box) if box else (0, 0, size.width, size.height)
        )
        image = self.x.screen().root.get_image(left, top, right - left, bottom - top, X.ZPixmap, 0xFFFFFFFF)
        return np.frombuffer(image.data, np.uint8).reshape(bottom - top, -1, 4)[..., 2::-1].astype(int)

    def drop(self, *paths, kind="text/uri-list"):
        """The XDND protocol, as a file manager speaks it."""
        atom, source = self.x.intern_atom, self.x.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        for message, words in (
            ("XdndEnter", [5 << 24, atom(kind), 0, 0]),
            ("XdndPosition", [0, 500 << 16 | 300, 0, atom("XdndActionCopy")]),
            ("XdndDrop", [0, 0, 0, 0]),
        ):
            data = 32, [source.id, *words]
            self._window.send_event(event.ClientMessage(window=self._window, client_type=atom(message), data=data))
        self.x.sync()
        if kind == "text/uri-list":
            asked = self._next(X.SelectionRequest)
            asked.requestor.change_property(
                asked.property, asked.target, 8, "".join(f"{path.as_uri()}\r\n" for path in paths).encode()
            )
            fields = {name: getattr(asked, name) for name in ("time", "requestor", "selection", "target", "property")}
            asked.requestor.send_event(event.SelectionNotify(**fields))
        source.destroy()
        self.x.sync()
        self.do()
        return self.until(lambda state: not state["loading"] and state["still"])

    def clipboard(self):
        atom, reader = self.x.intern_atom, self.x.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        reader.convert_selection(atom("CLIPBOARD"), atom("UTF8_STRING"), atom("TEXT"), X.CurrentTime)
        self._next(X.SelectionNotify)
        return reader.get_full_property(atom("TEXT"), X.AnyPropertyType).value.decode()

    def _next(self, kind):
        while True:
            self.until(lambda _: self.x.pending_events())
            if (found := self.x.next_event()).type == kind:
                return found
