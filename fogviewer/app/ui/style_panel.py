"""The panel's rows for looks that real fog does not have: a ramp, colours from the haze and the sky, and an end."""

import math
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from fogviewer.analysis import ramps
from fogviewer.app.commands import catalogue, files, land, style
from fogviewer.app.state import ramp, reference, tools
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, gradient, theme, widgets
from fogviewer.app.ui.controls import Rows

_SMOOTH, _BANDS = "Smooth", "Bands"


def draw(app: AppState, rows: Rows) -> None:
    if app.scene.fog.lit:
        rows.heading("Colours")
        widgets.wrapped("Lit fog takes its colours from the light. A ramp is for picked fog.", theme.DIM)
        controls.commands(app, {"Make it picked": catalogue.MAKE_PICKED})
    else:
        _ramp(app, rows)
        _other_colors(app, rows)
    rows.heading("A game's far plane")
    end = app.scene.fog.end_distance
    rows.switch("End the view", "fog.end_distance", change=partial(_switch_end, app))
    if end:
        imgui.push_id("end")
        rows.number("End distance", "fog.end_distance", (10, 100_000))
        imgui.pop_id()


def _switch_end(app: AppState, on: bool) -> None:
    app.later(partial(style.start_end_distance, app)) if on else app.editor.set({"fog.end_distance": None})


def _ramp(app: AppState, rows: Rows) -> None:
    stops = app.scene.fog.stops
    now = _SMOOTH if not ramps.has_steps(stops) else _BANDS if ramps.is_banded(stops) else ""
    kind = rows.heading(
        "Colour ramp", [_SMOOTH, _BANDS] if stops else (), now, "Blend the colours, or step between them"
    )
    if kind and kind != now:
        ramp.replace(app.editor, ramps.banded(stops) if kind == _BANDS else ramps.smoothed(stops))
        app.hand.chosen = "fog.ramp.0"  # With none chosen, the buttons would jump up to where its rows were.
    if stops:
        gradient.editor(app)
    if app.hand.chosen in (f"fog.ramp.{index}" for index in range(len(app.scene.fog.ramp))):
        key = app.hand.chosen
        rows.number("Distance", f"{key}.distance", (0, 200_000), change=partial(ramp.move_stop, app.editor, key))
        rows.color("Colour", f"{key}.color", also=ramp.colors_of_band(app.editor, key))
    from_photograph = "From the photograph" if app.viewport.divider.loaded else "From a photograph..."
    held = "Stop at a ridge" if app.hand.tool is tools.STOP else None
    labels = ["Stop at a ridge" if stops else "Add a ramp", from_photograph]
    label = widgets.options(labels, held, "The fog's colour by distance from the eye")
    imgui.new_line()
    if label == from_photograph:
        app.later(partial(style.ramp_from_reference if app.viewport.divider.loaded else _ask_for_photograph, app))
    elif label:
        app.hand.toggle(tools.STOP) if stops else app.later(partial(style.start_ramp, app))
    if stops:
        is_chosen = app.hand.chosen.startswith("fog.ramp.")
        one = "Remove this band" if now == _BANDS else "Remove this stop"
        removal = widgets.options([one] * is_chosen + ["Remove the ramp"], None, "Undo brings it back")
        imgui.new_line()
        if removal == one:
            app.hand.chosen = ramp.remove_stop(app.editor, app.hand.chosen)
        elif removal:
            ramp.replace(app.editor, [])
            app.hand.chosen = ""
    if now == _BANDS:
        widgets.wrapped("For flat bands, make the fog thick and high, and turn down the glow.", theme.DIM)


def _ask_for_photograph(app: AppState) -> None:
    def use(app: AppState, path: Path) -> None:
        land.open_reference(app, path)
        app.later(partial(style.ramp_from_reference, app))

    files.ask_for_file(app, "Take a ramp from a photograph", reference.SUFFIXES, use)


def _other_colors(app: AppState, rows: Rows) -> None:
    rows.heading("Other colours")
    rows.number("From the sky", "fog.from_sky", unit="%")
    rows.switch("Colour the haze", "haze.color", change=partial(_switch_haze_color, app))
    if app.scene.haze.color:
        imgui.push_id("haze")
        rows.color("Haze colour", "haze.color")
        imgui.pop_id()


def _switch_haze_color(app: AppState, on: bool) -> None:
    scene = app.scene
    color = ramps.colors_round(scene.fog.color, scene.sun.color)[-1] if on else None
    sight = math.dist(scene.camera.position, scene.camera.target)
    some = {"haze.visibility": ramps.rounded(max(8 * sight, 1))} if on and not scene.haze.density else {}
    app.editor.set({"haze.color": color} | some)
