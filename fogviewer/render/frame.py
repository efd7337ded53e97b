"""What one picture is of, and the values that its shaders need."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from fogviewer.scene import Scene
from fogviewer.scene.camera import Lens, Size
from fogviewer.scene.light import daylight_struct, fog_struct
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.land import SunlitLand
from fogviewer.terrain.mesh import Rect

REFINED_SAMPLES = 16
_NO_FOG = {"fog.model": "integrated", "fog.density": 0, "haze.density": 0, "sun.shafts": False}


def without_fog(scene: Scene) -> Scene:
    return scene.changed(_NO_FOG)


class Quirks(NamedTuple):
    """Where a game engine's own fog departs from ours in ways that no Scene can express. See shaders/quirks.glsl."""

    eye_ceiling: float = 1e9  # m
    start_only_shortens: bool = False
    glow_ignores_cap: bool = False


NO_QUIRKS = Quirks()


@dataclass(frozen=True)
class Frame:
    scene: Scene
    sunlit: SunlitLand
    size: Size
    view: str = "color"
    quirks: Quirks = NO_QUIRKS
    part: Rect | None = None  # the tile to draw, if not all of the picture

    @property
    def field(self) -> Heightfield:
        return self.sunlit.land.field

    @property
    def elevations(self) -> tuple[float, float]:
        """The land's lowest and highest, in true metres as the fog's heights are."""
        stretch = self.scene.terrain.exaggeration
        return self.field.lowest / stretch, self.field.highest / stretch

    @property
    def buried_eye(self) -> str:
        """A warning if the eye is under the ground; else empty."""
        x, y, z = self.scene.camera.position
        ground = self.field.ground(x, z)
        return f"camera.position: the eye is under the ground, which is at {ground:,.1f} m there" if y < ground else ""

    @property
    def tile(self) -> Rect:
        return self.part or (0, 0, *self.size)

    @property
    def tile_size(self) -> Size:
        return self.tile[2:]

    @cached_property
    def lens(self) -> Lens:
        return Lens(self.scene.camera, self.size)

    @property
    def geometry(self) -> object:
        """Equal for frames that draw the same triangles."""
        return self.sunlit.land, self.scene.camera, self.scene.render.mesh_error, self.size, self.tile

    def as_color(self) -> "Frame":
        """The colour view that shows the same as this one, which is "color" or "clear"."""
        return replace(self, scene=without_fog(self.scene), view="color") if self.view == "clear" else self

    @cached_property
    def _steady_uniforms(self) -> dict[str, Any]:
        fog, haze = self.scene.fog, self.scene.haze
        relief, snow = max(self.field.highest - self.field.lowest, 1.0), self.scene.terrain.snow
        return {
            "SURFACE_MODEL": fog.model == "surface",
            "ANY_FOG": fog.density + haze.density > 1e-12,
            "FOG_SEA": fog.constant_below_base,
            "HAZE": haze.density > 0,
            "HAZE_SEA": haze.constant_below_base,
            "LIMITED": fog.start_distance > 0 or fog.max_opacity < 1,
            "LANDSCAPE": self.scene.terrain.landscape.upper(),
            "FILMIC": self.scene.render.tone_map == "filmic",
            "EXPOSED": self.scene.render.exposure != 0,
            "exposure": 2**self.scene.render.exposure,
            "VIEW": f"VIEW_{self.view.upper()}",
            "QUIRKS": self.quirks != NO_QUIRKS,
            "quirks": self.quirks._asdict(),
            "fog": fog_struct(self.scene),
            "daylight": daylight_struct(self.scene),
            "altitudes": {
                "eye": (self.lens.eye[1] - self.field.lowest) / relief,
                "per_metre": 1 / relief,
                "snow_line": 1 - snow if snow else 9.0,
            },
            "shaft_darkness": self.scene.sun.shaft_darkness,
            "eye": self.lens.eye,
            "TILED": self.tile_size != self.size,
            "tile_corner": self.tile[:2],
        }

    def uniforms(self, sample: int = 0, samples: int = 1) -> dict[str, Any]:
        # The first sample is at the pixel's centre. The rest follow a sequence that fills the pixel evenly at any
        # count: multiples of the plastic number's first two inverse powers.
        jitter = ((0.5 + sample * 0.7548776662) % 1 - 0.5, (0.5 + sample * 0.5698402910) % 1 - 0.5)
        spread = int(f"{sample:016b}"[::-1], 2) / 2**16  # 0, 1/2, 1/4, 3/4...
        steps = 2 if samples == 1 else 8
        return self._steady_uniforms | {
            "SHAFT_STEPS": str(steps if self.scene.sun.shafts else 0),
            "jitter": jitter,
            "ray_from_pixel": self.lens.ray_from_pixel(jitter),
            "clip_from_offset": self.lens.clip_from_offset(jitter) * np.array([1, -1, 1, 1]),  # row 0 is the top
            # Many samples can resolve finer texture, and varying the level among them blends the mipmaps.
            "log2_pixel_angle": -math.log2(self.lens.focal_length) + (0.6 if samples == 1 else spread - 0.6),
            "shaft_sampling": {"phase": spread, "total": float(steps * samples)},
        }
