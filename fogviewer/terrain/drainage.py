"""River networks on a grid that wraps around.

A network is a flat array that gives each cell the index of the cell it drains into. An outlet drains into itself.
Sums along it use pointer doubling, so a river of n cells takes log2(n) array operations.
"""

import numpy as np

from fogviewer.terrain.noise import Grid

STEPS = np.array([(0, 0), (0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)])
STEP_LENGTHS = np.sqrt((STEPS**2).sum(axis=1)).astype(np.float32)


def neighbours(grid: Grid) -> list[Grid]:
    """The grid as seen one step away, for each step but the first."""
    size = len(grid)
    padded = np.pad(grid, 1, mode="wrap")
    return [padded[1 + row : 1 + row + size, 1 + column : 1 + column + size] for row, column in STEPS[1:]]


def downhill_steps(heights: Grid, whim: Grid) -> Grid:
    """For each cell, the index in STEPS of the way its water leaves; 0 in a pit.

    `whim` weights the slopes at random, or rivers would run straight along the grid's eight directions.
    """
    best = np.zeros_like(heights)
    steps = np.zeros(heights.shape, np.uint8)
    for step, (beside, weight) in enumerate(zip(neighbours(heights), neighbours(whim), strict=True), 1):
        pull = (heights - beside) * weight / STEP_LENGTHS[step]
        steps = np.maximum(steps, (pull > best) * np.uint8(step))
        np.maximum(best, pull, out=best)
    return steps


def network(steps: Grid) -> Grid:
    size = len(steps)
    line = np.arange(size)
    rows = (line[:, None] + STEPS[:, 0].take(steps)) & (size - 1)
    columns = (line + STEPS[:, 1].take(steps)) & (size - 1)
    return (rows * size + columns).ravel()


def _ends(receivers: Grid) -> Grid:
    while not np.array_equal(further := receivers.take(receivers), receivers):
        receivers = further
    return receivers


def spilled(receivers: Grid, heights: Grid, outlet: int) -> Grid:
    """The network with every pit draining over its basin's lowest pass, so that all water reaches the outlet."""
    receivers = receivers.copy()
    receivers[outlet] = outlet
    level = heights.ravel()
    pits = np.flatnonzero(receivers == np.arange(len(receivers)))
    numbers = np.zeros(len(receivers), np.int32)
    numbers[pits] = np.arange(len(pits))
    basin = numbers.take(_ends(receivers))
    drained = pits == outlet

    cells = np.arange(len(receivers)).reshape(heights.shape)
    beside = [np.roll(cells, 1, axis).ravel() for axis in (0, 1)]
    rims = [np.flatnonzero(basin != basin.take(other)) for other in beside]
    across = [other[rim] for other, rim in zip(beside, rims, strict=True)]
    inside, outside = np.stack([np.concatenate(rims), np.concatenate(across)])
    by_height = np.argsort(np.maximum(level[inside], level[outside]), kind="stable")
    passes = np.stack([inside[by_height], outside[by_height]], axis=1)
    inside, outside = passes.ravel(), passes[:, ::-1].ravel()

    # Boruvka's algorithm: each round, every lake joins the neighbour behind its lowest pass.
    lake = np.arange(len(pits))
    while True:
        here, there = lake[basin[inside]], lake[basin[outside]]
        useful = (here != there) & ~drained[here]
        if not useful.any():
            return receivers
        inside, outside, here, there = inside[useful], outside[useful], here[useful], there[useful]
        spilling, lowest = np.unique(here, return_index=True)
        into = np.arange(len(pits))
        into[spilling] = there[lowest]
        waits = (into[into[spilling]] == spilling) & (spilling < into[spilling])  # two that chose each other
        into[spilling[waits]] = spilling[waits]
        receivers[pits[spilling[~waits]]] = outside[lowest[~waits]]
        lake = _ends(into)[lake]


def jumps(receivers: Grid) -> list[Grid]:
    """Where each cell's water is after 1, 2, 4... steps. The index one past the end means that it has left."""
    gone = len(receivers)
    reach = np.append(np.where(receivers == np.arange(gone), gone, receivers), gone)
    table = []
    while reach.min() < gone:
        table.append(reach)
        reach = reach.take(reach)
    return table


def catchments(table: list[Grid]) -> Grid:
    """How many cells drain through each cell."""
    cells = np.ones(len(table[0]))
    for reach in table:
        cells += np.bincount(reach, cells, len(cells))
    return cells[:-1].astype(np.float32)


def summed_to_outlet(table: list[Grid], values: Grid) -> Grid:
    total = np.append(values, np.float32(0))
    for reach in table:
        total += total.take(reach)
    return total[:-1]
