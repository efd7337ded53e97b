"""The shade of nearby plants and stones on the ground, as a map from above, for shaders/light/contact_shadow.glsl.

Each thing has a soft pool of shade round its foot, and a small one has an oval shadow too. The map follows the eye in
jumps, and is drawn again only then, or for another sun.
"""

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.passes import Attribute, Draw, Target, Triangles
from fogviewer.render.uniforms import Uniforms, flat, unused
from fogviewer.scene.light import shadow_angles
from fogviewer.settings import compass
from fogviewer.terrain import sowing
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.refining import least_distance
from fogviewer.terrain.shadow import sun_slope
from fogviewer.terrain.sowing import HEIGHT, KIND

_SIDE = 768  # texels
_REACH, _JUMP = sowing.UNDERGROWTH.reach, 8.0  # m
_HALF_WIDTH = _REACH + _JUMP / 2
_TOO_COARSE = 4  # A preview that is stretched so much would hardly show them, and is short of time.
_LONGEST_SHADOW = 5  # times a thing's height
# For each kind of thing, its pool's radius and darkness, and its shadow's. Radii are shares of its height.
# Trees have true shadows instead.
_SHADE = np.array(
    [(0.075, 0.6, 0, 0), (0.075, 0.6, 0, 0), (1.3, 0.2, 0.7, 0.3), (1.1, 0.8, 0.6, 0.7), (2.3, 1, 1.25, 1)]
)
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, -1), (1, 1), (-1, 1)], np.float32)
NO_CONTACT_SHADOWS = {"CONTACT_SHADOWS": False} | unused("contact contact_map")


class ContactShadow:
    def __init__(self, gpu: Gpu) -> None:
        self._gpu, self._target = gpu, Target(gpu, (2, "f1"), depth=True)
        self._drawn_for: object = None
        self._has_pools = False

    def uniforms(self, frame: Frame) -> Uniforms:
        if frame.shown_at >= _TOO_COARSE:
            return NO_CONTACT_SHADOWS
        eye, woods = frame.lens.eye, frame.woods
        if not (woods.thickness or frame.field.crags) or not _is_near_ground(frame):
            self._drawn_for = None
            return NO_CONTACT_SHADOWS
        middle, (azimuth, elevation) = np.round(eye[::2] / _JUMP) * _JUMP, shadow_angles(frame.scene)
        if (wanted := (woods, middle.tolist(), azimuth, elevation)) != self._drawn_for:
            self._drawn_for = None  # Drawing may be cancelled halfway.
            layers = [layer for layer in sowing.layers_of(woods) if layer is not sowing.SWARD]
            things = sowing.within(woods, layers, middle[0], middle[1], _REACH + _JUMP)
            if len(things):
                to_sun = np.array(compass.along(azimuth))
                self._draw(_pools(things, frame.field, to_sun, sun_slope(elevation)), middle, to_sun)
            self._drawn_for, self._has_pools = wanted, len(things) > 0
        if not self._has_pools:
            return NO_CONTACT_SHADOWS
        per_metre = 0.5 / _HALF_WIDTH
        contact = {"eye": 0.5 + per_metre * (eye[::2] - middle), "per_metre": per_metre, "reach": _REACH}
        return flat({"CONTACT_SHADOWS": True, "contact": contact, "contact_map": self._target.textures[0]})

    def _draw(self, pools: np.ndarray, middle: np.ndarray, to_sun: np.ndarray) -> None:
        buffer = self._gpu.buffer((pools - np.pad(middle, (0, 4))).astype(np.float32))
        attributes = {
            "corner": Attribute(self._gpu.buffer(_SQUARE), "2f4", 0, 8),
            "ellipse": Attribute(buffer, "4f4", 0, 24, per_instance=True),
            "pool_darkness": Attribute(buffer, "2f4", 16, 24, per_instance=True),
        }
        squares = Triangles("light/contact_pool.vert", attributes, 2, len(pools), two_sided=True)
        uniforms = flat({"half_width": _HALF_WIDTH, "to_sun": to_sun})
        draw = Draw(("light/contact_pool.frag",), uniforms, squares, blended="added")
        list(self._target.draw((_SIDE, _SIDE), (0, 0, _SIDE, _SIDE), [draw]))


def _is_near_ground(frame: Frame) -> bool:
    """The first test is the quicker."""
    eye = frame.lens.eye
    return eye[1] - frame.ground_under_eye < 2 * _REACH and least_distance(frame.field, eye) < 1.2 * _REACH


def _pools(things: np.ndarray, field: Heightfield, to_sun: np.ndarray, slope: float) -> np.ndarray:
    """Rows of the `ellipse` and the `pool_darkness` of contact_pool.vert. `slope` is that of the sun's beam."""
    feet, height, none = things[:, 0:3:2], things[:, HEIGHT], np.zeros(len(things))
    pool_radius, pool_darkness, shadow_radius, shadow_darkness = _SHADE[things[:, KIND].astype(int)].T
    rise = np.nan_to_num(field.heights_at(*feet.T) - field.heights_at(*(feet - to_sun).T))  # over a metre
    half_length = 0.5 * height / np.maximum(slope - rise, 1 / _LONGEST_SHADOW)
    radius = np.minimum(pool_radius * height, 1.4 * height + 0.6)  # A boulder would darken a whole slope.
    round_feet = np.column_stack([feet, radius, radius, pool_darkness, none])
    radius, centres = shadow_radius * height, feet - half_length[:, None] * to_sun
    shadows = np.column_stack([centres, np.hypot(half_length, radius), radius, none, shadow_darkness])
    return np.vstack([round_feet, shadows[shadow_darkness > 0]])
