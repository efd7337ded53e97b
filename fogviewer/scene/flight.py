"""A camera's path through its moments. It starts and ends at rest, overshoots none, and clears the ground."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from fogviewer.scene import compass
from fogviewer.scene.parameters import Camera

Heights = Callable[[np.ndarray, np.ndarray], np.ndarray]  # at x and z; NaN where there is no ground

_LOOKS = 4096  # at the ground, between two moments
_SHARPEST_TURN = 120  # degrees, for which the eye can keep to one target without tumbling over it


class Flight:
    def __init__(self, seconds: tuple[float, ...], cameras: tuple[Camera, ...], ground: Heights) -> None:
        self._seconds, self._cameras, self._ground = np.array(seconds), cameras, ground
        gazes = np.array([np.subtract(one.target, one.position) for one in cameras])
        bearings, elevations = np.transpose([compass.angles(gaze) for gaze in gazes])
        turned = np.unwrap(bearings, period=360), elevations, np.log(np.linalg.norm(gazes, axis=1))
        self._values = np.column_stack([[one.position for one in cameras], *turned])
        # The harmonic mean of the speeds before and after a moment, or rest where they are opposed.
        speeds = np.diff(self._values, axis=0) / np.diff(self._seconds)[:, None]
        product, total = speeds[:-1] * speeds[1:], speeds[:-1] + speeds[1:]
        self._speeds = np.pad(
            np.divide(2 * product, total, out=np.zeros_like(total), where=product > 0), ((1, 1), (0, 0))
        )
        self._needs = cache(self._lifts_needed)

    def at(self, seconds: float) -> tuple[np.ndarray, np.ndarray]:
        """The eye and its target, between the first moment and the last."""
        leg = int(np.searchsorted(self._seconds, seconds)) - 1
        first, second = self._cameras[leg : leg + 2]
        if (first.position, first.target) == (second.position, second.target):
            return np.array(first.position), np.array(first.target)
        share = (seconds - self._seconds[leg]) / (self._seconds[leg + 1] - self._seconds[leg])
        (x, y, z, bearing, elevation, log_distance), (places, lifts) = (
            self._along(leg, np.array(share)),
            self._needs(leg),
        )
        # Each obstacle asks for a swell that is highest over it, and gone at both moments.
        nearness = np.minimum(share / places, (1 - share) / (1 - places))
        eye = np.array([x, y + np.max(lifts * nearness**2 * (3 - 2 * nearness), initial=0), z])
        if first.target == second.target and abs(self._values[leg + 1, 3] - self._values[leg, 3]) < _SHARPEST_TURN:
            return eye, np.array(first.target)
        return eye, eye + math.exp(log_distance) * compass.direction(bearing, elevation)

    def _along(self, leg: int, shares: np.ndarray) -> np.ndarray:
        """A cubic Hermite curve."""
        t, span = shares[..., None], self._seconds[leg + 1] - self._seconds[leg]
        (start, end), (leaving, arriving) = self._values[leg : leg + 2], span * self._speeds[leg : leg + 2]
        return start + t * t * (3 - 2 * t) * (end - start) + t * (1 - t) * ((1 - t) * leaving - t * arriving)

    def _lifts_needed(self, leg: int) -> tuple[np.ndarray, np.ndarray]:
        """Shares of the way at which the eye would be too low, and by how much."""
        shares = np.linspace(0, 1, _LOOKS)
        path = self._along(leg, shares)[:, :3]
        above, length = path[:, 1] - self._ground(path[:, 0], path[:, 2]), math.dist(path[0], path[-1])
        gone = np.linalg.norm(path - path[0], axis=1) / max(length, 1e-9)
        # It keeps as clear as it is at the moments, but a walk stays a walk and a long flight gives ridges some room.
        start, end = np.fmin(above[[0, -1]], 2 + 0.02 * length)
        room = start + gone * (end - start) + 0.02 * max(length - 200, 0) * gone * (1 - gone) * 2
        lifts = np.nan_to_num(room - above)[1:-1]
        return shares[1:-1][lifts > 0], lifts[lifts > 0]
