"""The materials of an OBJ's MTL files."""

import re
from pathlib import PurePath
from typing import NamedTuple

from fogviewer.models.materials import GREY, Map, Material, Wrap
from fogviewer.models.obj.text import decoded, plain
from fogviewer.models.pictures import Pictures
from fogviewer.models.sources import Sources

_NUMBER = r"[-+]?(?:\d+[.,]?\d*|[.,]\d+)(?:[eE][-+]?\d+)?"
# An option of a map, which comes before the file's name.
_OPTION = re.compile(
    rf"-(?:(o|s|t|mm|bm|boost|texres)((?: +{_NUMBER}(?= )){{1,3}})"
    r"|(blend[uv]|cc|clamp|imfchan|type|colorspace) +(\S+)) +"
)
_CHANNELS = {"r": "R", "g": "G", "b": "B", "m": "A", "l": "L"}
_LEFT_OUT = {
    "normal maps": ("bump", "map_bump", "norm", "map_kn"),
    "displacement maps": ("disp", "map_disp"),
    "decals": ("decal",),
    "reflection maps": ("refl", "map_refl"),
    "metal": ("map_pm",),
    "specular maps": ("map_ks",),
    "transparency maps": ("map_tr",),
}


class _Definition(NamedTuple):
    file: PurePath
    statements: dict[str, str]  # by keyword, in lower case

    def numbers(self, keyword: str) -> list[float]:
        text = self.statements.get(keyword, "").partition("#")[0]
        return [] if text.startswith("spectral") else _numbers(text)

    def color(self, keyword: str) -> tuple[float, ...] | None:
        """One number is a grey."""
        return tuple((3 * found)[:3]) if (found := self.numbers(keyword)) else None


def _numbers(text: str) -> list[float]:
    return [float(one.replace(",", ".")) for one in re.findall(_NUMBER, text)]


def _split_options(text: str) -> tuple[dict[str, str], str]:
    """A map's options, and its file's name."""
    options = {}
    while found := _OPTION.match(text):
        options[found[1] or found[3]], text = found[2] or found[4], text[found.end() :]
    return options, re.sub(r" +#( .*)?$", "", text)


class Library:
    def __init__(self, lines: list[str], sources: Sources) -> None:
        """`lines` are what follows each mtllib."""
        self._sources, self._pictures, self._lacks_file = sources, Pictures(sources), False
        self._definitions: dict[str, _Definition] = {}
        files: dict[PurePath, None] = {}
        for line in dict.fromkeys(lines):
            # Spaces may be part of one name, or lie between several.
            for name in [line] if sources.find(line) else re.split(r'(?i)(?<=\.mtl)"? +', line):
                # When the two files are renamed together, the OBJ still has the old name in it.
                if file := sources.find(name) or (len(lines) == 1 and sources.find(f"{sources.model.stem}.mtl")):
                    files[file] = None
                else:
                    self._lacks_file = True
                    sources.notes.append(f"The material file {sources.why_not_found(name)}.")
        for file in files:
            self._definitions = self._read(file) | self._definitions  # The first file to define a name counts.

    def material(self, name: str, plain_color: tuple[float, ...]) -> Material:
        """`plain_color` is for one that has no colour of its own."""
        known = self._definitions
        if not (own := known.get(name) or next((known[one] for one in known if one.lower() == name.lower()), None)):
            if name.strip("()").lower() not in ("", "null", "none", "default") and not self._lacks_file:
                self._sources.notes.append(f"No material file defines {name[:60]}, so grey stands in.")
            return Material((*plain_color, 1), two_sided=True)
        color_map, emission_map, opacity_map = (self._map(own, keyword) for keyword in ("map_kd", "map_ke", "map_d"))
        color, emission = own.color("kd"), own.color("ke") or (0, 0, 0)
        if "map_kd" in own.statements:  # Some exporters write black beside a map, and mean the map alone.
            color = color if color and any(color) else (1, 1, 1)
            color = color if color_map else tuple(part * grey for part, grey in zip(color, GREY, strict=True))
        if "map_ke" in own.statements:
            emission = (0, 0, 0) if not emission_map else emission if any(emission) else (1, 1, 1)
        # Tr is one less the opacity, but some programs write Tr 1 for a solid.
        opacity = (own.numbers("d") or [1 - clear for clear in own.numbers("tr") if clear < 1] or [1])[0]
        if opacity <= 0:
            self._sources.notes.append(f"The material {name[:60]} is wholly see-through, so it does not show.")
        self._account_for_features(own)
        blended = opacity < 1 or opacity_map is not None
        return Material(
            color=(*(color or plain_color), opacity),
            color_map=color_map,
            emission=emission,
            emission_map=emission_map,
            opacity_map=opacity_map,
            cutoff=0.5 if blended or (color_map and color_map.picture.opaque_share < 1) else 0,
            blended=blended,
            two_sided=True,
        )

    def _read(self, file: PurePath) -> dict[str, _Definition]:
        definitions: dict[str, _Definition] = {}
        statements: dict[str, str] = {}
        for line in plain(self._sources.read(file)).splitlines():
            keyword, _, rest = decoded(line).partition(" ")
            if keyword.lower() == "newmtl":
                statements = {}
                definitions[rest.strip()] = _Definition(file, statements)
            elif rest.strip():
                statements[keyword.lower()] = rest.strip()
                if re.match(r"(?i)map_|bump|norm|disp|decal|refl", keyword):
                    # So that the fingerprint does not depend on which of them are drawn.
                    self._sources.find(_split_options(rest.strip())[1], file)
        return definitions

    def _map(self, own: _Definition, keyword: str) -> Map | None:
        if keyword not in own.statements:
            return None
        options, name = _split_options(own.statements[keyword])
        usual = "A" if name == _split_options(own.statements.get("map_kd", ""))[1] else "mask"
        channel = _CHANNELS.get(options.get("imfchan", ""), usual) if keyword == "map_d" else ""
        if not (picture := self._pictures.named(name, own.file, channel)):
            return None
        if _numbers(options.get("mm", "0 1")) != [0, 1] or any(_numbers(options.get("t", ""))):
            self._sources.left_out.append("the map options -mm and -t")
        across, up, *_ = [*_numbers(options.get("s", "")), 1, 1]
        left, bottom, *_ = [*_numbers(options.get("o", "")), 0, 0]
        wrap: Wrap = "clamp" if options.get("clamp") == "on" else "repeat"
        return Map(picture, (across, 0, left, 0, -up, 1 - bottom), (wrap, wrap))  # An OBJ's v runs up the picture.

    def _account_for_features(self, own: _Definition) -> None:
        has = {feature: not own.statements.keys().isdisjoint(keywords) for feature, keywords in _LEFT_OUT.items()}
        has["metal"] |= any(own.numbers("pm"))
        has["ambient maps"] = "map_ka" in own.statements and "map_kd" not in own.statements
        filters = any(0 < part < 1 for part in own.numbers("tf"))
        has["the tint and the refraction of glass"] = filters or own.statements.get("illum") in ("6", "7")
        has["spectral and XYZ colours"] = own.statements.get("kd", "").startswith(("spectral", "xyz"))
        self._sources.left_out += [feature for feature, used in has.items() if used]
