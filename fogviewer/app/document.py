"""The scene being edited, where it came from, and its history."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from fogviewer.analysis.solver import Pin
from fogviewer.scene import Scene, storage
from fogviewer.scene.parameters import Camera

_HISTORY = 500


@dataclass(frozen=True)
class Source:
    name: str
    path: Path | None  # where Save writes; None for a built-in preset or a picture
    saved: Scene

    @classmethod
    def of(cls, path: Path) -> "Source":
        scene, path = Scene.load(path), path.absolute()
        own = path.suffix.lower() != ".png" and path not in storage.built_in_presets().values()
        return cls(path.stem, path if own else None, scene)


@dataclass(frozen=True)
class _Step:
    scene: Scene
    pins: tuple[Pin, ...]
    home: Camera | None  # set if the step placed the camera
    source: Source | None  # set if it opened another preset


class Document:
    def __init__(self, source: Source) -> None:
        self.source, self.scene = source, source.saved
        self.home = source.saved.camera  # where Home takes the camera
        self.pins: tuple[Pin, ...] = ()
        self.undos: list[_Step] = []
        self.redos: list[_Step] = []
        self._gesture: Hashable = None

    @property
    def unsaved(self) -> bool:
        """Looking round a built-in preset is not work to be lost; in a file of one's own, it is."""
        saved = self.source.saved
        return self.scene != (saved if self.source.path else _seen_from(saved, self.scene.camera))

    def edit(
        self, scene: Scene, gesture: Hashable = None, pins: tuple[Pin, ...] | None = None, places_camera: bool = False
    ) -> None:
        """Edits with the same gesture are one undo step, until `end_gesture`."""
        pins = self.pins if pins is None else pins
        if (scene, pins) != (self.scene, self.pins):
            if gesture is None or gesture != self._gesture:
                self._remember(_Step(self.scene, self.pins, self.home if places_camera else None, None))
            self.scene, self.pins, self._gesture = scene, pins, gesture
            self.home = scene.camera if places_camera else self.home

    def end_gesture(self) -> None:
        self._gesture = None

    def move_camera(self, camera: Camera) -> None:
        self.scene = _seen_from(self.scene, camera)

    def replace(self, scene: Scene, source: Source | None = None) -> None:
        """One undo step that places the camera too."""
        if scene != self.scene or source:
            self._remember(_Step(self.scene, self.pins, self.home, self.source if source else None))
            self.scene, self.pins, self.home, self.source = scene, (), scene.camera, source or self.source

    def save(self, path: Path) -> None:
        self.scene.save(path)
        self.source, self.home = Source(path.stem, path.absolute(), self.scene), self.scene.camera

    def undo(self) -> None:
        self._travel(self.undos, self.redos)

    def redo(self) -> None:
        self._travel(self.redos, self.undos)

    def _remember(self, step: _Step) -> None:
        self.undos = [*self.undos[1 - _HISTORY :], step]
        self.redos, self._gesture = [], None

    def _travel(self, stack: list[_Step], other: list[_Step]) -> None:
        if stack:
            step = stack.pop()
            other.append(_Step(self.scene, self.pins, step.home and self.home, step.source and self.source))
            self.scene = step.scene if step.home else _seen_from(step.scene, self.scene.camera)
            self.pins, self.home, self.source = step.pins, step.home or self.home, step.source or self.source
            self._gesture = None


def _seen_from(scene: Scene, camera: Camera) -> Scene:
    """The field of view is a setting like any other, so it stays."""
    return scene.model_copy(update={"camera": camera.model_copy(update={"fov": scene.camera.fov})})
