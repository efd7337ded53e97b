"""Adding, aiming and copying lamps, the torch, and the night that they need."""

import math

import numpy as np

from fogviewer.analysis import lamp_placing
from fogviewer.analysis.probe import Spot
from fogviewer.app.state.editor import Editor
from fogviewer.settings.camera import lens_of
from fogviewer.settings.lamp import MAX_LAMPS, Lamp

_MOONLESS_NIGHT = {"fog.lighting": "lit", "sun.elevation": -25, "moon.strength": 0, "sky.follow_sun": True}


def add(kind: str, editor: Editor, spot: Spot) -> str | None:
    """Gives its key."""
    key = _append(editor, [lamp_placing.placed(kind, spot.end, editor.frame)]) if editor.frame else None
    if key and not is_night(editor):
        editor.status.say("By day a lamp hardly shows. Click Make it night.")
    return key


def aim(key: str, editor: Editor, spot: Spot) -> str | None:
    if not (editor.frame and (lamp := _standing(editor, key))):
        return None
    point = editor.frame.lens.eye + 1e6 * spot.end if spot.sky else spot.end
    editor.set({f"{key}.{name}": value for name, value in lamp_placing.aimed(lamp, point, editor.frame).items()})
    return key


def set_out_row(key: str, spacing: float, editor: Editor, spot: Spot) -> str | None:
    if not (editor.frame and (lamp := _standing(editor, key))):
        return None
    room = max(MAX_LAMPS - len(editor.scene.lamps), 1)
    return _append(editor, lamp_placing.row(lamp, spot.end, spacing, editor.frame, room))


def copy(editor: Editor, key: str) -> str | None:
    """Of a lamp, a volume or a model. It lies a little to the right, and its key is given."""
    scene, name = editor.scene, key.partition(".")[0]
    item, count, lens = scene.get(key), len(scene.get(name)), lens_of(scene.camera, (1, 1))
    away = 1 if getattr(item, "carried", False) else math.dist(scene.terrain.stretch * item.position, lens.eye)
    position = np.round(item.position + 0.12 * away * lens.right, 2).tolist()
    editor.document.end_gesture()
    editor.set({f"{name}.{count}": item.model_dump() | {"position": position}})
    return f"{name}.{count}" if len(editor.scene.get(name)) > count else None


class Torch:
    """Put away, it leaves the scene, and so costs nothing. It comes back as it was."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self._last = editor, [lamp_placing.TORCH]

    @property
    def is_on(self) -> bool:
        return any(lamp.carried for lamp in self._editor.scene.lamps)

    def toggle(self) -> None:
        lamps = self._editor.scene.lamps
        if self.is_on:
            self._last = [lamp for lamp in lamps if lamp.carried]
            self._editor.document.end_gesture()
            self._editor.set({"lamps": [lamp for lamp in lamps if not lamp.carried]})
        else:
            _append(self._editor, self._last)


def is_night(editor: Editor) -> bool:
    return editor.scene.fog.lit and editor.scene.sun.elevation < -6


def make_night(editor: Editor) -> None:
    """The exposure and the tints that suited a day would not suit it."""
    editor.set(
        _MOONLESS_NIGHT | {"sun.shafts": False, "render.exposure": 0, "fog.tint": "#ffffff", "sun.tint": "#ffffff"}
    )


def _standing(editor: Editor, key: str) -> Lamp | None:
    """An undo may have taken it away while a tool for it was held."""
    lamps = editor.scene.lamps[int(key.partition(".")[2]) :]
    return lamps[0] if lamps and not lamps[0].carried else None


def _append(editor: Editor, lamps: list[Lamp]) -> str | None:
    first = len(editor.scene.lamps)
    if first + len(lamps) > MAX_LAMPS:
        editor.status.say(f"There can be {MAX_LAMPS} lamps. Remove one first.", warning=True)
        return None
    editor.document.end_gesture()
    editor.set({f"lamps.{first + at}": lamp for at, lamp in enumerate(lamps)})
    return f"lamps.{len(editor.scene.lamps) - 1}" if len(editor.scene.lamps) > first else None
