"""The rows of the panel, each for one key: label, control, typed entry and reset."""

import inspect
import math
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from typing import get_args

from imgui_bundle import imgui

from fogviewer.app.commands.catalogue import Command
from fogviewer.app.state.app import AppState, Panel
from fogviewer.app.state.editor import Editor
from fogviewer.app.state.status import Status
from fogviewer.app.state.tools import Eyedropper, Hand, PointingTool, Tool
from fogviewer.app.ui import shortcuts, theme, widgets
from fogviewer.app.ui.quantities import Travel, shown, typed
from fogviewer.app.ui.widgets import ICON
from fogviewer.errors import InputError
from fogviewer.render.frame import Frame
from fogviewer.scene.keys import field_of
from fogviewer.scene.scene import DERIVED, Scene, hint, limits
from fogviewer.settings.color import hex_from_srgb, srgb_from_hex
from fogviewer.settings.parameters import Fog

LABEL = 122  # where the controls start
ENTRY = 104
_FAR = 10_000  # m. A slider for a length that reaches this goes on to "unlimited".
_UNSET = "automatic"


def _about(key: str) -> str:
    text = inspect.getdoc(getattr(Fog, key.partition(".")[2])) if key in DERIVED else field_of(Scene, key).description
    return f"{text}\n\n{key}"


def room() -> float:
    return imgui.get_content_region_avail().x - ICON - 2


class Rows:
    """`can_pick` says that there is a reference picture to take colours from."""

    def __init__(self, editor: Editor, hand: Hand, panel: Panel, can_pick: bool) -> None:
        self._editor, self._hand, self._panel, self._can_pick = editor, hand, panel, can_pick

    @contextmanager
    def row(
        self, label: str, key: str, tool: Tool | None = None, also: tuple[str, ...] = (), about: str = ""
    ) -> Iterator[None]:
        """`tool` gets a button, for setting the key by pointing. The keys in `also` are reset with it."""
        imgui.push_id(label if about else key)  # A row with its own words shows that key in another way.
        imgui.align_text_to_frame_padding()
        imgui.text_disabled(f"  {label}") if label.startswith("or ") else imgui.text(label)
        widgets.tip(about or _about(key))
        if tool:
            imgui.same_line(LABEL - ICON - 2)
            icon = theme.DROPPER if isinstance(tool, Eyedropper) else theme.AIM
            if widgets.icon_button(icon, tool.instruction, theme.WARM if self._hand.tool == tool else theme.DIM):
                self._hand.toggle(tool)
        imgui.same_line(LABEL)
        right = imgui.get_cursor_pos_x() + room() + 2
        yield
        imgui.same_line(right)
        stored = DERIVED[key][0] if key in DERIVED else key
        try:
            saved = {one: self._editor.document.source.saved.get(one) for one in (stored, *also)}
        except InputError:  # The preset has no such item.
            imgui.new_line()
            imgui.pop_id()
            return
        if widgets.icon_button(
            theme.RESET,
            "Reset to the preset's value",
            theme.ACCENT if saved != {one: self._editor.scene.get(one) for one in saved} else theme.LINE,
        ):
            self._editor.set(saved)
        imgui.pop_id()

    @contextmanager
    def one_setting(self, rows: int = 2) -> Iterator[None]:
        """For rows that say the same in different ways. They share a tinted ground."""
        (left, top), spacing = imgui.get_cursor_screen_pos(), imgui.get_style().item_spacing.y
        far = (
            left + imgui.get_content_region_avail().x + 4,
            top + rows * (imgui.get_frame_height() + spacing) - spacing + 2,
        )
        imgui.get_window_draw_list().add_rect_filled((left - 6, top - 2), far, theme.packed(theme.PAIR), 5)
        yield
        imgui.dummy((0, 0))

    def number(
        self,
        label: str,
        key: str,
        span: tuple[float, float] | None = None,
        *,
        value: float | None = None,
        tool: PointingTool | None = None,
        unit: str = "",
        change: Callable[[float], object] | None = None,
        about: str = "",
        travel: Travel | None = None,
    ) -> bool:
        """Says whether it is being dragged.

        `span` narrows the slider, `value` stands in for a key that is null, and `unit` labels a pure number.
        With `travel`, the row shows some other quantity, which `value` gives and `change` takes.
        """
        if key in DERIVED:
            low, high = span or (1, 1e5)
            unit, travel = "m", Travel(low, high, log=True, endless=high >= _FAR)
        elif not travel:
            unit, log_from, (low, high) = unit or hint(key, "unit"), hint(key, "log_from"), span or limits(key)
            travel = Travel(max(low, log_from), high, log=True, zero=low == 0) if log_from else Travel(low, high)
        value = self._editor.scene.get(key) if value is None else value
        with self.row(label, key, tool, about=about):
            dragged = widgets.slider(value, travel, room() - ENTRY - 4)
            active = imgui.is_item_active()
            widgets.tip(about or _about(key))
            imgui.same_line(0, 4)
            entered = typed_number(self._editor.status, value, unit)
            widgets.tip(about or _about(key))
        if (new := entered if dragged is None else dragged) is not None:
            change(new) if change else self._editor.set({key: new})
        return active

    def color(self, label: str, key: str, also: tuple[str, ...] = ()) -> None:
        """The keys in `also` change with it."""
        value = self._editor.scene.get(key)
        with self.row(label, key, Eyedropper(key, also) if self._can_pick else None):
            if imgui.color_button(
                "swatch",
                theme.color(value),
                imgui.ColorEditFlags_.no_tooltip | imgui.ColorEditFlags_.no_drag_drop,
                (max(room() - ENTRY - 4, 8), 0),
            ):
                self._panel.picking = None if self._panel.picking == key else key
            if self._panel.picking != key:
                widgets.tip(_about(key))
            on_swatch, below = (
                imgui.is_item_hovered(),
                (imgui.get_item_rect_min().x - 60, imgui.get_item_rect_max().y + 4),
            )
            imgui.same_line(0, 4)
            if text := widgets.entry(value, ENTRY):
                self._editor.set(dict.fromkeys((key, *also), "#" + text.strip().removeprefix("#")))
            widgets.tip(_about(key))
        if self._panel.picking == key:
            self._picker(key, also, below, on_swatch)

    def _picker(self, key: str, also: tuple[str, ...], place: tuple[float, float], on_swatch: bool) -> None:
        """Not a popup, which would swallow the click that closes it."""
        with widgets.card("picker", (place[0], max(0, min(place[1], imgui.get_io().display_size.y - 300))), alpha=1):
            flags = imgui.ColorEditFlags_
            imgui.set_next_item_width(250)
            plain = (
                flags.display_rgb
                | flags.display_hsv
                | flags.no_side_preview
                | flags.no_small_preview
                | flags.no_options
            )
            changed, channels = imgui.color_picker3("##picker", srgb_from_hex(self._editor.scene.get(key)), plain)
            if changed:
                self._editor.set(dict.fromkeys((key, *also), hex_from_srgb(channels)))
            inside = on_swatch or imgui.is_window_hovered(imgui.HoveredFlags_.allow_when_blocked_by_active_item)
            if imgui.is_key_pressed(imgui.Key.escape) or (imgui.is_mouse_clicked(0) and not inside):
                self._panel.picking = None

    def switch(
        self,
        label: str,
        key: str,
        beside: Callable[[], object] | None = None,
        change: Callable[[bool], object] | None = None,
    ) -> None:
        with self.row(label, key):
            changed, value = imgui.checkbox("##switch", bool(self._editor.scene.get(key)))
            widgets.tip(_about(key))
            if changed:
                change(value) if change else self._editor.set({key: value})
            if beside:
                imgui.same_line()
                beside()

    def choice(self, label: str, key: str) -> None:
        with self.row(label, key):
            self.choose(key, partial(widgets.options, room=room()))

    def choose(self, key: str, buttons: Callable[[list[str], str, str], str | None]) -> None:
        options = [option.title() for option in get_args(field_of(Scene, key).annotation)]
        if option := buttons(options, self._editor.scene.get(key).title(), _about(key)):
            self._editor.set({key: option.lower()})

    def heading(self, text: str, options: Sequence[str] = (), chosen: str = "", about: str = "") -> str | None:
        """With any options at its right end. Gives the one that was clicked."""
        top, right, clicked = imgui.get_cursor_pos_y(), imgui.get_cursor_pos_x() + room(), None
        imgui.push_style_color(imgui.Col_.text, theme.color(theme.ACCENT))
        imgui.separator_text(text)
        imgui.pop_style_color()
        if options:
            corner = imgui.get_item_rect_min().x + LABEL - 20, imgui.get_item_rect_min().y
            imgui.get_window_draw_list().add_rect_filled(corner, imgui.get_item_rect_max(), theme.packed(theme.PANEL))
            imgui.set_cursor_pos((LABEL, top))
            imgui.push_style_var_y(imgui.StyleVar_.frame_padding, imgui.get_style().frame_padding.y - 1)
            clicked = widgets.options(list(options), chosen, about, right - LABEL)
            imgui.new_line()
            imgui.pop_style_var()
        return clicked

    def menu(self, label: str, key: str, change: Callable[[object], object]) -> None:
        """For a key that is null until one of its options is chosen."""
        value = self._editor.scene.get(key)
        with self.row(label, key):
            imgui.set_next_item_width(room())
            if imgui.begin_combo("##menu", value or _UNSET):
                for option in (None, *get_args(get_args(field_of(Scene, key).annotation)[0])):
                    if imgui.selectable(option or _UNSET, option == value)[0] and option != value:
                        change(option)
                imgui.end_combo()
            else:
                widgets.tip(_about(key))

    def text(self, label: str, key: str, example: str, change: Callable[[object], object]) -> None:
        """For a word, a number or several numbers. Left empty, it is null."""
        value = self._editor.scene.get(key)
        parts = () if value is None else value if isinstance(value, tuple) else (value,)
        with self.row(label, key):
            text = widgets.entry(", ".join(str(part).removesuffix(".0") for part in parts), room(), example)
            widgets.tip(_about(key))
        if text is not None:
            words = [_as_number(word) for word in re.findall(r"[^\s,;\[\]]+", text.lower().replace("\u2212", "-"))]
            change(words if words[1:] else next(iter(words), None))

    def lengths(self, label: str, key: str) -> None:
        """Three of them, to type."""
        with self.row(label, key):
            width = (room() - 4) / 3
            for axis, value in enumerate(self._editor.scene.get(key)):
                imgui.push_id(str(axis))
                if (entered := typed_number(self._editor.status, value, "m", width)) is not None:
                    self._editor.set({f"{key}.{axis}": entered})
                widgets.tip(_about(key))
                imgui.pop_id()
                imgui.same_line(0, 2)

    def seed(self) -> None:
        value = self._editor.scene.terrain.seed
        with self.row("Seed", "terrain.seed"):
            if imgui.button(f"{theme.DICE}  Next land", (max(room() - ENTRY - 4, 8), 0)):
                self._editor.set({"terrain.seed": (value + 1) % 2**32})
            imgui.same_line(0, 4)
            if text := widgets.entry(str(value), ENTRY):
                self._editor.set({"terrain.seed": int(text) if text.strip().isdecimal() and len(text) < 20 else text})
            widgets.tip(_about("terrain.seed"))


def commands(app: AppState, buttons: dict[str, Command]) -> None:
    """Side by side."""
    width = (imgui.get_content_region_avail().x - 6 * (len(buttons) - 1)) / len(buttons)
    for label, command in buttons.items():
        if imgui.button(label, (width, 0)):
            app.later(partial(command.run, app))
        widgets.tip(command.label.rstrip(".") + (f" ({shortcuts.shown(command.keys)})" if command.keys else ""))
        imgui.same_line(0, 6)
    imgui.new_line()


def _as_number(word: str) -> object:
    for kind in (int, float):
        with suppress(ValueError):
            return kind(word)
    return word


def height_span(frame: Frame | None, follow: float = 0) -> tuple[float, float]:
    """The land's heights, less the share by which they lift the fog, and a little more."""
    if not frame:
        return -500, 2000
    low, high = ((1 - follow) * height for height in frame.elevations)
    margin = max(0.3 * (high - low), 10 + 90 * follow)
    return math.floor(low - margin), math.ceil(high + margin)


def typed_number(status: Status, value: float, unit: str, width: float = ENTRY) -> float | None:
    """With the unit "%", the value is a share from 0 to 1."""
    scale = 100 if unit == "%" else 1
    text = widgets.entry(shown(value * scale, unit), width)
    try:
        return None if text is None else typed(text, unit) / scale
    except InputError as error:
        status.say(str(error), warning=True)
        return None


def right_aligned(width: float) -> None:
    """Moves on so that the next `width` ends where a row's entry does."""
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + max(room() - width, 0))
