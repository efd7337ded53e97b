"""The timeline's moments under the picture. It shows once there is one."""

from functools import partial
from typing import get_args

from imgui_bundle import imgui

from fogviewer.app.commands import catalogue
from fogviewer.app.state.app import AppState
from fogviewer.app.state.moments import Moments, Taking
from fogviewer.app.ui import controls, theme, widgets
from fogviewer.app.ui.quantities import Travel, shown

HEIGHT = 156
_THUMBNAIL = 144, 81
_SECONDS = 48  # wide


def draw(app: AppState) -> None:
    moments = app.moments
    _playhead(app, moments)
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


def _playhead(app: AppState, moments: Moments) -> None:
    times, chosen = [moment.seconds for moment in moments.all], moments.chosen
    imgui.begin_disabled(len(times) < 2)
    if imgui.button(f"{theme.PAUSE if moments.playing else theme.PLAY}###play", (32, 0)):
        app.later(moments.toggle_playing)
    widgets.tip("Play through the moments (Shift+Space)")
    imgui.same_line()
    travel = Travel(times[0], max(times[-1], times[0] + 1e-3), decimals=2)
    imgui.push_id("playhead")
    seconds = widgets.slider(moments.seconds, travel, max(imgui.get_content_region_avail().x - 540, 60), times)
    imgui.pop_id()
    if seconds is not None:
        moments.scrub(seconds)
    imgui.same_line()
    widgets.clipped_text(shown(round(moments.seconds, 1), "s"), 44)
    imgui.same_line()
    if imgui.button("Film"):
        app.later(partial(catalogue.FILM.run, app))
    imgui.end_disabled()
    imgui.same_line(0, 14)
    imgui.text_disabled("A click recalls")
    imgui.same_line()
    taking = widgets.options(list(get_args(Taking)), moments.taking, "What a click on a moment brings back", 186)
    moments.taking = taking or moments.taking  # type: ignore[assignment]
    index, last = chosen or 0, len(times) - 1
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
        imgui.same_line(0, 14 if label == "Update" else 2)
        imgui.begin_disabled(chosen is None or not possible)
        if imgui.button(label):
            app.later(action)
        imgui.end_disabled()
        widgets.tip(about)
