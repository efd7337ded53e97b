"""The sky colour to set, so that the picture shows a wanted one through the fog, the clouds and the tone map."""

from dataclasses import replace

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.render.renderer import Renderer
from fogviewer.scene.color import hex_from_srgb, srgb_from_hex

_SIZE = 48, 36
_LEAST_SWAY = 0.2  # of the way from black to white. A colour that changes the picture by less is taken as it is.


def sky_to_show(renderer: Renderer, frame: Frame, key: str, wanted: str) -> tuple[str, float]:
    """The colour for the key, and the levels of 255 by which the sky still misses.

    The zenith's is matched at the top of the view's sky, and the horizon's a third of the way up it.
    """
    frame = replace(frame, scene=frame.scene.changed({"sky.follow_sun": False}), size=_SIZE, view="color")
    rows, columns = np.indices(_SIZE[::-1]) + 0.5
    sky = (renderer.distances(frame) == 0) & (frame.lens.direction(columns.ravel(), rows.ravel())[:, 1] > 0).reshape(
        rows.shape
    )
    if not sky.any():
        return wanted, 0.0
    there = sky & (
        np.abs(rows - np.quantile(rows[sky], 0.1 if key == "sky.zenith_color" else 0.7, method="nearest")) < 2
    )
    target, picture = np.array(srgb_from_hex(wanted)), np.empty((*rows.shape, 3), np.uint8)

    def shown(color: np.ndarray) -> np.ndarray:
        list(
            drawn_in_tiles(renderer, replace(frame, scene=frame.scene.changed({key: hex_from_srgb(color)})), 1, picture)
        )
        return np.median(picture[there], axis=0) / 255

    low, high = np.zeros(3), np.ones(3)
    darkest = shown(low)
    if (shown(high) - darkest).max() < _LEAST_SWAY:
        return wanted, 255 * float(np.abs(shown(target) - target).max())
    aim = target + max((darkest - target).max(), 0)  # Where the fog is too bright for it, paler but of the same hue.
    for _ in range(8):
        too_dark = shown(middle := (low + high) / 2) < aim
        low, high = np.where(too_dark, middle, low), np.where(too_dark, high, middle)
    return hex_from_srgb(high), 255 * float(np.abs(shown(high) - target).max())
