"""From a model file to a Mesh, or to an error that says what is wrong with it."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import numpy as np

from fogviewer.errors import FogviewerError, InputError
from fogviewer.files import fingerprint
from fogviewer.models import SUFFIXES
from fogviewer.models.mesh import Material, Mesh, Part
from fogviewer.models.sources import Piece, Sources, check_triangles


def read_mesh(path: Path, progress: Callable[[float], None] = lambda _: None) -> Mesh:
    try:
        return _read(Sources(path, progress))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (FogviewerError, MemoryError):
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot read: {error.strerror or error}") from None
    except Exception as error:  # trimesh raises whatever the damage leads to
        raise InputError(f"{path}: is damaged ({type(error).__name__}: {str(error)[:120]})") from error


def _read(sources: Sources) -> Mesh:
    from fogviewer.models import gltf, obj

    path = sources.model
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"a model's name must end in {', '.join(SUFFIXES)}")
    if path.exists() and not path.is_file():
        raise InputError("is a folder or a device, not a file")
    with np.errstate(all="ignore"):
        pieces = [
            one
            for one in (obj if path.suffix.lower() == ".obj" else gltf).pieces(sources)
            if len(one.geometry["faces"])
        ]
        if not pieces:
            raise InputError("holds no triangles")
        check_triangles(sum(len(piece.geometry["faces"]) * len(piece.matrices) for piece in pieces))
        origin = (pieces[0].matrices[0] @ (*np.mean(pieces[0].geometry["vertices"], axis=0), 1))[:3]
        by_material: dict[Material, list[tuple[np.ndarray, np.ndarray]]] = defaultdict(list)
        for number, piece in enumerate(pieces):
            sources.progress(0.7 + 0.3 * number / len(pieces))
            by_material[piece.material] += _placed(piece, origin)
    parts = tuple(_joined(arrays, material) for material, arrays in by_material.items())
    return Mesh(parts, origin, tuple(sources.files), fingerprint(path), tuple(dict.fromkeys(sources.notes)))


def _placed(piece: Piece, origin: np.ndarray) -> list[tuple[np.ndarray, np.ndarray]]:
    """Vertices and faces for each instance."""
    places, faces, normals = (piece.geometry.get(name) for name in ("vertices", "faces", "vertex_normals"))
    assert places is not None and faces is not None
    if faces.shape[1] == 4:
        faces = faces[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 3)
    if faces.min() < 0 or faces.max() >= len(places):
        raise InputError("is damaged: a triangle names a vertex that is not there")
    own = np.zeros((len(places), 12), np.float32)
    own[:, 6:8], own[:, 8:] = 0 if piece.uv is None else piece.uv, 1
    if piece.colors is not None:
        own[:, 8 : 8 + piece.colors.shape[1]] = piece.colors
    instances = []
    for matrix in piece.matrices:
        vertices, (x, y, z) = own.copy() if len(piece.matrices) > 1 else own, matrix[:3, :3].T
        mirrored = np.cross(x, y) @ z < 0
        vertices[:, :3] = places @ matrix[:3, :3].T + (matrix[:3, 3] - origin)
        if normals is not None:
            turned = normals @ np.cross((y, z, x), (z, x, y)) * (-1 if mirrored else 1)
            vertices[:, 3:6] = np.nan_to_num(turned / np.linalg.norm(turned, axis=1, keepdims=True))
        if not (np.abs(vertices[:, :3]) < 1e9).all():
            raise InputError("is damaged: a vertex is not a number, or is over a million kilometres away")
        instances.append((np.nan_to_num(vertices, copy=False), faces[:, ::-1] if mirrored else faces))
    return instances


def _joined(arrays: list[tuple[np.ndarray, np.ndarray]], material: Material) -> Part:
    firsts = np.cumsum([0, *(len(vertices) for vertices, _ in arrays)]).tolist()
    faces = np.concatenate([one.astype(np.uint32) + first for (_, one), first in zip(arrays, firsts, strict=False)])
    return Part(np.concatenate([vertices for vertices, _ in arrays]), faces, material)
