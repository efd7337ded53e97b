"""The pieces of a level that a game does not treat as scenery: collision meshes, and the sky."""

import re
from dataclasses import replace

import numpy as np

from fogviewer.models.pieces import Piece

# Godot's suffixes, perhaps with Blender's number after them, and Unreal's prefixes.
_NEVER_DRAWN = re.compile(
    r"(?i:[-_$](colonly|convcolonly|occonly|navmesh|noimp))[\d._ ]*$|^U(CX|BX|SP|CP)_.+_\d\d$|^UCX_"
)
_SKY = re.compile(r"(?<![a-z])(?i:sky[ _-]?(box|dome|sphere))|(?im:^sky[\d._ ]*$)")
_SMALLEST_SKY = 30  # of the file's units across


def is_never_drawn(name: str) -> bool:
    return _NEVER_DRAWN.search(name) is not None


def is_named_sky(name: str) -> bool:
    return _SKY.search(name) is not None


def never_drawn_note(names: list[str]) -> list[str]:
    more = f" and {len(names) - 1:,} more" * (len(names) > 1)
    return [
        f"Left out as collision or helper meshes, which a game does not draw: {name[:60]}{more}." for name in names[:1]
    ]


def with_sky_marked(pieces: list[Piece]) -> list[Piece]:
    """A sky is named as one and is large, or is a shell round all the rest."""
    if len(pieces) < 2:
        return pieces
    points = {
        at: piece.placed(piece.positions[:: len(piece.positions) // 2000 + 1]).reshape(-1, 3)
        for at, piece in enumerate(pieces)
    }
    boxes = {at: np.array([own.min(axis=0), own.max(axis=0)]) for at, own in points.items()}
    sizes = {at: np.ptp(box, axis=0).max() for at, box in boxes.items()}
    rest = set(points)
    for _ in range(3):  # Clouds and stars may each have a dome of their own.
        largest = max(sizes[at] for at in rest)
        large = {at for at in rest if sizes[at] > 0.5 * largest}
        glowing = {at for at in large if pieces[at].material.unlit or any(pieces[at].material.emission)}
        found = {at for at in large if is_named_sky(pieces[at].name)}
        # A sky box may have a material for each of its faces.
        for shell in () if found else ({max(large, key=sizes.__getitem__)}, glowing):
            if shell and shell != rest:
                own, others = (
                    np.concatenate([points[at] for at in shell]),
                    np.concatenate([boxes[at] for at in rest - shell]),
                )
                found |= shell if _is_shell_round(own, others, shell <= glowing) else set()
        if not found or found == rest:
            break
        rest -= found
    return [
        one if at in rest else replace(one, material=replace(one.material, sky=True)) for at, one in enumerate(pieces)
    ]


def _is_shell_round(points: np.ndarray, others: np.ndarray, glows: bool) -> bool:
    """A ball, a dome or a cube. One that is lit like any wall must be vast as well, or it may be a room."""
    low, high = points.min(axis=0), points.max(axis=0)
    (wide, tall, deep), inner, middle = high - low, np.ptp(others, axis=0).max(), np.median(others, axis=0)
    covers = (low[::2] < middle[::2]).all() and (middle < high).all() and others[:, 1].max() < high[1]
    vast = wide > (max(0.9 * inner, _SMALLEST_SKY) if glows else max(4 * inner, 5 * _SMALLEST_SKY))
    if not (covers and vast and 0.9 < wide / deep < 1.1 and tall > (0.2 if len(points) > 36 else 0.9) * wide):
        return False
    centres = (
        (low + high) / 2,
        np.array([(low[0] + high[0]) / 2, low[1], (low[2] + high[2]) / 2]),
    )  # of a ball, of a dome
    radii = [np.percentile(np.linalg.norm(points - centre, axis=1), (10, 100)) for centre in centres]
    return any(nearer > 0.55 * farthest for nearer, farthest in radii)
