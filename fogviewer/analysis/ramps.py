"""Making colour ramps: from the fog's colour, from a photograph, and as flat bands."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np

from fogviewer.settings.color import LUMINANCE, hex_from_srgb, linear_from_hex, srgb_from_hex, srgb_from_linear
from fogviewer.settings.parameters import MAX_STOPS, Stop

MAX_BANDS = MAX_STOPS // 2 + 1  # A hard step takes two stops.
_COOLER = np.array([0.42, 0.5, 0.72])


def rounded(distance: float) -> float:
    return min(float(f"{distance:.3g}"), 1e7)


def color_at(stops: Sequence[Stop], distance: float) -> str:
    """For stops that are in order."""
    lights = np.transpose([linear_from_hex(stop.color) for stop in stops])
    blend = [np.interp(distance, [stop.distance for stop in stops], channel) for channel in lights]
    return hex_from_srgb(srgb_from_linear(np.array(blend)))


def spread(colors: Sequence[str], distances: np.ndarray) -> list[Stop]:
    """Nearest first, over the distances of all that is in view. Far things count for more than their few pixels."""
    near, far = np.percentile(distances, (8, 97))
    places = np.geomspace(max(near, 0.1), max(far, 2 * near, 0.2), len(colors)).tolist()
    return [Stop(distance=rounded(place), color=color) for place, color in zip(places, colors, strict=True)]


def colors_round(fog: str, sun: str) -> list[str]:
    """Deeper and cooler near by, and paling toward the sun's colour far off."""
    own, warm = np.array(srgb_from_hex(fog)), np.array(srgb_from_hex(sun))
    return [hex_from_srgb(own * _COOLER**0.6), fog, hex_from_srgb(0.35 * own + 0.4 * warm + 0.25)]


def colors_of_photograph(pixels: np.ndarray) -> list[str]:
    """In fog, what is paler is farther. The sky above the brightest row is left out, since it darkens again."""
    step = max(len(pixels) // 200, 1)
    colors = pixels[::step, ::step, :3] / 255
    brightness = colors @ LUMINANCE
    horizon = int(np.argmax(np.median(brightness[: max(2 * len(colors) // 3, 1)], axis=1)))
    colors, brightness = colors[horizon:].reshape(-1, 3), brightness[horizon:].ravel()
    darkest, palest = np.percentile(brightness, (10, 88))
    levels = np.linspace(darkest, palest, MAX_BANDS)
    nearest = (np.argsort(np.abs(brightness - level))[: len(brightness) // 30 + 1] for level in levels)
    return [hex_from_srgb(np.median(colors[chosen], axis=0)) for chosen in nearest]


def has_steps(stops: Sequence[Stop]) -> bool:
    return any(first.distance == second.distance for first, second in pairwise(stops))


def is_banded(stops: Sequence[Stop]) -> bool:
    """Whether it is all hard steps, with one flat colour from each to the next."""
    return len(stops) % 2 == 0 and all(
        first.color == second.color if index % 2 else first.distance == second.distance
        for index, (first, second) in enumerate(pairwise(stops))
    )


def without_band(stops: Sequence[Stop], at: int) -> list[Stop]:
    """The band across this stop's step spreads over the stop's own."""
    near, left = at - at % 2, list(stops)
    far_side = at - 1 if at == near else at + 1
    if 0 <= far_side < len(stops):
        left[far_side] = Stop(distance=stops[far_side].distance, color=stops[at ^ 1].color)
    return left[:near] + left[near + 2 :] or [stops[at ^ 1]]


def banded(stops: Sequence[Stop]) -> list[Stop]:
    """With a hard step half way from each colour to the next."""
    kept = [stops[at] for at in np.unique(np.linspace(0, len(stops) - 1, MAX_BANDS).round().astype(int))]
    steps = [
        Stop(distance=rounded((first.distance**0.5 + second.distance**0.5) ** 2 / 4), color=one.color)
        for first, second in pairwise(kept)
        for one in (first, second)
    ]
    return steps or list(stops)


def smoothed(stops: Sequence[Stop]) -> list[Stop]:
    """With one stop in the middle of each band."""
    bands = [list(band) for _, band in groupby(stops, lambda stop: stop.color)]
    places = [float(np.mean([stop.distance**0.5 for stop in band])) ** 2 for band in bands]
    places[0], places[-1] = 0.6 * places[0], min(1.5 * places[-1], 1e7)
    return [Stop(distance=rounded(place), color=band[0].color) for place, band in zip(places, bands, strict=True)]
