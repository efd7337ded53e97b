"""Wavefront OBJ, with its MTL files. docs/models.md says how each feature is drawn."""

import numpy as np

from fogviewer.errors import InputError
from fogviewer.models import roles
from fogviewer.models.materials import GREY
from fogviewer.models.obj import statements, text
from fogviewer.models.obj.mtl import Library
from fogviewer.models.obj.polygons import triangulated
from fogviewer.models.obj.statements import Statements
from fogviewer.models.pieces import Piece, compacted
from fogviewer.models.sources import Sources
from fogviewer.settings.color import linear_from_srgb

_LEFT_OUT = {
    "points and lines": {b"p", b"l"},
    "free-form curves and surfaces": {b"curv", b"surf"},
    "the files that it calls": {b"call"},
    "ZBrush's painted colours": {b"#MRGB"},
}
_POSITION, _UV, _NORMAL = range(3)  # a corner's columns


def pieces(data: bytes, sources: Sources) -> list[Piece]:
    found = statements.parsed(text.plain(data), sources.progress)
    sources.left_out += [feature for feature, keywords in _LEFT_OUT.items() if keywords & found.keywords]
    if not len(found.corners):
        sources.left_out += ["points"] * bool(len(found.positions) and not sources.left_out)
        return []
    _check_corners(found, sources)
    triangles, faces = triangulated(found.sizes, found.corners[:, _POSITION], found.positions)
    state_of_triangle = found.state_of_face[faces]
    _smooth(found, triangles, state_of_triangle)
    if found.colors is not None:  # They are written as they are shown, from 0 to 1 or to 255.
        shares = found.colors / (255 if np.nanmax(found.colors) > 2 else 1)
        found.colors = linear_from_srgb(np.nan_to_num(shares, nan=1).clip(0, 1))

    # There is a piece for each material, and another where it is part of a sky. Helpers belong to none.
    kinds: dict[tuple[str, str], int] = {}
    kind_of_state, helpers = [], []
    for material, *names, _ in found.states:
        helpers += (never_drawn := list(filter(roles.is_never_drawn, names)))
        kind = material, next(filter(roles.is_named_sky, names), "")
        kind_of_state.append(-1 if never_drawn else kinds.setdefault(kind, len(kinds)))
    sources.notes += roles.never_drawn_note(list(dict.fromkeys(helpers)))
    kind_of_triangle = np.array(kind_of_state, np.int32)[state_of_triangle]
    in_order = np.argsort(kind_of_triangle, kind="stable")
    groups = np.split(in_order, np.searchsorted(kind_of_triangle[in_order], np.arange(len(kinds))))[1:]
    library = Library(found.libraries, sources)
    return [_piece(found, triangles[own], library, *kind) for kind, own in zip(kinds, groups, strict=True) if len(own)]


def _check_corners(found: Statements, sources: Sources) -> None:
    positions = found.corners[:, _POSITION]
    if positions.min() < 0 or positions.max() >= len(found.positions):
        raise InputError("is damaged: a face names a vertex that is not there")
    if (found.sizes < 3).any():
        sources.notes.append("A face has fewer than three corners, so the file may be cut short.")
    for column, listed, what in ((_UV, found.uvs, "texture coordinates"), (_NORMAL, found.normals, "normals")):
        if (absent := (found.corners[:, column] >= len(listed)) | (found.corners[:, column] < -1)).any():
            found.corners[absent, column] = -1
            sources.notes += [f"Some of its faces name {what} that are not there."] * bool(len(listed))


def _smooth(found: Statements, triangles: np.ndarray, states: np.ndarray) -> None:
    """Gives corners that have no normal, and are in a smoothing group, the mean of that group's faces round them."""
    numbers = {"": 0}
    groups = np.array([numbers.setdefault(state.smoothing, len(numbers)) for state in found.states], np.int32)[states]
    if not (wanted := (groups > 0) & (found.corners[triangles[:, 0], _NORMAL] < 0)).any():
        return
    vertices = found.corners[triangles[wanted], _POSITION]
    first, second, third = (found.positions[corner] for corner in vertices.T)
    areas = np.cross(second - first, third - first)
    used, shared = compacted(
        vertices + groups[wanted, None] * np.int64(len(found.positions)), len(numbers) * len(found.positions)
    )
    normals = np.stack([np.bincount(shared.ravel(), part.repeat(3), len(used)) for part in areas.T], axis=1)
    found.corners[triangles[wanted], _NORMAL] = len(found.normals) + shared
    found.normals = np.concatenate(
        [found.normals, normals / np.linalg.norm(normals, axis=1, keepdims=True)], dtype="f4"
    )


def _piece(found: Statements, triangles: np.ndarray, library: Library, material_name: str, sky_name: str) -> Piece:
    material = library.material(material_name, GREY if found.colors is None else (1, 1, 1))
    # A vertex is drawn once for each pair of coordinates and each normal that it has.
    used, faces = compacted(found.corners[triangles, _POSITION], len(found.positions))
    corner_of_vertex = np.empty(len(used), np.int32)
    corner_of_vertex[faces] = triangles
    textured = any(material.maps.values())
    for column, listed in ((_UV, found.uvs if textured else ()), (_NORMAL, found.normals)):
        own = found.corners[triangles, column] if len(listed) else None
        if own is not None and (own != found.corners[corner_of_vertex, column][faces]).any():
            used, faces = compacted(faces * np.int64(len(listed) + 1) + own + 1, len(used) * (len(listed) + 1))
            corner_of_vertex = np.empty(len(used), np.int32)
            corner_of_vertex[faces] = triangles
    positions, uvs, normals = found.corners[corner_of_vertex].T
    return Piece(
        f"{sky_name}\n{material_name}",
        material,
        faces,
        found.positions[positions],
        found.normals[normals] * (normals >= 0)[:, None] if len(found.normals) else None,
        {0: found.uvs[uvs] * (uvs >= 0)[:, None]} if len(found.uvs) else {},
        None if found.colors is None else found.colors[positions],
    )
