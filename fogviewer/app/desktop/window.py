"""The window's life, and its loop, which draws only when there is something new to show."""

import contextlib
import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pyglet
from imgui_bundle import imgui, implot

from fogviewer import system
from fogviewer.app.commands import failures, files
from fogviewer.app.desktop.opening import open_window
from fogviewer.app.state.app import AppState
from fogviewer.app.state.document import Document
from fogviewer.app.state.loader import TerrainLoader
from fogviewer.app.state.pace import FrameCost, Pace, Quality
from fogviewer.app.ui import fonts, layout, theme, widgets
from fogviewer.errors import FogviewerError
from fogviewer.render import screen
from fogviewer.render.compiler import Compiling
from fogviewer.render.gpu import Gpu
from fogviewer.render.stopwatch import Stopwatch

_QUICKEST_FRAME = 1 / 250  # s; where there is vertical sync, that sets the rate first
_SLICE = 0.012  # s of background drawing between looks at the input
_POLL = 0.01  # s between looks at work that another thread or process is doing
_TOOLTIP = 0.6  # s of stillness after which a tooltip may be due
_AUTOSAVE = 1.0  # s


def show(document: Document, loader: TerrainLoader, offer_fit: bool) -> None:
    system.return_large_blocks_at_once()
    window = open_window()
    imgui.create_context()
    implot.create_context()
    theme.apply()
    imgui.backends.opengl3_init("#version 330 core")
    app = AppState(Gpu.of_current_window(), document, loader)
    if document.source.path and not document.unsaved:
        app.thumbnails.opened(document.source.path, document.scene)
    if offer_fit:
        app.editor.fitting.offer_fit()
    loop = Loop(window, app)
    try:
        pyglet.app.run(None)
    finally:
        if app.quitting:
            app.recovery.forget()
        else:
            with contextlib.suppress(FogviewerError):  # It must not hide why the window is closing.
                app.recovery.keep(document)
        app.outputs.cancel_all()
        app.dialogs.close_all()
        imgui.backends.opengl3_shutdown()
        implot.destroy_context()
        imgui.destroy_context()
        loop.window.close()


class Loop:
    def __init__(self, window: Any, app: AppState) -> None:
        from fogviewer.app.desktop.bridge import Bridge

        self.window, self.app = window, app
        self._bridge = Bridge(window, self.wake)
        self._stopwatch = Stopwatch(app.viewport.gpu)
        self._refresh = window.refresh_interval()
        self._frames_owed = 0
        self._backlog = self._pending_waits = False
        self._next_tick = math.inf
        self._drawn_at = time.perf_counter()
        self._redraw_at = math.inf
        self._autosave_at = math.inf
        window.push_handlers(self)
        app.loader.on_missing = partial(files.offer_to_find_terrain, app)
        app.loader.on_missing_part = partial(files.offer_to_find, app)
        app.later(partial(files.offer_recovery, app))
        self.wake()

    def wake(self) -> None:
        """Something happened. imgui needs a frame to see it, and another to lay out what it changed."""
        self._frames_owed = 2
        self._redraw_at = time.perf_counter() + _TOOLTIP
        self._tick_in(self._drawn_at + _QUICKEST_FRAME - time.perf_counter())

    def on_expose(self) -> None:
        self.wake()

    def on_resize(self, *_: int) -> bool:
        self.wake()
        return True

    def on_close(self) -> bool:
        self.app.later(partial(files.leave, self.app))
        self.wake()
        return True

    def on_file_drop(self, _x: int, _y: int, paths: list[str]) -> None:
        self.app.later(partial(files.open_files, self.app, [Path(path) for path in paths]))
        self.wake()

    def _tick_in(self, seconds: float) -> None:
        due = time.perf_counter() + seconds
        if due < self._next_tick:
            self._next_tick = due
            pyglet.clock.unschedule(self._tick)
            pyglet.clock.schedule_once(self._tick, max(seconds, 1e-4))
        self.window.sleep_for(self._next_tick - time.perf_counter())

    def _tick(self, _: float) -> None:
        app, viewport, now = self.app, self.app.viewport, time.perf_counter()
        self._next_tick = math.inf
        self.window.switch_to()
        self._attempt(app.loader.poll)
        had_work = app.has_work
        self._attempt(viewport.compiler.poll)
        if now >= self._autosave_at:
            self._autosave_at = math.inf
            self._attempt(self._keep_recovery)
        if self._frames_owed or now >= self._redraw_at:
            self._draw(now)
            if app.moving and app.outputs.current:  # or there would never be a gap for it
                self._write(time.perf_counter())
        else:
            self._work(now)
        self._run_pending()
        if had_work and not app.has_work:
            viewport.gpu.collect()
            system.return_free_memory()
        if app.quitting:
            pyglet.app.exit()

        now = time.perf_counter()
        due = [self._redraw_at, self._autosave_at]
        due += [self._drawn_at + _QUICKEST_FRAME] * bool(self._frames_owed)
        due += [now + _POLL * viewport.compiler.busy] * bool(app.outputs.current)
        due += [now + viewport.wait] * app.has_work + [now + _POLL] * bool(app.loader.tasks or app.pending)
        self._tick_in(min(due) - now)

    def _run_pending(self) -> None:
        """In order. One that needs programs is tried again once they are compiled."""
        pending = self.app.pending
        while pending and not (self._pending_waits and self.app.viewport.compiler.busy):
            action = pending.pop(0)
            self._pending_waits, self._frames_owed = not self._attempt(action), 2
            if self._pending_waits:
                pending.insert(0, action)

    def _work(self, start: float) -> None:
        viewport, outputs = self.app.viewport, self.app.outputs
        while time.perf_counter() - start < _SLICE and not self._frames_owed:
            if self.app.lacks_thumbnails and not viewport.wait:
                self._attempt(self.app.draw_thumbnails)
            elif (
                viewport.busy
                and not viewport.wait
                and not (outputs.current and (viewport.main.sharp or outputs.current.awaited))
            ):
                self._attempt(self.app.refine)
            elif outputs.current:
                self._attempt(outputs.step)
                if viewport.compiler.busy:
                    break
            else:
                break

    def _write(self, start: float) -> None:
        while self.app.outputs.current and time.perf_counter() - start < _SLICE:
            self._attempt(self.app.outputs.step)

    def _attempt(self, action: Callable[[], object]) -> bool:
        """An action returns True if it changed what the window shows. This returns False if it lacked programs."""
        try:
            if action() is True:
                self._frames_owed = max(self._frames_owed, 1)
        except Compiling:
            return False
        except Exception as error:
            failures.report(self.app, error)
            self._frames_owed = 2
        return True

    def _keep_recovery(self) -> None:
        try:
            self.app.recovery.keep(self.app.document)
        except FogviewerError as error:
            self.app.status.say(f"No copy is being kept against a crash. {error}", warning=True)

    def _draw(self, start: float) -> None:
        app, window, io = self.app, self.window, imgui.get_io()
        self._frames_owed = max(self._frames_owed - 1, 0)
        if start >= self._redraw_at:
            self._redraw_at = math.inf
            self._frames_owed += not (app.outputs.current or app.loader.tasks)  # A tooltip is sized in its first frame.
        size, pixels = _at_least_one(window.get_size()), _at_least_one(window.get_framebuffer_size())
        io.display_size = imgui.ImVec2(*size)
        io.display_framebuffer_scale = imgui.ImVec2(pixels[0] / size[0], pixels[1] / size[1])
        # imgui takes one press a frame. Its clock waits for those still queued, or a slow frame splits a double click.
        io.delta_time = _QUICKEST_FRAME if self._backlog else max(start - self._drawn_at, 1e-4)
        self._drawn_at = start
        before = app.scene, app.dialogs.top
        app.let_time_pass(start)
        previewed: list[tuple[Pace, Quality]] = []
        with self._stopwatch.timing(partial(self._learn, previewed)):
            imgui.backends.opengl3_new_frame()
            imgui.new_frame()
            placement = layout.draw(app)
            imgui.render()
            if not imgui.is_any_mouse_down():
                app.document.end_gesture()
            # The panel goes first, so that a software renderer can fill it while the land's triangles are chosen.
            widget_lists = list(imgui.get_draw_data().cmd_lists)
            screen.clear(app.viewport.gpu, pixels, theme.BACKGROUND)
            _render([one for one in widget_lists if any(one is own for own in placement.panel)])
            app.viewport.gpu.flush()
            try:
                if pace := app.show(placement.picture_size):
                    previewed.append((pace, pace.quality))
            except Exception as error:
                failures.report_once(app, error)
            placement.present(app.viewport)
            screen.use(app.viewport.gpu, (0, 0, *pixels), (0, 0, *pixels))
            _render([one for one in widget_lists if not any(one is own for own in placement.panel)])
        window.flip()

        title = f"{'*' * app.document.unsaved}{widgets.printable(app.document.source.name)} - fogviewer"
        if title != window.caption:
            window.set_caption(title)
        self._plan(start, changed=before != (app.scene, app.dialogs.top))

    def _learn(self, previewed: list[tuple[Pace, Quality]], drawing: float, preparing: float) -> None:
        for pace, quality in previewed:
            pace.learn(quality, FrameCost(drawing, preparing), self._refresh)

    def _plan(self, now: float, changed: bool) -> None:
        """When to draw next, if no event comes."""
        app = self.app
        self._backlog = len(imgui.get_current_context().input_events_queue) > 0
        if self._backlog:  # A queued event needs the same two frames as a new one.
            self._frames_owed = 2
        elif fonts.load_what_is_missing() or changed or app.moments.playing or self._bridge.key_held:
            self._frames_owed = max(self._frames_owed, 1)
        self._autosave_at = min(self._autosave_at, now + _AUTOSAVE)
        if app.outputs.current or app.loader.tasks or app.dialogs.waiting or app.viewport.compiler.busy:
            self._redraw_at = min(self._redraw_at, now + 0.25)
        elif app.status.until > now:
            self._redraw_at = min(self._redraw_at, app.status.until)


def _render(widget_lists: list[imgui.ImDrawList]) -> None:
    data = imgui.get_draw_data()
    data.cmd_lists.clear()
    for one in widget_lists:
        data.cmd_lists.push_back(one)
    imgui.backends.opengl3_render_draw_data(data)


def _at_least_one(size: tuple[int, int]) -> tuple[int, int]:
    return max(size[0], 1), max(size[1], 1)
