"""Frame times on the course, beside Panda3D's."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import course
import numpy as np
from panda import Panda, Setting

from fogviewer import OffscreenRenderer, Scene
from tests.sky.making import directions, save

_ROUNDS = 5
_FORM = {"fog.billows": 250, "fog.wisps": 0.6}
_SEA = {"fog.density": 0.05, "fog.height": 50, "fog.base_height": 500, "fog.constant_below_base": True}
_MIST = {"fog.follow_ground": 1, "fog.height": 8, "fog.density": 0.05}
_VOLUMES = [
    {"position": (x, 300, z), "size": (600, 300, 600)} for x in range(-2800, 3000, 800) for z in (0, -900, -1800, 900)
]
_SAMPLED = (0, 12, 23)  # frames whose skylines are compared
_PANDA_SETTINGS = [(block, far, level) for block in (32, 64) for far in (1500, 2500, 4000) for level in (0, 1, 2)]


def measure(folder: Path, quick: bool) -> Iterator[tuple[str, str]]:
    yield from _course(folder / "course.npy", course.heights(), "", quick, extras=not quick)
    yield from _course(folder / "rough.npy", course.rough_heights(), ", rough land", quick, extras=False)


def _course(path: Path, heights: np.ndarray, land: str, quick: bool, extras: bool) -> Iterator[tuple[str, str]]:
    np.save(path, heights)
    scene, sampled = course.scene(path), _SAMPLED[:1] if quick else _SAMPLED
    deferred, shafts = {"render.pipeline": "deferred"}, scene.changed({"sun.shafts": True})
    with Panda.in_own_process(heights) as panda, OffscreenRenderer(course.SIZE) as ours:

        def orbit(scene: Scene) -> float:
            return course.milliseconds(
                lambda frame: ours.picture(scene.changed({"camera.position": course.eye(frame)}))
            )

        def edit(scene: Scene) -> float:
            return course.milliseconds(lambda frame: ours.picture(scene.changed({"fog.density": 0.002 + frame * 1e-5})))

        def land_mask(frame: int, error: float) -> np.ndarray:
            moved = scene.changed({"camera.position": course.eye(frame), "render.mesh_error": error})
            return np.isfinite(ours.data(moved, "distance"))

        our_error = max(course.skyline_error(land_mask(frame, 2), land_mask(frame, 0)) for frame in sampled)
        contestants: dict[str, Callable[[], float]] = {
            "whole": partial(panda, Panda.milliseconds, None, 4 if quick else 1),
            "orbit": partial(orbit, scene),
            "crags": partial(orbit, scene.changed({"terrain.crags": 1})),
            "edit": partial(edit, scene.changed(deferred)),
        }
        if not land:
            contestants["lit"] = partial(orbit, scene.changed({"fog.lighting": "lit"}))
            contestants["form"] = partial(orbit, scene.changed(_FORM))
        if extras:
            rival, rival_error = _quickest_level_of_detail(panda)
            np.save(large := path.with_stem("large"), course.heights(4097))
            contestants |= {
                "detail": partial(panda, Panda.milliseconds, rival),
                "shafts": partial(orbit, shafts),
                "edit shafts": partial(edit, shafts.changed(deferred)),
                "sea": partial(orbit, scene.changed(_FORM | _SEA)),
                "lit form": partial(orbit, scene.changed(_FORM | {"fog.lighting": "lit"})),
                "mist": partial(orbit, scene.changed(_MIST)),
                "volume": partial(orbit, scene.changed({"volumes": _VOLUMES[:1]})),
                "volumes": partial(orbit, scene.changed({"volumes": _VOLUMES})),
                "large": partial(orbit, course.scene(large)),
            }
            contestants |= {name: partial(orbit, scene.changed(one)) for name, one in _styles(path.parent).items()}
        # In turns, and the best round of each, so that a busy spell on the machine favours nobody.
        rounds = [{name: time() for name, time in contestants.items()} for _ in range(1 if quick else _ROUNDS)]
    ms = {name: min(times[name] for times in rounds) for name in contestants}

    def ratio(name: str, over: str, under: str, meaning: str) -> str:
        return f"{ms[name]:.1f} ms, {ms[over] / ms[under]:.2f}x {meaning}"

    yield f"Panda3D, whole mesh{land}", f"{ms['whole']:.1f} ms"
    yield f"Orbit frame{land}", ratio("orbit", "whole", "orbit", f"as fast, skyline within {our_error} px")
    yield f"The same with crags{land}", ratio("crags", "whole", "crags", "as fast")
    yield f"Fog edit, deferred{land}", ratio("edit", "whole", "edit", "as fast")
    if not land:
        yield "Orbit frame, lit", ratio("lit", "lit", "orbit", "the time picked")
        yield "Orbit frame with billows and wisps", ratio("form", "form", "orbit", "the time smooth")
    if extras:
        yield "The same, as a sea that hides most land", ratio("sea", "sea", "orbit", "the time smooth")
        yield "The same, lit", ratio("lit form", "lit form", "lit", "the time smooth and lit")
        yield "Orbit frame with ground mist", ratio("mist", "mist", "orbit", "the time smooth")
        yield "Orbit frame with one volume", ratio("volume", "volume", "orbit", "the time without")
        yield "Orbit frame with 32 volumes", ratio("volumes", "volumes", "orbit", "the time without")
        yield f"Panda3D, GeoMipTerrain {rival}", f"{ms['detail']:.1f} ms, skyline within {rival_error} px"
        yield "Orbit frame with shafts", ratio("shafts", "shafts", "orbit", "the time without")
        yield "Fog edit, deferred, with shafts", ratio("edit shafts", "edit shafts", "edit", "the time without")
        yield "Orbit frame, 16 times the cells", ratio("large", "large", "orbit", "the time")
        for name in _styles(path.parent):
            yield f"Orbit frame with {name}", ratio(name, name, "orbit", "the time without")


def _styles(folder: Path) -> dict[str, dict[str, object]]:
    sky = {"sky.image": save(folder / "sky.hdr", 0.5 + 0.4 * directions(4096))}
    return {
        "a ramp of 8 stops": {"fog.ramp": [{"distance": 1000 * at, "color": f"#{at}0{at}080"} for at in range(8)]},
        "the haze's own colour": {"haze.color": "#ffc080"},
        "an end distance": {"fog.end_distance": 6000},
        "a 4K sky picture": sky,
        "fog from the sky": {"fog.from_sky": 1},
        "fog from that picture": sky | {"fog.from_sky": 1},
    }


def _quickest_level_of_detail(panda: Callable[..., Any]) -> tuple[Setting, int]:
    """Among Panda3D's settings that keep its skyline within 2 pixels, with that one's error."""
    whole = panda(Panda.land_masks, None, _SAMPLED)
    errors = {
        setting: max(map(course.skyline_error, panda(Panda.land_masks, setting, _SAMPLED), whole))
        for setting in _PANDA_SETTINGS
    }
    best = min((key for key, error in errors.items() if error <= 2), key=partial(panda, Panda.milliseconds))
    return best, errors[best]
