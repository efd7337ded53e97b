"""Runs fogviewer as it is, and keeps a JSON file up to date with its state and the places of its widgets.

Usage: python -m tests.app.watched STATE_FILE [fogviewer's arguments]
"""

import json
import os
import pkgutil
import sys
import threading
import time
import traceback
from pathlib import Path

from imgui_bundle import imgui

from fogviewer import cli, support
from tests import drivers
from tests.app import systems

STATE = Path(sys.argv[1])
WIDGETS = "button invisible_button color_button checkbox selectable menu_item collapsing_header input_text input_int"
WIDGETS += " tree_node_ex"
PAUSE = 0xFF13  # a key that the program ignores; once it is counted, all earlier input has arrived
FEED = 0xFF14  # and one that says that there are events to feed
boxes, scopes, shortcuts, failures = {}, [], {}, []
seen = {"pauses": 0, "frames": 0, "flips": 0, "previews": 0, "longest_tick": 0}
compiler_may_run = threading.Event()


def after(owner, name, note):
    original = getattr(owner, name)

    def wrapper(*arguments, **options):
        result = original(*arguments, **options)
        note(*arguments, **({"result": result} if name == "show" else {}))
        return result

    setattr(owner, name, wrapper)


def note_box(label, *_):
    if imgui.is_item_visible():
        boxes["/".join([*map(str, scopes), label])] = [*imgui.get_item_rect_min(), *imgui.get_item_rect_max()]


def note_state(loop, _):
    app, viewport, dialog = loop.app, loop.app.viewport, loop.app.dialogs.top
    if (error := viewport.gpu.context.error) != "GL_NO_ERROR":
        raise SystemExit(error)
    is_awaited = viewport.awaiting_programs or (app.outputs.current and app.outputs.current.awaited)
    state = seen | {
        "time": time.monotonic(),
        "boxes": boxes,
        "shortcuts": shortcuts,
        "failures": failures,
        "appkit": systems.appkit,
        "driver": viewport.gpu.driver,
        "view": viewport.view,
        "land_heights": viewport.frame and (viewport.frame.field.lowest, viewport.frame.field.highest),
        "section": app.inspector.section_shown,
        "still": not ((loop._frames_owed and not app.moving) or loop._backlog or app.pending or is_awaited),
        "loading": bool(app.loader.tasks),
        "refining": app.has_work,
        "writing": bool(app.outputs.current),
        "preview_size": viewport.main.renderer.picture and viewport.main.renderer.picture.size,
        "compiling": viewport.compiler.busy,
        "programs": len(viewport.gpu.programs),
        "scene": app.scene.model_dump(),
        "title": loop.window.caption,
        "undos": len(app.document.undos),
        "playing": app.moving,
        "page": app.panel.page,
        "thumbnails": len(app.thumbnails.of_moments),
        "chosen": app.hand.chosen,
        "figures": viewport.figures,
        "at_eye": viewport.air_at_eye and viewport.air_at_eye.visibility(app.scene.fog.density),
        "pins": app.document.pins,
        "dialog": dialog and dialog.title,
        "text": getattr(dialog, "text", ""),
        "message": app.status.message,
        "diagnosis": viewport.diagnosis,
        "comparing": bool(viewport.divider.comparison),
        "reference": bool(viewport.divider.reference),
        "probed": app.inspector.spot and app.inspector.spot.end.tolist(),
        "held": imgui.is_any_item_active() or imgui.is_any_mouse_down() or loop._bridge.key_held,
    }
    draft = STATE.with_suffix(".draft")
    draft.write_text(json.dumps(state))
    draft.replace(STATE)


def count(name, by=1):
    seen[name] += by


def broken(*_, **__):
    raise ZeroDivisionError("broken on purpose")


def stalled(*arguments):
    while True:
        arguments[-1](0.5)
        time.sleep(0.01)


def feed(window):
    import pyglet.app

    path = STATE.with_suffix(".events")
    for name, *arguments in json.loads(path.read_text()):
        if name == "key_code":
            systems.appkit[name] = arguments[0]
        elif name == "blocking_timer":  # what Windows runs while the window is moved or resized
            pyglet.app.platform_event_loop.set_timer = lambda *_: None
            pyglet.app.event_loop._blocking_timer()
        elif name == "hold_compiler":
            (compiler_may_run.clear if arguments[0] else compiler_may_run.set)()
        elif name == "forget":
            seen[arguments[0]] = 0
        elif name in ("break", "stall"):
            owner, _, attribute = arguments[0].rpartition(".")
            setattr(pkgutil.resolve_name(owner), attribute, broken if name == "break" else stalled)
        else:
            window.dispatch_event(name, *arguments)
    path.unlink()


def watch_window():
    from fogviewer.app.desktop import window
    from fogviewer.app.state import progressive
    from fogviewer.render import compiler

    progressive.REFINED_SAMPLES = int(os.environ["FOGVIEWER_TEST_SAMPLES"] or progressive.REFINED_SAMPLES)

    def watch_keys(loop, *_):
        def pressed(symbol, _):
            if symbol == FEED:
                feed(loop.window)
            elif symbol == PAUSE:
                count("pauses")
                loop.wake()
            return symbol in (FEED, PAUSE)  # The program must not see their modifiers.

        loop.window.push_handlers(on_key_press=pressed, on_key_release=lambda symbol, _: symbol in (FEED, PAUSE))
        after(loop.window, "flip", lambda: count("flips"))

    for name in (*WIDGETS.split(), "input_text_with_hint", "begin_menu", "begin_combo"):
        after(imgui, name, note_box)
    after(imgui, "menu_item", lambda label, keys, *_: shortcuts.update({label: keys}))
    after(support, "record", lambda error, *_: failures.append("".join(traceback.format_exception(error))))
    after(imgui, "push_id", scopes.append)
    after(imgui, "pop_id", scopes.pop)
    after(imgui, "new_frame", boxes.clear)
    after(imgui, "render", lambda: count("frames"))
    after(progressive.ProgressiveView, "show", lambda *_, result: count("previews", result))
    after(window.Loop, "__init__", watch_keys)
    tick = window.Loop._tick

    def timed_tick(loop, seconds):
        began = time.perf_counter()
        tick(loop, seconds)
        if seen["previews"] > 1:
            seen["longest_tick"] = max(seen["longest_tick"], time.perf_counter() - began)
        note_state(loop, seconds)

    window.Loop._tick = timed_tick
    compiler_may_run.set()
    after(compiler.pickle, "dump", lambda *_: compiler_may_run.wait())


if __name__ == "__main__":
    if drivers.chosen():
        drivers.install()
    systems.become(os.environ["FOGVIEWER_TEST_SYSTEM"])
    watch_window()
    sys.exit(cli.main(sys.argv[2:]))
