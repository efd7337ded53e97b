"""The panel's rows for levels and props."""

from functools import partial
from pathlib import Path

import numpy as np
from imgui_bundle import imgui

from fogviewer.analysis import props, staging
from fogviewer.app.commands import files, models
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import theme, widgets
from fogviewer.app.ui.controls import Rows
from fogviewer.app.ui.quantities import TIMES, shown
from fogviewer.models import SUFFIXES
from fogviewer.models.mesh import Mesh
from fogviewer.models.placed import Placed


def draw(app: AppState, rows: Rows) -> None:
    app.panel.showing.add("models")
    scene, frame = app.scene, app.viewport.frame
    if imgui.button("Add a model: glTF, GLB or OBJ", (-1, 0)):
        files.ask_for_file(app, "Add a model", SUFFIXES, models.open_model)
    for index, model in enumerate(scene.models):
        key, found = f"models.{index}", frame and frame.sunlit.meshes.get(model.file)
        imgui.push_id(key)
        if imgui.selectable(widgets.label(f"M{index + 1}  {Path(model.file).name}"), app.hand.chosen == key)[0]:
            app.hand.chosen = "" if app.hand.chosen == key else key
        widgets.tip("Choose it, to move, turn, scale or remove it")
        if isinstance(found, Mesh):
            _remarks(app, Placed(found, model, scene.terrain), index)
        elif not app.loader.tasks and imgui.button("It is not loaded. Find the file", (-1, 0)):
            files.ask_for_file(app, "Find the model", SUFFIXES, partial(models.relink, lost=model.file))
        imgui.pop_id()
        if app.hand.chosen == key:
            _placing(app, rows, key, found if isinstance(found, Mesh) else None)
    if scene.models or not scene.terrain.visible:
        rows.switch("Show the land", "terrain.visible")


def _remarks(app: AppState, model: Placed, index: int) -> None:
    for remark in staging.remarks(model):
        widgets.wrapped(remark, theme.WARM)
    if model.model.up == "y" and model.mesh.seems_z_up and imgui.button("Take Z as up", (-1, 0)):
        app.later(partial(models.reinterpret, app, model.as_read, index, {"up": "z"}))
    if model.mesh.seems_in_centimetres(model.model.scale) and imgui.button("Take it as centimetres", (-1, 0)):
        app.later(partial(models.reinterpret, app, model.as_read, index, {"scale": 0.01}))


def _placing(app: AppState, rows: Rows, key: str, mesh: Mesh | None) -> None:
    rows.lengths("Position", f"{key}.position")
    rows.number("Heading", f"{key}.heading", (0, 360))
    rows.number("Scale", f"{key}.scale", (0.001, 100), unit=TIMES)
    rows.choice("Up axis", f"{key}.up")
    if mesh and (mesh.lights or mesh.glows):
        rows.switch("Its lights", f"{key}.lights")
    if not (mesh and (frame := app.viewport.frame)):
        return
    model = Placed(mesh, app.scene.get(key), app.scene.terrain)
    sides = (shown(float(f"{side:.3g}")) for side in model.model.scale * np.ptp(model.mesh.bounds, axis=0))
    size = f"{f' {TIMES} '.join(sides)} m, {mesh.triangles:,} triangles."
    widgets.wrapped(" ".join([size, *staging.omissions(mesh)]), theme.DIM)
    position = props.set_down(frame.models.index(model), frame) if model in frame.models else None
    if position and imgui.button("Set it down", (-1, 0)):
        app.editor.set({f"{key}.position": position})
