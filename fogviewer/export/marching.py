"""The viewer's march for an engine: the source that scripts/make_marching.py translated, its hooks and its textures."""

import base64
import io
import re
from collections.abc import Callable
from functools import cache

import numpy as np
from PIL import Image

from fogviewer.export.conversion import Tier
from fogviewer.export.library import ending, filled, settings_struct
from fogviewer.export.translate import to_hlsl
from fogviewer.export.values import ITEMS
from fogviewer.render import pattern

NOISES = "sheet", "solid"
# The large parts of the march. Where the engine allows, a part is compiled only once the game has used it.
FEATURES = "FORM", "PATTERN", "MIST", "VOLUMES", "LAMPS", "LIT"
MAPS = *NOISES, "ground"


def library(own_hooks: str, has_lists: bool = False, in_hlsl: bool = False, has: str = "true") -> str:
    """In GLSL or HLSL, as the hooks are. It has the functions of the closed form's library, under the same names.

    `has` says whether a feature is compiled, once its name is put in any braces.
    """
    march = filled(f"generated/march.{'hlsl' if in_hlsl else 'glsl'}")
    declarations, functions = re.split(r"(?m)^(?=\w+ \w+\(.*\) \{$)", march, maxsplit=1)
    before, after = settings_struct(Tier.MARCHED, has_lists) + "\n" + filled("common.glsl"), ending("marched.glsl")
    before += "\n" + "".join(f"const bool FOGVIEWER_HAS_{name} = {has.format(name)};\n" for name in FEATURES)
    before, after = map(to_hlsl if in_hlsl else str, (before, after))
    return "\n".join([before, declarations, own_hooks, functions, after])


def list_hooks(vector_at: Callable[[str, str], str]) -> str:
    """For lists that are packed as three four-vectors to an item. `vector_at` is given the list and an index."""

    def hook(item: str) -> str:
        lines, at = [], 0
        for name, field in ITEMS[item].items():
            part = "xyz" if field.is_vector else "xyzw"[at % 4]
            lines.append(f"    item.{name} = {vector_at(item, f'3 * index + {at // 4}')}.{part};\n")
            at += len(part)
        kind = f"Fogviewer{item.title()}"
        return f"{kind} fogviewer_{item}(int index) {{\n    {kind} item;\n{''.join(lines)}    return item;\n}}\n"

    return "\n".join(map(hook, ITEMS))


def hooks(read: str, has_ground: bool = True, sunlight: str = "1.0", lamplight: str = "1.0") -> str:
    """The others, in GLSL. `read` gives a texel at `place` from the texture whose name is put in its braces."""
    bodies = {f"vec2 fogviewer_{name}(vec2 place)": f"{read.format(name)}.rg" for name in NOISES}
    bodies["float fogviewer_ground(vec2 place)"] = f"{read.format('ground')}.r" if has_ground else "0.0"
    bodies["float fogviewer_sunlight(vec3 place)"] = sunlight
    bodies["float fogviewer_lamplight(int index, vec3 place)"] = lamplight
    return "\n".join(f"{header} {{\n    return {value};\n}}\n" for header, value in bodies.items())


@cache
def noise_files(upside_down: bool = False) -> dict[str, bytes]:
    """As PNGs whose red and green are numbers. They have no alpha, which a loader might multiply in."""
    files = {}
    for name, texels in zip(NOISES, pattern.textures().values(), strict=True):
        pixels = np.pad(np.round(texels[..., :2] / 257), ((0, 0), (0, 0), (0, 1))).astype(np.uint8)
        Image.fromarray(pixels[::-1] if upside_down else pixels).save(file := io.BytesIO(), "PNG")
        files[name] = file.getvalue()
    return files


def noise_texts(upside_down: bool = False) -> dict[str, str]:
    return {name: base64.b64encode(file).decode() for name, file in noise_files(upside_down).items()}
