"""People who stand on the land, to judge the fog by."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np

from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import Attribute, Draw, Triangles
from fogviewer.render.uniforms import Uniforms

# Albedos, in linear light.
_COAT, _TROUSERS, _SKIN, _HAIR = (0.25, 0.035, 0.025), (0.025, 0.03, 0.05), (0.33, 0.19, 0.13), (0.03, 0.02, 0.015)
# Rounded rods: two ends, each across, up, forward and a radius in metres; its depth over its width; and its albedo.
_Rod = tuple[Any, Any, float, tuple[float, ...]]
_MIDDLE: list[_Rod] = [
    ((0, 1.66, 0.012, 0.074), (0, 1.72, 0.008, 0.08), 1.15, _SKIN),
    ((0, 1.7, -0.022, 0.08), (0, 1.735, -0.004, 0.085), 1.12, _HAIR),
    ((0, 1.5, 0, 0.058), (0, 1.62, 0, 0.048), 1, _SKIN),
    ((0, 1.0, 0, 0.175), (0, 1.36, 0, 0.185), 0.66, _COAT),
]
_EACH_SIDE: list[_Rod] = [
    ((0.04, 1.48, 0, 0.065), (0.185, 1.44, 0, 0.066), 1, _COAT),
    ((0.195, 1.43, 0, 0.06), (0.245, 1.16, -0.02, 0.05), 1, _COAT),
    ((0.245, 1.16, -0.02, 0.05), (0.262, 0.94, 0.04, 0.04), 1, _COAT),
    ((0.264, 0.89, 0.05, 0.032), (0.264, 0.83, 0.06, 0.03), 1.2, _SKIN),
    ((0.088, 0.92, 0, 0.09), (0.105, 0.5, 0.012, 0.064), 1, _TROUSERS),
    ((0.105, 0.5, 0.012, 0.064), (0.118, 0.08, -0.01, 0.048), 1, _TROUSERS),
    ((0.118, 0.04, -0.02, 0.052), (0.135, 0.03, 0.13, 0.044), 1, _HAIR),
]


class FiguresDrawable:
    """They face the eye."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu

    def bounds(self, frame: Frame) -> Bounds:
        return (
            Bounds(0.2, max(1.5 * math.dist(feet, frame.lens.eye) for feet in frame.figures))
            if frame.figures
            else Bounds(math.inf, 0)
        )

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        for feet in frame.figures:
            own = {"feet": tuple((feet - frame.lens.eye).tolist())}
            yield Draw(("figures/drawable.glsl", fragment), {**uniforms, **own}, self._body)

    @cached_property
    def _body(self) -> Triangles:
        flip = np.array([-1, 1, 1, 1])
        other_side = [(flip * start, flip * end, deep, albedo) for start, end, deep, albedo in _EACH_SIDE]
        corners = np.concatenate([_rod(*rod) for rod in _MIDDLE + _EACH_SIDE + other_side], dtype=np.float32)
        buffer = self._gpu.buffer(corners)
        names = "corner", "corner_normal", "corner_albedo"
        attributes = {name: Attribute(buffer, "3f4", 12 * index, 36) for index, name in enumerate(names)}
        return Triangles("figures/figure.vert", attributes, len(corners) // 3)


def _rod(start: np.ndarray, end: np.ndarray, deep: float, albedo: tuple[float, ...]) -> np.ndarray:
    """Two half balls and the cone between them, as rows of a corner, its normal and its albedo."""
    ends = np.array([start, end], float)
    axis = ends[1, :3] - ends[0, :3]
    axis /= np.linalg.norm(axis)
    across = np.cross(axis, (0.1, 0.2, 1))
    across /= np.linalg.norm(across)
    up, around = np.radians([-90, -60, -30, 0, 0, 30, 60, 90])[:, None, None], np.linspace(0, math.tau, 11)[:, None]
    normals = np.sin(up) * axis + np.cos(up) * (np.cos(around) * across + np.sin(around) * np.cross(axis, across))
    centres, squash = ends.repeat(4, axis=0)[:, None], np.array([1, 1, deep])
    grid = np.dstack(
        np.broadcast_arrays(centres[..., :3] + centres[..., 3:] * normals * squash, normals / squash, albedo)
    )
    return triangles_of(grid)


def triangles_of(grid: np.ndarray) -> np.ndarray:
    """From rings x corners x values, to a row for each corner of each triangle between them."""
    low, low_next, high, high_next = grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]
    return np.stack([low, low_next, high_next, low, high_next, high], axis=2).reshape(-1, grid.shape[2])
