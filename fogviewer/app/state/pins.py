"""Points that ask to be hidden by so much, and the fog that meets them."""

from collections.abc import Callable, Iterable

import numpy as np

from fogviewer.analysis.solver import Pin, solve
from fogviewer.app.state.document import Document
from fogviewer.app.state.status import Status
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, trace
from fogviewer.scene import Scene
from fogviewer.settings.parameters import MAX_PINS
from fogviewer.terrain.heightfield import Heightfield

_AGAINST_PINS = ("haze.", "fog.start_distance", "fog.max_opacity", "volumes")  # what can stand in their way


class Pins:
    def __init__(self, gpu: Gpu, document: Document, status: Status, land: Callable[[], Heightfield | None]) -> None:
        self._gpu, self._document, self._status, self._land = gpu, document, status, land
        self._solved_for: object = None  # the fog that the pins last gave, and those pins
        self._problem = ""

    def still_met(self, scene: Scene, changed: Iterable[str]) -> Scene:
        """After an edit of the keys that stand in their way, the fog is solved for again."""
        in_their_way = self._follows_pins and all(key.startswith(_AGAINST_PINS) for key in changed)
        return self._solved(scene, self._document.pins) if in_their_way else scene

    @property
    def problem(self) -> str:
        return self._problem if self._follows_pins else ""

    def hidden(self, points: np.ndarray) -> np.ndarray:
        return 1 - trace(self._gpu, self._document.scene, Rays.to(points, self._document.scene, self._land())).green

    def add(self, point: np.ndarray) -> None:
        """It starts out asking for what is already so, and changes nothing until it is moved."""
        if len(self._document.pins) >= MAX_PINS:
            self._status.say(f"There can be {MAX_PINS} pins. Remove one first.", warning=True)
        else:
            share = min(round(float(self.hidden(point[None])[0]), 2), 0.99)
            self._document.edit(self._document.scene, pins=(*self._document.pins, (tuple(point.tolist()), share)))

    def set(self, index: int, share: float) -> None:
        pins = self._document.pins
        pins = (*pins[:index], (pins[index][0], 0.99 if share == 1 else share), *pins[index + 1 :])  # No fog hides all.
        with self._status.refusing():
            self._document.edit(self._solved(self._document.scene, pins), gesture="pins", pins=pins)

    def remove(self, first: int = 0, count: int = MAX_PINS) -> None:
        pins = self._document.pins
        self._document.edit(self._document.scene, pins=pins[:first] + pins[first + count :])

    @property
    def _follows_pins(self) -> bool:
        """Not once the fog has been set by hand."""
        return self._solved_for == (self._document.scene.fog, self._document.pins)

    def _solved(self, scene: Scene, pins: tuple[Pin, ...]) -> Scene:
        fit = solve(self._gpu, scene, pins, self._land())
        self._solved_for, self._problem = (fit.scene.fog, pins), fit.problem
        return fit.scene
