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
from fogviewer.scene import Scene
from fogviewer.terrain.land import shape_of

_MESSAGE_SECONDS = 7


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
        self.output: Output | None = None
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

        self.reference: Reference | None = None
        self.reference_canvas = Canvas(gpu)
        self.reference_beside = True
        self.divider = 0.5

        self.message, self.message_is_warning, self.message_until = "", False, 0.0

    @property
    def scene(self) -> Scene:
        return self.document.scene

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
            self.document.edit(self.scene.changed(changes), gesture=tuple(changes))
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
            fit = solve(self.gpu, self.scene, pins)
        except InputError as error:
            self.say(str(error), warning=True)
        else:
            self.document.edit(fit.scene, gesture="pins", pins=pins)
            self.pin_problem = (fit.scene.fog, pins), fit.problem
