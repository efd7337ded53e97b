"""The uniforms of shaders/camera."""

import math
from collections.abc import Sequence

import numpy as np

from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import Frame
from fogviewer.render.sampling import Sample
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.settings.camera import Rect

_WIDEST_MARGINS = 8192  # px for the picture and its margins; every driver's viewport can be this large
# For drawing a shadow map with a drawable's own shaders.
NO_CAMERA = {"TILED": False} | unused(
    "eye log2_pixel_angle sample_phase sample_spacing sample_number ray_from_pixel tile_corner near far"
)


def viewport(frame: Frame) -> Rect:
    """A tile is a window onto the whole picture's viewport, so it gets the very same pixels.

    It has a margin, because a software renderer takes three times as long over triangles if it must clip any.
    """
    (width, height), (left, top, *_) = frame.size, frame.tile
    margin = max(min(max(width, height), (_WIDEST_MARGINS - max(width, height)) // 2), 0)
    return -left - margin, -top - margin, width + 2 * margin, height + 2 * margin


def uniforms(frame: Frame, sample: Sample, bounds: Sequence[Bounds]) -> Uniforms:
    lens, (width, height), (*_, wide, high) = frame.lens, frame.size, viewport(frame)
    # Many samples can resolve finer texture, and varying the level among them blends the mipmaps.
    blur = 0.6 if sample.of == 1 else sample.van_der_corput - 0.6
    return flat(
        {
            "TILED": frame.tile_size != frame.size,
            "tile_corner": frame.tile[:2],
            "eye": lens.eye,
            "ray_from_pixel": lens.ray_from_pixel(sample.jitter),
            # Row 0 is the top.
            "clip_from_offset": lens.clip_from_offset(sample.jitter) * np.array([width / wide, -height / high, 1, 1]),
            "viewport_size": (wide, high),
            "log2_pixel_angle": blur - math.log2(lens.focal_length),
            "sharpening": -0.9 if sample.of == 1 else -1.4 - math.log2(frame.shown_at),
            "sample_phase": sample.phase,
            "sample_spacing": 1 / sample.of if sample.of > 1 else 0.0,
            "shadow_jitter": (2 * sample.jitter[1], 2 * sample.jitter[0]),
            "sample_number": sample.number,
            "near": min(thing.near for thing in bounds),
            "far": max(thing.far for thing in bounds),
            "reach": max(thing.reach for thing in bounds),
        }
    )


def depth_of(ahead: float, uniforms: Uniforms) -> float:
    """The depth buffer's value for a point so many metres in front of the eye, as in shaders/camera/depth.glsl."""
    return 0.99 - 0.99 * uniforms["near"] / ahead + 0.01 * min(ahead / uniforms["far"], 0.99)
