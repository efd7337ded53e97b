"""What a model's surfaces look like, whichever format they came from."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

Wrap = Literal["repeat", "clamp", "mirror"]
GREY = (0.45, 0.45, 0.45)  # linear; it stands in for a colour that is not given, or a texture that cannot be read


@dataclass(eq=False)
class Picture:
    """Held once, however many materials use it."""

    pixels: np.ndarray  # bytes, with row 0 at the top: sRGB with opacity, or one linear channel

    @cached_property
    def opaque_share(self) -> float:
        """Of its pixels, by its last channel."""
        return float(np.mean(self.pixels[..., -1] > 250))


@dataclass(frozen=True)
class Map:
    """A picture, and how it lies on a surface."""

    picture: Picture
    transform: tuple[float, ...] = (1, 0, 0, 0, 1, 0)  # two rows, from (u, v, 1) to shares across and down the picture
    wrap: tuple[Wrap, Wrap] = ("repeat", "repeat")
    nearest: bool = False  # Magnified, its pixels stay square.
    uv_set: int = 0


def uv_transform(offset: list[float], scale: list[float], rotation: float = 0) -> tuple[float, ...]:
    """Scales, then turns by radians, then moves."""
    cosine, sine = math.cos(rotation), math.sin(rotation)
    return cosine * scale[0], sine * scale[1], float(offset[0]), -sine * scale[0], cosine * scale[1], float(offset[1])


@dataclass(frozen=True)
class Material:
    color: tuple[float, ...] = (*GREY, 1.0)  # linear, with opacity
    color_map: Map | None = None
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    emission_map: Map | None = None
    opacity_map: Map | None = None  # It takes the place of the colour map's opacity,
    opacity_range: tuple[float, float] = (0.0, 1.0)  # and its black and its white stand for these.
    cutoff: float = 0.0  # It is cut away where it is less opaque than this,
    blended: bool = False  # or, over many samples, it is as see-through as its opacity says.
    two_sided: bool = False
    unlit: bool = False  # Its colour is its light.
    sky: bool = False  # It lies round a level as a backdrop, so it casts no shadow and cannot be stood on.

    @property
    def maps(self) -> dict[str, Map | None]:
        return {"color": self.color_map, "emission": self.emission_map, "opacity": self.opacity_map}

    @property
    def uv_sets(self) -> list[int]:
        """Those that its maps use, in the order in which its vertices hold them."""
        return sorted({one.uv_set for one in self.maps.values() if one}) or [0]

    @property
    def solid(self) -> bool:
        """Whether it can be stood on. Leaves and grass cannot."""
        holes = self.cutoff and (self.opacity_map or self.color_map)
        return not (self.sky or (holes and holes.picture.opaque_share < 0.7))
