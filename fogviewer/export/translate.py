"""From the plain GLSL of fog.glsl to HLSL and WGSL.

It handles only what that file keeps to: one statement on a line, braces on every branch, no ternaries, no loops, no
changes to parameters and no struct constructors. The tests compile and run every result.
"""

import re

_TYPE = r"(float|bool|vec3|Fog\w+)"
_WGSL_TYPES = {"float": "f32", "vec3": "vec3f"}


def to_hlsl(glsl: str) -> str:
    text = re.sub(r"\bvec3\(([^,()]+)\)", r"(float3)(\1)", glsl)
    text = re.sub(r"^const ", "static const ", text, flags=re.MULTILINE)
    for word, renamed in {"vec3": "float3", "mix": "lerp"}.items():
        text = re.sub(rf"\b{word}\b", renamed, text)
    return re.sub(r"\bpoint(?=[,)])", "place", text)  # a keyword in HLSL


def to_wgsl(glsl: str) -> str:
    lines, in_struct = [], False
    for line in glsl.splitlines():
        if line.startswith(("struct", "};")):
            in_struct, line = line != "};", line.removesuffix(";")
        elif in_struct:
            line = re.sub(rf"{_TYPE} (\w+);", r"\2: \1,", line, count=1)
        elif function := re.fullmatch(rf"{_TYPE} (\w+)\((.*)\) {{", line):
            parameters = re.sub(rf"{_TYPE} (\w+)", r"\2: \1", function[3])
            line = f"fn {function[2]}({parameters}) -> {function[1]} {{"
        else:
            line = re.sub(rf"^const {_TYPE} (\w+)", r"const \2: \1", line)
            line = re.sub(rf"^( +){_TYPE} (\w+)", r"\1var \3: \2", line)
        lines.append(re.sub(r"\b(float|vec3)\b", lambda found: _WGSL_TYPES[found[0]], line))
    return "\n".join(lines) + "\n"


def with_aligned_comments(source: str) -> str:
    """Lines up the trailing comments of each struct and run of constants."""

    def aligned(block: re.Match[str]) -> str:
        rows = [(code.rstrip(), remark) for code, _, remark in (line.partition("//") for line in block[0].splitlines())]
        width = max((len(code) for code, _ in rows if len(code) < 64), default=0)
        return "".join(f"{code:{width}} //{remark}\n" for code, remark in rows)

    return re.sub(r"(?:^.+[;,] +// .+\n){3,}", aligned, source, flags=re.MULTILINE)
