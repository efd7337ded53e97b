"""The menu bar, its shortcuts, and the help that lists them."""

from functools import partial

from imgui_bundle import imgui

from fogviewer.app.commands import catalogue
from fogviewer.app.commands.catalogue import Command
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import shortcuts, theme, widgets

_KEYED = [command for menu in catalogue.MENUS.values() for command in menu if command and command.keys]
_POINTER = {
    "Orbit": "Drag, or the arrow keys",
    "Pan": "Right drag, Shift+drag or Shift+arrows",
    "Zoom": "Wheel, or + and -",
    "Orbit round a point": "Double-click the land",
    "Walk or fly": "W, A, S and D; Shift is faster",
    "Rise and sink": "E and Q",
    "Look round, on foot": "Drag, or the arrow keys",
    "Fine adjustment": "Shift while dragging a slider",
    "Type a value": "Click it: 2,000 m and 2 km both work",
    "Open any file": "Drop it on the window",
    "Put a tool down": "Esc",
}


def draw(app: AppState) -> None:
    if imgui.begin_main_menu_bar():
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (14, 7))
        for title, menu in catalogue.MENUS.items():
            if imgui.begin_menu(title):
                for command in menu:
                    _item(app, command) if command else imgui.separator()
                imgui.end_menu()
        imgui.pop_style_var()
        imgui.end_main_menu_bar()
    if app.dialogs.top:
        return
    if imgui.is_key_pressed(imgui.Key.escape, False) and imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
        imgui.internal.close_popup_to_level(0, True)
    if not imgui.is_any_item_active():
        for command in _KEYED:
            if shortcuts.pressed(command.keys, command.repeats) and command.enabled(app):
                app.later(partial(command.run, app))


def _item(app: AppState, command: Command) -> None:
    checked, enabled = bool(command.checked(app)), bool(command.enabled(app))
    if imgui.menu_item(command.label, shortcuts.shown(command.keys), checked, enabled)[0]:
        app.later(partial(command.run, app))


def controls_help() -> bool:
    """Says whether it stays open."""

    def keyed(*menus: list[Command | None]) -> dict[str, str]:
        listed = (one for menu in menus for one in menu if one and one.keys and one not in catalogue.VIEW_COMMANDS)
        return {command.label.rstrip("."): shortcuts.shown(command.keys) for command in listed}

    views = {"Views": f"1 to {len(catalogue.VIEW_COMMANDS)}"}
    for column, tab in (
        (_POINTER | keyed(catalogue.VIEW), 200),
        (keyed(catalogue.FILE, catalogue.EDIT, catalogue.INSPECT) | views, 195),
        (keyed(catalogue.POINT, catalogue.COMPARE), 195),
    ):
        imgui.begin_group()
        for label, keys in column.items():
            imgui.text(label)
            imgui.same_line(tab)
            imgui.text_colored(theme.color(theme.ACCENT), keys)
        imgui.end_group()
        imgui.same_line(0, 28)
    imgui.new_line()
    widgets.wrapped("Rest the pointer on any control to see what it does.", theme.DIM, 600)
    again = imgui.is_key_pressed(imgui.Key.f1, False) and not imgui.is_window_appearing()
    return not (widgets.buttons("Close") or widgets.enter_pressed() or again)
