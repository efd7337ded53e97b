"""The land on the GPU. This is the only place that draws terrain."""

import math
from collections.abc import Iterator
from typing import Any

import moderngl
import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu, Target, Uniforms
from fogviewer.terrain import mesh
from fogviewer.terrain.land import SunlitLand
from fogviewer.terrain.shadow import sun_slope
from fogviewer.terrain.surface import DETAIL_SIZE, detail_texture

_SLICE = 12_000  # triangles between chances to attend to input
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
        self.triangles = 0

    def uniforms(self, frame: Frame) -> Uniforms:
        """The land's textures, and where they lie."""
        self._upload(frame.sunlit)
        field, eye = frame.field, frame.lens.eye[::2]
        extent, texel = np.array(field.extent), min(field.cell) / _DETAIL_PER_CELL
        detail_width = texel * DETAIL_SIZE
        azimuth = math.radians(frame.scene.sun.azimuth)
        return self._textures | {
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
        """Clears the target and draws the land into it, a slice at a time."""
        context = self._gpu.context
        self._select(frame)
        target.use(frame.tile_size).clear()
        left, top, *_ = frame.tile
        for first in range(0, self.triangles, _SLICE):
            yield
            self._select(frame)
            # A tile is a window onto the whole picture's viewport, so it gets the very same pixels.
            target.use(frame.tile_size).viewport = (-left, -top, *frame.size)
            program = self._gpu.program("ground.vert", fragment, {**uniforms, **self._placement})
            context.enable_only(moderngl.DEPTH_TEST | moderngl.CULL_FACE)
            context.depth_func, context.front_face = "<=", "cw"
            array = context.vertex_array(program, [(self._corners, "u4", "corner")])
            array.render(vertices=3 * min(_SLICE, self.triangles - first), first=3 * first)
            array.release()

    def release(self) -> None:
        for resource in (self._detail, self._corners, *self._textures.values()):
            resource.release()

    def _select(self, frame: Frame) -> None:
        if frame.geometry == self._geometry:
            return
        field, lens, tree = frame.field, frame.lens, frame.sunlit.land.tree
        chosen = mesh.select(tree, lens, frame.tile, frame.scene.render.mesh_error)
        self._geometry, self.triangles = frame.geometry, len(chosen.corners)
        self._corners.orphan(max(chosen.corners.nbytes, 12))
        self._corners.write(chosen.corners)
        x, y, z = lens.eye
        far = 1.5 * math.hypot(mesh.reach(field, lens.eye), abs(y - field.lowest) + field.highest - field.lowest)
        self._placement = {
            "CLOSE": _within(frame, _CLOSE_CELLS * min(field.cell)),
            "grid": {
                "origin": np.array([chosen.origin[0], -y, chosen.origin[1]]),
                "cell": field.cell,
                "wrap": tree.cells - 1 if field.endless else 0x7FFF,
                "foot": field.lowest,
            },
            "near": min(max(0.05 * abs(y - max(field.ground(x, z), field.lowest)), 0.01), 0.02 * min(field.cell), 0.2),
            "far": far,
        }

    def _upload(self, sunlit: SunlitLand) -> None:
        if sunlit is self._sunlit:
            return
        field = sunlit.land.field
        surface = sunlit.land.surface.copy()
        surface[..., 3] = sunlit.sunlit
        fresh = {
            "surface_map": self._mipmapped(surface, field.endless),
            "shadow_map": self._gpu.texture(sunlit.shadow, field.endless),
        }
        if self._sunlit is None or sunlit.land is not self._sunlit.land:
            fresh["height_map"] = self._gpu.texture(field.heights)
        for name in fresh.keys() & self._textures.keys():
            self._textures[name].release()
        self._textures |= fresh
        self._sunlit = sunlit

    def _mipmapped(self, array: np.ndarray, repeat: bool) -> moderngl.Texture:
        texture = self._gpu.texture(array, repeat)
        texture.build_mipmaps()
        texture.filter = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.LINEAR
        return texture


def _within(frame: Frame, distance: float) -> bool:
    """Whether any ground may be this near to the eye."""
    x, y, z = frame.lens.eye
    rings = np.linspace(0, distance, 5)
    return any(
        y - frame.field.highest_near(x, z, outer) < math.sqrt(distance**2 - inner**2)
        for inner, outer in zip(rings[:-1], rings[1:], strict=True)
    )
