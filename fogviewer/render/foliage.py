"""The shapes of trees, and the pictures on them. They are grown from an integer hash, the same on every machine.

A tree is 1 high, and no more than `WIDTH` across.
"""

import math
from collections.abc import Callable
from functools import cache

import numpy as np
from PIL import Image, ImageDraw

from fogviewer.terrain.noise import fractal, white

WIDTH = 0.5
SHAPES = 4  # two conifers, then two broadleaves
NEEDLES, LEAVES, BARK, GRASS, FERN = range(5)  # the pictures, side by side
_PICTURES, _SIDE = 5, 512  # px
_UP = np.array([0.0, 1.0, 0.0])

Random = Callable[[float, float], float]


def _random(seed: int) -> Random:
    values = iter(white(256, seed).ravel().tolist())
    return lambda low, high: low + (high - low) * next(values)


@cache
def pictures() -> np.ndarray:
    """sRGB with opacity. Row 0 is where each is attached."""
    painters = {NEEDLES: _needles, LEAVES: _leaves, BARK: _bark, GRASS: _grass, FERN: _fern}
    tiles = []
    for number, paint in painters.items():
        image = Image.new("RGBA", (_SIDE, _SIDE))
        paint(image, _random(40 + number))
        tile = np.array(image)
        tile[tile[..., 3] == 0, :3] = tile[tile[..., 3] > 0, :3].mean(axis=0)  # or mipmaps would darken its edges
        tiles.append(tile)
    return np.hstack(tiles)


def _shade(color: tuple[int, int, int], light: float, yellow: float = 1) -> tuple[int, ...]:
    return round(color[0] * light * yellow), round(color[1] * light), round(color[2] * light / yellow), 255


def _toward(start: tuple[float, float], angle: float, length: float) -> tuple[float, float]:
    return start[0] + length * math.sin(angle), start[1] + length * math.cos(angle)


def _needles(image: Image.Image, random: Random) -> None:
    draw = ImageDraw.Draw(image)

    def twig(start: tuple[float, float], angle: float, length: float, forks: int, shade: float) -> None:
        draw.line([start, _toward(start, angle, length)], _shade((70, 55, 40), 1), 1 + forks)
        for along in np.arange(0.5 * length * (forks == 2), length, 2.2).tolist():
            foot = _toward(start, angle, along)
            color = _shade((61, 81, 51), shade * random(0.75, 1.1) + 0.35 * along / length, 1 + 0.1 * along / length)
            tips = [_toward(foot, angle + side * random(0.4, 1), random(4, 8)) for side in (-1, 1)]
            draw.line([tips[0], foot, tips[1]], color, 1)
        along = 0.14 * length
        while forks and along < 0.95 * length:  # Side shoots come at uneven gaps, so that its outline is ragged.
            reach = (
                (0.5 if forks == 2 else 0.26)
                * length
                * (1 - along / length) ** 0.65
                * min(along / length * 4.5, 1)
                * random(0.45, 1.15)
            )
            for side in (-1, 1):
                foot = _toward(start, angle, along + random(-4, 4))
                twig(
                    foot,
                    angle + side * random(0.45, 0.95),
                    reach * random(0.7, 1.1) + 7,
                    forks - 1,
                    shade * random(0.68, 1.25),
                )
            along += random(20, 42) if forks == 2 else random(6, 12)

    twig((_SIDE / 2, 4), 0, 0.95 * _SIDE, 2, 0.92)


def _leaves(image: Image.Image, random: Random) -> None:
    draw = ImageDraw.Draw(image)
    for spray in range(21):
        angle, start = random(-1.5, 1.5), (_SIDE / 2, random(0.08, 0.55) * _SIDE)
        length = random(0.25, 0.39) * _SIDE
        draw.line([start, _toward(start, angle, length)], _shade((66, 56, 42), 1), 2)
        for _ in range(44):
            foot, turn = (
                _toward(_toward(start, angle, length * random(0.3, 1)), random(0, 7), random(0, 22)),
                random(0, 7),
            )
            outline = [
                _toward(foot, turn + bend, reach)
                for bend, reach in ((0, 0), (0.7, 7), (0.3, 12), (0, 17), (-0.3, 12), (-0.7, 7))
            ]
            draw.polygon(outline, _shade((73, 93, 53), random(0.65, 1.05) + 0.011 * spray, random(0.9, 1.2)))


def _bark(image: Image.Image, _: Random) -> None:
    """Plates between furrows, with lichen on them. The picture is drawn out along the trunk."""
    plates = np.abs(
        fractal(_SIDE, 45, 32, 256, 0.6)[: _SIDE // 4].repeat(4, 0) + 0.2 * fractal(_SIDE, 46, 32, 256, 0.9) - 0.6
    )
    light = (0.35 + np.minimum(9 * plates, 0.6)) * (0.6 + 0.8 * fractal(_SIDE, 47, 64, 512, 0.9))
    lichen = np.clip(12 * fractal(_SIDE, 48, 4, 256, 0.8) - 6.5, 0, 0.7)[..., None]
    image.paste(Image.fromarray((light[..., None] * ((104, 92, 78) + lichen * (14, 38, 30))).astype(np.uint8)))


def _grass(image: Image.Image, random: Random) -> None:
    draw = ImageDraw.Draw(image)
    # The picture is drawn out to about three times its width. Short blades run out to its sides, to meet the next.
    for root in range(26):
        middle = random(-0.4, 0.4)
        tallest = random(0.6, 1) * (1 - 4.6 * middle**2) * (1 if root < 10 else 0.55)
        light, yellow = random(0.85, 1.12), random(0.95, 1.12)
        behind = random(0, 0.2) * (1 - tallest / 2)  # Some roots start higher, so that its foot is no straight line.
        for _ in range(13):  # Blades fan out from each root, and the outer ones bow over.
            aside = random(-1, 1)
            foot, lean = (0.5 + middle + 0.04 * aside) * _SIDE, 0.2 * aside + random(-0.09, 0.09)
            length, way = 0.87 * tallest * random(0.4, 1) * _SIDE * (1 - 0.3 * aside**2), np.linspace(0, 1, 6).tolist()
            start, is_dead = (behind + random(0, 0.06)) * _SIDE, random(0, 1) < 0.12
            color = _shade((128, 120, 80) if is_dead else (92, 108, 60), light * random(0.72, 1.2), yellow)
            edges = [
                [(foot + lean * length * at**2 + side * (1 - at**2), start + length * at) for at in way]
                for side in (-0.9, 0.9)
            ]
            draw.polygon(edges[0] + edges[1][::-1], color)


def _fern(image: Image.Image, random: Random) -> None:
    draw = ImageDraw.Draw(image)
    for frond in range(9):
        place, angle, light = (_SIDE / 2, 2.0), (frond - 4) * 0.1 + random(-0.05, 0.05), random(0.75, 1.15)
        stride = random(13, 17) - abs(frond - 4)
        for step in range(28):
            width = 38 * min(step / 7, 1) * (1 - step / 29)
            for side in (-1, 1):
                tip = _toward(place, angle + side * 1.2, width)
                draw.polygon(
                    [place, tip, _toward(place, angle, 0.9 * stride)], _shade((72, 100, 46), light * random(0.9, 1.1))
                )
            place, angle = _toward(place, angle, stride), angle * 1.062


@cache
def shape(number: int) -> tuple[np.ndarray, np.ndarray]:
    """Vertices of a place, a normal, u and v, and the share of the sky that each sees; and triangles of them."""
    random = _random(50 + number)
    grids = _conifer(random) if number < 2 else _broadleaf(random, lowest=(0.37, 0.17)[number - 2])
    faces, first = [], 0
    for grid in grids:
        at = first + np.arange(grid[..., 0].size).reshape(grid.shape[:2])
        faces.append(
            np.stack([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[:-1, :-1], at[1:, 1:], at[1:, :-1]], axis=2).ravel()
        )
        first += at.size
    return np.concatenate([grid.reshape(-1, 9) for grid in grids], dtype=np.float32), np.concatenate(faces).astype(
        np.uint32
    )


def _outward(turn: float) -> np.ndarray:
    return np.array([math.cos(turn), 0, math.sin(turn)])


def _scatter(random: Random, rows: int, columns: int) -> np.ndarray:
    """A vector of up to 1 along each axis, for each point of a grid."""
    return np.reshape([random(-1, 1) for _ in range(3 * rows * columns)], (rows, columns, 3))


def _grid(places: np.ndarray, *rest: np.ndarray) -> np.ndarray:
    return np.dstack([np.broadcast_to(part, (*places.shape[:2], part.shape[-1])) for part in (places, *rest)])


def _limb(spine: np.ndarray, radii: list[float], sides: int) -> np.ndarray:
    around = np.linspace(0, 1, sides + 1)
    normals = np.array([_outward(math.tau * share) for share in around.tolist()])
    places = spine[:, None] + np.array(radii)[:, None, None] * normals
    open_sky = np.interp(spine[:, None, 1:2], (0, 0.04, 0.15, 0.4), (0.36, 0.52, 0.52, 0.3))  # The crown shades it.
    u, v = (BARK + 0.02 + 0.96 * around[:, None]) / _PICTURES, 22 * spine[:, None, 1:2]
    return _grid(places, normals, u, v, open_sky)


@cache
def _painted_part(picture: int) -> np.ndarray:
    """Its half width, foot and tip, as shares of its side. Cards are cut to it, since clear pixels cost as much."""
    rows, columns = np.nonzero(np.hsplit(pictures(), _PICTURES)[picture][..., 3])
    return np.array([np.abs(columns - _SIDE / 2).max(), rows.min(), rows.max()]) / _SIDE


def _card(spine: np.ndarray, across: np.ndarray, picture: int, normals: np.ndarray, open_sky: np.ndarray) -> np.ndarray:
    """`across` is its section, from edge to edge. It is shaded as part of the crown, whichever way it lies.

    `normals` and `open_sky` have a row for each point of the spine.
    """
    half_width, foot, tip = _painted_part(picture)
    u = (picture + 0.5 + np.linspace(-half_width, half_width, len(across))[:, None]) / _PICTURES
    v = np.linspace(foot, tip, len(spine))[:, None, None]
    return _grid(spine[:, None] + across, normals, u, v, open_sky[..., None])


def _conifer(random: Random) -> list[np.ndarray]:
    bare = random(0.13, 0.27)
    grids = [
        _limb(np.outer([-0.05, 0.003, 0.025, 0.14, 0.4, 0.99], _UP), [0.026, 0.015, 0.0098, 0.0085, 0.0068, 0.0006], 7)
    ]
    for branch in range(130):
        up, outward = (branch / 130) ** 0.85, _outward(2.4 * branch + random(-0.5, 0.5))
        length = (0.012 + 0.17 * (1 - up) ** 0.9 * min(0.6 + 3 * up, 1)) * random(0.65, 1.12)
        droop = random(0.35, 0.75) - 0.85 * up**2
        spine = (bare + (0.985 - bare) * up) * _UP + length * np.array(
            [0 * _UP, 0.55 * (outward - droop * _UP), outward - 0.75 * droop * _UP]
        )
        # Shoots hang from both sides of a bough, like a roof, so that it is never seen edge on.
        aside, hangs = np.cross(outward, _UP), (random(-0.2, 1.1), random(-0.2, 1.1))
        left, right = (
            side * math.cos(hang) * aside - math.sin(hang) * _UP for side, hang in zip((-1, 1), hangs, strict=True)
        )
        across = (0.004 + 0.33 * length) * np.array([left, 0 * _UP, right])
        normals = 0.6 * outward + np.array([-0.7 * aside, 0.6 * _UP, 0.7 * aside])
        # Its foot is turned from the sun, in place of the shade of the boughs above, and its shoots face all ways.
        normals = normals + np.multiply.outer((-1.1, 0, 0.3), _UP)[:, None] + 0.6 * _scatter(random, 3, 3)
        open_sky = np.outer(np.linspace(0.25 + 0.3 * up, random(0.65, 0.85) + 0.15 * up, 3), (0.65, 1, 0.65))
        grids.append(_card(spine, across, NEEDLES, normals, open_sky))
    for _ in range(9):  # dead stubs, under the crown
        foot, outward = random(0.06, bare) * _UP, _outward(random(0, 7))
        grids.append(_limb(np.array([foot, foot + random(0.02, 0.05) * (outward - 0.6 * _UP)]), [0.0022, 0.0004], 3))
    return grids


def _broadleaf(random: Random, lowest: float) -> list[np.ndarray]:
    """`lowest` is the height of its first bough's end. One that grew in the open is leafy nearly to the ground."""
    fork = random(0.65, 0.97) * lowest * _UP + 0.012 * _outward(random(0, 7))
    grids = [
        _limb(
            np.array([-0.05 * _UP, 0.005 * _UP, 0.04 * _UP, fork / 2, fork, 0.55 * _UP, 0.85 * _UP]),
            [0.032, 0.018, 0.0125, 0.0112, 0.01, 0.0055, 0.001],
            7,
        )
    ]
    for bough in range(15):
        up, outward = bough / 14, _outward(2.4 * bough + random(-0.4, 0.4))
        end = (lowest + (0.87 - lowest) * up) * _UP + 0.145 * math.sqrt(1 - (1.55 * up - 0.56) ** 2) * random(
            0.75, 1.1
        ) * outward
        foot = fork * (1 - 0.3 * up) + (0.62 - 0.7 * lowest) * up * _UP
        grids.append(_limb(np.array([foot, (foot + end) / 2 + 0.025 * outward, end]), [0.0042, 0.002, 0.0005], 3))
        for _ in range(17):
            way = _outward(random(0, 7)) + random(-0.7, 0.9) * _UP + 0.4 * outward
            way /= np.linalg.norm(way)
            across = np.cross(way, random(-1, 1) * _UP + _outward(random(0, 7)))
            aside = random(0, 0.45) * (foot - end) + random(0, 0.045) * (_outward(random(0, 7)) + random(-1, 1) * _UP)
            spine = end + aside + np.outer((-0.008, random(0.042, 0.06)), way)
            normal = way + 0.6 * outward + 0.5 * _UP
            sky = 0.68 + 0.18 * up + 0.14 * way[1]
            edges = np.outer((-1, 1), across / np.linalg.norm(across))
            grids.append(
                _card(
                    spine,
                    0.031 * edges,
                    LEAVES,
                    normal + 0.6 * edges + 0.6 * _scatter(random, 2, 2),
                    np.array([[sky - 0.25], [sky]]),
                )
            )
    return grids
