"""Keeping the window alive through a failure that nobody foresaw."""

import contextlib
import traceback
from collections.abc import Iterator
from contextlib import contextmanager

from imgui_bundle import imgui

from fogviewer import support
from fogviewer.app.studio import Studio
from fogviewer.app.ui.dialogs import Question, notice
from fogviewer.errors import FogviewerError


def report(studio: Studio, error: Exception) -> None:
    if isinstance(error, FogviewerError):
        studio.dialogs.append(notice(studio, str(error)))
        return
    with contextlib.suppress(Exception):  # The failure may lie in this very step.
        studio.recovery.keep(studio.document)
    text = f"Your work is still here. Save it before you go on.\n\n{support.record(error, studio.gpu.driver)}"
    studio.dialogs.append(Question(studio, "Something unforeseen went wrong", text, {"OK": None}))


def report_once(studio: Studio, error: Exception) -> None:
    """For drawing, which would fail in the same place in every frame."""
    place = tuple((frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__))
    if place not in studio.failed_places:
        studio.failed_places.add(place)
        studio.later(lambda: report(studio, error))


@contextmanager
def guarded(studio: Studio) -> Iterator[None]:
    """If these widgets fail, the rest of the window is still drawn."""
    io, state = imgui.get_io(), imgui.internal.ErrorRecoveryState()
    imgui.internal.error_recovery_store_state(state)
    try:
        yield
    except Exception as error:
        report_once(studio, error)
        io.config_error_recovery_enable_assert = io.config_error_recovery_enable_tooltip = False
        io.config_error_recovery_enable_debug_log = False
        imgui.internal.error_recovery_try_to_recover_state(state)
        io.config_error_recovery_enable_assert = True
