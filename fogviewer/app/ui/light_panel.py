"""The panel's rows for the sun and the sky."""

import math
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from fogviewer.app.commands import catalogue, style
from fogviewer.app.state import lamps, switching, tools
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, place_panel, theme, widgets
from fogviewer.app.ui.controls import Rows
from fogviewer.app.ui.quantities import TIMES, Travel
from fogviewer.scene.scene import limits


def sun(app: AppState, rows: Rows) -> None:
    place_panel.sun_heading(app, rows)
    azimuth, lit = app.scene.sun.azimuth, app.scene.fog.lit
    if app.scene.sun.time:
        place_panel.date_and_hour(app, rows, app.scene.sun.time)
    else:
        rows.number("Direction", "sun.azimuth", (0, 360), value=azimuth + 360 * (azimuth < 0), tool=tools.SUN)
        rows.number("Elevation", "sun.elevation", (-30 if lit else -10, 90))
    moonlight(app, rows)
    rows.color(*(("Tint", "sun.tint") if lit else ("Colour", "sun.color")))
    if lit:
        rows.number("Tight halos", "fog.anisotropy", unit="%")
    else:  # A narrow glow can be stronger before it burns the picture out.
        rows.number("Glow", "sun.glow_strength", (0, min(max(1.5, app.scene.sun.glow_exponent / 3), 10)), unit=TIMES)


def moonlight(app: AppState, rows: Rows) -> None:
    if lamps.is_night(app.editor):
        rows.number("Moonlight", "moon.strength", (0, 4), unit=TIMES)


def draw(app: AppState, rows: Rows) -> None:
    scene = app.scene
    sun(app, rows)
    if not scene.fog.lit:
        _glow_width(app, rows)
        rows.switch("Pale at noon", "fog.follow_sun")
    rows.number("Strength", "sun.strength", unit=TIMES)
    rows.switch("Light shafts", "sun.shafts", change=partial(switching.shafts, app.editor))
    if scene.sun.shafts and not scene.fog.lit:
        rows.number("Shadow depth", "sun.shaft_darkness", unit="%")
    place_panel.place(app, rows)
    if rows.heading("Sky", ["Use an HDRI or a panorama..."], about="Or drop one on the window"):
        app.later(partial(catalogue.SKY.run, app))
    if scene.sky.image:
        _picture(app, rows, Path(scene.sky.image))
    else:
        rows.switch("Follows the sun", "sky.follow_sun")
        if not scene.sky.follow_sun:
            rows.color("Overhead", "sky.zenith_color")
            rows.color("Horizon", "sky.horizon_color")
        rows.number("Clouds", "sky.clouds", unit="%")
    rows.number("Strength", "sky.strength", unit=TIMES)
    rows.heading("Picture")
    rows.number("Exposure", "render.exposure", (-4, 4))
    rows.choice("Tone map", "render.tone_map")
    if scene.fog.lit:
        imgui.spacing()
        controls.commands(
            app, {"Compare with picked": catalogue.COMPARE_LIGHTING, "Make it picked": catalogue.MAKE_PICKED}
        )


def _picture(app: AppState, rows: Rows, path: Path) -> None:
    picture = app.viewport.frame and app.viewport.frame.sky
    sun = picture.light.sun if picture else None
    if widgets.icon_button(theme.CLOSE, "Take the picture off"):
        app.editor.set({"sky.image": None})
    imgui.same_line()
    widgets.wrapped(path.name if picture or app.loader.tasks else f"{path.name} is not loaded.")
    turn = partial(style.turn_sky, app, sun)
    rows.number("Turn", "sky.image_heading", (0, 360), value=app.scene.sky.image_heading % 360, change=turn)
    if sun and not style.has_its_sun(app.scene, sun):
        if imgui.button("Match our sun to the picture's", (-1, 0)):
            style.take_its_sun(app, sun)
        widgets.tip("Only our sun casts light. The picture's own is left out, so it is counted once.")


def _glow_width(app: AppState, rows: Rows) -> None:
    """From side to side, between the places where it is half as bright."""

    def change(degrees: float) -> None:
        cosine = math.cos(math.radians(min(max(degrees, 0.1), 179.9) / 2))
        app.editor.set(
            {"sun.glow_exponent": min(float(f"{math.log(0.5, cosine):.4g}"), limits("sun.glow_exponent")[1])}
        )

    width = 2 * math.degrees(math.acos(0.5 ** (1 / max(app.scene.sun.glow_exponent, 1e-9))))
    rows.number(
        "Glow width",
        "sun.glow_exponent",
        value=round(width, 1),
        unit="°",
        change=change,
        travel=Travel(6, 140, log=True),
    )
