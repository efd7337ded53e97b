"""One picture in the window: quick and coarse while things move, then refined, then left alone."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from fogviewer.render.canvas import Canvas
from fogviewer.render.frame import REFINED_SAMPLES, Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.renderer import Renderer

_SPARE = 0.006  # s; a GPU that draws a full-size sample in less than this goes on to draw more


@dataclass
class _Pace:
    """The share of the full resolution that fits the time allowed."""

    scale: float = 0.5
    last: float = 0.0

    def learn(self, seconds: float, budget: float) -> None:
        # The quicker of two frames, since any one may have compiled a shader or redrawn a G-buffer.
        usual, self.last = min(seconds, self.last), seconds
        if usual and not 0.75 * budget < usual < budget:
            change = min(max((0.88 * budget / usual) ** 0.6, 0.6), 1.6)
            scale = min(max(self.scale * change, 0.2), 1.0)
            self.last *= scale == self.scale
            self.scale = scale


class Pane:
    def __init__(self, gpu: Gpu) -> None:
        self.renderer, self.canvas = Renderer(gpu), Canvas(gpu)
        self.frame: Frame | None = None
        self._contour: float | None = None
        self._steps: Iterator[int] | None = None
        self._shown = 0  # samples at full size
        self._paces: dict[object, _Pace] = defaultdict(_Pace)

    @property
    def refining(self) -> bool:
        return self._steps is not None

    @property
    def sharp(self) -> bool:
        return self._shown > 0

    def show(self, frame: Frame, contour: float | None, budget: float) -> bool:
        """Draws a preview in about `budget` seconds if anything changed, and says whether it did."""
        if (frame, contour) == (self.frame, self._contour):
            return False
        moving = self.frame is None or self.frame.geometry != frame.geometry or self.frame.sunlit is not frame.sunlit
        pace = self._paces[moving or frame.scene.render.pipeline == "forward", frame.scene.sun.shafts]
        self.frame, self._contour, self._steps = frame, contour, None
        width, height = frame.size
        preview = replace(frame, size=(max(1, round(width * pace.scale)), max(1, round(height * pace.scale))))
        start, done = time.perf_counter(), 0
        # A contour needs the distances of a single sample. And a G-buffer is kept only while its sample is.
        more = pace.scale == 1 and contour is None and (moving or frame.scene.render.pipeline == "forward")
        for done in self.renderer.steps(preview, REFINED_SAMPLES):
            if done:
                self.renderer.gpu.context.finish()
                if not more or time.perf_counter() - start > _SPARE:
                    break
        self._develop(preview)
        pace.learn((time.perf_counter() - start) / done if more else time.perf_counter() - start, budget)
        self._steps, self._shown = self.renderer.steps(frame, REFINED_SAMPLES), 0
        return True

    def refine(self) -> bool:
        """Takes one short step, and says whether there is a better picture to show."""
        if not (self._steps and self.frame):
            return False
        steps, self._steps = self._steps, None  # and so it stays, if the step fails
        done = next(steps)
        self._steps = steps
        self.renderer.gpu.context.finish()
        if done == REFINED_SAMPLES or (done and self._contour is not None):
            self._steps = None
        elif done < max(1, 2 * self._shown):
            return False
        self._shown = done
        self._develop(self.frame)
        return True

    def release(self) -> None:
        self.renderer.release()
        self.canvas.release()

    def _develop(self, frame: Frame) -> None:
        self.renderer.develop(frame, self._contour)
        self.canvas.hold(self.renderer.read_picture())
