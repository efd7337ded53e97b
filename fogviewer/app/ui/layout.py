"""The whole window: menu bar, panel, picture, plots and status line."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from imgui_bundle import imgui

from fogviewer.app.commands import failures
from fogviewer.app.state.app import AppState
from fogviewer.app.state.viewport import Divider, Viewport
from fogviewer.app.ui import dialogs, handles, menus, overlays, panel, plots, pointer, status_line, strip, widgets
from fogviewer.app.ui.widgets import Box
from fogviewer.render import screen
from fogviewer.render.compiler import Compiling
from fogviewer.settings.camera import Rect, Size

_PANEL, _HEADER, _STATUS, _SECTION = 400, 72, 28, 280
_INSET = 0.42  # of the picture, across and down
_NO_SCROLL = imgui.WindowFlags_.no_scrollbar | imgui.WindowFlags_.no_scroll_with_mouse


@dataclass(frozen=True)
class Placement:
    picture: Box
    left: Box | None  # the part of the window that shows something to compare with
    reference: Box | None  # the reference picture, fitted into that
    panel: tuple[imgui.ImDrawList, ...] = ()  # its widgets, which lie over nothing else

    @property
    def picture_size(self) -> Size:
        return _pixels(self.picture)[2:]

    def present(self, viewport: Viewport) -> None:
        picture = _pixels(self.picture)
        left, bottom, width, height = picture
        covered = _pixels(self.left)[2] if self.left and self.left[0] == self.picture[0] else 0
        shown = [(viewport.main.renderer.picture, picture, (left + covered, bottom, max(width - covered, 0), height))]
        if self.left and self.reference:
            shown.append((viewport.divider.reference_texture, _pixels(self.reference), _pixels(self.left)))
        elif self.left and viewport.left:
            shown.append((viewport.left.renderer.picture, picture, _pixels(self.left)))
        for texture, place, clip in shown:
            if texture:
                screen.show(viewport.gpu, texture, place, clip)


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


def draw(app: AppState) -> Placement:
    with guarded(app):
        menus.draw(app)
    width, height = imgui.get_io().display_size
    top = imgui.get_frame_height()
    left = min(_PANEL, width - 16) if app.panel.shown and width > 32 else 0
    tall = max(height - top - _STATUS, 2)
    app.viewport.contour, app.panel.showing, panel_widgets = None, set(), []
    if left:
        with guarded(app), widgets.region("panel", (0, top, left, _HEADER), _NO_SCROLL):
            panel_widgets.append(imgui.get_window_draw_list())
            panel.draw(app)
        with guarded(app), widgets.region(app.panel.page, (0, top + _HEADER, left, max(tall - _HEADER, 1))):
            panel_widgets.append(imgui.get_window_draw_list())
            panel.draw_page(app)
    moments = round(min(strip.height(width - left - 16), tall / 2)) if app.scene.timeline and app.panel.shown else 0
    if moments:
        with (
            guarded(app),
            widgets.region("strip", (left, top + tall - moments, width - left, moments), _NO_SCROLL, (8, 6)),
        ):
            strip.draw(app)
    section = round(min(_SECTION, (tall - moments) / 2)) if app.inspector.section_shown else 0
    area = left, top, width - left, tall - moments - section
    placement = _placed(app.viewport.divider, area)
    with guarded(app), widgets.region("picture", area, _NO_SCROLL, (0, 0)):
        on_handle = handles.draw(app, placement.picture)
        pointer.draw(app, placement.picture, placement.left, placement.reference, on_handle)
        overlays.draw(app, placement.picture, placement.left)
    if section:
        under = left, top + area[3], width - left, section
        with guarded(app), widgets.region("section", under, _NO_SCROLL, (6, 2)):
            plots.section(app.viewport.gpu, app.viewport.frame, app.inspector.spot)
    if app.inspector.profile_shown and app.viewport.frame:
        with guarded(app), widgets.card("profile", (left + 8, top + 44)):
            plots.profile(app.viewport.gpu, app.viewport.frame)
    with guarded(app), widgets.region("status", (0, top + tall, width, _STATUS), _NO_SCROLL, (12, 2)):
        status_line.draw(app)
    with guarded(app):
        dialogs.draw(app)
    return replace(placement, panel=tuple(panel_widgets))


@contextmanager
def guarded(app: AppState) -> Iterator[None]:
    """If these widgets fail, the rest of the window is still drawn."""
    io, state = imgui.get_io(), imgui.internal.ErrorRecoveryState()
    imgui.internal.error_recovery_store_state(state)
    try:
        yield
    except Exception as error:
        if not isinstance(error, Compiling):  # That only means that they will show a little later.
            failures.report_once(app, error)
        io.config_error_recovery_enable_assert = io.config_error_recovery_enable_tooltip = False
        io.config_error_recovery_enable_debug_log = False
        imgui.internal.error_recovery_try_to_recover_state(state)
        io.config_error_recovery_enable_assert = True


def _placed(divider: Divider, area: Box) -> Placement:
    x, y, width, height = area
    left: Box = (x, y, round(width * divider.place), height)
    if not divider.reference:
        return Placement(area, left if divider.comparison else None, None)
    rows, columns, _ = divider.reference.pixels.shape
    if divider.reference_inset:
        scale = _INSET * min(width / columns, height / rows)
        inset = x + 10, y + 10, round(columns * scale), round(rows * scale)
        return Placement(area, inset, inset)
    scale = min(width / columns, height / rows)  # The view takes the photograph's shape, so that the two line up.
    across, down = round(columns * scale), round(rows * scale)
    fitted = x + round((width - across) / 2), y + round((height - down) / 2), across, down
    return Placement(fitted, (*fitted[:2], round(across * divider.place), down), fitted)
