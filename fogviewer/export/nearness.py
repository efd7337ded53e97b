"""How near an engine's picture comes to the viewer's, and what drawing it costs."""

import time
from dataclasses import dataclass, replace

import numpy as np

from fogviewer.export.pictures import drawn
from fogviewer.render.frame import Frame
from fogviewer.render.quirks import Quirks
from fogviewer.render.renderer import Renderer
from fogviewer.scene.scene import SMOOTH
from fogviewer.terrain.reading import Progress

SIZE = 480, 270
_TIMED_SIZE = 1280, 720
_SAMPLES = 8
_PATCH = 15  # pixels a side
_UNSEEN_MEAN, _UNSEEN_PATCH = 1.0, 4.0  # levels
_NEAR_MEAN = 4.0


@dataclass(frozen=True, eq=False)
class Nearness:
    ours: np.ndarray  # rows x columns x 3 bytes, like the next
    theirs: np.ndarray

    @classmethod
    def of(cls, renderer: Renderer, ours: Frame, theirs: Frame, progress: Progress) -> "Nearness":
        first, second = (replace(frame, size=SIZE, view="color", part=None, figures=()) for frame in (ours, theirs))
        return cls(
            drawn(renderer, first, _SAMPLES, np.uint8, lambda done: progress(done / 2)),
            drawn(renderer, second, _SAMPLES, np.uint8, lambda done: progress(0.5 + done / 2)),
        )

    @property
    def _apart(self) -> np.ndarray:
        return np.abs(self.ours.astype(np.int16) - self.theirs)

    @property
    def mean(self) -> float:
        """In levels of 255, like the next."""
        return float(self._apart.mean())

    @property
    def worst(self) -> float:
        """The mean over the worst small patch, in its worst channel. One lost lamp shows here."""
        return float(self._apart.reshape(SIZE[1] // _PATCH, _PATCH, -1, _PATCH, 3).mean(axis=(1, 3)).max())

    @property
    def looks_the_same(self) -> bool:
        return self.mean < _UNSEEN_MEAN and self.worst < _UNSEEN_PATCH

    @property
    def is_near(self) -> bool:
        return self.mean < _NEAR_MEAN

    def __str__(self) -> str:
        return f"The picture differs by {self.mean:.1f} levels of 255 on average, and by {self.worst:.0f} at worst."


def cost(renderer: Renderer, theirs: Frame) -> float:
    """The time of a frame with the engine's air, as a multiple of one with smooth air. The viewer draws both."""
    smooth = theirs.scene.changed(SMOOTH | {"sun.shafts": False, "lamps": []}).model_copy(
        update={"quirks": Quirks(lamps_glow=False)}
    )
    return _seconds(renderer, theirs) / _seconds(renderer, replace(theirs, scene=smooth))


def _seconds(renderer: Renderer, frame: Frame) -> float:
    gpu, pause, times = renderer.gpu, renderer.gpu.between_draws, [0.0]

    def untimed_pause() -> None:
        gpu.context.finish()
        times[-1] += time.perf_counter()
        gpu.between_draws = pause
        pause()
        gpu.between_draws = untimed_pause
        times[-1] -= time.perf_counter()

    gpu.between_draws = untimed_pause
    try:
        for number in range(3):  # The first compiles. The lens changes, so that no frame can reuse the last.
            camera = frame.scene.camera
            scene = frame.scene.with_camera(camera.model_copy(update={"fov": camera.fov * (1 - 1e-3 * number)}))
            times.append(-time.perf_counter())
            drawn(
                renderer,
                replace(frame, scene=scene, size=_TIMED_SIZE, view="color", part=None),
                1,
                np.uint8,
                lambda _: None,
            )
            times[-1] += time.perf_counter()
    finally:
        gpu.between_draws = pause
    return min(times[1:])
