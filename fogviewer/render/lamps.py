"""The lamps' passes, which the deferred pipeline runs after the daylight's.

    shadows, measure -> surfaces, bulbs
                     -> rays, far field -> glow with grain -> denoise -> glow without

Each lamp is a rectangle that is added to a target, so the light of two is the sum of each one's.
"""

import math
from collections.abc import Generator, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import moderngl
import numpy as np

from fogviewer.render import form, lamp_table
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.lamp_shadows import LampShadows, Shadow
from fogviewer.render.layers import Layered, Layers
from fogviewer.render.passes import Attribute, Draw, Triangles
from fogviewer.render.quirks import quirks_of
from fogviewer.render.sampling import Sample
from fogviewer.render.uniforms import Uniforms, flat, merged, unused
from fogviewer.scene import Scene
from fogviewer.scene.lamps import Shining, daylight_gain
from fogviewer.settings.camera import Size
from fogviewer.settings.parameters import Point

_FAR_FIELD = 27, 19  # texels, over the whole picture
# The least glow and the least light on a surface that are drawn, in a still and in a preview. 3e-4 is one level.
_FAINTEST, _FAINTEST_IN_A_PREVIEW = (6e-5, 3e-4), (2e-3, 1e-2)
_LEAST_DENOISING = 0.5  # The glow takes few steps, and is smooth.
_WIDEST_PIXEL = 0.002  # radians. A tiny picture is no reason to blur a lamp.
NO_LAMPS = {"LAMPS": False} | unused("lamplight_layer thickened bulb_layer glow_layer glow_mean_path")
_NOT_YET_DRAWN = unused("glow_rays glow_shallow glow_deep")


class _Lit(NamedTuple):
    inputs: object
    density: float  # 1/m at the eye
    layer: Uniforms


class Lamps:
    def __init__(self, gpu: Gpu, shadows: LampShadows, gbuffer: Layered) -> None:
        self._gpu, self._shadows = gpu, shadows
        self._lamplight = Layered(gpu, depth=gbuffer)
        self._sightings, self._bulbs, self._rays, self._far_field, self._grainy_glow, self._glow = self._layers = [
            Layered(gpu) for _ in range(6)
        ]
        self._table = lru_cache(1)(self._new_table)
        self._lit: _Lit | None = None

    def release(self) -> None:
        if self._table.cache_info().currsize:
            self._table.cache_clear()
            self._lit = None
            self._shadows.release()
            for one in (self._lamplight, *self._layers):
                one.release()

    def draw(self, frame: Frame, sample: Sample, uniforms: Uniforms, air_size: Size) -> Layers:
        """Gives the layers that the composite adds."""
        scene, shadows = frame.scene, (yield from self._shadows.update(frame))
        lamps = tuple(sorted(frame.lamps, key=lambda lamp: lamp not in shadows))
        own = {
            "lamp_table": self._table(lamps, tuple(shadows.items()), scene.camera.position, daylight_gain(scene)),
            "lamp_count": len(lamps),
        }
        uniforms = {**uniforms, **merged(_NOT_YET_DRAWN, own, self._shadows.uniforms, _uniforms(frame, sample))}
        uniforms["HAZE"] = scene.haze.density > 0  # Even in the window, since every step of every lamp pays for it.
        exact = form.uniforms(self._gpu, scene, frame.field, "EXACT", frame.loop)
        measuring = Draw(("lamps/measure.frag",), {**uniforms, **exact, "SHAFTS": False}, rows=range(1))
        uniforms |= yield from _kept(self._sightings, ("lamp_air", "lamp_reach"), (lamp_table.COLUMNS, 3), [measuring])

        shadowed = sum(lamp in shadows for lamp in lamps)  # Two that are alike share their maps.
        groups = {True: range(shadowed), False: range(shadowed, len(lamps))}
        size, on_pixels = frame.tile_size, {**uniforms, **_view(frame, sample, frame.tile_size, 1)}
        layers = yield from self._light_surfaces(frame, sample, on_pixels, groups)
        bulbs = self._rects("lamps/bulb.frag", "BULB", on_pixels, {False: range(len(lamps))})
        layers |= yield from _kept(self._bulbs, ("bulb_layer",), size, [_CLEAR, *bulbs])
        quirks = quirks_of(scene)
        groups = groups if quirks.has_shadows else {False: range(len(lamps) * quirks.lamps_glow)}
        layers |= yield from self._draw_glow(frame, sample, uniforms, air_size, groups)
        return layers

    def _light_surfaces(
        self, frame: Frame, sample: Sample, uniforms: Uniforms, groups: dict[bool, range]
    ) -> Generator[None, None, dict[str, object]]:
        """The fog changes this light little, so a preview keeps it for as long as it keeps the surfaces."""
        inputs, density = (uniforms["normal_layer"].extra, uniforms["lamp_table"].extra), _density_at_eye(frame.scene)
        if not (sample.is_quick and self._lit and self._lit.inputs == inputs):
            draws, self._lit = [_CLEAR, *self._rects("lamps/surfaces.frag", "ON_SURFACES", uniforms, groups, 2)], None
            layer = yield from _kept(self._lamplight, ("lamplight_layer",), frame.tile_size, draws)
            self._lit = _Lit(inputs, density, layer)
        return {**self._lit.layer, "thickened": density - self._lit.density}

    def _draw_glow(
        self, frame: Frame, sample: Sample, uniforms: Uniforms, size: Size, groups: dict[bool, range]
    ) -> Layers:
        names = ("glow_rays", "glow_shallow", "glow_deep")[: 3 if frame.scene.has_form else 1]
        choosing = Draw(("lamps/rays.frag",), uniforms, effort=form.effort(frame.scene, "JITTERED"))
        view = _view(frame, sample, np.multiply(size, sample.air_step), 2 * max(sample.air_step))
        uniforms = {**uniforms, **view, **(yield from _kept(self._rays, names, size, [choosing]))}
        far = {**uniforms, "TILED": False, "lamp_view.margin": 1e6}
        halos = self._rects("lamps/glow.frag", "FAR_FIELD", far, {False: range(sum(map(len, groups.values())))})
        uniforms |= yield from _kept(self._far_field, ("far_field",), _FAR_FIELD, [_CLEAR, *halos])
        effort = sample.lamp_steps * (4 if frame.scene.has_form else 1)

        def glows(groups: dict[bool, range]) -> Iterator[Draw]:
            for part in ("IN_FOG", "MIRRORED")[: 1 + frame.shows_water]:
                yield from self._rects("lamps/glow.frag", part, uniforms, groups, effort)

        grainy = {shadowed: lamps for shadowed, lamps in groups.items() if shadowed or frame.scene.has_form}
        draws = [Draw(("lamps/begin_glow.frag",), uniforms)]
        if sample.denoising and any(grainy.values()):  # The others are added afterwards, and so stay sharp.
            layer = yield from _kept(self._grainy_glow, ("glow_layer",), size, [*draws, *glows(grainy)])
            blur = {"neighbour_weight": max(sample.denoising, _LEAST_DENOISING)}
            draws = [Draw(("lamps/denoise.frag",), {**uniforms, **layer, **blur}, effort=2)]
            groups = {shadowed: lamps for shadowed, lamps in groups.items() if shadowed not in grainy}
        draws += glows(groups)
        layer = yield from _kept(self._glow, ("glow_layer",), size, draws)
        return {**layer, "glow_mean_path": uniforms["glow_mean_path"]}

    def _rects(
        self, fragment: str, part: str, uniforms: Uniforms, groups: dict[bool, range], effort: int = 1
    ) -> Iterator[Draw]:
        """`groups` has the lamps with shadows, and those without. `effort` is for each lamp."""
        for shadowed, lamps in groups.items():
            if lamps:
                yield Draw(
                    (fragment,),
                    {**uniforms, "LAMP_PART": part, "LAMP_SHADOWS": shadowed, "first_lamp": lamps.start},
                    Triangles("lamps/rect.vert", {"corner": self._corners}, 2, len(lamps), two_sided=True),
                    where="drawn" if part == "ON_SURFACES" else "everywhere",
                    blended="added",
                    effort=effort * min(len(lamps), 16) if effort > 1 else 1,
                )

    @cached_property
    def _corners(self) -> Attribute:
        return Attribute(self._gpu.buffer(np.array([0, 0, 1, 0, 1, 1, 0, 0, 1, 1, 0, 1], np.float32)), "2f4", 0, 8)

    def _new_table(
        self, lamps: tuple[Shining, ...], shadows: tuple[tuple[Shining, Shadow], ...], eye: Point, gain: float
    ) -> moderngl.Texture:
        return self._gpu.texture(lamp_table.table(lamps, dict(shadows), np.array(eye), gain))


_CLEAR = Draw(("passes/clear.frag",), {})


def _kept(layered: Layered, names: tuple[str, ...], size: Size, draws: list[Draw]) -> Layers:
    return layered.kept(names, size, (0, 0, *size), draws)


def _density_at_eye(scene: Scene) -> float:
    """As if the fog were smooth, and no thicker below its base."""
    height = scene.terrain.elevation(scene.camera.position[1])
    return sum(
        one.density * math.exp(-one.falloff * max(height - one.base_height, 0)) for one in (scene.fog, scene.haze)
    )


def _uniforms(frame: Frame, sample: Sample) -> Uniforms:
    pixel, is_single = 1 / frame.lens.focal_length, sample.of == 1
    shown_pixel = min(pixel / frame.shown_at, _WIDEST_PIXEL)
    cell = max(sample.air_step) * (pixel if sample.is_quick else shown_pixel)
    bulb_core = (2.2 if is_single or sample.is_quick else 1.5) * pixel / frame.shown_at**0.6
    return {
        "GLOSS": frame.shows_water or frame.scene.road.width > 0,
        "horizon_row": min(max(frame.lens.horizon_row, -1e6), 1e6),
        "lamp_anisotropy": frame.scene.fog.anisotropy,
        "log_anisotropy": math.log(max(frame.scene.fog.anisotropy, 1e-6)),
        "faintest": _FAINTEST_IN_A_PREVIEW if sample.is_quick else _FAINTEST,
        "far_depths": (1.5, 2.5) if sample.is_quick else (3, 4.5),
        "glow_steps": (2 if sample.is_quick else 4 if is_single else 1, sample.lamp_steps),
        "even_jitter": 0.5 if sample.is_quick else sample.phase + 0.5 / sample.of,
        "glow_mean_path": (0.4 if sample.is_quick else 2) / max(_density_at_eye(frame.scene), 1e-7),
        "glow_blur": (0.4 if is_single or sample.is_quick else 0.2) * cell,
        "far_field_cell": tuple(side / (texels - 1) for side, texels in zip(frame.size, _FAR_FIELD, strict=True)),
        "bulb_blur": (bulb_core, 3 * bulb_core),
        "brightest_bulb": 6 / 2**frame.scene.render.exposure if frame.shown_at > 1 else 1e30,
    }


def _view(frame: Frame, sample: Sample, size: Size | np.ndarray, margin: float) -> Uniforms:
    lens = frame.lens
    view = {
        "axes": np.array([lens.right, -lens.up, lens.forward]).T,
        "focal": lens.focal_length,
        "centre": np.divide(frame.size, 2) - sample.jitter - frame.tile[:2],
        "size": np.array(size, float),
        "margin": margin,
    }
    return flat({"lamp_view": view})
