"""A compiled program, and what it reads."""

import itertools
import re
from array import array
from collections import Counter
from typing import Any, cast

import moderngl

from fogviewer.render.uniforms import Uniforms

_SAMPLER_2D = 0x8B5E
# By OpenGL's number: the type in GLSL, and the floats that it takes.
_TYPES = {
    0x1406: ("float", 1),
    0x8B50: ("vec2", 2),
    0x8B51: ("vec3", 3),
    0x8B52: ("vec4", 4),
    0x1404: ("int", 1),
    0x8B53: ("ivec2", 2),
    0x8B56: ("bool", 1),
    0x8B5B: ("mat3", 9),
}
_CARRIER = "carried_values"
_SPARE_INPUTS = 8  # floats, for the position


class Program:
    def __init__(self, compiled: moderngl.Program, blank: moderngl.Texture) -> None:
        # A sampler that is not read is still given a texture, or it could point at the one that is being drawn into.
        members: list[Any] = [compiled[name] for name in compiled]
        self.types = {one.name: cast(Any, one).gl_type for one in members if isinstance(one, moderngl.Uniform)}
        self._samplers = [name for name, kind in self.types.items() if kind == _SAMPLER_2D]
        self._plain = [name for name in self.types if name not in self._samplers]
        self._blank = blank
        self.used_at = 0.0  # by the clock
        self.variants: set[object] = set()  # that the driver is known to have made code for
        self._sent: dict[str, Any] = {}
        self._carried: list[str] = []
        self._uncarried = self._plain
        self._adopt(compiled)

    def inputs(self, uniforms: Uniforms) -> list[object]:
        """All that it would read of these: values, and the versions of textures."""
        return [
            *map(uniforms.__getitem__, self._plain),
            *((uniforms[name] or self._blank).extra for name in self._samplers),
        ]

    def send(self, uniforms: Uniforms) -> None:
        self.compiled.ctx.clear_samplers(0, len(self._samplers))  # An earlier draw's would override a texture's own.
        for unit, name in enumerate(self._samplers):
            (uniforms[name] or self._blank).use(unit)
        if self._carried:
            values = (uniforms[name] or (0,) * _TYPES[self.types[name]][1] for name in self._carried)
            floats = [part for value in values for part in (value if isinstance(value, tuple) else (value,))]
            carrier = self.compiled[_CARRIER]  # The driver may have cut off an end that it found unread.
            carrier.write(array("f", [*floats, 0, 0, 0][: 4 * carrier.array_length]))
        for name in self._uncarried:
            if (value := uniforms[name]) is not None and value != self._sent.get(name):
                self.compiled[name].value = self._sent[name] = value

    def carry_uniforms(self, vertex: str, fragment: str) -> None:
        """Compiles a screen pass again, with its uniforms handed on by the vertex shader as flat inputs.

        llvmpipe checks the bounds of every uniform that each pixel reads, which takes a sixth of such a pass. If they
        do not all fit, the largest structs stay as they are.
        """
        context, sizes = self.compiled.ctx, Counter[str]()
        for name in self._plain:
            sizes[name.partition(".")[0]] += _TYPES.get(self.types[name], ("", 999))[1]
        while sizes.total() > context.info["GL_MAX_FRAGMENT_INPUT_COMPONENTS"] - _SPARE_INPUTS:
            del sizes[sizes.most_common(1)[0][0]]
        if not (vectors := -(-sizes.total() // 4)):
            return
        self._carried = [name for name in self._plain if name.partition(".")[0] in sizes]
        self._uncarried = [name for name in self._plain if name not in self._carried]
        places = (f"carried[{index // 4}][{index % 4}]" for index in itertools.count())
        unpacking = "".join(
            f"{name} = {kind}({', '.join(itertools.islice(places, floats))});"
            for name in self._carried
            for kind, floats in [_TYPES[self.types[name]]]
        )
        passing = f"uniform vec4 {_CARRIER}[{vectors}];\nflat out vec4 carried[{vectors}];\n"
        vertex = vertex.replace("void main() {", f"{passing}void main() {{ carried = {_CARRIER};")
        fragment = re.sub(rf"(?m)^uniform (?=\w+ ({'|'.join(sizes)});)", "", fragment)
        fragment = fragment.replace("void main() {", f"flat in vec4 carried[{vectors}];\nvoid main() {{ {unpacking}")
        self._adopt(context.program(vertex, fragment))

    def _adopt(self, compiled: Any) -> None:
        self.compiled = compiled
        for unit, name in enumerate(self._samplers):
            if sampler := compiled.get(name, None):
                sampler.value = unit
