"""The meshes that a scene names, each read once for as long as its files stay as they are."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from fogviewer.errors import FogviewerError, InputError
from fogviewer.models.mesh import Mesh
from fogviewer.settings.parameters import Model

Progress = Callable[[float], None]
Found = dict[str, Mesh | FogviewerError]  # by file


def _versions(mesh: Mesh) -> object:
    with contextlib.suppress(OSError):
        return [(now.st_mtime_ns, now.st_size) for now in map(Path.stat, mesh.files)]
    return None


class Shelf:
    def __init__(self) -> None:
        self._kept: dict[str, tuple[Mesh, object]] = {}

    def read(self, file: str, progress: Progress = lambda _: None) -> Mesh:
        from fogviewer.models.reading import read_mesh

        if file not in self._kept or self._kept[file][1] != _versions(self._kept[file][0]):
            mesh = read_mesh(Path(file), progress)
            self._kept[file] = mesh, _versions(mesh)
        return self._kept[file][0]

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
