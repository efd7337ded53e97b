"""Choosing the triangles to draw: few enough to be quick, and within a stated error on screen."""

import math
from typing import NamedTuple

import numpy as np

from fogviewer.settings.camera import Lens, Rect
from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.crags import MOST_DEPARTURE
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.horizon import Horizon
from fogviewer.terrain.refining import NESTED_RADIUS, Refiner

SINKING = (0.6, 0.9)  # shares of its reach between which endless land sinks into a plain
_BATCH = 200_000  # triangles at a time, to bound memory
_CULL_LEVELS = (3, 5, 7, 9)  # culling blocks of these sizes (log2 cells) saves more time than it takes
_PATCH_CULL_LEVELS = (1, 3, 5, 7)
_LARGEST_WHOLE = 64  # cells, or patches; it is quicker to split a larger block than to ask
_LARGEST_HIDDEN = 64  # cells; a larger block is seldom all behind the horizon
_LARGE = 16  # cells
_LEAST_ERROR = 1 / 256  # px; the rasteriser rounds every corner by this much
_FAR_ERROR = 0.25  # px allowed on distant repeats of endless land, which would otherwise take billions of triangles


def reach(field: Heightfield, eye: np.ndarray) -> float:
    """How far from the eye, over the ground, there is land to draw."""
    width = max(field.extent)
    if field.endless:
        return min(max(4 * width, 30 * (eye[1] - field.highest)), 14 * width)
    return math.hypot(eye[0], eye[2]) + width


class Hidden(NamedTuple):
    """Land may be left out if it lies wholly so."""

    below: float = -math.inf  # a world height
    beyond: float = math.inf  # m from the eye


def select(tree: Bintree, lens: Lens, tile: Rect, max_error: float, hidden: Hidden = Hidden()) -> "Selection":  # noqa: B008
    """The triangles seen in one tile of a picture. Their shapes do not depend on the tile, so tiles join exactly."""
    return Selection(tree, lens, tile, max_error, hidden)


def halves(triangles: np.ndarray) -> np.ndarray:
    start, end, apex = triangles
    result = np.empty((3, len(start), 2), np.uint32)
    result[0, :, 0], result[1, :, 0], result[0, :, 1], result[1, :, 1] = apex, start, end, apex
    result[2, :, 0] = result[2, :, 1] = (start + end) >> 1
    return result.reshape(3, -1)


class Selection:
    """A grid point is one uint32 here, row in the high half and column in the low: a midpoint is an add and a shift.

    Triangles are 3 x n of them: the two ends of the long side, then the right angle.
    """

    def __init__(self, tree: Bintree, lens: Lens, tile: Rect, max_error: float, hidden: Hidden) -> None:
        field, self.hidden = tree.field, hidden
        self.tree, self.lens, self.max_error = tree, lens, max(max_error, _LEAST_ERROR)
        self.reach = reach(field, lens.eye)
        self.true_reach = self.reach * (SINKING[0] if field.endless else 1)
        self._sinking_rate = 1 / ((SINKING[1] - SINKING[0]) * self.reach)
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

        self.planes = lens.frustum_planes(tile).astype(np.float32)
        self.horizon = self._horizon(lens.corner_rays(tile))
        self.refiner = Refiner(tree, lens, max_error, self.origin)
        self.split: list[np.ndarray] = []  # the triangles that gave way to finer ones
        # The triangles on the tree's grid, and those that are finer, as `points` gives them.
        self.corners, self.finer = self._leaves()

    def _horizon(self, edges: np.ndarray) -> Horizon | None:
        field, eye = self.tree.field, self.lens.eye
        clearance = eye[1] - max(field.lowest, field.ground(eye[0], eye[2]))
        if clearance <= 0:
            return None
        facing = math.atan2(self.lens.forward[0], self.lens.forward[2])
        turns = (np.arctan2(edges[:, 0], edges[:, 2]) - facing + math.pi) % math.tau - math.pi
        spread = float(np.abs(turns).max())
        nearest = max(4 * max(field.cell), self.true_reach / 400, clearance)  # Nearer land hides little.
        return Horizon(self.tree, eye, facing, spread if spread < math.pi / 2 else math.pi, (nearest, self.true_reach))

    def _leaves(self) -> tuple[np.ndarray, np.ndarray]:
        cells = self.tree.cells
        line = np.arange(self.repeats, dtype=np.uint32) * cells
        north_west = ((line[:, None] << 16) + line).ravel()
        middles = np.stack(self.offsets(north_west + (cells << 15) + cells // 2))
        north_west = north_west[np.argsort((middles**2).sum(axis=0))]
        north_east, south_west = north_west + cells, north_west + (cells << 16)
        south_east = south_west + cells
        roots = np.stack([[north_west, south_east, north_east], [south_east, north_west, south_west]], axis=2)
        pending, leaves, finer = [(roots.reshape(3, -1), 0)], [], []
        while pending:
            triangles, depth = pending.pop()
            if triangles.shape[1] > _BATCH:
                pending += [(part, depth) for part in np.array_split(triangles, 2, axis=1)]
            elif 1 << depth == cells * cells:
                if self.refiner.is_needed:
                    errors = self.refiner.errors(self.refiner.places(triangles))
                    coarse = errors >= 1
                    finer.append(self._refined(triangles.compress(coarse, axis=1), errors.compress(coarse)))
                    triangles = triangles.compress(~coarse, axis=1)
                leaves.append(triangles)
            elif triangles.size:
                whole, coarse = self._sorted_out(triangles, depth)
                leaves.append(whole)
                pending.append((halves(coarse), depth + 1))
        return np.hstack([np.empty((3, 0), np.uint32), *leaves]), np.dstack([np.empty((3, 3, 0), np.float32), *finer])

    def _refined(self, triangles: np.ndarray, errors: np.ndarray) -> np.ndarray:
        self.split.append(triangles)
        seen = self._seen(triangles[2], 1, 1.5 * max(self.tree.cell))
        planes = self.planes / np.linalg.norm(self.planes, axis=1, keepdims=True)
        return self.refiner.refined(self.points(triangles.compress(seen, axis=1)), errors.compress(seen), planes)

    def points(self, corners: np.ndarray) -> np.ndarray:
        """Columns, heights and rows, each from the eye's own."""
        (columns, rows), side = self.refiner.places(corners), self.tree.patch_side
        heights = self.tree.heights[::side, ::side]
        heights = heights.take(self.index(corners)) if side == 1 else heights[divmod(self.index(corners), len(heights))]
        return np.stack([columns, heights - float(self.lens.eye[1]), rows])

    def _sorted_out(self, triangles: np.ndarray, depth: int) -> tuple[np.ndarray, np.ndarray]:
        """Of those that may show, the triangles that are fine enough, and those that are not."""
        middle = (triangles[0] + triangles[1]) >> 1
        level = self.tree.cells.bit_length() - 1 - depth // 2
        long_side = (1 << level) * max(self.tree.cell) * (1 if depth % 2 else math.sqrt(2))
        if depth % 2 == 0 and level in (_CULL_LEVELS if self.tree.patch_side == 1 else _PATCH_CULL_LEVELS):
            seen = np.flatnonzero(self._seen(middle, level, long_side / 2))
            triangles, middle = triangles.take(seen, axis=1), middle.take(seen)
        if 1 << level > _LARGEST_WHOLE:
            return triangles[:, :0], triangles
        coarse = self._too_coarse(middle, long_side)
        return triangles.compress(~coarse, axis=1), triangles.compress(coarse, axis=1)

    def _too_coarse(self, middle: np.ndarray, long_side: float) -> np.ndarray:
        """This depends on the diamond alone, and never holds for a child without its parents: hence no cracks."""
        field = self.tree.field
        east, up, south = self.lens.forward.tolist()
        x, z = self.offsets(middle)
        index = self.index(middle)
        floor = up * (field.lowest - float(self.lens.eye[1])) - NESTED_RADIUS * long_side * math.hypot(east, south)
        rise = np.float32(min(up, 0) * (field.highest - field.lowest) / 254.999)
        depth = x * east + z * south + floor + self.tree.peaks.take(index) * rise  # the least of any point in it
        allowed = np.maximum(depth, 1e-3) * (self.max_error / self.pixels)
        errors = self.tree.errors.take(index)
        if field.endless:
            nearest = np.sqrt(x * x + z * z) - NESTED_RADIUS * long_side
            if self.max_error < _FAR_ERROR:
                beyond = np.minimum(np.maximum(depth, 1e-3), nearest - field.extent[0])
                allowed = np.maximum(allowed, beyond * (_FAR_ERROR / self.pixels))
            # As the ranges sink, so do their errors.
            errors = np.minimum(errors, errors * ((SINKING[1] * self.reach - nearest) * self._sinking_rate))
        coarse = errors >= allowed
        if self.refiner.is_needed:
            coarse |= self.refiner.too_coarse(self.tree.nested_roughness.take(index), x, z, long_side)
        # Even on level ground, a large triangle stays smaller than its distance: see shaders/camera/depth.glsl.
        drawn_side = long_side / self.tree.patch_side
        return coarse | (depth < drawn_side) if drawn_side > _LARGE * min(field.cell) else coarse

    def _seen(self, middle: np.ndarray, level: int, radius: float) -> np.ndarray:
        """Whether the blocks round these centres may show."""
        blocks = len(self.tree.tops[level])
        row, column = (np.minimum((at & self.wrap) >> level, blocks - 1) for at in (middle >> 16, middle))
        block, crags = row * blocks + column, MOST_DEPARTURE * self.tree.field.crags * min(self.tree.field.cell)
        eye_height = float(self.lens.eye[1])
        top = self.tree.tops[level].take(block) - (eye_height - crags)
        seen = np.isfinite(top) & (top > self.hidden.below - eye_height)
        top = np.where(seen, top, 0)
        field = self.tree.field
        x, z = self.offsets(middle)
        if self.hidden.beyond < math.inf:
            seen &= x * x + z * z < (self.hidden.beyond + radius) ** 2
        bottom: float | np.ndarray = field.lowest - eye_height  # Walls and sunken ranges go right down.
        if field.endless:
            away2 = x * x + z * z
            seen &= away2 < (self.reach + radius) ** 2
            sunken = away2 > (self.true_reach - radius) ** 2
            bottom = np.where(sunken, bottom, self.tree.bottoms[level].take(block) - (eye_height + crags))
        for east, up, south in self.planes:
            seen &= x * east + z * south + (top if up > 0 else bottom) * up > -radius * math.hypot(east, south)
        if self.horizon and self.tree.patch_side << level <= _LARGEST_HIDDEN:
            seen &= ~self.horizon.hides(x, z, top, radius, (self.max_error + 1) / self.lens.focal_length)
        return seen

    def index(self, corners: np.ndarray) -> np.ndarray:
        return ((corners >> 16) & self.wrap) * (self.tree.cells + 1) + (corners & self.wrap)

    def offsets(self, corners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        cell_x, cell_z = self.tree.cell
        x, z = self.origin.tolist()
        return (corners & 0xFFFF).astype(np.float32) * cell_x + x, (corners >> 16).astype(np.float32) * cell_z + z
