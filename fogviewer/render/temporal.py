"""Reusing earlier previews while the camera moves. Only the window does this: a file depends on its scene alone."""

from collections.abc import Generator
from dataclasses import replace

import moderngl
import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import BYTES, FLOATS, Draw, Target
from fogviewer.render.sampling import Sample
from fogviewer.render.uniforms import Uniforms, flat, merged

_NEW_SHARE, _NEW_SHARE_BY_TORCHLIGHT = 0.5, 0.7
_LEEWAY_TURNING, _LEEWAY_MOVING = 4.0, 0.25  # An eye that only turns uncovers nothing.
_LEEWAY_BY_TORCHLIGHT = -0.25  # Its light moves with the eye, so the history is held well within the new colours.


class Temporal:
    def __init__(self, gpu: Gpu) -> None:
        self._targets = [Target(gpu, BYTES, FLOATS) for _ in range(2)]  # Each has a picture, and the light of it.
        self._history: tuple[Frame, moderngl.Texture] | None = None

    def remember(self, frame: Frame, light: moderngl.Texture) -> None:
        self._history = frame, light

    def forget(self) -> None:
        self._history = None

    def resolve(
        self, frame: Frame, uniforms: Uniforms, light: moderngl.Texture, sample: Sample
    ) -> Generator[None, None, Target]:
        """Adds a sample's light, which may be smaller than the frame. Returns the target that has the picture."""
        before, history = self._history if self._history and _only_moved(self._history[0], frame) else (None, light)
        lens, scale = (before or frame).lens, np.divide(light.size, frame.size)
        is_turning = (
            before
            and before.scene.camera.position == frame.scene.camera.position
            and before.scene.time == frame.scene.time
        )
        leeway = _LEEWAY_TURNING if is_turning else _LEEWAY_MOVING
        own = {
            "light": light,
            "to_sample": (*scale, *-np.add(sample.jitter, 0.5)),
            "history": history,
            "history_from_offset": np.linalg.inv(lens.ray_from_pixel()) / (*lens.size, 1),
            "eye_moved": frame.lens.eye - lens.eye,
            "new_share": 1.0 if not before else _NEW_SHARE_BY_TORCHLIGHT if frame.has_torch else _NEW_SHARE,
            "leeway": _LEEWAY_BY_TORCHLIGHT if frame.has_torch else leeway,
        }
        target = self._targets[1]
        yield from target.draw(
            frame.size, (0, 0, *frame.size), [Draw(("passes/temporal.frag",), merged(uniforms, flat(own)))]
        )
        self._targets.reverse()
        self.remember(frame, target.textures[1])
        return target


def _only_moved(before: Frame, frame: Frame) -> bool:
    """Any other change starts afresh, so that the picture never lags behind a slider."""
    scene, render = frame.scene, before.scene.render.model_copy(update={"mesh_error": frame.scene.render.mesh_error})
    moved = before.scene.model_copy(update={"camera": scene.camera, "time": scene.time, "render": render})
    return replace(before, scene=moved, size=frame.size, shown_at=frame.shown_at) == frame
