"""The mouse and keyboard over the picture: moving the camera, and setting things by pointing."""

import math

from imgui_bundle import imgui

from fogviewer.analysis.probe import Spot
from fogviewer.app.studio import Studio
from fogviewer.app.ui import theme
from fogviewer.app.ui.widgets import Box
from fogviewer.render.rays import Rays, trace
from fogviewer.scene import navigation

_DEGREES_PER_PICTURE = 110  # of orbit, for a drag as long as the picture is high
_CLICK = 4  # points that the mouse may move during a click
_MAX_PINS = 9
_INSTRUCTIONS = {
    "fog.base_height": "Click the land to put the fog's base there.",
    "fog.height": "Click the land to put the fog's top there.",
    "sun.azimuth": "Click the sky to put the sun there.",
    "pin": "Click the land to add a pin, then say how hidden it should be.",
}


def instruction(tool: str) -> str:
    return _INSTRUCTIONS.get(tool, "Click the reference picture to pick the colour.")


def _share(box: Box) -> tuple[float, float] | None:
    """Where the mouse is in a box, if it is in it."""
    x, y = imgui.get_io().mouse_pos
    across, down = (x + 0.25 - box[0]) / max(box[2], 1), (y + 0.25 - box[1]) / max(box[3], 1)
    return (across, down) if 0 <= across < 1 and 0 <= down < 1 else None


def draw(studio: Studio, picture: Box, left: Box | None, reference: Box | None) -> None:
    io, flags = imgui.get_io(), imgui.ButtonFlags_
    imgui.set_next_item_allow_overlap()
    room = imgui.get_content_region_avail()
    imgui.invisible_button(
        "picture",
        (max(room.x, 1), max(room.y, 1)),
        flags.mouse_button_left | flags.mouse_button_right | flags.mouse_button_middle,
    )
    hovered, held, let_go = imgui.is_item_hovered(), imgui.is_item_active(), imgui.is_item_deactivated()
    travelled = max(
        imgui.get_mouse_drag_delta(button, 0).x ** 2 + imgui.get_mouse_drag_delta(button, 0).y ** 2
        for button in range(3)
    )
    if imgui.is_item_activated():
        studio.dragging = False
    elif held or let_go:
        studio.dragging |= travelled > _CLICK**2
        if studio.dragging:
            _drag(studio, io.mouse_delta.x / max(picture[3], 1), io.mouse_delta.y / max(picture[3], 1))
    if hovered and io.mouse_wheel:
        studio.document.move_camera(
            navigation.zoomed(studio.scene.camera, min(max(io.mouse_wheel, -40), 40), studio.stage.ground)
        )
    if not (io.want_text_input or imgui.is_popup_open("", imgui.PopupFlags_.any_popup) or io.key_ctrl or io.key_super):
        _keys(studio)

    clicked = let_go and not studio.dragging and imgui.is_mouse_released(0)
    on_left = left is not None and _share(left) is not None
    if studio.tool and studio.tool not in _INSTRUCTIONS:
        if (hovered or clicked) and on_left and studio.reference and reference and (share := _share(reference)):
            _eyedropper(studio, studio.tool, studio.reference.color_at(*share), clicked)
        return
    frame, share = studio.stage.frame, _share(picture)
    if not (frame and share) or (on_left and reference):
        return
    probing = studio.probing or studio.show_section
    if clicked and studio.tool:
        _use_tool(studio, studio.stage.spot(frame, *share))
    elif clicked and io.mouse_clicked_last_count[0] == 2:
        spot = studio.stage.spot(frame, *share)
        if not spot.sky:
            studio.document.move_camera(navigation.aimed(studio.scene.camera, spot.end, studio.stage.ground))
    elif probing and (clicked or (hovered and not held and not studio.probe_pinned and not studio.stage.wait)):
        studio.probed, studio.probe_pinned = studio.stage.spot(frame, *share), clicked


def _eyedropper(studio: Studio, key: str, color: str, clicked: bool) -> None:
    imgui.begin_tooltip()
    imgui.color_button("picked", theme.color(color), 0, (56, 32))
    imgui.text(color)
    imgui.end_tooltip()
    if clicked:
        sky = key.startswith("sky.")
        studio.edit({key: color} | ({"sky.follow_sun": False} if sky else {}))
        studio.tool = None
        if sky:
            studio.say("That is the sky's colour behind the fog. Less haze, or a lower fog, shows more of it.")
        elif key == "fog.color" and studio.scene.sun.glow_strength:
            studio.say("Toward the sun, the glow adds to this colour.")


def _drag(studio: Studio, right: float, down: float) -> None:
    """By shares of the picture's height."""
    if right or down:
        camera, ground = studio.scene.camera, studio.stage.ground
        if imgui.get_io().key_shift or imgui.is_mouse_down(1) or imgui.is_mouse_released(1):
            camera = navigation.panned(camera, right, down, ground)
        else:
            camera = navigation.orbited(camera, -right * _DEGREES_PER_PICTURE, down * _DEGREES_PER_PICTURE, ground)
        studio.document.move_camera(camera)


def _keys(studio: Studio) -> None:
    key = imgui.Key

    def amount(*keys: imgui.Key) -> float:
        """A tap is a fixed step, and holding goes on at a fixed speed."""
        held = min(imgui.get_io().delta_time, 0.1)
        return sum(0.05 if imgui.is_key_pressed(one, False) else held * imgui.is_key_down(one) for one in keys)

    _drag(
        studio,
        0.4 * (amount(key.left_arrow) - amount(key.right_arrow)),
        0.4 * (amount(key.up_arrow) - amount(key.down_arrow)),
    )
    if closer := amount(key.equal, key.keypad_add, key.page_up) - amount(key.minus, key.keypad_subtract, key.page_down):
        studio.document.move_camera(navigation.zoomed(studio.scene.camera, 8 * closer, studio.stage.ground))
    if imgui.is_key_pressed(key.escape, False):
        if studio.tool:
            studio.tool = None
        elif studio.probe_pinned:
            studio.probe_pinned = False
        else:
            studio.probing = False


def _use_tool(studio: Studio, spot: Spot) -> None:
    scene, tool = studio.scene, studio.tool
    height = round(spot.end[1] / scene.terrain.exaggeration, 2)
    if tool == "sun.azimuth":
        east, up, south = spot.offset(scene)
        azimuth, elevation = math.atan2(east, -south), math.atan2(up, math.hypot(east, south))
        studio.edit(
            {"sun.azimuth": round(math.degrees(azimuth) % 360, 2), "sun.elevation": round(math.degrees(elevation), 2)}
        )
    elif spot.sky:
        studio.say("That is sky. Click the land.", warning=True)
        return
    elif tool == "pin":
        _add_pin(studio, spot)
        return
    elif tool == "fog.base_height":
        studio.edit({"fog.base_height": height})
    elif height > scene.fog.base_height + 0.5:
        studio.edit({"fog.height": height - scene.fog.base_height})
    else:  # The top cannot be under the base, so the whole layer comes down.
        studio.edit({"fog.base_height": height - min(scene.fog.height, 1000)})
    studio.tool = None


def _add_pin(studio: Studio, spot: Spot) -> None:
    """It starts out asking for what is already so, and changes nothing until it is moved."""
    pins = studio.document.pins
    if len(pins) >= _MAX_PINS:
        studio.say(f"There can be {_MAX_PINS} pins. Remove one first.", warning=True)
        return
    hidden = 1 - trace(studio.gpu, studio.scene, Rays(spot.end[None])).green[0]
    studio.document.edit(studio.scene, pins=(*pins, (tuple(spot.end.tolist()), min(round(float(hidden), 2), 0.99))))
