"""The scene being edited, where it came from, and its history."""

import os
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from fogviewer.analysis.request import own_keys
from fogviewer.analysis.solver import Pin
from fogviewer.files import fingerprint
from fogviewer.scene import Scene, drift, storage
from fogviewer.scene.scene import FIELDS
from fogviewer.settings.parameters import Camera

_HISTORY = 500


@dataclass(frozen=True)
class Source:
    name: str
    path: Path | None  # where Save writes; None for a built-in preset or a picture
    saved: Scene
    fingerprint: str | None = None  # of that file, when it was last read or written here
    own: frozenset[str] = frozenset(FIELDS)  # the keys whose values the person chose

    @classmethod
    def of(cls, path: Path) -> "Source":
        writable = path.suffix.lower() != ".png" and not storage.is_built_in(path)
        small = writable and os.path.isfile(path) and path.stat().st_size <= storage.MAX_BYTES  # noqa: PTH113
        before_reading = fingerprint(path) if small else None
        return cls(path.stem, path.absolute() if writable else None, Scene.load(path), before_reading, own_keys(path))

    @property
    def changed_on_disk(self) -> bool:
        return bool(self.path and self.path.exists() and fingerprint(self.path) != self.fingerprint)


@dataclass(frozen=True)
class _Step:
    scene: Scene
    own: frozenset[str]
    home: Camera | None  # set if the step placed the camera
    source: Source | None  # set if it opened another preset


class Document:
    def __init__(self, source: Source) -> None:
        self.source, self.scene = source, source.saved
        self.home = source.saved.camera  # where Home takes the camera
        self.above: Camera | None = None  # the view that was left to walk or fly
        self.own = source.own  # Nothing changes these keys' values unasked.
        self.undos: list[_Step] = []
        self.redos: list[_Step] = []
        self._gesture: Hashable = None

    @property
    def pins(self) -> tuple[Pin, ...]:
        return tuple((pin.point, pin.hidden) for pin in self.scene.pins)

    @property
    def unsaved(self) -> bool:
        """Looking round a built-in preset, or playing it, is not work to be lost; in a file of one's own, it is."""
        saved = self.source.saved
        return self.scene != (saved if self.source.path else _seen_as(saved, self.scene))

    def edit(
        self,
        scene: Scene,
        gesture: Hashable = None,
        pins: tuple[Pin, ...] | None = None,
        places_camera: bool = False,
        own: frozenset[str] | None = None,
    ) -> None:
        """Edits with the same gesture are one undo step, until `end_gesture`. Unless `own` is given, every value that
        changes is the person's choice."""
        if pins is not None:
            scene = scene.changed({"pins": [{"point": point, "hidden": hidden} for point, hidden in pins]})
        if not places_camera:  # Moving the camera, or the time, is no step.
            self.scene = _seen_as(self.scene, scene)
        if scene != self.scene:
            if gesture is None or gesture != self._gesture:
                self._remember(self._step(self.home if places_camera else None, None))
            if own is None:
                own = self.own | {key for key in FIELDS.keys() - self.own if scene.get(key) != self.scene.get(key)}
            self.scene, self.own, self._gesture = scene, own, gesture
            self.home = scene.camera if places_camera else self.home

    def checkpoint(self) -> None:
        """Undo comes back to this scene and this camera, whatever follows."""
        self._remember(self._step(self.home, None))

    def end_gesture(self) -> None:
        self._gesture = None

    def move_camera(self, camera: Camera) -> None:
        self.scene = _seen_from(self.scene, camera)

    def go_home(self) -> None:
        self.move_camera(self.home)
        self.above = None

    def replace(self, scene: Scene, source: Source | None = None) -> None:
        """One undo step that places the camera too."""
        if scene != self.scene or source:
            self._remember(self._step(self.home, self.source if source else None))
            self.own = source.own if source else self.own
            self.scene, self.home, self.source = scene, scene.camera, source or self.source
            self.above = None

    def save(self, path: Path) -> None:
        self.scene.save(path)
        self.source = Source(path.stem, path.absolute(), self.scene, fingerprint(path))
        self.home, self.own = self.scene.camera, self.source.own

    def undo(self) -> None:
        self._travel(self.undos, self.redos)

    def redo(self) -> None:
        self._travel(self.redos, self.undos)

    def _step(self, home: Camera | None, source: Source | None) -> _Step:
        return _Step(self.scene, self.own, home, source)

    def _remember(self, step: _Step) -> None:
        self.undos = [*self.undos[1 - _HISTORY :], step]
        self.redos, self._gesture = [], None

    def _travel(self, stack: list[_Step], other: list[_Step]) -> None:
        if stack:
            step = stack.pop()
            other.append(self._step(step.home and self.home, step.source and self.source))
            self.scene = step.scene if step.home else _seen_as(step.scene, self.scene)
            self.home, self.source = step.home or self.home, step.source or self.source
            self.own, self._gesture = step.own, None


def _seen_as(scene: Scene, other: Scene) -> Scene:
    """From the other's place, at its time, and with the fog drifted as far."""
    return drift.in_place_of(_seen_from(scene, other.camera), other)


def _seen_from(scene: Scene, camera: Camera) -> Scene:
    """The field of view is a setting like any other, so it stays."""
    return scene.with_camera(camera.model_copy(update={"fov": scene.camera.fov}))
