"""One picture in the window: quick while things move, then refined, then left alone."""

from collections.abc import Generator

from fogviewer.app.state.pace import Preview
from fogviewer.app.state.pausing import pausable_steps
from fogviewer.render import previews, sampling
from fogviewer.render.compiler import Compiling
from fogviewer.render.deferred import is_marched
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.renderer import Renderer
from fogviewer.render.sampling import REFINED_SAMPLES

# The least scale of the picture that small previews are gathered into. A torch's moving light leaves less to gather.
_HISTORY, _HISTORY_BY_TORCHLIGHT = 0.45, 0.34


class ProgressiveView:
    def __init__(self, gpu: Gpu) -> None:
        self.renderer = Renderer(gpu, for_window=True)
        self.frame: Frame | None = None
        self._contour: float | None = None
        self._steps: Generator[int, None, None] | None = None
        self._shown = 0  # samples of the refined picture that the one on show is as good as
        self._previews = 0
        self._last_sample = 0  # that refining drew. Its surfaces are still there, for a drag of the fog to keep.

    @property
    def refining(self) -> bool:
        return self._steps is not None

    @property
    def sharp(self) -> bool:
        return self._shown > 0

    def show(self, frame: Frame, contour: float | None, preview: Preview) -> bool:
        """Draws a preview if anything changed, and says whether it did. If that fails, the last picture stays."""
        if (frame, contour) == (self.frame, self._contour) and (self._steps or self._shown):
            return False
        if self._steps:
            self._steps.close()
        self._steps, self._shown, self._previews = None, 0, self._previews + 1
        samples = preview.samples if contour is None else 1  # A contour needs the distances of a single sample.
        small, scene = previews.scaled(frame, preview.scale), frame.scene
        is_afresh = contour is None and not preview.keeps_surfaces
        small = previews.without_what_is_hidden(small) if is_afresh and preview.scale < 1 else small
        if not (is_afresh and self._show_with_history(frame, small, preview)):
            self._last_sample *= preview.keeps_surfaces
            rays = sampling.of_preview(scene, range(self._last_sample, self._last_sample + samples), preview.air_step)
            self.renderer.preview(small, rays, contour, preview.keeps_surfaces)
        self.frame, self._contour = frame, contour
        self._steps = pausable_steps(self._refined(frame, samples if preview.scale == 1 else 0), 0)
        return True

    def _show_with_history(self, frame: Frame, small: Frame, preview: Preview) -> bool:
        """It smooths the steps of a small picture. This says whether it was of use, and had its programs."""
        scene = frame.scene
        eye_moved = self.frame is not None and self.frame.scene.camera != scene.camera
        largest = 0.35 if scene.has_form else 0.5  # Form does not move with the surfaces, and smears a little.
        # A forest always takes this way, so that its programs are there from the start.
        if frame.view != "color" or preview.scale > largest or not (eye_moved or scene.terrain.trees):
            return False
        sample = sampling.with_history(scene, self._previews, preview.air_step)
        least = _HISTORY_BY_TORCHLIGHT if frame.has_torch else _HISTORY
        try:
            self.renderer.preview_with_history(previews.scaled(frame, max(preview.scale, least)), small, sample)
        except Compiling:
            return False
        return True

    def refine(self) -> bool:
        """Takes one short step, and says whether there is a better picture to show."""
        steps, self._steps, shown = self._steps, None, self._shown  # and so it stays, if the step fails
        if steps and next(steps, None) is not None:
            self._steps = steps
        return self._shown != shown

    def _refined(self, frame: Frame, previewed: int) -> Generator[int, None, None]:
        """A picture is shown each time that its samples double."""
        gpu, drawn = self.renderer.gpu, 0
        self._shown = 0 if is_marched(frame) else previewed
        for done in self.renderer.steps(frame, REFINED_SAMPLES):
            if gpu.profile.on_processor or done > drawn:  # or the work would pile up in front of the next input
                gpu.context.finish()
            drawn, self._last_sample = done, min(done, REFINED_SAMPLES - 1) * (done > 1)
            due = 1 if self._contour is not None else min(max(2 * self._shown, previewed, 1), REFINED_SAMPLES)
            if done >= due:
                self.renderer.develop(frame, self._contour)
                self._shown = done
                if done == REFINED_SAMPLES or self._contour is not None:
                    return
            yield done
