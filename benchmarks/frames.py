"""Frame times on the course, beside Panda3D's."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import course
import numpy as np
from panda import Panda

from fogviewer import OffscreenRenderer, Scene

_ROUNDS = 5
_SAMPLED = (0, 12, 23)  # frames whose skylines are compared
_PANDA_SETTINGS = [(block, far, level) for block in (32, 64) for far in (1500, 2500, 4000) for level in (0, 1, 2)]


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    np.save(folder / "small.npy", heights := course.heights())
    np.save(folder / "large.npy", course.heights(4097))
    scene, large = course.scene(folder / "small.npy"), course.scene(folder / "large.npy")
    shafts, deferred = scene.changed({"sun.shafts": True}), {"render.pipeline": "deferred"}
    with Panda.in_own_process(heights) as panda, OffscreenRenderer(course.SIZE) as ours:

        def orbit(scene: Scene, frame: int) -> None:
            ours.picture(scene.changed({"camera.position": course.eye(frame)}))

        def edit(scene: Scene, frame: int) -> None:
            ours.picture(scene.changed({"fog.density": 0.002 + frame * 1e-5}))

        def land_mask(frame: int, error: float) -> np.ndarray:
            moved = scene.changed({"camera.position": course.eye(frame), "render.mesh_error": error})
            return np.isfinite(ours.data(moved, "distance"))

        our_error = max(course.skyline_error(land_mask(frame, 2), land_mask(frame, 0)) for frame in _SAMPLED)
        whole = panda(Panda.land_masks, None, _SAMPLED)
        errors = {
            setting: max(map(course.skyline_error, panda(Panda.land_masks, setting, _SAMPLED), whole))
            for setting in _PANDA_SETTINGS
        }
        rival = min((key for key, error in errors.items() if error <= 2), key=partial(panda, Panda.milliseconds))
        contestants: dict[str, Callable[[], float]] = {
            "whole": partial(panda, Panda.milliseconds, None),
            "detail": partial(panda, Panda.milliseconds, rival),
        } | {
            name: partial(course.milliseconds, partial(draw, drawn))
            for name, draw, drawn in (
                ("orbit", orbit, scene),
                ("shafts", orbit, shafts),
                ("edit", edit, scene.changed(deferred)),
                ("edit shafts", edit, shafts.changed(deferred)),
                ("large", orbit, large),
            )
        }
        # In turns, and the best round of each, so that a busy spell on the machine favours nobody.
        rounds = [{name: time() for name, time in contestants.items()} for _ in range(_ROUNDS)]
    ms = {name: min(times[name] for times in rounds) for name in contestants}

    def ratio(name: str, over: str, under: str, meaning: str) -> str:
        return f"{ms[name]:.1f} ms, {ms[over] / ms[under]:.2f}x {meaning}"

    yield "Panda3D, whole mesh", f"{ms['whole']:.1f} ms"
    yield f"Panda3D, GeoMipTerrain {rival}", f"{ms['detail']:.1f} ms, skyline within {errors[rival]} px"
    yield "Orbit frame", ratio("orbit", "whole", "orbit", f"as fast, skyline within {our_error} px")
    yield "Fog edit, deferred", ratio("edit", "whole", "edit", "as fast")
    yield "Orbit frame with shafts", ratio("shafts", "shafts", "orbit", "the time without")
    yield "Fog edit, deferred, with shafts", ratio("edit shafts", "edit shafts", "edit", "the time without")
    yield "Orbit frame, 16 times the cells", ratio("large", "large", "orbit", "the time")
