"""Opening, saving and quitting."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from fogviewer import formats
from fogviewer.app.commands import land, models, style
from fogviewer.app.state.app import AppState
from fogviewer.app.state.dialogs import Choices, Gallery, PathChoice
from fogviewer.app.state.document import Source
from fogviewer.app.state.loader import Cancelled
from fogviewer.app.state.thumbnails import recent_files
from fogviewer.models import SUFFIXES as MODEL_SUFFIXES
from fogviewer.models.sources import holds_model
from fogviewer.scene import storage
from fogviewer.settings import linking
from fogviewer.sky import reading as sky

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
    app.thumbnails.opened(path, app.scene)
    app.take_thumbnail()
    app.status.say(f"Saved {path}")
    then()


def ask_for_file(app: AppState, title: str, suffixes: tuple[str, ...], use: Callable[[AppState, Path], None]) -> None:
    def opened(path: Path) -> None:
        use(app, path)
        app.dialogs.folder = path.parent

    # Not the folder of saved presets, which is hidden. The gallery has those.
    known = (path for path in recent_files() if path.parent != storage.user_folder())
    folder = app.dialogs.folder or next(known, Path("here").absolute()).parent
    app.dialogs.open(PathChoice(title, folder, suffixes, opened))


def show_gallery(app: AppState) -> None:
    yours = list(storage.saved_presets().values())
    recent = [path for path in recent_files() if path not in yours]
    shelves = {"Yours": yours, "Recent": recent, "Built in": list(storage.built_in_presets().values())}
    app.dialogs.open(Gallery("Presets", {title: paths for title, paths in shelves.items() if paths}))


def open_file(app: AppState, path: Path) -> None:
    """Whatever was chosen or dropped: a preset, a picture that holds one, a model, terrain, a sky or a photograph."""
    suffix = path.suffix.lower()
    if path.is_dir():
        land.open_terrain(app, path)
    elif suffix in (".json", "") or (suffix == ".png" and linking.embedded_text(path)):
        open_preset(app, path)
    elif suffix == ".hdr" or (suffix == ".exr" and sky.is_panorama(path)):
        style.open_sky(app, path)
    elif holds_model(path):
        models.open_model(app, path)
    else:
        land.open_terrain(app, path, photograph_too=True)


def open_files(app: AppState, paths: list[Path]) -> None:
    """Of several that were dropped together, a preset or a model comes first. Otherwise the tiles are joined."""
    tiles = [path for path in paths if formats.is_elevation(path) or path.is_dir()]
    scenes = [path for path in paths if path.suffix.lower() == ".json" or holds_model(path)]
    if tiles[1:] and not scenes:
        land.open_terrain(app, tiles)
    elif paths:
        open_file(app, (scenes or tiles or paths)[0])


def open_preset(app: AppState, path: Path) -> None:
    Source.of(path)  # A bad file is refused before anything is asked.

    def begin() -> None:
        source = Source.of(path)  # again, since the answer may have been to save over it
        app.begin(source.saved, source)
        app.thumbnails.opened(path, app.scene)

    _unless_unsaved(app, begin)


def offer_to_find_terrain(app: AppState, error: Exception) -> None:
    if not isinstance(error, Cancelled):
        text = f"{error}\n\nThe preset's fog and camera are kept. Generated land stands in until the file is found."
        find = partial(ask_for_file, app, "Find terrain", formats.ELEVATION, land.relink)
        app.dialogs.ask("The terrain cannot be loaded", text, {"Find the file": find, "Not now": None})


def offer_to_find(app: AppState, file: str, error: Exception) -> None:
    """A model, the land's image or the sky's."""
    use: Callable[[AppState, Path], None]
    if file == app.scene.terrain.image:
        what, suffixes, use = "image", tuple(formats.IMAGES), partial(land.drape, bands=app.scene.terrain.image_bands)
    elif file == app.scene.sky.image:
        what, suffixes, use = "sky", sky.SUFFIXES, style.open_sky
    else:
        what, suffixes, use = "model", MODEL_SUFFIXES, partial(models.relink, lost=file)
    text = f"{error}\n\nIts place is kept, and it is left out until the file is found."
    choices = {"Find the file": partial(ask_for_file, app, f"Find the {what}", suffixes, use), "Not now": None}
    app.dialogs.ask(f"{'A' if what == 'model' else 'The'} {what} cannot be loaded", text, choices)


def offer_recovery(app: AppState) -> None:
    if orphan := app.recovery.orphan():

        def restore() -> None:
            app.begin(orphan.scene, orphan.source)
            app.recovery.keep(app.document)
            orphan.discard()

        text = f"fogviewer stopped with unsaved changes to {orphan.source.name}."
        choices = {"Restore": restore, "Discard": orphan.discard, "Ask next time": None}
        app.dialogs.ask("Restore your work?", text, choices)
