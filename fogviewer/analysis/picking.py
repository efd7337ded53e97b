"""The looks that come nearest to a lit one, for engines that have only picked fog or no shafts.

A picked picture is a sum of a few pictures, each times a colour. The shipped shader draws those, small and all round
the eye, and least squares finds the colours.
"""

import itertools
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.render.quirks import EngineScene, Quirks
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene
from fogviewer.scene.daylight import MOON_TAKES_OVER, key_angles
from fogviewer.scene.light import SKYLIGHT_SHARES, glow_strength, sun_direction
from fogviewer.scene.style import PLAIN_COLOR
from fogviewer.settings.color import hex_from_srgb, srgb_from_linear

_SIZE = 64, 36
_TURNS = {0: 1.0, 90: 0.25, 180: 0.25, 270: 0.25}  # degrees from the view, and how much each counts
_COLORS = "fog.color", "sun.color", "sky.zenith_color", "sky.horizon_color"
# The first guess, the least and the most.
_NUMBERS = {
    "sun.strength": (1, 0.01, 10),
    "sky.strength": (1, 0.01, 10),
    "sun.glow_strength": (0.5, 0.01, 20),
    "sun.glow_exponent": (6, 1, 200),
    "sun.shaft_darkness": (0.3, 0.01, 1),
}
_MOST_PICTURES = 11
_BLACK, _WHITE = "#000000", "#ffffff"
_DARK = dict.fromkeys(_COLORS, _BLACK) | dict.fromkeys(_NUMBERS, 0)


@dataclass(frozen=True)
class Nearest:
    scene: Scene
    error: float  # the mean difference over the view, in levels of 255


def nearest_picked(
    renderer: Renderer, frame: Frame, progress: Callable[[float], None] = lambda _: None, shafts: bool = True
) -> Nearest:
    """The fog's shape stays. At night the sun takes the moon's place."""
    lit = frame.scene
    changes = {"fog.lighting": "picked", "sky.follow_sun": False, "render.exposure": 0, "render.tone_map": "none"}
    picked = lit.changed(changes | PLAIN_COLOR | {"sun.shafts": shafts and lit.sun.shafts})
    if lit.sun.elevation < MOON_TAKES_OVER:
        picked = picked.changed(dict(zip(("sun.azimuth", "sun.elevation"), key_angles(lit.sun, lit.moon), strict=True)))
    sunlit, pictures = frame.sunlit_under(picked), itertools.count()

    def views(scene: Scene) -> list[Frame]:
        land = frame.sunlit if scene.fog.lit else sunlit
        return [Frame(_turned(scene, turn), land, _SIZE) for turn in _TURNS]

    def drawn(scene: Scene, dtype: type = np.float32) -> np.ndarray:
        progress(next(pictures) / _MOST_PICTURES)
        out: np.ndarray = np.empty((len(_TURNS), _SIZE[1], _SIZE[0], 3), dtype)
        for view, pixels in zip(views(scene), out, strict=True):
            list(drawn_in_tiles(renderer, view, 2 if lit.has_form else 1, pixels))  # One would take the finest steps.
        return out

    emitted = drawn(picked.changed(_DARK)) if frame.models or frame.lamps else 0

    def part(changes: dict[str, object]) -> np.ndarray:
        return drawn(picked.changed(_DARK | changes)) - emitted

    fog = part({"fog.color": _WHITE})
    sunlit_fog = part({"fog.color": _WHITE, "sun.shaft_darkness": 1}) if picked.sun.shafts else fog
    sun_in_sky, zenith, horizon = (part({key: _WHITE}) for key in _COLORS[1:])
    in_form = part({"fog.color": _WHITE, "sun.color": _WHITE}) - fog - sun_in_sky if lit.has_form else 0 * fog
    sun_on_land = part({"sun.color": _WHITE, "sun.strength": 1}) - sun_in_sky
    sky_on_land = (part({"sky.zenith_color": _WHITE, "sky.strength": 1}) - zenith) / SKYLIGHT_SHARES[0]
    rows, columns = np.indices(_SIZE[::-1]).reshape(2, -1) + 0.5
    toward_sun = np.array([view.lens.direction(columns, rows) @ sun_direction(picked.sun) for view in views(lit)])
    toward_sun = toward_sun.clip(0, 1).astype(np.float32).reshape(*fog.shape[:3], 1)
    glowing = sunlit_fog * glow_strength(picked.changed({"sun.glow_strength": 1}).sun)
    wanted, weights = drawn(lit, np.uint8) / 255, np.reshape(list(_TURNS.values()), (-1, 1, 1, 1))

    def errors(logs: np.ndarray) -> np.ndarray:
        renderer.gpu.between_draws()
        values = np.exp(logs, dtype=np.float32)
        (of_fog, of_sun, high, low), (sun, sky, glow, focus, darkness) = values[:12].reshape(4, 3), values[12:]
        light = of_fog * (fog - darkness * (fog - sunlit_fog)) + high * zenith + low * horizon
        light += of_sun * (sun_in_sky + sun * sun_on_land + glow * glowing * toward_sun**focus)
        light += of_fog * (0.75 * of_sun + 0.25 * of_sun.max()) * in_form  # as render/form.py tints it
        light += emitted + sky * (SKYLIGHT_SHARES[0] * high + SKYLIGHT_SHARES[1] * low) * sky_on_land
        # Light past white counts as an error too, or an orange glow would be left to clip to lemon.
        return (weights * (srgb_from_linear(light) + 0.2 * np.clip(light - 1, 0, 2) - wanted)).ravel()

    guess, least, most = np.log([(0.4, 0.001, 1)] * 12 + list(_NUMBERS.values())).T
    found = np.exp(_least_squares(errors, guess, least, most))
    colors = [hex_from_srgb(srgb_from_linear(color)) for color in found[:12].reshape(4, 3)]
    numbers = [float(f"{number:.3g}") for number in found[12:]]
    picked = picked.changed(dict(zip((*_COLORS, *_NUMBERS), (*colors, *numbers), strict=True)))
    return Nearest(picked, float(np.abs(drawn(picked, np.uint8)[0] - 255 * wanted[0]).mean()))


def even_shade(renderer: Renderer, frame: Frame) -> float:
    """For lit fog that must do without its shafts: the share of its sunlight that leaves the view nearest to theirs."""

    def drawn(scene: Scene) -> np.ndarray:
        out: np.ndarray = np.empty((_SIZE[1], _SIZE[0], 3), np.float32)
        list(drawn_in_tiles(renderer, Frame(scene, frame.sunlit, _SIZE), 2, out))
        return out * 2**scene.render.exposure

    plain, wanted = dict(frame.scene.changed({"sun.shafts": False})), srgb_from_linear(drawn(frame.scene))
    dark, bright = (drawn(EngineScene(**plain, quirks=Quirks(sunlit_scale=scale))) for scale in (0, 1))
    return float(
        min(
            np.geomspace(1, 0.01, 25),
            key=lambda share: np.abs(srgb_from_linear(dark + share * (bright - dark)) - wanted).mean(),
        )
    )


def _turned(scene: Scene, degrees: float) -> Scene:
    eye, (cosine, sine) = np.array(scene.camera.position), (np.cos(np.radians(degrees)), np.sin(np.radians(degrees)))
    east, up, south = scene.camera.target - eye
    target = np.add(eye, (east * cosine - south * sine, up, east * sine + south * cosine))
    return scene.model_copy(update={"camera": scene.camera.model_copy(update={"target": tuple(target.tolist())})})


def _least_squares(
    errors: Callable[[np.ndarray], np.ndarray], guess: np.ndarray, least: np.ndarray, most: np.ndarray
) -> np.ndarray:
    """Damped Gauss-Newton steps within bounds. A value that the pictures do not show stays near its guess."""
    now, pull = guess, 0.02 * np.eye(len(guess))
    for damping in np.geomspace(3, 0.02, 14):
        here = errors(now)
        slopes = np.array([(errors(now - 0.02 * step) - here) / -0.02 for step in np.eye(len(now))])
        downhill = -(slopes @ here + pull @ (now - guess))
        free = ~((now >= most) & (downhill > 0) | (now <= least) & (downhill < 0))
        curvature = (slopes @ slopes.T + pull + damping * np.eye(len(now)))[np.ix_(free, free)]
        now = now.copy()
        now[free] += np.clip(np.linalg.solve(curvature, downhill[free]), -0.8, 0.8)
        now = np.clip(now, least, most)
    return now
