"""Choosing the triangles to draw: few enough to be quick, and within a stated error on screen."""

import math
from dataclasses import dataclass

import numpy as np

from fogviewer.scene.camera import Lens
from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.horizon import Horizon

Rect = tuple[int, int, int, int]  # left, top, width, height in pixels

_NESTED_RADIUS = 1.22  # times a diamond's long side: a circle that holds the circles of all its children
_BATCH = 200_000  # triangles at a time, to bound memory
_SORT_BATCH = 20_000  # and to stay in the cache
_CULL_LEVELS = (3, 5, 7, 9)  # culling blocks of these sizes (log2 cells) saves more time than it takes
_TRUE_REACH = 0.6  # the share of its reach within which endless land keeps its true height
_LARGE = 16  # cells
_LEAST_ERROR = 1 / 256  # px; the rasteriser rounds every corner by this much
_FAR_ERROR = 0.25  # px allowed on distant repeats of endless land, which would otherwise take billions of triangles


@dataclass(frozen=True)
class Mesh:
    corners: np.ndarray  # (triangles, 3 corners, xyz) in metres from the eye, front to back
    distances: np.ndarray  # m that each triangle is from the eye, at least; in order to within 7%
    walls: np.ndarray  # more triangles, hanging from the land's edge


def reach(field: Heightfield, eye: np.ndarray) -> float:
    """How far from the eye, over the ground, there is land to draw."""
    width = max(field.extent)
    if field.endless:
        return min(max(4 * width, 30 * (eye[1] - field.highest)), 14 * width)
    return math.hypot(eye[0], eye[2]) + width


def select(tree: Bintree, lens: Lens, tile: Rect, max_error: float) -> Mesh:
    """The triangles seen in one tile of a picture. Their shapes do not depend on the tile, so tiles join exactly."""
    return _Selection(tree, lens, tile, max_error).mesh()


class _Selection:
    """A grid point is one uint32 here, row in the high half and column in the low: a midpoint is an add and a shift."""

    def __init__(self, tree: Bintree, lens: Lens, tile: Rect, max_error: float) -> None:
        field = tree.field
        self.tree, self.lens, self.max_error = tree, lens, max(max_error, _LEAST_ERROR)
        self.reach = reach(field, lens.eye)
        self.true_reach = self.reach * (_TRUE_REACH if field.endless else 1)
        self.origin = field.origin - lens.eye[::2]
        self.repeats = 1
        if field.endless:
            width = field.extent[0]
            self.origin = self.origin - np.ceil((self.origin + self.reach) / width) * width
            self.repeats = math.ceil(2 * self.reach / width) + 1
        self.wrap = tree.cells - 1 if field.endless else 0x7FFF

        # An error of one metre in height, one metre deep into the view, moves the picture by at most this many pixels.
        half_width, half_height = np.array(lens.size) / 2 / lens.focal_length
        tilt = abs(lens.forward[1])
        self.pixels = lens.focal_length * math.hypot(half_width * tilt, abs(lens.up[1]) + half_height * tilt)

        left, top, width, height = tile
        right, bottom, left, top = left + width + 1, top + height + 1, left - 1, top - 1  # room for jitter
        edges = np.array([(left, top, 1), (right, top, 1), (right, bottom, 1), (left, bottom, 1)])
        edges = edges @ lens.ray_from_pixel()
        self.planes = np.cross(edges, np.roll(edges, -1, axis=0)).astype(np.float32)  # normals point inward
        self.horizon = self._horizon(edges)

    def _horizon(self, edges: np.ndarray) -> Horizon | None:
        field, eye = self.tree.field, self.lens.eye
        if eye[1] <= max(field.lowest, field.ground(eye[0], eye[2])):
            return None
        facing = math.atan2(self.lens.forward[0], self.lens.forward[2])
        turns = (np.arctan2(edges[:, 0], edges[:, 2]) - facing + math.pi) % math.tau - math.pi
        spread = float(np.abs(turns).max())
        return Horizon(self.tree, eye, facing, spread if spread < math.pi / 2 else math.pi, self.true_reach)

    def mesh(self) -> Mesh:
        cells = self.tree.cells
        line = np.arange(self.repeats, dtype=np.uint32) * cells
        north_west = ((line[:, None] << 16) + line).ravel()
        middles = np.stack(self._offsets(north_west + (cells << 15) + cells // 2))
        north_west = north_west[np.argsort((middles**2).sum(axis=0))]
        north_east, south_west = north_west + cells, north_west + (cells << 16)
        south_east = south_west + cells
        # Rows are the two ends of the long side, then the right angle.
        roots = np.stack([[north_west, south_east, north_east], [south_east, north_west, south_west]], axis=2)
        pending, leaves = [(roots.reshape(3, -1), 0)], []
        while pending:
            triangles, depth = pending.pop()
            if triangles.shape[1] > _BATCH:
                pending += [(part, depth) for part in np.array_split(triangles, 2, axis=1)]
            elif 1 << depth == cells * cells:
                leaves.append(triangles)
            elif triangles.size:
                whole, halves = self._split(triangles, depth)
                leaves.append(whole)
                pending.append((halves, depth + 1))
        corners = np.concatenate([np.empty((3, 0), np.uint32), *leaves], axis=1)
        parts = [self._visible(part) for part in np.array_split(corners, corners.shape[1] // _SORT_BATCH + 1, axis=1)]
        corners, distances, walls = (np.concatenate(column) for column in zip(*parts, strict=True))
        # Front to back, so that hidden pixels are never shaded. On 16-bit keys this is a radix sort.
        order = np.argsort((distances.view(np.uint32) >> 19).astype(np.uint16), kind="stable")
        return Mesh(corners.take(order, axis=0), distances.take(order), walls)

    def _split(self, triangles: np.ndarray, depth: int) -> tuple[np.ndarray, np.ndarray]:
        """The triangles that are fine enough, and the halves of those that are not."""
        middle = (triangles[0] + triangles[1]) >> 1
        level = self.tree.cells.bit_length() - 1 - depth // 2
        long_side = (1 << level) * max(self.tree.field.cell) * (1 if depth % 2 else math.sqrt(2))
        if depth % 2 == 0 and level in _CULL_LEVELS:
            seen = np.flatnonzero(self._seen(middle, level, long_side / 2))
            triangles, middle = triangles.take(seen, axis=1), middle.take(seen)
        coarse = self._too_coarse(middle, long_side)
        split = np.flatnonzero(coarse)
        start, end, apex = triangles.take(split, axis=1)
        halves = np.empty((3, len(split), 2), np.uint32)
        halves[0, :, 0], halves[1, :, 0], halves[0, :, 1], halves[1, :, 1] = apex, start, end, apex
        halves[2, :, 0] = halves[2, :, 1] = middle.take(split)
        return triangles.take(np.flatnonzero(~coarse), axis=1), halves.reshape(3, -1)

    def _too_coarse(self, middle: np.ndarray, long_side: float) -> np.ndarray:
        """This depends on the diamond alone, and never holds for a child without its parents: hence no cracks."""
        field = self.tree.field
        east, up, south = self.lens.forward.tolist()
        x, z = self._offsets(middle)
        index = self._index(middle)
        floor = up * (field.lowest - float(self.lens.eye[1])) - _NESTED_RADIUS * long_side * math.hypot(east, south)
        rise = np.float32(min(up, 0) * (field.highest - field.lowest) / 254.999)
        depth = x * east + z * south + floor + self.tree.peaks.take(index) * rise  # the least of any point in it
        allowed = np.maximum(depth, 1e-3) * (self.max_error / self.pixels)
        if field.endless and self.max_error < _FAR_ERROR:
            beyond = np.sqrt(x * x + z * z) - _NESTED_RADIUS * long_side - field.extent[0]
            allowed = np.maximum(allowed, np.minimum(np.maximum(depth, 1e-3), beyond) * (_FAR_ERROR / self.pixels))
        coarse = self.tree.errors.take(index) >= allowed
        # Even on level ground, a large triangle stays smaller than its distance: see shaders/depth.glsl.
        return coarse | (depth < long_side) if long_side > _LARGE * min(field.cell) else coarse

    def _seen(self, middle: np.ndarray, level: int, radius: float) -> np.ndarray:
        """Whether the blocks round these centres may show."""
        blocks = len(self.tree.tops[level])
        block = (((middle >> 16) & self.wrap) >> level) * blocks + ((middle & self.wrap) >> level)
        eye_height = float(self.lens.eye[1])
        top = self.tree.tops[level].take(block) - eye_height
        seen = np.isfinite(top)
        top = np.where(seen, top, 0)
        field = self.tree.field
        x, z = self._offsets(middle)
        bottom: float | np.ndarray = field.lowest - eye_height  # Walls and sunken ranges go right down.
        if field.endless:
            away2 = x * x + z * z
            seen &= away2 < (self.reach + radius) ** 2
            sunken = away2 > (self.true_reach - radius) ** 2
            bottom = np.where(sunken, bottom, self.tree.bottoms[level].take(block) - eye_height)
        for east, up, south in self.planes:
            seen &= x * east + z * south + (top if up > 0 else bottom) * up > -radius * math.hypot(east, south)
        if self.horizon:
            seen &= ~self.horizon.hides(x, z, top, radius, (self.max_error + 1) / self.lens.focal_length)
        return seen

    def _visible(self, corners: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The triangles that are land and face the eye, their distances, and the walls under any of the land."""
        index = self._index(corners)
        points = np.empty((3, *corners.shape), np.float32)
        points[::2] = self._offsets(corners)
        points[1] = self.tree.heights.take(index) - float(self.lens.eye[1])
        x, y, z = points
        if self.tree.field.endless:  # The farthest ranges sink into a plain, where they can end unseen.
            sunk = np.clip((np.sqrt(x * x + z * z) / self.reach - _TRUE_REACH) / (0.9 - _TRUE_REACH), 0, 1)
            y += sunk * (self.tree.field.lowest - float(self.lens.eye[1]) - y)
        (x1, x2), (y1, y2), (z1, z2) = x[:2] - x[2], y[:2] - y[2], z[:2] - z[2]
        facing = x[2] * (y1 * z2 - z1 * y2) + y[2] * (z1 * x2 - x1 * z2) + z[2] * (x1 * y2 - y1 * x2)
        legs = np.maximum(x1 * x1 + y1 * y1 + z1 * z1, x2 * x2 + y2 * y2 + z2 * z2)
        distances = np.maximum(np.sqrt(x[2] * x[2] + y[2] * y[2] + z[2] * z[2]) - np.sqrt(legs), 0)
        kept = np.flatnonzero(facing < 0)  # NaN, where there is no land, fails this too
        walls = [np.empty((0, 3, 3), np.float32)]
        if self.tree.rim is not None:
            on_rim = self.tree.rim.take(index) & ~np.isnan(facing)
            for first, second in ((0, 1), (1, 2), (2, 0)):
                along = np.flatnonzero(on_rim[first] & on_rim[second])
                wall = points.take(along, axis=2)[:, [second, first, first, second]].T
                wall[:, 2:, 1] = self.tree.field.lowest - self.lens.eye[1]
                walls += [wall[:, :3], wall[:, [0, 2, 3]]]
        return np.ascontiguousarray(points.take(kept, axis=2).T), distances.take(kept), np.concatenate(walls)

    def _index(self, corners: np.ndarray) -> np.ndarray:
        return ((corners >> 16) & self.wrap) * (self.tree.cells + 1) + (corners & self.wrap)

    def _offsets(self, corners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cell_x, cell_z = self.tree.field.cell
        x, z = self.origin.tolist()
        return (corners & 0xFFFF).astype(np.float32) * cell_x + x, (corners >> 16).astype(np.float32) * cell_z + z
