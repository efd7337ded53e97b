"""What a click in the picture can be made to do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np

from fogviewer.analysis.lamp_placing import KINDS
from fogviewer.analysis.probe import Spot
from fogviewer.app.state import lamps, ramp
from fogviewer.app.state.editor import Editor
from fogviewer.app.state.volumes import add_volume
from fogviewer.settings import compass
from fogviewer.settings.color import hex_from_srgb, linear_from_hex, srgb_from_linear


@dataclass(frozen=True)
class PointingTool:
    instruction: str
    use: Callable[[Editor, Spot], str | None]  # It may give something to choose.
    takes_sky: bool = False
    stays_in_hand: bool = False


@dataclass(frozen=True)
class Eyedropper:
    key: str
    also: tuple[str, ...] = ()  # keys that change with it
    instruction = "Click the reference picture to pick the colour."

    def use(self, editor: Editor, color: str) -> None:
        if editor.scene.fog.lit and self.key.startswith(("fog.", "sun.")):
            hue = np.maximum(linear_from_hex(color), 1e-4)
            editor.set({self.key.replace("color", "tint"): hex_from_srgb(srgb_from_linear(hue / hue.max()))})
            editor.status.say("Lit fog takes only the hue, as a tint on its light.")
            return
        editor.set(
            dict.fromkeys((self.key, *self.also), color)
            | ({} if self.key.startswith("sky.") else {"fog.follow_sun": False})
        )
        if self.key == "fog.color" and editor.scene.sun.glow_strength:
            editor.status.say("Toward the sun, the glow adds to this colour.")


Tool = PointingTool | Eyedropper


@dataclass
class Hand:
    """The tool that is held, or the volume, lamp or model that is chosen, if any."""

    tool: Tool | None = None
    chosen: str = ""  # a key, such as volumes.0
    handles: str = "Move"  # or Size or Turn
    spacing: float | None = None  # m between the lamps of a row, once it has been typed

    @property
    def has_handles(self) -> bool:
        """A stop of the ramp can be chosen too, but has no place in the picture."""
        return self.chosen.startswith(("volumes", "lamps", "models"))

    def toggle(self, tool: Tool) -> None:
        self.tool = None if self.tool == tool else tool

    def click(self, editor: Editor, tool: PointingTool, spot: Spot) -> None:
        if spot.sky and not tool.takes_sky:
            editor.status.say("That is sky. Click the land.", warning=True)
        else:
            self.chosen = tool.use(editor, spot) or ""
            self.tool = tool if tool.stays_in_hand else None


def _elevation(editor: Editor, spot: Spot) -> float:
    """Less what the ground lifts the fog by."""
    return round((1 - editor.scene.fog.follow_ground) * editor.scene.terrain.elevation(spot.end[1]), 2)


def _put_base(editor: Editor, spot: Spot) -> None:
    editor.set({"fog.base_height": _elevation(editor, spot)})


def _put_top(editor: Editor, spot: Spot) -> None:
    fog, height = editor.scene.fog, _elevation(editor, spot)
    if height > fog.base_height + 0.5:
        editor.set({"fog.height": height - fog.base_height})
    else:  # The top cannot be under the base, so the whole layer comes down.
        editor.set({"fog.base_height": height - min(fog.height, 1000)})


def _put_water(editor: Editor, spot: Spot) -> None:
    editor.set({"water.level": round(editor.scene.terrain.elevation(spot.end[1]), 2)})


def _lay_road(editor: Editor, spot: Spot) -> None:
    """It passes under the eye on foot, and else through what the eye orbits."""
    camera = editor.scene.camera
    through = np.array(camera.position if editor.walker.first_person else camera.target)
    ends = np.round([through - 0.5 * (spot.end - through), through + 3 * (spot.end - through)], 1).clip(-1e7, 1e7)
    editor.set({"road.start": ends[0], "road.end": ends[1], "road.width": editor.scene.road.width or 6.5})


def _put_sun(editor: Editor, spot: Spot) -> None:
    azimuth, elevation = compass.angles(spot.offset(editor.scene))
    editor.set({"sun.azimuth": round(azimuth, 2), "sun.elevation": round(elevation, 2)})


BASE = PointingTool("Click the land to put the fog's base there.", _put_base)
TOP = PointingTool("Click the land to put the fog's top there.", _put_top)
SUN = PointingTool("Click the sky to put the sun there.", _put_sun, takes_sky=True)
BANK = PointingTool(
    "Click the land to put a bank of fog there.", lambda editor, spot: add_volume(editor, spot.end, False)
)
CLEARING = PointingTool(
    "Click the land to clear the fog there.", lambda editor, spot: add_volume(editor, spot.end, True)
)
STOP = PointingTool(
    "Click a ridge to put a stop of the ramp at its distance.",
    lambda editor, spot: ramp.add_stop(editor, float(np.linalg.norm(spot.offset(editor.scene)))),
)
WATER = PointingTool("Click the land to put the shore there.", _put_water)
STAND = PointingTool("Click the land to stand on it.", lambda editor, spot: editor.walker.stand(spot.end))
PIN = PointingTool(
    "Click the land to add a pin, then say how hidden it should be.",
    lambda editor, spot: editor.pins.add(spot.end),
    stays_in_hand=True,
)
ROAD = PointingTool("Click the land to lay the road that way.", _lay_road)
LAMPS = {kind: PointingTool(f"Click where the {kind.lower()} should be.", partial(lamps.add, kind)) for kind in KINDS}


@lru_cache(4)
def aiming(key: str) -> PointingTool:
    return PointingTool("Click what the lamp should shine on.", partial(lamps.aim, key), takes_sky=True)


@lru_cache(4)
def setting_out(key: str, spacing: float) -> PointingTool:
    return PointingTool("Click the ground where the row should end.", partial(lamps.set_out_row, key, spacing))
