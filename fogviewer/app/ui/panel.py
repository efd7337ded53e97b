"""The side panel: the preset's name and Save, which stay put, over a page for each thing that people come to do."""

from functools import partial

from imgui_bundle import imgui

from fogviewer.app.commands import catalogue, files
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import fog_panel, lamps_panel, land_panel, light_panel, style_panel, theme, view_panel, widgets
from fogviewer.app.ui.controls import Rows


def _basics(app: AppState, rows: Rows) -> None:
    fog_panel.basics(app, rows)
    imgui.spacing()
    light_panel.sun(app, rows)


_PAGES = {
    "Basics": (_basics, "The fog's thickness, height and colour, and the sun"),
    "Fog": (fog_panel.draw, "Billows, wisps, wind, banks of fog and haze"),
    "Style": (style_panel.draw, "A colour ramp, colours from the haze and the sky, and an end distance"),
    "Light": (light_panel.draw, "The sun, its shafts, the sky and the exposure"),
    "Lamps": (lamps_panel.draw, "Lamps in the fog, a torch, and night"),
    "Land": (land_panel.draw, "Terrain, imagery, trees, water and your own models"),
    "View": (view_panel.draw, "The camera, moments and a reference picture"),
}


def draw(app: AppState) -> None:
    _preset(app)
    imgui.push_id("pages")
    width = (imgui.get_content_region_avail().x - 2 * (len(_PAGES) - 1)) / len(_PAGES)
    for title, (_, about) in _PAGES.items():
        if widgets.tab(title, title == app.panel.page, width):
            app.panel.page = title
        widgets.tip(about)
        imgui.same_line(0, 2)
    imgui.pop_id()
    imgui.new_line()


def draw_page(app: AppState) -> None:
    rows = Rows(app.editor, app.hand, app.panel, can_pick=app.viewport.divider.reference is not None)
    _PAGES[app.panel.page][0](app, rows)


def _preset(app: AppState) -> None:
    document = app.document
    name = widgets.label(document.source.name) + " *" * document.unsaved
    imgui.push_style_var(imgui.StyleVar_.button_text_align, (0, 0.5))
    if imgui.button(f"{theme.GALLERY}   {name}###presets", (imgui.get_content_region_avail().x - 66, 28)):
        app.later(partial(catalogue.GALLERY.run, app))
    imgui.pop_style_var()
    widgets.tip("Presets and recent files")
    imgui.same_line()
    if imgui.button("Save", (-1, 28)):
        app.later(partial(files.save, app))
