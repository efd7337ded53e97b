"""Building land on another thread, so that the window never waits for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from fogviewer.errors import FogviewerError
from fogviewer.scene import Scene
from fogviewer.scene.lands import Lands
from fogviewer.scene.light import shadow_angles
from fogviewer.settings.parameters import Terrain
from fogviewer.terrain.land import SunlitLand, shape_of
from fogviewer.terrain.reading import Progress

_Key = tuple[
    Terrain, float, float, object
]  # the land's shape, the sun's angles, and what matters of the models and the image


class Cancelled(FogviewerError):
    pass


def unless_cancelled(error: Exception) -> None:
    if not isinstance(error, Cancelled):
        raise error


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
        self.on_missing_part: Callable[[str, Exception], object] = lambda *_: None
        self._lost: set[str] = set()  # models and images that it has been told of
        self._given_up: set[str] = set()  # and those whose loading was cancelled
        self._loaded: set[str] = set()  # and those of the latest land
        self._pool = ThreadPoolExecutor(1)
        self._ready: dict[_Key, SunlitLand] = {}

    def lacks(self, scene: Scene) -> bool:
        return shape_of(scene.terrain) in self.missing

    def sunlit(self, scene: Scene) -> SunlitLand | None:
        """The scene's land if it is ready. If not, it is on its way."""
        if self.lacks(scene):
            scene = scene.model_copy(update={"terrain": Terrain()})
        scene = scene.model_copy(
            update={"models": tuple(one for one in scene.models if one.file not in self._given_up)}
        )
        terrain = scene.terrain
        if terrain.image in self._given_up:
            scene = scene.model_copy(update={"terrain": (terrain := terrain.model_copy(update={"image": None}))})
        if scene.sky.image in self._given_up:
            scene = scene.model_copy(update={"sky": scene.sky.model_copy(update={"image": None})})
        shape, files = shape_of(terrain), tuple(scene.links[len(terrain.files) :])
        # Where the models stand matters only to what stands in for hidden land.
        key = shape, *shadow_angles(scene), files and (files, terrain.image_bands if shape.visible else scene.models)
        if key in self._ready:
            self._ready[key] = self._ready.pop(key)  # the most recently wanted goes last
        elif not self.tasks and shape not in self.missing:
            label = f"Loading {shape.name}" if shape.file else "Shaping the land"
            known = any(shape == other for other, *_ in self._ready)
            new = [file for file, _ in files if file not in self._loaded]
            label, known = (f"Loading {Path(new[0]).name}", False) if new else (label, known or not shape.visible)
            work = partial(self.lands.sunlit, scene, lenient=True)
            keep, lack = partial(self._keep, key, scene), partial(self._lack, shape, new)
            self.start(Task("" if known else label, keep, lack, cancellable=bool(shape.file or new)), work)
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
        self._lost.clear()
        self._given_up.clear()
        self._ready = {key: land for key, land in self._ready.items() if not (key[0].file or key[3])}

    def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _keep(self, key: _Key, scene: Scene, sunlit: SunlitLand) -> None:
        same_land = [item for item in self._ready.items() if item[1].land is sunlit.land]
        self._ready, self.latest = dict([*same_land[-1:], (key, sunlit)]), sunlit
        images = {scene.terrain.image: sunlit.drape, scene.sky.image: sunlit.sky}
        parts = {**sunlit.meshes, **{file: found for file, found in images.items() if file}}
        self._loaded = set(parts)
        for file, found in parts.items():
            if isinstance(found, Exception) and file not in self._lost:
                self._lost.add(file)
                self.on_missing_part(file, found)

    def _lack(self, shape: Terrain, parts: list[str], error: Exception) -> None:
        if parts and isinstance(error, Cancelled):
            self._given_up.update(parts)
            return
        if not shape.file and isinstance(error, Cancelled):
            return
        self.missing.add(shape)  # or it would be tried again in every frame
        if not (shape.file and isinstance(error, FogviewerError)):
            raise error
        self.on_missing(error)
