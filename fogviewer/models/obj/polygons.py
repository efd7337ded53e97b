"""Cutting faces with any number of corners into triangles."""

import numpy as np


def triangulated(sizes: np.ndarray, vertices: np.ndarray, positions: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Rows of three corners, and the face of each row. Corners are counted through all the faces in turn.

    `sizes` has the number of corners of each face, and `vertices` each corner's row of `positions`.
    """
    firsts, triangles, owners = np.cumsum(sizes) - sizes, [np.empty((0, 3), np.int32)], [np.empty(0, np.int32)]
    for size in np.flatnonzero(np.bincount(sizes)[3:]) + 3:
        faces = np.flatnonzero(sizes == size).astype(np.int32)
        corners = (firsts[faces, None] + np.arange(size)).astype(np.int32)
        fan = np.stack([np.zeros(size - 2, int), np.arange(1, size - 1), np.arange(2, size)], axis=1)
        fits = np.ones(len(faces), bool)
        if size > 3:
            spokes = (positions[vertices[corners[:, 1:]]] - positions[vertices[corners[:, :1]]]).astype(np.float32)
            areas = np.cross(spokes[:, :-1], spokes[:, 1:])
            normals = areas.sum(axis=1)
            # A fan from the first corner covers a face exactly if none of its triangles faces backward.
            fits = ~(np.einsum("fti,fi->ft", areas, normals) < 0).any(axis=1)
            for at in np.flatnonzero(~fits):
                triangles.append(corners[at][_ears(np.vstack([(0, 0, 0), spokes[at]]), normals[at])])
                owners.append(np.full(len(triangles[-1]), faces[at]))
        triangles.append(corners[fits][:, fan].reshape(-1, 3))
        owners.append(faces[fits].repeat(size - 2))
    return np.concatenate(triangles), np.concatenate(owners)


def _ears(points: np.ndarray, normal: np.ndarray) -> np.ndarray:
    """The triangles of a concave face, wound as it is."""
    from mapbox_earcut import triangulate_float64

    axis = int(np.abs(normal).argmax())
    flat = np.ascontiguousarray(points[:, [(axis + 1) % 3, (axis + 2) % 3]], float)
    found = triangulate_float64(flat, np.array([len(flat)], np.uint32)).reshape(-1, 3)
    first, second = (flat[found[:, corner]] - flat[found[:, 0]] for corner in (1, 2))
    area = np.sum(first[:, 0] * second[:, 1] - first[:, 1] * second[:, 0])
    return found if area * normal[axis] > 0 else found[:, ::-1]
