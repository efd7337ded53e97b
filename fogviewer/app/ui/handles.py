"""Volumes, lamps and models in the picture: a mark on each, and an outline and handles on the chosen one."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from imgui_bundle import imgui
from pyrr import matrix44

from fogviewer.app.state.app import AppState
from fogviewer.app.ui import theme
from fogviewer.app.ui.widgets import Box
from fogviewer.models.mesh import Mesh
from fogviewer.models.placed import Placed
from fogviewer.render.frame import Frame
from fogviewer.scene import Scene
from fogviewer.scene.scene import limits
from fogviewer.settings import compass
from fogviewer.settings.camera import Lens
from fogviewer.settings.lamp import Lamp
from fogviewer.settings.parameters import VOLUME_SIDES, Point

_MARK = 11  # points: its radius
_HANDLE = 95  # points: an arrow's length


class _Thing(NamedTuple):
    """Its matrices are for row vectors, and lead to offsets from the eye."""

    label: str
    edges: Callable[[], Iterator[np.ndarray]]  # lines of points
    outline: np.ndarray  # from those
    handles: np.ndarray


def draw(app: AppState, picture: Box) -> bool:
    """Says whether they have the mouse."""
    scene, hand = app.scene, app.hand
    if hand.tool or not (hand.chosen or app.panel.showing):
        return False
    things = dict(_things(scene, app.viewport.frame))
    name, _, index = hand.chosen.rpartition(".")
    if name and int(index) >= len(scene.get(name)):  # as after an undo
        hand.chosen = ""
    lens, taken = Lens(scene.camera, (max(round(picture[2]), 1), max(round(picture[3]), 1))), False
    free = imgui.is_window_hovered() and not imgui.is_any_item_active()
    if chosen := things.get(hand.chosen):
        _outline(chosen.edges(), chosen.outline, lens, picture)
        taken = _handles(app, hand.chosen, chosen.handles, lens, picture, free)
    for key, thing in things.items():
        kind = key.partition(".")[0]
        shown = key != hand.chosen and (kind in app.panel.showing or hand.chosen.startswith(kind))
        if shown and _mark(thing.label, thing.outline[3, :3], lens, picture, free and not taken):
            taken = True
            if imgui.is_mouse_clicked(0):
                hand.chosen = key
                app.panel.turn_to(key)
    return taken


def _things(scene: Scene, frame: Frame | None) -> Iterator[tuple[str, _Thing]]:
    def matrix(axes: np.ndarray, place: np.ndarray) -> np.ndarray:
        return np.block([[axes, np.zeros((3, 1))], [place - scene.camera.position, 1]])

    stretch = scene.terrain.stretch
    for index, volume in enumerate(scene.volumes):
        placing = matrix(volume.axes * (stretch * volume.size)[:, None], stretch * volume.position)
        yield f"volumes.{index}", _Thing(str(index + 1), partial(_edges, volume.shape), placing, placing)
    for index, lamp in enumerate(scene.lamps):
        if not lamp.carried:
            place, axes = stretch * lamp.position, _axes_along(lamp.direction)
            outline = matrix(axes * 0.12 * math.dist(place, scene.camera.position), place)
            edges, handles = partial(_beam_edges, lamp.cone), matrix(axes * _size_of(lamp)[1], place)
            yield f"lamps.{index}", _Thing(str(index + 1), edges, outline, handles)
    for index, model in enumerate(scene.models):
        if frame and isinstance(mesh := frame.sunlit.meshes.get(model.file), Mesh):
            one = Placed(mesh, model, scene.terrain)
            core = one.mesh.core
            outline = matrix(one.axes * np.ptp(core, axis=0)[:, None], core.mean(axis=0) @ one.axes + one.position)
            yield (
                f"models.{index}",
                _Thing(f"M{index + 1}", partial(_edges, "box"), outline, matrix(one.axes, one.position)),
            )


def _axes_along(direction: Point) -> np.ndarray:
    """Across, up and along."""
    bearing, tilt = compass.angles(direction)
    return np.array([compass.direction(*way) for way in ((bearing - 90, 0), (bearing, tilt + 90), (bearing, tilt))])


def _size_of(lamp: Lamp) -> tuple[str, float]:
    """What the Size handles change."""
    return ("cone", lamp.cone) if lamp.cone < 360 else ("radius", max(lamp.radius, 0.01))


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


def _beam_edges(cone: float) -> Iterator[np.ndarray]:
    """A beam of length 1 along z: its rim, and two fans across it."""
    half, turns = math.radians(cone / 2), np.linspace(0, math.tau, 49)
    yield np.column_stack([math.sin(half) * np.cos(turns), math.sin(half) * np.sin(turns), math.cos(half) + 0 * turns])
    fan = np.linspace(-half, half, 33)
    for across in np.eye(3)[:2]:
        arc = np.outer(np.sin(fan), across) + np.outer(np.cos(fan), (0, 0, 1))
        yield arc if cone >= 360 else np.pad(arc, ((1, 1), (0, 0)))


def _outline(edges: Iterator[np.ndarray], placing: np.ndarray, lens: Lens, picture: Box) -> None:
    draw = imgui.get_window_draw_list()
    for edge in edges:
        places = [lens.pixel(point) for point in edge @ placing[:3, :3] + placing[3, :3]]
        for first, second in pairwise(places):
            if first and second and max(map(abs, first + second)) < 1e5:
                start, end = ((picture[0] + x, picture[1] + y) for x, y in (first, second))
                draw.add_line(start, end, theme.packed(theme.PANEL, 0.35), 3)
                draw.add_line(start, end, theme.packed(theme.WARM), 1)


def _handles(app: AppState, key: str, placing: np.ndarray, lens: Lens, picture: Box, free: bool) -> bool:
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
    is_lamp = key.startswith("lamps")  # It turns up and down too, and moves along the world's axes.
    operation["Turn"] = gizmo.OPERATION.rotate if is_lamp else operation["Turn"]
    mode = gizmo.MODE.world if is_lamp and app.hand.handles != "Size" else gizmo.MODE.local
    if gizmo.manipulate(view16, projection16, operation[app.hand.handles], mode, moved):
        name, value = _edit(app.scene, key, app.hand.handles, np.reshape(moved.values, (4, 4)).astype(float))
        app.editor.set({f"{key}.{name}": value})
    return gizmo.is_using() or (free and gizmo.is_over())


def _edit(scene: Scene, key: str, handles: str, placing: np.ndarray) -> tuple[str, object]:
    stretch = scene.terrain.stretch
    if handles == "Move":
        return "position", np.round((placing[3, :3] + scene.camera.position) / stretch, 2).clip(-1e7, 1e7)
    if handles == "Size" and not key.startswith("volumes"):  # It keeps its shape, so go by the axis that was dragged.
        scales = np.linalg.norm(placing[:3, :3], axis=1)
        name = _size_of(scene.get(key))[0] if key.startswith("lamps") else "scale"
        (low, high), dragged = limits(f"{key}.{name}"), scales[np.abs(scales - np.median(scales)).argmax()]
        return name, float(f"{np.clip(dragged, low, 359 if name == 'cone' else high):.5g}")
    if key.startswith("lamps"):
        return "direction", np.round(placing[2, :3] / np.linalg.norm(placing[2, :3]), 5)
    if handles == "Size":
        return "size", np.round(np.linalg.norm(placing[:3, :3], axis=1) / stretch, 2).clip(*VOLUME_SIDES)
    return "heading", round(math.degrees(math.atan2(placing[0, 2], placing[0, 0])) % 360, 2)
