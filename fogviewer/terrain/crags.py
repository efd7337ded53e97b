"""Rock in the land's shape, for `terrain.crags`: where it shows, and the cliffs that it gives generated land."""

import numpy as np

from fogviewer.terrain import detail
from fogviewer.terrain.noise import Grid, blurred, smoothstep

LEAST_ROCKINESS = 8  # of 255. It gives gentle ground its hummocks. Near an edge, the rockiness falls on to 0.
FINER = 16  # times smaller, a second layer of crags lies on the first
MOST_DEPARTURE = 0.33  # cells, up or down, by which crags move the surface between the land's heights
_BAND = 256  # rows at a time, to bound memory
_BED = 4.6  # cells of height from one cliff band to the next


def rockiness(heights: Grid, cell: tuple[float, float], endless: bool) -> np.ndarray:
    """Bytes. Rock shows on steep ground, and sooner on high ground and on ridges."""
    padded = np.pad(heights, 2, "wrap") if endless else np.pad(heights, 2, constant_values=np.nan)
    lowest, highest = float(np.nanmin(heights)), float(np.nanmax(heights))
    result = np.empty(heights.shape, np.uint8)
    for top in range(0, len(heights), _BAND):
        band = padded[top : top + _BAND + 4]
        east, south = (band[1:-1, 2:] - band[1:-1, :-2]) / cell[0], (band[2:, 1:-1] - band[:-2, 1:-1]) / cell[1]
        slope2 = blurred((east * east + south * south) / 4)[1:-1, 1:-1]
        ridge = (band - blurred(band))[2:-2, 2:-2] / min(cell)
        altitude = (band[2:-2, 2:-2] - lowest) / (highest - lowest or 1)
        share = smoothstep(0.27, 0.56, slope2 / (1 + slope2) * (0.8 + altitude) + 3 * ridge * altitude)
        least = LEAST_ROCKINESS * (endless | (slope2 > 0))  # What is quite level in a file is water, and stays so.
        result[top : top + _BAND] = np.nan_to_num(least + (255 - LEAST_ROCKINESS) * share)
    return result


def with_cliffs(heights: Grid, cell: float, crags: float) -> Grid:
    """Endless land with sharper ridges and gullies, bands of cliff and ledge, and crags as wide as several cells."""
    rock = (rockiness(heights, (cell, cell), endless=True) - np.float32(LEAST_ROCKINESS)) / 255
    lumps = np.tile(detail.crags_at_cells(), np.floor_divide(heights.shape, len(detail.crags_at_cells())))
    soft = blurred(blurred(heights))
    rock *= smoothstep(-0.05, 0.04, (soft - blurred(blurred(blurred(soft)))) / cell)  # Gullies stay smooth with scree.
    wave = np.sin(np.arange(len(heights), dtype=np.float32) * (6 * np.pi / len(heights)))  # The beds are folded.
    beds = (soft / cell + 1.5 * lumps + 14 * (wave[:, None] + wave)) * np.float32(2 * np.pi / _BED)
    ledges = 0.24 * np.sin(beds + 2 * np.sin(0.37 * beds))
    moved = heights + crags * rock * np.clip(1.1 * (heights - soft) + cell * (ledges + 0.55 * lumps), -cell, cell)
    return moved.clip(heights.min(), heights.max())


def between_cells(across: np.ndarray, down: np.ndarray) -> np.ndarray:
    """Their height in cells at full strength, at places in texels. shaders/terrain/surface.glsl does the same."""
    tile = detail.crags_between_cells()
    return bilinear(tile, across, down) + bilinear(tile, FINER * across, FINER * down) / FINER


def bilinear(grid: np.ndarray, across: np.ndarray, down: np.ndarray) -> np.ndarray:
    """The grid repeats."""
    (rows, columns), left, top = grid.shape, np.floor(across), np.floor(down)
    u, v, left, top = across - left, down - top, left.astype(np.intp), top.astype(np.intp)
    upper, lower = (
        grid[row, left % columns] * (1 - u) + grid[row, (left + 1) % columns] * u
        for row in (top % rows, (top + 1) % rows)
    )
    return upper + (lower - upper) * v
