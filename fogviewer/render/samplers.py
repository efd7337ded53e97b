"""Takes the textures of features that are off out of a shader's source.

OpenGL 3.3 promises 16 in a stage. A driver may count every one that the code names, even in a dead branch.
"""

import re
from collections.abc import Mapping

# Each is read only if one of these switches is on.
_READ_WITH = {
    **dict.fromkeys(("room_table", "room_nodes", "room_walls"), ("ROOMS", "INDOORS")),
    **dict.fromkeys(("sky_map", "blurred_sky_map"), ("SKY_PICTURE",)),
    **dict.fromkeys(("woods_map", "tree_map"), ("TREES",)),
    "near_shadow_map": ("NEAR_SHADOWS",),
    "contact_map": ("CONTACT_SHADOWS",),
    "around_map": ("SURROUNDED",),
    "drape_map": ("DRAPED",),
}
_HIDDEN_BY_A_SKY_PICTURE = ("sky_table", "cloud_map")
_DECLARATION = re.compile(r"(?m)^uniform sampler2D (\w+);")


def _is_unread(name: str, switches: Mapping[str, bool | str]) -> bool:
    if name in _HIDDEN_BY_A_SKY_PICTURE:
        return bool(switches.get("SKY_PICTURE"))
    if name == "soil_map":
        return "OF_MODELS" in switches  # Only a reflection has that switch, and it leaves out the finest detail.
    return name in _READ_WITH and not any(switches.get(switch, True) for switch in _READ_WITH[name])


def without_unread(text: str, switches: Mapping[str, bool | str]) -> str:
    """Each becomes another name for the land's map, or else for the first other texture, which moves to the top."""
    declared = _DECLARATION.findall(text)
    if not (unread := [name for name in declared if _is_unread(name, switches)]):
        return text
    kept = min(declared, key=lambda name: (name != "land_map", name in unread))
    aliases = "".join(f"#define {name} {kept}\n" for name in unread if name != kept)
    text = _DECLARATION.sub(lambda found: "" if found[1] in (kept, *unread) else found[0], text)
    return f"uniform sampler2D {kept};\n{aliases}{text}"
