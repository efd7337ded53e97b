"""The keys of a lamp."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from fogviewer.settings.color import KELVINS, hex_from_kelvin
from fogviewer.settings.parameters import Color, Point, Section, quantity

MAX_LAMPS = 256


def _from_temperature(color: Any) -> Any:
    if not (isinstance(color, str) and (found := re.fullmatch(r"(\d{1,6}) ?[kK]", color))):
        return color
    if not KELVINS[0] <= int(found[1]) <= KELVINS[1]:
        raise ValueError("a temperature must be from {:,} K to {:,} K, not {}".format(*KELVINS, color))
    return hex_from_kelvin(int(found[1]))


def _points_somewhere(direction: Point) -> Point:
    if max(map(abs, direction)) < 1e-9:
        raise ValueError("points nowhere; [0, -1, 0] is straight down")
    return direction


class Lamp(Section):
    position: Point = (0.0, 0.0, 0.0)
    """Its bulb, as [east, elevation, south] in metres."""
    candela: float = quantity(2000.0, 0, 1e9, "cd", log_from=1)
    """Its intensity along its axis, as in glTF. A candle has 1, and a street lamp a few thousand. 0 is off."""
    color: Annotated[Color, BeforeValidator(_from_temperature)] = "#ffffff"
    """This multiplies its light. A temperature, such as "2700K", is turned into its colour."""
    cone: float = quantity(360.0, 1, 360, "°")
    """The whole angle of its beam. At 360 it shines all round."""
    direction: Annotated[Point, AfterValidator(_points_somewhere)] = (0.0, -1.0, 0.0)
    """The axis of its beam, as [east, up, south]."""
    softness: float = quantity(0.5, 0, 1)
    """The share of the cone over which its beam fades."""
    radius: float = quantity(0.06, 0, 100, "m", log_from=0.01)
    """The size of the bulb that is drawn. At 0 none is."""
    shadows: bool = True
    """Models and trees block its light, on surfaces and in the fog."""
    in_fog: float = quantity(1.0, 0, 100, log_from=0.05)
    """This multiplies its glow in the fog, and nothing else."""
    carried: bool = False
    """It moves and turns with the eye. Its position and its direction are then [right, up, back]."""
    post: float = quantity(0.0, 0, 200, "m", log_from=0.3)
    """The height of the post that is drawn under it. At 0 there is none."""
