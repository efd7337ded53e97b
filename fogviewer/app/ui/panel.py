"""The side panel, laid out by hand: what matters most comes first, and the rest folds away."""

import math
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from fogviewer.app import actions
from fogviewer.app.quantities import TIMES
from fogviewer.app.studio import Studio
from fogviewer.app.ui import controls, theme, widgets
from fogviewer.app.ui.controls import choice, color, number, switch
from fogviewer.scene import storage
from fogviewer.scene.light import visibility_class
from fogviewer.terrain import generator, reading


def draw(studio: Studio) -> None:
    _presets(studio)
    _fog(studio)
    _sun(studio)
    imgui.dummy((0, 2))
    imgui.push_style_color(imgui.Col_.header, theme.color(theme.FIELD))
    sections = {"More fog": _more_fog, "Haze": _haze, "Sky": _sky, "Land": _land, "Camera and picture": _picture}
    for title, section in sections.items():
        if title == studio.unfold:
            imgui.set_next_item_open(True)
        if imgui.collapsing_header(title):
            just_opened = imgui.is_item_toggled_open() or title == studio.unfold
            section(studio)
            imgui.dummy((0, 2))
            if just_opened and not imgui.is_item_visible():
                imgui.set_scroll_here_y(1)
    if not studio.stage.awaiting_land:  # The section grows when the land arrives.
        studio.unfold = ""
    imgui.pop_style_color()


def _heading(text: str) -> None:
    imgui.push_style_color(imgui.Col_.text, theme.color(theme.ACCENT))
    imgui.separator_text(text)
    imgui.pop_style_color()


def _presets(studio: Studio) -> None:
    document = studio.document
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
                _preset_row(studio, name, path)
        imgui.end_combo()
    else:
        widgets.tip("Open a preset, or take only its look")
    imgui.same_line()
    if imgui.button("Save", (-1, 0)):
        studio.later(partial(actions.save, studio))


def _preset_row(studio: Studio, name: str, path: Path) -> None:
    imgui.push_id(widgets.printable(str(path)))
    imgui.align_text_to_frame_padding()
    if imgui.selectable(widgets.label(name), name == studio.document.source.name, size=(180, 0))[0]:
        studio.later(partial(actions.open_preset, studio, path))
    imgui.same_line(0, 10)
    if imgui.button("Look only"):
        studio.later(partial(actions.apply_look, studio, path))
    widgets.tip("Its fog, sun and sky, on the land and camera that you have now")
    imgui.pop_id()


def _height_span(studio: Studio) -> tuple[float, float]:
    """The land's heights, and a little more."""
    frame = studio.stage.frame
    if not frame:
        return -500, 2000
    low, high = frame.elevations
    margin = max(0.3 * (high - low), 10)
    return math.floor(low - margin), math.ceil(high + margin)


def _fog(studio: Studio) -> None:
    _heading("Fog")
    integrated = studio.scene.fog.model == "integrated"
    if integrated:
        number(studio, "Visibility", "fog.visibility", (10, 100_000))
        kind = visibility_class(studio.scene.fog.visibility)
        imgui.set_cursor_pos_x(controls.LABEL + 6)
        imgui.text_disabled(f"counts as {kind}" if kind.endswith(("fog", "mist")) else f"{kind} visibility")
        number(studio, "Density", "fog.density", (0, 1))
    top = number(studio, "Fog height", "fog.height", (3, 10_000), aim="Click the land to put the fog's top there")
    top |= number(studio, "Falloff", "fog.falloff", (0, 5))
    base = number(
        studio, "Base height", "fog.base_height", _height_span(studio), aim="Click the land to put the base there"
    )
    fog = studio.scene.fog
    if base or (top and fog.falloff):
        studio.contour = (fog.base_height + (0 if base else fog.height)) * studio.scene.terrain.exaggeration
    if integrated:
        switch(studio, "Sea of fog", "fog.constant_below_base", partial(_fog_top, studio))
    color(studio, "Colour", "fog.color")


def _fog_top(studio: Studio) -> None:
    fog = studio.scene.fog
    controls.right_aligned(controls.ENTRY + 6 + imgui.calc_text_size("up to").x)
    imgui.text_disabled("up to")
    imgui.same_line()
    top = controls.typed_number(studio, fog.base_height + fog.height, "m")
    widgets.tip("Type a height to fill the valleys with fog up to it")
    if top is not None:
        actions.flood(studio, top)


def _sun(studio: Studio) -> None:
    _heading("Sun")
    azimuth, aim = studio.scene.sun.azimuth, "Click the sky to put the sun there"
    number(studio, "Direction", "sun.azimuth", (0, 360), value=azimuth + 360 * (azimuth < 0), aim=aim)
    number(studio, "Elevation", "sun.elevation", (-10, 90))
    color(studio, "Colour", "sun.color")
    number(studio, "Glow", "sun.glow_strength", (0, 10), unit=TIMES)
    number(studio, "Glow focus", "sun.glow_exponent", (1, 500), unit="power")
    switch(studio, "Light shafts", "sun.shafts")
    if studio.scene.sun.shafts:
        number(studio, "Shadow depth", "sun.shaft_darkness", unit="%")


def _more_fog(studio: Studio) -> None:
    choice(studio, "Model", "fog.model")
    if studio.scene.fog.model == "integrated" or studio.scene.haze.density:
        number(studio, "Start distance", "fog.start_distance", (0, 50_000))
    number(studio, "Max opacity", "fog.max_opacity", unit="%")


def _haze(studio: Studio) -> None:
    number(studio, "Density", "haze.density", (0, 0.05))
    number(studio, "Falloff", "haze.falloff", (0, 1))
    if number(studio, "Base height", "haze.base_height", _height_span(studio)):
        studio.contour = studio.scene.haze.base_height * studio.scene.terrain.exaggeration
    switch(studio, "Even below base", "haze.constant_below_base")
    number(studio, "Blueness", "haze.blueness", unit="power")


def _sky(studio: Studio) -> None:
    switch(studio, "Follow the sun", "sky.follow_sun")
    if not studio.scene.sky.follow_sun:
        color(studio, "Zenith", "sky.zenith_color")
        color(studio, "Horizon", "sky.horizon_color")
    number(studio, "Clouds", "sky.clouds", unit="%")


def _land(studio: Studio) -> None:
    terrain = studio.scene.terrain
    half = (imgui.get_content_region_avail().x - 6) / 2
    if imgui.button("Open elevation file", (half if terrain.file else -1, 0)):
        actions.ask_for_file(studio, "Open terrain", reading.SUFFIXES, actions.open_terrain)
    if terrain.file:
        imgui.same_line()
        if imgui.button("Use generated land", (half, 0)):
            studio.later(partial(actions.open_terrain, studio, None))
        _file(studio, Path(terrain.file))
    choice(studio, "Cover" if terrain.file else "Landscape", "terrain.landscape")
    if not terrain.file:
        controls.seed(studio)
        number(studio, "Width", "terrain.width", (200, 200_000), value=terrain.width or generator.WIDTH)
        relief = generator.LANDSCAPES[terrain.landscape].relief if terrain.relief is None else terrain.relief
        number(studio, "Relief", "terrain.relief", (0, 8000), value=relief)
        number(studio, "Roughness", "terrain.roughness", unit="%")
    number(
        studio,
        "Exaggeration",
        "terrain.exaggeration",
        (0.25, 10),
        unit=TIMES,
        change=partial(actions.exaggerate, studio),
    )
    number(studio, "Snow", "terrain.snow", unit="%")


def _file(studio: Studio, path: Path) -> None:
    frame = studio.stage.frame
    if not (frame and (elevation := frame.sunlit.land.elevation)):
        widgets.wrapped(f"{path.name} is not loaded.", theme.WARM)
        return
    widgets.wrapped(f"{path.name}: {elevation.columns} x {elevation.rows} cells")
    for note in elevation.notes:
        widgets.wrapped(note, theme.DIM)
    scale = elevation.scale(studio.scene.terrain)
    spans = {"width": (200, 500_000), "depth": (200, 500_000), "lowest": (-500, 5000), "highest": (-500, 9000)}
    for key, span in spans.items():
        guessed = key in scale.assumed
        imgui.push_style_color(imgui.Col_.text, theme.color(theme.WARM if guessed else theme.TEXT))
        change = partial(actions.rescale, studio, key)
        number(
            studio,
            key.title() + " (guess)" * guessed,
            f"terrain.{key}",
            span,
            value=getattr(scale, key),
            change=change,
        )
        imgui.pop_style_color()


def _picture(studio: Studio) -> None:
    number(studio, "Field of view", "camera.fov", (5, 120))
    number(studio, "Exposure", "render.exposure", (-4, 4))
    choice(studio, "Tone map", "render.tone_map")
    choice(studio, "Pipeline", "render.pipeline")
    number(studio, "Mesh error", "render.mesh_error", (0, 16))
