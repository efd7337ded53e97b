"""What goes into an export and what comes out, and the losses that several targets share."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from fogviewer.analysis.picking import nearest_picked
from fogviewer.render.air import EngineScene, Quirks
from fogviewer.render.frame import Frame
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene
from fogviewer.scene.scene import SMOOTH, limits
from fogviewer.scene.storage import readable_json
from fogviewer.terrain.heightfield import Heightfield

Setting = tuple[str, str, Any]  # property name, the editor's label, value


@dataclass(frozen=True)
class Subject:
    name: str
    scene: Scene
    land: Heightfield
    lit_error: float | None = None  # if the scene stands in for a lit one, how far it is from that in levels of 255

    @classmethod
    def of(cls, name: str, renderer: Renderer, frame: Frame) -> "Subject":
        """Every target draws picked fog, so the nearest picked look stands in for a lit one."""
        if not frame.scene.fog.lit:
            return cls(name, frame.scene, frame.field)
        nearest = nearest_picked(renderer, frame)
        return cls(name, nearest.scene, frame.field, nearest.error)

    @cached_property
    def smooth(self) -> Scene:
        """The fog with no form. Mist keeps the height that it has over the lowest ground."""
        fog = self.scene.fog
        base = fog.base_height + fog.follow_ground * self.scene.terrain.elevation(self.land.lowest)
        return self.scene.changed(SMOOTH | {"fog.base_height": np.clip(base, *limits("fog.base_height"))})

    @property
    def quoted_name(self) -> str:
        """A JSON string in ASCII that cannot end a comment, a line or a script element."""
        return re.sub(r"[<>/`$]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(self.name))


@dataclass
class Conversion:
    scene: Scene  # less what the target cannot represent
    quirks: Quirks = field(default_factory=Quirks)
    files: dict[str, str] = field(default_factory=dict)
    usage: list[str] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    editor_list: str = ""

    @property
    def as_drawn(self) -> EngineScene:
        """The fog that the target will really draw."""
        return EngineScene(**dict(self.scene), quirks=self.quirks)

    @classmethod
    def of(cls, subject: Subject) -> "Conversion":
        """A start for any target: no export carries the land's shadows, or the fog's form."""
        scene, conversion = subject.smooth, cls(subject.smooth)
        if scene.sun.shafts:
            what = "Light shafts: the glow shines through the land, and shadows do not darken the fog."
            conversion.lose(what, {"sun.shafts": False})
        if scene.render.exposure or scene.render.tone_map != "none":
            conversion.lose("The preset's exposure and tone map: the engine applies its own after the fog.")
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
            moved = {f"fog.{key}": value for key, value in haze.model_dump(exclude={"blueness"}).items()}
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
        lines = [f"  {label:48} {json.dumps(values[name])}" for name, label, _ in settings]
        self.editor_list = "\n".join(filter(None, [self.editor_list, heading, *lines]))


def rounded(value: Any) -> Any:
    """To the nine digits that identify a float32."""
    if isinstance(value, np.ndarray | list | tuple):
        return [rounded(float(part)) for part in value]
    return float(f"{value:.9g}") + 0.0 if isinstance(value, float) else value
