"""The processor's share of a frame in a 4K window, with a driver that draws nothing, as if the GPU took no time.

Run as a script, it is that window: it drags its own camera, walks if it is on foot, and prints what it measured.
"""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import course

_FRAMES = 200
_SIZE = (3840, 2160)


def measure(folder: Path, quick: bool) -> Iterator[tuple[str, str]]:
    from tests.app.desktop import screen

    with screen(width=_SIZE[0]) as name:
        environment = os.environ | {"DISPLAY": name, "GALLIUM_NOOP": "1", "XDG_STATE_HOME": str(folder)}

        def run(*arguments: str) -> dict:
            command = [sys.executable, __file__, *arguments]
            return json.loads(subprocess.run(command, env=environment, capture_output=True, check=True).stdout)

        found, bare = run(), ("forest-dawn", "--set", "terrain.trees=0")
        level = str(course.level(folder / "level.glb", 60_000))
        walks = {
            "on bare land": run(*bare)["orbit"],
            "in the forest": run("forest-dawn")["orbit"],
            "by a lake": run("lake-bank")["orbit"],
            "in a level": run("classic", "--model", level, "--set", "camera.position=[5,1.8,5]")["orbit"],
        }
    panel, orbit = found["panel"], found["orbit"]
    yield "A frame that only redraws the panel, with no drawing", f"{panel:.2f} ms of processor"
    yield (
        "An orbit frame in a 3840 x 2160 window, with no drawing",
        "{:.2f} ms, {:.1f}x that, at {} x {} with {:,} triangles".format(orbit, orbit / panel, *found["drawn"]),
    )
    yield "Refining there", f"{found['refining']:.0f} ms of processor, {found['finishes']} waits for the GPU"
    for place, cost in walks.items():
        yield f"A frame of a walk {place}, likewise", f"{cost:.2f} ms, {cost / walks['on bare land']:.1f}x bare land"


def _script(loop, results: dict) -> Iterator[None]:
    """One step before each frame."""
    window, viewport = loop.window, loop.app.viewport
    window.set_size(*_SIZE)
    while not viewport.frame or viewport.frame.size[1] < 2000 or viewport.busy:
        yield
    for name in ("panel", "orbit"):
        if name == "orbit":
            window.dispatch_event("on_mouse_press", 2000, 1000, 1, 0)
            if loop.app.editor.walker.first_person:
                window.dispatch_event("on_key_press", ord("w"), 0)
        times = []
        for frame in range(_FRAMES):
            window.dispatch_event("on_mouse_motion", 2000 + 20 * abs((frame + 50) % 100 - 50), 1000, 0, 0)  # 1° a frame
            began = time.process_time()
            yield
            times.append(time.process_time() - began)
        results[name] = 1000 * statistics.mean(times[_FRAMES // 4 :])
    assert not loop.app.dialogs.top and viewport.busy, "it has failed to draw"
    renderer, context = viewport.main.renderer, viewport.gpu.context
    results["drawn"] = *renderer.picture.size, renderer.terrain.triangles
    window.dispatch_event("on_mouse_release", 2000, 1000, 1, 0)
    window.dispatch_event("on_key_release", ord("w"), 0)
    finish, finishes, began = context.finish, [], time.process_time()
    context.finish = lambda: finishes.append(finish())
    while viewport.busy:
        yield
    results["refining"], results["finishes"] = 1000 * (time.process_time() - began), len(finishes)


def _run_window() -> None:
    from fogviewer import cli
    from fogviewer.app.desktop.window import Loop

    tick, scripts, results = Loop._tick, [], {}

    def scripted(loop: Loop, seconds: float) -> None:
        scripts[:] = scripts or [_script(loop, results)]
        loop.app.quitting = next(scripts[0], True) is True
        tick(loop, seconds)
        loop._tick_in(0.02)

    Loop._tick = scripted
    cli.main(sys.argv[1:])
    print(json.dumps(results))


if __name__ == "__main__":
    _run_window()
