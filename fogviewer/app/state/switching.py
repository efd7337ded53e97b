"""What else changes when something is switched on in the window, so that it shows at once."""

from typing import Any

import numpy as np

from fogviewer.analysis.framing import tidy
from fogviewer.app.state.editor import Editor
from fogviewer.scene import Scene

_SHADOW_DEPTH, _LEAST_GLOW = 0.6, 0.4


def shafts(editor: Editor, on: bool) -> None:
    sun, changes = editor.scene.sun, dict[str, Any]({"sun.shafts": on})
    if on and not editor.scene.fog.lit and not sun.shaft_darkness:
        changes |= {"sun.shaft_darkness": _SHADOW_DEPTH, "sun.glow_strength": max(sun.glow_strength, _LEAST_GLOW)}
    editor.set(changes)


def sea(editor: Editor, on: bool) -> None:
    """A sea whose base is under all the land would change nothing, so it fills the valleys."""
    fog, frame = editor.scene.fog, editor.frame
    if (
        on
        and frame
        and editor.scene.terrain.visible
        and not fog.follow_ground
        and fog.base_height <= frame.elevations[0]
    ):
        level = editor.scene.terrain.elevation(float(np.nanpercentile(frame.field.heights[::4, ::4], 30)))
        editor.flood(tidy(level, max(np.ptp(frame.elevations), 1)), frame)
    else:
        editor.set({"fog.constant_below_base": on})


def form_for_bank(scene: Scene, width: float) -> dict[str, Any]:
    """With no billows or wisps, a bank is a smooth blob."""
    feature, billows = min(max(0.3 * width, 1), 1e5), min(scene.terrain.elevation(0.06 * width), 1e4)
    wanted = {"fog.wisps": 0.6, "fog.feature_size": tidy(feature, feature), "fog.billows": tidy(billows, billows)}
    return {} if scene.has_pattern else wanted
