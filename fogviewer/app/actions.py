"""Opening, saving and writing: the commands that can fail, take time, or need to ask first."""

import itertools
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from fogviewer.analysis.framing import FITTED_KEYS, fitted, has_own_fog, rescaled, with_fitted_fog, with_terrain
from fogviewer.analysis.request import own_keys
from fogviewer.app import reference
from fogviewer.app.document import Source
from fogviewer.app.studio import Output, Studio
from fogviewer.app.supply import Cancelled, Task
from fogviewer.app.ui.dialogs import Choices, PathDialog, Question
from fogviewer.errors import FogviewerError, PhotographError
from fogviewer.files import USER
from fogviewer.output.stills import Job, write_still
from fogviewer.render.frame import REFINED_SAMPLES, Frame
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene, storage
from fogviewer.scene.parameters import LN_100
from fogviewer.scene.scene import LOOK_KEYS
from fogviewer.terrain import reading
from fogviewer.terrain.land import Land


def unless_unsaved(studio: Studio, proceed: Callable[[], object]) -> None:
    if not studio.document.unsaved:
        proceed()
        return
    choices: Choices = {"Save": partial(save, studio, proceed), "Discard": proceed, "Cancel": None}
    studio.dialogs.append(
        Question(studio, "Unsaved changes", f"Save your changes to {studio.document.source.name}?", choices)
    )


def leave(studio: Studio) -> None:
    def stop() -> None:
        studio.quitting = True

    studio.dialogs.clear()
    if studio.output:
        choices = {"Keep writing": None, "Cancel it and quit": partial(unless_unsaved, studio, stop)}
        studio.dialogs.append(Question(studio, "Still writing", f"{studio.output.label} is not finished.", choices))
    else:
        unless_unsaved(studio, stop)


def save(studio: Studio, then: Callable[[], object] = lambda: None) -> None:
    source = studio.document.source
    if not source.path:
        save_as(studio, then)
    elif source.changed_on_disk:
        text = f"{source.path.name} has changed on disk since it was opened here. Saving over it loses those changes."
        choices: Choices = {
            "Save as...": partial(save_as, studio, then, f"{source.name}-2.json"),
            "Save over it": partial(_save_to, studio, then, source.path),
            "Cancel": None,
        }
        studio.dialogs.append(Question(studio, "Changed on disk", text, choices))
    else:
        _save_to(studio, then, source.path)


def save_as(studio: Studio, then: Callable[[], object] = lambda: None, name: str = "") -> None:
    source = studio.document.source
    start = source.path or storage.user_folder() / f"my-{source.name}.json"
    start = start.with_name(name or start.name)
    studio.dialogs.append(PathDialog(studio, "Save preset", start, (".json",), partial(_save_to, studio, then), "Save"))


def _save_to(studio: Studio, then: Callable[[], object], path: Path) -> None:
    studio.document.save(path)
    studio.say(f"Saved {path}")
    then()


def ask_for_file(studio: Studio, title: str, suffixes: tuple[str, ...], use: Callable[[Studio, Path], None]) -> None:
    def opened(path: Path) -> None:
        use(studio, path)
        studio.folder = path.parent

    preset = studio.document.source.path if ".json" in suffixes else None
    folder = studio.folder or (preset or Path(studio.scene.terrain.file or "here").absolute()).parent
    studio.dialogs.append(PathDialog(studio, title, folder, suffixes, opened))


def open_file(studio: Studio, path: Path) -> None:
    """Whatever was chosen or dropped: a preset, a picture with a scene in it, terrain, or a photograph."""
    suffix = path.suffix.lower()
    if suffix in (".json", "") or (suffix == ".png" and storage.embedded_text(path)):
        open_preset(studio, path)
    else:
        open_terrain(studio, path, photograph_too=True)


def open_preset(studio: Studio, path: Path) -> None:
    Source.of(path)  # A bad file is refused before anything is asked.

    def begin() -> None:
        source = Source.of(path)  # again, since the answer may have been to save over it
        _begin(studio, source.saved, source)

    unless_unsaved(studio, begin)


def apply_look(studio: Studio, path: Path) -> None:
    own = studio.document.own - LOOK_KEYS | own_keys(path) & LOOK_KEYS
    studio.document.edit(studio.scene.with_look(Scene.load(path)), own=own)


def _begin(studio: Studio, scene: Scene, source: Source | None = None) -> None:
    studio.document.replace(scene, source)
    studio.supply.look_again()
    studio.stage.awaiting_land, studio.probed, studio.probe_pinned, studio.message = True, None, False, ""


def open_terrain(studio: Studio, path: Path | None, photograph_too: bool = False) -> None:
    """An elevation file or, with no path, generated land. The camera is fitted to it, and so is untouched fog."""

    def fail(error: Exception) -> None:
        if path and photograph_too and isinstance(error, PhotographError):
            open_reference(studio, path)
            studio.say(f"{path.name} is a photograph, not heights, so it is shown as a reference.")
        elif not isinstance(error, Cancelled):
            raise error

    def finish(land: Land) -> None:  # from the scene as it is now, so that edits made during the wait stay
        own = studio.document.own
        _begin(studio, fitted(with_terrain(studio.scene, path, own), land.field, own))
        if has_own_fog(own):
            studio.offer_fit()
        if path and land.elevation:
            studio.say(" ".join([f"{path.name}:", *land.elevation.remarks(studio.scene.terrain)]))
            if land.elevation.scale(studio.scene.terrain).assumed:
                studio.unfold = "Land"

    work = partial(studio.supply.lands.land, with_terrain(studio.scene, path, studio.document.own).terrain)
    studio.supply.start(Task(f"Loading {path.name if path else 'generated land'}", finish, fail), work)


def fit_fog_to_land(studio: Studio) -> None:
    if frame := studio.stage.frame:
        studio.document.edit(with_fitted_fog(studio.scene, frame.field), own=studio.document.own - FITTED_KEYS)


def offer_to_find_terrain(studio: Studio, error: Exception) -> None:
    def relink(studio: Studio, path: Path) -> None:
        studio.supply.look_again()
        studio.edit({"terrain.file": str(path)})

    if not isinstance(error, Cancelled):
        text = f"{error}\n\nThe preset's fog and camera are kept. Generated land stands in until the file is found."
        choices = {
            "Find the file": partial(ask_for_file, studio, "Find terrain", reading.SUFFIXES, relink),
            "Not now": None,
        }
        studio.dialogs.append(Question(studio, "The terrain cannot be loaded", text, choices))


def offer_recovery(studio: Studio) -> None:
    if orphan := studio.recovery.orphan():

        def restore() -> None:
            _begin(studio, orphan.scene, orphan.source)
            studio.recovery.keep(studio.document)
            orphan.discard()

        text = f"fogviewer stopped with unsaved changes to {orphan.source.name}."
        choices = {"Restore": restore, "Discard": orphan.discard, "Ask next time": None}
        studio.dialogs.append(Question(studio, "Restore your work?", text, choices))


def open_reference(studio: Studio, path: Path) -> None:
    picture = reference.Reference.load(path)
    studio.compare(None)
    studio.reference = picture
    studio.reference_canvas.hold(picture.pixels)


def flood(studio: Studio, top: float) -> None:
    """A sea of fog whose soft top ends at this height."""
    fog, frame = studio.scene.fog, studio.stage.frame
    if not frame:
        return
    lowest, highest = frame.elevations
    softness = max(round(0.05 * (highest - lowest)), 1)
    if fog.constant_below_base and fog.height < 3 * softness:  # It is a sea already, and keeps its look.
        studio.edit({"fog.base_height": top - fog.height})
    else:
        sea = {"fog.base_height": top - softness, "fog.falloff": LN_100 / softness, "fog.constant_below_base": True}
        studio.edit(sea if "fog.density" in studio.document.own else sea | {"fog.visibility": 4 * softness})


def exaggerate(studio: Studio, factor: float) -> None:
    """The camera rises with the land, so that the view keeps its subject."""
    scene = studio.scene
    stretched = scene.changed({"terrain.exaggeration": factor})
    stretch = np.array([1, factor / scene.terrain.exaggeration, 1])
    moved = {"camera.position": scene.camera.position * stretch, "camera.target": scene.camera.target * stretch}
    studio.document.edit(stretched.changed(moved), gesture="exaggeration", pins=(), places_camera=True)


def rescale(studio: Studio, key: str, value: float) -> None:
    """Gives a file its true size. The camera and untouched fog keep their places on the land."""
    scene, frame = studio.scene, studio.stage.frame
    if not (frame and (elevation := frame.sunlit.land.elevation)):
        return
    old = elevation.scale(scene.terrain)
    moved, own = scene.changed({f"terrain.{key}": value}), studio.document.own
    moved = rescaled(moved, old, elevation.scale(moved.terrain), own)
    studio.document.edit(moved, gesture=key, pins=(), places_camera=True, own=own)
    if has_own_fog(own):
        studio.offer_fit()


def check_not_writing(studio: Studio) -> None:
    if studio.output:
        raise FogviewerError(f"{studio.output.label} is not finished; wait for it, or cancel it.")


def start_output(studio: Studio, path: Path, write: Callable[[Renderer, Frame], Job]) -> None:
    check_not_writing(studio)
    job = _job(studio, _frame_to_write(studio), path, write)
    next(job)  # Bad names and sizes fail here, while their dialog is still open.
    studio.outputs.append(Output(f"Writing {path.name}", job))


def _frame_to_write(studio: Studio) -> Frame:
    sunlit, frame = studio.supply.sunlit(studio.scene), studio.stage.frame
    if not (sunlit and frame) or studio.terrain_is_missing:
        raise FogviewerError("The land is not loaded yet.")
    return replace(frame, scene=studio.scene, sunlit=sunlit)


def _job(studio: Studio, frame: Frame, path: Path, write: Callable[[Renderer, Frame], Job]) -> Job:
    """It has a renderer and a scene of its own, so editing can go on."""
    renderer = Renderer(studio.gpu)
    try:
        yield from write(renderer, frame)
    finally:
        renderer.release()
    studio.say(f"Saved {path}")


def cancel_output(studio: Studio) -> None:
    while studio.outputs:
        studio.outputs.pop().job.close()
        studio.say("Cancelled; nothing more was written.")


def screenshot(studio: Studio) -> None:
    """It waits its turn behind other jobs, and takes the first name that is free then."""
    stem, frame = f"{studio.document.source.name} {time.strftime('%Y-%m-%d %H.%M.%S')}", _frame_to_write(studio)

    def job() -> Job:
        names = (f"{stem} ({number}).png" if number > 1 else f"{stem}.png" for number in itertools.count(1))
        path = next(path for name in names if not (path := USER.user_pictures_path / "fogviewer" / name).exists())
        write = partial(write_still, samples=REFINED_SAMPLES, path=path, ours=lambda _: False)
        yield from _job(studio, frame, path, write)

    studio.outputs.append(Output("Writing a screenshot", job()))
