"""Finding the fog that hides given points by given shares.

Optical depth is proportional to the density, so for any falloff the best density follows from the depth of a fog of
density 1. That leaves a search over the falloff alone: a wide scan, then closer ones round its best dips.
With form that is only nearly so, and the depth is taken as a straight line near each of a few guesses in turn.
"""

import math
import threading
import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from fogviewer.errors import InputError
from fogviewer.render.gpu import Gpu, refuse_after_fork
from fogviewer.render.rays import Rays, trace
from fogviewer.scene import Scene
from fogviewer.scene.lands import Lands
from fogviewer.scene.scene import limits
from fogviewer.scene.style import faded
from fogviewer.terrain.heightfield import Heightfield

Pin = tuple[Sequence[float], float]  # a world point, and the share of it that should be hidden

MAX_PINS = 1000
TOLERANCE = 0.01  # a pin that is missed by more than this is reported
_SAME = 3e-7  # root mean square misses that float32 cannot tell apart


@dataclass(frozen=True)
class Fit:
    scene: Scene
    problem: str  # empty if every pin was met


def fit_fog(scene: Scene, pins: Iterable[Pin]) -> Scene:
    """The scene with the fog that best meets the pins: one sets the density, and more set the falloff too.

    A pin that no fog can meet is set aside, and pins that conflict give the nearest fog. Both come with
    a warning that says which. Pins that make no sense raise.
    """
    refuse_after_fork()
    with _lock, _shared_gpu().context:
        land = _shared_lands().land(scene.terrain).field if scene.fog.follow_ground else None
        fit = solve(_shared_gpu(), scene, list(pins), land)
    if fit.problem:
        warnings.warn(fit.problem, stacklevel=2)
    return fit.scene


_lock = threading.Lock()
_shared_gpu, _shared_lands = cache(Gpu.headless), cache(Lands)


def solve(gpu: Gpu, scene: Scene, pins: Sequence[Pin], land: Heightfield | None) -> Fit:
    points, asked = _checked(scene, pins)
    rays = Rays.to(points, scene, land)
    # A pin that no fog could meet would only drag the fog away from those that can be met.
    possible = [not why for why in _obstacles(gpu, scene, rays, asked)]
    used = np.flatnonzero(possible) if any(possible) else np.arange(len(points))
    problem = _Problem(gpu, scene, Rays.to(points[used], scene, land), asked[used])
    surface = scene.fog.model == "surface"
    falloff = scene.fog.falloff
    if len(used) > 1 or surface or (len(pins) > 1 and problem.needs_another_falloff()):
        falloff = problem.best_falloff()
    (density,), _ = problem.densities_and_misses(np.array([falloff]))
    fitted = scene.changed({"fog.falloff": falloff} | ({} if surface else {"fog.density": density}))
    return Fit(fitted, _conflict(gpu, fitted, rays, asked))


class _Problem:
    def __init__(self, gpu: Gpu, scene: Scene, rays: Rays, asked: np.ndarray) -> None:
        self.gpu, self.scene, self.rays, self.asked = gpu, scene, rays, asked
        self.haze = trace(gpu, scene, rays).haze_depth
        self.fog_alone = scene.changed({"haze.density": 0})

    def needs_another_falloff(self) -> bool:
        return bool(self.densities_and_misses(np.array([self.scene.fog.falloff]))[1][0] > TOLERANCE)

    def best_falloff(self) -> float:
        present = self.scene.fog.falloff
        scan = np.append(0, np.geomspace(1e-6, limits("fog.falloff")[1], 420))
        misses = self.densities_and_misses(scan)[1]
        padded = np.pad(misses, 1, constant_values=np.inf)
        dips = np.flatnonzero((misses < padded[:-2]) & (misses <= padded[2:]))
        dips = dips[np.argsort(misses[dips])[:6]]
        low, high = scan[np.maximum(dips - 1, 0)], scan[np.minimum(dips + 1, len(scan) - 1)]
        for _ in range(5):
            grid = np.linspace(low, high, 17, axis=1)
            best = self.densities_and_misses(grid.ravel())[1].reshape(grid.shape).argmin(axis=1)
            low, found, high = (grid[np.arange(len(grid)), np.clip(best + step, 0, 16)] for step in (-1, 0, 1))
        found = np.append(found, present)
        misses, slack = self.densities_and_misses(found)[1], _SAME
        if misses.min() > TOLERANCE / 2:  # No fog fits. The very nearest can be absurd, for a gain that does not show.
            found, slack = np.append(found, scan), TOLERANCE
            misses = self.densities_and_misses(found)[1]
        # Pins can leave the falloff open, or allow two. Then change it as little as possible.
        equal = found[misses <= misses.min() + slack]
        return float(equal[np.abs(np.log((equal + 1e-6) / (present + 1e-6))).argmin()])

    def densities_and_misses(self, falloffs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For each falloff, the best density and the root mean square miss in the hidden share."""
        if not self.scene.has_form:
            return self._best(self._depths(np.ones(len(falloffs)), falloffs), self.haze)
        density = np.full(len(falloffs), self.scene.fog.density or 1e-3)
        for _ in range(3 if self.scene.volumes else 2):
            guess = np.maximum(density, 1e-12)
            depths = self._depths(guess, falloffs)
            at_half = self._depths(guess / 2, falloffs) if self.scene.volumes else depths / 2
            unit = np.maximum(2 * (depths - at_half), 0) / guess[:, None]
            density, misses = self._best(unit, self.haze + np.maximum(depths - unit * guess[:, None], -30))
        return density, misses

    def _depths(self, densities: np.ndarray, falloffs: np.ndarray) -> np.ndarray:
        """A row for each fog, and a column for each pin."""
        count, ends = len(self.asked), np.tile(self.rays.ends, (len(falloffs), 1))
        rays = replace(self.rays, ends=ends, on_land=np.resize(self.rays.on_land, len(ends)))
        layers = densities.repeat(count), falloffs.repeat(count)
        return trace(self.gpu, self.fog_alone, rays, layers).optical_depth.reshape(-1, count)

    def _best(self, unit: np.ndarray, fixed: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Where each pin's optical depth is `fixed` plus the density times `unit`."""
        count, fog = len(self.asked), self.scene.fog

        def misses(density: np.ndarray) -> np.ndarray:
            return np.minimum(1 - np.exp(-density[:, None] * unit - fixed), fog.max_opacity) - self.asked

        density = np.ones(len(unit))
        if fog.model == "integrated":
            # Start from the best of the densities that single pins ask for, then take Gauss-Newton steps.
            wanted = np.maximum(-np.log1p(-np.minimum(self.asked, fog.max_opacity)) - fixed, 0)
            most = limits("fog.density")[1]
            alone = np.where(unit > 0, np.minimum(wanted / np.maximum(unit, 1e-300), most), fog.density)
            tried = alone[:, :: math.ceil(count / 8)].T
            density = tried[np.argmin([(misses(one) ** 2).sum(1) for one in tried], axis=0), np.arange(len(unit))]
            for _ in range(6):
                miss = misses(density)
                hidden = miss + self.asked
                slope = np.where(hidden < fog.max_opacity - 1e-12, (1 - hidden) * unit, 0)
                step = (slope * miss).sum(1) / np.maximum((slope * slope).sum(1), 1e-200)
                stepped = np.clip(density - step, density / 2, np.minimum(density * 2, most))
                density = np.where((misses(stepped) ** 2).sum(1) < (miss**2).sum(1), stepped, density)
        return density, np.sqrt((misses(density) ** 2).mean(axis=1))


def _checked(scene: Scene, pins: Sequence[Any]) -> tuple[np.ndarray, np.ndarray]:
    if not 1 <= len(pins) <= MAX_PINS:
        raise InputError(f"pins: give from 1 to {MAX_PINS}, not {len(pins)}")
    rows = []
    for number, pin in enumerate(pins, 1):
        try:
            (x, y, z), hidden = pin
            rows.append(row := np.array([x, y, z, hidden], float))
        except (TypeError, ValueError):
            raise InputError(f"pin {number}: must be ((x, y, z), share hidden), not {pin!r}") from None
        if not (np.abs(row[:3]) <= 1e8).all():
            raise InputError(f"pin {number}: its point must be finite, not {tuple(row[:3].tolist())}")
        if not 0 <= row[3] < 1:
            raise InputError(f"pin {number}: the share hidden must be from 0 to below 1 (0.99 will do), not {hidden}")
        if math.dist(row[:3], scene.camera.position) < 1e-3:
            raise InputError(f"pin {number}: it is at the eye, where no fog can hide it")
    return np.array(rows)[:, :3], np.array(rows)[:, 3]


def _obstacles(gpu: Gpu, scene: Scene, rays: Rays, asked: np.ndarray) -> list[str]:
    """For each pin, why no density or falloff can meet it; empty if some can."""
    fog, reasons = scene.fog, []
    hazes = np.minimum(1 - np.exp(-trace(gpu, scene, rays).haze_depth), fog.max_opacity)
    no_layer = scene.changed({"fog.density": 0, "fog.model": "integrated"})
    rest = 1 - trace(gpu, no_layer, rays).green if scene.volumes else hazes
    for number, (point, share, by_haze, by_rest) in enumerate(zip(rays.ends, asked, hazes, rest, strict=True), 1):
        too_near = fog.model == "integrated" and math.dist(point, scene.camera.position) <= fog.start_distance
        if share > fog.max_opacity + TOLERANCE:
            reasons.append(f"Pin {number} asks for more than the maximum opacity, {fog.max_opacity:.0%}.")
        elif faded(scene, math.dist(point, scene.camera.position)):
            reasons.append(f"Pin {number} is fading toward the end distance; move it nearer, or raise that.")
        elif too_near and share > TOLERANCE:
            reasons.append(f"Pin {number} is nearer than the start distance, so nothing can hide it.")
        elif by_haze > share + TOLERANCE:
            reasons.append(
                f"The haze alone hides {by_haze:.0%} of pin {number}, more than it asks for; thin it under Haze."
            )
        elif by_rest > share + TOLERANCE:
            reasons.append(f"A volume hides {by_rest:.0%} of pin {number}, more than it asks for; thin it or move it.")
        else:
            reasons.append("")
    return reasons


def _conflict(gpu: Gpu, scene: Scene, rays: Rays, asked: np.ndarray) -> str:
    miss = 1 - trace(gpu, scene, rays).green - asked
    if (np.abs(miss) <= TOLERANCE).all():
        return ""
    if obstacle := next(filter(None, _obstacles(gpu, scene, rays, asked)), None):
        return obstacle
    under, over = miss.argmin(), miss.argmax()
    if miss[under] < -1e-3 and miss[over] > 1e-3:
        first, second = sorted((under + 1, over + 1))
        return f"Pins {first} and {second} conflict: fog that hides {under + 1} as asked hides {over + 1} too much."
    worst = np.abs(miss).argmax()
    return f"No fog at this base height meets pin {worst + 1}; the nearest hides {asked[worst] + miss[worst]:.0%}."
