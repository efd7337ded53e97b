"""Editing the colour ramp."""

from collections.abc import Sequence

from fogviewer.analysis import ramps
from fogviewer.app.state.editor import Editor
from fogviewer.settings.parameters import MAX_STOPS, Stop


def add_stop(editor: Editor, distance: float) -> str | None:
    """Of the colour that is there already. Gives its key."""
    fog, distance = editor.scene.fog, ramps.rounded(distance)
    if len(fog.ramp) == MAX_STOPS:
        editor.status.say(f"A ramp can have {MAX_STOPS} stops. Remove one first.", warning=True)
        return None
    key, color = f"fog.ramp.{len(fog.ramp)}", ramps.color_at(fog.stops, distance) if fog.ramp else fog.color
    editor.set({key: Stop(distance=distance, color=color)})
    return key


def replace(editor: Editor, stops: Sequence[Stop]) -> None:
    editor.document.end_gesture()
    editor.set({"fog.ramp": stops})


def colors_of_band(editor: Editor, key: str) -> tuple[str, ...]:
    """The keys of the stops that make a flat band with this one, in a ramp that has hard steps."""
    fog, own = editor.scene.fog, int(key.rpartition(".")[2])
    order = sorted(range(len(fog.ramp)), key=lambda index: fog.ramp[index].distance)
    beside = order[max(order.index(own) - 1, 0) : order.index(own) + 2] if ramps.has_steps(fog.stops) else []
    return tuple(f"fog.ramp.{at}.color" for at in beside if fog.ramp[at].color == fog.ramp[own].color)
