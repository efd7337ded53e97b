"""Making a grid fit to draw: no pits where data is missing, and north at the top."""

import math

import numpy as np

_LARGEST_VOID = 0.1  # share of the grid; a larger hole inside it is left out rather than invented
_LARGEST_NICK = 0.001  # the same for one that touches the edge, which is more likely a clipped surrounding
_LARGEST_TURN = 10  # degrees that a grid may be off north before it is resampled


def zero_padding(heights: np.ndarray) -> np.ndarray | None:
    """The zeros that reprojection leaves round high ground without declaring them. A sea meets its shore gently."""
    zero = heights == 0
    if not any(edge.any() for edge in (zero[0], zero[-1], zero[:, 0], zero[:, -1])):
        return None
    pairs = [(grid[:, :-1], grid[:, 1:]) for grid in (heights, heights.T)]
    shore = np.concatenate([np.abs(a[(a == 0) != (b == 0)] + b[(a == 0) != (b == 0)]) for a, b in pairs])
    shore = shore[~np.isnan(shore)]
    sample = heights[:: max(1, len(heights) // 128)]
    steps = np.abs(np.diff(np.where(sample == 0, np.nan, sample)))
    steps = steps[steps > 0]
    return zero if shore.size and steps.size and np.percentile(shore, 10) > max(20, 5 * np.median(steps)) else None


def filled(heights: np.ndarray) -> tuple[np.ndarray, int]:
    """The grid with its voids bridged, and how many cells that took. Clipped surroundings stay NaN."""
    missing = np.isnan(heights)
    if not missing.any():
        return heights, 0
    from rasterio import features, fill

    def smaller_than(mask: np.ndarray, share: float) -> np.ndarray:
        limit = min(max(9, int(share * missing.size)), mask.size - 1)
        return mask & (features.sieve(mask.view(np.uint8), limit) == 0)

    # A wide margin of void joins all that touches the edge into one region too large to be taken for a hole.
    framed = np.pad(missing, ((1, 1 + math.ceil(_LARGEST_VOID * len(missing))), (1, 1)), constant_values=True)
    voids = smaller_than(framed, _LARGEST_VOID)[1 : len(missing) + 1, 1:-1] | smaller_than(missing, _LARGEST_NICK)
    if voids.any():
        bridged = fill.fillnodata(heights.copy(), ~missing, max_search_distance=max(heights.shape))
        heights = np.where(voids, bridged, heights)
    return heights, int(voids.sum())


def north_up(heights: np.ndarray, steps: np.ndarray) -> tuple[np.ndarray, tuple[float, float]]:
    """The grid with columns running east and rows south, and its cell size."""
    lengths = np.linalg.norm(steps, axis=1)
    if (np.abs(np.diag(steps)) >= lengths * math.cos(math.radians(_LARGEST_TURN))).all():
        eastward, southward = (int(sign) for sign in np.sign(np.diag(steps)))
        return np.ascontiguousarray(heights[::southward, ::eastward]), (float(lengths[0]), float(lengths[1]))
    from rasterio import Affine, warp

    rows, columns = heights.shape
    corners = np.array([(0, 0), (columns, 0), (0, rows), (columns, rows)]) @ steps
    span = np.ptp(corners, axis=0)
    cell = float(max(lengths.min(), span.max() / max(2048, rows, columns)))
    turned = np.full(np.round(span / cell).astype(int)[::-1], np.nan, np.float32)
    west, north = corners.min(axis=0)
    warp.reproject(
        heights,
        turned,
        src_transform=Affine(*steps[:, 0], 0, *steps[:, 1], 0),
        dst_transform=Affine(cell, 0, west, 0, cell, north),
        src_crs="EPSG:3857",  # any plane will do
        dst_crs="EPSG:3857",
        src_nodata=np.nan,
        resampling=warp.Resampling.bilinear,
        XSCALE=1,  # or GDAL takes the turn for a reduction, and blurs
        YSCALE=1,
    )
    return turned, (cell, cell)
