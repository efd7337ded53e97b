"""A picture is the mean of samples, each shifted within its pixels."""

from typing import Literal, NamedTuple

REFINED_SAMPLES = 16
MarchQuality = Literal[
    "ROUGH", "FINE", "EXACT"
]  # how finely fog with form is stepped through; see shaders/form/form.glsl


class Sample(NamedTuple):
    """One of the samples whose mean is a picture."""

    number: int = 0
    of: int = 1
    quality: MarchQuality = "EXACT"

    @property
    def jitter(self) -> tuple[float, float]:
        """Pixels right and down. The first is at the centre, and the rest fill the pixel evenly at any count."""
        # Multiples of the plastic number's first two inverse powers.
        return (0.5 + self.number * 0.7548776662) % 1 - 0.5, (0.5 + self.number * 0.5698402910) % 1 - 0.5

    @property
    def phase(self) -> float:
        """From 0 to 1, evenly spaced over all the samples and, where that can be, over the first few too."""
        return self.spread if self.of.bit_count() == 1 else self.number / self.of

    @property
    def spread(self) -> float:
        """0, 1/2, 1/4, 3/4 and so on."""
        return int(f"{self.number:016b}"[::-1], 2) / 2**16
