"""glTF 2.0 and GLB: the default scene, at rest. docs/models.md says how each feature is drawn."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from fogviewer.errors import InputError
from fogviewer.models import roles
from fogviewer.models.gltf import lights, materials, nodes
from fogviewer.models.gltf.document import MESHOPT, Document, as_shares, extension
from fogviewer.models.gltf.primitives import DRACO, Primitive, triangle_count
from fogviewer.models.materials import Material
from fogviewer.models.pieces import Piece, check_triangles
from fogviewer.models.sources import Sources

_INSTANCING = "EXT_mesh_gpu_instancing"
_DRAWN = {
    *(DRACO, *MESHOPT, _INSTANCING, lights.PUNCTUAL, "KHR_mesh_quantization", "KHR_node_visibility"),
    *(*materials.DRAWN, *materials.BETTER_PICTURES, *materials.LAST_PICTURES),
}
# These change nothing that a still picture shows.
_UNSEEN = ("KHR_xmp", "KHR_animation_", "KHR_physics", "KHR_implicit_shapes", "OMI_", "GODOT_", "MSFT_lod")
# A model can be drawn without these, even if it says that it needs them.
_DISPENSABLE = ("KHR_materials_", "EXT_materials_", "KHR_lights_", "EXT_lights_", *_UNSEEN)


class _Use(NamedTuple):
    """All that decides a mesh's vertices, before a node places them."""

    mesh: int
    weights: tuple[float, ...]
    skin: int | None
    sky_name: str


class _Instances(NamedTuple):
    matrices: np.ndarray
    tints: np.ndarray


def pieces(data: bytes, sources: Sources) -> list[Piece]:
    document = Document(data, sources)
    _account_for_features(document, sources)
    uses, looks = _uses(document, sources), materials.Materials(document, sources)
    sources.lights = lights.lights(document, sources)
    rest_pose = {
        one.number: one.matrix for one in nodes.walk(document, nodes.roots(document) * ("skins" in document.json))
    }
    found = []
    for number, (use, instances) in enumerate(uses.items()):
        sources.progress(0.6 * number / len(uses))
        mesh = document.item("meshes", use.mesh)
        joints = None if use.skin is None else _joint_matrices(document, use.skin, rest_pose)
        matrices, tints = map(np.concatenate, zip(*instances, strict=True))
        for own in mesh["primitives"]:
            if not triangle_count(document, own):
                sources.left_out += ["points and lines"] * (own.get("mode", 4) < 4)
                continue
            primitive, names = Primitive(document, own, use.weights), [use.sky_name, str(mesh.get("name", ""))]
            colors = primitive.attribute("COLOR_0")
            material = Material() if colors is None else Material((1, 1, 1, 1))
            if "material" in own:
                material = looks.numbered(own["material"])
                names.append(str(document.item("materials", own["material"]).get("name", "")))
            uvs = {at: uv for at in material.uv_sets if (uv := primitive.attribute(f"TEXCOORD_{at}")) is not None}
            found.append(Piece("\n".join(names), material, *primitive.posed(joints), uvs, colors, matrices, tints))
    return found


def _account_for_features(document: Document, sources: Sources) -> None:
    required, used = ({*document.json.get(f"extensions{kind}", ())} - _DRAWN for kind in ("Required", "Used"))
    if lacking := sorted(name for name in required if not name.startswith(_DISPENSABLE)):
        raise InputError(f"needs {', '.join(lacking)[:200]}, which fogviewer cannot read; export it without that")
    sources.left_out += ["animation"] * bool(document.all("animations"))
    sources.left_out += ["its other scenes"] * (len(document.all("scenes")) > 1)
    for name in sorted(name for name in used | required if not name.startswith(_UNSEEN))[:12]:
        sources.left_out.append(name[:60])


def _uses(document: Document, sources: Sources) -> dict[_Use, list[_Instances]]:
    counts = [sum(triangle_count(document, one) for one in mesh["primitives"]) for mesh in document.all("meshes")]
    if not document.all("nodes"):  # A library of meshes.
        document.json |= {"nodes": [{"mesh": index} for index in range(len(counts))], "scenes": []}
    uses: dict[_Use, list[_Instances]] = defaultdict(list)
    triangles, helpers = 0, []
    for _, node, matrix, visible, name in nodes.walk(document, nodes.shown_roots(document)):
        if "mesh" not in node or not (
            visible and (matrix[:3, :3].any() or "skin" in node)
        ):  # A scale of 0 hides it too.
            continue
        mesh = document.item("meshes", node["mesh"])
        if roles.is_never_drawn(name or str(mesh.get("name", ""))):
            helpers.append(name or str(mesh["name"]))
            continue
        scattered = extension(node, _INSTANCING).get("attributes", {})
        count = max((document.item("accessors", index)["count"] for index in scattered.values()), default=1)
        check_triangles(triangles := triangles + count * max(counts[node["mesh"]], 1))
        # The joints alone place a skinned mesh.
        skin = node.get("skin") if any("JOINTS_0" in one["attributes"] for one in mesh["primitives"]) else None
        use = _Use(node["mesh"], tuple((mesh | node).get("weights", ())), skin, name * roles.is_named_sky(name))
        uses[use].append(_instances(document, scattered, matrix if skin is None else np.eye(4)))
    sources.notes += roles.never_drawn_note(helpers)
    return uses


def _instances(document: Document, scattered: dict[str, int], matrix: np.ndarray) -> _Instances:
    if not scattered:
        return _Instances(matrix[None], np.ones((1, 3)))
    parts = {"TRANSLATION": (0, 0, 0), "ROTATION": (0, 0, 0, 1), "SCALE": (1, 1, 1)}
    own = (document.numbers(scattered[name]) if name in scattered else usual for name, usual in parts.items())
    matrices = matrix @ nodes.composed(*own)
    tints = as_shares(document.array(scattered["_COLOR_0"]))[:, :3] if "_COLOR_0" in scattered else 1
    return _Instances(matrices, np.ones((len(matrices), 3)) * tints)


def _joint_matrices(document: Document, index: int, rest_pose: dict[int, np.ndarray]) -> np.ndarray:
    skin = document.item("skins", index)
    joints = np.array([rest_pose[joint] for joint in skin["joints"]])
    if "inverseBindMatrices" not in skin:
        return joints
    return joints @ document.array(skin["inverseBindMatrices"])[: len(joints)].reshape(-1, 4, 4).mT
