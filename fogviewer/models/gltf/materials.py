"""A glTF file's materials."""

from dataclasses import replace
from functools import cache

import numpy as np

from fogviewer.models.gltf.document import Document, Json, embedded, extension
from fogviewer.models.materials import GREY, Map, Material, Picture, Wrap, uv_transform
from fogviewer.models.pictures import Pictures
from fogviewer.models.sources import Sources

_WRAPS: dict[int, Wrap] = {33071: "clamp", 33648: "mirror", 10497: "repeat"}
_NEAREST = 9728
_CLEAREST = 0.92  # of the light that passes a pane of glass
# The extensions that give a texture another picture, before and after the core format's own.
BETTER_PICTURES, LAST_PICTURES = ("EXT_texture_webp", "EXT_texture_avif"), ("MSFT_texture_dds", "KHR_texture_basisu")
DRAWN = {
    f"KHR_materials_{name}" for name in ("emissive_strength", "pbrSpecularGlossiness", "transmission", "unlit")
} | {"KHR_texture_transform"}


class Materials:
    def __init__(self, document: Document, sources: Sources) -> None:
        self._document, self._sources, self._pictures = document, sources, Pictures(sources)
        self.numbered, self._picture = cache(self._material), cache(self._read_picture)

    def _material(self, index: int) -> Material:
        own = self._document.item("materials", index)
        core, older = own.get("pbrMetallicRoughness", {}), extension(own, "KHR_materials_pbrSpecularGlossiness")
        base, name = (older, "diffuse") if older else (core, "baseColor")
        color = np.array(base.get(f"{name}Factor", (1, 1, 1, 1)), float).reshape(4)
        color_map, emission_map = self._map(base.get(f"{name}Texture")), self._map(own.get("emissiveTexture"))
        if f"{name}Texture" in base and not color_map:
            color[:3] *= GREY
        strength = extension(own, "KHR_materials_emissive_strength").get("emissiveStrength", 1)
        unlit, mode = "KHR_materials_unlit" in own.get("extensions", {}), own.get("alphaMode", "OPAQUE")
        glows = not unlit and (emission_map or "emissiveTexture" not in own)
        emission = np.array(own.get("emissiveFactor", (0, 0, 0)), float).reshape(3) * (strength if glows else 0)
        color[3] = color[3] if mode in ("MASK", "BLEND") else 1
        material = Material(
            color=tuple(color.tolist()),
            color_map=color_map,
            emission=tuple(emission.tolist()),
            emission_map=emission_map,
            cutoff={"MASK": float(own.get("alphaCutoff", 0.5)), "BLEND": 0.5}.get(mode, 0),
            blended=mode == "BLEND",
            two_sided=bool(own.get("doubleSided")),
            unlit=unlit,
        )
        if not unlit:
            metal = not older and core.get("metallicFactor", 1) > 0
            used = {"metal": metal, "normal maps": "normalTexture" in own, "occlusion maps": "occlusionTexture" in own}
            self._sources.left_out += [feature for feature, has in used.items() if has]
        return material if unlit else self._as_glass(material, extension(own, "KHR_materials_transmission"))

    def _as_glass(self, material: Material, transmission: Json) -> Material:
        """What passes through is left as it is, so darker glass lets less pass."""
        if not (share := transmission.get("transmissionFactor", 0)):
            return material
        self._sources.left_out.append("the tint and the refraction of glass")
        opacity = 1 - _CLEAREST * min(share, 1) * max(material.color[:3])
        glass = replace(material, cutoff=0.5, blended=True)
        if where := self._map(transmission.get("transmissionTexture"), "R"):
            return replace(glass, opacity_map=where, opacity_range=(1, opacity))
        return replace(glass, color=(*material.color[:3], material.color[3] * opacity))

    def _map(self, use: Json | None, channel: str = "") -> Map | None:
        if use is None:
            return None
        texture = self._document.item("textures", use["index"])
        choices = [*(extension(texture, name) for name in BETTER_PICTURES), texture]
        choices += [extension(texture, name) for name in LAST_PICTURES]
        images = [one["source"] for one in choices if "source" in one]
        if not images:
            self._sources.notes.append("A texture has no picture of a kind that can be read, so grey stands in.")
        if not (picture := next(filter(None, (self._picture(image, channel) for image in images)), None)):
            return None
        sampler = self._document.item("samplers", texture["sampler"]) if "sampler" in texture else {}
        moved = extension(use, "KHR_texture_transform")
        return Map(
            picture,
            uv_transform(moved.get("offset", [0, 0]), moved.get("scale", [1, 1]), moved.get("rotation", 0)),
            (_WRAPS.get(sampler.get("wrapS", 0), "repeat"), _WRAPS.get(sampler.get("wrapT", 0), "repeat")),
            sampler.get("magFilter") == _NEAREST,
            (use | moved).get("texCoord", 0),
        )

    def _read_picture(self, index: int, channel: str) -> Picture | None:
        image = self._document.item("images", index)
        if "uri" in image and not image["uri"].startswith("data:"):
            return self._pictures.named(image["uri"], channel=channel)
        data = embedded(image["uri"]) if "uri" in image else bytes(self._document.view(image["bufferView"]))
        return self._pictures.decoded(data, str(image.get("name") or f"number {index}"), channel)
