"""From the triangles that were chosen to what is uploaded: their corners, or patches, and walls round the edge."""

from dataclasses import dataclass

import numpy as np

from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.selection import SINKING, Selection, halves

_BATCH = 40_000  # triangles at a time, to stay in the cache
_SKIRT_RUN = 1  # m outward for each metre down


@dataclass(frozen=True)
class Mesh:
    corners: np.ndarray  # (triangles, 3 corners, xyz) in metres from the eye, front to back
    distances: np.ndarray  # m that each triangle is from the eye, at least; in order to within 7%
    walls: np.ndarray  # more triangles, hanging from the land's edge


def triangles(chosen: Selection) -> Mesh:
    """Those that are land and face the eye."""
    batches = np.array_split(chosen.corners, chosen.corners.shape[1] // _BATCH + 1, axis=1)
    parts = [_visible(chosen, chosen.points(corners)) for corners in batches]
    if finer := chosen.finer.shape[2]:
        parts += [_visible(chosen, points) for points in np.array_split(chosen.finer, finer // _BATCH + 1, axis=2)]
    corners, distances = (np.concatenate(column) for column in zip(*parts, strict=True)) if parts[1:] else parts[0]
    order = _front_to_back(distances)
    return Mesh(corners.take(order, axis=0), distances.take(order), _walls_in_view(chosen))


def patches(chosen: Selection) -> tuple[np.ndarray, np.ndarray]:
    """Their corners, as (triangles, 3, 2) places from front to back, and their least distances over the ground.

    Those that are finer than the tree's grid count as being at no distance.
    """
    places, finer = chosen.refiner.places(chosen.corners), chosen.finer[::2]
    (x, other_x), (z, other_z) = chosen.refiner.offsets(*places[:, :2])
    across, down = (max(chosen.tree.cell) / side for side in chosen.tree.cell)
    # A right triangle lies within the circle on its long side, and more so if its cells are made square.
    diameter = np.sqrt(((x - other_x) * across) ** 2 + ((z - other_z) * down) ** 2)
    distances = np.maximum(np.sqrt((x + other_x) ** 2 + (z + other_z) ** 2) - diameter, 0) / 2
    order = _front_to_back(distances)
    places = np.concatenate([finer.T[::-1], places.T.take(order, axis=0)])
    return places, np.pad(distances.take(order), (finer.shape[2], 0))


def patch(side: int) -> tuple[np.ndarray, np.ndarray]:
    """One patch, as vertices and the three indices of each small triangle.

    A point is a number of steps from the right angle toward each other corner. A vertex is three points, of which the
    last is its own: a triangle's last vertex must know all of it, and the other two can be borrowed from neighbours.
    """
    triangles = np.array([[side], [side << 16], [0]], np.uint32)
    while triangles.shape[1] < side**2:
        triangles = halves(triangles)
    vertices: list[list[int]] = []
    vertex_at: dict[int, int] = {}
    for corners in triangles.T.tolist():
        turn = next((index + 1 for index, point in enumerate(corners) if point not in vertex_at), 0)
        vertices.append(corners[turn:] + corners[:turn])
        vertex_at.setdefault(vertices[-1][2], len(vertices) - 1)
    for point in np.unique(triangles).tolist():
        if vertex_at.setdefault(point, len(vertices)) == len(vertices):
            vertices.append([point] * 3)
    indices = [(vertex_at[first], vertex_at[second], own) for own, (first, second, _) in enumerate(vertices[: side**2])]
    points = np.array(vertices, np.int32)
    return np.stack([points & 0xFFFF, points >> 16], axis=2), np.array(indices, np.uint32)


def all_walls(tree: Bintree) -> np.ndarray:
    """Under every cell of the land's edge, in metres from the first grid point at height 0."""
    if tree.rim is None:
        return np.empty((0, 3, 3), np.float32)
    edge = tree.rim & ~np.isnan(tree.heights)
    row, column = np.nonzero(edge[:-1, :-1] | edge[1:, :-1] | edge[:-1, 1:] | edge[1:, 1:])
    nw = row * (tree.cells + 1) + column
    ne, sw, se = nw + 1, nw + tree.cells + 1, nw + tree.cells + 2
    falling = (row + column) % 2 == 0  # Cells are cut along alternate diagonals.
    index = np.hstack([np.where(falling, [nw, se, ne], [ne, sw, se]), np.where(falling, [se, nw, sw], [sw, ne, nw])])
    (row, column), (across, down) = np.divmod(index, tree.cells + 1), tree.cell
    points = np.stack([column.astype("f4") * across, tree.heights.take(index), row.astype("f4") * down])
    return _walls(points, edge.take(index), tree.field.lowest)


def as_skirt(walls: np.ndarray, middle: np.ndarray, depth: float) -> np.ndarray:
    """Walls that slope outward from a place instead, so many metres down, to join the land to its surroundings."""
    quads = walls[: len(walls) // 2, [0, 1, 1, 0]]
    outward = quads[:, 2:, ::2] - middle
    quads[:, 2:, ::2] += _SKIRT_RUN * depth * outward / np.linalg.norm(outward, axis=2, keepdims=True)
    quads[:, 2:, 1] -= depth
    return _triangles_of(quads)


def _triangles_of(quads: np.ndarray) -> np.ndarray:
    return np.concatenate([quads[:, :3], quads[:, [0, 2, 3]]])


def _front_to_back(distances: np.ndarray) -> np.ndarray:
    """So that hidden pixels are never shaded. On 16-bit keys this is a radix sort."""
    return np.argsort((distances.view(np.uint32) >> 19).astype(np.uint16), kind="stable")


def _visible(chosen: Selection, points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    tree, eye_height = chosen.tree, float(chosen.lens.eye[1])
    points[::2] = chosen.refiner.offsets(points[0], points[2])
    (x, y, z), plain = points, tree.field.lowest - eye_height
    if tree.field.endless:  # The farthest ranges sink into a plain, where they can end unseen. So does patches.vert.
        sunk = np.clip((np.sqrt(x * x + z * z) / chosen.reach - SINKING[0]) / (SINKING[1] - SINKING[0]), 0, 1)
        y += sunk * (plain - y)
    (x1, x2), (y1, y2), (z1, z2) = x[:2] - x[2], y[:2] - y[2], z[:2] - z[2]
    facing = x[2] * (y1 * z2 - z1 * y2) + y[2] * (z1 * x2 - x1 * z2) + z[2] * (x1 * y2 - y1 * x2)
    legs = np.maximum(x1 * x1 + y1 * y1 + z1 * z1, x2 * x2 + y2 * y2 + z2 * z2)
    distances = np.maximum(np.sqrt(x[2] * x[2] + y[2] * y[2] + z[2] * z[2]) - np.sqrt(legs), 0)
    kept = np.flatnonzero(facing < 0)  # NaN, where there is no land, fails this too
    return np.ascontiguousarray(points.take(kept, axis=2).T), distances.take(kept)


def _walls_in_view(chosen: Selection) -> np.ndarray:
    if chosen.tree.rim is None:
        return np.empty((0, 3, 3), np.float32)
    corners = np.hstack([chosen.corners, *chosen.split])
    on_rim = chosen.tree.rim.take(chosen.index(corners))
    at_edge = np.flatnonzero(on_rim[0] | on_rim[1])
    points = chosen.points(corners.take(at_edge, axis=1))
    points[::2] = chosen.refiner.offsets(points[0], points[2])
    return _walls(points, on_rim.take(at_edge, axis=1), chosen.tree.field.lowest - float(chosen.lens.eye[1]))


def _walls(points: np.ndarray, on_rim: np.ndarray, bottom: float) -> np.ndarray:
    """Two triangles under each side that runs along the edge. `points` is xyz x 3 corners x triangles."""
    on_rim, walls = on_rim & ~np.isnan(points[1].sum(axis=0)), []
    for first, second in ((0, 1), (1, 2), (2, 0)):
        wall = points.take(np.flatnonzero(on_rim[first] & on_rim[second]), axis=2)[:, [second, first, first, second]].T
        wall[:, 2:, 1] = bottom
        walls.append(wall)
    return _triangles_of(np.concatenate(walls))
