"""Taking things out: screenshots, pictures, films, and the fog for an engine."""

import itertools
import time
from dataclasses import replace
from functools import lru_cache, partial
from pathlib import Path

from fogviewer.analysis.matching import NEAR_ENOUGH, sky_to_show
from fogviewer.analysis.picking import nearest_picked
from fogviewer.app.state.app import AppState
from fogviewer.app.state.dialogs import ExportPreview, PathChoice
from fogviewer.app.state.outputs import RenderOptions
from fogviewer.app.state.pausing import pausable
from fogviewer.app.state.viewport import Comparison
from fogviewer.errors import FogviewerError
from fogviewer.export import TARGETS, Export, Subject, converted
from fogviewer.files import USER
from fogviewer.output import film, stills
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import checked_size
from fogviewer.render.renderer import Renderer
from fogviewer.render.sampling import REFINED_SAMPLES
from fogviewer.scene import Scene
from fogviewer.scene.scene import LOOK_KEYS
from fogviewer.terrain.reading import Progress


def _folder() -> Path:
    return USER.user_pictures_path / "fogviewer"


def _frame(app: AppState) -> Frame:
    sunlit, frame = app.loader.sunlit(app.scene), app.viewport.frame
    if not (sunlit and frame) or app.loader.lacks(app.scene):
        raise FogviewerError("The land is not loaded yet.")
    frame = replace(frame, scene=app.scene, sunlit=sunlit)
    if len(frame.models) < len(app.scene.models):
        raise FogviewerError("A model is not loaded. Find it or remove it, on the Land page.")
    if app.scene.sky.image and not frame.sky:
        raise FogviewerError("The sky's picture is not loaded. Find it or remove it, on the Light page.")
    return frame


def screenshot(app: AppState) -> None:
    """It waits its turn behind other jobs, and takes the first name that is free then."""
    stem, frame = f"{app.document.source.name} {time.strftime('%Y-%m-%d %H.%M.%S')}", _frame(app)

    def job() -> stills.Job:
        names = (f"{stem} ({number}).png" if number > 1 else f"{stem}.png" for number in itertools.count(1))
        path = next(path for name in names if not (path := _folder() / name).exists())
        yield from app.outputs.job(
            path, lambda renderer: stills.write_still(renderer, frame, REFINED_SAMPLES, path, ours=lambda _: False)
        )

    app.outputs.add("Writing a screenshot", job())


def ask_to_render(app: AppState, options: RenderOptions) -> None:
    def seconds() -> float | None:
        return None if options.plays and len(app.scene.timeline) > 1 else options.seconds

    def files(path: Path) -> list[Path]:
        return film.film_files(path, film.frame_count(app.scene, seconds(), options.fps)) if options.moving else [path]

    def edited(path: Path) -> list[Path]:
        return film.edited_frames(path, len(files(path))) if options.moving else []

    def start(path: Path, replace_edited: bool = False) -> None:
        frame = replace(_frame(app), size=checked_size(options.size))

        def write(renderer: Renderer) -> stills.Job:
            if options.moving:
                return film.write_film(renderer, frame, options.samples, path, seconds(), options.fps, replace_edited)
            return stills.write_still(renderer, frame, options.samples, path)

        next(job := app.outputs.job(path, write))  # Bad names and sizes fail here, while their dialog is still open.
        app.outputs.add(f"Writing {path.name}", job)

    app.outputs.check_idle()
    suffixes = (".mp4",) * options.moving + stills.SUFFIXES
    title, name = "Save a film" if options.moving else "Save a picture", app.document.source.name + suffixes[0]
    replacing = partial(start, replace_edited=True)
    app.dialogs.open(PathChoice(title, _folder(), suffixes, start, name, files, options, edited, replacing))


def make_picked(app: AppState) -> None:
    lit, frame = app.scene, _frame(app)

    def search(progress: Progress) -> None:
        nearest = nearest_picked(Renderer(app.viewport.gpu), frame, progress)
        # Only what it found is taken, so that edits made during the wait stay.
        found = {key: value for key in LOOK_KEYS if (value := nearest.scene.get(key)) != lit.get(key)}
        app.document.edit(app.scene.changed(found))
        app.compare(Comparison.held(lit, ("Lit", "Picked")))
        app.status.say(
            f"This is the nearest picked look, {nearest.error:.0f} levels of 255 from the lit one on average."
        )

    app.outputs.run_first("Finding the nearest picked look", search)


def match_sky(app: AppState, key: str, wanted: str) -> None:
    """So that the picture shows that colour, and not only the sky behind the fog."""
    frame = _frame(app)

    def search(_: Progress) -> None:
        colors, miss = sky_to_show(Renderer(app.viewport.gpu), frame, key, wanted)
        app.editor.set({**colors, "sky.follow_sun": False})
        if miss > NEAR_ENOUGH:
            app.status.say(f"Fog, haze, glow or clouds keep the sky {miss:.0f} levels from that colour.")

    app.outputs.run_first("Matching the sky", search)


def preview_export(app: AppState) -> None:
    if not (frame := app.viewport.frame):
        raise FogviewerError("The land is not loaded yet.")
    name = app.document.source.name.encode(errors="replace").decode()
    subject = Subject.of(
        name,
        Renderer(app.viewport.gpu),
        replace(frame, scene=app.scene) if app.loader.lacks(app.scene) else _frame(app),
        app.outputs.export_space,
        app.outputs.export_quality,
    )
    view = app.viewport.rays(frame)
    app.dialogs.open(
        ExportPreview("Export the fog", app.viewport.gpu, app.outputs, subject, view, app.outputs.export_target)
    )


def ask_to_export(app: AppState, preview: ExportPreview, made: Export) -> None:
    def save(folder: Path, replace_edited: bool = False) -> None:
        def write(progress: Progress) -> None:
            made.save(folder, replace_edited, progress)
            app.status.say(f"Exported to {folder}")

        next(job := pausable(write, 0.0), None)  # A folder that will not do fails here, while its dialog is still open.
        app.dialogs.close(preview)
        app.outputs.add("Drawing the export's pictures", job, awaited=True)

    def files(folder: Path) -> list[Path]:
        return [folder / name for name in made.names]

    name, replacing = f"{preview.subject.name}-{preview.target}", partial(save, replace_edited=True)
    app.dialogs.open(
        PathChoice("Export to a folder", Path.cwd(), (), save, name, files, None, made.edited_in, replacing)
    )


def compare_export(app: AppState, preview: ExportPreview) -> None:
    title, subject = TARGETS[preview.target].title, preview.subject
    # Finding a lit look's colours takes too long to follow edits.
    picked = subject.picked.scene if TARGETS[preview.target].holds else None

    @lru_cache(1)
    def fitted(scene: Scene) -> Scene:
        scene = scene.with_look(picked) if picked and scene.fog.lit else scene
        # Only the fog of now is wanted, and no files, so no land is shaded for a moved sun or for a moment.
        scene = scene.changed({"timeline": []})
        drawing = subject.drawing and (subject.drawing[0], replace(subject.drawing[1], scene=scene))
        return converted(
            preview.gpu, replace(subject, scene=scene, drawing=drawing), preview.target, preview.view
        ).as_drawn

    def theirs(scene: Scene) -> Scene:
        """It stays fitted to the view that it was exported for."""
        exported = scene.model_copy(update={"camera": subject.scene.camera, "time": subject.scene.time})
        return fitted(exported).with_camera(scene.camera)

    hint = f"On the left, the fog as {title} will draw it."
    app.compare(Comparison(theirs, lambda _: (title, "fogviewer"), hint))
