"""Small widgets that know nothing of fog."""

import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from imgui_bundle import ImVec2, imgui

from fogviewer.app.ui import fonts, theme
from fogviewer.app.ui.quantities import Travel
from fogviewer.render.screen import Texture

ICON = 20  # width of an icon button
FIXED = (
    imgui.WindowFlags_.no_title_bar
    | imgui.WindowFlags_.no_resize
    | imgui.WindowFlags_.no_move
    | imgui.WindowFlags_.no_focus_on_appearing
)
_KNOB = 6.0

Box = tuple[float, float, float, float]  # left, top, width, height in the window's points


def printable(text: str) -> str:
    """File names need not be valid Unicode, and imgui takes nothing else."""
    text = unicodedata.normalize("NFC", text.encode(errors="replace").decode())  # macOS stores accents apart.
    fonts.note(text)
    return text


def label(text: str) -> str:
    """For a widget, which would hide all that follows ##."""
    return printable(text).replace("#", "#\u200b")


def tip(text: str) -> None:
    if (
        text
        and imgui.is_item_hovered(imgui.HoveredFlags_.delay_normal | imgui.HoveredFlags_.no_shared_delay)
        and not imgui.is_any_item_active()
    ):
        imgui.begin_tooltip()
        imgui.push_text_wrap_pos(320)
        imgui.text_unformatted(printable(text))
        imgui.pop_text_wrap_pos()
        imgui.end_tooltip()


def wrapped(text: str, color: str = theme.TEXT, width: float = 0) -> None:
    imgui.push_text_wrap_pos(width)
    imgui.text_colored(theme.color(color), printable(text))
    imgui.pop_text_wrap_pos()


def icon_button(icon: str, about: str, color: str = theme.DIM) -> bool:
    imgui.push_style_color(imgui.Col_.button, theme.color(theme.PANEL, 0))
    imgui.push_style_color(imgui.Col_.text, theme.color(color))
    imgui.push_style_var_x(imgui.StyleVar_.frame_padding, 0)
    imgui.push_item_flag(imgui.ItemFlags_.no_tab_stop, True)
    clicked = imgui.button(icon, ImVec2(ICON, 0))
    imgui.pop_item_flag()
    imgui.pop_style_var()
    imgui.pop_style_color(2)
    tip(about)
    return clicked


def enter_pressed() -> bool:
    pressed = imgui.is_key_pressed(imgui.Key.enter, False) or imgui.is_key_pressed(imgui.Key.keypad_enter, False)
    return pressed and not imgui.is_window_appearing()


def buttons(*labels: str) -> str | None:
    """A row whose first button is the usual answer."""
    chosen = None
    for text in labels:
        tint = theme.color(theme.ACCENT, 0.45) if text == labels[0] else theme.color(theme.RAISED)
        imgui.push_style_color(imgui.Col_.button, tint)
        if imgui.button(text, (max(90, imgui.calc_text_size(text).x + 24), 26)):
            chosen = text
        imgui.pop_style_color()
        imgui.same_line()
    imgui.new_line()
    return chosen


def options(labels: list[str], chosen: str | None, about: str, room: float = 0) -> str | None:
    """Buttons side by side, which fill the room or the line. Gives the one that was clicked."""
    clicked, width = None, ((room or imgui.get_content_region_avail().x) - 2 * (len(labels) - 1)) / len(labels)
    for text in labels:
        tint = theme.color(theme.ACCENT, 0.4) if text == chosen else theme.color(theme.FIELD)
        imgui.push_style_color(imgui.Col_.button, tint)
        if imgui.button(text, (width, 0)):
            clicked = text
        imgui.pop_style_color()
        tip(about)
        imgui.same_line(0, 2)
    return clicked


def tab(title: str, chosen: bool, width: float) -> bool:
    imgui.push_style_color(imgui.Col_.button, theme.color(theme.PANEL, 0))
    imgui.push_style_color(imgui.Col_.text, theme.color(theme.TEXT if chosen else theme.DIM))
    clicked = imgui.button(title, (width, 28))
    imgui.pop_style_color(2)
    (left, _), (right, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    line = theme.packed(theme.ACCENT if chosen else theme.RAISED)
    imgui.get_window_draw_list().add_rect_filled((left - 1, bottom - 1 - chosen), (right + 1, bottom), line)
    return clicked


def folded(title: str) -> bool:
    """A heading for what few people need. Says whether it is open."""
    imgui.spacing()
    imgui.push_style_color(imgui.Col_.text, theme.color(theme.DIM))
    is_open = imgui.tree_node_ex(title, imgui.TreeNodeFlags_.no_tree_push_on_open)
    imgui.pop_style_color()
    if is_open and imgui.is_item_toggled_open():
        imgui.set_scroll_here_y(0.5)
    return is_open


def picture_button(name: str, texture: Texture | None, size: tuple[int, int], chosen: bool) -> bool:
    clicked = imgui.invisible_button(name, size)
    corners, draw = (imgui.get_item_rect_min(), imgui.get_item_rect_max()), imgui.get_window_draw_list()
    if texture:
        draw.add_image_rounded(imgui.ImTextureRef(texture.glo), *corners, (0, 0), (1, 1), 0xFFFFFFFF, 5)
    else:
        draw.add_rect_filled(*corners, theme.packed(theme.FIELD), 5)
    if chosen or imgui.is_item_hovered():
        draw.add_rect(*corners, theme.packed(theme.ACCENT if chosen else theme.TEXT), rounding=5, thickness=2)
    return clicked


def clipped_text(text: str, width: float) -> None:
    """It takes just that room."""
    text = printable(text)[:80]
    while len(text) > 4 and imgui.calc_text_size(text).x > width:
        text = text[:-4] + "..."
    corner = imgui.get_cursor_screen_pos()
    lower = imgui.internal.get_current_window().dc.curr_line_text_base_offset
    imgui.get_window_draw_list().add_text((corner.x, corner.y + lower), imgui.get_color_u32(imgui.Col_.text), text)
    imgui.dummy((width, imgui.get_text_line_height()))


def slider(value: float, travel: Travel, width: float, marks: Iterable[float] = ()) -> float | None:
    """The value that it was dragged to in this frame, if any. Shift drags finely."""
    imgui.invisible_button("slider", ImVec2(max(width, 3 * _KNOB), imgui.get_frame_height()))
    corner, far, io = imgui.get_item_rect_min(), imgui.get_item_rect_max(), imgui.get_io()
    left, span, middle = corner.x + _KNOB, far.x - corner.x - 2 * _KNOB, (corner.y + far.y) / 2
    storage, slot = imgui.get_state_storage(), imgui.get_id("slider")
    if imgui.is_item_activated():
        _dragged.clear()
        _dragged[slot] = travel
    if imgui.is_item_active() or imgui.is_item_deactivated():
        travel = _dragged.get(slot, travel)  # Its ends may depend on its value, and must not move under the hand.
    position, moved = travel.position(value), None
    if imgui.is_item_activated():
        if abs(io.mouse_pos.x - left - position * span) > _KNOB + 1:  # On the knob, a press alone changes nothing.
            position = (io.mouse_pos.x - left) / span
            moved = travel.value(position)
        storage.set_float(slot, position)
    elif (imgui.is_item_active() or imgui.is_item_deactivated()) and io.mouse_delta.x:
        position = storage.get_float(slot) + io.mouse_delta.x / span * (0.1 if io.key_shift else 1)
        storage.set_float(slot, position)
        moved = travel.value(position)
    knob, draw = left + min(max(position, 0), 1) * span, imgui.get_window_draw_list()
    draw.add_rect_filled((left, middle - 2), (left + span, middle + 2), theme.packed(theme.RAISED), 2)
    draw.add_rect_filled((left, middle - 2), (knob, middle + 2), theme.packed(theme.ACCENT, 0.75), 2)
    for x in (left + travel.position(mark) * span for mark in marks):
        draw.add_rect_filled((x - 1, middle - 10), (x + 1, middle + 10), theme.packed(theme.WARM))
    lit = imgui.is_item_active() or imgui.is_item_hovered()
    draw.add_circle_filled((knob, middle), _KNOB, theme.packed("#ffffff" if lit else "#c9d6e8"))
    return moved


def entry(text: str, width: float, example: str = "") -> str | None:
    """A text field that gives its text once, when Enter is pressed or it is left."""
    imgui.set_next_item_width(width)
    _, edited = imgui.input_text_with_hint("##entry", example, text, imgui.InputTextFlags_.auto_select_all)
    if imgui.is_item_active():
        _drafts[imgui.get_item_id()] = edited
    elif (draft := _drafts.pop(imgui.get_item_id(), None)) is not None and imgui.is_item_deactivated_after_edit():
        edited = draft if edited == text else edited
        return None if edited == text or imgui.is_key_pressed(imgui.Key.escape) else edited
    return None


_drafts: dict[int, str] = {}
_dragged: dict[int, Travel] = {}


@contextmanager
def region(name: str, box: Box, flags: int = 0, padding: tuple[float, float] | None = None) -> Iterator[None]:
    """A fixed part of the window. It has no background: clearing gave it one more cheaply."""
    imgui.set_next_window_pos(box[:2])
    imgui.set_next_window_size(box[2:])
    imgui.push_style_var(imgui.StyleVar_.window_padding, padding or imgui.get_style().window_padding)
    imgui.push_style_var(imgui.StyleVar_.window_min_size, (1, 1))
    imgui.begin(
        name, None, FIXED | imgui.WindowFlags_.no_background | imgui.WindowFlags_.no_bring_to_front_on_focus | flags
    )
    imgui.pop_style_var(2)
    yield
    imgui.end()


@contextmanager
def card(
    name: str, place: tuple[float, float], pivot: tuple[float, float] = (0, 0), inputs: bool = True, alpha: float = 0.88
) -> Iterator[None]:
    """A small panel that floats over the picture."""
    imgui.set_next_window_pos(place, imgui.Cond_.always, pivot)
    imgui.set_next_window_bg_alpha(alpha)
    imgui.push_style_var(imgui.StyleVar_.window_rounding, 5)
    imgui.push_style_var(imgui.StyleVar_.window_padding, (9, 6))
    imgui.push_style_var(imgui.StyleVar_.window_min_size, (1, 1))
    imgui.begin(
        name, None, FIXED | imgui.WindowFlags_.always_auto_resize | (0 if inputs else imgui.WindowFlags_.no_inputs)
    )
    imgui.pop_style_var(3)
    yield
    imgui.end()
