"""From a model file to a Mesh, or to an error that says what is wrong with it."""

import zipfile
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np

from fogviewer.errors import FogviewerError, InputError
from fogviewer.models import SUFFIXES, gltf, obj, roles
from fogviewer.models.mesh import Mesh
from fogviewer.models.pieces import baked, check_triangles
from fogviewer.models.sources import Sources, ZippedSources


def read_mesh(path: Path, progress: Callable[[float], None] = lambda _: None) -> Mesh:
    try:
        if path.suffix.lower() not in SUFFIXES:
            raise InputError(f"a model's name must end in {', '.join(SUFFIXES)}")
        if path.exists() and not path.is_file():
            raise InputError("is a folder or a device, not a file")
        kind = ZippedSources if path.suffix.lower() == ".zip" else Sources
        with closing(kind(path, progress)) as sources, np.errstate(all="ignore"):
            return _read(sources)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    except (FogviewerError, MemoryError):
        raise
    except OSError as error:
        raise InputError(f"{path}: cannot read: {error.strerror or error}") from None
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise InputError(f"{path}: is a zip that cannot be unpacked ({error})") from None
    except Exception as error:  # Any number in a file can be wrong, and the decoders each have errors of their own.
        raise InputError(f"{path}: is damaged ({type(error).__name__}: {str(error)[:120]})") from error


def _read(sources: Sources) -> Mesh:
    data = sources.read(sources.model)
    if data.startswith(b"version https://git-lfs"):
        raise InputError("is only a Git LFS pointer; fetch the real file with `git lfs pull`")
    pieces = (obj if sources.model.suffix.lower() == ".obj" else gltf).pieces(data, sources)
    del data
    if not pieces:
        only = f", only {' and '.join(dict.fromkeys(sources.left_out))}" * bool(sources.left_out)
        raise InputError(" ".join([f"holds no triangles{only}.", *sources.notes]).removesuffix("."))
    check_triangles(sum(len(piece.faces) * len(piece.matrices) for piece in pieces))
    pieces = roles.with_sky_marked(pieces)
    if any(piece.material.sky for piece in pieces):
        sources.notes.append("It has a sky of its own round it, which is drawn but casts no shadow.")
    origin = pieces[0].placed(pieces[0].positions.mean(axis=0, keepdims=True, dtype=float))[0, 0]
    return Mesh(
        baked(pieces, origin, sources.progress),
        origin,
        (sources.path, *sources.named),
        sources.fingerprint,
        tuple(dict.fromkeys(sources.notes)),
        tuple(dict.fromkeys(sources.left_out)),
        sources.lights,
    )
