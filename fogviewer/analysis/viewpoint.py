"""The first view of an elevation file: of many that have its summit in frame, the one that shows the most."""

import itertools
import math

import numpy as np

from fogviewer.settings import compass
from fogviewer.terrain.heightfield import Heightfield

# Degrees off the sun, and how much such a view is worth.
_TURNS: dict[float, float] = {-24: 1.0, 24: 1.0, -50: 0.9, 50: 0.9, -85: 0.7, 85: 0.7, -130: 0.55, 130: 0.55}
_DISTANCES = 0.3, 0.45, 0.62, 0.9, 1.4, 2.4  # of the land's size
_PITCHES = 0.2, 0.55, 0.72, 1.4  # of half the field of view; with the last there is no horizon
_ASPECT = 1.25  # about the window's, and narrower than most pictures
_SIDE = 96  # cells that are looked at
_ENOUGH = 0.45  # of the frame


def first_view(
    field: Heightfield, sun_bearing: float, fov: float, level: float, sea: float
) -> tuple[np.ndarray, np.ndarray]:
    """The eye and its target. `level` is the height that fog may reach, and `sea` that of the water."""
    strides = [math.ceil(side / _SIDE) for side in field.heights.shape]
    heights = field.heights[:: strides[0], :: strides[1]]
    cell = np.multiply(field.cell, strides[::-1])
    row, column = np.unravel_index(np.nanargmax(field.heights), field.heights.shape)
    x, z = field.origin + np.multiply((column, row), field.cell)
    summit = np.array([x, field.highest, z])
    rows, columns = np.nonzero(heights > sea)
    points = np.column_stack(
        [columns * cell[0] + field.origin[0], heights[rows, columns], rows * cell[1] + field.origin[1]]
    )
    if len(points) < 4 or field.highest == field.lowest:  # Nothing stands out, so the middle will do.
        points = np.array([(east * x, field.highest, south * z) for east in (-1, 0, 1) for south in (-1, 0, 1)])
        summit, size = points[4] if field.highest == field.lowest else summit, min(field.extent)
    else:
        size = max(math.sqrt(len(points) * cell.prod()), field.highest - level)
    centre, half = np.array([points[:, 0].mean(), level, points[:, 2].mean()]), math.tan(math.radians(min(fov, 90)) / 2)
    across, up = (
        part.ravel() for part in np.meshgrid(np.linspace(-0.94, 0.94, 12) * _ASPECT, np.linspace(-0.94, 0.94, 10))
    )

    def ground(places: np.ndarray) -> np.ndarray:
        at = np.rint((places[..., ::2] - field.origin) / cell).astype(int)
        inside = ((at >= 0) & (at < heights.shape[::-1])).all(axis=-1)
        return np.where(inside, heights[at[..., 1] * inside, at[..., 0] * inside], np.nan)

    def worth(eye: np.ndarray, ahead: np.ndarray, distance: float) -> float:
        right = np.array([-ahead[2], 0, ahead[0]]) / math.hypot(ahead[0], ahead[2])
        axes = np.array([right * half, np.cross(right, ahead) * half, ahead])
        sideways, upward, depth = np.linalg.solve(axes.T, summit - eye)
        sight = eye + np.linspace(0, 0.93, 40)[:, None] * (summit - eye)
        summit_shows = abs(sideways) < 0.72 * _ASPECT * depth and -0.25 * depth < upward < 0.8 * depth
        if not summit_shows or (ground(sight) > sight[:, 1] + 0.02 * (field.highest - level)).any():
            return 0
        if not eye[1] > np.fmax(ground(eye), level) + 0.05 * distance:
            return 0
        rays = np.column_stack([across, up, np.ones_like(up)]) @ axes
        places = eye + rays[:, None] * np.linspace(0.05, distance + 1.2 * size, 56)[:, None]
        land = ground(places)
        under = land >= places[..., 1]
        first, each = under.argmax(axis=1), np.arange(len(rays))
        # A ray that comes in from beyond the edge meets only the cut face.
        on_top = under.any(axis=1) & ~np.isnan(land[each, np.maximum(first - 1, 0)])
        met = np.where(on_top, land[each, first], np.nan)
        dry, low = float(np.mean(met > sea)), float(np.mean(met <= level))  # Fog and sea lie on the low ground.
        cut_off = np.mean(~on_top[:48] & (under.any(axis=1)[:48] | (sea < field.lowest)))  # in the lowest rows
        # How many different parts of the land show, so that one near slope does not fill the frame.
        spots = np.unique(np.floor(places[each, first][on_top][:, ::2] * 8 / size) @ (1, 1000)).size
        variety = (0.4 + min(low, 0.2) / 0.2 * 0.6) * math.sqrt(min(spots, 24))
        height = np.clip((upward / depth + 1.2) / 1.5, 0, 1)
        return (
            min(dry + 0.4 * float(np.mean(met <= sea)), _ENOUGH)
            * min(dry, 0.25)
            * variety
            * (1 - 0.85 * cut_off) ** 2
            * height
            + 1e-9
        )

    views = []
    # A long, thin land is best seen along its length.
    spreads, ways = np.linalg.eigh(np.cov(points[:, ::2].T))
    length = compass.angles((ways[0, 1], 0, ways[1, 1]))[0] - sun_bearing
    along = [(length + turn + 180) % 360 - 180 for turn in (-12, 12, 168, 192)] if spreads[1] > 6 * spreads[0] else []
    turns = _TURNS | {turn: 1 - abs(turn) / 360 for turn in along}
    for turn, toward, distance, pitch in itertools.product(turns, (0, 0.45, 0.85), _DISTANCES, _PITCHES):
        target = centre + toward * (summit - centre) * (1, 0.6, 1)
        ahead = compass.direction(sun_bearing + turn, -pitch * math.degrees(math.atan(half)))
        eye = target - ahead * distance * size
        views.append((worth(eye, ahead, distance * size) * turns[turn] * (0.45 if pitch > 1 else 1), eye, target))
    best, eye, target = max(views, key=lambda view: view[0])
    return (eye, target) if best else (summit - 2 * size * compass.direction(sun_bearing + 24, -20), summit)
