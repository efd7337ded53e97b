"""Which way to face, after standing somewhere in a level."""

from dataclasses import replace

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.renderer import Renderer
from fogviewer.scene import walking
from fogviewer.settings.parameters import Camera

_TOO_NEAR, _FAR_ENOUGH = 4.0, 60.0  # m


def facing_the_open(renderer: Renderer, frame: Frame) -> Camera:
    """It keeps its heading unless that is into a wall."""

    def room_ahead(camera: Camera) -> float:
        distances = np.abs(renderer.distances(replace(frame, scene=frame.scene.with_camera(camera), size=(15, 9))))
        return float(np.median(np.where(distances, distances, np.inf).clip(0, _FAR_ENOUGH)[:5]))

    if room_ahead(camera := frame.scene.camera) > _TOO_NEAR:
        return camera
    return max((walking.looked(camera, turn, 0) for turn in range(0, 360, 45)), key=room_ahead)
