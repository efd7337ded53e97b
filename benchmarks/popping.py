"""How much the picture jumps when the land's triangles change, beside how much it changes anyway."""

from collections.abc import Callable, Iterator
from pathlib import Path
from unittest.mock import patch

import course
import numpy as np

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render import gpu, profile
from fogviewer.scene import navigation
from fogviewer.settings.camera import Lens
from fogviewer.terrain import refining, selection

_SIZE = (880, 668)
_VISIBLE = 8  # levels, over a block of 4 x 4 pixels


def measure(_folder: Path, quick: bool) -> Iterator[tuple[str, str]]:
    for name, way in (("triangles", profile.SOFTWARE), ("patches", profile.GPU)):
        with patch.object(gpu, "profile_of", lambda _, way=way: way):
            now, before = OffscreenRenderer(_SIZE), OffscreenRenderer(_SIZE)
        with now, before:
            scene, turns = Scene.load("dawn-valleys"), range(0, 360, 180 if quick else 30)
            ground = now.lands.land(scene.terrain).field.ground
            moves = {
                "a one-degree step of an orbit": [
                    [scene.with_camera(navigation.orbited(scene.camera, turn + by, 3, ground)) for by in (0, 1)]
                    for turn in turns
                ]
            }
            for over, (low, step) in course.low_flights().items():
                moves[f"a 1 m step low over {over}"] = [
                    [_moved(low, (turn + by) * step) for by in (0, 2)] for turn in turns
                ]
            for move, steps in moves.items():
                pops, motions, skyline = np.array([_step(now, before, *step) for step in steps]).T
                yield (
                    f"Popping in {move}, with {name}",
                    f"{pops.mean():.3%} of blocks, where the motion itself changes {motions.mean():.1%}; "
                    f"the skyline jumps by {skyline.max():.0f} px at most",
                )


def _moved(scene: Scene, by: np.ndarray) -> Scene:
    return scene.changed({key: (scene.get(key) + by).tolist() for key in ("camera.position", "camera.target")})


def _step(now: OffscreenRenderer, before: OffscreenRenderer, last: Scene, moved: Scene) -> tuple[float, float, int]:
    too_coarse, old = selection.Selection._too_coarse, Lens(last.camera, _SIZE)
    least_distance = refining.least_distance

    def as_last_frame(chosen: selection.Selection, *triangles: object) -> np.ndarray:
        """The last frame's level of detail, culled and drawn for this frame's camera."""
        lens, origin = chosen.lens, chosen.origin
        chosen.lens, chosen.origin = old, origin + (lens.eye - old.eye)[::2]
        coarse = too_coarse(chosen, *triangles)
        chosen.lens, chosen.origin = lens, origin
        return coarse

    def from_last_eye(method: Callable[..., object]) -> Callable[..., object]:
        """The same for triangles that are finer than the cells, and for how far their corners have risen."""

        def called(refiner: refining.Refiner, *triangles: object) -> object:
            offset = refiner.eye_cell_offset + (moved.camera.position - old.eye)[::2]
            with patch.object(refiner, "eye_cell_offset", offset):
                return method(refiner, *triangles)

        return called

    with (
        patch.object(selection.Selection, "_too_coarse", as_last_frame),
        patch.object(refining.Refiner, "errors", from_last_eye(refining.Refiner.errors)),
        patch.object(refining.Refiner, "geomorph", from_last_eye(refining.Refiner.geomorph)),
        patch.object(refining, "least_distance", lambda field, _: least_distance(field, old.eye)),
    ):
        unpopped, old_sky = before.picture(moved), np.isinf(before.data(moved, "distance"))
    picture, sky = now.picture(moved), np.isinf(now.data(moved, "distance"))
    jump = np.abs(old_sky.argmin(axis=0) - sky.argmin(axis=0)).max()
    return _changed(picture, unpopped), _changed(picture, now.picture(last)), jump


def _changed(first: np.ndarray, second: np.ndarray) -> float:
    blocks = (first.astype(float) - second).reshape(_SIZE[1] // 4, 4, -1, 4, 3).mean(axis=(1, 3))
    return float((np.abs(blocks).max(axis=2) > _VISIBLE).mean())
