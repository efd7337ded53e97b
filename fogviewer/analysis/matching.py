"""The sky colour to set, so that the picture shows a wanted one through the fog, the clouds and the tone map."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.render.renderer import Renderer
from fogviewer.settings.color import hex_from_srgb, srgb_from_hex

NEAR_ENOUGH = 6  # levels
_SIZE = 48, 36
_PALER = 0.7  # the power of the zenith's colour that gives a horizon to go with it
_LEAST_SWAY = 0.2  # of the way from black to white. A colour that changes the picture by less is taken as it is.


def sky_to_show(renderer: Renderer, frame: Frame, key: str, wanted: str) -> tuple[dict[str, str], float]:
    """The changes to make, and the levels of 255 by which the sky still misses.

    The zenith's is matched at the top of the view's sky, and the horizon's a third of the way up it.
    """
    frame = replace(frame, scene=frame.scene.changed({"sky.follow_sun": False}), size=_SIZE, view="color")
    rows, columns = np.indices(_SIZE[::-1]) + 0.5
    sky = (renderer.distances(frame) == 0) & (frame.lens.direction(columns.ravel(), rows.ravel())[:, 1] > 0).reshape(
        rows.shape
    )
    if not sky.any():
        return {key: wanted}, 0.0
    there = sky & (
        np.abs(rows - np.quantile(rows[sky], 0.1 if key == "sky.zenith_color" else 0.7, method="nearest")) < 2
    )
    target, picture = np.array(srgb_from_hex(wanted)), np.empty((*rows.shape, 3), np.uint8)

    def shown(changes: dict[str, str]) -> np.ndarray:
        list(drawn_in_tiles(renderer, replace(frame, scene=frame.scene.changed(changes)), 1, picture))
        return np.median(picture[there], axis=0) / 255

    def solved(setting: Callable[[np.ndarray], dict[str, str]]) -> tuple[dict[str, str], float]:
        low, high = np.zeros(3), np.ones(3)
        darkest = shown(setting(low))
        aim = target + max((darkest - target).max(), 0)  # Where the fog is too bright, paler but of the same hue.
        if (shown(setting(high)) - darkest).max() < _LEAST_SWAY:
            low = high = target
        for _ in range(8):
            too_dark = shown(setting(middle := (low + high) / 2)) < aim
            low, high = np.where(too_dark, middle, low), np.where(too_dark, high, middle)
        return setting(high), 255 * float(np.abs(shown(setting(high)) - target).max())

    alone = solved(lambda color: {key: hex_from_srgb(color)})
    if alone[1] <= NEAR_ENOUGH or key != "sky.zenith_color":
        return alone
    # A level view has little of the zenith in it, so the horizon must change too.
    return solved(lambda color: {key: hex_from_srgb(color), "sky.horizon_color": hex_from_srgb(color**_PALER)})
