"""What the window shows of the scene: the main picture, and another look to compare it with."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fogviewer.analysis.probe import Spot
from fogviewer.analysis.survey import diagnose, survey
from fogviewer.app.pane import Pane
from fogviewer.app.supply import LandSupply
from fogviewer.render.frame import NO_QUIRKS, Frame, Quirks, without_fog
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays
from fogviewer.scene import Scene
from fogviewer.scene.camera import Size

_SETTLE = 0.15  # s of stillness before refining starts


@dataclass(frozen=True)
class Comparison:
    """The left of the divider, worked out from the scene on the right so that both share a camera."""

    left: Callable[[Scene], tuple[Scene, Quirks]]
    labels: Callable[[Scene], tuple[str, str]]
    hint: str = "Drag the divider. Edits change the right side."

    @classmethod
    def held(cls, look: Scene) -> "Comparison":
        return cls(lambda scene: (scene.with_look(look), NO_QUIRKS), lambda _: ("A: held", "B: editing"))


def _other_model(scene: Scene) -> str:
    return "integrated" if scene.fog.model == "surface" else "surface"


AGAINST_NO_FOG = Comparison(
    lambda scene: (without_fog(scene), NO_QUIRKS), lambda _: ("No fog", "Fog"), "Drag the divider."
)
AGAINST_OTHER_MODEL = Comparison(
    lambda scene: (scene.changed({"fog.model": _other_model(scene)}), NO_QUIRKS),
    lambda scene: (f"{_other_model(scene).title()} fog", f"{scene.fog.model.title()} fog"),
    "Surface fog tints the ground by its height alone. Orbit down into the fog: only integrated fog fills the air.",
)


class Stage:
    def __init__(self, gpu: Gpu, supply: LandSupply) -> None:
        self._gpu, self._supply = gpu, supply
        self.main = Pane(gpu)
        self.left: Pane | None = None
        self.comparison: Comparison | None = None
        self.view = "color"
        self.diagnosis = ""
        self.awaiting_land = True  # The old picture stays up, rather than a new camera on the old land.
        self.budget = 0.03  # s for the previews of one frame
        self._changed_at = 0.0
        self._diagnosed: Frame | None = None
        self._survey: tuple[object, Rays] | None = None
        self._distances: tuple[object, np.ndarray] | None = None

    @property
    def frame(self) -> Frame | None:
        return self.main.frame

    @property
    def busy(self) -> bool:
        return any(pane and pane.refining for pane in (self.main, self.left))

    @property
    def wait(self) -> float:
        """Seconds until `work` has something to do."""
        return max(0.0, self._changed_at + _SETTLE - time.perf_counter())

    def show(self, scene: Scene, size: Size, contour: float | None) -> None:
        if self.left and not self.comparison:
            self.left.release()
            self.left = None
        wanted = [(self.main, scene, NO_QUIRKS)]
        if self.comparison:
            self.left = self.left or Pane(self._gpu)
            wanted.append((self.left, *self.comparison.left(scene)))
        for pane, look, quirks in wanted:
            sunlit = self._supply.sunlit(look)
            if sunlit:
                self.awaiting_land = False
            elif not self.awaiting_land:
                sunlit = self._supply.latest  # Until the new shadows or shape are ready, the last ones will do.
            if sunlit and pane.show(Frame(look, sunlit, size, self.view, quirks), contour, self.budget / len(wanted)):
                self._changed_at = time.perf_counter()

    def work(self) -> bool:
        """One short step of what is done at rest. Says whether the window needs drawing."""
        if self.wait or not (frame := self.frame):
            return False
        if frame is not self._diagnosed:
            before, self._diagnosed = self.diagnosis, frame
            self.diagnosis = diagnose(self._gpu, frame.scene, frame.field, self.survey(frame))
            return self.diagnosis != before
        return any([pane.refine() for pane in (self.main, self.left) if pane])  # noqa: C419 (both must take a step)

    def survey(self, frame: Frame) -> Rays:
        if not self._survey or self._survey[0] != frame.geometry:
            self._survey = frame.geometry, survey(self.main.renderer, frame)
        return self._survey[1]

    def spot(self, frame: Frame, across: float, down: float) -> Spot:
        """What shows at a place in the picture, given in shares of its width and height."""
        if not self._distances or self._distances[0] != frame.geometry:
            self._distances = frame.geometry, self.main.renderer.distances(frame)
        column, row = np.clip(np.multiply((across, down), frame.size), 0, np.subtract(frame.size, 1)).astype(int)
        return Spot.at_pixel(frame, self._distances[1], column, row)

    def ground(self, x: float, z: float) -> float:
        return self.frame.field.ground(x, z) if self.frame else -np.inf
