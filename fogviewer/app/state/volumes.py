"""Adding a bank of fog, or a clearing."""

import math

import numpy as np

from fogviewer.app.state.editor import Editor
from fogviewer.app.state.switching import form_for_bank
from fogviewer.render.rays import extinction
from fogviewer.settings.parameters import MAX_VOLUMES, VOLUME_SIDES


def add_volume(editor: Editor, point: np.ndarray, clearing: bool) -> str | None:
    """At a point of the land, and of a size that suits its distance. Gives its key."""
    scene, index = editor.scene, len(editor.scene.volumes)
    if index == MAX_VOLUMES:
        editor.status.say(f"There can be {MAX_VOLUMES} volumes. Remove one first.", warning=True)
        return None
    width = max(0.3 * math.dist(point, scene.camera.position), 2)
    size = np.clip([width, scene.terrain.elevation(width) * (1 if clearing else 0.35), width], *VOLUME_SIDES)
    around = max(extinction(editor.gpu, scene, point[None], editor.land())[0], scene.fog.density, 1e-3)
    volume = {
        "position": np.round([point[0], scene.terrain.elevation(point[1]), point[2]], 1).tolist(),
        "size": [_two_digits(side) for side in size],
        "density": _two_digits(-min(3 * around, 10) if clearing else min(32 / width, 10)),
        "softness": 0.5 if clearing else 0.9,
    }
    form = {} if clearing or index else form_for_bank(scene, width)
    editor.set({f"volumes.{index}": volume} | form)
    if form:
        editor.status.say("Billows and Wisps were raised to shape the bank. They shape all of the fog.")
    return f"volumes.{index}" if len(editor.scene.volumes) > index else None


def _two_digits(value: float) -> float:
    return float(f"{value:.2g}")
