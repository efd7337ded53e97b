"""The shapes of loose stones. Each stands 1 high on the ground, with its foot buried."""

import itertools

import numpy as np

from fogviewer.terrain.noise import white

SHAPES = 4
SPLITS = (0, 1, 3)  # of each face into four, for each level of detail
_GOLDEN = (1 + 5**0.5) / 2
_CHIPPING = 0.085  # of a side's length, by which its middle may move in or out


def shape(number: int, splits: int) -> tuple[np.ndarray, np.ndarray]:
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
    inward = (_normals(points[faces]) * (points[faces].mean(axis=1) - points.mean(axis=0))).sum(axis=1) < 0
    faces[inward] = faces[inward, ::-1]
    for split in range(splits):
        points, faces = _chipped(points, faces, 80 + 4 * number + split)
    corners = points[faces]
    normals = _normals(corners)[:, None] + 0.25 * corners  # Its edges are worn.
    open_sky = np.clip(0.55 + 0.7 * corners[..., 1:2], 0.3, 0.95)
    vertices = np.concatenate([corners, normals, corners[..., :2], open_sky], axis=2, dtype=np.float32)
    return vertices.reshape(-1, 9), np.arange(faces.size, dtype=np.uint32)


def _normals(corners: np.ndarray) -> np.ndarray:
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    return normals / np.linalg.norm(normals, axis=1, keepdims=True)


def _chipped(points: np.ndarray, faces: np.ndarray, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """Midpoint displacement. The old corners stay, so that one level of detail hardly differs from the next."""
    sides = np.sort(np.dstack([faces, np.roll(faces, -1, axis=1)]).reshape(-1, 2))
    sides, of_face = np.unique(sides, axis=0, return_inverse=True)
    middles, lengths = points[sides].mean(axis=1), np.linalg.norm(np.diff(points[sides], axis=1), axis=2)
    outward = middles / np.linalg.norm(middles, axis=1, keepdims=True)
    middles += _CHIPPING * lengths * (2 * white(32, seed).reshape(-1, 1)[: len(sides)] - 1) * outward
    six = np.hstack([faces, len(points) + of_face.reshape(-1, 3)])
    return np.vstack([points, middles]), six[:, [0, 3, 5, 1, 4, 3, 2, 5, 4, 3, 4, 5]].reshape(-1, 3)
