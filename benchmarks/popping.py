"""How much the picture jumps when the land's triangles change, beside how much it changes anyway."""

from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render import gpu, profile
from fogviewer.scene import navigation
from fogviewer.settings.camera import Lens
from fogviewer.terrain import selection

_SIZE = (880, 668)
_VISIBLE = 8  # levels, over a block of 4 x 4 pixels


def measure(_folder: Path, quick: bool) -> Iterator[tuple[str, str]]:
    for name, way in (("triangles", profile.SOFTWARE), ("patches", profile.GPU)):
        with patch.object(gpu, "profile_of", lambda _, way=way: way):
            now, before = OffscreenRenderer(_SIZE), OffscreenRenderer(_SIZE)
        with now, before:
            pops, motions, skyline = np.array(
                [_step(now, before, turn) for turn in range(0, 360, 180 if quick else 30)]
            ).T
        yield (
            f"Popping in a one-degree step of an orbit, with {name}",
            f"{pops.mean():.3%} of blocks, where the motion itself changes {motions.mean():.1%}; "
            f"the skyline jumps by {skyline.max():.0f} px at most",
        )


def _step(now: OffscreenRenderer, before: OffscreenRenderer, turn: float) -> tuple[float, float, int]:
    scene = Scene.load("dawn-valleys")
    ground = now.lands.land(scene.terrain).field.ground
    last, moved = (scene.with_camera(navigation.orbited(scene.camera, turn + by, 3, ground)) for by in (0, 1))
    too_coarse, old = selection.Selection._too_coarse, Lens(last.camera, _SIZE)

    def as_last_frame(chosen: selection.Selection, *triangles: object) -> np.ndarray:
        """The last frame's level of detail, culled and drawn for this frame's camera."""
        lens, origin = chosen.lens, chosen.origin
        chosen.lens, chosen.origin = old, origin + (lens.eye - old.eye)[::2]
        coarse = too_coarse(chosen, *triangles)
        chosen.lens, chosen.origin = lens, origin
        return coarse

    with patch.object(selection.Selection, "_too_coarse", as_last_frame):
        unpopped, old_sky = before.picture(moved), np.isinf(before.data(moved, "distance"))
    picture, sky = now.picture(moved), np.isinf(now.data(moved, "distance"))
    jump = np.abs(old_sky.argmin(axis=0) - sky.argmin(axis=0)).max()
    return _changed(picture, unpopped), _changed(picture, now.picture(last)), jump


def _changed(first: np.ndarray, second: np.ndarray) -> float:
    blocks = (first.astype(float) - second).reshape(_SIZE[1] // 4, 4, -1, 4, 3).mean(axis=(1, 3))
    return float((np.abs(blocks).max(axis=2) > _VISIBLE).mean())
