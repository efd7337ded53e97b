"""The shapes of loose stones. Each stands 1 high on the ground, with its foot buried."""

import itertools

import numpy as np

from fogviewer.terrain.noise import white

SHAPES = 4
_GOLDEN = (1 + 5**0.5) / 2


def shape(number: int) -> tuple[np.ndarray, np.ndarray]:
    """A crooked icosahedron with flat faces, in the vertices and triangles that foliage.py gives for trees."""
    points = np.array(
        [np.roll((0, one, two * _GOLDEN), turn) for turn in range(3) for one in (-1, 1) for two in (-1, 1)]
    )
    faces = np.array(
        [face for face in itertools.combinations(range(12), 3) if np.var(points[list(face)], axis=0).sum() < 1.5]
    )
    random = white(12, 70 + number)
    turned = points @ np.linalg.qr(random[:3, :3] - 0.5)[0] / 1.9
    points = (turned + 0.55 * (random[:, 3:6] - 0.5)) * (0.9 + 0.2 * number, 0.85, 0.85) + (0, 0.03, 0)
    corners = points[faces]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    inward = (normals * (corners.mean(axis=1) - points.mean(axis=0))).sum(axis=1) < 0
    corners[inward], normals[inward] = corners[inward, ::-1], -normals[inward]
    normals = normals[:, None] / np.linalg.norm(normals, axis=1)[:, None, None] + 0.25 * corners  # Its edges are worn.
    open_sky = np.clip(0.55 + 0.7 * corners[..., 1:2], 0.3, 0.95)
    vertices = np.concatenate([corners, normals, corners[..., :2], open_sky], axis=2, dtype=np.float32)
    return vertices.reshape(-1, 9), np.arange(faces.size, dtype=np.uint32)
