"""How much can be drawn in a frame while things move."""

from dataclasses import dataclass, field
from typing import NamedTuple

_SOFTEST = 0.5  # of the full resolution. The display's rate is given up before going below this,
_SLOWEST = 1 / 25  # s for a frame, and this one is held by going lower still.
_LEAST, _MOST_SAMPLES = 0.2, 4


class Quality(NamedTuple):
    scale: float  # of the full resolution
    samples: int = 1


class FrameCost(NamedTuple):
    drawing: float  # s of the GPU's time, which a lower resolution saves
    preparing: float  # s of the processor's, which it does not


@dataclass
class Pace:
    quality: Quality
    _last: FrameCost | None = field(default=None, init=False)

    def learn(self, quality: Quality, cost: FrameCost, refresh: float) -> None:
        """From a frame that was drawn at that quality, on a display that shows one every `refresh` seconds."""
        if quality != self.quality:
            return
        last, self._last = self._last, cost
        if last:  # The quicker of two frames counts, since any one may have compiled a shader.
            self.quality = _suited(quality, FrameCost(*map(min, last, cost)), 0.85 * refresh)
            self._last = cost if self.quality == quality else None


def _suited(quality: Quality, cost: FrameCost, budget: float) -> Quality:
    scale, samples = quality
    if samples > 1 and max(cost) > budget:
        return Quality(1, samples // 2)
    if scale == 1 and 2.5 * max(cost) < budget:
        return Quality(1, min(2 * samples, _MOST_SAMPLES))

    def fitting(seconds: float) -> float:
        if 0.75 * seconds < cost.drawing < seconds:
            return scale
        return scale * min(max((0.88 * seconds / max(cost.drawing, 1e-6)) ** 0.6, 0.6), 1.6)

    return Quality(min(max(fitting(budget), min(fitting(_SLOWEST), _SOFTEST), _LEAST), 1), samples)
