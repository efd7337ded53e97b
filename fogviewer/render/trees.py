"""Trees and undergrowth as a drawable: meshes near the eye, impostors farther off, and then impostors of whole rows."""

import math
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache

import moderngl
import numpy as np

from fogviewer.render import foliage
from fogviewer.render.camera import NO_CAMERA
from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import LEVEL_SIGHT, Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import FLOATS, Attribute, Draw, Target, Triangles
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.settings.camera import Lens, Size, lens_of
from fogviewer.settings.color import srgb_from_linear
from fogviewer.settings.parameters import Camera
from fogviewer.terrain.textures import as_bytes
from fogviewer.terrain.woods import (
    CELL,
    HEIGHT,
    KIND,
    PLACE,
    RANDOM,
    REACH,
    ROWS,
    SPACING,
    TALLEST,
    UNDERGROWTH,
    Woods,
    forget_plants,
    reach_of,
)

_SMALLEST = 2.5  # px: rows of trees that are lower than this are left to the paint
_IMPOSTOR_SIZE = 256, 512  # px
_VERTEX = {"corner": ("3f4", 0), "corner_normal": ("3f4", 12), "corner_uv": ("2f4", 24), "corner_open_sky": ("1f4", 32)}
_INSTANCE = {"foot_and_height": ("4f4", 0)} | {
    name: ("1f4", 4 * column)
    for name, column in (("cell_size", CELL), ("fade_distance", REACH), ("plant_kind", KIND), ("plant_seed", RANDOM))
}


def woods_of(frame: Frame) -> Woods | None:
    terrain = frame.scene.terrain
    if not (terrain.trees and terrain.visible):
        return None
    return Woods(
        frame.sunlit.land,
        terrain.landscape,
        terrain.seed,
        terrain.trees,
        frame.scene.water_height,
        terrain.world_tree_line,
        frame.scene.road if frame.scene.road.width else None,
    )


class TreesDrawable:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._in_view = lru_cache(2)(self._choose)

    def bounds(self, frame: Frame) -> Bounds:
        return Bounds(math.inf, 0)  # The land's own will do.

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        if woods := woods_of(frame):
            uniforms = {
                **uniforms,
                **self._textures,
                "INTO_SHADOW": False,
                "toward_sun": None,
                "mesh_lod_distance": _mesh_lod_distance(frame.lens, frame.shown_at, frame.hidden_beyond),
            }
            for surface, rows, triangles in self._in_view(
                woods, frame.scene.camera, frame.size, frame.shown_at, frame.hidden_beyond
            ):
                yield Draw((surface, fragment), {**uniforms, "ROWS": rows}, triangles)
        elif self._in_view.cache_info().currsize:
            self._in_view.cache_clear()
            forget_plants()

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
        switches = dict.fromkeys(("ROWS", "ENDLESS", "MIPMAPPED"), False) | NO_CAMERA
        unread = unused("mesh_lod_distance ground ground_map map land_map altitudes")
        uniforms = {**self._textures, **switches, **unread, "toward_sun": toward_sun}
        return (Draw(("trees/shadow.frag",), uniforms, triangles) for triangles in self._cards(plants, 1))

    def _choose(
        self, woods: Woods, camera: Camera, size: Size, shown_at: float, hidden_beyond: float
    ) -> list[tuple[str, bool, Triangles]]:
        """Nearest first, so that what they hide is not drawn. It goes by the whole picture, so that tiles agree."""
        lens = lens_of(camera, size)
        (plants, ranges), until = (
            _in_view(woods, lens, hidden_beyond),
            _mesh_lod_distance(lens, shown_at, hidden_beyond),
        )
        pieces = min(max(round(lens.focal_length / 120), 2), 6)  # of a row, which follow the ground
        tree, row = plants[:, CELL] == SPACING, plants[:, CELL] > SPACING
        numbers = np.where(tree & (ranges < until), 2 * plants[:, KIND] + (plants[:, RANDOM] >= 0.5), -1)
        shapes = [
            self._shapes(number, plants[numbers == number]) for number in range(foliage.SHAPES) if number in numbers
        ]
        return [
            *(("trees/shape.glsl", False, one) for one in shapes),
            *(
                ("trees/impostor.glsl", False, one)
                for one in self._cards(plants[~row & (~tree | (ranges > 0.75 * until))], 1)
            ),
            *(("trees/impostor.glsl", True, one) for one in self._cards(plants[row], pieces)),
        ]

    def _instances(self, plants: np.ndarray) -> dict[str, Attribute]:
        buffer = self._gpu.buffer(plants.astype(np.float32))
        return {name: Attribute(buffer, kind, at, 32, per_instance=True) for name, (kind, at) in _INSTANCE.items()}

    def _cards(self, plants: np.ndarray, pieces: int) -> Iterator[Triangles]:
        corners, indices = map(self._gpu.buffer, _card(pieces))
        step = self._gpu.profile.triangles_per_draw // pieces
        for first in range(0, len(plants), step):
            part = plants[first : first + step]
            attributes = {"corner": Attribute(corners, "2f4", 0, 8)} | self._instances(part)
            yield Triangles("trees/impostor.vert", attributes, 2 * pieces, len(part), indices, two_sided=True)

    def _shapes(self, number: int, plants: np.ndarray) -> Triangles:
        corners, indices = self._meshes[number]
        attributes = corners | self._instances(plants)
        return Triangles("trees/shape.vert", attributes, indices.size // 12, len(plants), indices, two_sided=True)

    @cached_property
    def _meshes(self) -> list[tuple[dict[str, Attribute], moderngl.Buffer]]:
        meshes = []
        for number in range(foliage.SHAPES):
            vertices, indices = map(self._gpu.buffer, foliage.shape(number))
            meshes.append(({name: Attribute(vertices, *layout, 36) for name, layout in _VERTEX.items()}, indices))
        return meshes

    @cached_property
    def _textures(self) -> Uniforms:
        gpu, target = self._gpu, Target(self._gpu, FLOATS, FLOATS, depth=True)
        leaves = gpu.texture(foliage.pictures(), repeat=True, mipmaps=True, srgb=True)
        clip = np.diag([2 / foliage.WIDTH, 2, -2, 1.0])
        clip[3, 1] = -1
        uniforms = flat({"clip_from_offset": clip, "INTO_SHADOW": True, "foliage_map": leaves}) | unused(
            "near far mesh_lod_distance"
        )
        impostors = []
        for number in range(foliage.SHAPES):
            tree = self._shapes(number, np.array([[0, 0, 0, 1, 0, 0, 0, 0]]))
            list(
                target.draw(
                    _IMPOSTOR_SIZE, (0, 0, *_IMPOSTOR_SIZE), [Draw(("trees/bake_impostor.frag",), uniforms, tree)]
                )
            )
            impostors.append(_impostor(target.read(0), target.read(1)))
        impostors += [_tuft(picture) for picture in np.hsplit(foliage.pictures(), 5)[foliage.GRASS :]]
        albedo, relief = (np.hstack(layers) for layers in zip(*impostors, strict=True))
        return {
            "foliage_map": leaves,
            "impostor_albedo_map": gpu.texture(albedo, mipmaps=True, srgb=True),
            "impostor_normal_map": gpu.texture(relief, mipmaps=True),
        }


def _round(woods: Woods, middle: np.ndarray, radius: float, origin: np.ndarray) -> np.ndarray:
    plants = woods.plants(tuple(woods.blocks(0, middle[0], middle[2], radius)))
    plants = plants[np.hypot(plants[:, 0] - middle[0], plants[:, 2] - middle[2]) < radius]
    plants[:, PLACE] -= origin
    return plants


@cache
def _card(pieces: int) -> tuple[np.ndarray, np.ndarray]:
    corners = np.array([(step / pieces - 0.5, up) for step in range(pieces + 1) for up in (0, 1)], np.float32)
    return corners, np.add.outer(2 * np.arange(pieces), (0, 2, 3, 0, 3, 1)).astype(np.uint32)


def _mesh_lod_distance(lens: Lens, shown_at: float, hidden_beyond: float) -> float:
    """In metres. A small picture has no use for distant branches, but a preview keeps most, or they would pop."""
    return min(max(min(shown_at**0.88 * lens.focal_length / 13, hidden_beyond / 7), 16), 60)


def _in_view(woods: Woods, lens: Lens, hidden_beyond: float) -> tuple[np.ndarray, np.ndarray]:
    """Plants with their places measured from the eye, nearest first, and their distances."""
    (x, y, z), blocks = lens.eye.tolist(), []
    for level in (UNDERGROWTH, 0, *ROWS):
        large = level not in ROWS or TALLEST * lens.focal_length > _SMALLEST * 0.4 * reach_of(level)
        if large and reach_of(level) > y - woods.land.field.highest:
            blocks += woods.blocks(level, x, z, reach_of(level))
    plants = woods.plants(tuple(blocks))
    feet, row = plants[:, PLACE] - lens.eye, plants[:, CELL] > SPACING
    across, up, ahead = np.array([lens.right, lens.up, lens.forward]) @ feet.T
    half, (wide, high) = plants[:, HEIGHT] / 2, np.divide(lens.size, 2 * lens.focal_length)
    ranges, ahead = np.sqrt(across**2 + up**2 + ahead**2), ahead + half * lens.forward[1]
    room = (1.2 * half + plants[:, CELL] * row) * math.hypot(1, max(wide, high))
    seen = (np.abs(across) < wide * ahead + room) & (np.abs(up + half * lens.up[1]) < high * ahead + room)
    seen &= ranges * LEVEL_SIGHT < hidden_beyond * np.maximum(feet[:, 1] + plants[:, HEIGHT], LEVEL_SIGHT)
    kept = np.flatnonzero(seen & (ranges < plants[:, REACH]) & (ranges > 0.28 * plants[:, REACH] * row))
    kept = kept[np.argsort(ranges[kept])]
    return np.column_stack([feet[kept], plants[kept, 3:]]), ranges[kept]


def _impostor(albedo: np.ndarray, normal: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As bytes. What is cut away takes the mean, or mipmaps would darken its edges."""
    solid = albedo[..., 3] > 0.5
    albedo[..., :3], normal[..., :2] = srgb_from_linear(albedo[..., :3]), 0.5 + 0.5 * normal[..., :2]
    for layer in (albedo, normal):
        layer[~solid, :3] = layer[solid, :3].mean(axis=0)
    return as_bytes(albedo), as_bytes(normal)


def _tuft(picture: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """It is shaded like the ground, and darker at its foot."""
    relief = np.full((*_IMPOSTOR_SIZE[::-1], 4), (0.5, 0.96, 1, 1))
    relief[..., 2] = np.linspace(0.7, 1, _IMPOSTOR_SIZE[1])[:, None]
    picture = picture.copy()
    picture[..., :3] = picture[..., :3] * np.interp(np.linspace(0, 1, len(picture)), (0, 0.55), (0.5, 1))[:, None, None]
    return picture.repeat(_IMPOSTOR_SIZE[1] // len(picture), axis=0), as_bytes(relief)
