"""glTF and GLB. trimesh reads the geometry and the nodes; the limits and the materials come from the file's JSON."""

import io
import json
import math
import struct
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import numpy as np
from trimesh.exchange.gltf import load_gltf

from fogviewer.errors import InputError
from fogviewer.models.mesh import Material
from fogviewer.models.sources import Piece, Sources, check_triangles

_KNOWN = {
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",  # The scene's own sun and sky light it.
    "KHR_materials_emissive_strength",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_texture_transform",
}
_MISREAD = {"EXT_mesh_gpu_instancing"}  # if it is merely used
_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_OWN_BUFFER = "the binary chunk"


def pieces(sources: Sources) -> Iterator[Piece]:
    header = _header(sources)
    _check(header)
    described = [_plain(material) for material in header.get("materials", [])]
    header["materials"] = [{**material, "name": str(index)} for index, material in enumerate(described)]
    for node in header.get("nodes", []):
        node.pop("camera", None)  # trimesh would drop all that hangs from it.
    found = load_gltf(io.StringIO(json.dumps(header)), sources)  # type: ignore[arg-type]
    materials: dict[str, Material] = {}
    for name, matrices in _instances(found).items():
        geometry = found["geometry"][name]
        if "faces" not in geometry:
            continue
        uv, colors, material = None, geometry.get("vertex_colors"), Material()
        if visual := geometry.get("visual"):
            own, colors = described[int(index := visual.material.name)], visual.vertex_attributes.get("color")
            material = materials.get(index) or materials.setdefault(index, _material(own, visual.material, sources))
            uv = (
                None
                if visual.uv is None
                else _moved(visual.uv, own["pbrMetallicRoughness"].get("baseColorTexture", {}))
            )
        if colors is not None and colors.dtype.kind == "u":
            colors = colors / np.iinfo(colors.dtype).max
        yield Piece(geometry, uv, colors, material, matrices)


def _header(sources: Sources) -> dict[str, Any]:
    data = sources.read(sources.model)
    if not data.startswith(b"glTF"):
        return json.loads(data)
    version, length, json_length = struct.unpack_from("<III", data, 4)
    if version != 2 or len(data) < length:
        raise InputError("is cut short" if version == 2 else f"is glTF {version}, and only glTF 2 can be read")
    header = json.loads(data[20 : 20 + json_length])
    for buffer in header.get("buffers", [])[:1]:
        buffer.setdefault("uri", _OWN_BUFFER)
        sources.held[_OWN_BUFFER] = data[28 + json_length :]
    return header


def _check(header: dict[str, Any]) -> None:
    if lacking := {*header.get("extensionsRequired", ())} - _KNOWN | {*header.get("extensionsUsed", ())} & _MISREAD:
        raise InputError(f"needs {', '.join(sorted(lacking))}, which fogviewer cannot read; export it without that")
    accessors, counts = header.get("accessors", []), []
    for mesh in header.get("meshes", []):
        counts.append(0)
        for primitive in mesh["primitives"]:
            mode, attributes = primitive.get("mode", _TRIANGLES), primitive["attributes"]
            if mode == _FAN or any("sparse" in accessors[index] for index in attributes.values()):
                raise InputError("has triangle fans or sparse vertices, which fogviewer cannot read; export it again")
            corners = accessors[primitive.get("indices", attributes["POSITION"])]["count"]
            counts[-1] += {_TRIANGLES: corners // 3, _STRIP: corners - 2}.get(mode, 0)
    check_triangles(sum(counts[node["mesh"]] for node in header.get("nodes", []) if "mesh" in node))
    check_triangles(max((accessor["count"] // 3 for accessor in accessors), default=0))


def _instances(found: dict[str, Any]) -> dict[str, list[np.ndarray]]:
    """trimesh lists each node after its parent."""
    frames, instances = {found["base_frame"]: np.eye(4)}, defaultdict(list)
    for edge in found["graph"]:
        frames[edge["frame_to"]] = frames[edge["frame_from"]] @ edge["matrix"]
        if "geometry" in edge:
            instances[edge["geometry"]].append(frames[edge["frame_to"]])
    return instances


def _plain(material: dict[str, Any]) -> dict[str, Any]:
    """With only what is drawn, in the core format's terms."""
    extensions = material.get("extensions", {})
    old, core = extensions.get("KHR_materials_pbrSpecularGlossiness", {}), material.get("pbrMetallicRoughness", {})
    base = {
        f"baseColor{part}": value
        for part in ("Factor", "Texture")
        if (value := old.get(f"diffuse{part}", core.get(f"baseColor{part}")))
    }
    strength = extensions.get("KHR_materials_emissive_strength", {}).get("emissiveStrength", 1)
    kept = {
        key: material[key] for key in ("emissiveTexture", "alphaMode", "alphaCutoff", "doubleSided") if key in material
    }
    emission = [strength * part for part in material.get("emissiveFactor", (0, 0, 0))]
    return kept | {"pbrMetallicRoughness": base, "emissiveFactor": emission}


def _material(own: dict[str, Any], read: Any, sources: Sources) -> Material:
    base, texture = own["pbrMetallicRoughness"], sources.picture(read.baseColorTexture)
    color, emission = np.array(base.get("baseColorFactor", (1, 1, 1, 1)), float), np.array(own["emissiveFactor"], float)
    if "baseColorTexture" in base and texture is None:
        sources.notes.append("Grey stands in for a texture that could not be read.")
        color[:3] *= 0.35
    glowing = sources.picture(read.emissiveTexture)
    emission *= glowing is not None or "emissiveTexture" not in own
    cutoff = {"MASK": float(own.get("alphaCutoff", 0.5)), "BLEND": 0.5}.get(own.get("alphaMode", ""), 0)
    return Material(
        tuple(color.tolist()), texture, tuple(emission.tolist()), glowing, cutoff, bool(own.get("doubleSided"))
    )


def _moved(uv: np.ndarray, texture: dict[str, Any]) -> np.ndarray:
    """By KHR_texture_transform. trimesh has turned v over."""
    if not (transform := texture.get("extensions", {}).get("KHR_texture_transform")):
        return uv
    cosine, sine = (part(transform.get("rotation", 0)) for part in (math.cos, math.sin))
    moved = ((0, 1) + uv * (1, -1)) * transform.get("scale", 1) @ [[cosine, -sine], [sine, cosine]]
    return (0, 1) + (moved + transform.get("offset", 0)) * (1, -1)
