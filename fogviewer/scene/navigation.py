"""Moving a camera. Each move returns a new one, with the eye above the ground."""

import math
from collections.abc import Callable

import numpy as np

from fogviewer.settings.camera import Lens
from fogviewer.settings.parameters import Camera

Ground = Callable[[float, float], float]  # height at x, z; minus infinity where there is no land

EYE_HEIGHT = 2.0  # m
_STEEPEST = 89.99  # degrees; short of 90 so that the heading survives looking straight down
_RANGE = (1.0, 4e6)  # m from the target


def orbited(camera: Camera, turn: float, tilt: float, ground: Ground) -> Camera:
    """Swings the eye round the target: `turn` degrees anticlockwise from above, and `tilt` degrees up."""
    east, up, south = np.subtract(camera.position, camera.target)
    heading = math.atan2(east, south) + math.radians(turn)
    pitch = math.radians(np.clip(math.degrees(math.atan2(up, math.hypot(east, south))) + tilt, -_STEEPEST, _STEEPEST))
    way = np.array([math.sin(heading) * math.cos(pitch), math.sin(pitch), math.cos(heading) * math.cos(pitch)])
    return _placed(camera, camera.target + way * math.hypot(east, up, south), np.array(camera.target), ground)


def panned(camera: Camera, right: float, down: float, ground: Ground) -> Camera:
    """Slides the view so that the target follows a drag, given in picture heights."""
    lens = Lens(camera, (1, 1))
    shift = (lens.up * down - lens.right * right) * math.dist(camera.position, camera.target) / lens.focal_length
    eye = camera.position + shift
    shift[1] += max(0.0, ground(eye[0], eye[2]) + EYE_HEIGHT - eye[1])
    return _placed(camera, camera.position + shift, camera.target + shift, ground)


def zoomed(camera: Camera, steps: float, ground: Ground) -> Camera:
    """Moves the eye toward the target, by an eighth of the way for each step."""
    offset = np.subtract(camera.position, camera.target)
    distance = float(np.linalg.norm(offset))
    wanted = np.clip(distance * 0.875**steps, *_RANGE)
    return _placed(camera, camera.target + offset * (wanted / distance), np.array(camera.target), ground)


def aimed(camera: Camera, target: np.ndarray, ground: Ground) -> Camera:
    """Turns to a point, which later moves then orbit."""
    return _placed(camera, np.array(camera.position), target, ground)


def unburied(camera: Camera, ground: Ground) -> Camera:
    """If new land has buried the eye, raises it until it sees over the ground on the first part of the way ahead."""
    eye, target = np.array(camera.position), np.array(camera.target)
    if eye[1] > ground(eye[0], eye[2]):
        return camera
    ahead = max(ground(*(eye + share * (target - eye))[::2]) for share in np.linspace(0, 0.3, 31))
    eye[1] = round(ahead + max(EYE_HEIGHT, 0.04 * math.dist(eye, target)), 1)
    return _placed(camera, eye, target, ground)


def _placed(camera: Camera, eye: np.ndarray, target: np.ndarray, ground: Ground) -> Camera:
    eye, target = np.clip(np.round([eye, target], 6), -9e6, 9e6)
    eye[1] = max(eye[1], ground(eye[0], eye[2]) + EYE_HEIGHT)
    if math.dist(eye, target) < 0.01:
        return camera
    return Camera(position=eye.tolist(), target=target.tolist(), fov=camera.fov)
