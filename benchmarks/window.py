"""The real window under Xvfb: start-up, frame rate, rest and memory."""

import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp
from unittest.mock import patch

import course
import numpy as np
import psutil

from fogviewer import OffscreenRenderer, Scene
from tests.app.desktop import Window, screen

_DRAG_SECONDS = 6


def measure(folder: Path, quick: bool) -> Iterator[tuple[str, str]]:
    (cache := folder / "empty cache").mkdir()  # of the land, and of Mesa's compiled shaders
    with patch.dict(os.environ, XDG_CACHE_HOME=str(cache)), screen() as name:
        starts = []
        for _ in range(2 if quick else 4):
            began = time.monotonic()
            with Window(name, folder) as window:
                starts.append(window.first_frame - began)
                if not quick:
                    window.rest()
        yield "Start to first frame", f"{statistics.median(starts[1:]):.2f} s warm, {starts[0]:.2f} s the first time"

        yield from _sun_drags(name, folder)
        yield from _walks(name, folder)
        yield from _on_foot(name, folder)

        with Window(name, folder) as window:
            process = psutil.Process(window.process.pid)
            window.rest()
            yield "Orbiting", dragging(window, (830, 400), 150, compared=True)
            if not quick:
                window.key("Home")
                yield "Dragging the density", dragging(window, window.place("fog.density/slider"), 25)
            window.key("Home", "ctrl+z")
            yield "While the wind blows", _playing(window)
            began = time.monotonic()
            yield "Refining, from rest to finished", f"{window.rest()['time'] - began:.1f} s"
            window.move((800, 716))
            time.sleep(2)
            process.cpu_percent()
            time.sleep(2 if quick else 10)
            yield "At rest", f"{process.cpu_percent():.1f}% of a core"
            yield "Peak memory", f"{course.peak_megabytes(Path(f'/proc/{process.pid}/status').read_text()):.0f} MB"
            if quick:
                return
            sizes = [process.memory_info().rss / 1e6]
            for _ in range(2):
                _edit_and_resize(window)
                sizes.append(process.memory_info().rss / 1e6)
            yield (
                "Memory after 0, 500 and 1,000 edits, and a tenth as many resizes",
                "{:.0f}, {:.0f}, {:.0f} MB".format(*sizes),
            )


def _sun_drags(name: str, folder: Path) -> Iterator[tuple[str, str]]:
    for label, arguments in (
        ("lit", ("dawn-valleys", "--set", "fog.lighting=lit")),
        ("lit, with shafts", ("lit-dawn",)),
    ):
        with Window(name, Path(mkdtemp(dir=folder)), *arguments) as window:
            window.rest()
            yield f"Dragging the sun, {label}", dragging(window, window.place("sun.elevation/slider", 0.33), 28)


def _walks(name: str, folder: Path) -> Iterator[tuple[str, str]]:
    level = course.level(folder / "level.glb", 60_000)
    inside = "--set", "camera.position=[5,1.8,5]", "--set", "camera.target=[5,1.8,-50]"
    for label, arguments in (
        ("the forest", ("forest-dawn",)),
        ("a level of 60,000 triangles", ("--model", level, *inside)),
    ):
        yield f"Walking in {label}", walking(name, folder, *arguments)


def walking(name: str, folder: Path, *arguments: object, torch: bool = False) -> str:
    with Window(name, Path(mkdtemp(dir=folder)), *arguments, samples=1) as window:
        window.rest()
        if torch:
            window.key("z")
            window.rest()
        window.xdotool("keydown", "w")
        time.sleep(1)  # for the pace to settle
        before, began = window.state["previews"], time.monotonic()
        time.sleep(_DRAG_SECONDS)
        rate = _rate_since(window, before, began)
        window.do("keyup", "w")
        return f"{rate}, {course.peak_megabytes(Path(f'/proc/{window.process.pid}/status').read_text()):.0f} MB"


def _on_foot(name: str, folder: Path) -> Iterator[tuple[str, str]]:
    with Window(name, Path(mkdtemp(dir=folder)), "forest-dawn") as window:
        window.rest()
        yield "Looking round in the forest", dragging(window, (830, 400), 150, compared=True)
        window.key("Home")
        window.rest()
        yield "Dragging the density there", dragging(window, window.place("fog.density/slider"), 25)
    with Window(name, Path(mkdtemp(dir=folder)), "lake-bank") as window:
        window.rest()
        window.key("Left")
        began = time.monotonic()
        yield "Refining by the lake", f"{window.rest()['time'] - began:.1f} s"
    with OffscreenRenderer((880, 668)) as offscreen:
        one, refined = (offscreen.picture(Scene.load("forest-dawn"), samples).astype(int) for samples in (1, 16))
    yield "One sample of the forest against 16", f"{np.abs(one - refined).max(axis=2).mean():.1f} levels"


def dragging(window: Window, start: tuple[float, float], reach: int, compared: bool = False) -> str:
    """To and fro, with a mouse that reports 100 times a second.

    If `compared`, the drag goes on, and is twice caught on the move and compared with the picture that it refines to.
    """

    def move(steps: range) -> None:
        places = (start[0] + reach * (abs(step % 100 - 50) / 25 - 1) for step in steps)
        script = "".join(f"mousemove {place:.0f} {start[1]:.0f}\nsleep 0.01\n" for place in places)
        subprocess.run(
            ["xdotool", "-"], input=script, text=True, env={**os.environ, "DISPLAY": window.x.get_display_name()}
        )

    window.move(start)
    window.do("mousedown", 1)
    before, began, done = window.state["previews"], time.monotonic(), 25 + 100 * _DRAG_SECONDS
    move(range(25, done))
    rate, levels = _rate_since(window, before, began), []
    for more in (115, 140) * compared:
        move(range(done, done := done + more))
        time.sleep(0.09)  # The last preview is up, and refining has not begun.
        box = window.state["boxes"]["picture"]
        moving = window.picture(box)
        window.rest()
        levels.append(np.abs(moving - window.picture(box)).max(axis=2).mean())
    window.do("mouseup", 1)
    return rate + (f", {np.mean(levels):.1f} levels from the refined picture" if levels else "")


def _playing(window: Window) -> str:
    before, began = window.key("space")["previews"], time.monotonic()
    time.sleep(_DRAG_SECONDS)
    rate = _rate_since(window, before, began)
    window.key("space")
    return rate


def _rate_since(window: Window, previews: int, began: float) -> str:
    state, seconds = window.state, time.monotonic() - began
    return "{:.1f} new pictures a second, at {} x {}".format(
        (state["previews"] - previews) / seconds, *state["preview_size"]
    )


def _edit_and_resize(window: Window) -> None:
    for step in range(500):
        window.do(*window.pointer_to(window.place("fog.density/slider", 0.3 + 0.3 * (step % 2))), "click", 1)
        if step % 10 == 0:
            window.resize(900 + step, 560 + step // 2)
    window.resize(1280, 720)
    window.rest()
