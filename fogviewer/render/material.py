"""The uniforms of the land's material, which water also needs, to reflect it."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

import moderngl
import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.scene.light import shadow_angles
from fogviewer.settings.camera import Lens
from fogviewer.settings.parameters import Road
from fogviewer.terrain import detail
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.woods import SPACING, TEXELS_PER_TREE, TILE_TREES, tree_tile
from fogviewer.terrain.zones import Zones

if TYPE_CHECKING:
    from fogviewer.terrain.reading.imagery import Drape

_DIPS = {"alpine": (0.2, -0.12), "hills": (0.08, 0.05), "canyon": (0.0, 0.0)}  # the beds' fall, east and south


def close_range(field: Heightfield, lens: Lens) -> float:
    """Metres within which a texel of detail is about a pixel wide or more, so that finer layers show."""
    return lens.focal_length * max(min(field.cell) / detail.PER_CELL, 0.05)


class Material:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        tiles = {"top_map": detail.top_texture, "face_map": detail.face_texture, "soil_map": detail.soil_texture}
        self._tiles = {name: gpu.texture(tile(), repeat=True, mipmaps=True) for name, tile in tiles.items()}
        self._drape = lru_cache(1)(self._drape_texture)
        self._woods_map: tuple[np.ndarray, moderngl.Texture] | None = None

    def uniforms(self, frame: Frame) -> Uniforms:
        field, terrain, eye = frame.field, frame.scene.terrain, frame.lens.eye
        zones = Zones.of(field, terrain.landscape, terrain.world_tree_line)
        return flat(
            {
                "LANDSCAPE": terrain.landscape.upper(),
                "SNOWY": frame.snow_line < math.inf,
                **self._stand(frame),
                "altitudes": {
                    "eye": zones.altitude(eye[1]),
                    "per_metre": 1 / zones.span,
                    "floor": zones.floor,
                    "tree_line": zones.tree_line,
                    "snow_line": zones.altitude(min(frame.snow_line, 1e9)),
                },
                **self._draped(frame),
                **_road(frame.scene.road, eye),
                **_table(frame, self._gpu.stable_switches),
                "shore": max(frame.scene.water_height, -1e9) - eye[1],
                **self._tiles,
                "detail": _detail(field, frame.lens, terrain.landscape),
            }
        )

    def _stand(self, frame: Frame) -> Uniforms:
        """For shaders/trees/stand.glsl."""
        if not (woods := frame.woods).thickness:
            self._woods_map = None
            return {"TREES": False} | unused("stand woods_map tree_map")
        if not self._woods_map or self._woods_map[0] is not woods.map:
            self._woods_map = woods.map, self._gpu.texture(woods.map, frame.field.endless)
            self._gpu.after_slow_work()
        eye = (frame.lens.eye[::2] / SPACING + woods.first_tree) % TILE_TREES * TEXELS_PER_TREE
        textures = {"woods_map": self._woods_map[1], "tree_map": self._gpu.shared(_tree_map, is_slow=True)}
        return {"TREES": True, "stand": {"eye": eye, "thickness": woods.thickness}, **textures}

    def _draped(self, frame: Frame) -> Uniforms:
        if not frame.drape:
            self._drape.cache_clear()
            return {"DRAPED": False} | unused("drape_map drape_gain log2_drape_texel")
        texture = self._drape(frame.drape, frame.field.endless)
        texel = math.sqrt(math.prod(frame.field.extent) / math.prod(texture.size))
        return {
            "DRAPED": True,
            "drape_map": texture,
            "drape_gain": frame.drape.gain,
            "log2_drape_texel": math.log2(texel),
        }

    def _drape_texture(self, drape: "Drape", repeats: bool) -> moderngl.Texture:
        texture = self._gpu.texture(drape.texels, repeats, mipmaps=True, srgb=True)
        texture.filter = moderngl.LINEAR_MIPMAP_LINEAR, moderngl.LINEAR
        return texture


def _tree_map(gpu: Gpu) -> moderngl.Texture:
    return gpu.texture(tree_tile(), repeat=True)


def _detail(field: Heightfield, lens: Lens, landscape: str) -> dict[str, object]:
    texel, eye = min(field.cell) / detail.PER_CELL, lens.eye
    per_metre = np.divide(field.texels_per_cell, field.cell) / detail.SIZE
    east, south = _DIPS[landscape]
    bedding = np.array([east, 1, south]) / (texel * detail.SIZE)
    return {
        "eye": ((eye[::2] - field.origin) * per_metre + 0.5 / detail.SIZE) % 1,
        "per_metre": per_metre,
        "bed_at_eye": float(eye @ bedding % 1),
        "bedding": bedding,
        "soil_eye": eye / detail.SOIL_WIDTH % 1280,  # All that is laid by it repeats by then.
        "log2_texel": math.log2(texel),
        "close": close_range(field, lens),
    }


def _road(road: Road, eye: np.ndarray) -> Uniforms:
    if not road.width:
        return {"ROAD": False} | unused("road")
    way, (x, _, z) = np.subtract(road.end, road.start)[::2] + 1e-9, eye - road.start
    east, south = way / np.linalg.norm(way)
    place, size = np.array([x * east + z * south, z * east - x * south]), (math.hypot(*way), road.width / 2)
    return {"ROAD": True, "road": {"eye": place, "along": (east, south), "size": size}}


def _table(frame: Frame, stable_switches: bool) -> Uniforms:
    """Uniforms for the plane under a file's land. Fog that has no bottom would hide it, so it is then left unshaded."""
    scene, field, below = frame.scene, frame.field, frame.lens.eye[1] - frame.field.lowest
    has_air = scene.fog.density or scene.haze.density
    hidden = (has_air and scene.fog.max_opacity == 1 and scene.fog.model == "integrated") or frame.shows_water
    if (
        hidden
        or frame.surroundings
        or scene.fog.end_distance
        or frame.sky
        or below <= 0
        or not frame.sunlit.land.elevation
    ):
        return {
            "TABLE": stable_switches and bool(frame.sunlit.land.elevation),
            "table": {"below": 1, "contact": 0, "shadow": 0},
        }
    shadow = 0.4 * min(max(shadow_angles(scene)[1] / 4, 0), 1)
    return {"TABLE": True, "table": {"below": below, "contact": 0.55 * field.is_whole, "shadow": shadow}}
