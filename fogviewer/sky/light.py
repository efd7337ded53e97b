"""The light of a sky picture, with its sun taken out. Here its middle faces north."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from fogviewer.settings import compass
from fogviewer.settings.color import LUMINANCE

SIZE = 512, 256
_BEARINGS = (np.arange(SIZE[0]) + 0.5) / SIZE[0] * math.tau - math.pi
_ELEVATIONS = (0.5 - (np.arange(SIZE[1])[:, None] + 0.5) / SIZE[1]) * math.pi
_UPS = np.sin(_ELEVATIONS) + 0 * _BEARINGS
_DIRECTIONS = np.dstack([np.cos(_ELEVATIONS) * np.sin(_BEARINGS), _UPS, -np.cos(_ELEVATIONS) * np.cos(_BEARINGS)])
_AREAS = np.cos(_ELEVATIONS) * (math.tau * math.pi / math.prod(SIZE)) + 0 * _BEARINGS  # steradians
_ABOVE = slice(SIZE[1] // 2)
_SUN_CONTRAST = 12  # times the sky round it
_SUN_RADIUS, _RING = 5, 12  # degrees: its glare, and the sky that it is compared with
_BRIGHTEST_SKY, _USUAL_SKY = 8, 0.5  # A brighter one is in real units, such as cd/m².
_BLUR = 0.035, 0.16  # radians, up and round. The sky changes fastest upward.
_DISC = 96  # texels across the blurred sky


class FoundSun(NamedTuple):
    bearing: float  # degrees from the picture's middle
    elevation: float
    light: np.ndarray | None  # what white ground sends back when it faces it. A PNG or a JPEG cannot say.


@dataclass(frozen=True, eq=False)
class SkyLight:
    radiance: np.ndarray  # of the half that is above the horizon
    sun: FoundSun | None
    gain: float  # by which the file's values were multiplied
    white: float  # Nearly all of the picture is darker than this.

    @classmethod
    def of(cls, radiance: np.ndarray, is_linear: bool) -> "SkyLight":
        usual = float(np.median(radiance[_ABOVE] @ LUMINANCE))
        gain = _USUAL_SKY / usual if usual > _BRIGHTEST_SKY else 1.0
        radiance, sun = _without_sun(gain * radiance, is_linear)
        white = max(float(np.percentile(radiance.max(axis=2), 98)), 1e-6) if is_linear else 1.0
        return cls(radiance[_ABOVE], sun, gain, white)

    def mean(self, weights: np.ndarray) -> np.ndarray:
        weights = weights * _AREAS[_ABOVE]
        return np.tensordot(weights, self.radiance, 2) / weights.sum()

    @cached_property
    def overhead(self) -> np.ndarray:
        """As level ground sees it."""
        return self.mean(_UPS[_ABOVE])

    @cached_property
    def horizon(self) -> np.ndarray:
        return self.mean((1 - _UPS[_ABOVE]) ** 6)

    @cached_property
    def sides(self) -> np.ndarray:
        """How much more a wall sees than the mean, if it faces east, and if it faces south."""
        east, south = np.moveaxis(_DIRECTIONS[_ABOVE, :, ::2], 2, 0)
        pairs = [(self.mean(np.maximum(way, 0)), self.mean(np.maximum(-way, 0))) for way in (east, south)]
        return np.array([(toward - away) / np.maximum(toward + away, 1e-12) for toward, away in pairs])

    def softly_at(self, bearings: np.ndarray, ups: np.ndarray) -> np.ndarray:
        """Blurred, at bearings in radians and at the sines of elevations."""
        rows = np.clip((0.5 - np.arcsin(ups) / math.pi) * SIZE[1], 0, len(self.radiance) - 1).astype(int)
        return self._blurred[rows, np.floor((bearings / math.tau + 0.5) * SIZE[0]).astype(int) % SIZE[0]]

    @cached_property
    def disc(self) -> np.ndarray:
        """Blurred, for shaders/light/sky_picture.glsl: the zenith is in the middle, and the horizon is the rim."""
        south, east = np.indices((_DISC, _DISC)) / (_DISC - 1) * 2 - 1
        ups = np.maximum(1 - np.hypot(east, south), 0) ** 2
        return self.softly_at(np.arctan2(east, -south), ups).astype(np.float32)

    @cached_property
    def _blurred(self) -> np.ndarray:
        """Spots are capped first, or each would leave a blot."""
        elevations, capped = _ELEVATIONS[_ABOVE], np.minimum(self.radiance, 4 * self.white)
        weights = np.exp(-0.5 * ((elevations - elevations.T) / (_BLUR[0] + 0.25 * elevations)) ** 2)
        rows = np.tensordot(weights / weights.sum(axis=1, keepdims=True), capped, 1)
        damping = np.exp(-0.5 * (np.arange(SIZE[0] // 2 + 1) * _BLUR[1] / np.cos(elevations)) ** 2)
        return np.maximum(np.fft.irfft(np.fft.rfft(rows, axis=1) * damping[..., None], axis=1), 0)


def _without_sun(radiance: np.ndarray, is_linear: bool) -> tuple[np.ndarray, FoundSun | None]:
    """A sun is a spot that is far brighter than the sky round it or, if that is clipped, the one white spot."""
    brightness = radiance @ LUMINANCE * (_UPS > -0.03)
    peak = np.unravel_index(np.argmax(brightness), brightness.shape)
    core = brightness > max(0.95 * brightness[peak], 0.8)
    middle = _DIRECTIONS[peak] if is_linear else _direction_of(core)
    apart = np.degrees(np.arccos(np.clip(_DIRECTIONS @ middle, -1, 1)))
    if not is_linear:
        is_spot = core.any() and np.mean(apart[core] < _RING) > 0.95
        return radiance, FoundSun(*compass.angles(middle), None) if is_spot else None
    around = np.percentile(radiance[(apart > _SUN_RADIUS) & (apart < _RING)], 90, axis=0)
    if brightness[peak] <= _SUN_CONTRAST * (around @ LUMINANCE):
        return radiance, None
    excess = np.maximum(radiance - around, 0) * (apart < _SUN_RADIUS)[..., None]
    angles = compass.angles(_direction_of(excess @ LUMINANCE))
    return radiance - excess, FoundSun(*angles, np.tensordot(_AREAS, excess, 2) / math.pi)


def _direction_of(weights: np.ndarray) -> np.ndarray:
    total = np.tensordot(weights * _AREAS, _DIRECTIONS, 2)
    return total / max(float(np.linalg.norm(total)), 1e-30)
