"""The panel's rows for the camera, and for ways of looking at the fog."""

from fogviewer.app.commands import catalogue
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, place_panel, widgets
from fogviewer.app.ui.controls import Rows


def draw(app: AppState, rows: Rows) -> None:
    rows.heading("Camera")
    rows.lengths("Eye", "camera.position")
    rows.lengths("Looking at", "camera.target")
    place_panel.eye_and_target(app, rows)
    rows.number("Field of view", "camera.fov", (5, 120))
    controls.commands(app, {"Stand at a click": catalogue.STAND, "Figures for scale": catalogue.FIGURES})
    rows.heading("Moments and films")
    controls.commands(app, {"Keep this moment": catalogue.KEEP_MOMENT, "Save a film": catalogue.FILM})
    rows.heading("Compare")
    controls.commands(app, {"With a photograph": catalogue.REFERENCE, "With no fog": catalogue.COMPARE_CLEAR})
    if widgets.folded("For graphics programmers"):
        rows.choice("Pipeline", "render.pipeline")
        rows.number("Mesh error", "render.mesh_error", (0, 16))
