"""Pictures and films that are being written, one after another, while editing goes on."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from fogviewer.app.state.status import Status
from fogviewer.errors import FogviewerError
from fogviewer.export import Space
from fogviewer.output.stills import Job
from fogviewer.render.gpu import Gpu
from fogviewer.render.renderer import Renderer
from fogviewer.render.sampling import REFINED_SAMPLES
from fogviewer.settings.camera import Size


@dataclass
class RenderOptions:
    """As they were last left in the dialog."""

    moving: bool
    size: Size
    samples: int
    seconds: int = 12
    fps: int = 30
    plays: bool = True  # through the moments, if there are any


@dataclass
class Output:
    label: str
    job: Job
    done: float = 0.0
    began: float = field(default_factory=time.perf_counter)


class Outputs:
    def __init__(self, gpu: Gpu, status: Status) -> None:
        self._gpu, self._status = gpu, status
        self._queue: list[Output] = []
        self.picture_options = RenderOptions(False, (1920, 1080), REFINED_SAMPLES)
        self.film_options = RenderOptions(True, (1280, 720), 4)
        self.export_space = Space()
        self.export_target = "glsl"

    @property
    def current(self) -> Output | None:
        return self._queue[0] if self._queue else None

    def check_idle(self) -> None:
        if self.current:
            raise FogviewerError(f"{self.current.label} is not finished; wait for it, or cancel it.")

    def job(self, path: Path, write: Callable[[Renderer], Job]) -> Job:
        """With a renderer of its own."""
        yield from write(Renderer(self._gpu))
        self._status.say(f"Saved {path}")

    def add(self, label: str, job: Job) -> None:
        self._queue.append(Output(label, job))

    def step(self) -> bool:
        """Says whether a job has ended."""
        output = self._queue.pop(0)  # It stays out if it ends or fails.
        if (done := next(output.job, None)) is not None:
            self._gpu.context.finish()
            output.done = done
            self._queue.insert(0, output)
        return done is None

    def cancel(self) -> None:
        while self._queue:
            self._queue.pop().job.close()
            self._status.say("Cancelled; nothing more was written.")
