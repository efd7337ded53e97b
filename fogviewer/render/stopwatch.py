"""How long a frame took to draw, without making the processor wait for a GPU."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from fogviewer.render.gpu import Gpu


class Stopwatch:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._queries = [] if gpu.profile.on_processor else [gpu.context.query(time=True) for _ in range(2)]
        self._unreported: Callable[[], None] = lambda: None

    @contextmanager
    def timing(self, report: Callable[[float, float], None]) -> Iterator[None]:
        """Reports the seconds of drawing and of preparing. A GPU's are asked for a frame later, when they are known."""
        start = time.perf_counter()
        if self._gpu.profile.on_processor:  # whose own timer misleads
            yield
            self._gpu.context.finish()
            report(time.perf_counter() - start, 0)
            return
        self._queries.reverse()
        with (query := self._queries[0]):
            yield
        preparing = time.perf_counter() - start
        earlier, self._unreported = self._unreported, lambda: report(query.elapsed / 1e9, preparing)
        earlier()
