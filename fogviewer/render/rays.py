"""The shipped air shader, run over lists of rays. Every number that the tools show comes through here."""

from dataclasses import dataclass

import numpy as np

from fogviewer.models.shelf import Shelf
from fogviewer.render import air, form, ground, rooms, surroundings
from fogviewer.render.gpu import Computation, Gpu
from fogviewer.render.light import picked_uniforms
from fogviewer.render.near_shadow import NO_NEAR_SHADOWS
from fogviewer.render.sampling import MarchQuality
from fogviewer.render.sky import NO_PICTURE
from fogviewer.render.uniforms import Uniforms, merged, unused
from fogviewer.scene import Scene
from fogviewer.scene.lands import placed
from fogviewer.terrain.heightfield import Heightfield

_NO_LIGHT = {"MIPMAPPED": False} | NO_NEAR_SHADOWS | unused("map land_map land_shadow shadow_map around_map")
_NO_LIGHT |= NO_PICTURE | unused("daylight sky_gradient cloud_map")


@dataclass(frozen=True)
class Rays:
    ends: np.ndarray  # (n, 3) world points, or unit directions where `sky` is set
    sky: np.ndarray | bool = False
    starts: np.ndarray | None = None  # world points; if not given, the eye of whichever scene they are traced in
    land: Heightfield | None = None  # Fog that follows the ground needs it,
    on_land: np.ndarray | bool = False  # and to know which ends are points of its triangles.

    @classmethod
    def to(cls, points: np.ndarray, scene: Scene, land: Heightfield | None) -> "Rays":
        """Points that are within a few pixels of the land are taken to be on it."""
        if not (land and scene.fog.follow_ground):
            return cls(points)
        apart = np.abs(points[:, 1] - np.fmax(land.heights_at(points[:, 0], points[:, 2]), scene.water_height))
        return cls(points, land=land, on_land=apart < 0.004 * np.linalg.norm(points - scene.camera.position, axis=1))


@dataclass(frozen=True)
class Traced:
    transmittance: np.ndarray  # (n, 3), like the next two
    scattered: np.ndarray  # the light that the air adds,
    glow: np.ndarray  # and the part of that which is the sun's glow
    optical_depth: np.ndarray  # green, like the next
    haze_depth: np.ndarray

    @property
    def green(self) -> np.ndarray:
        return self.transmittance[:, 1]


def trace(
    gpu: Gpu,
    scene: Scene,
    rays: Rays,
    layers: tuple[np.ndarray, np.ndarray] | None = None,
    light: Uniforms | None = None,
    quality: MarchQuality = "EXACT",
) -> Traced:
    """`layers` gives each ray its own fog density and falloff. Shadows and lit fog need the frame's `light`."""
    count, eye = len(rays.ends), scene.camera.position
    density, falloff = layers or (np.full(count, scene.fog.density), np.full(count, scene.fog.falloff))
    uniforms = _uniforms(gpu, scene, rays.land, light, quality)
    inputs = {
        "start": np.broadcast_to(eye if rays.starts is None else rays.starts, (count, 3)),
        "end": rays.ends,
        "sky": np.broadcast_to(np.where(rays.sky, 1, -1 * rays.on_land), count),
        "layer": np.stack([density, scene.terrain.world_falloff(falloff)], axis=1),
    }
    values = gpu.compute(Computation("passes/rays.vert", uniforms, inputs)).astype(float)
    return Traced(values[:, :3], values[:, 3:6], values[:, 6:9], values[:, 9], values[:, 10])


def extinction(gpu: Gpu, scene: Scene, points: np.ndarray, land: Heightfield | None = None) -> np.ndarray:
    """Of green light, in 1/m at each world point."""
    eye = scene.camera.position
    uniforms = _uniforms(gpu, scene, land, None, "EXACT")
    return gpu.compute(Computation("passes/points.vert", uniforms, {"offset": points - eye}))[:, 0].astype(float)


def _uniforms(
    gpu: Gpu, scene: Scene, land: Heightfield | None, light: Uniforms | None, quality: MarchQuality
) -> Uniforms:
    light = light if scene.sun.shafts or scene.fog.lit or scene.fog.billows or scene.fog.from_sky else None
    mist_on = land if scene.fog.follow_ground else None
    roofs = placed(scene, Shelf().all_of(scene.models, lambda _: None)) if scene.clears_rooms else ()
    uniforms = merged(
        rooms.uniforms(gpu, scene, roofs),
        air.for_rays(scene, scene.sun.shafts and light is not None),
        light or {**picked_uniforms(scene), **_NO_LIGHT, "ENDLESS": bool(mist_on and mist_on.endless)},
        form.uniforms(gpu, scene, land, quality),
        ground.uniforms(gpu, scene, mist_on) if mist_on else ground.NO_GROUND,
        surroundings.uniforms(scene, mist_on),
        unused("sample_phase sample_spacing sample_number log2_pixel_angle"),
        {"eye": scene.camera.position, "shadow_jitter": (0.0, 0.0)},
    )
    return uniforms if light else uniforms | {"LAND_SHADOWS": False, "FROM_SKY": False}
