"""The mouse and keyboard over the picture."""

from dataclasses import replace
from functools import partial

from imgui_bundle import imgui

from fogviewer.analysis.facing import facing_the_open
from fogviewer.app.commands import output
from fogviewer.app.state.app import AppState
from fogviewer.app.state.tools import STAND, Eyedropper, PointingTool
from fogviewer.app.ui import steering, theme
from fogviewer.app.ui.widgets import Box
from fogviewer.render.frame import Frame
from fogviewer.scene import navigation

_CLICK = 4  # points that the mouse may move during a click


def _share(box: Box) -> tuple[float, float] | None:
    """Where the mouse is in a box, if it is in it."""
    x, y = imgui.get_io().mouse_pos
    across, down = (x + 0.25 - box[0]) / max(box[2], 1), (y + 0.25 - box[1]) / max(box[3], 1)
    return (across, down) if 0 <= across < 1 and 0 <= down < 1 else None


def draw(app: AppState, picture: Box, left: Box | None, reference: Box | None, on_handle: bool) -> None:
    io, flags = imgui.get_io(), imgui.ButtonFlags_
    imgui.set_next_item_allow_overlap()
    room = imgui.get_content_region_avail()
    imgui.invisible_button(
        "picture",
        (max(room.x, 1), max(room.y, 1)),
        (0 if on_handle else flags.mouse_button_left) | flags.mouse_button_right | flags.mouse_button_middle,
    )
    hovered, held, let_go = imgui.is_item_hovered(), imgui.is_item_active(), imgui.is_item_deactivated()
    buttons = [button for button in range(3) if imgui.is_mouse_down(button) or imgui.is_mouse_released(button)]
    dragged = any(io.mouse_drag_max_distance_sqr[button] > _CLICK**2 for button in buttons)
    if dragged and (held or let_go) and not imgui.is_item_activated():
        steering.drag(app, io.mouse_delta.x / max(picture[3], 1), io.mouse_delta.y / max(picture[3], 1))
    if hovered and io.mouse_wheel:
        steering.closer(app, min(max(io.mouse_wheel, -40), 40))
    if not (io.want_text_input or imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or io.key_ctrl or io.key_super):
        steering.keys(app)
        if imgui.is_key_pressed(imgui.Key.escape, False):
            _let_go(app)

    clicked = let_go and not dragged and imgui.is_mouse_released(0)
    on_left = left is not None and _share(left) is not None
    tool, photograph, inspector = app.hand.tool, app.viewport.divider.reference, app.inspector
    if isinstance(tool, Eyedropper):
        if (hovered or clicked) and on_left and photograph and reference and (share := _share(reference)):
            _show_color(color := photograph.color_at(*share))
            if clicked:
                is_sky = tool.key.startswith("sky.")
                app.later(
                    partial(output.match_sky, app, tool.key, color) if is_sky else partial(tool.use, app.editor, color)
                )
                app.hand.tool = None
        return
    frame, share = app.viewport.frame, _share(picture)
    if not (frame and share) or (on_left and reference):
        return
    moving = app.viewport.settling and not app.moving
    if clicked and isinstance(tool, PointingTool):
        app.later(partial(_use, app, tool, frame, share))
    elif clicked and io.mouse_clicked_last_count[0] == 2:
        app.later(partial(_go_to, app, frame, share))
    elif clicked and inspector.follows_pointer:
        app.later(partial(_pin_probe, app, frame, share))  # which waits for any programs that it needs
    elif hovered and inspector.follows_pointer and not (held or inspector.pinned or moving):
        inspector.spot = app.viewport.spot(frame, *share)


def _pin_probe(app: AppState, frame: Frame, share: tuple[float, float]) -> None:
    app.inspector.spot, app.inspector.pinned = app.viewport.spot(frame, *share), True


def _use(app: AppState, tool: PointingTool, frame: Frame, share: tuple[float, float]) -> None:
    app.hand.click(app.editor, tool, app.viewport.spot(frame, *share))
    app.panel.turn_to(app.hand.chosen)
    if tool is STAND and frame.models and app.editor.walker.first_person:
        app.document.move_camera(facing_the_open(app.viewport.main.renderer, replace(frame, scene=app.scene)))


def _go_to(app: AppState, frame: Frame, share: tuple[float, float]) -> None:
    spot = app.viewport.spot(frame, *share)
    if not spot.sky and app.editor.walker.first_person:
        app.editor.walker.stand(spot.end)
    elif not spot.sky:
        app.document.move_camera(navigation.aimed(app.scene.camera, spot.end, app.viewport.ground))


def _show_color(color: str) -> None:
    imgui.begin_tooltip()
    imgui.color_button("picked", theme.color(color), 0, (56, 32))
    imgui.text(color)
    imgui.end_tooltip()


def _let_go(app: AppState) -> None:
    if app.hand.tool:
        app.hand.tool = None
    elif app.hand.chosen:
        app.hand.chosen = ""
    elif app.inspector.pinned:
        app.inspector.pinned = False
    else:
        app.inspector.probe_shown = False
