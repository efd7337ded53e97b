"""The edits that controls and tools make. A value that will not do is said in the status line, and changes nothing."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from fogviewer.analysis import framing, staging
from fogviewer.analysis.matching import NEAR_ENOUGH, sky_to_show
from fogviewer.analysis.request import own_keys
from fogviewer.analysis.solver import Pin, solve
from fogviewer.app.state.document import Document
from fogviewer.app.state.status import Status
from fogviewer.errors import InputError
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, extinction, trace
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene, drift, timeline, walking
from fogviewer.scene.scene import LOOK_KEYS
from fogviewer.settings.parameters import LN_100, MAX_PINS, MAX_VOLUMES, VOLUME_SIDES, Camera
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.reading import Elevation

_AGAINST_PINS = ("haze.", "fog.start_distance", "fog.max_opacity", "volumes")  # what can stand in their way


def _two_digits(value: float) -> float:
    return float(f"{value:.2g}")


class Editor:
    def __init__(self, gpu: Gpu, document: Document, status: Status, frame: Callable[[], Frame | None]) -> None:
        self.document, self.status, self._gpu, self._frame = document, status, gpu, frame
        self._shore = 0.0  # the elevation at which the ground last rose through the fog's base
        self._solved_for: object = None  # the fog that the pins last gave, and those pins
        self._pin_problem = ""
        self._fit_offered_for: object = None  # the air and the land that were left unfitted

    @property
    def scene(self) -> Scene:
        return self.document.scene

    def set(self, changes: Mapping[str, Any]) -> None:
        with self._refusing():
            scene = self.scene.changed(changes)
            if changes.keys() <= set(drift.BLOWING):
                scene = drift.continued(scene, self.scene)
            if self._follows_pins and all(key.startswith(_AGAINST_PINS) for key in changes):
                scene = self._solved(scene, self.document.pins)
            self.document.edit(scene, gesture=tuple(changes))
            self.status.clear()

    def match_sky(self, key: str, wanted: str) -> None:
        """So that the picture shows that colour, and not only the sky behind the fog."""
        if frame := self._frame():
            colors, miss = sky_to_show(Renderer(self._gpu), replace(frame, scene=self.scene), key, wanted)
            self.set({**colors, "sky.follow_sun": False})
            if miss > NEAR_ENOUGH:
                self.status.say(f"Fog, haze, glow or clouds keep the sky {miss:.0f} levels from that colour.")

    @property
    def first_person(self) -> bool:
        """On foot or in flight, and not in orbit."""
        return self.document.above is not None or walking.is_standing(self.scene.camera, self.ground)

    def stand(self, point: np.ndarray) -> None:
        floor = partial(self._floor, below=point[1] + 0.3)
        self._leave_orbit(walking.standing_at(self.scene.camera, point[0], point[2], floor))

    def go_to(self, places: Mapping[str, Any]) -> None:
        """For camera.stand and camera.face."""
        with self._refusing():
            camera = self.scene.changed(places).camera
            self._leave_orbit(camera) if "camera.stand" in places else self.document.move_camera(camera)

    def walk(self, ahead: float, right: float, up: float) -> None:
        """For so many seconds in each way."""
        self._leave_orbit(walking.moved(self.scene.camera, ahead, right, up, self.ground))

    def return_above(self) -> None:
        self.document.move_camera(self.document.above or walking.from_above(self.scene.camera, self.ground))
        self.document.above = None

    def _leave_orbit(self, camera: Camera) -> None:
        if not self.document.above:
            standing = self.first_person  # as in a preset that was saved on foot
            self.document.above = walking.from_above(self.scene.camera, self.ground) if standing else self.scene.camera
        self.document.move_camera(camera)

    def ground(self, x: float, z: float) -> float:
        """What could be walked on there, from the eye's height."""
        return self._floor(x, z, self.scene.camera.position[1] - walking.STANDING + walking.STEP)

    def _floor(self, x: float, z: float, below: float) -> float:
        return frame.floor(x, z, below) if (frame := self._frame()) else -math.inf

    def _land(self) -> Heightfield | None:
        return frame.field if (frame := self._frame()) else None

    def take_look(self, preset: Path) -> None:
        own = self.document.own - LOOK_KEYS | own_keys(preset) & LOOK_KEYS
        self.document.edit(drift.continued(self.scene.with_look(Scene.load(preset)), self.scene), own=own)

    def flood(self, top: float, frame: Frame) -> None:
        """A sea of fog whose soft top ends at this height."""
        fog, (lowest, highest) = self.scene.fog, frame.elevations
        top *= 1 - fog.follow_ground
        softness = max(round(0.05 * (highest - lowest)), 1)
        if fog.constant_below_base and fog.height < 3 * softness:  # It is a sea already, and keeps its look.
            self.set({"fog.base_height": top - fog.height})
        else:
            sea = {"fog.base_height": top - softness, "fog.falloff": LN_100 / softness, "fog.constant_below_base": True}
            self.set(sea if "fog.density" in self.document.own else sea | {"fog.visibility": 4 * softness})

    def follow_ground(self, share: float, lowest: float) -> None:
        """The base moves too, so that the fog keeps its shore. Otherwise a sea would rise over every summit."""
        fog = self.scene.fog
        if fog.follow_ground < 1:
            self._shore = fog.base_height / (1 - fog.follow_ground)
        base = round((1 - share) * max(self._shore, lowest if fog.follow_ground == 1 else self._shore), 3)
        self.set({"fog.follow_ground": share, "fog.base_height": base})

    def add_volume(self, point: np.ndarray, clearing: bool) -> str | None:
        """At a point of the land, and of a size that suits its distance. Gives its key."""
        scene, index = self.scene, len(self.scene.volumes)
        if index == MAX_VOLUMES:
            self.status.say(f"There can be {MAX_VOLUMES} volumes. Remove one first.", warning=True)
            return None
        width = max(0.3 * math.dist(point, scene.camera.position), 2)
        size = np.clip([width, scene.terrain.elevation(width) * (1 if clearing else 0.35), width], *VOLUME_SIDES)
        around = max(extinction(self._gpu, scene, point[None], self._land())[0], scene.fog.density, 1e-3)
        volume = {
            "position": np.round([point[0], scene.terrain.elevation(point[1]), point[2]], 1).tolist(),
            "size": [_two_digits(side) for side in size],
            "density": _two_digits(-min(3 * around, 10) if clearing else min(20 / width, 10)),
            "softness": 0.5 if clearing else 0.9,
        }
        self.set({f"volumes.{index}": volume})
        return f"volumes.{index}" if len(self.scene.volumes) > index else None

    def exaggerate(self, factor: float) -> None:
        """The camera rises with the land, so that the view keeps its subject."""
        with self._refusing():
            old, scene = self.scene.terrain, self.scene.changed({"terrain.exaggeration": factor})
            moved = timeline.with_cameras_moved(scene, (1, factor / old.exaggeration, 1))
            self.document.edit(moved, gesture="exaggeration", pins=(), places_camera=True)

    def rescale(self, elevation: Elevation, key: str, value: float) -> None:
        """Gives a file its true size. The camera and untouched fog keep their places on the land."""
        with self._refusing():
            moved, own = self.scene.changed({key: value}), self.document.own
            moved = framing.rescaled(moved, elevation.scale(self.scene.terrain), elevation.scale(moved.terrain), own)
            self.document.edit(moved, gesture=key, pins=(), places_camera=True, own=own)
            self.offer_fit()

    @property
    def offers_fit(self) -> bool:
        return self._fit_offered_for == self._air_and_land

    def offer_fit(self) -> None:
        """If the fog is the person's. The offer stands until the air or the land changes."""
        if framing.has_own_fog(self.document.own):
            self._fit_offered_for = self._air_and_land

    def fit_fog_to_land(self, frame: Frame | None) -> None:
        if frame:
            fitted = staging.with_fitted_fog(self.scene, frame.field, frame.models)
            self.document.edit(fitted, own=self.document.own - framing.FITTED_KEYS)

    @property
    def pin_problem(self) -> str:
        return self._pin_problem if self._follows_pins else ""

    def hidden(self, points: np.ndarray) -> np.ndarray:
        return 1 - trace(self._gpu, self.scene, Rays.to(points, self.scene, self._land())).green

    def add_pin(self, point: np.ndarray) -> None:
        """It starts out asking for what is already so, and changes nothing until it is moved."""
        if len(self.document.pins) >= MAX_PINS:
            self.status.say(f"There can be {MAX_PINS} pins. Remove one first.", warning=True)
        else:
            share = min(round(float(self.hidden(point[None])[0]), 2), 0.99)
            self.document.edit(self.scene, pins=(*self.document.pins, (tuple(point.tolist()), share)))

    def set_pin(self, index: int, share: float) -> None:
        pins = self.document.pins
        pins = (*pins[:index], (pins[index][0], 0.99 if share == 1 else share), *pins[index + 1 :])  # No fog hides all.
        with self._refusing():
            self.document.edit(self._solved(self.scene, pins), gesture="pins", pins=pins)

    def remove_pins(self, first: int = 0, count: int = MAX_PINS) -> None:
        pins = self.document.pins
        self.document.edit(self.scene, pins=pins[:first] + pins[first + count :])

    @property
    def _air_and_land(self) -> object:
        return self.scene.fog, self.scene.haze, self.scene.terrain

    @property
    def _follows_pins(self) -> bool:
        """Not once the fog has been set by hand."""
        return self._solved_for == (self.scene.fog, self.document.pins)

    def _solved(self, scene: Scene, pins: tuple[Pin, ...]) -> Scene:
        fit = solve(self._gpu, scene, pins, self._land())
        self._solved_for, self._pin_problem = (fit.scene.fog, pins), fit.problem
        return fit.scene

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.status.say(str(error), warning=True)
