"""The panel's rows for the land: where it comes from, how its file is read, and what covers it."""

from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from fogviewer import formats
from fogviewer.analysis import framing, mapping
from fogviewer.app.commands import files, land
from fogviewer.app.state import tools
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import controls, models_panel, theme, widgets
from fogviewer.app.ui.controls import Rows
from fogviewer.app.ui.quantities import TIMES
from fogviewer.render.frame import Frame
from fogviewer.terrain import generator
from fogviewer.terrain.reading import Elevation
from fogviewer.terrain.zones import Zones

_SIZES = {"width": (200, 500_000), "depth": (200, 500_000), "lowest": (-500, 5000), "highest": (-500, 9000)}
# A label, and for one that is typed, an example.
_READING = {
    "terrain.height_unit": ("Height unit", ""),
    "terrain.cell_unit": ("Cell unit", ""),
    "terrain.encoding": ("Encoding", ""),
    "terrain.raw_type": ("RAW type", ""),
    "terrain.raw_columns": ("RAW columns", "such as 1025"),
    "terrain.nodata": ("No-data", "a number, or none"),
    "terrain.crop": ("Crop", "west, south, east, north"),
}


def draw(app: AppState, rows: Rows) -> None:
    terrain, frame = app.scene.terrain, app.viewport.frame
    if scene_has_models := bool(app.scene.models) or not terrain.visible:
        rows.heading("Models")
        models_panel.draw(app, rows)
    if not terrain.visible:
        return
    rows.heading("Terrain")
    _sources(app)
    if terrain.file:
        if frame and (elevation := frame.sunlit.land.elevation):
            _file(app, rows, elevation)
        else:
            widgets.wrapped(f"{terrain.name} is not loaded.", theme.WARM)
    if terrain.image:
        _image(app, rows, Path(terrain.image))
    rows.choice("Cover" if terrain.file else "Landscape", "terrain.landscape")
    if not terrain.file:
        rows.seed()
        rows.number("Width", "terrain.width", (200, 200_000), value=terrain.width or generator.WIDTH)
        relief = generator.LANDSCAPES[terrain.landscape].relief if terrain.relief is None else terrain.relief
        rows.number("Relief", "terrain.relief", (0, 8000), value=relief)
        rows.number("Roughness", "terrain.roughness", unit="%")
    else:
        rows.switch("Surroundings", "terrain.surroundings")
    rows.number("Crags", "terrain.crags", unit="%")
    rows.number("Exaggeration", "terrain.exaggeration", (0.25, 10), unit=TIMES, change=app.editor.fitting.exaggerate)
    factor = frame and mapping.offered_exaggeration(terrain, frame.field)
    if factor and imgui.button(f"It is wide and low. Exaggerate it {factor} times", (-1, 0)):
        app.later(partial(app.editor.fitting.exaggerate, factor))
    rows.heading("Snow, trees, water and a road")
    if frame:
        _lines(app, rows, frame)
    rows.number("Trees", "terrain.trees", unit="%")
    _water(app, rows)
    if not scene_has_models:
        rows.heading("Models")
        models_panel.draw(app, rows)


def _sources(app: AppState) -> None:
    ask = partial(files.ask_for_file, app)
    actions = {
        "Open elevation file": partial(ask, "Open terrain", formats.ELEVATION, land.open_terrain),
        "Open folder of tiles": partial(ask, "Open a folder of tiles", (), land.open_terrain),
        "Drape an image": partial(ask, "Drape an image", formats.IMAGES, land.drape),
        "Use generated land": partial(land.open_terrain, app, None),
    }
    half = (imgui.get_content_region_avail().x - 6) / 2
    for index, (label, action) in enumerate(list(actions.items())[: 4 if app.scene.terrain.file else 3]):
        if index % 2:
            imgui.same_line(0, 6)
        if imgui.button(label, (half, 0)):
            app.later(action)


def _file(app: AppState, rows: Rows, elevation: Elevation) -> None:
    terrain = app.scene.terrain
    widgets.wrapped(f"{terrain.name}: {elevation.columns} x {elevation.rows} cells")
    for note in elevation.findings.notes:
        widgets.wrapped(note, theme.DIM)

    def reading(key: str) -> None:
        def change(value: object) -> None:
            app.later(partial(land.reread, app, {key: value}))

        label, example = _READING[key]
        rows.text(label, key, example, change) if example else rows.menu(label, key, change)

    for key, guess in elevation.findings.guesses.items():
        widgets.wrapped(guess, theme.WARM)
        reading(key)
    scale = elevation.scale(terrain)
    for key, span in _SIZES.items():
        guessed = key in scale.assumed
        imgui.push_style_color(imgui.Col_.text, theme.color(theme.WARM if guessed else theme.TEXT))
        change = partial(app.editor.fitting.rescale, elevation, f"terrain.{key}")
        rows.number(
            key.title() + " (guess)" * guessed, f"terrain.{key}", span, value=getattr(scale, key), change=change
        )
        imgui.pop_style_color()
    if widgets.folded("Crop it, or read it another way"):
        is_raw = terrain.name.lower().endswith(formats.RAW)
        for key in [key for key in reversed(_READING) if key not in elevation.findings.guesses]:
            if is_raw or "raw" not in key or app.scene.get(key):
                reading(key)
        rows.switch("Keep spikes", "terrain.keep_spikes")


def _image(app: AppState, rows: Rows, path: Path) -> None:
    drape = app.viewport.frame and app.viewport.frame.drape
    if widgets.icon_button(theme.CLOSE, "Take the image off"):
        app.editor.set({"terrain.image": None, "terrain.image_bands": None})
    imgui.same_line()
    widgets.wrapped(path.name if drape or app.loader.tasks else f"{path.name} is not loaded.")
    if drape:
        for note in drape.findings.notes:
            widgets.wrapped(note, theme.DIM)
        for guess in drape.findings.guesses.values():
            widgets.wrapped(guess, theme.WARM)
        if drape.findings.guesses or app.scene.terrain.image_bands:
            rows.text(
                "Bands",
                "terrain.image_bands",
                "red, green, blue",
                lambda bands: app.later(partial(land.drape, app, path, bands)),
            )


def _lines(app: AppState, rows: Rows, frame: Frame) -> None:
    """Until one is set, it shows where its share of the land's height puts it."""
    terrain, (lowest, highest), span = app.scene.terrain, frame.elevations, controls.height_span(frame)
    zones = Zones.of(frame.field, terrain.landscape, terrain.world_tree_line)
    snow = highest - terrain.snow * (highest - lowest) if terrain.snow else span[1]
    rows.number("Snow line", "terrain.snow_line", span, value=round(snow) if terrain.snow_line is None else None)
    rows.number(
        "Tree line",
        "terrain.tree_line",
        span,
        value=round(terrain.elevation(zones.base + zones.tree_line * zones.span)),
    )


def _water(app: AppState, rows: Rows) -> None:
    frame, level = app.viewport.frame, app.scene.water.level
    imgui.align_text_to_frame_padding()
    imgui.text("Water")
    imgui.same_line(controls.LABEL)
    if imgui.checkbox("##water", level is not None)[0] and frame:
        coast = frame.sunlit.land.elevation and frame.sunlit.land.elevation.coast
        usual = 0 if coast else framing.lake_level(app.scene, frame.field)
        app.editor.set({"water.level": usual if level is None else None})
    widgets.tip("Fills the valleys with lakes, or the coast with sea")
    if level is not None:
        rows.number("Water level", "water.level", controls.height_span(frame), tool=tools.WATER, value=level)
    rows.number("Road", "road.width", (0, 20), tool=tools.ROAD)
