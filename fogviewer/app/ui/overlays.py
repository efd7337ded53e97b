"""What floats over the picture: the divider, the legend, the probe and the pins."""

import math
from functools import partial
from itertools import pairwise

import numpy as np
from imgui_bundle import imgui

from fogviewer.analysis import probe
from fogviewer.analysis.solver import TOLERANCE
from fogviewer.app.commands.catalogue import COPY_CHOSEN, REMOVE_CHOSEN
from fogviewer.app.state.app import AppState
from fogviewer.app.state.editor import Editor
from fogviewer.app.state.tools import Eyedropper
from fogviewer.app.state.viewport import Viewport
from fogviewer.app.ui import controls, theme, widgets
from fogviewer.app.ui.quantities import Travel, shown, shown_place
from fogviewer.app.ui.widgets import Box
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, trace
from fogviewer.render.views import VIEWS, palette, scale_of
from fogviewer.scene import Scene
from fogviewer.scene.walking import CHEST
from fogviewer.settings.camera import Lens

_PICKS = {"Fog": "fog.color", "Sun": "sun.color", "Sky": "sky.zenith_color", "Horizon": "sky.horizon_color"}
_CHANNELS = {
    "position": "Red is east, green is height, blue is south",
    "normal": "Red is east, green is up, blue is south",
}


def draw(app: AppState, picture: Box, left: Box | None) -> None:
    top = imgui.get_window_pos().y + 8
    if left and left[0] == picture[0]:
        _divider(app, picture, left[0] + left[2])
        top = picture[1] + 50  # under its labels
    if left and app.viewport.divider.reference:
        _reference_bar(app)
    if frame := app.viewport.frame:
        if frame.view != "color":
            _legend(app.viewport, frame, picture)
        if app.inspector.spot and (app.inspector.follows_pointer):
            _probe(app, frame, picture, app.inspector.spot)
        if frame.figures:
            _figures(app.viewport.gpu, app.scene, frame, picture)
        if app.document.pins:
            _pins(app.editor, picture, top)
    if app.hand.has_handles:
        _handles_bar(app, picture)


def _divider(app: AppState, picture: Box, x: float) -> None:
    divider, scene = app.viewport.divider, app.scene
    left, top, width, height = picture
    imgui.set_cursor_screen_pos((x - 8, top))
    imgui.invisible_button("divider", (16, max(height, 1)))
    if imgui.is_item_active():
        divider.place = min(max((imgui.get_io().mouse_pos.x - left) / max(width, 1), 0.02), 0.98)
    draw, middle, white = imgui.get_window_draw_list(), top + height / 2, theme.packed("#ffffff")
    draw.add_rect_filled((x - 1, top), (x + 1, top + height), white)
    draw.add_circle_filled((x, middle), 14 if imgui.is_item_hovered() else 12, white)
    for side in (-1, 1):
        draw.add_triangle_filled(
            (x + 8 * side, middle),
            (x + 2 * side, middle + 5 * side),
            (x + 2 * side, middle - 5 * side),
            theme.packed(theme.PANEL),
        )
    labels = divider.comparison.labels(scene) if divider.comparison else ("Reference", "fogviewer")
    with widgets.card("left label", (x - 8, top + 8), (1, 0), inputs=False):
        imgui.align_text_to_frame_padding()
        imgui.text(labels[0])
    with widgets.card("right label", (x + 8, top + 8)):
        imgui.align_text_to_frame_padding()
        imgui.text(labels[1])
        imgui.same_line()
        if widgets.icon_button(theme.CLOSE, "Stop comparing"):
            app.stop_comparing()


def _reference_bar(app: AppState) -> None:
    divider, hand = app.viewport.divider, app.hand
    corner, size = imgui.get_window_pos(), imgui.get_window_size()
    with widgets.card("reference", (corner.x + size.x / 2, corner.y + size.y - 8), (0.5, 1)):
        imgui.align_text_to_frame_padding()
        imgui.text_disabled("Pick from the reference:")
        for label, key in _PICKS.items():
            imgui.same_line()
            imgui.push_style_color(
                imgui.Col_.text, theme.color(theme.WARM if hand.tool == Eyedropper(key) else theme.TEXT)
            )
            if imgui.button(f"{theme.DROPPER} {label}"):
                hand.toggle(Eyedropper(key))
            imgui.pop_style_color()
        imgui.same_line(0, 18)
        if imgui.button("Under a divider" if divider.reference_inset else "In the corner"):
            divider.reference_inset = not divider.reference_inset
        imgui.same_line()
        if widgets.icon_button(theme.CLOSE, "Close the reference"):
            app.stop_comparing()


def _handles_bar(app: AppState, picture: Box) -> None:
    with widgets.card("volume", (picture[0] + 8, picture[1] + picture[3] - 8), (0, 1)):
        hand = app.hand
        hand.handles = (
            widgets.options(["Move", "Size", "Turn"], hand.handles, "What the handles do", 190) or hand.handles
        )
        imgui.same_line(0, 14)
        if imgui.button("Copy"):
            app.later(partial(COPY_CHOSEN.run, app))
        imgui.same_line()
        if imgui.button("Remove"):
            app.later(partial(REMOVE_CHOSEN.run, app))
        imgui.same_line()
        if widgets.icon_button(theme.CLOSE, "Put the handles away"):
            hand.chosen = ""


def _legend(viewport: Viewport, frame: Frame, picture: Box) -> None:
    scale = scale_of(frame.view, frame.field)
    with widgets.card("legend", (picture[0] + picture[2] - 8, picture[1] + picture[3] - 8), (1, 1)):
        imgui.align_text_to_frame_padding()
        imgui.text(scale.title if scale else VIEWS[frame.view])
        imgui.same_line(310 if scale else 0)
        if widgets.icon_button(theme.CLOSE, "Back to the picture"):
            viewport.view = "color"
        if frame.view in _CHANNELS:
            imgui.text_disabled(_CHANNELS[frame.view])
        if scale:
            (x, y), width, draw = imgui.get_cursor_screen_pos(), 320, imgui.get_window_draw_list()
            stops = [theme.packed("#" + bytes(color).hex()) for color in palette()[::15]]
            for index, (start, end) in enumerate(pairwise(stops)):
                low, high = (x + width * edge / (len(stops) - 1) for edge in (index, index + 1))
                draw.add_rect_filled_multi_color((low, y), (high, y + 12), start, end, end, start)
            for along, label in scale.ticks():
                draw.add_rect_filled(
                    (x + along * (width - 1), y + 12), (x + along * (width - 1) + 1, y + 16), theme.packed(theme.DIM)
                )
                shift = imgui.calc_text_size(label).x * (along if along in (0, 1) else 0.5)
                draw.add_text((x + along * width - shift, y + 17), theme.packed(theme.TEXT), label)
            imgui.dummy((width, 32))


def _marker(scene: Scene, picture: Box, offset: np.ndarray, color: str) -> tuple[float, float] | None:
    """Rings a point of the scene, and says where in the window that is, if it is in view."""
    left, top, width, height = picture
    place = Lens(scene.camera, (max(round(width), 1), max(round(height), 1))).pixel(offset)
    if place is None or not (0 <= place[0] <= width and 0 <= place[1] <= height):
        return None
    centre, draw = (left + place[0], top + place[1]), imgui.get_window_draw_list()
    draw.add_circle(centre, 6, theme.packed("#000000", 0.6), 0, 4)
    draw.add_circle(centre, 6, theme.packed(color), 0, 2)
    return centre


def _beside(picture: Box, x: float, y: float) -> tuple[tuple[float, float], tuple[float, float]]:
    """A place and pivot for a card, on the side of a point that has room."""
    flip, rise = x > picture[0] + picture[2] - 250, y > picture[1] + max(picture[3] - 170, picture[3] / 2)
    return (x + (-12 if flip else 12), y + (-10 if rise else 10)), (float(flip), float(rise))


def _probe(app: AppState, frame: Frame, picture: Box, spot: probe.Spot) -> None:
    place = _marker(app.scene, picture, spot.offset(app.scene), theme.WARM if app.inspector.pinned else "#ffffff")
    if not place:
        return
    found = probe.read(app.viewport.main.renderer, frame, spot)
    rows = {
        "Distance": "the sky" if spot.sky else shown(found.distance, "m"),
        "Height": "the sky" if math.isnan(found.height) else shown(round(found.height, 2), "m"),
        "Optical depth": shown(round(found.optical_depth, 4)) if found.optical_depth < 1e4 else "over 10,000",
        "Transmittance": f"{found.transmittance:.4f}",
    }
    if not spot.sky and (coordinates := frame.coordinates(spot.end[0], spot.end[2])):
        rows |= dict(zip(("Latitude", "Longitude"), shown_place(*coordinates).split(", "), strict=True))
    with widgets.card("probe", *_beside(picture, *place), inputs=False):
        for label, value in rows.items():
            imgui.text_disabled(label)
            imgui.same_line(118)
            imgui.text(value)
        shares = (
            ("sky" if spot.sky else "surface", found.transmittance, theme.GOOD),
            ("fog", found.fog_share, theme.ACCENT),
            ("glow", found.glow_share, theme.WARM),
        )
        x, y = imgui.get_cursor_screen_pos()
        imgui.dummy((210, 6))
        for label, share, color in shares:
            imgui.get_window_draw_list().add_rect_filled((x, y + 1), (x + 210 * share, y + 6), theme.packed(color))
            x += 210 * share
            imgui.text_colored(theme.color(color), f"{label} {max(share, 0):.0%}")
            imgui.same_line(0, 10)


def _figures(gpu: Gpu, scene: Scene, frame: Frame, picture: Box) -> None:
    """A label over each: its distance, and the share of its chest that is hidden."""
    eye, chests = np.array(scene.camera.position), np.add(frame.figures, (0, CHEST, 0))
    lens, draw = (
        Lens(scene.camera, (max(round(picture[2]), 1), max(round(picture[3]), 1))),
        imgui.get_window_draw_list(),
    )
    hidden = 1 - trace(gpu, scene, Rays(chests, land=frame.field)).green
    for chest, share in zip(chests, hidden, strict=True):
        if place := lens.pixel(chest + np.array([0, 2.0 - CHEST, 0]) - eye):
            sight = np.linspace(eye, chest, 200)
            behind = (frame.field.heights_at(sight[:, 0], sight[:, 2]) > sight[:, 1]).any()
            lines = shown(round(math.dist(eye, chest)), "m"), "behind land" if behind else f"{share:.0%} hidden"
            half = max(imgui.calc_text_size(line).x for line in lines) / 2 + 6
            middle, bottom = picture[0] + place[0], picture[1] + place[1] - 12
            draw.add_rect_filled(
                (middle - half, bottom - 38), (middle + half, bottom), theme.packed(theme.PANEL, 0.75), 4
            )
            draw.add_line((middle, bottom), (middle, bottom + 9), theme.packed(theme.PANEL, 0.75))
            for row, line in enumerate(lines):
                corner = middle - imgui.calc_text_size(line).x / 2, bottom - 36 + 17 * row
                draw.add_text(corner, theme.packed(theme.DIM if behind else theme.TEXT), line)


def _pins(editor: Editor, picture: Box, top: float) -> None:
    """Numbered rings on the land, and one list: a card beside each ring would cover its neighbours."""
    pins, corner = editor.document.pins, imgui.get_window_pos()
    points = np.array([point for point, _ in pins])
    hidden = editor.pins.hidden(points)
    colors = [
        theme.GOOD if abs(pin[1] - got) <= TOLERANCE else theme.WARM for pin, got in zip(pins, hidden, strict=True)
    ]
    for index, point in enumerate(points):
        if place := _marker(editor.scene, picture, point - editor.scene.camera.position, colors[index]):
            x, y, draw = place[0] + 10, place[1] - 9, imgui.get_window_draw_list()
            draw.add_rect_filled((x, y), (x + 16, y + 18), theme.packed(theme.PANEL, 0.88), 4)
            draw.add_text((x + 4, y + 1), theme.packed(colors[index]), str(index + 1))
    with widgets.card("pins", (corner.x + imgui.get_window_width() - 8, top), (1, 0)):
        imgui.text_disabled("How hidden should each pin be?")
        for index, (_, asked) in enumerate(pins):
            imgui.push_id(f"pin {index + 1}")
            imgui.align_text_to_frame_padding()
            imgui.text(str(index + 1))
            imgui.same_line()
            dragged = widgets.slider(asked, Travel(0, 0.99), 120)
            imgui.same_line()
            entered = controls.typed_number(editor.status, asked, "%", 54)
            if (share := entered if dragged is None else round(dragged, 2)) is not None:
                editor.pins.set(index, share)
            imgui.same_line()
            imgui.text_colored(theme.color(colors[index]), f"reached {hidden[index]:.0%}")
            imgui.same_line(304)
            if widgets.icon_button(theme.CLOSE, "Remove this pin"):
                editor.pins.remove(index, 1)
            imgui.pop_id()
