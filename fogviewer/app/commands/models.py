"""Adding a model, and finding one that has moved."""

from functools import partial
from pathlib import Path

from fogviewer.analysis import staging
from fogviewer.app.state.app import AppState
from fogviewer.app.state.loader import Cancelled, Task
from fogviewer.models.mesh import Mesh


def open_model(app: AppState, path: Path) -> None:
    """The camera frames it, and untouched fog is fitted to it."""

    def fail(error: Exception) -> None:
        if not isinstance(error, Cancelled):
            raise error

    def finish(mesh: Mesh) -> None:  # from the scene as it is now, so that edits made during the wait stay
        own, scene = app.document.own, staging.with_model(app.scene, path, app.document.own)
        app.begin(staging.framed(scene, mesh, own, len(app.scene.models)))
        app.editor.offer_fit()
        app.thumbnails.opened(path, app.scene)
        app.status.say(" ".join([f"{path.name}: {mesh.triangles:,} triangles.", *staging.remarks(mesh, 1)]))
        if staging.remarks(mesh, 1):
            app.panel.page = "Land"

    file = staging.with_model(app.scene, path, ()).models[-1].file  # A full list is refused before any reading.
    app.loader.start(Task(f"Loading {path.name}", finish, fail), partial(app.loader.lands.meshes.read, file))


def relink(app: AppState, path: Path, lost: str) -> None:
    app.loader.look_again()
    lost_ones = (index for index, model in enumerate(app.scene.models) if model.file == lost)
    app.editor.set({f"models.{index}.file": str(path) for index in lost_ones})
