"""The pieces of a level that a game does not treat as scenery: collision meshes, and the sky."""

import re
from dataclasses import replace

import numpy as np

from fogviewer.models.pieces import Piece

# Godot's suffixes, perhaps with Blender's number after them, and Unreal's prefixes.
_NEVER_DRAWN = re.compile(r"(?i:[-_$](colonly|convcolonly|occonly|navmesh|noimp))[\d._ ]*$|^U(CX|BX|SP|CP)_")
_SKY = re.compile(r"sky[ _-]?(box|dome|sphere)|(^|\n)sky[\d._ ]*($|\n)", re.IGNORECASE)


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
    """A sky is named as one, or is a shell round all the rest."""
    skies = {at for at, piece in enumerate(pieces) if is_named_sky(piece.name)}
    rest = [at for at in range(len(pieces)) if at not in skies]
    if not rest:
        return pieces
    if len(rest) > 1:
        boxes = {at: _box(pieces[at]) for at in rest}
        largest = max(rest, key=lambda at: np.ptp(boxes[at], axis=0).min())
        box, others = boxes.pop(largest), np.concatenate(list(boxes.values()))
        skies |= {largest} if _is_shell_round(pieces[largest], box, others) else set()
    return [
        replace(one, material=replace(one.material, sky=True)) if at in skies else one for at, one in enumerate(pieces)
    ]


def _box(piece: Piece) -> np.ndarray:
    """The lowest corner and the highest, near enough."""
    points = piece.placed(piece.positions[:: len(piece.positions) // 2000 + 1]).reshape(-1, 3)
    return np.array([points.min(axis=0), points.max(axis=0)])


def _is_shell_round(piece: Piece, box: np.ndarray, others: np.ndarray) -> bool:
    """A ball, a dome or a cube. One that is lit like any wall must be vast as well, or it may be a room."""
    (low, high), size, inner = box, np.ptp(box, axis=0), np.ptp(others, axis=0).max()
    glows = piece.material.unlit or any(piece.material.emission)
    middle = np.median(others, axis=0)
    covers = (low[::2] < middle[::2]).all() and (middle < high).all() and size[1] > 0.2 * size.max()
    vast = size.max() > (0.9 * inner if glows else max(4 * inner, 150))
    if len(piece.matrices) > 1 or not (covers and vast):
        return False
    points = piece.placed(piece.positions[:: len(piece.positions) // 2000 + 1])[0]
    centres = box.mean(axis=0), np.array([box[:, 0].mean(), low[1], box[:, 2].mean()])  # of a ball, and of a dome
    radii = [np.percentile(np.linalg.norm(points - centre, axis=1), (10, 100)) for centre in centres]
    return any(nearer > 0.55 * farthest for nearer, farthest in radii) and others[:, 1].max() < high[1]
