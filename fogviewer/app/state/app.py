"""All the parts of the window's state, and the little that concerns several of them at once."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from fogviewer.analysis.probe import Spot
from fogviewer.app.state.dialogs import Dialogs
from fogviewer.app.state.document import Document, Source
from fogviewer.app.state.editor import Editor
from fogviewer.app.state.loader import TerrainLoader
from fogviewer.app.state.outputs import Outputs
from fogviewer.app.state.pace import Pace
from fogviewer.app.state.recovery import Recovery
from fogviewer.app.state.status import Status
from fogviewer.app.state.tools import Eyedropper, Hand
from fogviewer.app.state.viewport import Viewport
from fogviewer.render.gpu import Gpu
from fogviewer.scene import Scene, navigation, walking
from fogviewer.scene.camera import Size

_HIGHEST_FOR_FIGURES = 100  # m above the ground
_LONGEST_GUST = 0.25  # s that one frame may stand for, so that a stall is no jump


@dataclass
class Panel:
    shown: bool = True
    unfold: str = ""  # a section to open, once
    showing: set[str] = field(default_factory=set)  # the lists whose sections are open, such as volumes
    picking: str | None = None  # the key whose colour picker is open


@dataclass
class Inspector:
    probe_shown: bool = False
    section_shown: bool = False
    profile_shown: bool = False
    spot: Spot | None = None
    pinned: bool = False

    @property
    def follows_pointer(self) -> bool:
        return self.probe_shown or self.section_shown


class AppState:
    def __init__(self, gpu: Gpu, document: Document, loader: TerrainLoader) -> None:
        self.document, self.loader, self.recovery = document, loader, Recovery()
        self.status, self.dialogs = Status(), Dialogs()
        self.viewport = Viewport(gpu, loader)
        self.editor = Editor(gpu, document, self.status, lambda: self.viewport.frame)
        self.outputs = Outputs(gpu, self.status)
        self.panel, self.inspector, self.hand = Panel(), Inspector(), Hand()
        self.pending: list[Callable[[], object]] = []
        self.quitting = False
        self._played_until: float | None = None  # by the clock, while the wind blows

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def playing(self) -> bool:
        return self._played_until is not None

    def toggle_playing(self) -> None:
        if not self.scene.has_pattern:
            self.status.say("The wind has nothing to carry. Raise Billows or Wisps.", warning=True)
        elif not self.scene.wind.speed:
            self.status.say("There is no wind. Raise its speed.", warning=True)
        else:
            self._played_until = None if self.playing else time.perf_counter()
            return
        self.panel.unfold = "Form and wind"

    def toggle_figures(self) -> None:
        viewport = self.viewport
        if viewport.figures:
            viewport.figures = ()
        elif walking.clearance(self.scene.camera, self.editor.ground) > _HIGHEST_FOR_FIGURES:
            self.status.say("Figures would be too small to see from here. Stand on the land first.", warning=True)
        elif viewport.frame:
            viewport.figures = walking.places_for_figures(self.scene.camera, viewport.frame.floor)

    def let_wind_blow(self, now: float) -> None:
        if self._played_until is not None and not self.dialogs.top:
            self.document.edit(self.scene.later(min(max(now - self._played_until, 0), _LONGEST_GUST)))
            self._played_until = now if self.scene.has_pattern and self.scene.wind.speed else None

    def later(self, action: Callable[[], object]) -> None:
        """Runs once the widgets are drawn, where a failure can be shown without leaving a window half made."""
        self.pending.append(action)

    def begin(self, scene: Scene, source: Source | None = None) -> None:
        """Goes to a scene that has its own camera, and perhaps other land."""
        self.document.replace(scene, source)
        self.loader.look_again()
        self.status.clear()
        self.hand.chosen, self.viewport.figures = "", ()
        self.viewport.awaiting_land, self.inspector.spot, self.inspector.pinned = True, None, False

    def show(self, size: Size) -> Pace | None:
        """New land lifts an eye that it has buried, unless the two came together."""
        document, shown, sunlit = self.document, self.viewport.frame, self.loader.sunlit(self.scene)
        new_land = shown and sunlit and sunlit.land is not shown.sunlit.land
        if sunlit and new_land and not (self.viewport.awaiting_land or self.loader.lacks(self.scene)):
            self.viewport.figures = ()
            document.move_camera(navigation.unburied(self.scene.camera, sunlit.land.field.ground))
            document.home = navigation.unburied(document.home, sunlit.land.field.ground)
        if isinstance(self.hand.tool, Eyedropper) and not self.viewport.divider.reference:
            self.hand.tool = None
        return self.viewport.show(self.scene, size)
