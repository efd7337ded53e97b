"""From a camera to matrices and rays."""

import math
from functools import cached_property, lru_cache

import numpy as np
from pyrr import matrix44, vector

from fogviewer.settings.parameters import Camera

Size = tuple[int, int]  # width, height in pixels
Rect = tuple[int, int, int, int]  # left, top, width, height in pixels


class Lens:
    """A camera together with the size of its picture. Pixels count from the top left corner."""

    def __init__(self, camera: Camera, size: Size) -> None:
        self.size = size
        self.eye = np.array(camera.position)
        gaze = vector.normalise(np.array(camera.target) - self.eye)
        # The horizon stays level. Straight down there is none, so north is up.
        up = np.array([0.0, 1.0, 0.0] if math.hypot(gaze[0], gaze[2]) > 1e-9 else [0.0, 0.0, np.sign(gaze[1])])
        # Offsets from the eye, not world points, go to the shaders: they keep their precision in float32.
        self._view_from_offset = matrix44.create_look_at(np.zeros(3), gaze, up)
        self.right, self.up, back = self._view_from_offset[:3, :3].T
        self.forward = -back
        self._fov = camera.fov
        self.focal_length = size[1] / 2 / math.tan(math.radians(camera.fov) / 2)  # pixels
        self.horizon_row = size[1] / 2 + self.focal_length * self.forward[1] / max(self.up[1], 1e-12)

    def clip_from_offset(self, jitter: tuple[float, float]) -> np.ndarray:
        """For row vectors, with each pixel sampled `jitter` pixels right of and below its centre. Depth is unused."""
        (width, height), centred = self.size, self._centred_clip_from_offset
        return centred + centred[:, 3:] * (-2 * jitter[0] / width, 2 * jitter[1] / height, 0, 0)

    @cached_property
    def _centred_clip_from_offset(self) -> np.ndarray:
        aspect = self.size[0] / self.size[1]
        return self._view_from_offset @ matrix44.create_perspective_projection(self._fov, aspect, 1.0, 2.0)

    def ray_from_pixel(self, jitter: tuple[float, float] = (0, 0)) -> np.ndarray:
        """(x, y, 1) times this is the ray through a pixel, with a depth of 1."""
        across, down = self.right / self.focal_length, -self.up / self.focal_length
        left, top = jitter[0] - self.size[0] / 2, jitter[1] - self.size[1] / 2
        return np.array([across, down, self.forward + across * left + down * top])

    def corner_rays(self, tile: Rect) -> np.ndarray:
        """Clockwise round a part of the picture, with a pixel's room for jitter."""
        left, top, width, height = tile
        right, bottom, left, top = left + width + 1, top + height + 1, left - 1, top - 1
        return (
            np.array([(left, top, 1), (right, top, 1), (right, bottom, 1), (left, bottom, 1)]) @ self.ray_from_pixel()
        )

    def frustum_planes(self, tile: Rect) -> np.ndarray:
        """The inward normals of the four planes through the eye that bound it. They are not of unit length."""
        rays = self.corner_rays(tile)
        return np.cross(rays, rays[[1, 2, 3, 0]])

    def direction(self, x: float | np.ndarray, y: float | np.ndarray) -> np.ndarray:
        """The unit vectors through pixels."""
        return vector.normalise(np.stack([x, y, np.ones_like(x)], axis=-1) @ self.ray_from_pixel())

    def pixel(self, offset: np.ndarray) -> tuple[float, float] | None:
        """Where an offset from the eye appears; None if it is behind."""
        depth = offset @ self.forward
        if depth <= 0:
            return None
        scale = self.focal_length / depth
        return self.size[0] / 2 + scale * (offset @ self.right), self.size[1] / 2 - scale * (offset @ self.up)


lens_of = lru_cache(4)(Lens)  # Several steps of one frame ask for the same one.
