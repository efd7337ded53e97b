"""Presets and recent files, as pictures."""

from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from fogviewer.app.commands import catalogue, files
from fogviewer.app.state.app import AppState
from fogviewer.app.state.dialogs import Gallery
from fogviewer.app.ui import theme, widgets

_WIDTH, _HEIGHT, _GAP = 160, 90, 8
_COLUMNS = 6


def draw(app: AppState, gallery: Gallery) -> bool:
    """Says whether it stays open."""
    screen = imgui.get_io().display_size
    columns = max(min(int((screen.x - 60) // (_WIDTH + _GAP)), _COLUMNS), 1)
    rows = sum(-(-len(paths) // columns) for paths in gallery.shelves.values())
    height = min(rows * (_HEIGHT + 31) + 28 * len(gallery.shelves), screen.y - 120)
    imgui.begin_child("shelves", (columns * (_WIDTH + _GAP) + 6, max(height, 40)))
    stays = True
    for title, paths in gallery.shelves.items():
        imgui.separator_text(title)
        for index, path in enumerate(paths):
            if index % columns:
                imgui.same_line(0, _GAP)
            stays &= _card(app, path, f"{title}/{path.name}")
    imgui.end_child()
    chosen = widgets.buttons("Close", "Open another file")
    if chosen == "Open another file":
        app.later(partial(catalogue.OPEN.run, app))
    return stays and not chosen


def _card(app: AppState, path: Path, name: str) -> bool:
    is_preset = path.suffix.lower() == ".json"
    title = (
        path.stem.replace("-", " ").capitalize()
        if name.startswith("Built in")
        else path.stem
        if is_preset
        else path.name
    )
    current = is_preset and path.stem == app.document.source.name
    imgui.push_id(widgets.printable(name))
    imgui.begin_group()
    corner = imgui.get_cursor_screen_pos()
    imgui.set_next_item_allow_overlap()
    opened = widgets.picture_button("open", app.thumbnails.of_file(path), (_WIDTH, _HEIGHT), current)
    widgets.tip(path.stem if name.startswith("Built in") else str(path))
    widgets.clipped_text(title, _WIDTH)
    below, looked = imgui.get_cursor_screen_pos(), False
    if is_preset and imgui.is_mouse_hovering_rect(corner, (corner.x + _WIDTH, corner.y + _HEIGHT)):
        imgui.set_cursor_screen_pos((corner.x + _WIDTH - 82, corner.y + _HEIGHT - 28))
        imgui.push_style_color(imgui.Col_.button, theme.color(theme.PANEL, 0.85))
        looked = imgui.button("Look only", (78, 0))
        imgui.pop_style_color()
        widgets.tip("Its fog, sun and sky, on the land and camera that you have now")
        imgui.set_cursor_screen_pos((below.x, below.y - imgui.get_style().item_spacing.y))
        imgui.dummy((0, 0))
    imgui.end_group()
    imgui.pop_id()
    if opened or looked:
        app.later(partial(app.editor.take_look, path) if looked else partial(files.open_file, app, path))
    return not (opened or looked)
