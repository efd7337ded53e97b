"""How much can be drawn in a frame while things move."""

from dataclasses import dataclass, field
from typing import NamedTuple

_MOST_SAMPLES = 4
_AIR_STEP = 2.8  # pixels of the surfaces from one ray through the air to the next, while they move


class Quality(NamedTuple):
    scale: float  # of the full resolution
    samples: int = 1


class Preview(NamedTuple):
    """How to draw one."""

    scale: float  # of the surfaces
    air_step: float  # in their pixels
    samples: int = 1
    keeps_surfaces: bool = False


class FrameCost(NamedTuple):
    drawing: float  # s of the GPU's time, which a lower resolution saves
    preparing: float  # s of the processor's, which it does not


# The display's rate is given up before the scale goes below the first of these. Each is a scale, and the frames a
# second that are held by going lower still. The last scale is the least.
_WHILE_MOVING = (0.5, 21.5), (0.2, 0)
_WHILE_KEPT = (0.5, 22), (0.125, 11), (0.09, 0)


@dataclass
class Pace:
    quality: Quality
    keeps_surfaces: bool = False  # Only the fog changes, so the scale is the air's.
    _last: FrameCost | None = field(default=None, init=False)

    @property
    def preview(self) -> Preview:
        scale, samples = self.quality
        if not self.keeps_surfaces:
            return Preview(scale, _AIR_STEP, samples)
        return Preview(1, 1 / scale, keeps_surfaces=True)

    def learn(self, quality: Quality, cost: FrameCost, refresh: float) -> None:
        """From a frame that was drawn at that quality, on a display that shows one every `refresh` seconds."""
        if quality != self.quality:
            return
        last, self._last = self._last, cost
        if last:  # The quicker of two frames counts, since the first may have had to draw what the rest can keep.
            self.quality = self._suited(FrameCost(*map(min, last, cost)), 0.85 * refresh)
            self._last = cost if self.quality == quality else None

    def _suited(self, cost: FrameCost, budget: float) -> Quality:
        scale, samples = self.quality
        if samples > 1 and max(cost) > budget:
            return Quality(1, samples // 2)
        if scale == 1 and 2.5 * max(cost) < budget and not self.keeps_surfaces:
            return Quality(1, min(2 * samples, _MOST_SAMPLES))

        def fitting(seconds: float) -> float:
            if 0.85 * seconds < cost.drawing < seconds:
                return scale
            return scale * min(max((0.93 * seconds / max(cost.drawing, 1e-6)) ** 0.6, 0.6), 1.6)

        floors = _WHILE_KEPT if self.keeps_surfaces else _WHILE_MOVING
        held = (min(fitting(1 / rate), floor) if rate else floor for floor, rate in floors)
        return Quality(min(max(fitting(budget), *held), 1), samples)
