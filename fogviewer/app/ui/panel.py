"""The side panel, laid out by hand: what matters most comes first, and the rest folds away."""

from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from fogviewer.app.commands import catalogue, files
from fogviewer.app.state import tools
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, form_panel, land_panel, place_panel, theme, widgets
from fogviewer.app.ui.controls import Rows
from fogviewer.app.ui.quantities import TIMES, shown
from fogviewer.scene import storage
from fogviewer.scene.light import visibility_class


def draw(app: AppState) -> None:
    rows = Rows(app.editor, app.hand, app.panel, can_pick=app.viewport.divider.reference is not None)
    _presets(app)
    _fog(app, rows)
    _sun(app, rows)
    imgui.push_style_color(imgui.Col_.header, theme.color(theme.FIELD))
    sections = {
        "Form and wind": form_panel.form,
        "Volumes": form_panel.volumes,
        "Haze and more fog": _haze_and_more,
        "Sky and place": _sky,
        "Land and models": land_panel.draw,
        "Camera and picture": _picture,
    }
    for title, section in sections.items():
        unfolds = title == app.panel.unfold
        if unfolds:
            imgui.set_next_item_open(True)
        if imgui.collapsing_header(title):
            just_opened = imgui.is_item_toggled_open() or unfolds
            section(app, rows)
            imgui.dummy((0, 2))
            if just_opened and not imgui.is_item_visible():
                imgui.set_scroll_here_y(1)
    if not app.viewport.awaiting_land:  # The section grows when the land arrives.
        app.panel.unfold = ""
    imgui.pop_style_color()


def _presets(app: AppState) -> None:
    document = app.document
    imgui.align_text_to_frame_padding()
    imgui.text("Preset")
    imgui.same_line(62)
    imgui.set_next_item_width(imgui.get_content_region_avail().x - 62)
    name = widgets.label(document.source.name) + " *" * document.unsaved
    if imgui.begin_combo("##presets", name, imgui.ComboFlags_.height_largest):
        for title, presets in (("Yours", storage.saved_presets()), ("Built in", storage.built_in_presets())):
            if presets:
                imgui.separator_text(title)
            for name, path in presets.items():
                _preset_row(app, name, path)
        imgui.end_combo()
    else:
        widgets.tip("Open a preset, or take only its look")
    imgui.same_line()
    if imgui.button("Save", (-1, 0)):
        app.later(partial(files.save, app))


def _preset_row(app: AppState, name: str, path: Path) -> None:
    imgui.push_id(widgets.printable(str(path)))
    imgui.align_text_to_frame_padding()
    if imgui.selectable(widgets.label(name), name == app.document.source.name, size=(180, 0))[0]:
        app.later(partial(files.open_preset, app, path))
    imgui.same_line(0, 10)
    if imgui.button("Look only"):
        app.later(partial(app.editor.take_look, path))
    widgets.tip("Its fog, sun and sky, on the land and camera that you have now")
    imgui.pop_id()


def _fog(app: AppState, rows: Rows) -> None:
    rows.choose("fog.lighting", partial(rows.heading, "Fog"))
    integrated = app.scene.fog.model == "integrated"
    if integrated:
        rows.number("Visibility", "fog.visibility", (10, 100_000))
        _at_the_eye(app)
        rows.number("Density", "fog.density", (0, 1))
    top = rows.number("Fog height", "fog.height", (3, 10_000), tool=tools.TOP)
    top |= rows.number("Falloff", "fog.falloff", (0, 5))
    base = rows.number(
        "Base height",
        "fog.base_height",
        controls.height_span(app.viewport.frame, app.scene.fog.follow_ground),
        tool=tools.BASE,
    )
    fog = app.scene.fog
    if (base or (top and fog.falloff)) and fog.follow_ground < 1:
        app.viewport.contour = (fog.base_height + (0 if base else fog.height)) / (1 - fog.follow_ground)
    if integrated:
        rows.switch("Sea of fog", "fog.constant_below_base", partial(_fog_top, app) if fog.follow_ground < 1 else None)
    rows.color("Colour", "fog.tint" if fog.lit else "fog.color")


def _at_the_eye(app: AppState) -> None:
    metres = app.viewport.visibility_at_eye
    imgui.text_disabled("At the eye")
    if metres is not None:
        imgui.same_line(controls.LABEL + 6)
        kind = visibility_class(metres)
        imgui.text_disabled("over 100 km" if metres > 1e5 else f"{shown(float(f'{metres:.3g}'), 'm')}, {kind}")
        widgets.tip(
            "The visibility in the fog and the haze just where the eye is. The row above gives that of the fog at its "
            f"base, which is classed as {visibility_class(app.scene.fog.visibility)}."
        )


def _fog_top(app: AppState) -> None:
    fog = app.scene.fog
    controls.right_aligned(controls.ENTRY + 6 + imgui.calc_text_size("up to").x)
    imgui.text_disabled("up to")
    imgui.same_line()
    top = controls.typed_number(app.status, (fog.base_height + fog.height) / (1 - fog.follow_ground), "m")
    widgets.tip("Type a height to fill the valleys with fog up to it")
    if top is not None and app.viewport.frame:
        app.editor.flood(top, app.viewport.frame)


def _sun(app: AppState, rows: Rows) -> None:
    place_panel.sun_heading(app, rows)
    azimuth, lit = app.scene.sun.azimuth, app.scene.fog.lit
    if app.scene.sun.time:
        place_panel.date_and_hour(app, rows, app.scene.sun.time)
    else:
        rows.number("Direction", "sun.azimuth", (0, 360), value=azimuth + 360 * (azimuth < 0), tool=tools.SUN)
        rows.number("Elevation", "sun.elevation", (-30 if lit else -10, 90))
    rows.color("Colour", "sun.tint" if lit else "sun.color")
    if lit:
        rows.number("Glow", "fog.anisotropy", unit="g")
    else:
        rows.number("Glow", "sun.glow_strength", (0, 10), unit=TIMES)
        rows.number("Glow focus", "sun.glow_exponent", (1, 500), unit="power")
    rows.switch("Light shafts", "sun.shafts")
    if lit:
        _from_lit(app)
    elif app.scene.sun.shafts:
        rows.number("Shadow depth", "sun.shaft_darkness", unit="%")


def _from_lit(app: AppState) -> None:
    half = (imgui.get_content_region_avail().x - 6) / 2
    for label, command, about in (
        ("Compare with picked", catalogue.COMPARE_LIGHTING, "The same fog in its picked colours, under a divider"),
        ("Make it picked", catalogue.MAKE_PICKED, "The nearest picked colours, for engines that have only those"),
    ):
        if imgui.button(label, (half, 0)):
            app.later(partial(command.run, app))
        widgets.tip(about)
        imgui.same_line(0, 6)
    imgui.new_line()


def _haze_and_more(app: AppState, rows: Rows) -> None:
    _haze(app, rows)
    imgui.separator()
    rows.choice("Fog model", "fog.model")
    if app.scene.fog.model == "integrated" or app.scene.haze.density:
        rows.number("Start distance", "fog.start_distance", (0, 50_000))
    rows.number("Max opacity", "fog.max_opacity", unit="%")


def _haze(app: AppState, rows: Rows) -> None:
    rows.number("Haze density", "haze.density", (0, 0.05))
    rows.number("Falloff", "haze.falloff", (0, 1))
    if rows.number("Base height", "haze.base_height", controls.height_span(app.viewport.frame)):
        app.viewport.contour = app.scene.haze.base_height
    rows.switch("Even below base", "haze.constant_below_base")
    rows.number("Blueness", "haze.blueness", unit="power")


def _sky(app: AppState, rows: Rows) -> None:
    place_panel.place(app, rows)
    rows.switch("Follow the sun", "sky.follow_sun")
    if not app.scene.sky.follow_sun:
        rows.color("Zenith", "sky.zenith_color")
        rows.color("Horizon", "sky.horizon_color")
    rows.number("Clouds", "sky.clouds", unit="%")
    rows.number("Sky strength", "sky.strength", unit=TIMES)
    rows.number("Sun strength", "sun.strength", unit=TIMES)


def _picture(app: AppState, rows: Rows) -> None:
    rows.lengths("Eye", "camera.position")
    rows.lengths("Looking at", "camera.target")
    place_panel.eye_and_target(app, rows)
    rows.number("Field of view", "camera.fov", (5, 120))
    rows.number("Exposure", "render.exposure", (-4, 4))
    rows.choice("Tone map", "render.tone_map")
    rows.choice("Pipeline", "render.pipeline")
    rows.number("Mesh error", "render.mesh_error", (0, 16))
