"""Everything that the parts of the window share."""

import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

from fogviewer.analysis.probe import Spot
from fogviewer.analysis.solver import Pin, solve
from fogviewer.app.document import Document
from fogviewer.app.recovery import Recovery
from fogviewer.app.reference import Reference
from fogviewer.app.stage import Comparison, Stage
from fogviewer.app.supply import LandSupply
from fogviewer.errors import InputError
from fogviewer.output.stills import Job
from fogviewer.render.canvas import Canvas
from fogviewer.render.gpu import Gpu
from fogviewer.scene import Scene, navigation
from fogviewer.scene.camera import Size
from fogviewer.terrain.land import Land, shape_of

_MESSAGE_SECONDS = 7
_AGAINST_PINS = ("haze.", "fog.start_distance", "fog.max_opacity")  # what can stand in their way


class Dialog(Protocol):
    title: str

    def draw(self) -> bool:
        """Draws its contents, and says whether it stays open."""


@dataclass
class Output:
    """A picture or film that is being written."""

    label: str
    job: Job
    done: float = 0.0
    began: float = field(default_factory=time.perf_counter)


class Studio:
    def __init__(self, gpu: Gpu, document: Document, supply: LandSupply) -> None:
        self.gpu, self.document, self.supply = gpu, document, supply
        self.stage = Stage(gpu, supply)
        self.recovery = Recovery()
        self.dialogs: list[Dialog] = []  # the last is on top
        self.dialog_shown: Dialog | None = None
        self.actions: list[Callable[[], object]] = []
        self.outputs: list[Output] = []  # The first is being written, and the rest wait.
        self.failed_places: set[object] = set()
        self.quitting = False

        self.show_panel = True
        self.unfold = ""  # a section of the panel to open
        self.picking: str | None = None  # the key whose colour picker is open
        self.show_section = False
        self.show_profile = False
        self.probing = False
        self.probed: Spot | None = None
        self.probe_pinned = False
        self.tool: str | None = None  # what a click in the picture does: "pin", or the key that it sets
        self.dragging = False  # the press in the picture has gone too far to be a click
        self.folder: Path | None = None  # of the last file that was opened
        self.export_target = "glsl"
        self.contour: float | None = None  # a world height, while it is being dragged
        self.pin_problem: tuple[object, str] = (None, "")  # with the fog that it was said of

        self.fit_offered: object = None  # the fog and the land that were left unfitted
        self._land: Land | None = None

        self.reference: Reference | None = None
        self.reference_canvas = Canvas(gpu)
        self.reference_beside = True
        self.divider = 0.5

        self.message, self.message_is_warning, self.message_until = "", False, 0.0

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def output(self) -> Output | None:
        return self.outputs[0] if self.outputs else None

    @property
    def offers_fit(self) -> bool:
        return self.fit_offered == (self.scene.fog, self.scene.haze, self.scene.terrain)

    def offer_fit(self) -> None:
        self.fit_offered = self.scene.fog, self.scene.haze, self.scene.terrain

    def show(self, size: Size) -> None:
        """New land lifts an eye that it has buried, unless the two came together."""
        sunlit = self.supply.sunlit(self.scene)
        if sunlit and sunlit.land is not self._land:
            self._land, document = sunlit.land, self.document
            if not (self.stage.awaiting_land or self.terrain_is_missing):
                document.move_camera(navigation.unburied(self.scene.camera, self._land.field.ground))
                document.home = navigation.unburied(document.home, self._land.field.ground)
        self.stage.show(self.scene, size, self.contour)

    @property
    def terrain_is_missing(self) -> bool:
        return shape_of(self.scene.terrain) in self.supply.missing

    def later(self, action: Callable[[], object]) -> None:
        """Runs once the widgets are drawn, where a failure can be shown without leaving a window half made."""
        self.actions.append(action)

    def say(self, message: str, warning: bool = False) -> None:
        self.message, self.message_is_warning = message, warning
        self.message_until = time.perf_counter() + _MESSAGE_SECONDS

    def edit(self, changes: Mapping[str, Any]) -> None:
        try:
            scene, pins = self.scene.changed(changes), self.document.pins
            follows_pins = pins and self.pin_problem[0] == (self.scene.fog, pins)  # not if it was set by hand since
            if follows_pins and all(key.startswith(_AGAINST_PINS) for key in changes):
                scene = self._solved(scene, pins)
            self.document.edit(scene, gesture=tuple(changes))
            self.message = ""
        except InputError as error:
            self.say(str(error), warning=True)

    def compare(self, comparison: Comparison | None) -> None:
        """The left of the divider shows one thing at a time, so this also closes the reference."""
        self.stage.comparison, self.reference = comparison, None
        self.reference_canvas.release()
        if self.tool and self.tool.endswith("color"):
            self.tool = None

    def fit(self, pins: tuple[Pin, ...]) -> None:
        try:
            self.document.edit(self._solved(self.scene, pins), gesture="pins", pins=pins)
        except InputError as error:
            self.say(str(error), warning=True)

    def _solved(self, scene: Scene, pins: tuple[Pin, ...]) -> Scene:
        fit = solve(self.gpu, scene, pins)
        self.pin_problem = (fit.scene.fog, pins), fit.problem
        return fit.scene
