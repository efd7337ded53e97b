"""The whole window: menu bar, panel, picture, plots and status line."""

import time
from dataclasses import dataclass
from functools import partial

from imgui_bundle import imgui

from fogviewer.app import actions
from fogviewer.app.quantities import shown
from fogviewer.app.studio import Studio
from fogviewer.app.ui import dialogs, menus, overlays, panel, plots, pointer, theme, widgets
from fogviewer.app.ui.guard import guarded
from fogviewer.app.ui.widgets import Box
from fogviewer.scene.camera import Size
from fogviewer.terrain.mesh import Rect

_PANEL, _STATUS, _SECTION = 400, 28, 280
_NO_SCROLL = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse


@dataclass(frozen=True)
class Placement:
    picture: Box
    left: Box | None  # the part of the window that shows something to compare with
    reference: Box | None  # the reference picture, fitted into that

    @property
    def picture_size(self) -> Size:
        return _pixels(self.picture)[2:]

    def present(self, studio: Studio) -> None:
        picture = _pixels(self.picture)
        left, bottom, width, height = picture
        covered = _pixels(self.left)[2] if self.left and self.left[0] == self.picture[0] else 0
        studio.stage.main.canvas.show(picture, (left + covered, bottom, max(width - covered, 0), height))
        if self.left and self.reference:
            studio.reference_canvas.show(_pixels(self.reference), _pixels(self.left))
        elif self.left and studio.stage.left:
            studio.stage.left.canvas.show(picture, _pixels(self.left))


def _pixels(box: Box) -> Rect:
    """In the framebuffer, from its bottom left."""
    io = imgui.get_io()
    across, down = io.display_framebuffer_scale
    left, top, width, height = box
    return (
        round(left * across),
        round((io.display_size.y - top - height) * down),
        max(round(width * across), 1),
        max(round(height * down), 1),
    )


def draw(studio: Studio) -> Placement:
    with guarded(studio):
        menus.draw(studio)
    width, height = imgui.get_io().display_size
    top = imgui.get_frame_height()
    left = min(_PANEL, width - 16) if studio.show_panel and width > 32 else 0
    tall = max(height - top - _STATUS, 2)
    studio.contour = None
    if left:
        with guarded(studio), widgets.region("panel", (0, top, left, tall)):
            panel.draw(studio)
    section = round(min(_SECTION, tall / 2)) if studio.show_section else 0
    area = left, top, width - left, tall - section
    placement = _placed(studio, area)
    with guarded(studio), widgets.region("picture", area, _NO_SCROLL, (0, 0)):
        pointer.draw(studio, placement.picture, placement.left, placement.reference)
        overlays.draw(studio, placement.picture, placement.left)
    if section:
        strip = left, top + tall - section, width - left, section
        with guarded(studio), widgets.region("section", strip, _NO_SCROLL, (6, 2)):
            plots.section(studio)
    if studio.show_profile:
        with guarded(studio), widgets.card("profile", (left + 8, top + 44)):
            plots.profile(studio)
    with guarded(studio), widgets.region("status", (0, top + tall, width, _STATUS), _NO_SCROLL, (12, 2)):
        _status(studio)
    with guarded(studio):
        dialogs.draw(studio)
    return placement


def _placed(studio: Studio, area: Box) -> Placement:
    x, y, width, height = area
    left: Box = (x, y, round(width * studio.divider), height)
    if not studio.reference:
        return Placement(area, left if studio.stage.comparison else None, None)
    rows, columns, _ = studio.reference.pixels.shape
    room = width / 2 - 2 if studio.reference_beside else width
    scale = min(room / columns, height / rows)
    fitted = (
        x + round((room - columns * scale) / 2),
        y + round((height - rows * scale) / 2),
        round(columns * scale),
        round(rows * scale),
    )
    if not studio.reference_beside:  # The view takes the photograph's shape, so that the two line up.
        return Placement(fitted, (*fitted[:2], round(fitted[2] * studio.divider), fitted[3]), fitted)
    return Placement((fitted[0] + round(room) + 4, *fitted[1:]), fitted, fitted)


def _status(studio: Studio) -> None:
    imgui.align_text_to_frame_padding()
    task = next((task for task in studio.supply.tasks if task.label), None)
    if work := task or studio.output:
        imgui.text(widgets.printable(work.label))
        if work.label != "Shaping the land":
            imgui.same_line()
            imgui.progress_bar(work.done, (220, 0))
            imgui.same_line()
            if imgui.button("Cancel"):
                studio.later(
                    partial(setattr, task, "cancelled", True) if task else partial(actions.cancel_output, studio)
                )
            if not task and studio.output and (spent := time.perf_counter() - studio.output.began) > 2 and work.done:
                left = spent * (1 / work.done - 1)
                imgui.same_line()
                imgui.text_disabled(f"about {left / 60:.0f} min left" if left > 90 else f"about {left:.0f} s left")
        return
    if studio.offers_fit:
        imgui.text("Your fog is as you set it.")
        imgui.same_line()
        if imgui.button("Fit it to this land"):
            studio.later(partial(actions.fit_fog_to_land, studio))
        widgets.tip("Sets the density, falloff and base of the fog and the haze. Undo brings yours back.")
        imgui.same_line(0, 14)
    text, color = _news(studio)
    imgui.text_colored(theme.color(color), widgets.printable(text))
    x, y, z = studio.scene.camera.position
    ground = studio.stage.ground(x, z)
    eye = f"Eye at {shown(round(y, 1), 'm')}" + (
        f", {shown(round(y - ground, 1), 'm')} above the ground" if 0 < y - ground < 1e9 else ""
    )
    start = imgui.get_window_width() - imgui.calc_text_size(eye).x - 12
    if start > imgui.get_item_rect_max().x + 24:
        imgui.same_line(start)
        imgui.text_disabled(eye)
    elif imgui.get_item_rect_max().x > imgui.get_window_width():
        widgets.tip(text)


def _news(studio: Studio) -> tuple[str, str]:
    said_of, pin_problem = studio.pin_problem
    if studio.message and time.perf_counter() < studio.message_until:
        return studio.message, theme.WARM if studio.message_is_warning else theme.GOOD
    if pin_problem and said_of == (studio.scene.fog, studio.document.pins):
        return pin_problem, theme.WARM
    if studio.tool:
        return f"{pointer.instruction(studio.tool)} Esc cancels.", theme.ACCENT
    if studio.terrain_is_missing:
        return "The terrain is not loaded; other land stands in.", theme.WARM
    if studio.stage.diagnosis:
        return studio.stage.diagnosis, theme.WARM
    if studio.stage.comparison:
        return studio.stage.comparison.hint, theme.ACCENT
    if studio.probing or studio.show_section:
        return "Point at the picture to probe it. A click pins the probe, and Esc frees it.", theme.DIM
    return "Drag to orbit, right drag to pan, scroll to zoom. F1 lists every control.", theme.DIM
