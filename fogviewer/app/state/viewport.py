"""What the window shows of the scene: the main picture, and another look or a photograph to compare it with."""

import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fogviewer.analysis.diagnosis import diagnose, view_rays
from fogviewer.analysis.probe import AirAtEye, Spot
from fogviewer.app.state import pausing
from fogviewer.app.state.features import with_features_of
from fogviewer.app.state.loader import TerrainLoader
from fogviewer.app.state.pace import Pace, Quality
from fogviewer.app.state.progressive import ProgressiveView
from fogviewer.app.state.reference import Reference
from fogviewer.render.compiler import BackgroundCompiler, Compiling
from fogviewer.render.frame import Frame, without_fog
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays
from fogviewer.render.screen import Texture
from fogviewer.scene import Scene, drift
from fogviewer.settings.camera import Size
from fogviewer.settings.parameters import Point

_SETTLE = 0.15  # s of stillness before refining starts
_MEASURE_VISIBILITY_EVERY = 0.4  # s, while things move. Reading a number back makes the processor wait for the GPU.
_POLL = 0.02  # s between looks at the compiler
_DENSE = 4e6  # pixels


@dataclass(frozen=True)
class Comparison:
    """The left of the divider, worked out from the scene on the right so that both share a camera."""

    left: Callable[[Scene], Scene]
    labels: Callable[[Scene], tuple[str, str]]
    hint: str = "Drag the divider. Edits change the right side."

    @classmethod
    def held(cls, look: Scene, labels: tuple[str, str] = ("A: held", "B: editing")) -> "Comparison":
        def left(scene: Scene) -> Scene:
            return drift.in_place_of(
                scene.with_look(look).model_copy(update={"volumes": look.volumes, "lamps": look.lamps}), scene
            )

        return cls(left, lambda _: labels)


def _other_model(scene: Scene) -> str:
    return "integrated" if scene.fog.model == "surface" else "surface"


def _only_the_air_differs(before: Scene, scene: Scene) -> bool:
    """As when a slider of the fog is dragged, or the wind blows. But wind and time also move water."""
    glow = {name: getattr(scene.sun, name) for name in ("glow_strength", "glow_exponent", "shaft_darkness")}
    air = {name: getattr(scene, name) for name in ("fog", "haze", "volumes", "pins")}
    air |= {
        "sun": before.sun.model_copy(update=glow),
        "render": before.render.model_copy(update={"exposure": scene.render.exposure}),
    }
    air |= {"wind": scene.wind, "time": scene.time} if scene.water.level is None else {}
    return before.fog.lighting == scene.fog.lighting and before.model_copy(update=air) == scene


AGAINST_NO_FOG = Comparison(without_fog, lambda _: ("No fog", "Fog"), "Drag the divider.")
AGAINST_OTHER_MODEL = Comparison(
    lambda scene: scene.changed({"fog.model": _other_model(scene)}),
    lambda scene: (f"{_other_model(scene).title()} fog", f"{scene.fog.model.title()} fog"),
    "Surface fog tints the ground by its height alone. Orbit down into the fog: only integrated fog fills the air.",
)
AGAINST_OTHER_LIGHTING = Comparison(
    lambda scene: scene.changed({"fog.lighting": "picked" if scene.fog.lit else "lit"}),
    lambda scene: ("Picked", "Lit") if scene.fog.lit else ("Lit", "Picked"),
    "Drag the divider. Move the sun to see lit fog follow it.",
)


@dataclass
class Divider:
    """What lies left of it: one thing at a time."""

    comparison: Comparison | None = None
    loaded: Reference | None = None  # the scene's, which shows whenever nothing else is compared
    reference_texture: Texture | None = None
    reference_inset: bool = True
    place: float = 0.5  # across the picture

    @property
    def reference(self) -> Reference | None:
        return None if self.comparison else self.loaded


class Viewport:
    def __init__(self, gpu: Gpu, loader: TerrainLoader) -> None:
        self.gpu, self._loader = gpu, loader
        gpu.stable_switches, gpu.between_draws = True, pausing.pause_if_due
        self.compiler = BackgroundCompiler(gpu, pausing.wait)
        self.awaiting_programs = False  # The picture lacks some feature meanwhile.
        self.main = ProgressiveView(gpu)
        self.left: ProgressiveView | None = None
        self.divider = Divider()
        self.view = "color"
        self.contour: float | None = None  # an elevation, while it is being dragged
        self.figures: tuple[Point, ...] = ()
        self.diagnosis = ""
        self.air_at_eye: AirAtEye | None = None
        self.awaiting_land = True  # The old picture stays up, rather than a new camera on the old land.
        self._paces: dict[object, Pace] = {}
        self._changed_at = 0.0
        self._visibility_measured_at = math.inf
        self._diagnosed: Frame | None = None

    @property
    def frame(self) -> Frame | None:
        return self.main.frame

    @property
    def busy(self) -> bool:
        undiagnosed = self.main.sharp and self.frame is not self._diagnosed
        return (
            self.compiler.busy
            or self.awaiting_programs
            or undiagnosed
            or any(view and view.refining for view in (self.main, self.left))
        )

    @property
    def wait(self) -> float:
        """Seconds until `work` has something to do."""
        return max(_POLL * self.compiler.busy, self._changed_at + _SETTLE - time.perf_counter(), 0)

    @property
    def settling(self) -> bool:
        """Whether the picture has only just changed."""
        return time.perf_counter() < self._changed_at + _SETTLE

    def show_reference(self, reference: Reference | None) -> None:
        self.divider.loaded = reference
        self.divider.reference_texture = self.gpu.texture(reference.pixels) if reference else None

    def show(self, scene: Scene, size: Size) -> Pace | None:
        """Previews whatever has changed. If anything did, gives the pace that it went by."""
        drawn, self.awaiting_programs = None, False
        try:
            drawn = self._preview(scene, size)
        except Compiling:
            self.awaiting_programs = True
        if self.awaiting_programs and self.frame:  # A drag goes on meanwhile, without the feature that it turned on.
            with contextlib.suppress(Compiling):
                if (nearest := with_features_of(self.frame.scene, scene)) != self.frame.scene:
                    drawn = self._preview(nearest, size)
        self.compiler.in_background = self.frame is not None
        if drawn:
            self._changed_at = time.perf_counter()
        if drawn and self.frame and self._changed_at > self._visibility_measured_at + _MEASURE_VISIBILITY_EVERY:
            with contextlib.suppress(Compiling):
                self._measure_eye_visibility(self.frame)
        return drawn

    def _preview(self, scene: Scene, size: Size) -> Pace | None:
        comparison = self.divider.comparison
        self.left = (self.left or ProgressiveView(self.gpu)) if comparison else None
        wanted = [(self.main, scene), *([(self.left, comparison.left(scene))] if self.left and comparison else [])]
        drawn, paces = False, [self._pace(scene, len(wanted), keeps_surfaces=False)]
        if self._has_the_surfaces_of(scene, size):
            paces.insert(0, self._pace(scene, len(wanted), keeps_surfaces=True))
        contour = None if self.contour is None else scene.terrain.world_height(self.contour)
        for view, look in wanted:
            sunlit = self._loader.sunlit(look)
            if sunlit:
                self.awaiting_land = False
            elif not self.awaiting_land:
                sunlit = self._loader.latest  # Until the new shadows or shape are ready, the last ones will do.
            frame = sunlit and Frame(look, sunlit, size, self.view, figures=self.figures)
            while frame:
                try:
                    # Small pixels need no more than one sample.
                    preview = paces[0].preview._replace(samples=1) if math.prod(size) > _DENSE else paces[0].preview
                    drawn |= view.show(frame, contour, preview)
                    break
                except Compiling:  # Until the surfaces can be kept, they are drawn afresh.
                    del paces[0]
                    if not paces:
                        raise
        return paces[0] if drawn else None

    def _has_the_surfaces_of(self, scene: Scene, size: Size) -> bool:
        """New land or shadows may have arrived although the scene is the same."""
        if not (last := self.frame) or (last.size, last.view, last.figures) != (size, self.view, self.figures):
            return False
        return last.sunlit is self._loader.sunlit(scene) and _only_the_air_differs(last.scene, scene)

    def _pace(self, scene: Scene, views: int, keeps_surfaces: bool) -> Pace:
        """Scenes that cost about the same share one."""
        has_things = scene.has_things
        lists = bool(scene.volumes), bool(scene.lamps)
        kind = keeps_surfaces, views, scene.sun.shafts, scene.fog.lit, scene.has_form, has_things, *lists
        first = 1 if not self.gpu.profile.on_processor else 0.22 if keeps_surfaces else 0.3 if has_things else 0.45
        return self._paces.setdefault(kind, Pace(Quality(first), keeps_surfaces))

    def _measure_eye_visibility(self, frame: Frame) -> None:
        self.air_at_eye, self._visibility_measured_at = AirAtEye.of(self.gpu, frame), time.perf_counter()

    def work(self) -> bool:
        """One short step of what is done at rest. Says whether the window needs drawing."""
        if self.wait or not (frame := self.frame):
            return False
        if self.awaiting_programs:
            return True
        # The picture comes first, since the tools' programs may have to be compiled.
        if frame is not self._diagnosed and self.main.sharp:
            before, self._diagnosed = (self.diagnosis, self.air_at_eye), frame
            try:
                self._measure_eye_visibility(frame)
                self.diagnosis = diagnose(self.gpu, frame.scene, frame.field, self.rays(frame))
            except Compiling:
                self._diagnosed = None
            return (self.diagnosis, self.air_at_eye) != before
        self.gpu.programs.release_unused()
        return any([view.refine() for view in (self.main, self.left) if view])  # noqa: C419 (both must take a step)

    def rays(self, frame: Frame) -> Rays:
        return view_rays(self.main.renderer, frame)

    def spot(self, frame: Frame, across: float, down: float) -> Spot:
        """What shows at a place in the picture, given in shares of its width and height."""
        column, row = np.clip(np.multiply((across, down), frame.size), 0, np.subtract(frame.size, 1)).astype(int)
        return Spot.at_pixel(frame, self.main.renderer.distances(frame), column, row)

    def ground(self, x: float, z: float) -> float:
        return max(self.frame.field.ground(x, z), self.frame.scene.water_height) if self.frame else -np.inf
