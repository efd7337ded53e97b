"""The uniforms of shaders/light/rooms.glsl."""

from functools import lru_cache

import numpy as np

from fogviewer.models.placed import Placed
from fogviewer.models.rooms import Rooms
from fogviewer.render.gpu import Gpu
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.scene import Scene

MAX_ROOFED = 8  # models; the largest count
NO_ROOMS = dict.fromkeys(("ROOMS", "INDOORS", "MANY_GRIDS"), False) | unused("rooms room_table room_nodes room_walls")


def has_shade(models: tuple[Placed, ...]) -> bool:
    return any(one.mesh.rooms.has_shade for one in models)


def uniforms(gpu: Gpu, scene: Scene, models: tuple[Placed, ...]) -> Uniforms:
    models = tuple(one for one in models if scene.clears_rooms or one.mesh.rooms.has_shade)
    textures = gpu.shared(_Textures)
    if not models:
        return NO_ROOMS
    (box, rows, samplers), eye = textures.placed(models), np.array(scene.camera.position)
    # A roof keeps the fog off all that is under it, however far down.
    low, high = box[0] - eye - (0, 1e6 * scene.clears_rooms, 0), box[1] - eye
    first = {"corner": rows[0, 0], "last": rows[0, 1], "east": rows[0, 2, :2]}
    rooms = {"first": first, "count": len(rows), "eye": eye - box[0], "low": low, "high": high}
    rooms |= {"cell": float(rows[:, 0, 3].min()), "indoors": scene.fog.indoors}
    switches = {"ROOMS": has_shade(models), "INDOORS": scene.clears_rooms, "MANY_GRIDS": len(rows) > 1}
    return flat({**switches, "rooms": rooms, **samplers})


class _Textures:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu = gpu
        self.placed, self._grids = lru_cache(1)(self._placed), lru_cache(1)(self._side_by_side)

    def _placed(self, models: tuple[Placed, ...]) -> tuple[np.ndarray, np.ndarray, Uniforms]:
        """The world's box round the grids, their table, and their textures."""
        boxes = {one: one.in_world(one.mesh.origin + one.mesh.rooms.box) for one in models}
        kept = sorted(boxes, key=lambda one: -np.ptp(boxes[one], axis=0).prod())[:MAX_ROOFED]
        box = np.array([np.min([boxes[one][0] for one in kept], 0), np.max([boxes[one][1] for one in kept], 0)])
        grids, rows = tuple(sorted({one.mesh.rooms for one in kept}, key=id)), []
        for one in kept:
            grid = one.mesh.rooms
            corner = (one.mesh.origin + grid.corner) @ one.axes + one.position - box[0]
            column = sum(len(other.sky) for other in grids[: grids.index(grid)])
            last, east = np.subtract(grid.sky.shape, 1), one.model.axes[0, ::2]
            rows.append([(*corner, grid.cell * one.model.scale), (*last, column), (*east, 0, 0)])
        table = self._gpu.texture(np.pad(np.array(rows, np.float32), ((0, MAX_ROOFED + 1 - len(rows)), (0, 0), (0, 0))))
        return box, np.array(rows), {"room_table": table, **self._grids(grids)}

    def _side_by_side(self, grids: tuple[Rooms, ...]) -> Uniforms:
        """Each grid's layers follow one another down the textures."""
        rows = max(grid.sky[0].size for grid in grids)

        def laid_out(layers: list[np.ndarray]) -> np.ndarray:
            flattened = (one.reshape(len(one), -1, 4).transpose(1, 0, 2) for one in layers)
            return np.hstack([np.pad(one, ((0, rows - len(one)), (0, 0), (0, 0))) for one in flattened])

        nodes, walls = [], []
        for grid in grids:
            own = (np.stack([grid.sky, grid.roofed], axis=-1) * 65535 + 0.5).astype(np.uint16)
            nodes.append(np.concatenate([own, np.roll(own, -1, axis=1)], axis=-1))
            shares = np.nan_to_num((grid.walls * 255 + 0.5).clip(1, 255)).astype(np.uint8)
            walls.append(np.pad(shares, ((0, 0), (0, 0), (0, 0), (0, 1))))
        return {"room_nodes": self._gpu.texture(laid_out(nodes)), "room_walls": self._gpu.texture(laid_out(walls))}
