"""What goes into an export and what comes out, and the losses that several targets share."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache, cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from fogviewer.analysis.picking import even_shade, nearest_picked
from fogviewer.render.frame import Frame
from fogviewer.render.quirks import EngineScene, Quirks
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene, drift
from fogviewer.scene.fog_light import brightest_height
from fogviewer.scene.lamps import Shining, shining
from fogviewer.scene.light import fog_struct
from fogviewer.scene.moments import Moment
from fogviewer.scene.scene import SMOOTH, limits
from fogviewer.scene.storage import readable_json
from fogviewer.scene.style import PLAIN_COLOR
from fogviewer.settings.camera import lens_of
from fogviewer.sky.light import SkyLight
from fogviewer.terrain.heightfield import Heightfield

Setting = tuple[str, str, Any]  # property name, the editor's label, value

MOST_LAMPS = 64
UNITS = {"m": ("metres", 1.0), "cm": ("centimetres", 0.01), "km": ("kilometres", 1000.0), "ft": ("feet", 0.3048)}
UP_AXES = {"y": ("east", "up", "south"), "z": ("east", "north", "up")}
_WAYS = {"east": (1, 0, 0), "up": (0, 1, 0), "south": (0, 0, 1), "north": (0, 0, -1)}


class Tier(IntEnum):
    """How much of the viewer's air a shader export holds. Each has all of the one before, and costs more."""

    SMOOTH = 0
    STYLED = 1  # a ramp, the haze's colour, the sky's and an end distance, still with no loop
    MARCHED = 2  # form, lamps and light shafts


class Quality(NamedTuple):
    steps: float  # times the fewest
    air_step: int  # pixels from one marched ray to the next, in an engine that can draw its air smaller


QUALITIES = {"low": Quality(1, 4), "medium": Quality(2, 3), "high": Quality(4, 2)}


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

    def place(self, point: tuple[float, ...] | np.ndarray) -> np.ndarray:
        return self.axes @ point / self.metres


@dataclass(frozen=True)
class Subject:
    name: str
    scene: Scene
    land: Heightfield
    space: Space = field(default_factory=Space)
    drawing: tuple[Renderer, Frame] | None = None  # for whatever needs pictures of it
    progress: Callable[[float], None] = lambda _: None  # told of the drawing of those
    quality: str = "medium"
    find_even_shade: Callable[[], float] = lambda: 1.0
    sunlit_scale: float = 1  # what that found, if the target loses the shafts
    tier: Tier = Tier.SMOOTH
    drift: np.ndarray | None = (
        None  # m east and south. A moment has the preset's, since an engine's own clock blows it on.
    )

    @classmethod
    def of(cls, name: str, renderer: Renderer, frame: Frame, space: Space, quality: str = "medium") -> "Subject":
        return cls(
            name,
            frame.scene,
            frame.field,
            space,
            (renderer, frame),
            quality=quality,
            find_even_shade=cache(partial(even_shade, renderer, frame)),
        )

    @cached_property
    def picked(self) -> "Subject":
        """For engines' own fog, where the nearest picked look stands in for a lit one."""
        if not (self.scene.fog.lit and self.drawing):
            return self
        return replace(self, scene=nearest_picked(*self.drawing, self.progress, shafts=False).scene)

    @cached_property
    def moments(self) -> list[tuple[Moment, "Subject"]]:
        in_order = sorted(self.scene.timeline, key=lambda moment: moment.seconds)
        blown = drift.pattern_drift(self.scene) @ drift.axes(self.scene.wind)
        return [(moment, replace(self, scene=self.scene.at(moment.seconds), drift=blown)) for moment in in_order]

    @property
    def looks(self) -> list["Subject"]:
        """Itself, and each of its moments."""
        return [self, *(one for _, one in self.moments)]

    @property
    def has_mist(self) -> bool:
        return any(one.scene.fog.follow_ground for one in self.looks)

    def for_shaders(self, has_shadows: bool = False) -> "Subject":
        """With the least tier that holds the look and all of its moments."""

        def needed(one: Subject) -> Tier:
            fog, is_picked = one.scene.fog, not one.scene.fog.lit
            if one.scene.changed({"fog.indoors": 1}).has_form or one.lamps or (has_shadows and one.scene.sun.shafts):
                return Tier.MARCHED
            return Tier(bool(fog.end_distance or (is_picked and (fog.ramp or fog.from_sky or one.scene.haze.color))))

        loses_shafts = self.scene.fog.lit and self.scene.sun.shafts and not has_shadows
        tier = max(map(needed, self.looks))
        return replace(self, tier=tier, sunlit_scale=self.find_even_shade() if loses_shafts else 1)

    @property
    def sky_light(self) -> SkyLight | None:
        return self.drawing[1].sky_light if self.drawing else None

    @cached_property
    def lamps(self) -> tuple[Shining, ...]:
        """One that is off keeps its place in the list, so that moments can blend."""
        scene, models = self.scene, self.drawing[1].models if self.drawing else ()
        dimmed = {
            f"lamps.{at}.candela": 1e-30 for at, one in enumerate(scene.lamps) if scene.timeline and not one.candela
        }
        found = shining(scene.changed(dimmed | {"fog.end_distance": None}), models, lens_of(scene.camera, (16, 9)))
        return (
            found
            if len(found) <= MOST_LAMPS
            else tuple(sorted(found, key=lambda one: one.seeming_distance(scene.camera.position)))
        )

    @cached_property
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
    binaries: dict[str, bytes] = field(default_factory=dict)
    usage: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    limits: list[str] = field(
        default_factory=list
    )  # losses that a fitted export does not inherit, or that show elsewhere
    editor_list: str = ""
    has_example: bool = False  # which needs pictures of the view

    @property
    def as_drawn(self) -> EngineScene:
        """The fog that the target will really draw."""
        return EngineScene(**dict(self.scene), quirks=self.quirks)

    @classmethod
    def of(cls, subject: Subject) -> "Conversion":
        """A start for an engine's own fog, which is smooth and of one colour."""
        scene, conversion = subject.smooth, cls(subject.smooth)
        if subject.scene.has_form:
            conversion.lose(f"The fog's form ({_kinds_of_form(subject.scene)}): a smooth, level layer stands in.")
        if not scene.fog.lit and (scene.fog.ramp or scene.fog.from_sky or scene.haze.color):
            plain = {key: value for key, value in PLAIN_COLOR.items() if key != "fog.follow_sun"}
            conversion.lose("The ramp, the haze's colour and the sky's: the fog has one colour.", plain)
        if scene.fog.end_distance:
            conversion.lose("The end distance: things do not fade into the sky.", {"fog.end_distance": None})
        if subject.lamps:
            conversion.lose("Lamps, and the models' own lights: they do not glow in the fog.")
            conversion.add_quirks(lamps_glow=False)
        return conversion._with_common_losses(subject, has_shadows=False)

    @classmethod
    def in_shaders(cls, subject: Subject, has_shadows: bool = False, draws_smaller: bool = False) -> "Conversion":
        """A start for a target that runs our own source."""
        scene, quality = subject.scene, QUALITIES[subject.quality]
        conversion = cls(
            scene, Quirks(ground_unshaded=scene.fog.lit, plain_sky=True, sunlit_scale=subject.sunlit_scale)
        )
        if subject.tier == Tier.MARCHED:
            conversion.add_quirks(steps=quality.steps, air_step=quality.air_step if draws_smaller else 1)
        if scene.clears_rooms:
            conversion.lose("Keeping out of rooms: the fog fills them. A clearing can stand in.", {"fog.indoors": 1})
        if len(subject.lamps) > MOST_LAMPS:
            conversion.lose(
                f"All but the {MOST_LAMPS} lamps that seem brightest from this eye. The preview still has them all."
            )
        if any(lamp.carried for lamp in subject.lamps):
            conversion.limits.append("The torch's movement: its lamp stays where it is now, until your game moves it.")
        if subject.tier == Tier.MARCHED and len({one.scene.fog.lit for one in subject.looks}) > 1:
            conversion.limits.append("A smooth blend from picked to lit fog: a march changes over halfway.")
        if scene.sky.image and (scene.fog.lit or scene.fog.from_sky):
            conversion.lose(
                "The sky picture's changes of colour round the horizon: the fog takes one gradient, which is "
                "fitted to the whole sky, so its hue can differ in any one direction."
            )
        if not has_shadows and (scene.has_pattern or subject.lamps):
            conversion.lose("Shadows in the fog: the land does not shade billows, and nothing blocks a lamp's glow.")
        return conversion._with_common_losses(subject, has_shadows)

    def _with_common_losses(self, subject: Subject, has_shadows: bool) -> "Conversion":
        scene = subject.scene
        self.add_quirks(has_shadows=has_shadows)
        if scene.sun.shafts and not has_shadows:
            what = "Light shafts: shadows do not show in the fog, and the glow shines through the land."
            self.lose(what, {"sun.shafts": False})
        if scene.render.tone_map != "none" or scene.fog.lit or subject.lamps:
            self.usage.append(
                "The engine applies its own tone map after the fog, so highlights may roll off otherwise."
            )
        if scene.fog.lit:
            self.lose("The fog's shade on the ground: surfaces keep the light that the engine gives them.")
        if scene.water.level is not None:
            self.limits.append(
                "Fog in the water's reflection, unless the engine draws that with a second, fogged camera."
            )
        if scene.terrain.exaggeration != 1:
            self.usage.append(f"Heights are for land stretched {scene.terrain.exaggeration:g} times, as in the view.")
        return self

    def lose(self, what: str, changes: dict[str, Any] | None = None) -> None:
        self.losses.append(what)
        self.scene = self.scene.changed(changes or {})

    def add_quirks(self, **quirks: float) -> None:
        self.quirks = self.quirks.model_copy(update=quirks)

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


def _kinds_of_form(scene: Scene) -> str:
    fog = scene.fog
    kinds = {
        "billows": fog.billows,
        "wisps": fog.wisps,
        "following the ground": fog.follow_ground,
        "volumes": scene.volumes,
        "keeping out of rooms": scene.clears_rooms,
    }
    return ", ".join(kind for kind, used in kinds.items() if used)


def exposed_fog(scene: Scene) -> dict[str, Any]:
    """`fog_struct`, with the exposure in its colours."""
    fog = fog_struct(scene)
    return fog | {name: fog[name] * 2**scene.render.exposure for name in ("color", "glow_color")}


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
