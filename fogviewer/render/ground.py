"""The land on the GPU. This is the only place that draws terrain."""

import math
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, cast

import moderngl
import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu, Target, Uniforms
from fogviewer.terrain import mesh
from fogviewer.terrain.land import SunlitLand
from fogviewer.terrain.shadow import sun_slope
from fogviewer.terrain.surface import DETAIL_SIZE, detail_texture

_SLICE = 8000  # triangles between chances to attend to input
_QUEUED = 24  # slices at most. After a queue of 64, llvmpipe waits on every flush for good.
_LEAD = 24  # bytes before the first corner, since each corner also reads the two before it
_MIPMAP_ABOVE = 1400  # cells across
_DETAIL_PER_CELL = 5  # texels of fine detail across one cell of the land
_CLOSE_CELLS = 45  # ground nearer than this many cells gets a second, finer layer of detail


class Ground:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self._detail = self._mipmapped(detail_texture(), repeat=True)
        self._sunlit: SunlitLand | None = None
        self._textures: dict[str, moderngl.Texture] = {}
        self._geometry: object = None
        self._corners = gpu.context.buffer(reserve=12)
        self._placement: dict[str, Any] = {}
        self._close = 0  # how many of the first triangles need the finer detail
        self._first_wall = 0
        self.triangles = 0

    def uniforms(self, frame: Frame) -> Uniforms:
        """The land's textures, and where they lie."""
        self._upload(frame.sunlit)
        field, eye = frame.field, frame.lens.eye[::2]
        extent, texel = np.array(field.extent), min(field.cell) / _DETAIL_PER_CELL
        detail_width = texel * DETAIL_SIZE
        azimuth = math.radians(frame.scene.sun.azimuth)
        return self._textures | {
            "ENDLESS": field.endless,
            "MIPMAPPED": max(field.heights.shape) > _MIPMAP_ABOVE,
            "detail_map": self._detail,
            "map": {
                "eye": (eye / extent + 0.5) % 1 if field.endless else eye / extent + 0.5,
                "per_metre": 1 / extent,
                "log2_cell": math.log2(min(field.cell)),
                "detail_eye": eye / detail_width % 1,
                "detail_per_metre": 1 / detail_width,
                "log2_detail_texel": math.log2(detail_width / DETAIL_SIZE),
                "close": _CLOSE_CELLS * min(field.cell),
                "reach": mesh.reach(field, frame.lens.eye),
                "to_sun": np.array([math.sin(azimuth) or 1e-9, -math.cos(azimuth)]) / extent,
                "sun_slope": sun_slope(frame.scene.sun.elevation),
                "penumbra": 0.25 * min(field.cell),
            },
        }

    def draw(self, frame: Frame, target: Target, fragment: str, uniforms: Uniforms) -> Iterator[None]:
        """Draws the land into the target, a slice at a time."""
        context = self._gpu.context
        self._gpu.flush()
        self._select(frame)
        left, top, *_ = frame.tile
        starts = sorted({self._close, self._first_wall, *range(0, self.triangles, _SLICE), self.triangles})
        for count, (first, end) in enumerate(pairwise(starts), 1):
            yield
            self._select(frame)
            # A tile is a window onto the whole picture's viewport, so it gets the very same pixels.
            target.use(frame.tile_size).viewport = (-left, -top, *frame.size)
            kind = {"CLOSE": first < self._close, "WALL": first >= self._first_wall}
            program = self._gpu.program("ground.vert", fragment, {**uniforms, **self._placement, **kind})
            context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
            context.depth_func, context.front_face = "<=", "cw"
            array = context.vertex_array(program, [])
            for index, name in enumerate(("first", "second", "corner")):
                array.bind(cast(moderngl.Attribute, program[name]).location, "f", self._corners, "3f", 12 * index, 12)
            array.render(vertices=3 * (end - first), first=3 * first)
            array.release()
            (self._gpu.flush if count % _QUEUED else context.finish)()

    def release(self) -> None:
        self._corners.release()
        for texture in (self._detail, *self._textures.values()):
            texture.release()

    def _select(self, frame: Frame) -> None:
        if frame.geometry == self._geometry:
            return
        field, lens, tree = frame.field, frame.lens, frame.sunlit.land.tree
        chosen = mesh.select(tree, lens, frame.tile, frame.scene.render.mesh_error)
        self._geometry, self._first_wall = frame.geometry, len(chosen.corners)
        self.triangles = len(chosen.corners) + len(chosen.walls)
        self._close = int(np.count_nonzero(chosen.distances < 1.07 * _CLOSE_CELLS * min(field.cell)))
        self._corners.orphan(_LEAD + chosen.corners.nbytes + chosen.walls.nbytes)
        self._corners.write(chosen.corners, offset=_LEAD)
        self._corners.write(np.ascontiguousarray(chosen.walls), offset=_LEAD + chosen.corners.nbytes)
        x, y, z = lens.eye
        far = 1.5 * math.hypot(mesh.reach(field, lens.eye), abs(y - field.lowest) + field.highest - field.lowest)
        self._placement = {
            "near": min(max(0.05 * abs(y - max(field.ground(x, z), field.lowest)), 0.01), 0.02 * min(field.cell), 0.2),
            "far": far,
            "picture_size": frame.size,
        }

    def _upload(self, sunlit: SunlitLand) -> None:
        if sunlit is self._sunlit:
            return
        field = sunlit.land.field
        surface = sunlit.land.surface.copy()
        surface[..., 3] = sunlit.sunlit
        for texture in self._textures.values():
            texture.release()
        # Mipmaps make a read half as slow again, and a small grid is rarely finer than the pixels that show it.
        upload = self._mipmapped if max(field.heights.shape) > _MIPMAP_ABOVE else self._gpu.texture
        self._textures = {
            "surface_map": upload(surface, field.endless),
            "shadow_map": self._gpu.texture(sunlit.shadow, field.endless),
        }
        self._sunlit = sunlit

    def _mipmapped(self, array: np.ndarray, repeat: bool) -> moderngl.Texture:
        texture = self._gpu.texture(array, repeat)
        texture.build_mipmaps()
        texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        return texture
