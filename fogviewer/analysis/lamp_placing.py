"""Lamps with good values at once, and where a click puts them."""

import math
from typing import Any

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.settings import compass
from fogviewer.settings.lamp import Lamp

KINDS = {
    "Street lamp": Lamp(candela=2500, color="2600K", cone=170, softness=0.5, radius=0.1, post=6.5),
    "Floodlight": Lamp(candela=25_000, color="5600K", cone=55, softness=0.6, radius=0.12, post=4),
    "Lantern": Lamp(candela=150, color="2200K", radius=0.05, post=2.2),
}
TORCH = Lamp(
    carried=True,
    position=(0.28, -0.3, -0.3),
    direction=(-0.02, 0, -1),
    candela=4000,
    color="5000K",
    cone=50,
    softness=0.85,
    radius=0,
    in_fog=0.4,  # A real torch dazzles its bearer in fog.
)
_ARM = 1.5  # m from a street lamp's post to its bulb, as render/posts.py draws it
_OFF_A_WALL = 0.4  # m
_ON_A_FLOOR = 0.3  # m within which a point counts as on one


def placed(kind: str, point: np.ndarray, frame: Frame) -> Lamp:
    """It stands on a floor, below any ceiling, and hangs from anything else."""
    lamp, lens, (x, y, z) = KINDS[kind], frame.lens, point
    # It faces across the view, toward its middle.
    bearing = compass.angles(point - lens.eye)[0] + (-90 if (point - lens.eye) @ lens.right > 0 else 90)
    if frame.floor(x, z, y + _ON_A_FLOOR) > y - _ON_A_FLOOR - 0.003 * math.dist(point, lens.eye):
        above = np.concatenate([[math.inf], *(model.floors(x, z) for model in frame.models)])
        post = min(lamp.post, max(above[above > y + 1].min() - y - 2 * _OFF_A_WALL, 0.3))
        place = (
            point + (0, post, 0) + _ARM * (kind == "Street lamp" and post == lamp.post) * compass.direction(bearing, 0)
        )
        post *= kind != "Street lamp" or post == lamp.post
    else:
        post, toward_eye = 0, (lens.eye - point) / math.dist(point, lens.eye)
        place, bearing = point + _OFF_A_WALL * toward_eye, compass.angles(toward_eye)[0]
    dip = {"Street lamp": -82, "Floodlight": -12}.get(kind, -90)
    own = {"position": _stored(place, frame), "direction": _rounded(compass.direction(bearing, dip))}
    return lamp.model_copy(update=own | {"post": min(round(frame.scene.terrain.elevation(float(post)), 2), 200)})


def aimed(lamp: Lamp, point: np.ndarray, frame: Frame) -> dict[str, Any]:
    """The changes that point it there. One that shone all round gets a beam."""
    way = point - frame.scene.terrain.stretch * lamp.position
    return {"direction": _rounded(way / (np.linalg.norm(way) or 1))} | ({"cone": 60} if lamp.cone >= 360 else {})


def usual_spacing(lamp: Lamp) -> float:
    return float(round(3.5 * lamp.post)) or 10.0


def row(lamp: Lamp, end: np.ndarray, spacing: float, frame: Frame, most: int) -> list[Lamp]:
    """Copies from it to a point, about so many metres apart, and each as far over its own floor."""
    start = frame.scene.terrain.stretch * lamp.position
    floor = frame.floor(start[0], start[2], start[1])
    height, places = start[1] - floor if math.isfinite(floor) else 0, []
    count = max(round(math.dist(start[::2], end[::2]) / spacing), 1)
    for number in range(1, min(count, most) + 1):
        x, y, z = start + (np.add(end, (0, height, 0)) - start) * number / count
        floor = frame.floor(x, z, y)
        places.append(np.array([x, floor + height if height and math.isfinite(floor) else y, z]))
    return [lamp.model_copy(update={"position": _stored(place, frame)}) for place in places]


def _stored(place: np.ndarray, frame: Frame) -> tuple[float, ...]:
    return tuple(np.round(place / frame.scene.terrain.stretch, 2).tolist())


def _rounded(direction: np.ndarray) -> tuple[float, ...]:
    return tuple((np.round(direction, 4) + 0.0).tolist())
