"""The nearest fog that an engine's own settings can hold, over the current view.

Optical depth is proportional to a layer's density. So for each of many shapes of layer the best densities are found in
numpy, from the shader's depths at a density of 1. The best few then go through the engine's own conversion.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from fogviewer.export.conversion import Conversion, Subject
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, trace
from fogviewer.scene import Scene
from fogviewer.scene.light import glow_strength
from fogviewer.scene.scene import limits
from fogviewer.scene.style import PLAIN_COLOR
from fogviewer.settings.color import hex_from_srgb, srgb_from_linear

_RAYS = 700
_WORTH_IT = 0.97  # of the error that there is without fitting
_TRIED = 12


@dataclass(frozen=True)
class Holds:
    """What an engine's own fog can be. Rates are per metre."""

    layers: int
    sea: bool = False  # It is always constant below its base. Otherwise it never is.
    glow: bool = True
    densest: float = 10.0
    steepest: float = 10.0


def error_of(gpu: Gpu, conversion: Conversion, view: Rays, wanted: np.ndarray) -> np.ndarray:
    return np.abs(trace(gpu, conversion.as_drawn, view).transmittance - wanted)


def nearest(
    gpu: Gpu, subject: Subject, convert: Callable[[Subject], Conversion], holds: Holds, view: Rays, wanted: np.ndarray
) -> Conversion:
    """`wanted` is the transmittance of each ray. The losses are those of the fog as it was."""
    plain = best = convert(subject)
    before = least = float(error_of(gpu, plain, view, wanted).mean())
    for scene in _candidates(gpu, plain.scene, subject, holds, view, wanted) if before > 1e-4 else ():
        conversion = convert(replace(subject, scene=scene))
        if (error := float(error_of(gpu, conversion, view, wanted).mean())) < _WORTH_IT * least:
            best, least = conversion, error
    if not holds.glow and glow_strength(subject.scene.sun):
        color = _mean_color(gpu, subject.smooth, best.as_drawn, view)
        best = convert(replace(subject, scene=best.scene.changed(PLAIN_COLOR | {"fog.color": color})))
    if least < before:
        plain.losses.append(
            "To make up for that, the density, falloff and height are fitted to the current view, and may suit others "
            f"less. Its mean error in transmittance falls from {before:.3f} to {least:.3f}."
        )
    return replace(best, losses=list(dict.fromkeys(plain.losses + best.losses)))


def _candidates(
    gpu: Gpu, start: Scene, subject: Subject, holds: Holds, view: Rays, wanted: np.ndarray
) -> Iterator[Scene]:
    chosen = np.random.default_rng(0).permutation(len(view.ends))[:_RAYS]
    rays, wanted = (
        Rays(view.ends[chosen], np.broadcast_to(view.sky, len(view.ends))[chosen]),
        np.median(wanted[chosen], axis=1),
    )
    own, stretch = subject.smooth, start.terrain.exaggeration
    steepest = min(holds.steepest * stretch, limits("fog.falloff")[1])
    falloffs = np.unique(np.minimum([0, own.fog.falloff, own.haze.falloff, *np.geomspace(1e-5, 2, 36)], steepest))
    bases = [own.fog.base_height if own.fog.density or not own.haze.density else own.haze.base_height]
    if holds.sea:
        lowest, highest = (start.terrain.elevation(height) for height in (subject.land.lowest, subject.land.highest))
        bases += [
            start.fog.base_height,
            *np.linspace(lowest - 1, (lowest + highest) / 2, 6).clip(*limits("fog.base_height")),
        ]
    alone = start.changed({"haze.density": 0, "fog.constant_below_base": holds.sea})

    def depths(base: float, falloffs: np.ndarray) -> np.ndarray:
        tiled = Rays(np.tile(rays.ends, (len(falloffs), 1)), np.tile(rays.sky, len(falloffs)))
        layers = np.ones(len(tiled.ends)), falloffs.repeat(len(wanted))
        return trace(gpu, alone.changed({"fog.base_height": base}), tiled, layers).optical_depth.reshape(
            len(falloffs), -1
        )

    shapes: list[dict[str, Any]] = [
        {"fog.base_height": base, "fog.falloff": falloff} for base in bases for falloff in falloffs
    ]
    units = np.concatenate([depths(base, falloffs) for base in bases])[None]
    if holds.layers > 1:
        second = np.unique(np.minimum([own.haze.falloff, 2e-4, 1e-3, 5e-3], steepest))
        base = own.haze.base_height if own.haze.density else bases[0]
        units = np.array([units[0].repeat(len(second), axis=0), np.tile(depths(base, second), (len(shapes), 1))])
        shapes = [shape | {"haze.base_height": base, "haze.falloff": falloff} for shape in shapes for falloff in second]
    densities, errors = _best_densities(
        units, wanted, 1 - start.fog.max_opacity, holds.densest if holds.sea else np.inf
    )
    # The very best may not survive the engine's limits, so gentler ones are tried too.
    order = np.argsort(errors)
    _, firsts = np.unique([shapes[at]["fog.falloff"] for at in order], return_index=True)
    for at in order[np.sort(firsts)][:_TRIED]:
        changes = shapes[at] | {"haze.density": 0}
        for name, density in zip(("fog", "haze"), densities[:, at], strict=False):
            base, falloff = changes[f"{name}.base_height"], changes[f"{name}.falloff"]
            # The same fog can be stated at any height, so it is stated where its density is one that can be typed.
            typable = (
                np.clip(density, 1e-5, holds.densest) if falloff and not holds.sea else min(density, holds.densest)
            )
            moved = base + np.log(density / typable) / falloff if falloff and not holds.sea else base
            changes |= {f"{name}.density": typable, f"{name}.base_height": np.clip(moved, *limits("fog.base_height"))}
        yield alone.changed(changes)


def _best_densities(units: np.ndarray, wanted: np.ndarray, floor: float, most: float) -> tuple[np.ndarray, np.ndarray]:
    """For depths as layers x shapes x rays: densities as layers x shapes, and the mean error of each shape."""
    units = np.clip(units, 0, 1e20)

    def errors(densities: np.ndarray) -> np.ndarray:
        return np.abs(np.maximum(np.exp(-np.einsum("ls,lsr->sr", densities, units)), floor) - wanted).mean(axis=1)

    # At first the first layer hides as many rays as it should, and any other is next to nothing.
    share = np.clip([np.mean(wanted), *[0.95] * (len(units) - 1)], 0.02, 0.98)
    first = [0.7 / np.maximum(np.quantile(unit, part, axis=1), 1e-15) for unit, part in zip(units, share, strict=True)]
    densities = np.minimum(first, most)
    least = errors(densities)
    for step in (100, 30, 10, 10, 4, 3, 2, 1.6, 1.3, 1.3, 1.15, 1.07, 1.03, 1.015):
        for layer, factor in np.ndindex(len(units), 2):
            tried = densities.copy()
            tried[layer] = np.minimum(tried[layer] * (step if factor else 1 / step), most)
            found = errors(tried)
            densities, least = np.where(found < least, tried, densities), np.minimum(found, least)
    return densities, least


def _mean_color(gpu: Gpu, glowing: Scene, plain: Scene, view: Rays) -> str:
    """For an engine with no glow. Dark parts count for more, as they do to the eye."""
    ours, hidden = trace(gpu, glowing, view), 1 - trace(gpu, plain, view).transmittance
    colors = np.minimum(ours.scattered / np.maximum(1 - ours.transmittance, 1e-6), 1)
    weights = (hidden * (1 - ours.transmittance)) + 1e-12
    if weights.max() < 1e-6:
        return glowing.fog.color
    return hex_from_srgb(np.average(srgb_from_linear(colors), axis=0, weights=weights))
