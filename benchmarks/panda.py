"""Panda3D drawing the course, with the same fog.glsl and one texture read for baked light."""

from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import Any

import course
import numpy as np
from panda3d import core

from fogviewer.render.glsl import shader_text
from fogviewer.scene.light import fog_struct

Setting = tuple[int, float, int] | None  # GeoMipTerrain's block size, far distance and least level; None is whole

_VERTEX = """#version 330
uniform mat4 p3d_ModelViewProjectionMatrix, p3d_ModelMatrix;
in vec4 p3d_Vertex;
out vec3 place;
void main() {
    gl_Position = p3d_ModelViewProjectionMatrix * p3d_Vertex;
    place = (p3d_ModelMatrix * p3d_Vertex).xzy * vec3(1, 1, -1);
}"""
_FRAGMENT = """
uniform sampler2D p3d_Texture0;
uniform vec3 eye;
in vec3 place;
out vec4 color;
void main() {
    vec3 ground = texture(p3d_Texture0, place.xz / 8000.0 + 0.5).rgb;
    color = vec4(pow(fog_blend(settings, fog_ray_to(eye, place), ground), vec3(1.0 / 2.2)), 1.0);
}"""


def _literal(value: object, struct: str = "FogSettings") -> str:
    if isinstance(value, dict):
        return f"{struct}({', '.join(_literal(field, 'FogLayer') for field in value.values())})"
    return f"vec3{tuple(value.tolist())}" if isinstance(value, np.ndarray) else str(value).lower()


class Panda:
    def __init__(self, heights: np.ndarray) -> None:
        core.load_prc_file_data("", "load-display p3headlessgl\naux-display pandagl\nwindow-type offscreen")
        core.load_prc_file_data("", "win-size {} {}\naudio-library-name null\nsync-video 0".format(*course.SIZE))
        from direct.showbase.ShowBase import ShowBase

        self.base = ShowBase()
        self.base.disable_mouse()
        self.base.win.set_clear_color((0, 0, 0, 0))
        self.base.camLens.set_min_fov(50)
        self.base.camLens.set_near_far(5, 20_000)
        self.picture = core.Texture()
        self.base.win.add_render_texture(self.picture, core.GraphicsOutput.RTM_copy_ram)
        settings = f"const FogSettings settings = {_literal(fog_struct(course.scene(None)))};"
        fragment = "#version 330\n" + shader_text("fog.glsl") + settings + _FRAGMENT
        self.base.render.set_shader(core.Shader.make(core.Shader.SL_GLSL, _VERTEX, fragment))
        self.heights = heights
        texture = core.Texture()
        texture.setup_2d_texture(*heights.shape, core.Texture.T_unsigned_short, core.Texture.F_luminance)
        texture.set_ram_image(np.round(heights[::-1] / course.RELIEF * 65535).astype(np.uint16).tobytes())
        self.image = core.PNMImage()
        texture.store(self.image)
        light = core.Texture()
        light.setup_2d_texture(1024, 1024, core.Texture.T_unsigned_byte, core.Texture.F_rgba8)
        shade = np.clip(90 + 12 * np.diff(heights[1:], axis=1), 10, 255).astype(np.uint8)
        light.set_ram_image(np.repeat(shade, 4).tobytes())
        self.base.render.set_texture(light)
        self.root = self.base.render.attach_new_node("land")
        cell = course.WIDTH / len(heights)
        self.root.set_scale(cell, cell, course.RELIEF)
        self.root.set_pos((cell - course.WIDTH) / 2, (cell - course.WIDTH) / 2, 0)
        self.terrain: core.GeoMipTerrain | None = None

    def use_whole_mesh(self) -> None:
        side = len(self.heights)
        y, x = np.mgrid[:side, :side]
        vertices = core.GeomVertexData("land", core.GeomVertexFormat.get_v3(), core.Geom.UH_static)
        points = np.stack([x, y, self.heights[::-1] / course.RELIEF], axis=2)
        vertices.modify_array(0).modify_handle().set_data(points.astype("f4").tobytes())
        triangles = core.GeomTriangles(core.Geom.UH_static)
        triangles.set_index_type(core.Geom.NT_uint32)
        corners = (y * side + x)[:-1, :-1, None] + np.array([0, 1, side + 1, 0, side + 1, side])
        triangles.modify_vertices().modify_handle().set_data(corners.astype("u4").tobytes())
        geom, node = core.Geom(vertices), core.GeomNode("land")
        geom.add_primitive(triangles)
        node.add_geom(geom)
        self.root.attach_new_node(node)

    def use_level_of_detail(self, block: int, far: float, min_level: int) -> None:
        self.terrain = core.GeoMipTerrain("land")
        self.terrain.set_heightfield(self.image)
        self.terrain.set_block_size(block)
        self.terrain.set_near_far(0, far)
        self.terrain.set_min_level(min_level)
        self.terrain.set_border_stitching(False)
        self.terrain.set_focal_point(self.base.camera)
        self.terrain.get_root().reparent_to(self.root)
        self.terrain.generate()

    def draw(self, frame: int) -> np.ndarray:
        x, y, z = course.eye(frame)
        self.base.camera.set_pos(x, -z, y)
        self.base.camera.look_at(course.TARGET[0], -course.TARGET[2], course.TARGET[1])
        self.base.render.set_shader_input("eye", (x, y, z))
        if self.terrain:
            self.terrain.update()
        self.base.graphics_engine.render_frame()
        return np.frombuffer(self.picture.get_ram_image(), np.uint8).reshape(*course.SIZE[::-1], -1)

    def use(self, setting: Setting) -> None:
        self.root.get_children().detach()
        self.terrain = None
        if setting:
            self.use_level_of_detail(*setting)
        else:
            self.use_whole_mesh()

    def land_masks(self, setting: Setting, frames: tuple[int, ...]) -> list[np.ndarray]:
        self.use(setting)
        # The picture that can be read is a frame behind.
        return [[self.draw(frame) for _ in range(2)][-1][..., :3].any(axis=2) for frame in frames]

    def milliseconds(self, setting: Setting, step: int = 1) -> float:
        self.use(setting)
        return course.milliseconds(self.draw, step)

    @staticmethod
    @contextmanager
    def in_own_process(heights: np.ndarray) -> Iterator[Callable[..., Any]]:
        """Gives a function that calls a method there. Panda3D expects to be alone with OpenGL."""
        with ProcessPoolExecutor(1, get_context("spawn"), _start, (heights,)) as pool:
            yield lambda *call: pool.submit(_call, *call).result()


_running: list[Panda] = []


def _start(heights: np.ndarray) -> None:
    _running.append(Panda(heights))


def _call(method: Callable[..., Any], *arguments: Any) -> Any:
    return method(_running[0], *arguments)
