"""Joining a coarse grid to the edge of a finer one, whatever its outline."""

import numpy as np

from fogviewer.terrain.heightfield import Heightfield

_PROBES = 3  # across each coarse cell, at which the two are compared
_CLEARANCE = 0.002  # of the finer one's relief, by which the coarse one stays under it there


def spread(values: np.ndarray, known: np.ndarray, rings: int) -> tuple[np.ndarray, np.ndarray]:
    """Grids of values carried outward from where they are known for so many rings, and each point's ring."""
    values, known, reached = values * known, known.copy(), np.where(known, 0, rings)
    for ring in range(1, rings):
        counts = _sum_of_nine(known.astype(np.float32))
        new = ~known & (counts > 0)
        for grid in values:
            grid[new] = _sum_of_nine(grid)[new] / counts[new]
        reached[new], known[new] = ring, True
    return values, reached


def tucked_under(coarse: Heightfield, fine: Heightfield, x: np.ndarray, z: np.ndarray, floor: float) -> np.ndarray:
    """Its heights at those columns and rows, each lowered by as much as its cells stand out of the finer grid.

    A point whose cells are wholly covered goes to the floor.
    """
    cell = coarse.cell[0]
    probes = np.meshgrid(*(np.add.outer(at, np.arange(_PROBES) * (cell / _PROBES)).ravel() for at in (x, z)))
    excess = coarse.heights_at(*probes) - fine.heights_at(*probes)
    is_bare = _most_round_points(np.isnan(excess))
    # The very edge falls between the probes, so its own points count too, each for the nearest probe.
    rows, columns = np.nonzero(_on_edge(~np.isnan(fine.heights)))
    edge_x, edge_z = fine.origin[:, None] + np.multiply([columns, rows], np.array(fine.cell)[:, None])
    nearest = (np.rint((at - first) * (_PROBES / cell)).astype(int) for at, first in ((edge_z, z[0]), (edge_x, x[0])))
    np.fmax.at(excess, tuple(nearest), coarse.heights_at(edge_x, edge_z) - fine.heights[rows, columns])
    excess += _CLEARANCE * (fine.highest - fine.lowest)
    lowered = coarse.heights_at(*np.meshgrid(x, z)) - _most_round_points(np.fmax(excess, 0))
    return np.where(is_bare, np.maximum(lowered, floor), floor)


def _on_edge(is_land: np.ndarray) -> np.ndarray:
    return is_land & (_sum_of_nine(is_land.view(np.uint8)) < 9)


def _sum_of_nine(grid: np.ndarray) -> np.ndarray:
    grid = np.pad(grid, 1)
    grid = grid[:-2] + grid[1:-1] + grid[2:]
    return grid[:, :-2] + grid[:, 1:-1] + grid[:, 2:]


def _most_round_points(probed: np.ndarray) -> np.ndarray:
    """For each coarse point, the largest among the probes of its four cells."""
    for _ in "zx":
        padded = np.pad(probed, ((_PROBES, 1), (0, 0)), "edge")
        probed = np.maximum.reduce([padded[at : at + len(probed) : _PROBES] for at in range(2 * _PROBES + 1)]).T
    return probed
