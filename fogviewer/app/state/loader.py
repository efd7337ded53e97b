"""Building land on another thread, so that the window never waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from fogviewer.errors import FogviewerError
from fogviewer.scene import Scene
from fogviewer.scene.light import shadow_angles
from fogviewer.scene.parameters import Terrain
from fogviewer.terrain.land import Lands, SunlitLand, shape_of
from fogviewer.terrain.reading import Progress


class Cancelled(FogviewerError):
    pass


@dataclass
class Task:
    label: str  # empty for work too short to mention
    finish: Callable[[Any], object]
    fail: Callable[[Exception], object]
    cancellable: bool = True
    future: Future[Any] | None = None
    done: float = 0.0
    cancelled: bool = False

    def cancel(self) -> None:
        self.cancelled = True

    def report(self, done: float) -> None:
        if self.cancelled:
            raise Cancelled("Loading was cancelled.")
        self.done = done


class TerrainLoader:
    def __init__(self) -> None:
        self.lands = Lands()
        self.tasks: list[Task] = []
        self.latest: SunlitLand | None = None
        self.missing: set[Terrain] = set()  # land that could not be had; the default land stands in
        self.on_missing: Callable[[Exception], object] = lambda _: None
        self._pool = ThreadPoolExecutor(1)
        self._ready: dict[tuple[Terrain, float, float], SunlitLand] = {}

    def lacks(self, scene: Scene) -> bool:
        return shape_of(scene.terrain) in self.missing

    def sunlit(self, scene: Scene) -> SunlitLand | None:
        """The scene's land if it is ready. If not, it is on its way."""
        if self.lacks(scene):
            scene = scene.model_copy(update={"terrain": Terrain()})
        shape = shape_of(scene.terrain)
        key = shape, *shadow_angles(scene)
        if key in self._ready:
            self._ready[key] = self._ready.pop(key)  # the most recently wanted goes last
        elif not self.tasks and shape not in self.missing:
            label = f"Loading {Path(shape.file).name}" if shape.file else "Shaping the land"
            known = any(shape == other for other, *_ in self._ready)
            work = partial(self.lands.sunlit, scene)
            keep, lack = partial(self._keep, key), partial(self._lack, shape)
            self.start(Task("" if known else label, keep, lack, cancellable=bool(shape.file)), work)
        return self._ready.get(key)

    def start(self, task: Task, work: Callable[[Progress], object]) -> None:
        task.future = self._pool.submit(work, task.report)
        self.tasks.append(task)

    def poll(self) -> bool:
        """Finishes, on this thread, the oldest task if it is done."""
        if not (self.tasks and (future := self.tasks[0].future) and future.done()):
            return False
        task = self.tasks.pop(0)
        try:
            task.report(1.0)
            result = future.result()
        except Exception as error:
            task.fail(error)
        else:
            task.finish(result)
        return True

    def look_again(self) -> None:
        """Files may have changed, or come back."""
        self.missing.clear()
        self._ready = {key: land for key, land in self._ready.items() if not key[0].file}

    def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _keep(self, key: tuple[Terrain, float, float], sunlit: SunlitLand) -> None:
        same_land = [item for item in self._ready.items() if item[1].land is sunlit.land]
        self._ready, self.latest = dict([*same_land[-1:], (key, sunlit)]), sunlit

    def _lack(self, shape: Terrain, error: Exception) -> None:
        if not shape.file and isinstance(error, Cancelled):
            return
        self.missing.add(shape)  # or it would be tried again in every frame
        if not (shape.file and isinstance(error, FogviewerError)):
            raise error
        self.on_missing(error)
