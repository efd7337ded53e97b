"""Editing the colour ramp."""

from collections.abc import Sequence

from fogviewer.analysis import ramps
from fogviewer.app.state.editor import Editor
from fogviewer.settings.parameters import MAX_STOPS, Fog, Stop


def add_stop(editor: Editor, distance: float) -> str | None:
    """Of the colour that is there already. Among bands it is a step, which starts a new band. Gives its key."""
    fog, distance = editor.scene.fog, ramps.rounded(distance)
    count = 2 if fog.ramp and ramps.is_banded(fog.stops) else 1
    if len(fog.ramp) + count > MAX_STOPS:
        most = f"{ramps.MAX_BANDS} bands" if count == 2 else f"{MAX_STOPS} stops"
        editor.status.say(f"A ramp can have {most}. Remove one first.", warning=True)
        return None
    stop = Stop(distance=distance, color=ramps.color_at(fog.stops, distance) if fog.ramp else fog.color)
    replace(editor, [*fog.ramp, *[stop] * count])
    return f"fog.ramp.{len(fog.ramp) + count - 1}"


def remove_stop(editor: Editor, key: str) -> str:
    """Among bands, its whole band goes. Gives the key of a stop that is left, if any is."""
    fog = editor.scene.fog
    order, own = _order(fog), _number(key)
    if ramps.is_banded(fog.stops):
        replace(editor, ramps.without_band(fog.stops, order.index(own)))
    else:
        replace(editor, fog.ramp[:own] + fog.ramp[own + 1 :])
    left = len(editor.scene.fog.ramp)
    return f"fog.ramp.{min(own, left - 1)}" if left else ""


def replace(editor: Editor, stops: Sequence[Stop]) -> None:
    editor.document.end_gesture()
    editor.set({"fog.ramp": stops})


def move_stop(editor: Editor, key: str, distance: float) -> None:
    """Among bands, its whole step moves."""
    fog, own = editor.scene.fog, _number(key)
    step = [at for at, stop in enumerate(fog.ramp) if stop.distance == fog.ramp[own].distance]
    editor.set({f"fog.ramp.{at}.distance": distance for at in (step if ramps.is_banded(fog.stops) else [own])})


def colors_of_band(editor: Editor, key: str) -> tuple[str, ...]:
    """The keys of the stops that make a flat band with this one, in a ramp that has hard steps."""
    fog, own = editor.scene.fog, _number(key)
    order, stop = _order(fog), fog.ramp[own]
    beside = order[max(order.index(own) - 1, 0) : order.index(own) + 2] if ramps.has_steps(fog.stops) else []
    same = (at for at in beside if fog.ramp[at].color == stop.color and fog.ramp[at].distance != stop.distance)
    return tuple(f"fog.ramp.{at}.color" for at in same)


def _number(key: str) -> int:
    return int(key.rpartition(".")[2])


def _order(fog: Fog) -> list[int]:
    """The stops' numbers, nearest first."""
    return sorted(range(len(fog.ramp)), key=lambda index: fog.ramp[index].distance)
