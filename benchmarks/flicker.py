"""Flicker in films: parts of a frame that are brighter or darker than in both the frame before and the one after."""

from collections.abc import Iterator
from pathlib import Path

import course
import numpy as np

from fogviewer import OffscreenRenderer, Scene

_SIZE, _SAMPLES, _FPS = (480, 272), 4, 30
_VISIBLE = 4  # levels, over a block of 4 x 4 pixels


def measure(_folder: Path, quick: bool) -> Iterator[tuple[str, str]]:
    lit, sea, smooth = (Scene.load(name) for name in ("lit-dawn", "cloud-sea", "dawn-valleys"))
    ahead = {"camera.position": np.add(smooth.camera.position, (900, 0, 0)).tolist()}
    films = {
        "the sun rises 1° a second, with shafts": (lit, {"sun.elevation": lit.sun.elevation + 10}),
        "the wind blows": (sea, {}),
        "the camera flies": (smooth, ahead),
        "the camera flies, with full detail everywhere": (smooth.changed({"render.mesh_error": 0}), ahead),
    }
    for name, (low, step) in course.low_flights().items():
        ends = {
            f"camera.{point}": (low.get(f"camera.{point}") + 10 * _FPS * step).tolist()
            for point in ("position", "target")
        }
        films[f"the camera flies low over {name}"] = low, ends
    with OffscreenRenderer(_SIZE) as renderer:
        for name, (scene, end) in films.items():
            scene = scene.changed({"timeline": [{"seconds": 0}, {"seconds": 10, "set": end}]})
            times = 3 + np.arange(4 if quick else 24) / _FPS
            frames = np.array([renderer.picture(scene.at(seconds), _SAMPLES) for seconds in times.tolist()], float)
            blocks = frames.reshape(len(times), _SIZE[1] // 4, 4, -1, 4, 3).mean(axis=(2, 4, 5))
            before, now, after = blocks[:-2], blocks[1:-1], blocks[2:]
            beyond = np.maximum(now - np.maximum(before, after), np.minimum(before, after) - now)
            yield (
                f"Flicker while {name}",
                f"{(beyond > _VISIBLE).mean():.3%} of blocks; {beyond.max():.1f} levels at most",
            )
