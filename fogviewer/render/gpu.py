"""A thin layer over moderngl: the context, its programs and its textures.

Nothing is released by hand. What Python has let go of is deleted by the next `collect`.
"""

import ctypes
import os
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeVar

import moderngl
import numpy as np

from fogviewer import system
from fogviewer.errors import FogviewerError
from fogviewer.render import glsl
from fogviewer.render.profile import profile_of
from fogviewer.render.programs import Programs
from fogviewer.render.uniforms import Uniforms

_MOST_DEVICES = 16
_SRGB_AND_ALPHA = 0x8C43
_Resource = TypeVar("_Resource", moderngl.Texture, moderngl.Sampler, moderngl.Buffer)
_Kept = TypeVar("_Kept")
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


class Version:
    """Of a buffer's or a texture's contents. Each is equal only to itself."""

    def __init__(self, srgb: bool) -> None:
        self.srgb = srgb  # which moderngl does not remember


def rewritten(resource: _Resource, srgb: bool = False) -> _Resource:
    """Gives it a new version, so that whatever was drawn from its old contents is not reused."""
    resource.extra = Version(srgb)
    return resource


class Computation(NamedTuple):
    """A vertex shader that is run over rows of inputs, and whose outputs are captured."""

    vertex: str
    uniforms: Uniforms
    inputs: Mapping[str, np.ndarray]

    @property
    def files(self) -> tuple[str, ...]:
        return (self.vertex,)


class Gpu:
    def __init__(self, context: moderngl.Context) -> None:
        self.context = context
        context.gc_mode = "context_gc"
        self.collect = context.gc
        self.profile = profile_of(context.info["GL_RENDERER"])
        # If set, the switches that only save a little time stay on, so that a drag keeps its programs.
        self.stable_switches = False
        self._shared: dict[object, Any] = {}
        self.blank = self.texture(np.zeros((1, 1), np.uint8))
        self.programs = Programs(context, self.blank, self.profile.uniforms_as_inputs)
        # The window sets these, to hold a pass back until it is compiled, and to take a turn during long work.
        self.before_drawing: Callable[[list[Any], Any], None] | None = None
        self.between_draws: Callable[[], None] = lambda: None
        self.after_slow_work: Callable[[], None] = lambda: None  # It may give up the picture, so keep the work first.
        self._nowhere = context.simple_framebuffer((1, 1))
        # moderngl has no flush. With one, a software renderer fills one slice of a frame while the next is set up.
        opengl = ctypes.CDLL(system.current.opengl_library)
        self.flush = ctypes.CFUNCTYPE(None)(("glFlush", opengl))
        self.depth_range = ctypes.CFUNCTYPE(None, ctypes.c_double, ctypes.c_double)(("glDepthRange", opengl))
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

    @classmethod
    def of_current_window(cls) -> "Gpu":
        return cls(moderngl.create_context(330))

    @property
    def driver(self) -> str:
        return ", ".join(self.context.info[f"GL_{name}"] for name in ("VENDOR", "RENDERER", "VERSION"))

    def shared(self, kind: Callable[["Gpu"], _Kept], is_slow: bool = False) -> _Kept:
        """One of a kind, for all that draws or measures with this context."""
        if kind not in self._shared:
            self._shared[kind] = kind(self)
            if is_slow:
                self.after_slow_work()
        return self._shared[kind]

    def texture(
        self, array: np.ndarray, repeat: bool = False, mipmaps: bool = False, srgb: bool = False
    ) -> moderngl.Texture:
        """A smoothly filtered texture of float32, or of shares in 8 or 16 bits."""
        rows, columns, *channels = array.shape
        dtype = {1: "f1", 2: "nu2", 4: "f4"}[array.itemsize]
        texture = self.context.texture(
            (columns, rows),
            (*channels, 1)[0],
            np.ascontiguousarray(array),
            dtype=dtype,
            internal_format=_SRGB_AND_ALPHA if srgb else None,
        )
        texture.repeat_x = texture.repeat_y = repeat
        if mipmaps:
            texture.build_mipmaps()
        texture.filter = moderngl.LINEAR_MIPMAP_NEAREST if mipmaps else moderngl.LINEAR, moderngl.LINEAR
        return rewritten(texture, srgb)

    def sampler(self, texture: moderngl.Texture, repeat_x: bool, repeat_y: bool, nearest: bool) -> moderngl.Sampler:
        """Another way to read a texture that has mipmaps, with no copy of it."""
        filters = moderngl.LINEAR_MIPMAP_NEAREST, moderngl.NEAREST if nearest else moderngl.LINEAR
        return rewritten(self.context.sampler(repeat_x, repeat_y, filter=filters, texture=texture))

    def buffer(self, array: np.ndarray, lead: int = 0) -> moderngl.Buffer:
        """With `lead` spare bytes in front."""
        buffer = self.context.buffer(reserve=max(lead + array.nbytes, 4))
        buffer.write(bytes(lead))
        buffer.write(np.ascontiguousarray(array), offset=lead)
        return rewritten(buffer)

    def compute(self, computation: Computation) -> np.ndarray:
        """The shader's outputs side by side, with a row for each row of the inputs."""
        if self.before_drawing:
            self.before_drawing([computation], None)
        self.between_draws()
        return self.compute_now(computation)

    def compute_now(self, computation: Computation) -> np.ndarray:
        self.collect()
        program, inputs, outputs = (
            self.programs.get(computation),
            computation.inputs,
            glsl.outputs_of(computation.vertex),
        )
        program.send(computation.uniforms)
        rows = np.column_stack(list(inputs.values())).astype("f4", order="C")
        result = np.empty((len(rows), sum(outputs.values())), "f4")
        layout = " ".join(f"{column.size // len(rows)}f" for column in inputs.values())
        sink = self.context.buffer(reserve=result.nbytes)
        self._nowhere.use()  # Nothing is drawn, but OpenGL wants a complete framebuffer all the same.
        self.context.vertex_array(program.compiled, [(self.buffer(rows), layout, *inputs)]).transform(
            sink, moderngl.POINTS
        )
        sink.read_into(result)
        return result
