"""What stands near the eye, as a drawable: trees as meshes and then as impostors, undergrowth and stones."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from fogviewer.render import canopy, foliage, stones
from fogviewer.render.camera import NO_CAMERA
from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import LEVEL_SIGHT, Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import Attribute, Draw, Triangles
from fogviewer.render.plants import instanced, instances, stone_meshes, textures_of, tree_meshes
from fogviewer.render.uniforms import Uniforms, unused
from fogviewer.settings.camera import Lens, Rect, Size, lens_of
from fogviewer.settings.parameters import Camera
from fogviewer.terrain import sowing
from fogviewer.terrain.land import Land
from fogviewer.terrain.refining import least_distance
from fogviewer.terrain.sowing import FERN, GRASS, HEIGHT, KIND, PLACE, RANDOM, REACH, STONE
from fogviewer.terrain.woods import TALLEST, Woods, forget_map

_STEEP_VIEW = 0.45  # the sine of the dip from which a tree shows its plan
_FINER_STONES = (8, 26)  # px of height from which a stone has each greater level of detail
_CARD = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32), np.array([(0, 1, 2), (0, 2, 3)], np.uint32)
_PYRAMID = np.vstack([_CARD[0], (0.5, 0.5)], dtype="f4"), np.array([(at, (at + 1) % 4, 4) for at in range(4)], "u4")


def woods_of(frame: Frame) -> Woods | None:
    return frame.woods if frame.woods.thickness else None


class TreesDrawable:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._in_view, self._in_tile = lru_cache(2)(_in_view), lru_cache(2)(self._choose)
        self._land: Land | None = None

    def bounds(self, frame: Frame) -> Bounds:
        return Bounds(math.inf, 0)  # The land's own will do.

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        land = frame.sunlit.land if woods_of(frame) or frame.field.crags else None
        if self._land not in (None, land):
            self._in_view.cache_clear()
            self._in_tile.cache_clear()
            sowing.forget()
            if not land:
                forget_map()
        self._land = land
        if not land:
            return
        meshes_until = _mesh_lod_distance(frame.lens, frame.shown_at, frame.hidden_beyond)
        reaches = meshes_until, canopy.starts_at(frame), frame.hidden_beyond
        own = {"INTO_SHADOW": False, "toward_sun": None, "mesh_lod_distance": meshes_until}
        uniforms = {**uniforms, **own, **canopy.reach_uniforms(frame)}
        view = frame.scene.camera, frame.size, frame.tile
        for surface, from_above, triangles in self._in_tile(frame.woods, *view, *reaches):
            textures = textures_of(self._gpu) if surface.startswith("trees") else {}
            yield Draw((surface, fragment), {**uniforms, **textures, "FROM_ABOVE": from_above}, triangles)

    def shadows(
        self, woods: Woods, middle: np.ndarray, radius: float, sun: np.ndarray, origin: np.ndarray
    ) -> Iterator[Draw]:
        """Of the trees round one point of the world, with places measured from another."""
        plants = _round(woods, middle, radius, origin)
        return self._casters(plants[np.argsort(plants[:, PLACE] @ -sun)], tuple(sun.tolist()))

    def lamp_shadows(self, woods: Woods, lamp: np.ndarray, axes: np.ndarray, radius: float) -> Iterator[Draw]:
        """`axes` are across, up and ahead in a map."""
        plants = _round(woods, lamp, radius, lamp)
        sides = np.array([axes[2] + way * axes[across] for across in (0, 1) for way in (1, -1)])
        sides /= np.linalg.norm(sides, axis=1, keepdims=True)
        reach = plants[:, HEIGHT, None] * (sides[:, 1].clip(0) + foliage.WIDTH / 2)
        plants = plants[(plants[:, PLACE] @ sides.T + reach > 0).all(axis=1)]
        return self._casters(plants[np.argsort(np.hypot(plants[:, 0], plants[:, 2]))], (0, 0, 0))

    def _casters(self, plants: np.ndarray, toward_sun: tuple[float, ...]) -> Iterator[Draw]:
        unread = unused("mesh_lod_distance canopy map land_map") | NO_CAMERA | {"MIPMAPPED": False}
        uniforms = {**textures_of(self._gpu), **unread, "FROM_ABOVE": False, "toward_sun": toward_sun}
        return (Draw(("trees/shadow.frag",), uniforms, triangles) for triangles in self._impostors(plants, _CARD))

    def _choose(
        self,
        woods: Woods,
        camera: Camera,
        size: Size,
        tile: Rect,
        meshes_until: float,
        until: float,
        hidden_beyond: float,
    ) -> list[tuple[str, bool, Triangles]]:
        """Nearest first, so that what they hide is not drawn. The tiles of a picture share one list."""
        things, ranges = self._in_view(woods, camera, size, until, hidden_beyond)
        lens = lens_of(camera, size)
        if tile[2:] != size:
            shown = _may_show(things[:, PLACE], things, lens, tile)
            things, ranges = things[shown], ranges[shown]
        tree, stone, second = things[:, KIND] < GRASS, things[:, KIND] == STONE, things[:, RANDOM] >= 0.5
        numbers = np.where(tree & (ranges < meshes_until), 2 * things[:, KIND] + second, -1)
        carded = ~stone & (~tree | (ranges > 0.75 * meshes_until))
        from_above = carded & tree & (things[:, 1] + things[:, HEIGHT] / 2 < -0.95 * _STEEP_VIEW * ranges)
        return [
            *(
                ("terrain/stone.glsl", False, one)
                for one in self._stones(things[stone], lens.focal_length / ranges[stone])
            ),
            *(
                (
                    "trees/shape.glsl",
                    False,
                    instanced(self._gpu, tree_meshes(self._gpu)[number], things[numbers == number]),
                )
                for number in range(foliage.SHAPES)
                if number in numbers
            ),
            *(("trees/impostor.glsl", True, one) for one in self._impostors(things[from_above], _PYRAMID)),
            *(("trees/impostor.glsl", False, one) for one in self._impostors(things[carded], _CARD)),
        ]

    def _impostors(self, plants: np.ndarray, shape: tuple[np.ndarray, np.ndarray]) -> Iterator[Triangles]:
        step = self._gpu.profile.triangles_per_draw
        for first in range(0, len(plants), step):
            (corners, indices), part = map(self._gpu.buffer, shape), plants[first : first + step]
            attributes = {"corner": Attribute(corners, "2f4", 0, 8)} | instances(self._gpu, part)
            yield Triangles("trees/impostor.vert", attributes, len(shape[1]), len(part), indices, two_sided=True)

    def _stones(self, things: np.ndarray, pixels_per_metre: np.ndarray) -> Iterator[Triangles]:
        detail = np.searchsorted(_FINER_STONES, things[:, HEIGHT] * pixels_per_metre)
        numbers = (things[:, RANDOM] * 53 % 1 * stones.SHAPES).astype(int) + stones.SHAPES * detail
        for number in np.unique(numbers).tolist():
            yield instanced(self._gpu, stone_meshes(self._gpu)[number], things[numbers == number], two_sided=False)


def _round(woods: Woods, middle: np.ndarray, radius: float, origin: np.ndarray) -> np.ndarray:
    plants = sowing.within(woods, (sowing.TREES, sowing.SAPLINGS), middle[0], middle[2], radius)
    plants[:, PLACE] -= origin
    return plants


def _mesh_lod_distance(lens: Lens, shown_at: float, hidden_beyond: float) -> float:
    """In metres. A small picture has no use for distant branches, but a preview keeps most, or they would pop."""
    return min(max(min(shown_at**0.88 * lens.focal_length / 13, hidden_beyond / 7), 16), 60)


def _in_view(
    woods: Woods, camera: Camera, size: Size, trees_until: float, hidden_beyond: float
) -> tuple[np.ndarray, np.ndarray]:
    """Things with their places measured from the eye, nearest first, and their distances."""
    lens = lens_of(camera, size)
    nearest, blocks = least_distance(woods.land.field, lens.eye), []
    for layer in sowing.layers_of(woods):
        if (reach := trees_until if layer is sowing.TREES else layer.reach) > 0.8 * nearest:
            reach = min(reach, _ground_in_view(lens, woods.land.field.lowest) + TALLEST)
            blocks += [(layer, *block) for block in _blocks_in_view(layer, lens, reach).tolist()]
    things = sowing.things(woods, tuple(blocks))
    feet = things[:, PLACE] - lens.eye
    ranges, seen = np.sqrt(np.einsum("ij,ij->i", feet, feet)), _may_show(feet, things, lens, (0, 0, *size))
    seen &= ranges * LEVEL_SIGHT < hidden_beyond * np.maximum(feet[:, 1] + things[:, HEIGHT], LEVEL_SIGHT)
    # Undergrowth is coloured like the ground, so it can go while it is still some pixels high.
    least_height = np.where(np.isin(things[:, KIND], (GRASS, FERN)), 3.5, 0.7)
    seen &= things[:, HEIGHT] * lens.focal_length > least_height * ranges
    kept = np.flatnonzero(seen & (ranges < np.minimum(things[:, REACH], trees_until)))
    kept = kept[np.argsort(ranges[kept])]
    return np.column_stack([feet[kept], things[kept, 3:]]), ranges[kept]


def _may_show(feet: np.ndarray, things: np.ndarray, lens: Lens, tile: Rect) -> np.ndarray:
    """Whether the sphere round each thing reaches into a part of the picture. `feet` are measured from the eye."""
    planes = lens.frustum_planes(tile)
    inward = planes / np.linalg.norm(planes, axis=1, keepdims=True)
    half = things[:, HEIGHT] / 2
    radius = np.where(things[:, KIND] < GRASS, 1.35, 3.6) * half
    return (inward @ feet.T + inward[:, 1:2] * half > -radius).all(axis=0)


def _ground_in_view(lens: Lens, lowest: float) -> float:
    """In metres over the ground. A view that is all downward ends where its corners meet the lowest land."""
    east, up, south = lens.direction(*(np.indices((2, 2)).reshape(2, -1).T * lens.size).T.astype(float)).T
    return float((np.hypot(east, south) / np.maximum(-up, 1e-9)).max()) * max(lens.eye[1] - lowest, 1)


def _blocks_in_view(layer: sowing.Layer, lens: Lens, reach: float) -> np.ndarray:
    """By bearing alone."""
    blocks = layer.blocks(lens.eye[0], lens.eye[2], reach)
    x, z = ((blocks + 0.5) * layer.side - lens.eye[::2]).T
    distances, radius = np.hypot(x, z) + 1e-9, 0.71 * layer.side + min(TALLEST / 4, layer.side / 10)
    (wide, high), level = np.divide(lens.size, 2 * lens.focal_length), math.hypot(*lens.forward[::2])
    least_ahead = level - high * abs(lens.forward[1])  # over the ground, of a ray through a corner of the picture
    spread = math.atan2(wide, least_ahead) if least_ahead > 0 else math.pi
    turns = np.arccos(np.clip((x * lens.forward[0] + z * lens.forward[2]) / distances / max(level, 1e-9), -1, 1))
    seen = (distances < radius) | (turns < spread + np.arcsin(np.minimum(radius / distances, 1)))
    return blocks[seen & (distances < reach + radius)]
