"""The land as a drawable.

On a GPU, triangles are cheap and the processor's time is not, so it chooses a few thousand large triangles and the GPU
cuts each into a patch of small ones. A software renderer pays for every triangle, so there each is chosen by itself.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

import moderngl
import numpy as np

from fogviewer.render import rounded
from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import Attribute, Draw, Triangles
from fogviewer.render.rounded import RoundedGround
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.scene.light import shadow_angles
from fogviewer.settings.camera import Rect, Size, lens_of
from fogviewer.settings.parameters import Camera, Road
from fogviewer.terrain import mesh, selection
from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.heightfield import NoLand
from fogviewer.terrain.land import Land
from fogviewer.terrain.textures import DETAIL_PER_CELL, DETAIL_SIZE, detail_texture
from fogviewer.terrain.zones import Zones

if TYPE_CHECKING:
    from fogviewer.terrain.reading.imagery import Drape

_LEAD = 24  # bytes before a list's first corner, since each corner also reads the two before it
_CORNERS = ("first", "second", "corner")
_CLOSE_CELLS = 45  # Ground nearer than this many cells gets a second, finer layer of detail.
# Triangles along a patch's side, by the picture's rows. Larger patches spare the processor and give the GPU more to do.
_PATCH_SIDES = {700: 4, 1200: 8, math.inf: 16}
_PATCHES_BELOW = 0.5  # px of mesh error; a list of every triangle could then take gigabytes


@dataclass(frozen=True)
class _Geometry:
    far: list[Triangles]
    close: list[Triangles]
    walls: list[Triangles]
    uniforms: Uniforms


class TerrainDrawable:
    """It must come first among the drawables, since it may shade every pixel that has been drawn so far."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._detail = gpu.texture(detail_texture(), repeat=True, mipmaps=True)
        self._rounded = RoundedGround(gpu)
        self._drape = lru_cache(1)(self._drape_texture)
        self._land: Land | None = None
        self.triangles = 0  # in the last frame

    def bounds(self, frame: Frame) -> Bounds:
        field, height = frame.field, frame.lens.eye[1]
        if isinstance(field, NoLand):
            return Bounds(0.2, 1)
        reach, clearance = selection.reach(field, frame.lens.eye), height - max(frame.ground_under_eye, field.lowest)
        near = min(max(0.05 * abs(clearance), 0.01), 0.02 * min(field.cell), 0.2)
        far = 1.5 * math.hypot(reach, abs(height - field.lowest) + field.highest - field.lowest)
        return Bounds(near, far, reach if field.endless else 0)

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        if isinstance(frame.field, NoLand):
            return
        if frame.sunlit.land is not self._land:
            self._land = frame.sunlit.land
            # Two, so that a small picture for the tools does not put out the window's.
            self._geometry = lru_cache(2)(partial(_chosen, _Uploads(self._gpu, self._land)))
        geometry = self._geometry(
            frame.scene.camera, frame.size, frame.tile, frame.scene.render.mesh_error, frame.hidden_below
        )
        self.triangles = sum(part.count * part.instances for part in geometry.far + geometry.close + geometry.walls)
        shaded, uniforms = ("terrain/drawable.glsl", fragment), {**uniforms, **geometry.uniforms}
        reach = rounded.reach(frame.field, frame.lens.eye)
        uniforms |= {"rounded_reach": reach, "scratch": None}
        far = {**uniforms, "PART": "PART_FAR"}
        if self._gpu.profile.overdraw_is_dear and geometry.far and fragment != "passes/distance.frag":
            # Pixels are shaded in fours, so small triangles would have theirs shaded about twice. Find the land first.
            yield from (Draw(("terrain/prepass.frag",), far, part, into_scratch=True) for part in geometry.far)
            yield Draw(shaded, {**uniforms, "PART": "PART_PREPASSED"}, where="drawn")
            yield from (Draw(shaded, {**uniforms, "PART": "PART_CLOSE"}, part) for part in geometry.close)
        else:  # Nearest first, so that what it hides is not shaded.
            yield from (Draw(shaded, {**uniforms, "PART": "PART_CLOSE"}, part) for part in geometry.close)
            yield from (Draw(shaded, far, part) for part in geometry.far)
        yield from (Draw(shaded, {**uniforms, "PART": "PART_WALL"}, part) for part in geometry.walls)
        if reach:
            triangles, own = self._rounded.round(frame.field, frame.lens.eye)
            yield Draw(shaded, {**uniforms, **own, "PART": "PART_ROUNDED"}, triangles)

    def look(self, frame: Frame) -> Uniforms:
        """The uniforms of its material, which water also needs, to reflect it."""
        field, terrain, eye = frame.field, frame.scene.terrain, frame.lens.eye
        zones, texel = Zones.of(field, terrain.landscape, terrain.world_tree_line), min(field.cell) / DETAIL_PER_CELL
        snow_line = field.highest - terrain.snow * max(field.highest - field.lowest, 1.0) if terrain.snow else 1e9
        snow_line = snow_line if terrain.snow_line is None else terrain.world_height(terrain.snow_line)
        return flat(
            {
                "LANDSCAPE": terrain.landscape.upper(),
                "TREES": terrain.trees > 0 and terrain.visible,
                "altitudes": {
                    "eye": zones.altitude(eye[1]),
                    "per_metre": 1 / zones.span,
                    "floor": zones.floor,
                    "tree_line": zones.tree_line,
                    "snow_line": zones.altitude(snow_line),
                },
                **self._draped(frame),
                **_road(frame.scene.road, eye),
                **_table(frame, self._gpu.stable_switches),
                "shore": max(frame.scene.water_height, -1e9) - eye[1],
                "detail_map": self._detail,
                "detail": {
                    "eye": eye[::2] / (texel * DETAIL_SIZE) % 1,
                    "per_metre": 1 / (texel * DETAIL_SIZE),
                    "log2_texel": math.log2(texel),
                    "close": _CLOSE_CELLS * min(field.cell),
                },
            }
        )

    def _draped(self, frame: Frame) -> Uniforms:
        if not frame.drape:
            self._drape.cache_clear()
            return {"DRAPED": False} | unused("drape_map drape_gain log2_drape_texel")
        texture = self._drape(frame.drape, frame.field.endless)
        texel = math.sqrt(math.prod(frame.field.extent) / math.prod(texture.size))
        return {
            "DRAPED": True,
            "drape_map": texture,
            "drape_gain": frame.drape.gain,
            "log2_drape_texel": math.log2(texel),
        }

    def _drape_texture(self, drape: "Drape", repeats: bool) -> moderngl.Texture:
        texture = self._gpu.texture(drape.texels, repeats, mipmaps=True, srgb=True)
        texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR
        return texture


def _road(road: Road, eye: np.ndarray) -> Uniforms:
    if not road.width:
        return {"ROAD": False} | unused("road")
    way, (x, _, z) = np.subtract(road.end, road.start)[::2] + 1e-9, eye - road.start
    east, south = way / np.linalg.norm(way)
    place, size = np.array([x * east + z * south, z * east - x * south]), (math.hypot(*way), road.width / 2)
    return {"ROAD": True, "road": {"eye": place, "along": (east, south), "size": size}}


def _table(frame: Frame, stable_switches: bool) -> Uniforms:
    """Uniforms for the plane under a file's land. Fog that has no bottom would hide it, so it is then left unshaded."""
    scene, field, below = frame.scene, frame.field, frame.lens.eye[1] - frame.field.lowest
    has_air = scene.fog.density or scene.haze.density
    hidden = (has_air and scene.fog.max_opacity == 1 and scene.fog.model == "integrated") or frame.shows_water
    if hidden or below <= 0 or not frame.sunlit.land.elevation:
        return {
            "TABLE": stable_switches and bool(frame.sunlit.land.elevation),
            "table": {"below": 1, "contact": 0, "shadow": 0},
        }
    shadow = 0.4 * min(max(shadow_angles(scene)[1] / 4, 0), 1)
    return {"TABLE": True, "table": {"below": below, "contact": 0.55 * field.is_whole, "shadow": shadow}}


class _Patch(NamedTuple):
    tree: Bintree
    steps: dict[str, Attribute]
    indices: moderngl.Buffer

    @classmethod
    def of(cls, gpu: Gpu, tree: Bintree, side: int) -> "_Patch":
        vertices, indices = map(gpu.buffer, mesh.patch(side))
        steps = {name: Attribute(vertices, "2i4", 8 * index, 24) for index, name in enumerate(_CORNERS)}
        return cls(tree.of_patches(side), steps, indices)


class _Uploads:
    """What stays on the GPU for as long as the land does, once patches need it."""

    def __init__(self, gpu: Gpu, land: Land) -> None:
        self.gpu, self.land = gpu, land
        self.patch = cache(partial(_Patch.of, gpu, land.tree))

    @cached_property
    def heights(self) -> moderngl.Texture:
        return self.gpu.texture(np.nan_to_num(self.land.field.heights, nan=-1e30))

    @cached_property
    def walls(self) -> list[Triangles]:
        return _listed(self.gpu, mesh.all_walls(self.land.tree))


def _chosen(
    uploads: _Uploads, camera: Camera, size: Size, tile: Rect, max_error: float, hidden_below: float
) -> _Geometry:
    gpu, tree, lens = uploads.gpu, uploads.land.tree, lens_of(camera, size)
    field = tree.field
    close = 1.07 * _CLOSE_CELLS * min(field.cell)  # They are in order of distance only to within 7%.
    if not gpu.profile.terrain_patches and max_error >= _PATCHES_BELOW:
        found = mesh.triangles(selection.select(tree, lens, tile, max_error, hidden_below))
        near = int(np.count_nonzero(found.distances < close))
        far, walls = _listed(gpu, found.corners[near:]), _listed(gpu, found.walls)
        corners = found.corners[:near]
        shown = np.hypot(corners[..., 0], corners[..., 2]).max(axis=1, initial=0) >= rounded.RIM * rounded.reach(
            field, lens.eye
        )
        return _Geometry(far, _listed(gpu, corners[shown]), walls, {"shift": (0.0, 0.0, 0.0)})

    # With next to no error allowed, nearly every cell is drawn however large the patches are.
    side = next(side for rows, side in _PATCH_SIDES.items() if size[1] / min(max(max_error, 1e-3), 1) <= rows)
    patch = uploads.patch(side)
    chosen = selection.select(patch.tree, lens, tile, max_error, hidden_below)
    large, distances = mesh.patches(chosen)
    buffer, near = gpu.buffer(large), int(np.count_nonzero(distances < close))

    def patches(first: int, end: int) -> list[Triangles]:
        step = gpu.profile.triangles_per_draw // side**2
        return [
            Triangles(
                "terrain/patches.vert",
                patch.steps | {"large": Attribute(buffer, "3u4", 12 * start, 12, per_instance=True)},
                side**2,
                min(step, end - start),
                patch.indices,
            )
            for start in range(first, end, step)
        ]

    (x, z), height = chosen.origin.tolist(), float(lens.eye[1])
    sink_from, sink_to = (share * selection.reach(field, lens.eye) for share in selection.SINKING)
    grid = {"origin": (x, -height, z), "cell": field.cell, "patch_side": side, "plain": field.lowest - height}
    uniforms = {"grid": grid | {"sink_from": sink_from, "sink_to": sink_to}, "heights": uploads.heights}
    return _Geometry(
        patches(near, len(large)), patches(0, near), uploads.walls, flat(uniforms | {"shift": grid["origin"]})
    )


def _listed(gpu: Gpu, corners: np.ndarray) -> list[Triangles]:
    if not len(corners):
        return []
    buffer, step = gpu.buffer(corners, _LEAD), gpu.profile.triangles_per_draw
    return [
        Triangles(
            "terrain/triangles.vert",
            {name: Attribute(buffer, "3f4", 36 * first + 12 * index, 12) for index, name in enumerate(_CORNERS)},
            min(step, len(corners) - first),
        )
        for first in range(0, len(corners), step)
    ]
