"""Long jobs, such as pictures and films. They run one after another, with progress, while editing goes on."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from fogviewer.app.state.pausing import pausable, pausable_steps
from fogviewer.app.state.status import Status
from fogviewer.errors import FogviewerError
from fogviewer.export import Space
from fogviewer.output.stills import Job
from fogviewer.render.gpu import Gpu
from fogviewer.render.renderer import Renderer
from fogviewer.render.sampling import REFINED_SAMPLES
from fogviewer.settings.camera import Size
from fogviewer.terrain.reading import Progress


@dataclass
class RenderOptions:
    """As they were last left in the dialog."""

    moving: bool
    size: Size
    samples: int
    seconds: int = 12
    fps: int = 30
    plays: bool = True  # through the moments, if there are any


@dataclass(eq=False)
class Output:
    label: str
    job: Job
    awaited: bool = False  # The person cannot go on without its result.
    done: float = 0.0
    began: float = field(default_factory=time.perf_counter)


class Outputs:
    def __init__(self, gpu: Gpu, status: Status) -> None:
        self._gpu, self._status = gpu, status
        self._queue: list[Output] = []
        self.picture_options = RenderOptions(False, (1920, 1080), REFINED_SAMPLES)
        self.film_options = RenderOptions(True, (1280, 720), 4)
        self.export_space = Space()
        self.export_target, self.export_quality = "threejs", "medium"

    @property
    def current(self) -> Output | None:
        return self._queue[0] if self._queue else None

    def check_idle(self) -> None:
        if self.current:
            raise FogviewerError(f"{self.current.label} is not finished; wait for it, or cancel it.")

    def job(self, path: Path, write: Callable[[Renderer], Job]) -> Job:
        """With a renderer of its own."""
        yield from pausable_steps(write(Renderer(self._gpu)), 0.0)
        self._status.say(f"Saved {path}")

    def add(self, label: str, job: Job, awaited: bool = False) -> Output:
        """One that is awaited goes before any picture or film that is being written."""
        place = sum(one.awaited for one in self._queue) if awaited else len(self._queue)
        self._queue.insert(place, output := Output(label, job, awaited))
        return output

    def run_first(self, label: str, work: Callable[[Progress], object]) -> Output:
        return self.add(label, pausable(work, 0.0), awaited=True)

    def step(self) -> bool:
        """Says whether a job has ended."""
        output, done = self._queue[0], None
        try:
            done = next(output.job, None)
        finally:
            if done is None:  # It has ended, or failed.
                self._queue.remove(output)
        if done is not None:
            self._gpu.context.finish()
            output.done = done
        return done is None

    def drop(self, output: Output) -> None:
        if output in self._queue:
            self._queue.remove(output)
            output.job.close()

    def cancel(self) -> None:
        """The awaited job if there is one, and else all."""
        for output in [one for one in self._queue[:1] if one.awaited] or self._queue[::-1]:
            self.drop(output)
            self._status.say("Cancelled." if output.awaited else "Cancelled; nothing more was written.")

    def cancel_all(self) -> None:
        while self._queue:
            self.drop(self._queue[-1])
