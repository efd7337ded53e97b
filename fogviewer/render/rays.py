"""The shipped fog shader, run over lists of rays. Every number that the tools show comes through here."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from fogviewer.render.frame import NO_QUIRKS, Quirks
from fogviewer.render.gpu import Gpu, Uniforms
from fogviewer.scene import Scene
from fogviewer.scene.light import fog_struct

_OUTPUTS = {"transmittance": 3, "optical_depth": 1, "haze_depth": 1, "extinction": 1, "lit": 1, "glow": 3}


@dataclass(frozen=True)
class Rays:
    """From the eye of whichever scene they are traced in."""

    ends: np.ndarray  # (n, 3) world points, or unit directions where `sky` is set
    sky: np.ndarray | bool = False


@dataclass(frozen=True)
class Traced:
    transmittance: np.ndarray  # (n, 3)
    optical_depth: np.ndarray  # green, like the next two
    haze_depth: np.ndarray
    extinction: np.ndarray  # 1/m at the ray's end
    lit: np.ndarray  # the share of the fog that the sun reaches
    glow: np.ndarray  # (n, 3)

    @property
    def green(self) -> np.ndarray:
        return self.transmittance[:, 1]


def trace(
    gpu: Gpu,
    scene: Scene,
    rays: Rays,
    layers: ArrayLike | None = None,
    quirks: Quirks = NO_QUIRKS,
    shadows: Uniforms | None = None,
) -> Traced:
    """`layers` gives each ray its own density and falloff in world units. `shadows` dims the glow as shafts do."""
    fog, count = fog_struct(scene), len(rays.ends)
    if layers is None:
        layers = fog["fog"]["density"], fog["fog"]["falloff"]
    uniforms = {"SHAFT_STEPS": "610" if shadows else "0", "HAZE": True, "ENDLESS": False, **(shadows or {})}
    uniforms |= {"fog": fog, "eye": scene.camera.position, "quirks": quirks._asdict()}
    inputs = {"end": rays.ends, "sky": np.broadcast_to(rays.sky, count), "layer": np.broadcast_to(layers, (count, 2))}
    values = gpu.compute("rays.vert", uniforms, inputs, _OUTPUTS).astype(float)
    return Traced(values[:, :3], values[:, 3], values[:, 4], values[:, 5], values[:, 6], values[:, 7:])
