"""A thin layer over moderngl: contexts, programs from shaders/, and drawing with all state given each time."""

import ctypes
import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, cast

import moderngl
import numpy as np

from fogviewer import system
from fogviewer.errors import FogviewerError
from fogviewer.files import SHADERS

# Values for a shader. A nested dict is a struct and a texture is a sampler. A name in capitals is a switch: a constant
# that is compiled in. Software renderers run both sides of every branch, so what a scene does not use must be left out.
Uniforms = Mapping[str, Any]

_MOST_DEVICES = 16
_SAMPLER_2D = 0x8B5E
_drawing_process: list[int] = []  # the one that made the first context


def no_opengl(cause: object) -> FogviewerError:
    return FogviewerError(f"OpenGL 3.3 is not available ({cause}). {system.current.driver_advice}")


def refuse_after_fork() -> None:
    """A driver's threads do not survive a fork, so in the child it would wait on them for ever."""
    if _drawing_process and _drawing_process[0] != os.getpid():
        raise FogviewerError(
            "OpenGL cannot be used in a process that was forked after drawing. Start workers with spawn, "
            'as in multiprocessing.get_context("spawn").Pool()'
        )


@cache
def shader_text(name: str) -> str:
    """A file of shaders/ with its #include lines filled in, each file once."""
    return _included(name, set())


def _included(name: str, included: set[str]) -> str:
    if name in included:
        return ""
    included.add(name)
    text = (SHADERS / name).read_text(encoding="utf-8")
    return re.sub(r'^#include "(.+)"$', lambda found: _included(found[1], included), text, flags=re.MULTILINE)


@cache
def _switches_in(name: str) -> tuple[str, ...]:
    """The switches that a shader and its includes list, on lines such as `// Switches: HAZE SHAFTS`."""
    return tuple(" ".join(re.findall(r"^// Switches: (.+)$", shader_text(name), flags=re.MULTILINE)).split())


def _definition(name: str, value: bool | str) -> str:
    return f"#define {name} {value}\n" if isinstance(value, str) else f"#define {name} ({int(value)} == 1)\n"


def _flattened(uniforms: Uniforms, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in uniforms.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class Gpu:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        self._programs: dict[tuple[str, str | None, str], moderngl.Program] = {}
        self._nowhere = Target(self, (1, "f1"))
        self._blank = self.texture(np.zeros((1, 1), np.uint8))
        # moderngl has no flush. With one, a software renderer fills one slice of a frame while the next is set up.
        self.flush = ctypes.CFUNCTYPE(None)(("glFlush", ctypes.CDLL(system.current.opengl_library)))
        _drawing_process[:] = [os.getpid()]

    @classmethod
    def headless(cls) -> "Gpu":
        """On the first device that works."""
        refuse_after_fork()
        failures: list[Exception] = []
        for index in range(_MOST_DEVICES if system.current.egl else 1):
            options: dict[str, Any] = {"backend": "egl", "device_index": index} if system.current.egl else {}
            try:
                return cls(moderngl.create_context(330, standalone=True, **options))
            except Exception as error:  # glcontext raises nothing more specific
                failures.append(error)
                if "requested device index" in str(error):
                    break
        raise no_opengl(failures[0])

    @property
    def driver(self) -> str:
        return ", ".join(self.context.info[f"GL_{name}"] for name in ("VENDOR", "RENDERER", "VERSION"))

    @classmethod
    def of_current_window(cls) -> "Gpu":
        return cls(moderngl.create_context(330))

    def program(
        self, vertex: str, fragment: str | None, uniforms: Uniforms, captured: tuple[str, ...] = ()
    ) -> moderngl.Program:
        """The program for these switches, with its uniforms set."""
        values = {name: uniforms[name] for name in _switches_in(fragment or vertex)}
        head = "#version 330 core\n" + "".join(_definition(name, value) for name, value in values.items())
        key = vertex, fragment, head
        if key not in self._programs:
            self._programs[key] = self.context.program(
                head + shader_text(vertex), head + shader_text(fragment) if fragment else None, varyings=captured
            )
        self._send(self._programs[key], uniforms)
        return self._programs[key]

    def unbind(self) -> None:
        self._nowhere.use((1, 1))

    def texture(self, array: np.ndarray, repeat: bool = False) -> moderngl.Texture:
        """A smoothly filtered texture of float32 or bytes."""
        rows, columns, *channels = array.shape
        dtype = "f1" if array.dtype == np.uint8 else "f4"
        texture = self.context.texture((columns, rows), (*channels, 1)[0], np.ascontiguousarray(array), dtype=dtype)
        texture.repeat_x = texture.repeat_y = repeat
        return texture

    def _send(self, program: moderngl.Program, uniforms: Uniforms) -> None:
        """A driver may list uniforms that these switches leave unread, so one that is not given is passed over."""
        given = dict(_flattened(uniforms))
        unit = 0
        for name in program:
            uniform = program[name]
            if not isinstance(uniform, moderngl.Uniform):
                continue
            # A sampler left to itself could point at the texture that is being drawn into.
            value = given.get(name, self._blank if cast(Any, uniform).gl_type == _SAMPLER_2D else None)
            if value is None:
                continue
            if isinstance(value, moderngl.Texture):
                value.use(unit)
                uniform.value, unit = unit, unit + 1
            elif isinstance(value, np.ndarray):
                uniform.write(value.astype("f4").tobytes())
            else:
                uniform.value = value

    def compute(
        self, vertex: str, uniforms: Uniforms, inputs: Mapping[str, np.ndarray], outputs: Mapping[str, int]
    ) -> np.ndarray:
        """Runs a vertex shader over rows of inputs, and returns its outputs side by side, each so many floats wide."""
        program = self.program(vertex, None, uniforms, tuple(outputs))
        rows = np.column_stack(list(inputs.values())).astype("f4", order="C")
        result = np.empty((len(rows), sum(outputs.values())), "f4")
        layout = " ".join(f"{column.size // len(rows)}f" for column in inputs.values())
        source, sink = self.context.buffer(rows), self.context.buffer(reserve=result.nbytes)
        array = self.context.vertex_array(program, [(source, layout, *inputs)])
        self.unbind()  # Nothing is drawn, but OpenGL wants a complete framebuffer all the same.
        array.transform(sink, moderngl.POINTS)
        sink.read_into(result)
        for resource in (array, source, sink):
            resource.release()
        return result

    def fill(self, fragment: str, uniforms: Uniforms, flags: int = 0) -> None:
        """Runs a fragment shader over the viewport of the framebuffer in use."""
        program = self.program("screen.vert", fragment, uniforms)
        self.context.enable_only(flags)
        triangle = self.context.vertex_array(program, [])
        triangle.render(vertices=3)
        triangle.release()


class Target:
    """Textures to draw into, made again when another size is asked for."""

    def __init__(self, gpu: Gpu, *layers: tuple[int, str], depth: bool = False) -> None:
        self._gpu, self._layers, self._has_depth = gpu, layers, depth
        self._framebuffer: moderngl.Framebuffer | None = None
        self.textures: list[moderngl.Texture] = []
        self.holds: object = None  # what was last drawn in full, for those who skip drawing it again

    def use(self, size: tuple[int, int]) -> moderngl.Framebuffer:
        if self._framebuffer is None or self._framebuffer.size != size:
            self.release()
            context = self._gpu.context
            self.textures = [context.texture(size, channels, dtype=dtype) for channels, dtype in self._layers]
            for texture in self.textures:
                texture.repeat_x = texture.repeat_y = False
            depth = context.depth_renderbuffer(size) if self._has_depth else None
            self._framebuffer = context.framebuffer(self.textures, depth)
        self._framebuffer.viewport = self._framebuffer.scissor = (0, 0, *size)
        self._framebuffer.use()
        return self._framebuffer

    def read(self) -> np.ndarray:
        """The first texture, as rows x columns x channels."""
        texture = self.textures[0]
        array = np.empty((texture.height, texture.width, texture.components), texture.dtype)
        texture.read_into(array)
        return array

    def release(self) -> None:
        if self._framebuffer:
            self._gpu.unbind()  # moderngl would bind it again after its next clear, deleted or not.
            for part in (self._framebuffer, self._framebuffer.depth_attachment, *self.textures):
                if part:
                    part.release()
        self._framebuffer, self.textures, self.holds = None, [], None
