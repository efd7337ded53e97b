"""How high the woods go, and where the snow begins."""

from typing import NamedTuple

import numpy as np

from fogviewer.terrain.heightfield import Heightfield

TREE_LINES = {"alpine": 0.5, "hills": 0.85, "canyon": -0.02}  # shares of the land's height range
# Metres, by degrees north. They are rough: a wet coast has both lower, and a dry interior higher.
_BY_LATITUDE = {
    0: (3900, 4900),
    25: (3900, 5400),
    32: (3600, 4900),
    39: (3200, 3900),
    44: (2500, 3200),
    47: (2150, 2900),
    52: (1800, 2500),
    58: (1050, 1800),
    63: (850, 1600),
    69: (500, 1100),
    73: (-100, 700),
    82: (-500, 200),
}


class Zones(NamedTuple):
    """The cover goes by altitude, which is a world height less `base`, in units of `span`."""

    base: float
    span: float
    floor: float  # Any lower altitude has the cover of this one.
    tree_line: float

    @classmethod
    def of(cls, field: Heightfield, landscape: str, tree_line: float | None) -> "Zones":
        """`tree_line` is a world height. With one, the belts are as wide as real ones, however tall the land is."""
        if tree_line is None:
            return cls(field.lowest, max(field.highest - field.lowest, 1.0), -1e9, TREE_LINES[landscape])
        span = min(max(2 * (tree_line - field.lowest), 500), 1400)
        return cls(tree_line - 0.5 * span, span, 0.2, 0.5)

    def altitude(self, height: float) -> float:
        return (height - self.base) / self.span


def usual_lines(latitude: float) -> tuple[int, int]:
    """The tree line and the snow line. The far south is as cold as the north is ten degrees nearer its pole."""
    north = abs(latitude) + np.interp(-latitude, (25, 45), (0, 11))
    trees, snow = (np.interp(north, list(_BY_LATITUDE), line) for line in np.transpose(list(_BY_LATITUDE.values())))
    return 50 * round(trees / 50), 50 * round(snow / 50)
