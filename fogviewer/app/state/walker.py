"""Standing, walking and flying, and the way back to the orbit."""

import math
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np

from fogviewer.analysis.mapping import map_view
from fogviewer.app.state.document import Document
from fogviewer.app.state.status import Status
from fogviewer.render.frame import Frame
from fogviewer.scene import walking
from fogviewer.settings.parameters import Camera


class Walker:
    def __init__(self, document: Document, status: Status, frame: Callable[[], Frame | None]) -> None:
        self._document, self._status, self._frame = document, status, frame

    @property
    def first_person(self) -> bool:
        """On foot or in flight, and not in orbit."""
        return self._document.above is not None or walking.is_standing(self._document.scene.camera, self.ground)

    def stand(self, point: np.ndarray) -> None:
        floor = partial(self._floor, below=point[1] + 0.3)
        camera, frame = walking.standing_at(self._document.scene.camera, point[0], point[2], floor), self._frame()
        if frame and not self.first_person:
            camera = walking.facing_the_view(camera, frame.field, frame.floor if frame.models else None)
        self._leave_orbit(camera)

    def go_to(self, places: Mapping[str, Any]) -> None:
        """For camera.stand and camera.face."""
        with self._status.refusing():
            camera = self._document.scene.changed(places).camera
            self._leave_orbit(camera) if "camera.stand" in places else self._document.move_camera(camera)

    def walk(self, ahead: float, right: float, up: float) -> None:
        """For so many seconds in each way."""
        self._leave_orbit(walking.moved(self._document.scene.camera, ahead, right, up, self.ground))

    def return_above(self) -> None:
        self._document.move_camera(self._document.above or walking.from_above(self._document.scene.camera, self.ground))
        self._document.above = None

    def show_map(self) -> None:
        if frame := self._frame():
            self._document.move_camera(map_view(frame.field, frame.size[0] / frame.size[1], frame.scene.camera.fov))
            self._document.above = None

    def _leave_orbit(self, camera: Camera) -> None:
        if not self._document.above:
            standing = self.first_person  # as in a preset that was saved on foot
            self._document.above = (
                walking.from_above(self._document.scene.camera, self.ground)
                if standing
                else self._document.scene.camera
            )
        self._document.move_camera(camera)

    def ground(self, x: float, z: float) -> float:
        """What could be walked on there, from the eye's height."""
        return self._floor(x, z, self._document.scene.camera.position[1] - walking.STANDING + walking.STEP)

    def _floor(self, x: float, z: float, below: float) -> float:
        return frame.floor(x, z, below) if (frame := self._frame()) else -math.inf
