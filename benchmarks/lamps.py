"""What lamps cost, in the window and in a picture."""

import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import mkdtemp

import course
import numpy as np
from window import dragging, walking

from fogviewer import OffscreenRenderer, Scene
from tests.app.desktop import Window, screen

_SPACING = 25  # m


def measure(folder: Path, quick: bool) -> Iterator[tuple[str, str]]:
    with screen() as name:
        yield "Walking down the road of lamps, with the torch on", walking(name, folder, "lamplit-road", torch=True)
        if not quick:
            yield "Walking by torchlight in the forest", walking(name, folder, "forest-torch")
            with Window(name, Path(mkdtemp(dir=folder)), "lamplit-road") as window:
                window.rest()
                yield "Looking round on the road", dragging(window, (830, 400), 150, compared=True)
                window.key("Home")
                began = time.monotonic()
                yield "Refining there", f"{window.rest()['time'] - began:.1f} s"
                yield "Dragging the density there", dragging(window, window.place("fog.density/slider"), 25)
    with OffscreenRenderer((880, 668)) as offscreen:
        for label, changes in {"": {}, ", with no trees": {"terrain.trees": 0}}.items():
            none, few, many = (_milliseconds(offscreen, _road(count).changed(changes)) for count in (0, 8, 64))
            figure = f"{none:.0f}, {few:.0f} and {many:.0f} ms; 64 take {many / few:.2f}x the time of 8"
            yield f"A picture of 0, 8 and 64 lamps along a road{label}", figure


def _road(count: int) -> Scene:
    """With level lamps that cast shadows."""
    scene = Scene.load("lamplit-road")
    along = np.subtract(scene.road.end, scene.road.start) * (1, 0, 1)
    first, step = scene.lamps[2], _SPACING * along / np.linalg.norm(along)
    lamps = [first.model_dump() | {"position": first.position + at * step, "shadows": True} for at in range(count)]
    return scene.changed({"lamps": lamps})


def _milliseconds(offscreen: OffscreenRenderer, scene: Scene) -> float:
    def step(frame: int) -> object:
        return offscreen.picture(scene.changed({"camera.position.0": scene.camera.position[0] + 0.01 * frame}))

    return course.milliseconds(step)
