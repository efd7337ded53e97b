"""The system's own file dialog, which runs beside the window."""

import os
from pathlib import Path
from typing import Any

from imgui_bundle import portable_file_dialogs as native

from fogviewer import system
from fogviewer.app.ui.widgets import printable


class SystemDialog:
    def __init__(self, title: str, folder: Path, name: str, suffixes: tuple[str, ...], saving: bool) -> None:
        """With no suffixes it chooses a folder."""
        # Given a folder that is not there yet, it would fail, or take the whole path for a name.
        start = next((place for place in (folder, *folder.parents) if os.path.isdir(place)), folder)  # noqa: PTH112
        if saving and suffixes and system.current.dialog_takes_name:
            start /= Path(name).name
        # Where it starts with a name, a folder needs its closing separator so as not to be taken for one.
        text = printable(os.path.join(start, "") if os.path.isdir(start) else str(start))  # noqa: PTH112, PTH118
        filters = [", ".join(suffixes), " ".join(f"*{suffix}" for suffix in suffixes)]
        chooser: Any = native.save_file if saving else native.open_file
        self._dialog = chooser(title, text, filters) if suffixes else native.select_folder(title, text)

    def answer(self) -> str | None:
        """The path, or an empty one if nothing was chosen. None while it is open."""
        if not self._dialog.ready(0):
            return None
        found = self._dialog.result()
        return found if isinstance(found, str) else next(iter(found), "")

    def close(self) -> None:
        """Letting go of one that is open would wait until the user closed it."""
        if not self._dialog.ready(0):
            self._dialog.kill()
