"""The timeline's moments under the picture. It shows once there is one."""

from functools import partial
from typing import get_args

from imgui_bundle import imgui

from fogviewer.app.commands import catalogue
from fogviewer.app.state.app import AppState
from fogviewer.app.state.moments import Moments, Taking
from fogviewer.app.ui import controls, theme, widgets
from fogviewer.app.ui.quantities import Travel, shown

_HEIGHT, _ROW = 156, 36  # A narrow strip needs a second row, and a scroll bar.
_THUMBNAIL = 144, 81
_SECONDS = 48  # wide
_PLAYING, _RECALLING, _EDITING = 110, 290, 150  # the widths of what follows the playhead
_ONE_ROW = 800  # the least room in which a single row leaves the playhead 200 points


def height(room: float) -> int:
    """With so much room across, less its margins."""
    return _HEIGHT + _ROW * (room < _ONE_ROW)


def draw(app: AppState) -> None:
    moments = app.moments
    room = imgui.get_content_region_avail().x
    _playhead(app, moments, _PLAYING + (_RECALLING + _EDITING + 10) * (room >= _ONE_ROW))
    if room >= _ONE_ROW:
        imgui.same_line(0, 14)
    _recalling(moments, imgui.get_content_region_avail().x - _EDITING)
    _editing(app, moments)
    imgui.begin_child(
        "moments", (0, 0), 0, imgui.WindowFlags_.horizontal_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse
    )
    if imgui.is_window_hovered():
        imgui.set_scroll_x(imgui.get_scroll_x() - 60 * imgui.get_io().mouse_wheel)
    pictures, chosen = app.thumbnails.of_moments, moments.chosen
    for index, moment in enumerate(moments.all):
        imgui.push_id(f"moment {index + 1}")
        imgui.begin_group()
        if widgets.picture_button(
            "go", pictures[index] if index < len(pictures) else None, _THUMBNAIL, index == chosen
        ):
            app.later(partial(moments.go_to, index))
        imgui.push_id("name")
        if (name := widgets.entry(widgets.printable(moment.name), _THUMBNAIL[0] - _SECONDS - 2, "name")) is not None:
            app.later(partial(moments.rename, index, name))
        imgui.pop_id()
        imgui.same_line(0, 2)
        if (seconds := controls.typed_number(app.status, moment.seconds, "s", _SECONDS)) is not None:
            app.later(partial(moments.retime, index, seconds))
        widgets.tip("When it is met")
        imgui.end_group()
        imgui.pop_id()
        imgui.same_line(0, 8)
    if imgui.button("+  Keep this\n     view (R)", (110, _THUMBNAIL[1])):
        app.later(moments.keep)
    imgui.end_child()


def _playhead(app: AppState, moments: Moments, after: float) -> None:
    """It leaves so much room after the slider. In a very narrow strip, the time gives way."""
    times = [moment.seconds for moment in moments.all]
    timed = imgui.get_content_region_avail().x > 3 * _PLAYING
    imgui.begin_disabled(len(times) < 2)
    if imgui.button(f"{theme.PAUSE if moments.playing else theme.PLAY}###play", (32, 0)):
        app.later(moments.toggle_playing)
    widgets.tip("Play through the moments (Shift+Space)")
    imgui.same_line()
    travel = Travel(times[0], max(times[-1], times[0] + 1e-3), decimals=2)
    imgui.push_id("playhead")
    seconds = widgets.slider(
        moments.seconds, travel, imgui.get_content_region_avail().x - after + 52 * (not timed), times
    )
    imgui.pop_id()
    if seconds is not None:
        moments.scrub(seconds)
    if timed:
        imgui.same_line()
        widgets.clipped_text(shown(round(moments.seconds, 1), "s"), 44)
    imgui.same_line()
    if imgui.button("Film"):
        app.later(partial(catalogue.FILM.run, app))
    imgui.end_disabled()


def _recalling(moments: Moments, room: float) -> None:
    about, choices = "What a click on a moment brings back", list(get_args(Taking))
    if room >= _RECALLING:
        imgui.align_text_to_frame_padding()
        imgui.text_disabled("A click recalls")
        imgui.same_line()
    if room >= 190:
        moments.taking = widgets.options(choices, moments.taking, about, 186) or moments.taking  # type: ignore[assignment]
        return
    imgui.set_next_item_width(min(room - 8, 100))
    if imgui.begin_combo("##recalls", moments.taking, imgui.ComboFlags_.no_arrow_button * (room < 100)):
        for choice in choices:
            if imgui.selectable(choice, choice == moments.taking)[0]:
                moments.taking = choice
        imgui.end_combo()
    widgets.tip(about)


def _editing(app: AppState, moments: Moments) -> None:
    chosen = moments.chosen
    index, last = chosen or 0, len(moments.all) - 1
    for label, about, possible, action in (
        ("Update", "Replace the chosen moment with the view as it is now", True, partial(moments.update, index)),
        (
            f"{theme.EARLIER}###earlier",
            "Swap it with the moment before",
            index > 0,
            partial(moments.swap, index, index - 1),
        ),
        (
            f"{theme.LATER}###later",
            "Swap it with the moment after",
            index < last,
            partial(moments.swap, index, index + 1),
        ),
        (f"{theme.BIN}###delete", "Delete it", True, partial(moments.delete, index)),
    ):
        imgui.same_line(0, 8 if label == "Update" else 2)
        imgui.begin_disabled(chosen is None or not possible)
        if imgui.button(label):
            app.later(action)
        imgui.end_disabled()
        widgets.tip(about)
