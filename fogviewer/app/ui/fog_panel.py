"""The panel's rows for the fog: its basics, its form and the wind, volumes, and the haze."""

import math
from functools import partial

from imgui_bundle import imgui

from fogviewer.analysis.headroom import headroom
from fogviewer.app.commands import catalogue
from fogviewer.app.state import switching, tools
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, gradient, theme, widgets
from fogviewer.app.ui.controls import Rows
from fogviewer.app.ui.quantities import Travel
from fogviewer.scene.light import visibility_class
from fogviewer.settings.parameters import LN_100

_CLEAN_AIR = 4  # its blueness
_IN_A_ROW = 11  # volumes' numbers


def basics(app: AppState, rows: Rows) -> None:
    rows.choose("fog.lighting", partial(rows.heading, "Fog"))
    fog, heights = app.scene.fog, controls.height_span(app.viewport.frame, app.scene.fog.follow_ground)
    if fog.model == "integrated":
        with rows.one_setting(rows=3):
            rows.number("Visibility", "fog.visibility", (10, 100_000))
            rows.number("or density", "fog.density", (0, 1))
            _at_the_eye(app, rows)
    # A slider ends before a sea of fog would swallow the preset's own view. Typing and pointing go further.
    most = headroom(app.scene, app.document.home)
    with rows.one_setting():
        top = rows.number("Fog height", "fog.height", (3, min(max(most.height, 6), 10_000)), tool=tools.TOP)
        top |= rows.number("or falloff", "fog.falloff", (min(LN_100 / most.height, 1), 5))
    heights = heights[0], max(min(heights[1], most.base_height), heights[0] + 1)
    base, fog = rows.number("Base height", "fog.base_height", heights, tool=tools.BASE), app.scene.fog
    if (base or (top and fog.falloff)) and fog.follow_ground < 1:
        app.viewport.contour = (fog.base_height + (0 if base else fog.height)) / (1 - fog.follow_ground)
    if fog.model == "integrated":
        level = partial(_sea_level, app) if fog.constant_below_base and fog.follow_ground < 1 else None
        rows.switch("Sea of fog", "fog.constant_below_base", level, partial(switching.sea, app.editor))
    if fog.ramp and not fog.lit:
        with rows.row("Colours", "fog.ramp"):
            if gradient.swatch(fog.stops, (controls.room(), imgui.get_frame_height())):
                app.panel.page = "Style"
            widgets.tip("Edit the ramp, on the Style page")
    else:
        rows.color(*(("Tint", "fog.tint") if fog.lit else ("Colour", "fog.color")))


def _at_the_eye(app: AppState, rows: Rows) -> None:
    air, density = app.viewport.air_at_eye, app.scene.fog.density
    if air and air.is_in_fog:
        metres = air.visibility(density)
        about = "The visibility just where the eye is, through the fog and the haze. It sets the density. "
        about += f'A weather report would call it "{visibility_class(metres)}".'
        change = partial(app.editor.set_visibility_at_eye, air)
        rows.number("or at the eye", "fog.visibility", (10, 100_000), value=metres, change=change, about=about)
    else:
        imgui.align_text_to_frame_padding()
        imgui.text_disabled("  That is within the fog. You are above it." if air else "")


def _sea_level(app: AppState) -> None:
    controls.right_aligned(controls.ENTRY + 6 + imgui.calc_text_size("up to").x)
    imgui.text_disabled("up to")
    imgui.same_line()
    level = controls.typed_number(app.status, app.scene.fog.sea_level, "m")
    widgets.tip("The height at which half of its density is left. Type one to fill the valleys up to it.")
    if level is not None and app.viewport.frame:
        app.editor.flood(level, app.viewport.frame)


def draw(app: AppState, rows: Rows) -> None:
    play = f"{theme.PAUSE}  Pause" if app.playing else f"{theme.PLAY}  Play"
    if rows.heading("Form and wind", [play], about="Lets the wind blow. Space does the same."):
        app.later(partial(catalogue.PLAY.run, app))
    _form(app, rows)
    rows.heading("Banks and clearings")
    _volumes(app, rows)
    if not app.hand.chosen.startswith("volumes"):
        _haze(app, rows)
    elif widgets.options(["Done with this one"], None, "Shows the haze's rows again"):
        app.hand.chosen = ""


def _haze(app: AppState, rows: Rows) -> None:
    rows.heading("Haze, and dust indoors" if app.scene.models else "Haze")
    rows.number("Visibility", "haze.visibility", (20 if app.scene.models else 200, 500_000))
    rows.number("Haze height", "haze.height", (10, 30_000))
    if rows.number("Base height", "haze.base_height", controls.height_span(app.viewport.frame)):
        app.viewport.contour = app.scene.haze.base_height
    rows.switch("Sea of haze", "haze.constant_below_base")
    blueness = app.scene.haze.blueness / _CLEAN_AIR
    rows.number(
        "Blueness",
        "haze.blueness",
        value=blueness,
        unit="%",
        travel=Travel(0, 1),
        change=lambda share: app.editor.set({"haze.blueness": share * _CLEAN_AIR}),
    )
    if widgets.folded("Shortcuts that game engines take"):
        rows.choice("Fog model", "fog.model")
        rows.number("Start distance", "fog.start_distance", (0, 50_000))
        rows.number("Max opacity", "fog.max_opacity", unit="%")


def _form(app: AppState, rows: Rows) -> None:
    scene, frame = app.scene, app.viewport.frame
    rows.number("Billows", "fog.billows", (0, 1500))
    rows.number("Wisps", "fog.wisps", unit="%")
    rows.number("Feature size", "fog.feature_size", (10, 10_000))
    follow = partial(app.editor.follow_ground, lowest=frame.elevations[0] if frame else 0)
    rows.number("Follow ground", "fog.follow_ground", unit="%", change=follow)
    if scene.models:
        rows.number("Indoors", "fog.indoors", unit="%")
    rows.number("Wind", "wind.speed", (0, 100))
    rows.number("Wind from", "wind.direction", (0, 360), value=scene.wind.direction + 360 * (scene.wind.direction < 0))
    rows.number(
        "Wisps along", "wind.pattern_direction", (0, 360), value=scene.wind.grain + 360 * (scene.wind.grain < 0)
    )
    rows.number("Time", "time", (0, 600), value=round(scene.time, 1))


def _volumes(app: AppState, rows: Rows) -> None:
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
