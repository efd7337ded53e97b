"""Opening, saving and quitting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fogviewer.analysis.framing import fitted, with_terrain
from fogviewer.app.commands import models
from fogviewer.app.state.app import AppState
from fogviewer.app.state.dialogs import Choices, PathChoice
from fogviewer.app.state.document import Source
from fogviewer.app.state.loader import Cancelled, Task
from fogviewer.app.state.reference import Reference
from fogviewer.errors import PhotographError
from fogviewer.models import SUFFIXES as MODEL_SUFFIXES
from fogviewer.scene import storage
from fogviewer.terrain import reading
from fogviewer.terrain.land import Land

Then = Callable[[], object]


def _unless_unsaved(app: AppState, proceed: Then) -> None:
    if app.document.unsaved:
        choices: Choices = {"Save": partial(save, app, proceed), "Discard": proceed, "Cancel": None}
        app.dialogs.ask("Unsaved changes", f"Save your changes to {app.document.source.name}?", choices)
    else:
        proceed()


def leave(app: AppState) -> None:
    stop = partial(_unless_unsaved, app, partial(setattr, app, "quitting", True))
    app.dialogs.close_all()
    if output := app.outputs.current:
        choices = {"Keep writing": None, "Cancel it and quit": stop}
        app.dialogs.ask("Still writing", f"{output.label} is not finished.", choices)
    else:
        stop()


def save(app: AppState, then: Then = lambda: None) -> None:
    source = app.document.source
    if not source.path:
        save_as(app, then)
    elif source.changed_on_disk:
        text = f"{source.path.name} has changed on disk since it was opened here. Saving over it loses those changes."
        choices: Choices = {
            "Save as...": partial(save_as, app, then, f"{source.name}-2.json"),
            "Save over it": partial(_save_to, app, then, source.path),
            "Cancel": None,
        }
        app.dialogs.ask("Changed on disk", text, choices)
    else:
        _save_to(app, then, source.path)


def save_as(app: AppState, then: Then = lambda: None, name: str = "") -> None:
    source, accept = app.document.source, partial(_save_to, app, then)
    start = source.path or storage.user_folder() / f"my-{source.name}.json"
    app.dialogs.open(
        PathChoice("Save preset", start.parent, (".json",), accept, name or start.name, lambda path: [path])
    )


def _save_to(app: AppState, then: Then, path: Path) -> None:
    app.document.save(path)
    app.status.say(f"Saved {path}")
    then()


def ask_for_file(app: AppState, title: str, suffixes: tuple[str, ...], use: Callable[[AppState, Path], None]) -> None:
    def opened(path: Path) -> None:
        use(app, path)
        app.dialogs.folder = path.parent

    preset = app.document.source.path if ".json" in suffixes else None
    folder = app.dialogs.folder or (preset or Path(app.scene.terrain.file or "here").absolute()).parent
    app.dialogs.open(PathChoice(title, folder, suffixes, opened))


def open_file(app: AppState, path: Path) -> None:
    """Whatever was chosen or dropped: a preset, a picture with a scene in it, a model, terrain, or a photograph."""
    suffix = path.suffix.lower()
    if suffix in (".json", "") or (suffix == ".png" and storage.embedded_text(path)):
        open_preset(app, path)
    elif suffix in MODEL_SUFFIXES:
        models.open_model(app, path)
    else:
        open_terrain(app, path, photograph_too=True)


def open_preset(app: AppState, path: Path) -> None:
    Source.of(path)  # A bad file is refused before anything is asked.

    def begin() -> None:
        source = Source.of(path)  # again, since the answer may have been to save over it
        app.begin(source.saved, source)

    _unless_unsaved(app, begin)


def open_terrain(app: AppState, path: Path | None, photograph_too: bool = False) -> None:
    """An elevation file or, with no path, generated land. The camera is fitted to it, and so is untouched fog."""

    def fail(error: Exception) -> None:
        if path and photograph_too and isinstance(error, PhotographError):
            open_reference(app, path)
            app.status.say(f"{path.name} is a photograph, not heights, so it is shown as a reference.")
        elif not isinstance(error, Cancelled):
            raise error

    def finish(land: Land) -> None:  # from the scene as it is now, so that edits made during the wait stay
        own = app.document.own
        app.begin(fitted(with_terrain(app.scene, path, own), land.field, own))
        app.editor.offer_fit()
        if path and land.elevation:
            app.status.say(" ".join([f"{path.name}:", *land.elevation.remarks(app.scene.terrain)]))
            app.panel.unfold = "Land and models" if land.elevation.scale(app.scene.terrain).assumed else ""

    work = partial(app.loader.lands.land, with_terrain(app.scene, path, app.document.own).terrain)
    app.loader.start(Task(f"Loading {path.name if path else 'generated land'}", finish, fail), work)


def open_reference(app: AppState, path: Path) -> None:
    app.viewport.show_reference(Reference.load(path))


def offer_to_find_terrain(app: AppState, error: Exception) -> None:
    def relink(app: AppState, path: Path) -> None:
        app.loader.look_again()
        app.editor.set({"terrain.file": str(path)})

    if not isinstance(error, Cancelled):
        text = f"{error}\n\nThe preset's fog and camera are kept. Generated land stands in until the file is found."
        find = partial(ask_for_file, app, "Find terrain", reading.SUFFIXES, relink)
        app.dialogs.ask("The terrain cannot be loaded", text, {"Find the file": find, "Not now": None})


def offer_to_find_model(app: AppState, file: str, error: Exception) -> None:
    find = partial(ask_for_file, app, "Find the model", MODEL_SUFFIXES, partial(models.relink, lost=file))
    text = f"{error}\n\nIts place is kept, and it is left out until the file is found."
    app.dialogs.ask("A model cannot be loaded", text, {"Find the file": find, "Not now": None})


def offer_recovery(app: AppState) -> None:
    if orphan := app.recovery.orphan():

        def restore() -> None:
            app.begin(orphan.scene, orphan.source)
            app.recovery.keep(app.document)
            orphan.discard()

        text = f"fogviewer stopped with unsaved changes to {orphan.source.name}."
        choices = {"Restore": restore, "Discard": orphan.discard, "Ask next time": None}
        app.dialogs.ask("Restore your work?", text, choices)
