"""One row of the panel for one key: label, control, typed entry and reset."""

import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, get_args

from imgui_bundle import imgui

from fogviewer.app.quantities import Travel, shown, typed
from fogviewer.app.studio import Studio
from fogviewer.app.ui import theme, widgets
from fogviewer.app.ui.widgets import ICON
from fogviewer.errors import InputError
from fogviewer.scene.color import hex_from_srgb, srgb_from_hex
from fogviewer.scene.parameters import Fog
from fogviewer.scene.scene import DERIVED, FIELDS, hint, limits, stored_key

LABEL = 122  # where the controls start
ENTRY = 104


def _about(key: str) -> str:
    text = inspect.getdoc(getattr(Fog, key.removeprefix("fog."))) if key in DERIVED else FIELDS[key].description
    return f"{text}\n\n{key}"


def _room() -> float:
    return imgui.get_content_region_avail().x - ICON - 2


@contextmanager
def _row(studio: Studio, label: str, key: str, tool: tuple[str, str] | None = None) -> Iterator[None]:
    """`tool` is the icon and tooltip of a button for setting the key by pointing."""
    imgui.push_id(key)
    imgui.align_text_to_frame_padding()
    imgui.text(label)
    widgets.tip(_about(key))
    if tool:
        imgui.same_line(LABEL - ICON - 2)
        if widgets.icon_button(*tool, theme.WARM if studio.tool == key else theme.DIM):
            studio.tool = None if studio.tool == key else key
    imgui.same_line(LABEL)
    right = imgui.get_cursor_pos_x() + _room() + 2
    yield
    imgui.same_line(right)
    stored = stored_key(key)
    saved = studio.document.source.saved.get(stored)
    if widgets.icon_button(
        theme.RESET, "Reset to the preset's value", theme.ACCENT if saved != studio.scene.get(stored) else theme.LINE
    ):
        studio.edit({stored: saved})
    imgui.pop_id()


def typed_number(studio: Studio, value: float, unit: str, width: float = ENTRY) -> float | None:
    """With the unit "%", the value is a share from 0 to 1."""
    scale = 100 if unit == "%" else 1
    text = widgets.entry(shown(value * scale, unit), width)
    try:
        return None if text is None else typed(text, unit) / scale
    except InputError as error:
        studio.say(str(error), warning=True)
        return None


def number(
    studio: Studio,
    label: str,
    key: str,
    span: tuple[float, float] | None = None,
    *,
    value: float | None = None,
    aim: str = "",
    unit: str = "",
    change: Callable[[float], object] | None = None,
) -> bool:
    """Says whether it is being dragged.

    `span` narrows the slider, `value` stands in for a key that is null, and `unit` labels a key that is a pure number.
    """
    if key in DERIVED:
        low, high = span or (1, 1e5)
        unit, travel = "m", Travel(low, high, log=True, endless=True)
    else:
        unit, log_from, (low, high) = unit or hint(key, "unit"), hint(key, "log_from"), span or limits(key)
        travel = Travel(max(low, log_from), high, log=True, zero=low == 0) if log_from else Travel(low, high)
    value = studio.scene.get(key) if value is None else value
    with _row(studio, label, key, (theme.AIM, aim) if aim else None):
        dragged = widgets.slider(value, travel, _room() - ENTRY - 4)
        active = imgui.is_item_active()
        widgets.tip(_about(key))
        imgui.same_line(0, 4)
        entered = typed_number(studio, value, unit)
        widgets.tip(_about(key))
    if (new := entered if dragged is None else dragged) is not None:
        studio.later(partial(change, new)) if change else studio.edit({key: new})
    return active


def color(studio: Studio, label: str, key: str) -> None:
    value = studio.scene.get(key)
    with _row(studio, label, key, (theme.DROPPER, "Pick it from the reference picture") if studio.reference else None):
        if imgui.color_button(
            "swatch",
            theme.color(value),
            imgui.ColorEditFlags_.no_tooltip | imgui.ColorEditFlags_.no_drag_drop,
            (max(_room() - ENTRY - 4, 8), 0),
        ):
            studio.picking = None if studio.picking == key else key
        if studio.picking != key:
            widgets.tip(_about(key))
        on_swatch, below = imgui.is_item_hovered(), (imgui.get_item_rect_min().x - 60, imgui.get_item_rect_max().y + 4)
        imgui.same_line(0, 4)
        if text := widgets.entry(value, ENTRY):
            studio.edit({key: "#" + text.strip().removeprefix("#")})
        widgets.tip(_about(key))
    if studio.picking == key:
        _picker(studio, key, below, on_swatch)


def _picker(studio: Studio, key: str, place: tuple[float, float], on_swatch: bool) -> None:
    """Not a popup, which would swallow the click that closes it."""
    with widgets.card("picker", (place[0], max(0, min(place[1], imgui.get_io().display_size.y - 230))), alpha=1):
        flags = imgui.ColorEditFlags_
        imgui.set_next_item_width(236)
        plain = flags.no_side_preview | flags.no_inputs | flags.no_small_preview | flags.no_options
        changed, channels = imgui.color_picker3("##picker", srgb_from_hex(studio.scene.get(key)), plain)
        if changed:
            studio.edit({key: hex_from_srgb(channels)})
        inside = on_swatch or imgui.is_window_hovered(imgui.HoveredFlags_.allow_when_blocked_by_active_item)
        if imgui.is_key_pressed(imgui.Key.escape) or (imgui.is_mouse_clicked(0) and not inside):
            studio.picking = None


def switch(studio: Studio, label: str, key: str, beside: Callable[[], object] | None = None) -> None:
    with _row(studio, label, key):
        changed, value = imgui.checkbox("##switch", studio.scene.get(key))
        widgets.tip(_about(key))
        if changed:
            studio.edit({key: value})
        if beside:
            imgui.same_line()
            beside()


def choice(studio: Studio, label: str, key: str) -> None:
    options: tuple[Any, ...] = get_args(FIELDS[key].annotation)
    with _row(studio, label, key):
        width = (_room() - 2 * (len(options) - 1)) / len(options)
        for option in options:
            chosen = studio.scene.get(key) == option
            imgui.push_style_color(
                imgui.Col_.button, theme.color(theme.ACCENT, 0.4) if chosen else theme.color(theme.FIELD)
            )
            if imgui.button(option.title(), (width, 0)):
                studio.edit({key: option})
            imgui.pop_style_color()
            widgets.tip(_about(key))
            imgui.same_line(0, 2)


def seed(studio: Studio) -> None:
    value = studio.scene.terrain.seed
    with _row(studio, "Seed", "terrain.seed"):
        if imgui.button(f"{theme.DICE}  Next land", (max(_room() - ENTRY - 4, 8), 0)):
            studio.edit({"terrain.seed": (value + 1) % 2**32})
        imgui.same_line(0, 4)
        if text := widgets.entry(str(value), ENTRY):
            studio.edit({"terrain.seed": int(text) if text.strip().isdecimal() and len(text) < 20 else text})
        widgets.tip(_about("terrain.seed"))


def right_aligned(width: float) -> None:
    """Moves on so that the next `width` ends where a row's entry does."""
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + max(_room() - width, 0))
