"""From the plain GLSL of fog.glsl and lit_fog.glsl to HLSL, WGSL and Godot's language.

It handles only what those files keep to: one statement on a line, braces on every branch, a ternary only as a whole
value, no loops, no changes to parameters and no struct constructors. The tests compile and run every result.
"""

import re

_TYPE = r"(float|bool|vec[234]|mat[34]|Fogviewer\w+)"
_WGSL = {"float": "f32", "inversesqrt": "inverseSqrt", "mat3": "mat3x3f", "mat4": "mat4x4f"}
_WGSL |= {f"vec{size}": f"vec{size}f" for size in "234"}
_HLSL = {"mix": "lerp", "inversesqrt": "rsqrt"} | {f"vec{size}": f"float{size}" for size in "234"}


def _renamed(text: str, names: dict[str, str]) -> str:
    """In code, but not in comments or after a dot."""
    return re.sub(r"//.*|(?<![.\w])[A-Za-z_]\w*", lambda found: names.get(found[0], found[0]), text)


def to_hlsl(glsl: str) -> str:
    text = re.sub(r"\bvec([23])\(([^,()]+)\)", r"(vec\1)(\2)", glsl)
    return _renamed(re.sub(r"^const ", "static const ", text, flags=re.MULTILINE), _HLSL)


def to_wgsl(glsl: str) -> str:
    lines, in_struct = [], False
    for line in glsl.splitlines():
        if line.startswith(("struct", "};")):
            in_struct, line = line != "};", line.removesuffix(";")
        elif in_struct:
            line = re.sub(rf"^    {_TYPE} (\w+);", r"    \2: \1,", line)
        elif function := re.fullmatch(rf"{_TYPE} (\w+)\((.*)\) {{", line):
            parameters = re.sub(rf"{_TYPE} (\w+)", r"\2: \1", function[3])
            line = f"fn {function[2]}({parameters}) -> {function[1]} {{"
        else:
            line = re.sub(r"( = |return )([^;]+) \? ([^;]+) : ([^;]+);", r"\1select(\4, \3, \2);", line)
            line = re.sub(rf"^const {_TYPE} (\w+)", r"const \2: \1", line)
            line = re.sub(rf"^( +){_TYPE} (\w+)", r"\1var \3: \2", line)
        lines.append(line)
    return with_aligned_comments(_renamed("\n".join(lines) + "\n", _WGSL))


def to_godot(glsl: str) -> str:
    """There, even a parameter may not have the name of one of the user's uniforms."""

    def with_own_names(function: re.Match[str]) -> str:
        names = re.findall(rf"\b{_TYPE} (\w+)\b(?!\()", re.sub(r"//.*", "", function[0]))
        return _renamed(function[0], {name: f"fogviewer_{name}_" for _, name in names})

    return re.sub(r"^\w+ \w+\(.*\) \{\n(?:(?: .*)?\n)*?\}$", with_own_names, glsl, flags=re.MULTILINE)


def with_aligned_comments(source: str) -> str:
    """Lines up the trailing comments of each struct and run of constants."""

    def aligned(block: re.Match[str]) -> str:
        rows = [(code.rstrip(), remark) for code, _, remark in (line.partition("//") for line in block[0].splitlines())]
        width = max((len(code) for code, _ in rows if len(code) < 64), default=0)
        return "".join(f"{code:{width}} //{remark}\n" for code, remark in rows)

    return re.sub(r"(?:^.+[;,] +// .+\n){3,}", aligned, source, flags=re.MULTILINE)
