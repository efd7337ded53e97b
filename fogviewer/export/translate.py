"""From plain GLSL to WGSL and Godot's language, and to HLSL for the closed form.

Plain GLSL has one statement on a line, braces on every branch, brackets round a nested `?:`, no overloads, and no
change to a parameter that is not inout. The closed form is written so, and SPIRV-Cross makes the march so. The tests
compile and run every result.
"""

import re
from collections.abc import Callable, Iterator

_TYPE = r"(void|float|bool|u?int|b?vec[234]|mat[34]|Fogviewer\w+)"
_FUNCTION = re.compile(r"^\w+ (\w+)\((.*)\) \{\n(?:(?: .*)?\n)*?\}$", re.MULTILINE)
_WGSL = {
    "float": "f32",
    "int": "i32",
    "uint": "u32",
    "inversesqrt": "inverseSqrt",
    "mat3": "mat3x3f",
    "mat4": "mat4x4f",
}
_WGSL |= {f"vec{size}": f"vec{size}f" for size in "234"} | {f"bvec{size}": f"vec{size}<bool>" for size in "234"}
_WGSL |= {"floatBitsToInt": "bitcast<i32>", "from": "from_", "of": "of_", "smooth": "smooth_", "move": "move_"}
_HLSL = {"mix": "lerp", "inversesqrt": "rsqrt", "fract": "frac"} | {f"vec{size}": f"float{size}" for size in "234"}


def _renamed(text: str, names: dict[str, str]) -> str:
    """In code, but not in comments or after a dot."""
    return re.sub(r"//.*|(?<![.\w])[A-Za-z_]\w*", lambda found: names.get(found[0], found[0]), text)


def to_hlsl(glsl: str) -> str:
    text = re.sub(r"\bvec([23])\(([^,()]+)\)", r"(vec\1)(\2)", glsl)
    return _renamed(re.sub(r"^const ", "static const ", text, flags=re.MULTILINE), _HLSL)


def _outermost(text: str, start: int, step: int = 1) -> Iterator[int]:
    """The places from `start` on that no brackets enclose, up to and with the bracket that ends them."""
    depth = 0
    for at in range(start, len(text) if step > 0 else -1, step):
        if depth == 0:
            yield at
        depth += step * ((text[at] == "(") - (text[at] == ")"))
        if depth < 0:
            return


def _with_calls(text: str, names: str, rewritten: Callable[[str, list[str]], str]) -> str:
    """`names` is a pattern. Inner calls are rewritten first."""
    for call in reversed(list(re.finditer(rf"(?<![.\w])({names})\(", text))):
        ends = [at for at in _outermost(text, call.end()) if text[at] in ",)"]
        arguments = [text[start + 1 : end].strip() for start, end in zip([call.end() - 1, *ends], ends, strict=False)]
        text = text[: call.start()] + rewritten(call[1], arguments) + text[ends[-1] + 1 :]
    return text


def _with_selects(line: str) -> str:
    while (mark := line.partition("//")[0].rfind(" ? ")) > 0:
        before = (
            at
            for at in _outermost(line, mark, -1)
            if line[at] in "(," or re.search(r"( [-+*/]?=|return)$", line[: at + 1])
        )
        start = next(at for at in before if line[at] != "=" or line[at + 1] == " ") + 1
        colon = next(at for at in _outermost(line, mark) if line[at] == ":")
        end = next(at for at in _outermost(line, colon) if line[at] in ",);")
        condition, chosen, other = (
            part.strip() for part in (line[start:mark], line[mark + 3 : colon], line[colon + 1 : end])
        )
        line = f"{line[:start]}{' ' * (line[start - 1] != '(')}select({other}, {chosen}, {condition}){line[end:]}"
    return line


def _with_pointers(glsl: str) -> str:
    """For inout parameters, whose arguments are always plain variables."""
    written = {
        one[1]: [part.startswith("inout") for part in one[2].split(", ")]
        for one in _FUNCTION.finditer(glsl)
        if "inout" in one[2]
    }

    def call(name: str, arguments: list[str]) -> str:
        passed = ("&" * is_written + one for is_written, one in zip(written[name], arguments, strict=True))
        return f"{name}({', '.join(passed)})"

    def function(found: re.Match[str]) -> str:
        header, _, body = found[0].partition("\n")
        body = _renamed(body, {name: f"(*{name})" for name in re.findall(r"inout \w+ (\w+)", header)})
        return f"{header}\n{_with_calls(body, '|'.join(written), call) if written else body}"

    return _FUNCTION.sub(function, glsl)


def to_wgsl(glsl: str) -> str:
    def built_in(name: str, arguments: list[str]) -> str:
        if name == "lessThan":
            return "({} < {})".format(*arguments)
        chooses = re.match(r"bvec|\(.* < .*\)$", arguments[2]) and " ? " not in arguments[2]
        return f"{'select' if chooses else 'mix'}({', '.join(arguments)})"

    lines, in_struct = [], False
    for line in _with_pointers(glsl).splitlines():
        if line.startswith(("struct", "};")):
            in_struct, line = line != "};", line.removesuffix(";")
        elif in_struct:
            line = re.sub(rf"^    {_TYPE} (\w+)\[(\w+)\];", r"    \2: array<\1, \3>,", line)
            line = re.sub(rf"^    {_TYPE} (\w+);", r"    \2: \1,", line)
        elif function := re.fullmatch(rf"{_TYPE} (\w+)\((.*)\) {{", line):
            parameters = re.sub(rf"inout {_TYPE} (\w+)", r"\2: ptr<function, \1>", function[3])
            parameters = re.sub(rf"\b{_TYPE} (\w+)", r"\2: \1", parameters)
            line = f"fn {function[2]}({parameters}){f' -> {function[1]}' * (function[1] != 'void')} {{"
        else:
            line = _with_selects(line if "//" in line else _with_calls(line, "mix|lessThan", built_in))
            line = re.sub(rf"^{_TYPE} (\w+);", r"var<private> \2: \1;", line)
            line = re.sub(rf"^const {_TYPE} (\w+)", r"const \2: \1", line)
            line = re.sub(rf"^( +|\s+for \(){_TYPE} (\w+)", r"\1var \3: \2", line)
        lines.append(line)
    return with_aligned_comments(_renamed("\n".join(lines) + "\n", _WGSL))


def handed_down(glsl: str, needed: str, parameters: str, arguments: str, but: str = "") -> str:
    """More parameters for each function that has the pattern `needed` in it, and for those that call one, but one."""
    takers: list[str] = []

    def function(found: re.Match[str]) -> str:
        header, _, body = found[0].partition("\n")
        passing = (
            re.sub(rf"\b({'|'.join(takers)})\(", rf"\1({arguments}, ", body).replace(", )", ")") if takers else body
        )
        if found[1] != but and (passing != body or re.search(needed, body)):
            takers.append(found[1])
            header = header.replace("(", f"({parameters}, ", 1).replace(", )", ")")
        return f"{header}\n{passing}"

    return _FUNCTION.sub(function, glsl)


def to_godot(glsl: str) -> str:
    """There, no global can change, and even a parameter may not have the name of one of the user's uniforms."""
    if shared := re.findall(r"(?m)^(\w+) fogviewer_the_(\w+);\n", glsl):
        struct = "struct FogviewerShared {\n" + "".join(f"    {kind} the_{name};\n" for kind, name in shared) + "};\n"
        glsl = re.sub(r"(?m)(^\w+ fogviewer_the_\w+;\n)+", struct, glsl).replace("fogviewer_the_", "all_of.the_")
        glsl = handed_down(glsl, r"\ball_of\.", "inout FogviewerShared all_of", "all_of", but="fogviewer_march")
        glsl = re.sub(r"(?m)^FogviewerMarch fogviewer_march\(.*\n", r"\g<0>    FogviewerShared all_of;\n", glsl)

    def with_own_names(function: re.Match[str]) -> str:
        names = re.findall(rf"\b{_TYPE} (\w+)\b(?!\()", re.sub(r"//.*", "", function[0]))
        return _renamed(function[0], {name: f"fogviewer_{name.lstrip('_')}_" for _, name in names})

    def as_quotient(number: re.Match[str]) -> str:
        """Godot writes a number out with 14 decimals, which would make 0 of the smallest."""
        return f"(1.0 / {1 / float(number[0]):.8e})"

    tiny = r"\b[\d.]+e-[1-3]\d\b"
    return _FUNCTION.sub(lambda function: re.sub(tiny, as_quotient, with_own_names(function)), glsl)


def with_aligned_comments(source: str) -> str:
    """Lines up the trailing comments of each struct and run of constants."""

    def aligned(block: re.Match[str]) -> str:
        rows = [(code.rstrip(), remark) for code, _, remark in (line.partition("//") for line in block[0].splitlines())]
        width = max((len(code) for code, _ in rows if len(code) < 64), default=0)
        return "".join(f"{code:{width}} //{remark}\n" for code, remark in rows)

    return re.sub(r"(?:^.+[;,] +// .+\n){3,}", aligned, source, flags=re.MULTILINE)
