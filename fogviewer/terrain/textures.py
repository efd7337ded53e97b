"""The texture for shading the land, with a texel for each of its heights."""

import numpy as np

from fogviewer.terrain.heightfield import Heightfield

_WAYS = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))


def as_bytes(share: np.ndarray) -> np.ndarray:
    return (np.clip(np.nan_to_num(share, nan=1), 0, 1) * 255 + 0.5).astype(np.uint8)


def _signed_bytes(value: np.ndarray) -> np.ndarray:
    return (np.clip(value, -1, 1) * 127 + 128.5).astype(np.uint8)


def _padded(heights: np.ndarray, width: int, endless: bool) -> np.ndarray:
    return np.pad(heights, width, mode="wrap") if endless else np.pad(heights, width, constant_values=np.nan)


def land_texture(field: Heightfield) -> np.ndarray:
    """RGBA bytes: the normal's x and z, the share of the sky in view, and room for the share of the sun."""
    texture = np.empty((*field.heights.shape, 4), np.uint8)
    padded = _padded(field.heights, 1, field.endless)
    for top in range(0, len(texture), 128):  # in bands, to bound memory
        band = padded[top : top + 130]
        east, south = _slope(band[1:-1]) / field.cell[0], _slope(band.T[1:-1]).T / field.cell[1]
        length = np.sqrt(1 + east * east + south * south)
        texture[top : top + 128, :, 0] = _signed_bytes(-east / length)
        texture[top : top + 128, :, 1] = _signed_bytes(-south / length)
    texture[..., 2] = _open_sky(field)
    return texture


def _slope(rows: np.ndarray) -> np.ndarray:
    """The change per column: the mean of both sides, or the one side that is land."""
    steps = np.diff(rows, axis=1)
    before, after = steps[:, :-1], steps[:, 1:]
    return np.nan_to_num((np.fmin(before, after) + np.fmax(before, after)) / 2)


def _open_sky(field: Heightfield) -> np.ndarray:
    """One less the mean sine of the horizon's height, over eight bearings."""
    rows, columns = field.heights.shape
    strides = (1, 5, 20)
    padded = _padded(field.heights, strides[-1], field.endless)
    result = np.empty((rows, columns), np.uint8)
    for top in range(0, rows, 64):
        heights = field.heights[top : top + 64]
        blocked = np.zeros_like(heights)
        for down, across in _WAYS:
            slope = np.zeros_like(heights)
            step = float(np.hypot(across * field.cell[0], down * field.cell[1]))
            for stride in strides:
                row, column = top + strides[-1] + down * stride, strides[-1] + across * stride
                other = padded[row : row + len(heights), column : column + columns]
                np.fmax(slope, (other - heights) * (1 / (step * stride)), out=slope)
            blocked += slope / np.sqrt(1 + slope * slope)
        result[top : top + 64] = as_bytes(1 - blocked / len(_WAYS))
    return result
