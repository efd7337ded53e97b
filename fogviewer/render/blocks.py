"""The small squares of a tile that need all of a poster's samples, because something in them has a sharp edge."""

from dataclasses import dataclass

import numpy as np

from fogviewer.settings.camera import Rect

SIDE = 8  # px
_CONTRAST = 16  # levels between neighbouring pixels. Four samples get a fainter edge right to within about four.
_MASKING = 12  # The grain of leaves hides the faults of an edge that is up to this many times stronger.
_NEVER_MASKED = 64  # levels


@dataclass(frozen=True, eq=False)
class Blocks:
    chosen: np.ndarray  # rows x columns of bool

    @classmethod
    def with_edges(cls, picture: np.ndarray, has_leaves: bool) -> "Blocks":
        """From rows x columns x RGBA bytes. An edge between two pixels may cross either."""
        height, width = picture.shape[:2]
        contrast = np.zeros((height + -height % SIDE, width + -width % SIDE), np.uint8)
        for first, second in ((np.s_[:-1], np.s_[1:]), (np.s_[:, :-1], np.s_[:, 1:])):
            one, other = picture[first], picture[second]
            red, green, blue, _ = np.moveaxis(np.maximum(one, other) - np.minimum(one, other), 2, 0)
            step = np.maximum(np.maximum(red, green), blue)
            for side in (contrast[:height, :width][first], contrast[:height, :width][second]):
                np.maximum(side, step, out=side)
        blocks = contrast.reshape(len(contrast) // SIDE, SIDE, -1, SIDE).swapaxes(1, 2)
        ranked = np.sort(blocks.reshape(*blocks.shape[:2], -1), kind="stable")
        grain, sharpest = ranked[..., SIDE**2 // 2].astype(int), ranked[..., -1]
        return cls(sharpest > np.clip(_MASKING * grain * has_leaves, _CONTRAST, _NEVER_MASKED))

    def corners(self, viewport: Rect) -> np.ndarray:
        """Of triangles that cover them, in clip space. Blocks that are side by side share two."""
        rows, columns = np.nonzero(np.diff(self.chosen, axis=1, prepend=False, append=False))
        left, right, top, bottom = columns[::2], columns[1::2], rows[::2], rows[::2] + 1
        places = np.array([(left, top), (right, top), (right, bottom), (left, top), (right, bottom), (left, bottom)])
        pixels = SIDE * places.transpose(2, 0, 1).reshape(-1, 2)
        return (2 * (pixels - viewport[:2]) / viewport[2:] - 1).astype(np.float32)

    def touch(self, least: np.ndarray, most: np.ndarray) -> np.ndarray:
        """Whether each box overlaps any of them. Its two corners are columns and rows of the tile's pixels."""
        sums = np.pad(self.chosen.cumsum(axis=0).cumsum(axis=1), (1, 0))
        ends = np.array(self.chosen.shape[::-1])[:, None]
        (left, top), (right, bottom) = (np.clip(at, 0, ends).astype(int) for at in (least / SIDE, most / SIDE + 1))
        return sums[bottom, right] + sums[top, left] > sums[top, right] + sums[bottom, left]
