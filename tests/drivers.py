"""Other drivers to test on, and a second compiler's opinion of every shader that is compiled.

FOGVIEWER_TEST_DRIVER names the driver, for this process and for the windows that it opens.
"""

import hashlib
import os
import re
import subprocess
import tempfile
from pathlib import Path

import moderngl

from fogviewer.render import gpu, profile

ENVIRONMENTS = {
    "llvmpipe": {},
    "zink": {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_DRIVER": "zink", "MESA_LOADER_DRIVER_OVERRIDE": "zink"},
    "keeping": {},  # llvmpipe, made to keep every uniform that glslang calls active, as other drivers may
    "gpu": {},  # the machine's own, where it has one
}
_MOST_SAMPLERS = 16  # in a stage. OpenGL 3.3 promises no more, and macOS gives no more.
_AS_FLOAT = {"8b5e": "float(textureSize({}, 0).x)", "8b5b": "{}[0].x", "8b5c": "{}[0].x"}  # by OpenGL's type


def chosen():
    return os.environ.get("FOGVIEWER_TEST_DRIVER")


def install():
    """The driver is still the real one: shaders only pass through here on their way to it."""
    os.environ.update(ENVIRONMENTS[chosen()])
    if chosen() in ("zink", "keeping"):  # These stand in for users' GPUs, so they draw as those would.
        gpu.profile_of = lambda _: profile.GPU
    compile_program = moderngl.Context.program

    def program(context, vertex_shader, fragment_shader=None, **options):
        stages = {"vert": vertex_shader} | ({"frag": fragment_shader} if fragment_shader else {})
        active = validated(stages)
        if chosen() == "keeping":
            stages = _keeping(stages, active)
        made = compile_program(context, stages["vert"], stages.get("frag"), **options)
        samplers = [name for name in made if f"sampler2D {name};" in (fragment_shader or vertex_shader)]
        assert len(samplers) <= _MOST_SAMPLERS, samplers
        assert chosen() != "keeping" or set(active) <= set(made), set(active) - set(made)
        return made

    moderngl.Context.program = program


def validated(stages):
    """The uniforms that glslang calls active, with their types. It fails if glslang refuses the program."""
    digest = hashlib.sha256(repr(stages).encode()).hexdigest()
    known = Path(os.environ["XDG_CACHE_HOME"], "glslang", digest)
    if not known.exists():
        with tempfile.TemporaryDirectory() as folder:
            for stage, source in stages.items():
                Path(folder, f"shader.{stage}").write_text(source, encoding="utf-8")
            command = ["glslangValidator", "-l", "-q", *(f"shader.{stage}" for stage in stages)]
            result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert result.returncode == 0, result.stdout
        known.parent.mkdir(parents=True, exist_ok=True)
        (draft := known.with_suffix(f".{os.getpid()}")).write_text(result.stdout)
        draft.replace(known)
    listed = known.read_text().partition("Uniform reflection:")[2].partition("Uniform block reflection:")[0]
    return dict(re.findall(r"^(\S+): offset -1, type (\w+)", listed, flags=re.MULTILINE))


def _keeping(stages, active):
    """With a main() that reads every one of them, to no effect."""
    kept = {}
    for stage, source in stages.items():
        # A declaration may lie in a branch of the preprocessor that is not taken.
        source = re.sub(r"^uniform \w+ (\w+).*", r"\g<0>\n#define DECLARED_\1", source, flags=re.MULTILINE)
        total = "0.0"
        for name, kind in active.items():
            is_array = re.search(rf"^uniform \w+ {re.escape(name)}\[", source, flags=re.MULTILINE)
            term = _AS_FLOAT.get(kind, "float({})").format(f"{name}[0]" if is_array else name)
            total += f"\n#ifdef DECLARED_{name.replace('[', '.').split('.')[0]}\n + {term}\n#endif\n"
        never = "discard" if stage == "frag" else "gl_Position = vec4(0.0)"
        if "frag" not in stages:  # Only what is captured counts.
            never = re.findall(r"^out \w+ (\w+)", source, flags=re.MULTILINE)[0] + " *= 2.0"
        tail = f"\nvoid main() {{ shipped_main(); if ({total} == -1.2345e30) {never}; }}\n"
        kept[stage] = source.replace("void main()", "void shipped_main()") + tail
    return kept
