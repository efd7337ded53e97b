"""Where a glTF file's nodes stand."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from fogviewer.errors import InputError
from fogviewer.models.gltf.document import Document, Json, extension

_MOST_VISITS = 500_000  # A node may be the child of several, and so stand in several places.


class Visit(NamedTuple):
    number: int
    node: Json
    matrix: np.ndarray  # to the file's coordinates, for column vectors
    visible: bool
    name: str  # its own or, if an exporter made it only to hold a mesh, its parent's


def composed(translations: Any, rotations: Any, scales: Any) -> np.ndarray:
    """Matrices that scale, then turn by a quaternion, then move. Each part is one value, or a row for each matrix."""
    translations, rotations, scales = (np.array(part, float, ndmin=2) for part in (translations, rotations, scales))
    x, y, z, w = np.nan_to_num(rotations / np.linalg.norm(rotations, axis=1, keepdims=True)).T
    halves = [
        (0.5 - y * y - z * z, x * y - z * w, x * z + y * w),
        (x * y + z * w, 0.5 - x * x - z * z, y * z - x * w),
        (x * z - y * w, y * z + x * w, 0.5 - x * x - y * y),
    ]
    matrices = np.tile(np.eye(4), (max(map(len, (translations, rotations, scales))), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = 2 * np.moveaxis(np.array(halves), 2, 0) * scales[:, None], translations
    return matrices


def roots(document: Document) -> list[int]:
    """Of all the file's nodes, whichever scene they are in."""
    children = {child for node in document.all("nodes") for child in node.get("children", ())}
    return [number for number in range(len(document.all("nodes"))) if number not in children]


def shown_roots(document: Document) -> list[int]:
    if not document.all("scenes"):
        return roots(document)
    return document.item("scenes", document.json.get("scene", 0)).get("nodes", [])


def walk(document: Document, tops: list[int]) -> Iterator[Visit]:
    nodes = document.all("nodes")
    parts = {"translation": (0, 0, 0), "rotation": (0, 0, 0, 1), "scale": (1, 1, 1)}
    local = composed(*([node.get(part, usual) for node in nodes] or usual for part, usual in parts.items()))
    pending, visits = [(number, np.eye(4), True, "", 0) for number in reversed(tops)], 0
    while pending:
        number, parent, visible, name, depth = pending.pop()
        node, visits = document.item("nodes", number), visits + 1
        if depth > len(nodes):
            raise InputError("is damaged: a node is its own ancestor")
        if visits > _MOST_VISITS:
            raise InputError(f"has over {_MOST_VISITS:,} nodes, which is the limit; join some of its objects")
        matrix = parent @ (np.reshape(node["matrix"], (4, 4)).T if "matrix" in node else local[number])
        visible = visible and extension(node, "KHR_node_visibility").get("visible", True)
        own_name = str(node.get("name", ""))
        name = name if re.fullmatch(r"(Object_\d+)?", own_name) or name.lower().endswith("-noimp") else own_name
        yield Visit(number, node, matrix, visible, name)
        pending += [(child, matrix, visible, name, depth + 1) for child in reversed(node.get("children", ()))]
