"""The longest freeze, and the memory, when every control and preset is used for the first time."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

import course
import psutil

from fogviewer.files import ASSETS
from tests.app.desktop import Window, screen

_CHOICES = ("Lit", "/Filmic", "/Surface", "/Deferred")
_KEYS = ("2", "3", "4", "5", "6", "7", "8", "1", "f", "f", "k", "x")  # the views, figures and a comparison
_FOLDS = ("Shortcuts that game engines take", "For graphics programmers")


def measure(folder: Path, quick: bool) -> Iterator[tuple[str, str]]:
    (cache := folder / "empty cache").mkdir()
    with patch.dict(os.environ, XDG_CACHE_HOME=str(cache)), screen() as name, Window(name, folder, samples=2) as window:
        window.rest()
        controls = {label: _freeze(window, use) for label, use in _controls(window, quick)}
        yield f"The longest freeze on the first use of {len(controls)} controls", _worst(controls)
        files = sorted(ASSETS.glob("presets/*.json"))[: 3 if quick else None]
        presets = {path.stem: _freeze(window, partial(_open, window, path)) for path in files}
        yield f"The same, on opening {len(presets)} presets", _worst(presets)
        peak = course.peak_megabytes(Path(f"/proc/{window.process.pid}/status").read_text())
        now = psutil.Process(window.process.pid).memory_info().rss / 1e6
        yield "Memory after all of that", f"{now:.0f} MB, and {peak:.0f} MB at its peak"


def _controls(window: Window, quick: bool) -> Iterator[tuple[str, Callable[[], object]]]:
    """Each edit is undone before the next."""
    done = set()
    for page in ("Basics", "Fog", "Light", "Lamps", "Land", "View")[: 1 if quick else None]:
        window.click(f"pages/{page}")
        for _ in range(3):
            for label in list(window.state["boxes"]):
                if label.endswith(("/slider", "##switch", "##water", *_CHOICES, *_FOLDS)) and label not in done:
                    done.add(label)
                    undos = window.state["undos"]
                    yield label.partition("/##")[0], partial(_use, window, label)
                    if window.state["undos"] > undos:
                        window.key("ctrl+z")
            window.scroll_page()
    for key in () if quick else _KEYS:
        yield f"the key {key}", partial(window.key, key)


def _use(window: Window, label: str) -> None:
    if label.endswith("/slider"):
        window.drag(window.place(label, 0.3), (20, 0))
    else:
        window.click(label)


def _open(window: Window, path: Path) -> None:
    if window.drop(path)["dialog"]:
        window.click("Discard")


def _freeze(window: Window, use: Callable[[], object]) -> float:
    """Seconds: the longest that the window went without looking at its input, until it was at rest again."""
    window.feed(("forget", "longest_tick"))
    use()
    return window.rest()["longest_tick"]


def _worst(freezes: dict[str, float]) -> str:
    label = max(freezes, key=freezes.__getitem__)
    return f"{freezes[label]:.2f} s ({label})"
