"""The light that a model gives out: that of its own lamps, and of its bright windows and signs."""

from typing import NamedTuple

import numpy as np

from fogviewer.models.materials import Map
from fogviewer.models.part import POSITION, Part
from fogviewer.settings.color import LUMINANCE, linear_from_srgb

MAX_LIGHTS, MAX_GLOWS = 1024, 32  # of each file; the brightest are kept
BRIGHT = 0.3  # the least emission that counts as bright
_POINTS = 20_000  # that stand for all the surfaces which emit
_PATCH = 3.0  # of the file's units across: how much of a surface one glow stands for
NITS = 10.0  # cd/m2 that 1 stands for, in an emission as in the picture


class Light(NamedTuple):
    position: np.ndarray  # in the file's coordinates
    direction: np.ndarray
    candelas: np.ndarray  # in red, green and blue
    cone: float = 360  # degrees
    softness: float = 0
    reach: float = np.inf  # m
    width: float = 0  # of the surface that it stands for, if it is a glow


def brightest(lights: list[Light], count: int) -> tuple[Light, ...]:
    return tuple(sorted(lights, key=lambda light: -light.candelas @ LUMINANCE)[:count])


def glows_of(parts: tuple[Part, ...], origin: np.ndarray) -> tuple[Light, ...]:
    """One light for each bright patch, which shines the way that it faces."""
    found = [_bright_points(part) for part in parts if any(part.material.emission)]
    if not found or not len(points := np.concatenate(found)):
        return ()
    places, normals, candelas, areas = np.hsplit(points, (3, 6, 9))
    facing = np.hstack([normals, -normals]).argmax(axis=1)
    _, patch = np.unique(np.column_stack([np.floor(places / _PATCH), facing]), axis=0, return_inverse=True)
    weights = candelas @ LUMINANCE
    columns = np.column_stack([places * weights[:, None], normals * weights[:, None], candelas, areas, weights])
    glows = []
    for row in np.stack([np.bincount(patch.ravel(), column) for column in columns.T], axis=1):
        normal, width = row[3:6] / np.linalg.norm(row[3:6]), float(np.sqrt(row[9]))
        glows.append(Light(origin + row[:3] / row[10] + 0.15 * width * normal, normal, row[6:9], 180, 1, width=width))
    return brightest(glows, MAX_GLOWS)


def _bright_points(part: Part) -> np.ndarray:
    """Rows of a place, a normal, candelas and an area."""
    corners, material = part.positions[part.faces].astype(float), part.material
    crossed = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    areas, number = np.linalg.norm(crossed, axis=1) / 2, np.arange(_POINTS) + 0.5
    if not areas.sum():
        return np.empty((0, 10))
    faces = np.searchsorted(np.cumsum(areas), number / _POINTS * areas.sum()).clip(0, len(areas) - 1)
    across, along = np.sqrt(number * 0.7548776662 % 1), number * 0.5698402910 % 1  # evenly spread over a triangle
    shares = np.stack([1 - across, across * along, across * (1 - along)], axis=1)
    vertices = np.einsum("pc,pcv->pv", shares, part.vertices[part.faces[faces]])
    emission = np.broadcast_to(material.emission, (_POINTS, 3))
    if used := material.emission_map:
        emission = emission * _texels(used, vertices[:, part.uv_columns(used.uv_set)])
    area = np.full((_POINTS, 1), areas.sum() / _POINTS)
    normals = crossed[faces] / np.maximum(2 * areas[faces, None], 1e-30)
    return np.hstack([vertices[:, POSITION], normals, NITS * emission * area, area])[emission.max(axis=1) > BRIGHT]


def _texels(used: Map, uvs: np.ndarray) -> np.ndarray:
    pixels, places = (
        used.picture.pixels,
        np.column_stack([uvs, np.ones(len(uvs))]) @ np.reshape(used.transform, (2, 3)).T,
    )
    wraps = {"repeat": places % 1, "clamp": places.clip(0, 1), "mirror": 1 - np.abs(1 - places % 2)}
    column, row = ((wraps[used.wrap[axis]][:, axis] * (pixels.shape[1 - axis] - 1)).astype(int) for axis in range(2))
    return linear_from_srgb(pixels[row, column, :3] / 255)
