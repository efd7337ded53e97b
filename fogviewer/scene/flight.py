"""A camera's path through its moments. It starts and ends at rest, overshoots none, and clears the ground."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from fogviewer.settings import compass
from fogviewer.settings.parameters import Camera

Heights = Callable[[np.ndarray, np.ndarray], np.ndarray]  # at x and z; NaN where there is no ground

_LOOKS = 4096  # at the ground, between two moments
_SLACK = 0.02  # m by which the eye may come nearer the ground than planned
_CLEARANCES_A_SECOND = 3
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
        # A moment near the ground is passed slowly, or the eye would have to leap over whatever is next to it.
        x, y, z = self._values[:, :3].T
        most = np.nan_to_num(_CLEARANCES_A_SECOND * np.maximum(y - ground(x, z), 2), nan=np.inf)
        self._speeds[:, :3] *= np.fmin(1, most / np.maximum(np.linalg.norm(self._speeds[:, :3], axis=1), 1))[:, None]
        self._swells = cache(self._swells_needed)

    def at(self, seconds: float) -> tuple[np.ndarray, np.ndarray]:
        """The eye and its target, between the first moment and the last."""
        leg = int(np.searchsorted(self._seconds, seconds)) - 1
        first, second = self._cameras[leg : leg + 2]
        if (first.position, first.target) == (second.position, second.target):
            return np.array(first.position), np.array(first.target)
        share = (seconds - self._seconds[leg]) / (self._seconds[leg + 1] - self._seconds[leg])
        x, y, z, bearing, elevation, log_distance = self._along(leg, np.array(share))
        eye = np.array([x, y + sum(lift * _swell(share, place) for place, lift in self._swells(leg)), z])
        if first.target == second.target and abs(self._values[leg + 1, 3] - self._values[leg, 3]) < _SHARPEST_TURN:
            return eye, np.array(first.target)
        return eye, eye + math.exp(log_distance) * compass.direction(bearing, elevation)

    def _along(self, leg: int, shares: np.ndarray) -> np.ndarray:
        """A cubic Hermite curve."""
        t, span = shares[..., None], self._seconds[leg + 1] - self._seconds[leg]
        (start, end), (leaving, arriving) = self._values[leg : leg + 2], span * self._speeds[leg : leg + 2]
        return start + t * t * (3 - 2 * t) * (end - start) + t * (1 - t) * ((1 - t) * leaving - t * arriving)

    def _swells_needed(self, leg: int) -> list[tuple[float, float]]:
        """Each is a share of the way, and the metres by which the path rises there. The worst obstacle comes first."""
        shares = np.linspace(0, 1, _LOOKS)
        path = self._along(leg, shares)[:, :3]
        above, length = path[:, 1] - self._ground(path[:, 0], path[:, 2]), math.dist(path[0], path[-1])
        gone = np.linalg.norm(path - path[0], axis=1) / max(length, 1e-9)
        # It keeps as clear as it is at the moments, but a walk stays a walk and a long flight gives ridges some room.
        start, end = np.fmin(above[[0, -1]], 2 + 0.02 * length)
        room = start + gone * (end - start) + 0.02 * max(length - 200, 0) * gone * (1 - gone) * 2
        shares, lacking, swells = shares[1:-1], np.nan_to_num(room - above)[1:-1], []
        while lacking[worst := lacking.argmax()] > _SLACK:
            swells.append((float(shares[worst]), float(lacking[worst])))
            lacking -= lacking[worst] * _swell(shares, shares[worst])
        return swells


def _swell(shares: np.ndarray | float, peak: float) -> np.ndarray:
    """1 at the peak, and gone at both moments."""
    nearness = np.minimum(shares / peak, (1 - shares) / (1 - peak))
    return nearness**2 * (3 - 2 * nearness)
