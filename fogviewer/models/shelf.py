"""The meshes that a scene names, each read once for as long as its files stay as they are."""

import contextlib
from collections.abc import Callable
from pathlib import Path
from weakref import WeakKeyDictionary

from fogviewer.errors import FogviewerError, InputError
from fogviewer.models.mesh import Mesh
from fogviewer.settings.parameters import Model

Progress = Callable[[float], None]
Found = dict[str, Mesh | FogviewerError]  # by file
# What any shelf holds, with its file and its versions, so that the tools can ask for a mesh that is being drawn.
_in_memory: WeakKeyDictionary[Mesh, tuple[str, object]] = WeakKeyDictionary()


def _versions(mesh: Mesh) -> object:
    with contextlib.suppress(OSError):
        return [(now.st_mtime_ns, now.st_size) for now in map(Path.stat, mesh.files)]
    return None


class Shelf:
    def __init__(self) -> None:
        self._kept: dict[str, Mesh] = {}

    def read(self, file: str, progress: Progress = lambda _: None) -> Mesh:
        from fogviewer.models.reading import read_mesh

        mesh = next(
            (mesh for mesh, read in list(_in_memory.items()) if read[0] == file and read[1] == _versions(mesh)), None
        )
        self._kept[file] = mesh = mesh or read_mesh(Path(file), progress)
        _in_memory[mesh] = file, _versions(mesh)
        return mesh

    def all_of(self, models: tuple[Model, ...], progress: Progress) -> Found:
        """With the error in place of any that cannot be had. Others are forgotten."""
        found: Found = {}
        for model in models:
            try:
                found[model.file] = mesh = self.read(model.file, progress)
                if model.fingerprint and not (mesh.fingerprint or "").startswith(model.fingerprint):
                    raise InputError(
                        f"{model.file}: is not the model that the picture shows; "
                        "it, or a file that it names, is missing or has changed"
                    )
            except FogviewerError as error:
                found[model.file] = error
        self._kept = {file: kept for file, kept in self._kept.items() if file in found}
        return found
