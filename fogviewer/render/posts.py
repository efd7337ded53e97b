"""The posts that lamps stand on, as a drawable."""

import math
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np

from fogviewer.render.drawable import Bounds
from fogviewer.render.figures import triangles_of
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import Attribute, Draw, Triangles
from fogviewer.render.uniforms import Uniforms
from fogviewer.settings.camera import Lens
from fogviewer.settings.lamp import Lamp

# A post is a tube through rings. Each is so many metres up and forward from the bulb, has a radius, and lies lower by a
# share of the post's height. The foot goes on into the ground, for slopes.
_Ring = tuple[float, float, float, float]


def _foot(forward: float, width: float = 1) -> list[_Ring]:
    return [(-0.5, forward, 0.1 * width, 1), (0, forward, 0.1 * width, 0.84), (0.05, forward, 0.07 * width, 0.83)]


_ARM = [(-0.5, -1.5, 0.048, 0), (-0.1, -1.35, 0.04, 0), (0.14, -0.95, 0.035, 0), (0.17, -0.38, 0.035, 0)]
_SHAPES: dict[str, list[list[_Ring]]] = {
    "arm": [[*_foot(-1.5), *_ARM, (0.17, -0.3, 0.1, 0), (0.17, 0.22, 0.11, 0), (0.16, 0.36, 0.01, 0)]],
    "mast": [
        [*_foot(-0.45), (0.1, -0.45, 0.05, 0)],
        [(0.05, -0.52, 0.01, 0), (0.05, -0.5, 0.12, 0), (0.02, -0.14, 0.24, 0), (0.02, -0.13, 0.01, 0)],
    ],
    "lantern": [
        [*_foot(0, 0.7), (-0.3, 0, 0.035, 0), (-0.18, 0, 0.1, 0), (-0.17, 0, 0.01, 0)],
        [(0.16, 0, 0.01, 0), (0.17, 0, 0.22, 0), (0.3, 0, 0.05, 0), (0.4, 0, 0.005, 0)],
    ],
}
_SIDES = 6
_FULL_SIZE = 5.0  # m; a lower post has all its parts smaller
_THINNEST = 0.02  # px across, under which a post is left out


class PostsDrawable:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._mesh = cache(lambda shape: gpu.buffer(np.concatenate(list(map(_tube, _SHAPES[shape])), dtype="f4")))
        self._in_view = lru_cache(2)(self._instances)

    def bounds(self, frame: Frame) -> Bounds:
        posts = _posts(frame.scene.lamps, frame.scene.terrain.exaggeration)
        if not posts:
            return Bounds(math.inf, 0)
        return Bounds(0.2, 1.5 * max(np.abs(rows[:, :3] - frame.lens.eye).max() + 200 for rows in posts.values()))

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        if _posts(frame.scene.lamps, frame.scene.terrain.exaggeration):
            for triangles in self._in_view(frame.scene.lamps, frame.scene.terrain.exaggeration, frame.lens):
                yield Draw(("figures/drawable.glsl", fragment), uniforms, triangles)

    def _instances(self, lamps: tuple[Lamp, ...], exaggeration: float, lens: Lens) -> list[Triangles]:
        found = []
        for shape, rows in _posts(lamps, exaggeration).items():
            offsets = rows[:, :3] - lens.eye
            ahead = offsets @ lens.forward
            shown = (ahead > -rows[:, 3] - 2) & (0.1 * lens.focal_length > _THINNEST * ahead)
            mesh, placing = self._mesh(shape), self._gpu.buffer(np.hstack([offsets, rows[:, 3:]], dtype="f4")[shown])
            attributes = {
                "corner": Attribute(mesh, "3f4", 0, 28),
                "corner_normal": Attribute(mesh, "3f4", 12, 28),
                "corner_drop": Attribute(mesh, "1f4", 24, 28),
                "bulb_and_height": Attribute(placing, "4f4", 0, 28, per_instance=True),
                "forward_and_scale": Attribute(placing, "3f4", 16, 28, per_instance=True),
            }
            found += [Triangles("figures/post.vert", attributes, mesh.size // 84, int(shown.sum()))] * bool(shown.any())
        return found


@lru_cache(2)
def _posts(lamps: tuple[Lamp, ...], exaggeration: float) -> dict[str, np.ndarray]:
    """By shape: rows of a bulb's place in the world, the height, the way that it leans over the ground, and a scale."""
    posts: dict[str, list[tuple[float, ...]]] = {}
    for lamp in lamps:
        if lamp.post and not lamp.carried:
            (x, y, z), (east, up, south) = lamp.position, lamp.direction
            lean = math.hypot(east, south)
            shape = "lantern" if lamp.cone > 180 else "arm" if -up > lean else "mast"
            forward = (east / lean, south / lean) if lean else (1, 0)
            posts.setdefault(shape, []).append(
                (x, y * exaggeration, z, lamp.post * exaggeration, *forward, min(lamp.post / _FULL_SIZE, 1) ** 0.6)
            )
    return {shape: np.array(rows) for shape, rows in posts.items()}


def _tube(rings: list[_Ring]) -> np.ndarray:
    """Rows of a corner, its normal and its drop, three to a triangle."""
    up, forward, radius, drop = np.array(rings).T
    centres = np.column_stack([0 * up, up, forward])
    along = np.gradient(centres - np.outer(drop, (0, _FULL_SIZE, 0)), axis=0)
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    turns, across = np.linspace(0, math.tau, _SIDES + 1)[:, None], np.array([1.0, 0, 0])
    normals = np.cos(turns) * across + np.sin(turns) * np.cross(along, across)[:, None]
    drops = np.broadcast_to(drop[:, None, None], (*normals.shape[:2], 1))
    return triangles_of(np.dstack([centres[:, None] + radius[:, None, None] * normals, normals, drops]))
