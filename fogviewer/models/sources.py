"""What both formats' readers share: the files that a model names, its pictures, and its pieces."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import numpy as np
from PIL import Image

from fogviewer.errors import InputError
from fogviewer.models.mesh import Material
from fogviewer.scene.linking import absolute_path
from fogviewer.scene.parameters import is_local

MAX_TRIANGLES = 6_000_000
MAX_BYTES = 1_500_000_000  # of any one file
_LARGEST_TEXTURE = 2048  # px a side; larger ones are reduced


class Piece(NamedTuple):
    """Triangles as the file has them, and each place where they stand."""

    geometry: dict[str, Any]  # as trimesh gives it
    uv: np.ndarray | None
    colors: np.ndarray | None  # linear
    material: Material
    matrices: list[np.ndarray]  # for column vectors


def check_triangles(count: int) -> None:
    if count > MAX_TRIANGLES:
        raise InputError(f"has over {MAX_TRIANGLES:,} triangles, which is the limit; simplify it or split it")


@dataclass
class Sources:
    """trimesh asks this for every file that a model names, so none is anything but a local one."""

    model: Path
    progress: Callable[[float], None]
    files: list[Path] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    held: dict[str, bytes] = field(default_factory=dict)  # by name, what needs no file
    _pictures: dict[int, np.ndarray | None] = field(default_factory=dict)

    def __getitem__(self, name: str) -> bytes:
        self.progress(0.2)
        return self.held.get(name) or self.read(self.find(name))

    def get(self, name: str) -> bytes:
        return self[name]

    def find(self, name: str) -> Path:
        """Exporters often write a path from their own machine, so the model's own folder is tried too."""
        names = [name := name.strip().replace("\\", "/"), unquote(name).replace("\\", "/")]
        if not all(map(is_local, names)):
            problem = f"{name[:80]} is not a local file, so it was not read."
        else:
            for one in (*names, *(one.rpartition("/")[2] for one in names)):
                if (path := Path(absolute_path(one, self.model.parent))).is_file():
                    return path
            problem = f"{name[:80]} is missing; put it beside the model."
        self.notes.append(problem)
        raise InputError(problem.rstrip("."))

    def read(self, path: Path) -> bytes:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path.name} is over {MAX_BYTES / 1e9:g} GB, which is the limit")
        self.files.append(path)
        return path.read_bytes()

    def picture(self, image: Image.Image | None) -> np.ndarray | None:
        if image is not None and id(image) not in self._pictures:
            self.progress(0.6)
            try:
                whole = (image.point(lambda level: level / 257) if image.mode == "I;16" else image).convert("RGBA")
                whole.thumbnail((_LARGEST_TEXTURE, _LARGEST_TEXTURE))
                self._pictures[id(image)] = np.asarray(whole)[::-1].copy()
            except (OSError, ValueError) as error:
                self.notes.append(f"A texture is damaged ({error}), and is left out.")
                self._pictures[id(image)] = None
        return self._pictures.get(id(image))
