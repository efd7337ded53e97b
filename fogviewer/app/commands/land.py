"""Choosing the land and its image, and finding them when they have moved."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from fogviewer.analysis import framing, mapping
from fogviewer.app.commands import style
from fogviewer.app.state.app import AppState
from fogviewer.app.state.loader import Task, unless_cancelled
from fogviewer.app.state.reference import Reference
from fogviewer.errors import ImageryError, PhotographError
from fogviewer.scene import Scene
from fogviewer.settings.parameters import Terrain
from fogviewer.sky.reading import is_panorama
from fogviewer.terrain.land import Land, SunlitLand
from fogviewer.terrain.reading import Progress

_OFFER = "It is wide and low, and the Land page offers an exaggeration that shows it."


def open_terrain(app: AppState, files: Path | Sequence[Path] | None, photograph_too: bool = False) -> None:
    """Elevation files or, with none, generated land. The camera is fitted to it, and so is untouched fog."""
    terrain = framing.terrain_for(app.scene, files, {}, app.document.own)

    def fail(error: Exception) -> None:
        if not (photograph_too and isinstance(error, PhotographError) and isinstance(terrain.file, str)):
            unless_cancelled(error)
        elif isinstance(error, ImageryError) and app.scene.terrain.file:
            drape(app, Path(terrain.file))
        elif not isinstance(error, ImageryError) and is_panorama(Path(terrain.file)):
            style.open_sky(app, Path(terrain.file))
        else:
            open_reference(app, Path(terrain.file))
            app.status.say(f"{terrain.name} is a photograph, not heights, so it is shown as a reference.")

    _load(app, lambda: framing.terrain_for(app.scene, files, {}, app.document.own), fail)


def reread(app: AppState, changes: Mapping[str, Any]) -> None:
    """With other keys for reading the file. If it cannot be read so, the scene stays."""
    _load(app, lambda: Scene(terrain=app.scene.terrain).changed(changes).terrain, unless_cancelled)


def _load(app: AppState, wanted: Callable[[], Terrain], fail: Callable[[Exception], object]) -> None:
    def finish(land: Land) -> None:  # from the scene as it is now, so that edits made during the wait stay
        app.begin(framing.on_land(app.scene, wanted(), land, app.document.own))
        app.editor.fitting.offer_fit()
        if isinstance(terrain.file, str):
            app.thumbnails.opened(Path(terrain.file), app.scene)
        if land.elevation and (guesses := land.elevation.guesses(app.scene.terrain)):
            app.status.say(f"{terrain.name}: {next(iter(guesses.values()))} The panel shows each guess.", warning=True)
            app.panel.page = "Land"
        elif land.elevation:
            offer = [_OFFER] if mapping.offered_exaggeration(terrain, land.field) else []
            if notes := [*land.elevation.findings.notes, *offer]:
                app.status.say(" ".join([f"{terrain.name}:", *notes]))

    terrain = wanted()
    task = Task(f"Loading {terrain.name or 'generated land'}", finish, fail)
    app.loader.start(task, partial(app.loader.lands.land, terrain))


def drape(app: AppState, path: Path, bands: object = None) -> None:
    changes = {"terrain.image": str(path), "terrain.image_bands": bands}
    scene, lands = app.scene.changed(changes), app.loader.lands

    def work(progress: Progress) -> SunlitLand:
        return lands.sunlit(scene.model_copy(update={"models": ()}), progress)

    def finish(sunlit: SunlitLand) -> None:
        app.loader.look_again()
        app.editor.set(changes)
        said = sunlit.drape.findings.sentences if sunlit.drape and not isinstance(sunlit.drape, Exception) else ()
        app.status.say(" ".join([f"{path.name} is draped on the land.", *said]))

    app.loader.start(Task(f"Loading {path.name}", finish, unless_cancelled), work)


def open_reference(app: AppState, path: Path) -> None:
    app.use_reference(Reference.load(path))


def relink(app: AppState, path: Path) -> None:
    """For a list of tiles, any one of them will do: the rest are taken to be beside it."""
    files = app.scene.terrain.file
    app.loader.look_again()
    found = [path.with_name(Path(file).name) for file in files] if isinstance(files, tuple) else path
    was_folder = isinstance(files, str) and path.parent.name == Path(files).name
    app.editor.set({"terrain.file": path.parent if was_folder else found})
