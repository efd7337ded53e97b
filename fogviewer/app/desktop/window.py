"""The window and its loop, which draws only when there is something new to show."""

import contextlib
import math
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pyglet
from imgui_bundle import imgui, implot

from fogviewer.app import actions
from fogviewer.app.desktop.opening import open_window
from fogviewer.app.document import Document
from fogviewer.app.studio import Studio
from fogviewer.app.supply import LandSupply
from fogviewer.app.ui import dialogs, fonts, guard, layout, theme, widgets
from fogviewer.errors import FogviewerError
from fogviewer.render.canvas import clear_window
from fogviewer.render.gpu import Gpu

_FRAME = 0.045  # s for a whole frame while things move
_QUICKEST_FRAME = 1 / 120
_SLICE = 0.012  # s of background drawing between looks at the input
_TOOLTIP = 0.6  # s of stillness after which a tooltip may be due
_AUTOSAVE = 1.0  # s


def show(document: Document, supply: LandSupply, offer_fit: bool) -> None:
    window = open_window()
    imgui.create_context()
    implot.create_context()
    theme.apply()
    imgui.backends.opengl3_init("#version 330 core")
    studio = Studio(Gpu.of_current_window(), document, supply)
    if offer_fit:
        studio.offer_fit()
    loop = Loop(window, studio)
    try:
        pyglet.app.run(None)
    finally:
        if studio.quitting:
            studio.recovery.forget()
        else:
            with contextlib.suppress(FogviewerError):  # It must not hide why the window is closing.
                studio.recovery.keep(document)
        actions.cancel_output(studio)
        dialogs.close_shown(studio)
        imgui.backends.opengl3_shutdown()
        implot.destroy_context()
        imgui.destroy_context()
        loop.window.close()


class Loop:
    def __init__(self, window: Any, studio: Studio) -> None:
        from fogviewer.app.desktop.bridge import Bridge

        self.window, self.studio = window, studio
        self._bridge = Bridge(window, self.wake)
        self._frames_owed = 0
        self._backlog = False
        self._next_tick = math.inf
        self._drawn_at = time.perf_counter()
        self._redraw_at = math.inf
        self._autosave_at = math.inf
        window.push_handlers(self)
        studio.supply.on_missing = partial(actions.offer_to_find_terrain, studio)
        studio.later(partial(actions.offer_recovery, studio))
        self.wake()

    def wake(self) -> None:
        """Something happened. imgui needs a frame to see it, and another to lay out what it changed."""
        self._frames_owed = 2
        self._redraw_at = time.perf_counter() + _TOOLTIP
        self._tick_in(0)

    def on_expose(self) -> None:
        self.wake()

    def on_resize(self, *_: int) -> bool:
        self.wake()
        return True

    def on_close(self) -> bool:
        self.studio.later(partial(actions.leave, self.studio))
        self.wake()
        return True

    def on_file_drop(self, _x: int, _y: int, paths: list[str]) -> None:
        for path in paths[:1]:
            self.studio.later(partial(actions.open_file, self.studio, Path(path)))
        self.wake()

    def _tick_in(self, seconds: float) -> None:
        due = time.perf_counter() + seconds
        if due < self._next_tick:
            self._next_tick = due
            pyglet.clock.unschedule(self._tick)
            pyglet.clock.schedule_once(self._tick, max(seconds, 1e-4))
        self.window.sleep_for(self._next_tick - time.perf_counter())

    def _tick(self, _: float) -> None:
        studio, stage, now = self.studio, self.studio.stage, time.perf_counter()
        self._next_tick = math.inf
        self.window.switch_to()
        self._attempt(studio.supply.poll)
        if now >= self._autosave_at:
            self._autosave_at = math.inf
            self._attempt(self._keep_recovery)
        if self._frames_owed or now >= self._redraw_at:
            self._draw(now)
        else:
            self._work(now)
        while studio.actions:
            self._attempt(studio.actions.pop(0))
            self._frames_owed = 2
        if studio.quitting:
            pyglet.app.exit()

        now = time.perf_counter()
        due = [self._redraw_at, self._autosave_at]
        due += [self._drawn_at + _QUICKEST_FRAME] * bool(self._frames_owed) + [now] * bool(studio.output)
        due += [now + stage.wait] * stage.busy + [now + 0.01] * bool(studio.supply.tasks)
        self._tick_in(min(due) - now)

    def _work(self, start: float) -> None:
        studio = self.studio
        while time.perf_counter() - start < _SLICE and not self._frames_owed:
            if studio.stage.busy and not studio.stage.wait and not (studio.output and studio.stage.main.sharp):
                self._attempt(studio.stage.work)
            elif studio.output:
                self._attempt(self._step_output)
            else:
                break

    def _step_output(self) -> bool:
        output = self.studio.outputs.pop(0)  # It stays out if it ends or fails.
        if (done := next(output.job, None)) is not None:
            self.studio.gpu.context.finish()
            output.done = done
            self.studio.outputs.insert(0, output)
        return done is None

    def _attempt(self, action: Callable[[], object]) -> None:
        """An action returns True if it changed what the window shows."""
        try:
            if action() is True:
                self._frames_owed = max(self._frames_owed, 1)
        except Exception as error:
            guard.report(self.studio, error)
            self._frames_owed = 2

    def _keep_recovery(self) -> None:
        try:
            self.studio.recovery.keep(self.studio.document)
        except FogviewerError as error:
            self.studio.say(f"No copy is being kept against a crash. {error}", warning=True)

    def _draw(self, start: float) -> None:
        studio, window, io = self.studio, self.window, imgui.get_io()
        self._frames_owed = max(self._frames_owed - 1, 0)
        if start >= self._redraw_at:
            self._redraw_at = math.inf
            self._frames_owed += not studio.output and not studio.supply.tasks  # A tooltip is sized in its first frame.
        size, pixels = _at_least_one(window.get_size()), _at_least_one(window.get_framebuffer_size())
        io.display_size = imgui.ImVec2(*size)
        io.display_framebuffer_scale = imgui.ImVec2(pixels[0] / size[0], pixels[1] / size[1])
        # imgui takes one press a frame. Its clock waits for those still queued, or a slow frame splits a double click.
        io.delta_time = _QUICKEST_FRAME if self._backlog else max(start - self._drawn_at, 1e-4)
        self._drawn_at = start
        before = studio.scene, len(studio.dialogs)
        imgui.backends.opengl3_new_frame()
        imgui.new_frame()
        placement = layout.draw(studio)
        imgui.render()
        if not imgui.is_any_mouse_down():
            studio.document.end_gesture()

        previews = time.perf_counter()
        try:
            studio.show(placement.picture_size)
        except Exception as error:
            guard.report_once(studio, error)
        previews = time.perf_counter() - previews
        clear_window(studio.gpu, pixels, theme.BACKGROUND)
        placement.present(studio)
        imgui.backends.opengl3_render_draw_data(imgui.get_draw_data())
        studio.gpu.context.finish()
        overhead = time.perf_counter() - start - previews
        studio.stage.budget += 0.3 * (max(_FRAME - overhead, 0.015) - studio.stage.budget)
        window.flip()

        title = f"{'*' * studio.document.unsaved}{widgets.printable(studio.document.source.name)} - fogviewer"
        if title != window.caption:
            window.set_caption(title)
        self._plan(start, changed=before != (studio.scene, len(studio.dialogs)))

    def _plan(self, now: float, changed: bool) -> None:
        """When to draw next, if no event comes."""
        studio = self.studio
        self._backlog = len(imgui.get_current_context().input_events_queue) > 0
        if self._backlog:  # A queued event needs the same two frames as a new one.
            self._frames_owed = 2
        elif fonts.load_what_is_missing() or changed or self._bridge.key_held:
            self._frames_owed = max(self._frames_owed, 1)
        self._autosave_at = min(self._autosave_at, now + _AUTOSAVE)
        if studio.output or studio.supply.tasks or any(getattr(dialog, "waiting", False) for dialog in studio.dialogs):
            self._redraw_at = min(self._redraw_at, now + 0.25)
        elif studio.message_until > now:
            self._redraw_at = min(self._redraw_at, studio.message_until)


def _at_least_one(size: tuple[int, int]) -> tuple[int, int]:
    return max(size[0], 1), max(size[1], 1)
