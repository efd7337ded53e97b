"""A picture is the mean of samples, each shifted within its pixels, and each with rays of its own through the air."""

from typing import Literal, NamedTuple

from fogviewer.render.quirks import quirks_of
from fogviewer.scene import Scene
from fogviewer.settings.camera import Size

REFINED_SAMPLES = 16
ROUND = 4  # samples of a poster, of which only the first draws the surfaces that have no sharp edges
_FEWEST_ENGINE_ROWS = 240  # of rays, as in assets/export/three/air_pass.js

MarchQuality = Literal["JITTERED", "EXACT"]  # for pictures, and for numbers; see shaders/form/shading.glsl


class Sample(NamedTuple):
    number: int = 0
    of: int = 1
    air_step: tuple[float, float] = (1, 1)  # pixels across and down from one marched ray to the next
    denoising: float = 0  # from 0 to 1: the weight of the texels beside each of the air buffer's
    shaft_steps: int = 8  # through the land's shadows. Those of trees and models are finer, and take twice as many.
    range_strictness: float = 14  # The less it is, the more the air of near and far things is averaged together.
    lamp_steps: int = 16  # along a ray, for a lamp that is near
    is_quick: bool = False  # It is a preview's.
    same_air: bool = False  # Every sample marches the same rays, as a game's one frame does.

    @property
    def jitter(self) -> tuple[float, float]:
        """Pixels right and down. The first is at the centre, and the rest fill the pixel evenly at any count."""
        # Multiples of the plastic number's first two inverse powers.
        return (0.5 + self.number * 0.7548776662) % 1 - 0.5, (0.5 + self.number * 0.5698402910) % 1 - 0.5

    @property
    def phase(self) -> float:
        """From 0 to 1, evenly spaced over all the samples and, where that can be, over the first few too."""
        if self.same_air:
            return 0
        return self.van_der_corput if self.of.bit_count() == 1 else self.number / self.of

    @property
    def van_der_corput(self) -> float:
        """0, 1/2, 1/4, 3/4 and so on."""
        return int(f"{self.number:016b}"[::-1], 2) / 2**16

    @property
    def air_offset(self) -> tuple[float, float]:
        """Where in its cell of pixels each ray is marched, from 0 to 1. It is the centre of one of them."""
        wide, tall = map(int, self.air_step)
        if (wide, tall) != self.air_step or self.same_air:
            return 0.5, 0.5
        # It visits each pixel in turn. An even number slips by one a round, or a pixel would meet only like phases.
        turn = self.number + self.number // (wide * tall) * (1 - wide * tall % 2)
        across, down = wide // 2 + turn * (1 if wide < 5 else 3), tall // 2 + turn * (wide == tall) + turn // wide
        return (across % wide + 0.5) / wide, (down % tall + 0.5) / tall


def is_poster(size: Size) -> bool:
    return size[1] > 2400


def in_rounds(samples: list[Sample]) -> list[Sample]:
    """Each of the first quarter, which are evenly spread by themselves, followed by three of the rest."""
    rounds = len(samples) // ROUND
    return [one for at in range(rounds) for one in (samples[at], *samples[rounds + at :: rounds])]


def of_still(scene: Scene, size: Size, count: int) -> list[Sample]:
    """The samples of a picture that is saved, or refined. The first few are denoised most, so that few look clean."""
    if (quirks := quirks_of(scene)).steps:
        step, denoise = min(quirks.air_step, max(size[1] // _FEWEST_ENGINE_ROWS, 1)), 0.7 * (quirks.air_step > 1)
        return [Sample(at, count, (step, step), denoise, int(12 * quirks.steps), same_air=True) for at in range(count)]
    if size[1] < 400:
        air_step = 1, 1
    elif count < 4 or not scene.has_form:
        air_step = 2, 2
    else:  # Perspective flattens the fog's form on the screen, so it needs more rays down than across.
        air_step = (3, 3) if is_poster(size) or scene.volumes else (3, 2)
    later = 0.4 if is_poster(size) else 0.15 if air_step[0] > 1 else 0  # A poster has detail to spare.
    # Each sample counts as the one of this number. A few samples cancel each other's grain only if they are alike.
    ranks = range(count) if count >= 8 else [0 if count < 4 else 2] * count
    return [
        Sample(
            number,
            count,
            air_step,
            denoising=1 if rank < 2 else 0.5 if rank < 4 else later,
            shaft_steps=16 if rank < 2 else 8,
            lamp_steps=12 if count < 4 else 6,
        )
        for number, rank in enumerate(ranks)
    ]


def of_preview(scene: Scene, numbers: range, air_step: float) -> list[Sample]:
    """Some samples of a refined picture, with a ray for every so many pixels each way."""
    return [_quick(scene, number, air_step) for number in numbers]


def with_history(scene: Scene, number: int, air_step: float) -> Sample:
    """One of an endless run that are gathered over frames. Shafts among trees then need less denoising."""
    sample = _quick(scene, number % REFINED_SAMPLES, air_step)
    if scene.lamps and not scene.sun.shafts:
        return sample._replace(air_step=(1.2 * air_step,) * 2, lamp_steps=2)
    return sample._replace(air_step=(2, 2), denoising=0.5) if scene.terrain.trees and not scene.has_form else sample


def _quick(scene: Scene, number: int, air_step: float) -> Sample:
    sample = Sample(number, REFINED_SAMPLES, (air_step, air_step), lamp_steps=3, is_quick=True)
    if scene.has_form:
        wider = min(1.45, air_step)  # as in of_still
        return sample._replace(air_step=(air_step * wider, air_step / wider), denoising=0.55, shaft_steps=4)
    if scene.lamps and not scene.sun.shafts:  # Their glow differs most between near things and far ones.
        return sample._replace(denoising=1, range_strictness=8)
    if not scene.has_things:  # The land's shadows are broad: fewer rays, with more steps each.
        return sample._replace(air_step=(1.25 * air_step,) * 2, denoising=1, shaft_steps=16, range_strictness=5)
    if (
        air_step > 4
    ):  # One wrong texel of a large cell is a blotch, so it takes more steps and more help from its neighbours.
        return sample._replace(denoising=1, shaft_steps=6, range_strictness=1.5)
    return sample._replace(denoising=0.8, shaft_steps=4, range_strictness=1.5)
