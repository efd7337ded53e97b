"""Translates the viewer's march for engines, into assets/export/generated.

It needs glslang, SPIRV-Tools and SPIRV-Cross. Those leave out what an engine has no use for, and give plain statements
from which export/translate.py makes the rest.
"""

import re
import subprocess
import tempfile
from pathlib import Path

from fogviewer.export.conversion import Tier
from fogviewer.export.library import settings_struct, shared_source
from fogviewer.export.marching import FEATURES
from fogviewer.files import ASSETS, SHADERS
from fogviewer.render.glsl import shader_text, switches_in

_STOOD_IN_FOR = "form/noise form/volume_table terrain/ground light/sunlight lamps/shadow lamps/eye_leg"
_CONSTANTS = {"MARCH_QUALITY": "ENGINE", "LAMP_PART": "IN_FOG", "LAMP_SHADOWS": "true", "END": "true"}
_MAIN = """
layout(location = 0) in vec4 given;
layout(location = 0) out vec4 found;
FogviewerSettings unread;
void main() {
    found = vec4(fogviewer_march(unread, given.xyz, given.yzw, given.w).scattered, 0.0);
}
"""


def joined() -> str:
    """The viewer's own files, with what stands in for those that read its textures."""
    stand_ins = {f"{name}.glsl": f"engine/{Path(name).name}.glsl" for name in _STOOD_IN_FOR.split()}
    included = {"fog.glsl", "lit_fog.glsl", "style.glsl"}

    def filled(name: str) -> str:
        if name in included:
            return ""
        included.add(name)
        text = (SHADERS / stand_ins.get(name, name)).read_text(encoding="utf-8")
        return re.sub(r'(?m)^#include "(.+)"$', lambda found: filled(found[1]), text)

    body = filled("engine/hooks.glsl") + filled("engine/air.glsl")
    body = re.sub(r"(?ms)^#if FORM\n.*?^#else\n(.*?)^#endif\n", r"\1", body)  # It calls neither side's function.
    body = re.sub(r"\(MARCH_QUALITY == ENGINE \|\| \w+\)", "(true)", body)  # SPIRV-Tools would keep the other side.
    set_by_it = re.findall(r"(?m)^    ([A-Z_]+) = ", (SHADERS / "engine/air.glsl").read_text(encoding="utf-8"))
    named = {*switches_in("lamps/glow.frag", "passes/march.frag", "air/air.glsl"), *_CONSTANTS} - set(set_by_it)
    head = "".join(f"#define {name} {_CONSTANTS.get(name, 'false')}\n" for name in sorted(named))
    head += "".join(f"bool {name};\n" for name in set_by_it)
    own = settings_struct(Tier.MARCHED) + shader_text("lit_fog.glsl", "style.glsl") + shared_source(Tier.MARCHED)
    return "#version 450\n" + head + own + re.sub(r"(?m)^uniform (?!sampler)", "", body) + _MAIN


def _with_our_names(assembly: str) -> str:
    """No project has them. This is done in SPIR-V, where a global and a local of one name are told apart."""
    shared = set(re.findall(r"(%\w+) = (?:OpFunction |OpTypeStruct|OpVariable %\w+ Private)", assembly))

    def named(found: re.Match[str]) -> str:
        name = found[2].partition("(")[0]
        if found[1] not in shared or name == "main" or name.lower().startswith("fogviewer"):
            return found[0]
        is_type = name[0].isupper() and not name.isupper()
        prefix = "Fogviewer_" if is_type else "fogviewer_do_" if "(" in found[2] else "fogviewer_the_"
        return f'OpName {found[1]} "{prefix}{name}"'

    return re.sub(r'OpName (%\w+) "([^"]+)"', named, assembly)


def _with_choices(source: str) -> str:
    """glslang makes branches of `?:` and `&&`, and SwiftShader's time to compile doubles with each one in a row."""
    plain = (
        r"(?:(?!fogviewer_(?!the_|constant))[^;\n])+"  # It calls no function of ours, so both sides can be worked out.
    )
    kind = r"(?:float|bool|u?int|vec)[234]?"
    side = rf"((?: +{kind} _\w+ = {plain};\n)*) +\3 = ({plain});\n"
    branch = re.compile(rf"(?m)^( +)({kind}) (_\d+);\n +if \((.+)\) {{\n{side} +}} else {{\n{side} +}}\n")

    def choice(found: re.Match[str]) -> str:
        indent, kind, name, condition, before, chosen, before_other, other = found.groups()
        lines = [line.strip() for line in (before + before_other).splitlines()]
        lines += [
            f"{kind} {name}_1 = {chosen};",
            f"{kind} {name}_0 = {other};",
            f"{kind} {name} = ({condition}) ? {name}_1 : {name}_0;",
        ]
        return "".join(f"{indent}{line}\n" for line in lines)

    while branch.search(source):
        source = branch.sub(choice, source)
    return source


def _library_only(source: str) -> str:
    """Less the entry point, the hooks' dummy bodies and the structs that each export declares for itself."""
    source = re.split(r"(?m)^void (?:frag_)?main\(\)", source)[0]
    hooks = "sheet|solid|ground|sunlight|lamplight|bank|lamp"
    own = rf"struct (?:Fogviewer[A-Z]\w+|SPIRV_Cross\w+)|\w+ fogviewer_(?:{hooks})\(.*\)"
    source = re.sub(rf"(?m)^(?:{own})\n{{\n(?:.+\n)*?}};?\n", "", source)
    source = re.sub(
        r"(?m)^(#version.*|.*\b(found|given|fogviewer_the_unread);)\n",
        lambda line: line[0] * line[0].startswith(" "),
        source,
    )
    source = re.sub(
        r"\d+\.\d{10,}(e[-+]\d+)?|\d{10,}\.0", lambda number: repr(float(f"{float(number[0]):.9g}")), source
    )
    source = re.sub(r"\n\s*{\n", " {\n", re.sub(r"}\n\s*else", "} else", source))
    source = _with_choices(source)
    for name in FEATURES:  # An export can then leave one out with a constant.
        source = re.sub(rf"(?<!bool )fogviewer_the_{name}\b(?! =)", rf"(FOGVIEWER_HAS_{name} && \g<0>)", source)
    # Godot takes no loop that lacks a part, and a constant with no name of its own could meet a project's.
    source = re.sub(
        r"( +)for \(([^;]*); ?([^;]*); ?\)",
        lambda loop: f"{loop[1]}{loop[2]};\n" * bool(loop[2]) + f"{loop[1]}while ({loop[3] or 'true'})",
        source,
    )
    for name in re.findall(r"(?m)^(?:static )?const \w+ (_\d+)", source):
        source = re.sub(rf"\b{name}\b", f"fogviewer_constant{name}", source)
    return (
        "// Made from the viewer's shaders by scripts/make_marching.py.\n\n"
        + re.sub(r"\n{3,}", "\n\n", source).strip()
        + "\n"
    )


def generated() -> dict[Path, str]:
    with tempfile.TemporaryDirectory() as folder:

        def run(command: str) -> str:
            done = subprocess.run(command.split(), cwd=folder, capture_output=True, text=True)
            if done.returncode:
                raise RuntimeError(done.stdout + done.stderr)
            return done.stdout

        Path(folder, "a.frag").write_text(joined(), encoding="utf-8")
        run("glslangValidator -V --auto-map-bindings a.frag -o a.spv")
        dead = ("branches", "functions", "code-aggressive", "variables", "const")
        tidying = " ".join(["--simplify-instructions", *(f"--eliminate-dead-{what}" for what in dead)])
        run(f"spirv-opt {tidying} --merge-blocks {tidying} a.spv -o b.spv")
        Path(folder, "b.txt").write_text(_with_our_names(run("spirv-dis --raw-id b.spv")), encoding="utf-8")
        run("spirv-as --target-env spv1.0 b.txt -o c.spv")
        ways = {"glsl": "--version 330 --no-420pack-extension", "hlsl": "--hlsl --shader-model 40"}
        return {
            ASSETS / "export" / "generated" / f"march.{name}": _library_only(run(f"spirv-cross c.spv {way}"))
            for name, way in ways.items()
        }


if __name__ == "__main__":
    for path, text in generated().items():
        path.parent.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
