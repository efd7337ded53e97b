"""The side panel, laid out by hand: what matters most comes first, and the rest folds away."""

import math
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from fogviewer.analysis import framing
from fogviewer.app.commands import catalogue, files
from fogviewer.app.state import tools
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, form_panel, models_panel, theme, widgets
from fogviewer.app.ui.controls import Rows
from fogviewer.app.ui.quantities import TIMES, shown
from fogviewer.scene import storage
from fogviewer.scene.light import visibility_class
from fogviewer.terrain import generator, reading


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
        "Sky": _sky,
        "Land and models": _land,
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


def _height_span(app: AppState, follow: float = 0) -> tuple[float, float]:
    """The land's heights, less the share by which they lift the fog, and a little more."""
    frame = app.viewport.frame
    if not frame:
        return -500, 2000
    low, high = ((1 - follow) * height for height in frame.elevations)
    margin = max(0.3 * (high - low), 10 + 90 * follow)
    return math.floor(low - margin), math.ceil(high + margin)


def _fog(app: AppState, rows: Rows) -> None:
    rows.heading("Fog", "fog.lighting")
    integrated = app.scene.fog.model == "integrated"
    if integrated:
        rows.number("Visibility", "fog.visibility", (10, 100_000))
        _at_the_eye(app)
        rows.number("Density", "fog.density", (0, 1))
    top = rows.number("Fog height", "fog.height", (3, 10_000), tool=tools.TOP)
    top |= rows.number("Falloff", "fog.falloff", (0, 5))
    base = rows.number(
        "Base height", "fog.base_height", _height_span(app, app.scene.fog.follow_ground), tool=tools.BASE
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
    rows.heading("Sun")
    azimuth, lit = app.scene.sun.azimuth, app.scene.fog.lit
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
    if rows.number("Base height", "haze.base_height", _height_span(app)):
        app.viewport.contour = app.scene.haze.base_height
    rows.switch("Even below base", "haze.constant_below_base")
    rows.number("Blueness", "haze.blueness", unit="power")


def _sky(app: AppState, rows: Rows) -> None:
    rows.switch("Follow the sun", "sky.follow_sun")
    if not app.scene.sky.follow_sun:
        rows.color("Zenith", "sky.zenith_color")
        rows.color("Horizon", "sky.horizon_color")
    rows.number("Clouds", "sky.clouds", unit="%")
    rows.number("Sky strength", "sky.strength", unit=TIMES)
    rows.number("Sun strength", "sun.strength", unit=TIMES)


def _land(app: AppState, rows: Rows) -> None:
    terrain = app.scene.terrain
    models_panel.draw(app, rows)
    if not terrain.visible:
        return
    half = (imgui.get_content_region_avail().x - 6) / 2
    if imgui.button("Open elevation file", (half if terrain.file else -1, 0)):
        files.ask_for_file(app, "Open terrain", reading.SUFFIXES, files.open_terrain)
    if terrain.file:
        imgui.same_line()
        if imgui.button("Use generated land", (half, 0)):
            app.later(partial(files.open_terrain, app, None))
        _file(app, rows, Path(terrain.file))
    rows.choice("Cover" if terrain.file else "Landscape", "terrain.landscape")
    if not terrain.file:
        rows.seed()
        rows.number("Width", "terrain.width", (200, 200_000), value=terrain.width or generator.WIDTH)
        relief = generator.LANDSCAPES[terrain.landscape].relief if terrain.relief is None else terrain.relief
        rows.number("Relief", "terrain.relief", (0, 8000), value=relief)
        rows.number("Roughness", "terrain.roughness", unit="%")
    rows.number("Exaggeration", "terrain.exaggeration", (0.25, 10), unit=TIMES, change=app.editor.exaggerate)
    rows.number("Snow", "terrain.snow", unit="%")
    rows.number("Trees", "terrain.trees", unit="%")
    _water(app, rows)


def _water(app: AppState, rows: Rows) -> None:
    frame, level = app.viewport.frame, app.scene.water.level
    imgui.align_text_to_frame_padding()
    imgui.text("Water")
    imgui.same_line(controls.LABEL)
    if imgui.checkbox("##water", level is not None)[0] and frame:
        app.editor.set({"water.level": framing.lake_level(app.scene, frame.field) if level is None else None})
    widgets.tip("Fills the valleys with lakes, or the coast with sea")
    if level is not None:
        rows.number("Water level", "water.level", _height_span(app), tool=tools.WATER, value=level)


def _file(app: AppState, rows: Rows, path: Path) -> None:
    frame = app.viewport.frame
    if not (frame and (elevation := frame.sunlit.land.elevation)):
        widgets.wrapped(f"{path.name} is not loaded.", theme.WARM)
        return
    widgets.wrapped(f"{path.name}: {elevation.columns} x {elevation.rows} cells")
    for note in elevation.notes:
        widgets.wrapped(note, theme.DIM)
    scale = elevation.scale(app.scene.terrain)
    spans = {"width": (200, 500_000), "depth": (200, 500_000), "lowest": (-500, 5000), "highest": (-500, 9000)}
    for key, span in spans.items():
        guessed = key in scale.assumed
        imgui.push_style_color(imgui.Col_.text, theme.color(theme.WARM if guessed else theme.TEXT))
        change = partial(app.editor.rescale, elevation, f"terrain.{key}")
        rows.number(
            key.title() + " (guess)" * guessed, f"terrain.{key}", span, value=getattr(scale, key), change=change
        )
        imgui.pop_style_color()


def _picture(app: AppState, rows: Rows) -> None:
    rows.lengths("Eye", "camera.position")
    rows.lengths("Looking at", "camera.target")
    rows.number("Field of view", "camera.fov", (5, 120))
    rows.number("Exposure", "render.exposure", (-4, 4))
    rows.choice("Tone map", "render.tone_map")
    rows.choice("Pipeline", "render.pipeline")
    rows.number("Mesh error", "render.mesh_error", (0, 16))
