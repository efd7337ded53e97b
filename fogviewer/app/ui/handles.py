"""Volumes in the picture: a mark on each, and an outline and handles on the chosen one."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from imgui_bundle import imgui
from pyrr import matrix44

from fogviewer.app.state.app import AppState
from fogviewer.app.ui import theme
from fogviewer.app.ui.widgets import Box
from fogviewer.scene import Scene
from fogviewer.scene.camera import Lens
from fogviewer.scene.parameters import VOLUME_SIDES, Volume

_MARK = 9  # points: its radius
_HANDLE = 95  # points: an arrow's length


def draw(app: AppState, picture: Box) -> bool:
    """Says whether they have the mouse."""
    scene, hand = app.scene, app.hand
    if hand.volume is not None and hand.volume >= len(scene.volumes):  # as after an undo
        hand.volume = None
    if not scene.volumes or hand.tool or (hand.volume is None and not app.panel.shows_volumes):
        return False
    lens, taken = Lens(scene.camera, (max(round(picture[2]), 1), max(round(picture[3]), 1))), False
    free = imgui.is_window_hovered() and not imgui.is_any_item_active()
    if hand.volume is not None:
        placing = _placing(scene, scene.volumes[hand.volume])
        _outline(scene.volumes[hand.volume], placing, lens, picture)
        taken = _handles(app, hand.volume, placing, lens, picture, free)
    for index, volume in enumerate(scene.volumes):
        if index != hand.volume and _mark(
            str(index + 1), _placing(scene, volume)[3, :3], lens, picture, free and not taken
        ):
            taken = True
            if imgui.is_mouse_clicked(0):
                hand.volume, app.panel.unfold = index, "Volumes"
    return taken


def _placing(scene: Scene, volume: Volume) -> np.ndarray:
    """For row vectors, from a cube of side 1 to offsets from the eye."""
    stretch, turn = scene.terrain.stretch, math.radians(volume.heading)
    axes = np.array([(math.cos(turn), 0, math.sin(turn)), (0, 1, 0), (-math.sin(turn), 0, math.cos(turn))])
    matrix = np.eye(4)
    matrix[:3, :3] = axes * (stretch * volume.size)[:, None]
    matrix[3, :3] = stretch * volume.position - scene.camera.position
    return matrix


def _mark(label: str, offset: np.ndarray, lens: Lens, picture: Box, free: bool) -> bool:
    """Says whether the mouse is on it."""
    if not (place := lens.pixel(offset)):
        return False
    x, y, draw, size = (
        picture[0] + place[0],
        picture[1] + place[1],
        imgui.get_window_draw_list(),
        imgui.calc_text_size(label),
    )
    hovered = free and math.dist((x, y), imgui.get_io().mouse_pos) < _MARK + 2
    draw.add_circle_filled((x, y), _MARK + 1, theme.packed(theme.ACCENT if hovered else theme.PANEL, 0.85))
    draw.add_text((x - size.x / 2, y - size.y / 2), theme.packed(theme.TEXT), label)
    return hovered


def _edges(shape: str) -> Iterator[np.ndarray]:
    """Lines of points on a cube or a ball of side 1."""
    along, turns = np.linspace(-0.5, 0.5, 17), np.linspace(0, math.tau, 65)
    for axis in range(3):
        if shape == "ellipsoid":
            yield np.roll(np.stack([0 * turns, np.cos(turns), np.sin(turns)], axis=1) / 2, axis, axis=1)
        else:
            for first, second in np.ndindex(2, 2):
                yield np.roll(np.stack(np.broadcast_arrays(along, first - 0.5, second - 0.5), axis=1), axis, axis=1)


def _outline(volume: Volume, placing: np.ndarray, lens: Lens, picture: Box) -> None:
    draw = imgui.get_window_draw_list()
    for edge in _edges(volume.shape):
        places = [lens.pixel(point) for point in edge @ placing[:3, :3] + placing[3, :3]]
        for first, second in pairwise(places):
            if first and second and max(map(abs, first + second)) < 1e5:
                start, end = ((picture[0] + x, picture[1] + y) for x, y in (first, second))
                draw.add_line(start, end, theme.packed(theme.PANEL, 0.35), 3)
                draw.add_line(start, end, theme.packed(theme.WARM), 1)


def _handles(app: AppState, index: int, placing: np.ndarray, lens: Lens, picture: Box, free: bool) -> bool:
    from imgui_bundle.imguizmo import im_guizmo as gizmo

    distance = max(float(np.linalg.norm(placing[3, :3])), 1.0)
    view = matrix44.create_look_at(np.zeros(3), lens.forward, lens.up)
    aspect = lens.size[0] / lens.size[1]
    projection = matrix44.create_perspective_projection(app.scene.camera.fov, aspect, distance / 20, distance * 20)
    view16, projection16, moved = (gizmo.Matrix16(np.ravel(matrix).tolist()) for matrix in (view, projection, placing))
    gizmo.begin_frame()
    gizmo.set_drawlist(imgui.get_window_draw_list())
    gizmo.set_rect(*picture)
    gizmo.set_gizmo_size_clip_space(2 * _HANDLE / max(picture[2:]))
    gizmo.allow_axis_flip(False)
    if free:  # It takes no click while anything is hovered, and the whole picture is a button.
        imgui.get_current_context().hovered_id_previous_frame = 0
    operation = {"Move": gizmo.OPERATION.translate, "Size": gizmo.OPERATION.scale, "Turn": gizmo.OPERATION.rotate_y}
    if gizmo.manipulate(view16, projection16, operation[app.hand.handles], gizmo.MODE.local, moved):
        key, value = _edit(app.scene, app.hand.handles, np.reshape(moved.values, (4, 4)).astype(float))
        app.editor.set({f"volumes.{index}.{key}": value})
    return gizmo.is_using() or (free and gizmo.is_over())


def _edit(scene: Scene, handles: str, placing: np.ndarray) -> tuple[str, object]:
    stretch = scene.terrain.stretch
    if handles == "Move":
        return "position", np.round((placing[3, :3] + scene.camera.position) / stretch, 2).clip(-1e7, 1e7)
    if handles == "Size":
        return "size", np.round(np.linalg.norm(placing[:3, :3], axis=1) / stretch, 2).clip(*VOLUME_SIDES)
    return "heading", round(math.degrees(math.atan2(placing[0, 2], placing[0, 0])) % 360, 2)
