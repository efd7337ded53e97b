"""All the parts of the window's state, and the little that concerns several of them at once."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from fogviewer.analysis.probe import Spot
from fogviewer.app.state.dialogs import Dialogs
from fogviewer.app.state.document import Document, Source
from fogviewer.app.state.editor import Editor
from fogviewer.app.state.lamps import Torch
from fogviewer.app.state.loader import TerrainLoader
from fogviewer.app.state.moments import Moments
from fogviewer.app.state.outputs import Outputs
from fogviewer.app.state.pace import Pace
from fogviewer.app.state.recovery import Recovery
from fogviewer.app.state.reference import Reference
from fogviewer.app.state.status import Status
from fogviewer.app.state.thumbnails import Thumbnails
from fogviewer.app.state.tools import Eyedropper, Hand
from fogviewer.app.state.viewport import Comparison, Viewport
from fogviewer.errors import InputError
from fogviewer.render.gpu import Gpu
from fogviewer.scene import Scene, navigation, walking
from fogviewer.settings.camera import Size

_HIGHEST_FOR_FIGURES = 100  # m above the ground
_LONGEST_GUST = 0.25  # s that one frame may stand for, so that a stall is no jump


@dataclass
class Panel:
    shown: bool = True
    page: str = "Basics"
    showing: set[str] = field(default_factory=set)  # the lists whose rows are showing, such as volumes
    picking: str | None = None  # the key whose colour picker is open

    def turn_to(self, chosen: str) -> None:
        """To the page of a volume, a lamp, a model or a stop of the ramp, if one is chosen."""
        self.page = {"volumes": "Fog", "lamps": "Lamps", "models": "Land", "fog": "Style"}.get(
            chosen.partition(".")[0], self.page
        )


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
        self.moments, self.thumbnails = Moments(self.editor), Thumbnails(gpu)
        self.torch = Torch(self.editor)
        self._reference_file: str | None = None  # that was last loaded, or tried
        self.pending: list[Callable[[], object]] = []
        self.quitting = False
        self._played_until: float | None = None  # by the clock, while the wind blows

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def playing(self) -> bool:
        return self._played_until is not None

    @property
    def moving(self) -> bool:
        return self.playing or self.moments.playing

    @property
    def has_work(self) -> bool:
        """For when it is at rest."""
        return self.viewport.busy or self.lacks_thumbnails

    @property
    def lacks_thumbnails(self) -> bool:
        frame = self.viewport.frame
        return bool(frame and not self.moving and self.thumbnails.lacks(frame))

    def refine(self) -> bool:
        """One short step. Says whether the window needs drawing."""
        changed = self.viewport.work()
        self.take_thumbnail()
        return changed

    def take_thumbnail(self) -> None:
        if self.viewport.frame and self.viewport.main.sharp:
            self.thumbnails.take_awaited(self.viewport.frame, self.viewport.main.renderer)

    def draw_thumbnails(self) -> bool:
        if self.viewport.frame:
            self.thumbnails.draw_one(self.viewport.frame)
        return True

    def compare(self, comparison: Comparison | None) -> None:
        self.viewport.divider.comparison = comparison

    def stop_comparing(self) -> None:
        if self.viewport.divider.comparison:
            self.compare(None)
        else:
            self.editor.set({"reference.file": None})

    def use_reference(self, reference: Reference) -> None:
        self.editor.set({"reference.file": reference.file})
        self._reference_file = self.scene.reference.file
        self.viewport.show_reference(reference)
        self.compare(None)

    def _follow_reference(self) -> None:
        """It changes with undo, and with the preset."""
        if (file := self.scene.reference.file) != self._reference_file:
            self._reference_file = file
            self.viewport.show_reference(None)
            try:
                self.viewport.show_reference(Reference.load(Path(file)) if file else None)
            except InputError as error:
                self.status.say(f"The reference is not shown; drop it on the window to find it. {error}", warning=True)

    def toggle_playing(self) -> None:
        if not self.scene.feels_wind:
            self.status.say("The wind has nothing to carry. Raise Billows or Wisps.", warning=True)
        elif not self.scene.moves:
            self.status.say("There is no wind. Raise its speed.", warning=True)
        else:
            self._played_until = None if self.playing else time.perf_counter()
            return
        self.panel.page = "Fog"

    def toggle_figures(self) -> None:
        viewport = self.viewport
        if viewport.figures:
            viewport.figures = ()
        elif walking.clearance(self.scene.camera, self.editor.walker.ground) > _HIGHEST_FOR_FIGURES:
            self.status.say("Figures would be too small to see from here. Stand on the land first.", warning=True)
        elif viewport.frame:
            viewport.figures = walking.places_for_figures(self.scene.camera, viewport.frame.floor)

    def let_time_pass(self, now: float) -> None:
        if self.moments.playing:
            self._played_until = None  # The wind blows with them.
            self.moments.play(now) if not self.dialogs.top else self.moments.toggle_playing()
        elif self._played_until is not None and not self.dialogs.top:
            self.document.edit(self.scene.later(min(max(now - self._played_until, 0), _LONGEST_GUST)))
            self._played_until = now if self.scene.moves else None

    def later(self, action: Callable[[], object]) -> None:
        """Runs once the widgets are drawn, where a failure can be shown without leaving a window half made."""
        self.pending.append(action)

    def begin(self, scene: Scene, source: Source | None = None) -> None:
        """Goes to a scene that has its own camera, and perhaps other land."""
        self.document.replace(scene if source else scene.model_copy(update={"pins": ()}), source)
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
        self._follow_reference()
        if isinstance(self.hand.tool, Eyedropper) and not self.viewport.divider.reference:
            self.hand.tool = None
        return self.viewport.show(self.scene, size)
