"""Adding a model, correcting how it is read, and finding one that has moved."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from fogviewer.analysis import props, staging
from fogviewer.app.state.app import AppState
from fogviewer.app.state.loader import Cancelled, Task
from fogviewer.models.mesh import Mesh
from fogviewer.models.placed import Placed
from fogviewer.scene import Scene


def open_model(app: AppState, path: Path) -> None:
    """A prop lands in front of a person on foot. Otherwise the camera frames it, and untouched fog is fitted to it."""

    def fail(error: Exception) -> None:
        if not isinstance(error, Cancelled):
            raise error

    def finish(mesh: Mesh) -> None:  # from the scene as it is now, so that edits made during the wait stay
        own, index = app.document.own, len(app.scene.models)
        if placed := _with_prop_in_front(app, app.scene.changed({f"models.{index}.file": str(path)}), mesh, index):
            app.document.edit(placed)
            app.loader.look_again()
        else:
            app.begin(staging.framed(staging.with_model(app.scene, path, own), mesh, own, index))
            app.editor.fitting.offer_fit()
        app.thumbnails.opened(path, app.scene)
        remarks = staging.remarks(Placed(mesh, app.scene.models[index], app.scene.terrain))
        app.status.say(" ".join([f"{path.name}: {mesh.triangles:,} triangles.", *remarks, *staging.omissions(mesh)]))
        if remarks:
            app.panel.page = "Land"

    file = staging.with_model(app.scene, path, ()).models[-1].file  # A full list is refused before any reading.
    app.loader.start(
        Task(f"Loading {path.name}", lambda mesh: app.later(partial(finish, mesh)), fail),
        partial(app.loader.lands.meshes.read, file),
    )


def reinterpret(app: AppState, mesh: Mesh, index: int, changes: Mapping[str, Any]) -> None:
    """With another scale or up axis, it is placed or framed again, as if it had just been opened."""
    own, scene = app.document.own, app.scene.changed({f"models.{index}.{key}": one for key, one in changes.items()})
    if (index or scene.terrain.visible) and (placed := _with_prop_in_front(app, scene, mesh, index)):
        app.document.edit(placed)
    else:
        app.document.edit(staging.framed(scene, mesh, own, index), places_camera=True, own=own)


def _with_prop_in_front(app: AppState, scene: Scene, mesh: Mesh, index: int) -> Scene | None:
    model, frame = Placed(mesh, scene.models[index], scene.terrain), app.viewport.frame
    if not (frame and app.editor.walker.first_person and props.is_prop(model)):
        return None
    others = replace(frame, scene=scene.model_copy(update={"models": scene.models[:index] + scene.models[index + 1 :]}))
    spot = app.viewport.spot(others, 0.5, 0.5)
    position = props.in_front(model, others, None if spot.sky else spot.end)
    return scene.changed({f"models.{index}.position": position}) if position else None


def relink(app: AppState, path: Path, lost: str) -> None:
    app.loader.look_again()
    lost_ones = (index for index, model in enumerate(app.scene.models) if model.file == lost)
    app.editor.set({f"models.{index}.file": str(path) for index in lost_ones})
