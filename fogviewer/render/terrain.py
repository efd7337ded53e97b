"""The land as a drawable.

On a GPU, triangles are cheap and the processor's time is not, so it chooses a few thousand large triangles and the GPU
cuts each into a patch of small ones. A software renderer pays for every triangle, so there each is chosen by itself.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache, partial
from typing import NamedTuple

import moderngl
import numpy as np

from fogviewer.render.blocks import Blocks
from fogviewer.render.camera import depth_of
from fogviewer.render.drawable import Bounds
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.material import Material, close_range
from fogviewer.render.passes import Attribute, Draw, Triangles
from fogviewer.render.uniforms import Uniforms, flat
from fogviewer.settings.camera import Lens, Rect, Size, lens_of
from fogviewer.settings.parameters import Camera
from fogviewer.terrain import mesh, selection
from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.detail import crags_between_cells
from fogviewer.terrain.heightfield import Heightfield, NoLand
from fogviewer.terrain.land import Land

_LEAD = 24  # bytes before a list's first corner, since each corner also reads the two before it
_CORNERS = ("first", "second", "corner")
# Triangles along a patch's side, by the picture's rows. Larger patches spare the processor and give the GPU more to do.
_PATCH_SIDES = {700: 4, 1200: 8, math.inf: 16}
_SKIRT = 2  # cells of a file's surroundings, by which they may lie under its edge
_PATCHES_BELOW = 0.5  # px of mesh error; a list of every triangle could then take gigabytes


@dataclass(frozen=True, eq=False)
class _Geometry:
    far: list[Triangles]
    close: list[Triangles]
    walls: list[Triangles]
    uniforms: Uniforms
    close_until: float = math.inf  # m in front of the eye, where the last of the close ones ends
    corners: tuple[np.ndarray, ...] = ()  # of the far and the close ones, if each was chosen by itself


class TerrainDrawable:
    """It must come first among the drawables, since it may shade every pixel that has been drawn so far."""

    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.look = Material(gpu).uniforms
        self._land: Land | None = None
        self._within = lru_cache(2)(partial(_within, gpu))
        self.triangles = 0  # in the last frame

    def bounds(self, frame: Frame) -> Bounds:
        field, height = frame.field, frame.lens.eye[1]
        if isinstance(field, NoLand):
            return Bounds(0.2, 1)
        reach, clearance = selection.reach(field, frame.lens.eye), height - max(frame.ground_under_eye, field.lowest)
        near = min(max(0.05 * abs(clearance), 0.01), 0.02 * min(field.cell), 0.2)
        far = 1.5 * math.hypot(reach, abs(height - field.lowest) + field.highest - field.lowest)
        return Bounds(near, far * (3 if frame.surroundings else 1), reach if field.endless else 0)

    def draws(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        if isinstance(frame.field, NoLand):
            return
        land, error = frame.sunlit.land, frame.scene.render.mesh_error
        if land is not self._land:
            self._land = land
            # Two each, so that a small picture for the tools does not put out the window's.
            self._geometry = {
                tree: lru_cache(2)(partial(_chosen, _Uploads(self._gpu, tree), land.field))
                for tree in (land.tree, land.surroundings)
                if tree
            }
        view = frame.scene.camera, frame.size, frame.tile
        hidden = selection.Hidden(frame.hidden_below, frame.scene.fog.end_distance or math.inf)
        skirt = _SKIRT * frame.surroundings.cell[0] if frame.surroundings else 0
        own = self._shown(self._geometry[land.tree](*view, error, hidden, skirt), frame)
        near_and_far, others = [_Part("CLOSE", own.close, own), _Part("FAR", own.far, own)], []
        if frame.surroundings:
            around = self._shown(self._geometry[frame.surroundings](*view, max(1.5 * error, 1), hidden), frame)
            others += [_Part("AROUND_CLOSE", around.close, around), _Part("AROUND", around.far, around)]
        others.append(_Part("WALL", own.walls, own))
        self.triangles = sum(one.count * one.instances for part in near_and_far + others for one in part.triangles)
        shaded = "terrain/drawable.glsl", fragment
        # Pixels are shaded in fours, so small triangles would have theirs shaded about twice.
        if self._gpu.profile.overdraw_is_dear and fragment != "passes/distance.frag":
            for part in reversed(near_and_far):
                yield from part.prepassed(shaded, uniforms)
        else:
            others = near_and_far + others  # Nearest first, so what it hides is not shaded.
        for part in others:
            yield from (Draw(shaded, part.uniforms(uniforms), one) for one in part.triangles)

    def _shown(self, geometry: _Geometry, frame: Frame) -> _Geometry:
        if not (frame.blocks and geometry.corners):
            return geometry
        return self._within(geometry, frame.blocks, frame.lens, frame.tile[:2])


class _Part(NamedTuple):
    name: str  # as in shaders/terrain/parts.glsl
    triangles: list[Triangles]
    geometry: _Geometry

    def uniforms(self, shared: Uniforms) -> Uniforms:
        return {**shared, **self.geometry.uniforms, "PART": f"PART_{self.name}", "PREPASSED": False, "scratch": None}

    def prepassed(self, shaded: tuple[str, str], shared: Uniforms) -> Iterator[Draw]:
        """Finds where it is, and then shades each of those pixels once."""
        uniforms = self.uniforms(shared)
        yield from (Draw(("terrain/prepass.frag",), uniforms, one, into_scratch=True) for one in self.triangles)
        if self.triangles:
            until = self.geometry.close_until if self.name == "CLOSE" else math.inf
            depth = depth_of(1.1 * until, shared) if until < shared["far"] / 2 else 1
            yield Draw(shaded, {**uniforms, "PREPASSED": True}, where="drawn", depth=depth)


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

    def __init__(self, gpu: Gpu, tree: Bintree) -> None:
        self.gpu, self.tree = gpu, tree
        self.patch, self.walls = cache(partial(_Patch.of, gpu, tree)), cache(self._walls)

    @cached_property
    def surface(self) -> Uniforms:
        """For shaders/terrain/surface.glsl."""
        field = self.tree.field
        return {
            "heights": self.gpu.texture(np.nan_to_num(field.heights, nan=-1e30)),
            "rockiness_map": self.gpu.texture(field.rockiness) if field.is_curved else None,
            "crags_map": self.gpu.texture(crags_between_cells()) if field.crags else None,
            "crags": {"height": field.crags * min(field.cell), "texels": field.texels_per_cell},
        }

    def _walls(self, skirt: float) -> list[Triangles]:
        walls = mesh.all_walls(self.tree)
        return _listed(self.gpu, mesh.as_skirt(walls, -self.tree.field.origin, skirt) if skirt else walls)


def _chosen(
    uploads: _Uploads,
    own: Heightfield,
    camera: Camera,
    size: Size,
    tile: Rect,
    max_error: float,
    hidden: selection.Hidden,
    skirt: float = 0,
) -> _Geometry:
    gpu, tree, lens = uploads.gpu, uploads.tree, lens_of(camera, size)
    field = tree.field
    close = 1.07 * close_range(own, lens)  # They are in order of distance only to within 7%.
    if not gpu.profile.terrain_patches and max_error >= _PATCHES_BELOW:
        found = mesh.triangles(selection.select(tree, lens, tile, max_error, hidden))
        near = int(np.count_nonzero(found.distances < close))
        walls = mesh.as_skirt(found.walls, -lens.eye[::2], skirt) if skirt else found.walls
        parts = found.corners[near:], found.corners[:near]
        lists = (_listed(gpu, corners) for corners in (*parts, walls))
        until = (found.corners[:near].reshape(-1, 3) @ lens.forward.astype(np.float32)).max(initial=close)
        return _Geometry(next(lists), next(lists), next(lists), {"shift": (0.0, 0.0, 0.0)}, float(until), parts)

    # With next to no error allowed, nearly every cell is drawn however large the patches are.
    side = next(side for rows, side in _PATCH_SIDES.items() if size[1] / min(max(max_error, 1e-3), 1) <= rows)
    patch = uploads.patch(side)
    chosen = selection.select(patch.tree, lens, tile, max_error, hidden)
    large, distances = mesh.patches(chosen)
    over = max(lens.eye[1] - field.highest, 0)
    buffer, near = (
        gpu.buffer(large),
        int(np.count_nonzero((distances**2 < close**2 - over**2) | (distances == 0))),
    )

    def patches(first: int, end: int) -> list[Triangles]:
        step = gpu.profile.triangles_per_draw // side**2
        return [
            Triangles(
                "terrain/patches.vert",
                patch.steps
                | {
                    name: Attribute(buffer, "2f4", 24 * start + 8 * index, 24, per_instance=True)
                    for index, name in enumerate(("start", "end", "apex"))
                },
                side**2,
                min(step, end - start),
                patch.indices,
            )
            for start in range(first, end, step)
        ]

    (x, z), height = chosen.refiner.eye_cell_offset.tolist(), float(lens.eye[1])
    sink_from, sink_to = (share * selection.reach(field, lens.eye) for share in selection.SINKING)
    grid = {"eye_cell": chosen.refiner.eye_cell, "origin": (x, -height, z), "cell": field.cell, "patch_side": side}
    grid |= {"sink_from": sink_from, "sink_to": sink_to, "plain": field.lowest - height}
    shift = float(chosen.origin[0]), -height, float(chosen.origin[1])
    uniforms = flat({"grid": grid, "geomorph": chosen.refiner.geomorph(), "shift": shift, **uploads.surface})
    return _Geometry(
        patches(near, len(large)), patches(0, near), uploads.walls(skirt) if field is own else [], uniforms
    )


def _within(gpu: Gpu, geometry: _Geometry, blocks: Blocks, lens: Lens, tile_corner: tuple[int, int]) -> _Geometry:
    """Without the triangles that miss the blocks, wherever in its pixel a sample lies."""
    pixel_from_offset = np.linalg.inv(lens.ray_from_pixel(tile_corner)).astype(np.float32)

    def touching(corners: np.ndarray) -> list[Triangles]:
        projected = (corners @ pixel_from_offset).T.copy()  # xyw x 3 corners x triangles
        pixels = projected[:2] / np.maximum(projected[2], 1e-6)
        reaches_behind = projected[2].min(axis=0) <= 1e-6
        return _listed(gpu, corners[blocks.touch(pixels.min(axis=1) - 1, pixels.max(axis=1) + 1) | reaches_behind])

    far, close = map(touching, geometry.corners)
    return replace(geometry, far=far, close=close)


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
