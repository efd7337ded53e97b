"""Telling the person that something failed, and keeping their work if nobody foresaw it."""

import contextlib
import traceback

from fogviewer import support
from fogviewer.app.state.app import AppState
from fogviewer.errors import FogviewerError

_reported: set[object] = set()


def report(app: AppState, error: Exception) -> None:
    if isinstance(error, FogviewerError):
        app.dialogs.ask("That did not work", str(error), {"OK": None})
        return
    with contextlib.suppress(Exception):  # The failure may lie in this very step.
        app.recovery.keep(app.document)
    text = f"Your work is still here. Save it before you go on.\n\n{support.record(error, app.viewport.gpu.driver)}"
    app.dialogs.ask("Something unforeseen went wrong", text, {"OK": None})


def report_once(app: AppState, error: Exception) -> None:
    """For drawing, which would fail in the same place in every frame."""
    place = tuple((frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__))
    if place not in _reported:
        _reported.add(place)
        app.later(lambda: report(app, error))
