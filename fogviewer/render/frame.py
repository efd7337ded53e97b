"""What one picture is of."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from fogviewer.models.placed import Placed
from fogviewer.render.blocks import Blocks
from fogviewer.scene import Scene
from fogviewer.scene.daylight import Daylight, daylight
from fogviewer.scene.lamps import Shining, shining
from fogviewer.scene.lands import placed
from fogviewer.scene.light import shadow_angles
from fogviewer.scene.scene import SMOOTH
from fogviewer.settings.camera import Lens, Rect, Size, lens_of
from fogviewer.settings.parameters import Point
from fogviewer.sky.light import SkyLight
from fogviewer.sky.picture import SkyPicture
from fogviewer.terrain import survey
from fogviewer.terrain.bintree import Bintree
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.land import SunlitLand
from fogviewer.terrain.woods import Woods

if TYPE_CHECKING:
    from fogviewer.terrain.reading.georeference import Grid
    from fogviewer.terrain.reading.imagery import Drape

LEVEL_SIGHT = 35.0  # m
_NO_FOG = {"fog.model": "integrated", "fog.density": 0, "haze.density": 0, "sun.shafts": False} | SMOOTH
_NO_FOG |= {"fog.end_distance": None}


def without_fog(scene: Scene) -> Scene:
    return scene.changed(_NO_FOG)


class Loop(NamedTuple):
    """How far the fog's pattern has turned into the one of some seconds ago, so that a film can end as it began."""

    seconds: float = 0
    share: float = 0


@dataclass(frozen=True)
class Frame:
    scene: Scene
    sunlit: SunlitLand
    size: Size
    view: str = "color"
    part: Rect | None = None  # the tile to draw, if not all of the picture
    blocks: Blocks | None = None  # where in it surfaces are drawn, if the rest are kept from the last sample
    loop: Loop = Loop()  # noqa: RUF009 (it is immutable)
    figures: tuple[Point, ...] = ()  # where people stand
    # These are for previews. One is stretched by so much, and must have the trees of the larger picture.
    shown_at: float = 1
    hidden_below: float = -math.inf  # It need not draw the land under this world height,
    hidden_beyond: float = math.inf  # nor trees behind so many metres of the air up to LEVEL_SIGHT over the eye,
    hidden_level: float = math.inf  # or so many of that at the eye's own height.

    @property
    def field(self) -> Heightfield:
        return self.sunlit.land.field

    @property
    def elevations(self) -> tuple[float, float]:
        """The land's lowest and highest, in true metres as the fog's heights are."""
        return self.scene.terrain.elevation(self.field.lowest), self.scene.terrain.elevation(self.field.highest)

    @cached_property
    def models(self) -> tuple[Placed, ...]:
        return placed(self.scene, self.sunlit.meshes)

    @cached_property
    def lamps(self) -> tuple[Shining, ...]:
        return shining(self.scene, self.models, self.lens)

    @property
    def has_torch(self) -> bool:
        return any(lamp.carried for lamp in self.lamps)

    @property
    def surroundings(self) -> Bintree | None:
        return self.sunlit.land.surroundings if self.scene.is_surrounded else None

    @property
    def drape(self) -> "Drape | None":
        return None if isinstance(self.sunlit.drape, Exception) else self.sunlit.drape

    @property
    def sky(self) -> SkyPicture | None:
        """The last land may stand in for the next, and have a picture that the scene no longer names."""
        return self.sunlit.sky if self.scene.sky.image and isinstance(self.sunlit.sky, SkyPicture) else None

    @property
    def sky_light(self) -> SkyLight | None:
        return self.sky.light if self.sky else None

    @property
    def daylight(self) -> Daylight:
        return daylight(self.scene.sun, self.scene.sky, self.scene.moon, self.sky_light)

    @property
    def snow_line(self) -> float:
        """A world height."""
        terrain, field = self.scene.terrain, self.field
        if terrain.snow_line is not None:
            return terrain.world_height(terrain.snow_line)
        return field.highest - terrain.snow * max(field.highest - field.lowest, 1.0) if terrain.snow else math.inf

    @cached_property
    def woods(self) -> Woods:
        scene, terrain = self.scene, self.scene.terrain
        return Woods(
            self.sunlit.land,
            terrain.landscape,
            terrain.seed,
            terrain.trees * terrain.visible,
            scene.water_height,
            terrain.world_tree_line,
            scene.road if scene.road.width else None,
            self.drape,
            self.snow_line,
        )

    @cached_property
    def earth(self) -> "Grid | None":
        """The land as one cell of a map, if its place is known."""
        return survey.earth_grid(self.scene.place, self.field, self.sunlit.land.elevation)

    def coordinates(self, x: float, z: float) -> tuple[float, float] | None:
        return survey.coordinates(self.earth, self.field, x, z) if self.earth else None

    @property
    def shows_water(self) -> bool:
        return -math.inf < self.scene.water_height < self.scene.camera.position[1]

    def floor(self, x: float, z: float, below: float) -> float:
        """The height of the land or the water, or that of a model's surface over it which is below a world height."""
        return max(
            [self.field.ground(x, z), self.scene.water_height, *(model.floor(x, z, below) for model in self.models)]
        )

    @property
    def files(self) -> list[str | None]:
        """The input files of this frame."""
        terrain = self.scene.terrain
        return [
            *terrain.files,
            terrain.image,
            self.scene.sky.image,
            self.scene.reference.file,
            *(str(file) for model in self.models for file in model.mesh.files),
        ]

    @cached_property
    def ground_under_eye(self) -> float:
        x, _, z = self.scene.camera.position
        return self.field.ground(x, z)

    @property
    def buried_eye(self) -> str:
        """A warning if the eye is under the ground; else empty."""
        if self.scene.camera.position[1] >= self.ground_under_eye:
            return ""
        return f"camera.position: the eye is under the ground, which is at {self.ground_under_eye:,.1f} m there"

    @property
    def tile(self) -> Rect:
        return self.part or (0, 0, *self.size)

    @property
    def tile_size(self) -> Size:
        return self.tile[2:]

    @cached_property
    def lens(self) -> Lens:
        return lens_of(self.scene.camera, self.size)

    def horizon_row(self, rows_lower: int) -> int:
        """The tile's row that is so far below the horizon, or else its nearest edge."""
        return int(min(max(self.lens.horizon_row + rows_lower - self.tile[1], 0), self.tile_size[1]))

    def sunlit_under(self, scene: Scene) -> SunlitLand:
        """Its land and all that is on it, in the shadows of another scene's light."""
        if shadow_angles(scene) == shadow_angles(self.scene):
            return self.sunlit
        other = SunlitLand.build(self.sunlit.land, *shadow_angles(scene))
        return replace(other, meshes=self.sunlit.meshes, drape=self.sunlit.drape, sky=self.sunlit.sky)

    def as_color(self) -> "Frame":
        """The colour view that shows the same as this one, which is "color" or "clear"."""
        return replace(self, scene=without_fog(self.scene), view="color") if self.view == "clear" else self
