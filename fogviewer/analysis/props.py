"""Setting a model down on the land, the water or another model."""

import math
from dataclasses import replace

import numpy as np

from fogviewer.models.placed import Placed
from fogviewer.render.frame import Frame
from fogviewer.settings import compass
from fogviewer.settings.camera import Lens
from fogviewer.settings.parameters import Point

_LARGEST_PROP = 60  # m along any side. A larger model is a level, and keeps its coordinates.
_ABOVE_FLOOR = 0.05  # m within which a point counts as on a floor


def is_prop(model: Placed) -> bool:
    scale = 0.01 if model.mesh.seems_in_centimetres(model.model.scale) else model.model.scale
    return scale * np.ptp(model.mesh.core, axis=0).max() <= _LARGEST_PROP


def in_front(model: Placed, frame: Frame, seen: np.ndarray | None) -> Point | None:
    """The position at which it stands in full view, if there is anything to stand on.

    `seen` is the point in the middle of the view, unless that is sky. `frame` is without the model.
    """
    lens, size = Lens(frame.scene.camera, frame.size), np.ptp(model.in_world(model.mesh.core), axis=0)
    eye, radius = lens.eye, float(np.hypot(size[0], size[2])) / 2
    ahead, half_angle = compass.direction(compass.angles(lens.forward)[0], 0), math.radians(frame.scene.camera.fov) / 2
    over_floor = max(eye[1] - frame.floor(eye[0], eye[2], eye[1]), 0)
    # Far enough for both its foot and its top to show.
    way = radius + 1.25 * max(min(over_floor, 1e4), size[1] - over_floor, radius) / math.tan(half_angle)
    if seen is not None and (to_seen := math.dist(seen[::2], eye[::2])) < way + radius:
        if frame.floor(seen[0], seen[2], seen[1] + _ABOVE_FLOOR) > seen[1] - _ABOVE_FLOOR and to_seen > radius:
            return _standing_on(model, seen)
        way = min(way, max(to_seen - radius - 0.1, 0.7 * to_seen))  # It stays on this side of a wall.
    for share in np.linspace(1, 0, 9):  # Where the floor has ended, it comes nearer.
        x, _, z = eye + share * way * ahead
        if math.isfinite(floor := frame.floor(x, z, eye[1])):
            return _standing_on(model, np.array([x, floor, z]))
    return None


def set_down(index: int, frame: Frame) -> Point | None:
    """The position of one of the frame's models once it rests on what is under it or, if it is buried, over it."""
    model = frame.models[index]
    low, high = model.in_world(model.mesh.core)
    x, middle, z = (low + high) / 2
    ground = max(frame.field.ground(x, z), frame.scene.water_height)
    floors = np.concatenate([[ground], *(one.floors(x, z) for at, one in enumerate(frame.models) if at != index)])
    floors = floors[np.isfinite(floors) & (floors >= ground)]
    if not len(floors):
        return None
    return _standing_on(model, np.array([x, floors[floors <= middle].max(initial=floors.min()), z]))


def _standing_on(model: Placed, foot: np.ndarray) -> Point:
    """The position that puts the middle of its base at a point of the world."""
    at_origin = replace(model, model=model.model.model_copy(update={"position": (0, 0, 0)}))
    low, high = at_origin.in_world(model.mesh.core)
    base = np.array([(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2])
    return tuple(np.round((foot - base) / model.terrain.stretch, 3).clip(-1e7, 1e7).tolist())
