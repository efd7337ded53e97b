"""Questions, notices and the file chooser. One shows at a time, over everything else."""

import contextlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from imgui_bundle import imgui

from fogviewer.app.studio import Studio
from fogviewer.app.ui import theme, widgets
from fogviewer.app.ui.system_dialog import SystemDialog
from fogviewer.errors import FogviewerError

Choices = Mapping[str, Callable[[], object] | None]  # by button; the first is the usual answer

WIDTH = 520
_LISTED = 2000  # entries of a folder


def draw(studio: Studio) -> None:
    top = studio.dialogs[-1] if studio.dialogs else None
    name = f"{top.title if top else ''}###dialog"
    if top is not studio.dialog_shown and imgui.is_popup_open(name):  # Close it for a frame, so the next starts afresh.
        imgui.internal.close_popup_to_level(0, True)
        studio.later(lambda: None)
        return
    if top is not studio.dialog_shown:
        close_shown(studio)
    studio.dialog_shown = top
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
            stays = top.draw() and not imgui.is_key_pressed(imgui.Key.escape, False)
        finally:
            if not stays:
                studio.dialogs.remove(top)
                imgui.close_current_popup()
        imgui.end_popup()
    imgui.pop_style_var(3)


def close_shown(studio: Studio) -> None:
    """The system's dialog goes with the one of ours that opened it."""
    if isinstance(studio.dialog_shown, PathDialog):
        studio.dialog_shown.close_system_dialog()


def enter_pressed() -> bool:
    pressed = imgui.is_key_pressed(imgui.Key.enter, False) or imgui.is_key_pressed(imgui.Key.keypad_enter, False)
    return pressed and not imgui.is_window_appearing()


def buttons(*labels: str) -> str | None:
    """A row whose first button is the usual answer."""
    chosen = None
    for label in labels:
        imgui.push_style_color(
            imgui.Col_.button, theme.color(theme.ACCENT, 0.45) if label == labels[0] else theme.color(theme.RAISED)
        )
        if imgui.button(label, (max(90, imgui.calc_text_size(label).x + 24), 26)):
            chosen = label
        imgui.pop_style_color()
        imgui.same_line()
    imgui.new_line()
    return chosen


@dataclass(eq=False)
class Question:
    studio: Studio
    title: str
    text: str
    choices: Choices

    def draw(self) -> bool:
        widgets.wrapped(self.text, width=WIDTH)
        imgui.spacing()
        chosen = buttons(*self.choices) or (next(iter(self.choices)) if enter_pressed() else None)
        if chosen and (action := self.choices[chosen]):
            self.studio.later(action)
        return chosen is None


def notice(studio: Studio, text: str) -> Question:
    return Question(studio, "That did not work", text, {"OK": None})


class PathDialog:
    """A path field with its folder listed under it. It needs no help from the desktop, which may have none."""

    def __init__(
        self,
        studio: Studio,
        title: str,
        start: Path,
        suffixes: tuple[str, ...],
        accept: Callable[[Path], object],
        verb: str = "Open",
        options: Callable[[], object] = lambda: None,
        replaces: Callable[[Path], list[Path]] = lambda path: [path],
    ) -> None:
        """With no suffixes it chooses a folder. `replaces` gives the files that saving to a path would write."""
        self.title, self._studio, self._suffixes, self._verb = title, studio, suffixes, verb
        self._accept, self._options, self._replaces = accept, options, replaces
        self._saving = verb != "Open"
        self._name = start.name if self._saving else ""  # It need not be valid Unicode until it is edited.
        self._problem, self._focus = "", True
        self._go_to(start.parent if self._saving else start)
        self._native: SystemDialog | None = None

    @property
    def waiting(self) -> bool:
        return self._native is not None

    def close_system_dialog(self) -> None:
        if self._native:
            self._native.close()
        self._native = None

    def draw(self) -> bool:
        imgui.text_disabled("In")
        imgui.same_line()
        widgets.wrapped(str(self._folder), theme.DIM, WIDTH)
        self._list()
        if self._focus or imgui.is_window_appearing():
            imgui.set_keyboard_focus_here()
            self._focus = False
        imgui.set_next_item_width(WIDTH)
        flags = imgui.InputTextFlags_.auto_select_all
        shown = widgets.printable(self._name)
        _, typed = imgui.input_text_with_hint("##path", "A name, or a whole path", shown, flags)
        self._name = self._name if typed == shown else typed
        entered = imgui.is_item_deactivated() and enter_pressed()
        self._options()
        if self._problem:
            widgets.wrapped(self._problem, theme.WARM, WIDTH)
        chosen = buttons(self._verb, "Cancel", "System dialog")
        if chosen == "System dialog" and not self._native:
            self._native = SystemDialog(self.title, self._folder, self._name, self._suffixes, self._saving)
        if self._native and (found := self._native.answer()) is not None:
            self._native = None
            if found:
                self._name, entered = found, True
            else:
                self._problem = "Nothing was chosen. (On Linux, the system dialog needs zenity or kdialog.)"
                self._focus = True
        if entered or chosen == self._verb:
            self._studio.later(self._submit)
        return chosen != "Cancel"

    def _go_to(self, folder: Path) -> None:
        self._folder, self._problem, self._focus = folder, "", True
        self._entries: list[tuple[bool, str]] = []
        with contextlib.suppress(OSError):
            found = [(not path.is_dir(), path.name) for path in folder.iterdir() if not path.name.startswith(".")]
            wanted = [(file, name) for file, name in found if not file or name.lower().endswith(self._suffixes)]
            self._entries = sorted(wanted, key=lambda entry: (entry[0], entry[1].casefold()))[:_LISTED]

    def _list(self) -> None:
        imgui.push_style_color(imgui.Col_.child_bg, theme.color("#101318"))
        imgui.push_style_var(imgui.StyleVar_.window_padding, (8, 6))
        imgui.begin_child(
            "files", (WIDTH, min(170, imgui.get_io().display_size.y / 4)), imgui.ChildFlags_.always_use_window_padding
        )
        for index, (file, name) in enumerate([(False, ".."), *self._entries]):
            label = widgets.label(name if file else f"{theme.FOLDER}  {name}")
            imgui.push_id(index)
            if imgui.selectable(
                label,
                name == self._name,
                imgui.SelectableFlags_.allow_double_click | imgui.SelectableFlags_.no_auto_close_popups,
            )[0]:
                if not file:
                    self._go_to(self._folder.parent if name == ".." else self._folder / name)
                else:
                    self._name = name
                    if imgui.is_mouse_double_clicked(0):
                        self._studio.later(self._submit)
            imgui.pop_id()
        imgui.end_child()
        imgui.pop_style_var()
        imgui.pop_style_color()

    def _submit(self) -> None:
        self._focus = True
        if self not in self._studio.dialogs or not (text := self._name.strip().strip("\"'")):
            return
        try:
            path = self._folder / Path(text).expanduser()
            if self._suffixes and path.is_dir():
                self._name = ""
                self._go_to(path.resolve())
                return
            if self._saving and self._suffixes and path.suffix.lower() not in self._suffixes:
                path = path.with_name(path.name + self._suffixes[0])
            taken = [file.name for file in self._replaces(path) if file.exists()] if self._saving else []
        except FogviewerError as error:
            self._problem = str(error)
            return
        except (OSError, RuntimeError, ValueError) as error:
            self._problem = f"That is not a usable path: {getattr(error, 'strerror', error)}"
            return
        if taken:
            names = ", ".join(taken[:5]) + (f" and {len(taken) - 5:,} more" if len(taken) > 5 else "")
            choices = {"Replace": partial(self._finish, path), "Cancel": None}
            self._studio.dialogs.append(Question(self._studio, "Replace?", f"Replace {names}?", choices))
        else:
            self._finish(path)

    def _finish(self, path: Path) -> None:
        try:
            self._accept(path)
        except FogviewerError as error:
            self._problem = str(error)
        else:
            self._studio.dialogs[:] = [dialog for dialog in self._studio.dialogs if dialog is not self]
