"""Pictures kept as textures, and put on the window."""

import moderngl
import numpy as np

from fogviewer.render.gpu import Gpu
from fogviewer.terrain.mesh import Rect


class Canvas:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.texture: moderngl.Texture | None = None

    def hold(self, picture: np.ndarray) -> None:
        """Takes rows x columns x RGBA bytes."""
        if self.texture and self.texture.size == picture.shape[1::-1]:
            self.texture.write(picture)
        else:
            self.release()
            self.texture = self._gpu.texture(picture)

    def show(self, place: Rect, clip: Rect) -> None:
        """Stretches the picture over `place`. Both are in the window's pixels, from its bottom left."""
        if self.texture:
            screen = self._gpu.context.screen
            screen.viewport, screen.scissor = place, clip
            screen.use()
            self._gpu.fill("present.frag", {"picture": self.texture, "place": place})

    def release(self) -> None:
        if self.texture:
            self.texture.release()
        self.texture = None


def clear_window(gpu: Gpu, size: tuple[int, int], color: tuple[float, float, float]) -> None:
    screen = gpu.context.screen
    screen.viewport = screen.scissor = (0, 0, *size)
    screen.use()
    screen.clear(*color, 1.0)
