"""A model file's triangles, in its own coordinates."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from fogviewer.models.lights import Light, glows_of
from fogviewer.models.part import NORMAL, POSITION, Part
from fogviewer.models.rooms import Rooms, rooms_of

_TALLEST = 300  # m; a level that is taller than this is more likely in centimetres
_SAMPLED = 50_000  # vertices or triangles that stand for all of them
_Y_UP_FROM_Z_UP = np.array([(1, 0, 0), (0, 0, -1), (0, 1, 0)], np.float32)  # for row vectors


@dataclass(frozen=True, eq=False)
class Mesh:
    parts: tuple[Part, ...]
    origin: np.ndarray  # near the vertices, so that float32 holds them well
    files: tuple[Path, ...]  # that it was read from
    fingerprint: str | None
    notes: tuple[str, ...]  # sentences on what is wrong with it, or was decided for it
    left_out: tuple[str, ...]  # the features that it has and that are not drawn
    lights: tuple[Light, ...] = ()

    @property
    def triangles(self) -> int:
        return sum(len(part.faces) for part in self.parts)

    @cached_property
    def scenery(self) -> tuple[Part, ...]:
        """Its parts, less any sky round it."""
        return tuple(part for part in self.parts if not part.material.sky)

    @cached_property
    def bounds(self) -> np.ndarray:
        """The lowest corner and the highest of its scenery."""
        return self._box(self.scenery)

    @cached_property
    def bounds_with_sky(self) -> np.ndarray:
        return self._box(self.parts) if self.scenery != self.parts else self.bounds

    @cached_property
    def core(self) -> np.ndarray:
        """The bounds of what a first view should show: all but a vast ground plane, or a stray piece far off."""
        step = sum(len(part.vertices) for part in self.scenery) // _SAMPLED + 1
        points, box = np.concatenate([part.positions[::step] for part in self.scenery]), self.bounds - self.origin
        low, high = np.percentile(points, (10, 90), axis=0)
        for axis in np.flatnonzero(np.ptp(box, axis=0) > 3 * (high - low).max()).tolist():
            box[:, axis] = self._unbroken_stretch(axis, box[:, axis], (low[axis], high[axis]))
        (wide, tall, deep), from_middle = np.ptp(box, axis=0), np.abs(points - box.mean(axis=0))
        if min(wide, deep) > max(20 * tall, 0.25 * max(wide, deep)):  # It may be a plane with a level in its middle.
            rim = points[(from_middle[:, 0] > 0.4 * wide) | (from_middle[:, 2] > 0.4 * deep), 1]
            ground = np.median(rim) if len(rim) else box[0, 1]
            raised = points[np.abs(points[:, 1] - ground) > 0.05 * tall][:, ::2]
            if len(raised) and np.ptp(raised, axis=0).max() < min(wide, deep) / 3:
                box[:, ::2] = raised.min(axis=0), raised.max(axis=0)
        return self.origin + box

    @cached_property
    def areas(self) -> tuple[np.ndarray, np.ndarray]:
        """For a sample of its triangles: each one's normal times twice its area, and whether it shows from behind."""
        step = self.triangles // _SAMPLED + 1
        corners = [part.positions[part.faces[::step]].astype(float) for part in self.scenery]
        first, second, third = np.concatenate(corners).transpose(1, 0, 2)
        two_sided = np.repeat([part.material.two_sided for part in self.scenery], list(map(len, corners)))
        return np.cross(second - first, third - first), two_sided

    @cached_property
    def seems_z_up(self) -> bool:
        """Whether it looks like ground that stands on its edge: a wide, tall sheet with some relief toward +Z."""
        (wide, tall, deep), areas = np.ptp(self.bounds, axis=0), self.areas[0]
        if not (len(areas) > 30 and tall > 15 and 0.002 * tall < deep < 0.6 * min(wide, tall)):
            return False
        faces_z = areas[:, 2].sum() > 0.3 * np.linalg.norm(areas, axis=1).sum()
        return bool(faces_z or (min(wide, tall) > 100 and deep < 0.25 * min(wide, tall)))

    def seems_in_centimetres(self, scale: float) -> bool:
        return scale == 1 and np.ptp(self.core[:, 1]) > _TALLEST and not self.seems_z_up

    @cached_property
    def turned_from_z_up(self) -> "Mesh":
        parts = tuple(replace(part, vertices=part.vertices.copy()) for part in self.parts)
        for part in parts:
            for columns in (POSITION, NORMAL):
                part.vertices[:, columns] = part.vertices[:, columns] @ _Y_UP_FROM_Z_UP
        lights = tuple(
            one._replace(position=one.position @ _Y_UP_FROM_Z_UP, direction=one.direction @ _Y_UP_FROM_Z_UP)
            for one in self.lights
        )
        return replace(self, parts=parts, origin=self.origin @ _Y_UP_FROM_Z_UP, lights=lights)

    @cached_property
    def glows(self) -> tuple[Light, ...]:
        return glows_of(self.scenery, self.origin)

    @cached_property
    def rooms(self) -> Rooms:
        def corners(parts: list[Part]) -> np.ndarray:
            return np.concatenate([np.empty((0, 3, 3), np.float32), *(part.positions[part.faces] for part in parts)])

        opaque, glass = (
            [part for part in self.parts if part.material.solid and part.material.blended == blended]
            for blended in (False, True)
        )
        one_sided = np.repeat(
            [not part.material.two_sided for part in opaque], np.array([len(part.faces) for part in opaque], int)
        )
        return rooms_of(corners(opaque), one_sided, corners(glass), self._built_up - self.origin)

    @property
    def _built_up(self) -> np.ndarray:
        """Its core, less any wide ground round all that rises above that ground's rim."""
        box = self.core.copy()
        if min((sides := np.ptp(box, axis=0))[::2]) < 10 * sides[1]:
            return box
        points = self.origin + np.concatenate([part.positions for part in self.scenery])
        rim = points[(np.abs(points - box.mean(axis=0)) > 0.49 * sides)[:, ::2].any(axis=1), 1]
        raised = points[points[:, 1] > rim.max(initial=box[0, 1]) + 0.02 * sides[1]][:, ::2]
        if rim.max(initial=-np.inf) < box[0, 1] + 0.5 * sides[1] and len(raised):
            box[:, ::2] = np.clip([raised.min(axis=0), raised.max(axis=0)], *box[:, ::2])
        return box

    def floors(self, x: float, z: float) -> np.ndarray:
        """The heights at which a plumb line crosses it."""
        (corners, (west, north, east, south)), place = self._solid, np.array([x, 0, z]) - self.origin
        x, _, z = place.tolist()
        near = corners[(west <= x) & (x <= east) & (north <= z) & (z <= south)] - place
        second, third = np.roll(near, 1, axis=1), np.roll(near, 2, axis=1)
        areas = second[..., 0] * third[..., 2] - second[..., 2] * third[..., 0]  # opposite each corner
        inside = ((areas >= 0).all(axis=1) | (areas <= 0).all(axis=1)) & (np.abs(areas.sum(axis=1)) > 1e-12)
        return (areas * near[..., 1])[inside].sum(axis=1) / areas[inside].sum(axis=1)

    @cached_property
    def _solid(self) -> tuple[np.ndarray, np.ndarray]:
        """The corners of what can be stood on, and each triangle's west, north, east and south."""
        solid = [part.positions[part.faces] for part in self.parts if part.material.solid]
        corners = np.concatenate([np.empty((0, 3, 3), np.float32), *solid])
        return corners, np.vstack([corners[..., ::2].min(axis=1).T, corners[..., ::2].max(axis=1).T]).copy("C")

    def _box(self, parts: tuple[Part, ...]) -> np.ndarray:
        ends = [[end(part.positions, axis=0) for part in parts] for end in (np.min, np.max)]
        return self.origin + np.array([np.min(ends[0], axis=0), np.max(ends[1], axis=0)])

    def _unbroken_stretch(self, axis: int, whole: np.ndarray, most: tuple[float, float]) -> tuple[float, float]:
        """Along an axis, as far either way from most of its vertices as its triangles go on with no wide gap."""
        spans = np.concatenate([part.positions[:, axis][part.faces] for part in self.scenery])
        order = spans.min(axis=1).argsort()
        starts, ends = spans.min(axis=1)[order], np.maximum.accumulate(spans.max(axis=1)[order])
        gaps = np.flatnonzero(starts[1:] - ends[:-1] > 0.4 * np.ptp(whole))
        after, before = starts[gaps + 1], ends[gaps]
        return after[before < most[0]].max(initial=whole[0]), before[after > most[1]].min(initial=whole[1])
