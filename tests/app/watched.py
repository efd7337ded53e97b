"""Runs fogviewer as it is, and keeps a JSON file up to date with its state and the places of its widgets.

Usage: python -m tests.app.watched STATE_FILE [fogviewer's arguments]
"""

import json
import sys
import time
from pathlib import Path

from imgui_bundle import imgui

from fogviewer import cli

STATE = Path(sys.argv[1])
WIDGETS = "button invisible_button color_button checkbox selectable menu_item collapsing_header input_text input_int"
PAUSE = 0xFF13  # a key that the program ignores; once it is counted, all earlier input has arrived
boxes, scopes, seen = {}, [], {"pauses": 0, "frames": 0, "previews": 0}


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
    studio, stage = loop.studio, loop.studio.stage
    if (error := studio.gpu.context.error) != "GL_NO_ERROR":
        raise SystemExit(error)
    state = seen | {
        "time": time.monotonic(),
        "boxes": boxes,
        "still": not (loop._frames_owed or studio.actions),
        "loading": bool(studio.supply.tasks),
        "refining": stage.busy,
        "writing": bool(studio.output),
        "preview_size": stage.main.canvas.texture and stage.main.canvas.texture.size,
        "scene": studio.scene.model_dump(),
        "title": loop.window.caption,
        "undos": len(studio.document.undos),
        "pins": studio.document.pins,
        "dialog": studio.dialogs[-1].title if studio.dialogs else None,
        "text": getattr(studio.dialogs[-1], "text", "") if studio.dialogs else "",
        "message": studio.message,
        "diagnosis": stage.diagnosis,
        "comparing": bool(stage.comparison),
        "reference": bool(studio.reference),
        "probed": studio.probed and studio.probed.end.tolist(),
        "held": imgui.is_any_item_active() or imgui.is_any_mouse_down() or loop._bridge.key_held,
    }
    draft = STATE.with_suffix(".draft")
    draft.write_text(json.dumps(state))
    draft.replace(STATE)


def count(name, by=1):
    seen[name] += by


def watch_window():
    from fogviewer.app.desktop import window
    from fogviewer.app.pane import Pane

    def watch_keys(loop, *_):
        loop.window.push_handlers(on_key_press=lambda symbol, _: count("pauses", symbol == PAUSE))

    for name in (*WIDGETS.split(), "input_text_with_hint", "begin_menu", "begin_combo"):
        after(imgui, name, note_box)
    after(imgui, "push_id", scopes.append)
    after(imgui, "pop_id", scopes.pop)
    after(imgui, "new_frame", boxes.clear)
    after(imgui, "render", lambda: count("frames"))
    after(Pane, "show", lambda *_, result: count("previews", result))
    after(window.Loop, "__init__", watch_keys)
    after(window.Loop, "_tick", note_state)


if __name__ == "__main__":
    watch_window()
    sys.exit(cli.main(sys.argv[2:]))
