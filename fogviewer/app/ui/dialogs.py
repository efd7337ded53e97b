"""Drawing the dialog that is on top. Each kind's function says whether it stays open."""

from functools import partial

from imgui_bundle import imgui

from fogviewer.app.state.app import AppState
from fogviewer.app.state.dialogs import Dialog, ExportPreview, Gallery, PathChoice, Question
from fogviewer.app.ui import gallery, menus, output_dialogs, theme, widgets
from fogviewer.app.ui.system_dialog import SystemDialog

_WIDTH = 520
_COPY = "Copy for a bug report"


def draw(app: AppState) -> None:
    dialogs, top = app.dialogs, app.dialogs.top
    name = f"{top.title if top else ''}###dialog"
    if top is not dialogs.shown and imgui.is_popup_open(name):  # Close it for a frame, so that the next starts afresh.
        imgui.internal.close_popup_to_level(0, True)
        app.later(lambda: None)
        return
    dialogs.shown = top
    if not top:
        return
    if not imgui.is_popup_open(name):
        imgui.open_popup(name)
    screen = imgui.get_io().display_size
    imgui.set_next_window_pos(screen / 2, imgui.Cond_.always, (0.5, 0.5))
    imgui.set_next_window_size_constraints((0, 0), screen)
    imgui.push_style_var(imgui.StyleVar_.window_padding, (16, 12))
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 6)
    imgui.push_style_var(imgui.StyleVar_.item_spacing, (8, 7))
    if imgui.begin_popup_modal(name, None, imgui.WindowFlags_.always_auto_resize | imgui.WindowFlags_.no_move)[0]:
        stays = False  # Nor does one that fails, since it would block the window for good.
        try:
            stays = _contents(app, top) and not imgui.is_key_pressed(imgui.Key.escape, False)
        finally:
            if not stays:
                dialogs.close(top)
                imgui.close_current_popup()
        imgui.end_popup()
    imgui.pop_style_var(3)


def _contents(app: AppState, dialog: Dialog) -> bool:
    match dialog:
        case Question():
            return _question(app, dialog)
        case PathChoice():
            return _path(app, dialog)
        case Gallery():
            return gallery.draw(app, dialog)
        case ExportPreview():
            return output_dialogs.export(app, dialog)
    return menus.controls_help()


def _question(app: AppState, question: Question) -> bool:
    widgets.wrapped(question.text, width=_WIDTH)
    imgui.spacing()
    chosen = widgets.buttons(*question.choices, *[_COPY] * bool(question.copyable))
    chosen = chosen or (next(iter(question.choices)) if widgets.enter_pressed() else None)
    if chosen == _COPY:
        imgui.set_clipboard_text(question.copyable)
    elif chosen and (action := question.choices[chosen]):
        app.later(action)
    return chosen is None


def _path(app: AppState, choice: PathChoice) -> bool:
    imgui.text_disabled("In")
    imgui.same_line()
    widgets.wrapped(str(choice.folder), theme.DIM, _WIDTH)
    entered = _listing(choice)
    if choice.wants_focus or imgui.is_window_appearing():
        imgui.set_keyboard_focus_here()
        choice.wants_focus = False
    imgui.set_next_item_width(_WIDTH)
    shown, flags = widgets.printable(choice.name), imgui.InputTextFlags_.auto_select_all
    _, typed = imgui.input_text_with_hint("##path", "A name, or a whole path", shown, flags)
    choice.name = choice.name if typed == shown else typed
    entered |= imgui.is_item_deactivated() and widgets.enter_pressed()
    if choice.options:
        output_dialogs.render_options(choice.options, [moment.seconds for moment in app.scene.timeline])
    if choice.problem:
        widgets.wrapped(choice.problem, theme.WARM, _WIDTH)
    accept, cancel, system = labels = "Save" if choice.saves else "Open", "Cancel", "System dialog"
    chosen = widgets.buttons(*labels)
    if chosen == system and not choice.system_dialog:
        choice.system_dialog = SystemDialog(
            choice.title, choice.folder, choice.name, choice.suffixes, bool(choice.saves)
        )
    if choice.system_dialog and (found := choice.system_dialog.answer()) is not None:
        choice.system_dialog, choice.name, choice.wants_focus, entered = None, found or choice.name, True, bool(found)
        choice.problem = "" if found else "Nothing was chosen. (On Linux, the system dialog needs zenity or kdialog.)"
    if entered or chosen == accept:
        app.later(partial(choice.submit, app.dialogs))
    return chosen != cancel


def _listing(choice: PathChoice) -> bool:
    """Says whether a file was double-clicked."""
    imgui.push_style_color(imgui.Col_.child_bg, theme.color("#101318"))
    imgui.push_style_var(imgui.StyleVar_.window_padding, (8, 6))
    size = _WIDTH, min(170, imgui.get_io().display_size.y / 4)
    imgui.begin_child("files", size, imgui.ChildFlags_.always_use_window_padding)
    flags, opened = imgui.SelectableFlags_.allow_double_click | imgui.SelectableFlags_.no_auto_close_popups, False
    for index, (file, name) in enumerate([(False, ".."), *choice.entries]):
        imgui.push_id(index)
        if imgui.selectable(widgets.label(name if file else f"{theme.FOLDER}  {name}"), name == choice.name, flags)[0]:
            if file:
                choice.name, opened = name, imgui.is_mouse_double_clicked(0)
            else:
                choice.go_to(choice.folder.parent if name == ".." else choice.folder / name)
        imgui.pop_id()
    imgui.end_child()
    imgui.pop_style_var()
    imgui.pop_style_color()
    return opened
