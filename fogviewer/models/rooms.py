"""Where a model has a roof, and how much of the sky's light gets in under it.

A grid of nodes fills the model. A link between two neighbours is blocked if a triangle crosses it, so no wall is too
thin to count. Light diffuses from the open air along the other links, and each wall takes some.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

_MOST_NODES, _LONGEST_SIDE, _MOST_ROWS = 400_000, 250, 8000  # Rows are those of its texture.
_FINEST = 0.2  # of the file's units from node to node, unless the whole model is small
_MOST_TESTS, _TESTS_AT_ONCE = 60e6, 500_000  # of a triangle against a line of the grid
_INSIDE = 0.42  # An opening shows only part of the sky, which diffusion does not know. So much of its light is kept.
_WALL_LOSS = 0.15  # Over a room's height in cells, this is the share of a node's light that a wall beside it takes.


@dataclass(frozen=True, eq=False)
class Rooms:
    """Its arrays are indexed by x, y and z. The lowest layer of nodes lies under the whole model."""

    corner: np.ndarray  # the first node, from the mesh's origin
    cell: float
    sky: np.ndarray  # from 0 to 1 at each node
    roofed: np.ndarray
    walls: np.ndarray  # for the cell after each node, and each axis: how far across it a wall is; NaN if there is none
    has_shade: bool  # whether any place but the inside of a solid is much darker than the open air

    @property
    def box(self) -> np.ndarray:
        return self.corner + np.outer((0, self.cell), np.subtract(self.sky.shape, 1))


class _Crossings(NamedTuple):
    """For the link from each node to the next along an axis."""

    number: np.ndarray
    total: np.ndarray  # of the shares of the link at which triangles cross it
    facing: np.ndarray  # how many more of the one-sided ones face along the axis than against it


def rooms_of(opaque: np.ndarray, one_sided: np.ndarray, glass: np.ndarray, box: np.ndarray) -> Rooms:
    """From triangles x 3 x 3. Glass keeps the fog out, and lets the light in."""
    sides = np.maximum(np.ptp(box, axis=0), 1e-9)
    cell = max(min(_FINEST, sides.max() / 24), sides.max() / _LONGEST_SIDE)
    while True:
        corner = box[0] - cell * np.array([2.4142, 0.9817, 2.5773])  # So odd that no wall falls on a node.
        shape = tuple(np.ceil((box[1] - corner) / cell + (3, 1, 3)).astype(int).tolist())
        fits = np.prod(shape) <= _MOST_NODES and shape[1] * shape[2] <= _MOST_ROWS
        if fits:
            corners = (opaque - corner.astype(np.float32)) / np.float32(cell)
            tests = _tests(corners, shape)
            if tests.sum() <= _MOST_TESTS:
                break
        cell *= 1.1
    corners, one_sided = corners[tests > 0].astype(float), one_sided[tests > 0]  # Most small ones meet no line.
    crossings = [_crossings(corners, one_sided, shape, axis) for axis in range(3)]
    ceilings = crossings[1].number > 0
    under_glass = _under(_crossings((glass - corner) / cell, np.zeros(len(glass)), shape, 1).number > 0)
    walls = np.stack([_walls_in_cells(one, axis) for axis, one in enumerate(crossings)], axis=-1)
    sky = _sky([one.number > 0 for one in crossings], _under(ceilings))
    is_solid = (np.cumsum(crossings[1].facing[:, ::-1], axis=1)[:, ::-1] > 0) & (sky < 1e-3)
    has_shade = int(np.count_nonzero(((sky < 0.45) & ~is_solid)[:, 1:])) > 8
    return Rooms(corner, cell, _filled(sky, crossings), _under(ceilings) | under_glass, walls, has_shade)


def _under(ceilings: np.ndarray) -> np.ndarray:
    return np.logical_or.accumulate(ceilings[:, ::-1], axis=1)[:, ::-1]


def _lines_within(corners: np.ndarray, shape: tuple[int, ...]) -> tuple[np.ndarray, np.ndarray]:
    """For each triangle and axis: the first of the grid's planes within its bounds, and how many there are."""
    a, b, c = corners.transpose(1, 0, 2)
    low, high = np.ceil(np.minimum(np.minimum(a, b), c)), np.floor(np.maximum(np.maximum(a, b), c)) + 1
    first, end = (edge.clip(0, np.array(shape, edge.dtype)) for edge in (low, high))
    return first.astype(np.int32), (end - first).clip(0).astype(np.int32)


def _tests(corners: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """For each triangle."""
    x, y, z = _lines_within(corners, shape)[1].T
    return x * y + y * z + z * x


def _crossings(corners: np.ndarray, one_sided: np.ndarray, shape: tuple[int, ...], axis: int) -> _Crossings:
    """This rasterizes the triangles along an axis, and keeps every hit."""
    across = [(axis + 1) % 3, (axis + 2) % 3]
    first, counts = (one[:, across] for one in _lines_within(corners, shape))
    kept = np.flatnonzero(counts.prod(axis=1))
    found, batches = np.zeros((3, np.prod(shape))), np.cumsum(counts[kept].prod(axis=1)) // _TESTS_AT_ONCE
    for batch in np.split(kept, np.flatnonzero(np.diff(batches)) + 1):
        tests = counts[batch].prod(axis=1)
        triangle, turn = batch.repeat(tests), np.arange(tests.sum()) - (np.cumsum(tests) - tests).repeat(tests)
        line = first[triangle] + np.column_stack(np.divmod(turn, counts[triangle, 1]))
        u, v = (corners[triangle, :, other] - line[:, at, None] for at, other in enumerate(across))
        areas = np.roll(u, 1, axis=1) * np.roll(v, 2, axis=1) - np.roll(v, 1, axis=1) * np.roll(u, 2, axis=1)
        hit = ((areas > -1e-9).all(axis=1) | (areas < 1e-9).all(axis=1)) & (np.abs(areas.sum(axis=1)) > 1e-8)
        along = (areas[hit] * corners[triangle[hit], :, axis]).sum(axis=1) / areas[hit].sum(axis=1)
        node = np.roll(np.column_stack([np.floor(along).astype(int), line[hit]]), axis, axis=1)
        within = (along >= 0) & (along < shape[axis])
        index = np.ravel_multi_index(tuple(node[within].T), shape)
        facing = -np.sign(areas[hit].sum(axis=1)) * one_sided[triangle[hit]]
        found += [np.bincount(index, weights, found.shape[1]) for weights in (None, along[within] % 1, facing[within])]
    return _Crossings(*found.reshape(3, *shape))


def _walls_in_cells(crossings: _Crossings, axis: int) -> np.ndarray:
    """The mean over the four links along an axis that each cell has."""
    sums = np.array(crossings[:2])
    for other in {0, 1, 2} - {axis}:
        sums = sums + np.roll(sums, -1, axis=other + 1)
    return np.where(sums[0] > 0, sums[1] / np.maximum(sums[0], 1), np.nan).astype(np.float32)


def _sky(blocked: list[np.ndarray], covered: np.ndarray) -> np.ndarray:
    shape, sky = covered.shape, np.ones(covered.shape, np.float32)
    if not covered[:, 1:].any():
        return sky
    headroom = max(covered[:, 1:].sum() / np.count_nonzero(blocked[1][:, 1:]), 3)  # cells from a floor to the next
    # A skylight or a narrow shaft is not the open air.
    unknown = covered | (_blurred(~covered, round(min(headroom, 12) / 2)) < 0.3)
    unknown[:, 0] = unknown[:, -1] = unknown[[0, -1]] = unknown[..., [0, -1]] = False
    nodes = np.flatnonzero(unknown)
    place = np.full(unknown.size, len(nodes))  # One past the end stands for no neighbour.
    place[nodes] = np.arange(len(nodes))
    neighbours, own, inflow = [], np.zeros(len(nodes), np.float32), np.zeros(len(nodes), np.float32)
    for axis, stride in enumerate((shape[1] * shape[2], shape[2], 1)):
        for way in (-stride, stride):
            is_open = ~blocked[axis].ravel()[nodes + min(way, 0)] & ((nodes + way) // shape[2] % shape[1] > 0)
            neighbours.append(np.where(is_open, place[nodes + way], len(nodes)))
            own += np.where(is_open, 1, _WALL_LOSS / headroom)
            inflow += is_open & ~unknown.ravel()[nodes + way]
    light = _solved(np.array(neighbours), own, inflow).clip(0, 1)
    sky.ravel()[nodes] = light * (_INSIDE + (1 - _INSIDE) * light**5)
    sky[:, 0] = sky[:, 1]
    return sky


def _filled(sky: np.ndarray, crossings: list[_Crossings]) -> np.ndarray:
    """A node just inside a solid takes the light in front of it, or it would leave a dark patch on a slanting wall."""
    outer = np.full(sky.shape, np.inf, np.float32)
    for axis, one in enumerate(crossings):
        outer = np.where(one.facing > 0, np.minimum(outer, np.roll(sky, -1, axis)), outer)
        outer = np.where(np.roll(one.facing, 1, axis) < 0, np.minimum(outer, np.roll(sky, 1, axis)), outer)
    for _ in range(2):  # and so do those that share a cell with it
        inner = np.full_like(outer, np.inf)
        for axis, one in enumerate(crossings):
            inner = np.where(one.number == 0, np.minimum(inner, np.roll(outer, -1, axis)), inner)
            inner = np.where(np.roll(one.number, 1, axis) == 0, np.minimum(inner, np.roll(outer, 1, axis)), inner)
        outer = np.where(np.isfinite(outer), outer, inner)
    return np.where(np.isfinite(outer), np.maximum(outer, sky), sky)


def _blurred(values: np.ndarray, radius: int) -> np.ndarray:
    """Over the ground."""
    for axis in (0, 2):
        values = sum(np.roll(values, step, axis) / np.float32(2 * radius + 1) for step in range(-radius, radius + 1))  # type: ignore[assignment]
    return values


def _solved(neighbours: np.ndarray, own: np.ndarray, inflow: np.ndarray) -> np.ndarray:
    """Each node's light times `own`, less its neighbours' light, equals its inflow. This is by conjugate gradients."""
    light, residual = np.zeros_like(inflow), inflow.copy()
    step, error = residual.copy(), float(residual @ residual)
    enough = 1e-7 * error
    for _ in range(250):
        if error <= enough:
            break
        response = own * step - np.append(step, np.float32(0)).take(neighbours).sum(axis=0)
        length = error / float(step @ response)
        light += length * step
        residual -= length * response
        error, before = float(residual @ residual), error
        step = residual + error / before * step
    return light
