"""One picture in the window: quick and coarse while things move, then refined, then left alone."""

from collections.abc import Iterator
from dataclasses import replace

from fogviewer.app.state.pace import Quality
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.renderer import Renderer
from fogviewer.render.sampling import REFINED_SAMPLES


class ProgressiveView:
    def __init__(self, gpu: Gpu) -> None:
        self.renderer = Renderer(gpu, for_window=True)
        self.frame: Frame | None = None
        self._contour: float | None = None
        self._steps: Iterator[int] | None = None
        self._drawn = self._shown = 0  # samples at full size

    @property
    def refining(self) -> bool:
        return self._steps is not None

    @property
    def sharp(self) -> bool:
        return self._shown > 0

    def show(self, frame: Frame, contour: float | None, quality: Quality) -> bool:
        """Draws a preview if anything changed, and says whether it did."""
        if (frame, contour) == (self.frame, self._contour):
            return False
        self.frame, self._contour, self._steps = frame, contour, None
        width, height = (max(1, round(side * quality.scale)) for side in frame.size)
        samples = quality.samples if contour is None else 1  # A contour needs the distances of a single sample.
        self.renderer.preview(replace(frame, size=(width, height)), samples, contour)
        self._steps = self.renderer.steps(frame, REFINED_SAMPLES)
        self._drawn, self._shown = 0, samples if quality.scale == 1 else 0
        return True

    def refine(self) -> bool:
        """Takes one short step, and says whether there is a better picture to show."""
        if not (self._steps and self.frame):
            return False
        steps, self._steps = self._steps, None  # and so it stays, if the step fails
        done, gpu = next(steps), self.renderer.gpu
        if gpu.software or done > self._drawn:  # or the work would pile up in front of the next input
            gpu.context.finish()
        self._drawn = done
        if done < REFINED_SAMPLES and not (done and self._contour is not None):
            self._steps = steps
            if done < max(1, 2 * self._shown):
                return False
        self._shown = done
        self.renderer.develop(self.frame, self._contour)
        return True
