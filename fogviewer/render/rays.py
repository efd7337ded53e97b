"""The shipped air shader, run over lists of rays. Every number that the tools show comes through here."""

from dataclasses import dataclass

import numpy as np

from fogviewer.render import air
from fogviewer.render.glsl import Uniforms
from fogviewer.render.gpu import Gpu
from fogviewer.scene import Scene

_OUTPUTS = {"transmittance": 3, "scattered": 3, "glow": 3, "optical_depth": 1, "haze_depth": 1, "extinction": 1}
_NO_LAND = {"ENDLESS": False, "MIPMAPPED": False, "LIT": False}


@dataclass(frozen=True)
class Rays:
    ends: np.ndarray  # (n, 3) world points, or unit directions where `sky` is set
    sky: np.ndarray | bool = False
    starts: np.ndarray | None = None  # world points; if not given, the eye of whichever scene they are traced in


@dataclass(frozen=True)
class Traced:
    transmittance: np.ndarray  # (n, 3), like the next two
    scattered: np.ndarray  # the light that the air adds,
    glow: np.ndarray  # and the part of that which is the sun's glow
    optical_depth: np.ndarray  # green, like the next two
    haze_depth: np.ndarray
    extinction: np.ndarray  # 1/m at the ray's end

    @property
    def green(self) -> np.ndarray:
        return self.transmittance[:, 1]


def trace(
    gpu: Gpu,
    scene: Scene,
    rays: Rays,
    layers: tuple[np.ndarray, np.ndarray] | None = None,
    light: Uniforms | None = None,
) -> Traced:
    """`layers` gives each ray its own fog density and falloff. Shafts and lit fog need the frame's `light`."""
    count, eye, shafts = len(rays.ends), scene.camera.position, scene.sun.shafts and light is not None
    density, falloff = layers or (np.full(count, scene.fog.density), np.full(count, scene.fog.falloff))
    uniforms = {
        **air.for_rays(scene, shafts),
        **(light if light and (shafts or scene.fog.lit) else _NO_LAND),
        "eye": eye,
    }
    inputs = {
        "start": np.broadcast_to(eye if rays.starts is None else rays.starts, (count, 3)),
        "end": rays.ends,
        "sky": np.broadcast_to(rays.sky, count),
        "layer": np.stack([density, scene.terrain.world_falloff(falloff)], axis=1),
    }
    values = gpu.compute("passes/rays.vert", uniforms, inputs, _OUTPUTS).astype(float)
    return Traced(values[:, :3], values[:, 3:6], values[:, 6:9], values[:, 9], values[:, 10], values[:, 11])
