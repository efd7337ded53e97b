"""What the window is asking or telling, as values. One shows at a time, over everything else."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from fogviewer.app.state.outputs import Output, Outputs, RenderOptions
from fogviewer.errors import FogviewerError
from fogviewer.export import TARGETS, Export, Space, Subject, export
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays
from fogviewer.render.screen import Texture
from fogviewer.saving import listed
from fogviewer.terrain.reading import Progress

Choices = Mapping[str, Callable[[], object] | None]  # by button; the first is the usual answer

_LISTED = 2000  # entries of a folder


@dataclass(eq=False)
class Dialog:
    title: str


@dataclass(eq=False)
class Question(Dialog):
    text: str
    choices: Choices
    copyable: str = ""  # text for the clipboard, which gets a button of its own


class ControlsHelp(Dialog):
    pass


@dataclass(eq=False)
class Gallery(Dialog):
    shelves: dict[str, list[Path]]  # by title


@dataclass(eq=False)
class ExportPreview(Dialog):
    gpu: Gpu
    outputs: Outputs
    subject: Subject
    view: Rays
    target: str
    copied: bool = False
    export: Export | None = None  # once it has been worked out
    pictures: Texture | None = None  # the viewer's and the engine's, side by side
    cost: str = ""
    job: Output | None = None  # that is working it out, or saving it

    def __post_init__(self) -> None:
        self._progress: Progress = lambda _: None
        self.subject = replace(self.subject, progress=lambda done: self._progress(done))
        self.choose(self.target)

    def choose(self, target: str, space: Space | None = None, quality: str | None = None) -> None:
        def convert(progress: Progress) -> None:
            self._progress = progress
            self.export = made = export(self.gpu, self.subject, target, self.view)
            if made.nearness:
                both = np.hstack([made.nearness.ours, made.nearness.theirs])
                self.pictures = self.gpu.context.texture(both.shape[1::-1], 3, both.tobytes())
            self.cost = made.cost()

        self.cancel()
        if space or quality:
            self.subject = replace(
                self.subject, space=space or self.subject.space, quality=quality or self.subject.quality
            )
        self.target, self.copied, self.export, self.pictures, self.cost = target, False, None, None, ""
        self.job = self.outputs.run_first(f"Converting the fog for {TARGETS[target].title}", convert)

    def cancel(self) -> None:
        if self.job:
            self.outputs.drop(self.job)


@dataclass(eq=False)
class PathChoice(Dialog):
    """A path field with its folder listed under it. It needs no help from the desktop, which may have none."""

    folder: Path
    suffixes: tuple[str, ...]  # With none it chooses a folder.
    accept: Callable[[Path], object]
    name: str = ""  # It need not be valid Unicode until it is edited.
    saves: Callable[[Path], list[Path]] | None = None  # If it is for saving, the files that a path would write.
    options: RenderOptions | None = None
    edited: Callable[[Path], list[Path]] = lambda _: []  # those of them that a person changed or made
    accept_edited: Callable[[Path], object] | None = None  # takes the place of `accept`, once they may be replaced
    problem: str = ""
    wants_focus: bool = True
    system_dialog: Any = None
    entries: list[tuple[bool, str]] = field(default_factory=list)  # whether each is a file, and its name

    def __post_init__(self) -> None:
        self.go_to(self.folder)

    def go_to(self, folder: Path) -> None:
        self.folder, self.problem, self.wants_focus, self.entries = folder, "", True, []
        with contextlib.suppress(OSError):
            found = [(not path.is_dir(), path.name) for path in folder.iterdir() if not path.name.startswith(".")]
            wanted = [(file, name) for file, name in found if not file or name.lower().endswith(self.suffixes)]
            self.entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))[:_LISTED]

    def submit(self, dialogs: "Dialogs") -> None:
        self.wants_focus = True
        if dialogs.top is not self or not (text := self.name.strip().strip("\"'")):
            return
        try:
            path = self.folder / Path(text).expanduser()
            if self.suffixes and path.is_dir():
                self.name = ""
                self.go_to(path.resolve())
                return
            if self.saves and self.suffixes and path.suffix.lower() not in self.suffixes:
                path = path.with_name(path.name + self.suffixes[0])
            taken = [file.name for file in self.saves(path) if file.exists()] if self.saves else []
            edited = [file.name for file in self.edited(path)]
        except FogviewerError as error:
            self.problem = str(error)
        except (OSError, RuntimeError, ValueError) as error:
            self.problem = f"That is not a usable path: {getattr(error, 'strerror', error)}"
        else:
            finish = partial(self._finish, dialogs, path, (edited and self.accept_edited) or self.accept)
            if edited:
                text = f"Edited, or not written by fogviewer: {listed(edited)}. Replace, and lose that work?"
                dialogs.ask("Replace edited files?", text, {"Cancel": None, "Replace": finish})
            elif taken:
                dialogs.ask("Replace?", f"Replace {listed(taken, 5)}?", {"Replace": finish, "Cancel": None})
            else:
                finish()

    def _finish(self, dialogs: "Dialogs", path: Path, accept: Callable[[Path], object]) -> None:
        try:
            accept(path)
        except FogviewerError as error:
            self.problem = str(error)
        else:
            dialogs.close(self)


class Dialogs:
    def __init__(self) -> None:
        self._stack: list[Dialog] = []
        self.shown: Dialog | None = None  # in the last frame
        self.folder: Path | None = None  # of the last file that was opened

    @property
    def top(self) -> Dialog | None:
        return self._stack[-1] if self._stack else None

    @property
    def waiting(self) -> bool:
        """For the system's own file dialog, which sends no event when it is done."""
        return isinstance(self.top, PathChoice) and self.top.system_dialog is not None

    def open(self, dialog: Dialog) -> None:
        self._stack.append(dialog)

    def ask(self, title: str, text: str, choices: Choices) -> None:
        self.open(Question(title, text, choices))

    def close(self, dialog: Dialog) -> None:
        if dialog in self._stack:
            self._stack.remove(dialog)
        if isinstance(dialog, ExportPreview):
            dialog.cancel()
        if isinstance(dialog, PathChoice) and dialog.system_dialog:
            dialog.system_dialog.close()

    def close_all(self) -> None:
        while self.top:
            self.close(self.top)
