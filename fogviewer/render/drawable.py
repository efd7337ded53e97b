"""What the renderer asks of anything that stands in the fog."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

from fogviewer.render.frame import Frame
from fogviewer.render.passes import Draw
from fogviewer.render.uniforms import Uniforms


class Bounds(NamedTuple):
    """In metres from the eye."""

    near: float  # Nothing nearer need be drawn.
    far: float
    reach: float = 0  # over the ground, if it goes on for ever and must melt into the horizon by then


class Drawable(Protocol):
    def bounds(self, frame: Frame) -> Bounds: ...

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        """With a file of its own in front of the pass's `fragment`, which defines hit_of_pixel and surface_at."""
