"""What the fog does along one ray."""

import math
from dataclasses import dataclass

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.rays import Rays, extinction, trace
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene
from fogviewer.settings.color import LUMINANCE
from fogviewer.settings.parameters import LN_20
from fogviewer.terrain.heightfield import Heightfield


@dataclass(frozen=True, eq=False)
class Spot:
    """A point of the land or of something on it, or a direction in the sky."""

    end: np.ndarray
    sky: bool
    on_land: bool = False

    @classmethod
    def at_pixel(cls, frame: Frame, distances: np.ndarray, column: int, row: int) -> "Spot":
        direction, distance = frame.lens.direction(column + 0.5, row + 0.5), float(distances[row, column])
        return (
            cls(frame.lens.eye + direction * abs(distance), False, distance > 0) if distance else cls(direction, True)
        )

    def offset(self, scene: Scene) -> np.ndarray:
        """From the eye; a unit vector for the sky."""
        return self.end if self.sky else self.end - scene.camera.position


@dataclass(frozen=True)
class Reading:
    distance: float  # m; infinite for the sky
    height: float  # m; NaN for the sky
    optical_depth: float
    transmittance: float
    # The pixel is a blend of the surface and the fog's light. The glow's share of that light goes by luminance.
    fog_share: float
    glow_share: float


def read(renderer: Renderer, frame: Frame, spot: Spot) -> Reading:
    scene = frame.scene
    ray = Rays(spot.end[None], spot.sky, land=frame.field, on_land=spot.on_land)
    traced = trace(renderer.gpu, scene, ray, light=renderer.light.uniforms(frame))
    clear, glow = traced.green[0], traced.glow[0] @ LUMINANCE
    glow_share = (1 - clear) * glow / max(traced.scattered[0] @ LUMINANCE, glow) if glow else 0.0
    distance = math.inf if spot.sky else float(np.linalg.norm(spot.offset(scene)))
    height = math.nan if spot.sky else scene.terrain.elevation(spot.end[1])
    return Reading(distance, height, traced.optical_depth[0], clear, 1 - clear - glow_share, glow_share)


@dataclass(frozen=True)
class AirAtEye:
    share_of_fog: float  # of the fog's stated density
    of_the_rest: float  # 1/m, from the haze and the volumes

    @classmethod
    def of(cls, gpu: Gpu, frame: Frame) -> "AirAtEye":
        density = frame.scene.fog.density or 1e-3
        scenes = (frame.scene.changed({"fog.density": one}) for one in (density, 0))
        whole, rest = (float(extinction(gpu, scene, frame.lens.eye[None], frame.field)[0]) for scene in scenes)
        return cls((whole - rest) / density, rest)

    @property
    def is_in_fog(self) -> bool:
        """Above the fog's height, under 1% of it is left."""
        return self.share_of_fog > 0.01

    def visibility(self, density: float) -> float:
        """In metres, for the fog's stated density."""
        total = self.share_of_fog * density + self.of_the_rest
        return LN_20 / total if total > 0 else math.inf


@dataclass(frozen=True)
class Section:
    """Evenly spaced points along a ray, and a little past its end."""

    points: np.ndarray  # in the world
    distances: np.ndarray  # m from the eye
    ray: np.ndarray  # m: the ray's height
    ground: np.ndarray  # m: the land under it; NaN where there is none
    transmittance: np.ndarray  # if the ray ended here
    reached: int  # how many of the points come before the ray's end

    @property
    def height_range(self) -> tuple[float, float]:
        """Of the ray and the ground under it."""
        heights = np.concatenate([self.ray[: self.reached], self.ground])
        return float(np.nanmin(heights)), float(np.nanmax(heights))


def section(gpu: Gpu, scene: Scene, field: Heightfield, spot: Spot) -> Section:
    offset = spot.offset(scene)
    if scene.fog.follow_ground and spot.on_land:  # The triangles may miss the ground by more than the mist is deep.
        missed = spot.end[1] - max(field.ground(*spot.end[::2]), scene.water_height)
        offset[1] -= missed if abs(missed) < 0.02 * np.linalg.norm(offset) else 0
    span = max(float(np.linalg.norm(offset)), 1e-6)
    length = max(field.extent) if spot.sky else span
    distances = np.arange(276) * (length / 250)
    points = scene.camera.position + np.outer(distances, offset / span)
    heights = scene.terrain.elevation(np.array([points[:, 1], field.heights_at(points[:, 0], points[:, 2])]))
    transmittance = trace(gpu, scene, Rays(points, land=field)).green
    return Section(points, distances, heights[0], heights[1], transmittance, len(points) if spot.sky else 251)


def by_height(gpu: Gpu, scene: Scene, field: Heightfield, places: np.ndarray, heights: np.ndarray) -> np.ndarray:
    """Extinction in 1/m or, for surface fog, the share of a surface that it hides.

    There is a row for each elevation, and a column over each of the world points `places`.
    """
    points = np.tile(places, (len(heights), 1)).astype(float)
    points[:, 1] = scene.terrain.world_height(heights).repeat(len(places))
    if scene.fog.model == "surface":
        amounts = 1 - trace(gpu, scene.changed({"haze.density": 0}), Rays(points, starts=points, land=field)).green
    else:
        amounts = extinction(gpu, scene, points, field)
    return amounts.reshape(len(heights), -1)
