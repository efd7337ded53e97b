"""The panel's rows for lamps, and for the night."""

import math
from functools import partial

from imgui_bundle import imgui

from fogviewer.analysis import lamp_placing
from fogviewer.app.commands import catalogue
from fogviewer.app.state import lamps, tools
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, light_panel, theme, widgets
from fogviewer.app.ui.controls import Rows
from fogviewer.app.ui.quantities import TIMES, Travel
from fogviewer.settings import compass
from fogviewer.settings.color import kelvin_near
from fogviewer.settings.lamp import Lamp


def draw(app: AppState, rows: Rows) -> None:
    app.panel.showing.add("lamps")
    hand, count = app.hand, len(app.scene.lamps)
    rows.heading("Add a lamp")
    held = next((label for label, tool in tools.LAMPS.items() if tool is hand.tool), None)
    if label := widgets.options(list(tools.LAMPS), held, "Then click where it should stand"):
        hand.toggle(tools.LAMPS[label])
    imgui.new_line()
    torch = {"Put the torch away" if app.torch.is_on else "Carry a torch": catalogue.TORCH}
    controls.commands(app, torch | ({} if lamps.is_night(app.editor) else {"Make it night": catalogue.NIGHT}))
    light_panel.moonlight(app, rows)
    if count:
        rows.number("Tight halos", "fog.anisotropy", unit="%")
        chosen = next((index for index in range(count) if hand.chosen == f"lamps.{index}"), None)
        _chooser(app, chosen)
        if chosen is not None:
            _light(app, rows, f"lamps.{chosen}")
            _place(app, rows, f"lamps.{chosen}")


def _chooser(app: AppState, chosen: int | None) -> None:
    count = len(app.scene.lamps)
    imgui.separator()
    for icon, step, about in ((theme.EARLIER, -1, "The lamp before"), (theme.LATER, 1, "The next lamp")):
        if widgets.icon_button(icon, about, theme.TEXT):
            app.hand.chosen = f"lamps.{(min(step, 0) if chosen is None else chosen + step) % count}"
        imgui.same_line()
    if chosen is None:
        imgui.text_disabled("Choose a lamp here, or by its mark in the picture.")
    else:
        imgui.text_colored(theme.color(theme.ACCENT), f"Lamp {chosen + 1} of {count}")


def _light(app: AppState, rows: Rows, key: str) -> None:
    lamp: Lamp = app.scene.get(key)
    rows.number("Intensity", f"{key}.candela", (0, 200_000))
    with rows.one_setting():
        rows.color("Colour", f"{key}.color")
        imgui.push_id("kelvin")
        rows.number(
            "or temperature",
            f"{key}.color",
            value=kelvin_near(lamp.color),
            unit="K",
            travel=Travel(1500, 12_000, log=True),
            change=lambda kelvin: app.editor.set({f"{key}.color": f"{kelvin:.0f}K"}),
        )
        imgui.pop_id()
    rows.number("In the fog", f"{key}.in_fog", (0, 10), unit=TIMES)
    rows.number("Cone", f"{key}.cone", (2, 360))
    if lamp.cone < 360:
        rows.number("Softness", f"{key}.softness", unit="%")
    rows.switch("Shadows", f"{key}.shadows")


def _place(app: AppState, rows: Rows, key: str) -> None:
    lamp: Lamp = app.scene.get(key)
    (bearing, tilt), name = compass.angles(lamp.direction), f"{key}.direction"

    def turn(bearing: float, tilt: float) -> None:  # Straight up or down, it would lose its bearing.
        if math.isfinite(bearing):
            app.editor.set({name: compass.direction(bearing, min(max(tilt, -89.9), 89.9)).round(6) + 0.0})

    rows.lengths("Position", f"{key}.position")
    if lamp.cone < 360:
        tool = None if lamp.carried else tools.aiming(key)
        for label, angle, travel, change in (
            ("Direction", bearing, Travel(0, 360), partial(turn, tilt=tilt)),
            ("Tilt", tilt, Travel(-90, 90), partial(turn, bearing)),
        ):
            imgui.push_id(label)
            rows.number(label, name, value=round(angle, 1), unit="°", travel=travel, change=change, tool=tool)
            imgui.pop_id()
    if not lamp.carried:
        rows.number("Bulb", f"{key}.radius", (0, 1))
        rows.number("Post", f"{key}.post", (0, 30))
        _row(app, key, app.hand.spacing or lamp_placing.usual_spacing(lamp))


def _row(app: AppState, key: str, spacing: float) -> None:
    tool, width = tools.setting_out(key, spacing), controls.room() - controls.ENTRY - 50
    if widgets.options(["Set out a row"], "Set out a row" * (app.hand.tool == tool), tool.instruction, width):
        app.hand.toggle(tool)
    controls.right_aligned(controls.ENTRY + 6 + imgui.calc_text_size("every").x)
    imgui.text_disabled("every")
    imgui.same_line()
    imgui.push_id("spacing")
    if (typed := controls.typed_number(app.status, spacing, "m")) is not None:
        app.hand.spacing = min(max(typed, 0.1), 1e5)
        app.hand.tool = tools.setting_out(key, app.hand.spacing) if app.hand.tool == tool else app.hand.tool
    imgui.pop_id()
