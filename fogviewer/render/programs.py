"""The programs that are in use, each compiled once for its files and its switches."""

import time
from typing import Protocol

import moderngl

from fogviewer.render import glsl
from fogviewer.render.program import Program
from fogviewer.render.uniforms import Uniforms, check

SCREEN = "passes/screen.vert"
# A software renderer keeps megabytes for each. Past so many, those that have not been used for so long are let go.
_MOST_KEPT, _SECONDS_KEPT = 40, 3


class Work(Protocol):
    @property
    def files(self) -> tuple[str, ...]:
        """The vertex shader's, and then those of any fragment shader."""

    @property
    def uniforms(self) -> Uniforms: ...


class Programs:
    def __init__(self, context: moderngl.Context, blank: moderngl.Texture, uniforms_as_inputs: bool) -> None:
        self._context, self._blank, self._uniforms_as_inputs = context, blank, uniforms_as_inputs
        self._loaded: dict[object, Program] = {}

    def __len__(self) -> int:
        return len(self._loaded)

    def key(self, work: Work) -> object:
        return work.files, *map(work.uniforms.get, glsl.switches_in(*work.files))

    def loaded(self, work: Work) -> Program | None:
        return self._loaded.get(self.key(work))

    def get(self, work: Work) -> Program:
        if not (program := self._loaded.get(key := self.key(work))):
            self.release_unused()
            program = self._loaded[key] = self._compiled(work)
        program.used_at = time.monotonic()
        return program

    def release_unused(self) -> None:
        for key in sorted(self._loaded, key=lambda key: self._loaded[key].used_at)[:-_MOST_KEPT]:
            if self._loaded[key].used_at < time.monotonic() - _SECONDS_KEPT:
                del self._loaded[key]

    def _compiled(self, work: Work) -> Program:
        check(work.files, work.uniforms)
        switches = {name: work.uniforms[name] for name in glsl.switches_in(*work.files)}
        vertex, fragment = (glsl.source(files, switches) if files else "" for files in (work.files[:1], work.files[1:]))
        captured = () if fragment else tuple(glsl.outputs_of(work.files[0]))
        program = Program(self._context.program(vertex, fragment or None, varyings=captured), self._blank)
        if self._uniforms_as_inputs and work.files[0] == SCREEN:
            program.carry_uniforms(vertex, fragment)
        return program
