"""Moving a camera as in a game: on foot, or flying. Each move returns a new one."""

import math
from collections.abc import Callable

import numpy as np

from fogviewer.scene.navigation import EYE_HEIGHT, Ground
from fogviewer.settings import compass
from fogviewer.settings.parameters import Camera, Point
from fogviewer.terrain.heightfield import Heightfield

Floor = Callable[[float, float, float], float]  # the height at an x and a z of the highest surface below a height

STANDING = 1.8  # m from the ground to the eye
CHEST = 1.3  # m up a figure
STEP = 0.8  # m: the highest that a walk climbs onto a model
_FIGURES_AT = 10, 20, 40, 80, 160, 320  # m
_GAZE = 100.0  # m to the target
_STEEPEST = 89.0  # degrees
_STRIDE = 3  # m
_NEAR_BY, _FAR = 400, 6000  # m
# Degrees that near land may rise and leave the view open. Far land is part of the view: it may rise twice that.
_OPEN = 7


def clearance(camera: Camera, ground: Ground) -> float:
    """Of the eye over the ground; infinite where there is none."""
    x, y, z = camera.position
    return y - ground(x, z)


def is_standing(camera: Camera, ground: Ground) -> bool:
    """An orbit never comes this low."""
    return 0 < clearance(camera, ground) < (STANDING + EYE_HEIGHT) / 2


def standing_at(camera: Camera, x: float, z: float, ground: Ground) -> Camera:
    """With the same heading, and looking along the ground ahead."""
    if not math.isfinite(height := ground(x, z)):
        return camera
    bearing, _ = _angles(camera)
    east, south = compass.along(bearing)
    rise = max(ground(x + 30 * east, z + 30 * south) - height, 0)
    return _looking(camera, np.array([x, height + STANDING, z]), bearing, 0.7 * math.degrees(math.atan(rise / 30)))


def _slope_ahead(floor: Floor, eye: Point, bearing: float) -> float:
    """Degrees that a model's ground rises over the eye. It is followed as a walk would, so roofs do not count."""
    (east, south), height, steepest = compass.along(bearing), eye[1] - STANDING, -90.0
    for metres in range(_STRIDE, 9 * _STRIDE, _STRIDE):
        height = floor(eye[0] + metres * east, eye[2] + metres * south, height + _STRIDE)
        steepest = max(steepest, math.degrees(math.atan2(height - eye[1], metres)))
    return steepest


def facing_the_view(camera: Camera, field: Heightfield, models: Floor | None = None) -> Camera:
    """If it looks into the land, it turns to where that opens out, by as little as will do."""
    (x, y, z), (bearing, _), turns = camera.position, _angles(camera), np.arange(-180, 180, 15)
    ways, ranges = np.radians(bearing + turns)[:, None], np.geomspace(3, _FAR, 40)
    rises = (field.surface_at(x + ranges * np.sin(ways), z - ranges * np.cos(ways)) - y) / ranges
    blocking = np.degrees(np.arctan(rises)) - np.interp(ranges, (_NEAR_BY, _FAR), (0, _OPEN))
    skyline = np.fmax.reduce(blocking, axis=1, initial=-2)
    if models:
        skyline = np.fmax(skyline, [_slope_ahead(models, camera.position, bearing + turn) for turn in turns])
    across_the_view = np.mean([np.roll(skyline, shift) for shift in range(-2, 3)], axis=0)
    if np.maximum(skyline, across_the_view)[turns == 0] < _OPEN:
        return camera
    best = np.argmin(across_the_view + np.abs(turns) / 60)
    return _looking(camera, np.array(camera.position), bearing + turns[best], 0.5 * across_the_view[best])


def looked(camera: Camera, right: float, up: float) -> Camera:
    """Turns the head by degrees."""
    bearing, elevation = _angles(camera)
    return _looking(camera, np.array(camera.position), bearing + right, elevation + up)


def moved(camera: Camera, ahead: float, right: float, up: float, ground: Ground) -> Camera:
    """For so many seconds in each way. A standing eye keeps to the ground, and a higher one goes faster."""
    (bearing, elevation), height = _angles(camera), clearance(camera, ground)
    walks = is_standing(camera, ground) and up <= 0
    speed = 2.5 + 0.8 * (max(height, 0) if math.isfinite(height) else math.dist(camera.position, camera.target))
    way = ahead * compass.direction(bearing, 0 if walks else elevation) + right * compass.direction(bearing + 90, 0)
    eye = np.clip(camera.position + speed * (way + np.array([0, up, 0])), -9e6, 9e6)
    under = ground(eye[0], eye[2])
    if walks and not math.isfinite(under):  # It stops at the land's edge.
        return camera
    eye[1] = under + STANDING if walks else max(eye[1], under + (EYE_HEIGHT if up > 0 else STANDING))
    return _looking(camera, eye, bearing, elevation)


def from_above(camera: Camera, ground: Ground) -> Camera:
    """A view of the place where the eye is, to orbit."""
    target = np.array(camera.position)
    eye = target - 1500 * compass.direction(_angles(camera)[0], -22)
    eye[1] = max(eye[1], ground(eye[0], eye[2]) + 200)
    return Camera(position=eye.round(1).tolist(), target=target.tolist(), fov=camera.fov)


def places_for_figures(camera: Camera, floor: Callable[[float, float, float], float]) -> tuple[Point, ...]:
    """At round distances from the eye, and fanned out so that none hides another.

    `floor` gives the highest ground at a place that is below some height.
    """
    (x, y, z), places = camera.position, []
    for distance, turn in zip(
        _FIGURES_AT, np.linspace(-0.42, 0.42, len(_FIGURES_AT)) * min(camera.fov, 60), strict=True
    ):
        east, south = compass.along(_angles(camera)[0] + turn)
        height, stride = y - STANDING, distance / 16
        for way in (stride * step for step in range(1, 17)):
            height = floor(x + way * east, z + way * south, height + STEP + stride)
        for _ in range(4):  # On a slope, it is nearer over the ground.
            if abs(rise := height + CHEST - y) < distance:
                way = math.sqrt(distance**2 - rise**2)
                height = floor(x + way * east, z + way * south, height + STEP + stride)
        if abs(height + CHEST - y) < distance:
            places.append((x + way * east, height, z + way * south))
    return tuple(places)


def _angles(camera: Camera) -> tuple[float, float]:
    return compass.angles(np.subtract(camera.target, camera.position))


def _looking(camera: Camera, eye: np.ndarray, bearing: float, elevation: float) -> Camera:
    target = eye + _GAZE * compass.direction(bearing, min(max(elevation, -_STEEPEST), _STEEPEST))
    return Camera(position=eye.round(6).tolist(), target=target.round(6).tolist(), fov=camera.fov)
