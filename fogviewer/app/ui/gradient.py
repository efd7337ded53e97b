"""A colour ramp as a bar, with a chip under it for each stop. Distance runs along it as a square root."""

from collections.abc import Sequence

import numpy as np
from imgui_bundle import imgui

from fogviewer.analysis import ramps
from fogviewer.app.state import ramp
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import theme, widgets
from fogviewer.app.ui.quantities import shown
from fogviewer.settings.parameters import Stop

_BAR, _CHIP, _SNAP = 30, 14, 2.5  # points
_SHADES = 12  # from one stop to the next, since imgui blends in sRGB


def swatch(stops: Sequence[Stop], size: tuple[float, float], far: float = 0) -> bool:
    """The bar alone. Says whether it was clicked."""
    clicked, far = imgui.invisible_button("gradient", size), far or _far_end(stops)
    (left, top), (_, bottom), draw = imgui.get_item_rect_min(), imgui.get_item_rect_max(), imgui.get_window_draw_list()
    knots = [0, *(min(stop.distance / far, 1) ** 0.5 for stop in stops), 1]
    places = np.unique(np.linspace(knots[:-1], knots[1:], _SHADES))
    for start, end in zip(places[:-1].tolist(), places[1:].tolist(), strict=True):
        first, last = (theme.packed(ramps.color_at(stops, far * at**2)) for at in (start + 1e-6, end - 1e-6))
        corners = (left + start * size[0], top), (left + end * size[0], bottom)
        draw.add_rect_filled_multi_color(*corners, first, last, last, first)
    return clicked


def editor(app: AppState) -> None:
    fog, width, storage = app.scene.fog, imgui.get_content_region_avail().x - 2 * _CHIP, imgui.get_state_storage()
    slot = imgui.get_id("far end")
    far = storage.get_float(slot)
    # The scale stays put under a drag, and afterward too, unless the last stop is near one end of the bar.
    if not far or not (imgui.is_any_item_active() or 0.15 * far <= fog.stops[-1].distance <= 0.95 * far):
        storage.set_float(slot, far := _far_end(fog.stops))
    imgui.set_cursor_pos_x(imgui.get_cursor_pos_x() + _CHIP)
    left, top = imgui.get_cursor_screen_pos()

    def distance_at(x: float) -> float:
        return ramps.rounded(far * min(max((x - left) / width, 0), 1) ** 2)

    if swatch(fog.stops, (width, _BAR), far):
        app.hand.chosen = ramp.add_stop(app.editor, distance_at(imgui.get_io().mouse_pos.x)) or app.hand.chosen
    widgets.tip(f"Click to add a stop at {shown(distance_at(imgui.get_io().mouse_pos.x), 'm')}")
    _label(shown(ramps.rounded(far), "m"), left + width, top)
    places = [left + width * min(stop.distance / far, 1) ** 0.5 for stop in fog.ramp]
    for index, (stop, x) in enumerate(zip(fog.ramp, places, strict=True)):
        twins = [at for at, other in enumerate(fog.ramp) if other.distance == stop.distance]
        key, aside = f"fog.ramp.{index}", (twins.index(index) - len(twins) / 2) * _CHIP
        imgui.set_cursor_screen_pos((x + aside, top + _BAR))
        _chip(key, stop.color, x, app.hand.chosen == key)
        if imgui.is_item_activated():
            app.hand.chosen = key
            storage.set_float(imgui.get_id("grip"), imgui.get_io().mouse_pos.x - x)
            storage.set_bool(imgui.get_id("as a step"), len(twins) > 1)
        elif imgui.is_item_active() and imgui.is_mouse_dragging(0, 2):
            moving = twins if storage.get_bool(imgui.get_id("as a step")) else [index]
            to = imgui.get_io().mouse_pos.x - storage.get_float(imgui.get_id("grip"))
            near = (
                fog.ramp[at].distance for at, other in enumerate(places) if at not in moving and abs(other - to) < _SNAP
            )
            app.editor.set(dict.fromkeys((f"fog.ramp.{at}.distance" for at in moving), next(near, distance_at(to))))


def _far_end(stops: Sequence[Stop]) -> float:
    return max(1.5 * stops[-1].distance, 1)


def _label(text: str, right: float, top: float) -> None:
    draw, (wide, high) = imgui.get_window_draw_list(), imgui.calc_text_size(text)
    draw.add_rect_filled((right - wide - 6, top), (right, top + high), theme.packed(theme.PANEL, 0.6))
    draw.add_text((right - wide - 3, top), theme.packed(theme.TEXT), text)


def _chip(key: str, color: str, x: float, is_chosen: bool) -> None:
    imgui.invisible_button(key, (_CHIP, _CHIP + 6))
    (left, top), (right, bottom) = imgui.get_item_rect_min(), imgui.get_item_rect_max()
    draw, edge = (
        imgui.get_window_draw_list(),
        theme.packed(theme.TEXT if is_chosen or imgui.is_item_hovered() else theme.LINE),
    )
    draw.add_triangle_filled((x, top), (right, top + 7), (left, top + 7), edge)
    draw.add_rect_filled((left, top + 6), (right, bottom), edge, 2)
    draw.add_rect_filled((left + 2, top + 8), (right - 2, bottom - 2), theme.packed(color))
    widgets.tip("Drag it. On another stop, it makes a hard step.")
