"""The panel's sections for fog with form: its pattern and the wind, and volumes."""

import math
from functools import partial

from imgui_bundle import imgui

from fogviewer.app.commands import catalogue
from fogviewer.app.state import tools
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, theme, widgets
from fogviewer.app.ui.controls import Rows

_IN_A_ROW = 11  # volumes' numbers


def form(app: AppState, rows: Rows) -> None:
    scene, frame = app.scene, app.viewport.frame
    rows.number("Billows", "fog.billows", (0, 1500))
    rows.number("Wisps", "fog.wisps", unit="%")
    rows.number("Feature size", "fog.feature_size", (10, 10_000))
    follow = partial(app.editor.follow_ground, lowest=frame.elevations[0] if frame else 0)
    rows.number("Follow ground", "fog.follow_ground", unit="%", change=follow)
    rows.number("Wind", "wind.speed", (0, 100))
    rows.number("Wind from", "wind.direction", (0, 360), value=scene.wind.direction + 360 * (scene.wind.direction < 0))
    rows.number("Time", "time", (0, 600), value=round(scene.time, 1))
    imgui.set_cursor_pos_x(controls.LABEL)
    if imgui.button(f"{theme.PAUSE}  Pause" if app.playing else f"{theme.PLAY}  Play", (-widgets.ICON - 2, 0)):
        app.later(partial(catalogue.PLAY.run, app))
    widgets.tip("Lets the wind blow. Space does the same.")


def volumes(app: AppState, rows: Rows) -> None:
    app.panel.showing.add("volumes")
    hand, adders = app.hand, {"Add a bank": tools.BANK, "Add a clearing": tools.CLEARING}
    held = next((label for label, tool in adders.items() if tool is hand.tool), None)
    if label := widgets.options(list(adders), held, "Then click the land"):
        hand.toggle(adders[label])
    imgui.new_line()
    for first in range(0, len(app.scene.volumes), _IN_A_ROW):
        row = {str(index + 1): f"volumes.{index}" for index in range(len(app.scene.volumes))[first : first + _IN_A_ROW]}
        chosen = next((number for number, key in row.items() if key == hand.chosen), None)
        width = imgui.get_content_region_avail().x * len(row) / _IN_A_ROW
        if number := widgets.options(list(row), chosen, "Choose this volume, or click its mark in the picture", width):
            hand.chosen = "" if number == chosen else row[number]
        imgui.new_line()
    if hand.chosen in (f"volumes.{index}" for index in range(len(app.scene.volumes))):
        _volume(app, rows, hand.chosen)


def _volume(app: AppState, rows: Rows, key: str) -> None:
    density = app.scene.get(key).density
    rows.choice("Shape", f"{key}.shape")
    rows.number(
        "Clears" if math.copysign(1, density) < 0 else "Density",
        f"{key}.density",
        (1e-4, 1),
        value=abs(density),
        change=lambda value: app.editor.set({f"{key}.density": value * math.copysign(1, density)}),
    )
    rows.number("Softness", f"{key}.softness", unit="%")
    rows.lengths("Position", f"{key}.position")
    rows.lengths("Size", f"{key}.size")
    rows.number("Heading", f"{key}.heading", (0, 360))
