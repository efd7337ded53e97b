"""The line along the bottom: work in progress, or news, or a hint."""

import time
from collections.abc import Callable
from functools import partial

from imgui_bundle import imgui

from fogviewer.app.commands.catalogue import FIGURES, FIT_FOG, RETURN_ABOVE, STAND
from fogviewer.app.state.app import AppState
from fogviewer.app.ui import theme, widgets
from fogviewer.app.ui.quantities import shown
from fogviewer.scene import walking


def draw(app: AppState) -> None:
    imgui.align_text_to_frame_padding()
    if task := next((task for task in app.loader.tasks if task.label), None):
        imgui.text(widgets.printable(task.label))
        if task.cancellable:
            _progress(app, task.done, task.cancel)
    elif output := app.outputs.current:
        imgui.text(widgets.printable(output.label))
        _progress(app, output.done, app.outputs.cancel)
        if (spent := time.perf_counter() - output.began) > 2 and output.done:
            left = spent * (1 / output.done - 1)
            imgui.same_line()
            imgui.text_disabled(f"about {left / 60:.0f} min left" if left > 90 else f"about {left:.0f} s left")
    else:
        _idle(app)


def _progress(app: AppState, done: float, cancel: Callable[[], None]) -> None:
    imgui.same_line()
    imgui.progress_bar(done, (220, 0))
    imgui.same_line()
    if imgui.button("Cancel"):
        app.later(cancel)


def _idle(app: AppState) -> None:
    if app.editor.fitting.offers_fit:
        imgui.text("Your fog is as you set it.")
        imgui.same_line()
        if imgui.button("Fit it to this land"):
            app.later(partial(FIT_FOG.run, app))
        widgets.tip("Sets the density, falloff and base of the fog and the haze. Undo brings yours back.")
        imgui.same_line(0, 14)
    text, color = _news(app)
    imgui.text_colored(theme.color(color), widgets.printable(text))
    end_of_news = imgui.get_item_rect_max().x
    height = app.scene.camera.position[1]
    above = walking.clearance(app.scene.camera, app.editor.walker.ground)
    eye = f"Eye at {shown(round(height, 1), 'm')}"
    eye += f", {shown(round(above, 1), 'm')} above the ground" if 0 < above < 1e9 else ""
    commands = (
        {"Figures": FIGURES, "Orbit": RETURN_ABOVE}
        if app.editor.walker.first_person
        else {"Stand on the land" if app.scene.terrain.visible else "Stand in it": STAND}
    )
    start = imgui.get_window_width() - 6 - sum(imgui.calc_text_size(label).x + 18 for label in commands)
    if start < end_of_news + 12:
        widgets.tip(text)
        return
    if (before := start - imgui.calc_text_size(eye).x - 12) > end_of_news + 24:
        imgui.same_line(before)
        imgui.text_disabled(eye)
    for index, (label, command) in enumerate(commands.items()):
        imgui.same_line(0 if index else start)
        if imgui.button(label):
            app.later(partial(command.run, app))
        widgets.tip(f"{command.label} ({command.keys})")


def _news(app: AppState) -> tuple[str, str]:
    if app.status.message and time.perf_counter() < app.status.until:
        return app.status.message, theme.WARM if app.status.is_warning else theme.GOOD
    if app.viewport.compiler.busy:
        return "Compiling shaders. You can carry on.", theme.ACCENT
    if app.editor.pins.problem:
        return app.editor.pins.problem, theme.WARM
    if app.hand.tool:
        return f"{app.hand.tool.instruction} Esc cancels.", theme.ACCENT
    if app.loader.lacks(app.scene):
        return "The terrain is not loaded; other land stands in.", theme.WARM
    if app.viewport.diagnosis:
        return app.viewport.diagnosis, theme.WARM
    if app.viewport.divider.comparison:
        return app.viewport.divider.comparison.hint, theme.ACCENT
    if app.inspector.follows_pointer:
        return "Point at the picture to probe it. A click pins the probe, and Esc frees it.", theme.DIM
    if app.editor.walker.first_person:
        return "W, A, S and D move, E and Q rise and sink, and Shift is faster. Drag to look round.", theme.DIM
    wind = "Space pauses the wind. " if app.playing else "Space lets the wind blow. "
    wind *= app.scene.moves
    return f"Drag to orbit, right drag to pan, scroll to zoom. {wind}F1 lists every control.", theme.DIM
