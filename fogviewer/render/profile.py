"""How a driver likes to draw. A GPU and a software renderer want opposite things; the pictures agree."""

import re
from dataclasses import dataclass

_SOFTWARE = r"llvmpipe|softpipe|swiftshader|software|basic render"


@dataclass(frozen=True)
class Profile:
    on_processor: bool  # It shares the processor with the window, so drawing is timed by the clock and waited for.
    # The most in one draw, since input is attended to only between draws. A costly pixel counts as several.
    triangles_per_draw: int
    pixels_per_draw: int
    terrain_patches: bool  # Large triangles are cut into small ones as they are drawn, and not chosen one by one.
    overdraw_is_dear: bool  # Far land has a depth prepass, and trees and models are always drawn deferred.
    uniforms_as_inputs: bool  # A screen pass reads flat inputs faster than uniforms.


GPU = Profile(
    on_processor=False,
    triangles_per_draw=2**30,
    pixels_per_draw=20_000_000,  # Windows resets a GPU that one draw keeps for two seconds.
    terrain_patches=True,
    overdraw_is_dear=False,
    uniforms_as_inputs=False,
)
SOFTWARE = Profile(
    on_processor=True,
    triangles_per_draw=4000,
    pixels_per_draw=1_500_000,
    terrain_patches=False,
    overdraw_is_dear=True,
    uniforms_as_inputs=True,
)


def profile_of(renderer: str) -> Profile:
    """By OpenGL's name for it."""
    return SOFTWARE if re.search(_SOFTWARE, renderer, re.IGNORECASE) else GPU
