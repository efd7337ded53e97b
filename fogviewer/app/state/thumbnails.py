"""Small pictures: of presets and recent files, which are kept on disk, and of moments, which are drawn at rest."""

import contextlib
import json
import os
import zlib
from dataclasses import replace
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from fogviewer.errors import FogviewerError, InputError
from fogviewer.files import ASSETS, USER
from fogviewer.render import sampling
from fogviewer.render.compiler import Compiling
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.renderer import Renderer
from fogviewer.render.screen import Texture
from fogviewer.saving import Drafts, write_text
from fogviewer.scene import Scene, storage

SIZE = 256, 144
_MOMENT_SIZE = 240, 135
_RECENT = 10


def _picture_path(file: Path) -> Path:
    if storage.is_built_in(file):
        return ASSETS / "thumbnails" / f"{file.stem}.webp"
    return USER.user_cache_path / "thumbnails" / f"{zlib.crc32(os.fsencode(file.absolute())):08x}.webp"


def recent_files() -> list[Path]:
    """The newest first."""
    with contextlib.suppress(OSError, ValueError, TypeError):
        listed = json.loads((USER.user_state_path / "recent.json").read_bytes())
        return [path for path in map(Path, listed) if path.exists()]
    return []


class Thumbnails:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.of_file = lru_cache(128)(self._load)
        self.of_moments: list[Texture] = []  # in order of time; the old ones stay until the new are drawn
        self._drawn: dict[Scene, Texture] = {}
        self._awaited: tuple[Path, Scene] | None = None

    def opened(self, file: Path, scene: Scene) -> None:
        """Its picture is taken once the view shows that scene."""
        if not storage.is_built_in(file):
            self._awaited, others = (file, scene), (path for path in recent_files() if path != file.absolute())
            with contextlib.suppress(FogviewerError):  # Without a list, there are only no recent files.
                listed = [str(path) for path in (file.absolute(), *others)][:_RECENT]
                write_text(USER.user_state_path / "recent.json", json.dumps(listed))

    def take_awaited(self, frame: Frame, renderer: Renderer) -> None:
        if self._awaited and frame.view == "color" and frame.scene == self._awaited[1]:
            (file, _), self._awaited = self._awaited, None
            picture = ImageOps.fit(Image.fromarray(renderer.read_picture()[..., :3]), SIZE)
            with contextlib.suppress(FogviewerError), Drafts() as drafts, drafts.file(_picture_path(file)) as out:
                picture.save(out, "WEBP", quality=85)
            self.of_file.cache_clear()

    def lacks(self, frame: Frame) -> bool:
        return [self._drawn.get(scene) for scene in _moment_scenes(frame.scene)] != self.of_moments

    def draw_one(self, frame: Frame) -> None:
        scenes = _moment_scenes(frame.scene)
        self._drawn = {scene: self._drawn[scene] for scene in scenes if scene in self._drawn}
        if scene := next((scene for scene in scenes if scene not in self._drawn), None):
            self._drawn[scene] = self._gpu.blank  # and so it stays, if drawing fails
            small = replace(
                frame, scene=scene, sunlit=frame.sunlit_under(scene), size=_MOMENT_SIZE, view="color", figures=()
            )
            try:
                self._renderer.preview(small, sampling.of_preview(scene, range(1), 1))
            except Compiling:
                del self._drawn[scene]
                return
            self._drawn[scene] = self._gpu.texture(self._renderer.read_picture())
        if len(self._drawn) == len(set(scenes)):
            self.of_moments = [self._drawn[scene] for scene in scenes]

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self._gpu, for_window=True)

    def _load(self, file: Path) -> Texture | None:
        with contextlib.suppress(OSError), Image.open(_picture_path(file)) as picture:
            return self._gpu.texture(np.array(picture.convert("RGBA")))
        return None


@lru_cache(1)
def _moment_scenes(scene: Scene) -> list[Scene]:
    """Less whatever makes no difference to a thumbnail."""
    plain = {"timeline": (), "pins": ()}
    try:
        return [scene.at(seconds).model_copy(update=plain) for seconds in sorted(one.seconds for one in scene.timeline)]
    except InputError:
        return []
