"""What goes into an export and what comes out, and the losses that several targets share."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from fogviewer.analysis.picking import nearest_picked
from fogviewer.render.air import EngineScene, Quirks
from fogviewer.render.frame import Frame
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene
from fogviewer.scene.fog_light import brightest_height
from fogviewer.scene.moments import Moment
from fogviewer.scene.scene import SMOOTH, limits
from fogviewer.scene.storage import readable_json
from fogviewer.scene.style import PLAIN_COLOR
from fogviewer.terrain.heightfield import Heightfield

Setting = tuple[str, str, Any]  # property name, the editor's label, value


UNITS = {"m": ("metres", 1.0), "cm": ("centimetres", 0.01), "km": ("kilometres", 1000.0), "ft": ("feet", 0.3048)}
UP_AXES = {"y": ("east", "up", "south"), "z": ("east", "north", "up")}
_WAYS = {"east": (1, 0, 0), "up": (0, 1, 0), "south": (0, 0, 1), "north": (0, 0, -1)}


@dataclass(frozen=True)
class Space:
    """A project's world."""

    unit: str = "m"
    ways: tuple[str, ...] = UP_AXES["y"]  # that its X, Y and Z point

    def __str__(self) -> str:
        return "{}, with X {}, Y {} and Z {}".format(UNITS[self.unit][0], *self.ways)

    def with_axes(self, *ways: str) -> "Space":
        return replace(self, ways=ways)

    @property
    def metres(self) -> float:
        return UNITS[self.unit][1]

    @property
    def axes(self) -> np.ndarray:
        """Times one of our vectors, it gives theirs."""
        return np.array([_WAYS[way] for way in self.ways], float)

    def place(self, point: tuple[float, float, float]) -> np.ndarray:
        return self.axes @ point / self.metres


@dataclass(frozen=True)
class Subject:
    name: str
    scene: Scene
    land: Heightfield
    space: Space = field(default_factory=Space)
    drawing: tuple[Renderer, Frame] | None = None  # for whatever needs pictures of it
    lit_error: float | None = None  # if the scene stands in for a lit one, how far it is from that in levels of 255
    progress: Callable[[float], None] = lambda _: None  # told of the search for that picked look

    @classmethod
    def of(cls, name: str, renderer: Renderer, frame: Frame, space: Space) -> "Subject":
        return cls(name, frame.scene, frame.field, space, (renderer, frame))

    @cached_property
    def picked(self) -> "Subject":
        """For engines' own fog, where the nearest picked look stands in for a lit one."""
        if not (self.scene.fog.lit and self.drawing):
            return self
        nearest = nearest_picked(*self.drawing, self.progress)
        return replace(self, scene=nearest.scene, lit_error=nearest.error)

    @property
    def moments(self) -> list[tuple[Moment, "Subject"]]:
        in_order = sorted(self.scene.timeline, key=lambda moment: moment.seconds)
        return [(moment, replace(self, scene=self.scene.at(moment.seconds))) for moment in in_order]

    @property
    def sunlit(self) -> float:
        """The share of lit fog that the land does not shade."""
        if not self.drawing:
            return 1.0
        return (
            self.drawing[1]
            .sunlit_under(self.smooth)
            .sunlit_share(brightest_height(self.smooth, self.land.lowest, self.land.highest))
        )

    @cached_property
    def smooth(self) -> Scene:
        """The fog with no form. Mist keeps the height that it has over the lowest ground."""
        fog = self.scene.fog
        base = fog.base_height + fog.follow_ground * self.scene.terrain.elevation(self.land.lowest)
        return self.scene.changed(SMOOTH | {"fog.base_height": np.clip(base, *limits("fog.base_height"))})

    def title(self, comment: str = "//") -> str:
        """A file's first line."""
        return f"{comment} The fog of {quoted(self.name)}, written by fogviewer.\n\n"


@dataclass
class Conversion:
    scene: Scene  # less what the target cannot represent
    quirks: Quirks = field(default_factory=Quirks)
    files: dict[str, str] = field(default_factory=dict)
    usage: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    editor_list: str = ""
    pictures: Callable[[Renderer, Frame, Callable[[float], None]], list[bytes]] | None = None  # for pictures.VIEW_FILES

    @property
    def as_drawn(self) -> EngineScene:
        """The fog that the target will really draw."""
        return EngineScene(**dict(self.scene), quirks=self.quirks)

    @classmethod
    def of(cls, subject: Subject) -> "Conversion":
        """A start for any target: no export carries the land's shadows, or the fog's form."""
        scene, conversion = subject.smooth, cls(subject.smooth)
        if not scene.fog.lit and (scene.fog.ramp or scene.fog.from_sky or scene.haze.color):
            plain = {key: value for key, value in PLAIN_COLOR.items() if key != "fog.follow_sun"}
            conversion.lose("The ramp, the haze's colour and the sky's: the fog has one colour.", plain)
        if scene.fog.end_distance:
            conversion.lose("The end distance: things do not fade into the sky.", {"fog.end_distance": None})
        if scene.sun.shafts:
            what = "Light shafts: the glow shines through the land, and shadows do not darken the fog."
            conversion.lose(what, {"sun.shafts": False})
        if subject.drawing[1].lamps if subject.drawing else any(lamp.candela for lamp in scene.lamps):
            unlit = {"lamps": [], **{f"models.{index}.lights": False for index in range(len(scene.models))}}
            conversion.lose("Lamps, and the models' own lights: they do not glow in the fog.", unlit)
        if scene.render.exposure or scene.render.tone_map != "none":
            conversion.lose("The preset's exposure and tone map: the engine applies its own after the fog.")
        if scene.fog.lit:
            conversion.lose("The fog's shade on the ground: surfaces keep the light that the engine gives them.")
        if scene.terrain.exaggeration != 1:
            conversion.usage.append(
                f"Heights are for land stretched {scene.terrain.exaggeration:g} times, as in the view."
            )
        return conversion

    def lose(self, what: str, changes: dict[str, Any] | None = None) -> None:
        self.losses.append(what)
        self.scene = self.scene.changed(changes or {})

    def keep_integrated_grey_fog(self) -> None:
        """What every engine's own height fog comes down to."""
        if self.scene.fog.model == "surface":
            what = "Surface height fog: integrated fog of the preset's density stands in. A shader target is exact."
            self.lose(what, {"fog.model": "integrated"})
        self.keep_one_opacity()

    def keep_one_opacity(self) -> None:
        if self.scene.haze.density and self.scene.haze.blueness:
            self.lose("The haze's blueness: all three channels get green's opacity.", {"haze.blueness": 0})

    def keep_one_layer(self) -> None:
        haze = self.scene.haze
        if haze.density and not self.scene.fog.density:
            moved = {f"fog.{key}": value for key, value in haze.model_dump(exclude={"blueness", "color"}).items()}
            self.scene = self.scene.changed(moved | {"haze.density": 0})
        elif haze.density:
            self.lose("The haze: there is no second layer.", {"haze.density": 0})

    def keep_no_sea(self) -> None:
        for name in ("fog", "haze"):
            layer = getattr(self.scene, name)
            if layer.constant_below_base and layer.density and layer.falloff:
                what = f"Constant density below the {name}'s base: it goes on thickening downward."
                self.lose(what, {f"{name}.constant_below_base": False})

    def add_settings(self, file: str, heading: str, settings: list[Setting]) -> None:
        values = {name: rounded(value) for name, _, value in settings}
        self.files[file] = readable_json(values)
        lines = [f"  {label:48} {typed(values[name])}" for name, label, _ in settings]
        self.editor_list = "\n".join(filter(None, [self.editor_list, heading, *lines]))


def quoted(text: str) -> str:
    """A JSON string in ASCII that cannot end a comment, a line or a script."""
    return re.sub(r"[<>/`$:=]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text))


def typed(value: Any) -> str:
    """As a person would type it: with no exponent, and with the digits that make a difference."""
    if isinstance(value, list):
        return ", ".join(map(typed, value))
    if isinstance(value, bool):
        return "on" if value else "off"
    if not isinstance(value, float):
        return str(value)
    return np.format_float_positional(
        value if abs(value) > 1e-9 else 0, 1 if abs(value) >= 1000 else 4, fractional=abs(value) >= 1000, trim="-"
    )


def rounded(value: Any) -> Any:
    """To the nine digits that identify a float32."""
    if isinstance(value, np.ndarray | list | tuple):
        return [rounded(float(part)) for part in value]
    return float(f"{value:.9g}") + 0.0 if isinstance(value, float) else value
