"""The deferred pipeline. Surfaces are lit apart from the air, and so are kept for as long as only the fog changes.

    G-buffer -> lighting -> march -> denoise -> composite

The march and the denoising work on the air buffer, which has a size of its own. Smooth fog skips both.
Water's reflection takes the last three steps too, along its own rays, before the picture does.
Lamps add passes of their own, which lamps.py runs.
"""

import math
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np

from fogviewer.render import blocks, camera, form, rooms
from fogviewer.render.contact_shadow import NO_CONTACT_SHADOWS
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.lamp_shadows import LampShadows
from fogviewer.render.lamps import NO_LAMPS, Lamps
from fogviewer.render.layers import Layered, Layers
from fogviewer.render.models import ModelsDrawable
from fogviewer.render.noise import blue_noise
from fogviewer.render.passes import Draw, grown_past_powers_of_two
from fogviewer.render.sampling import Sample, is_poster
from fogviewer.render.uniforms import Uniforms, merged, unused
from fogviewer.settings.camera import Rect

_AIR_REACH = 3  # texels of the air buffer that can change a pixel: one each for its cell, upsampling and denoising
_APRON = 24  # pixels: that many of the widest cells, and a multiple of every cell's sides
_AIR_LAYERS = "air_shading", "air_ranges", "air_layer"
_MIRRORED_LAYERS = "mirrored_albedo", "mirrored_normal", "mirrored_emission"
_NOT_YET_DRAWN = dict.fromkeys(_MIRRORED_LAYERS) | unused(
    "albedo_layer normal_layer emission_layer light_layer terms_layer mirror_layer "
    "fogged_reflection clear_reflection reflection_step measured_layer backdrop_layer air_shading air_ranges air_layer"
)


def is_marched(frame: Frame) -> bool:
    scene = frame.scene
    return scene.has_form or scene.sun.shafts or (scene.fog.lit and rooms.has_shade(frame.models))


def with_apron(frame: Frame, tile: Rect) -> Rect:
    """A tile, widened to the air's cells, reflections and edges that its pixels read, so that tiles join exactly."""
    if is_marched(frame) or frame.lamps or (frame.shows_water and frame.models):
        apron = _APRON
    elif is_poster(frame.size):
        apron = blocks.SIDE
    else:
        return tile
    left, top = (max(start // apron - 1, 0) * apron for start in tile[:2])
    right, bottom = (
        min(start + side + apron, whole) for start, side, whole in zip(tile[:2], tile[2:], frame.size, strict=True)
    )
    return left, top, right - left, bottom - top


class Deferred:
    def __init__(self, gpu: Gpu, models: ModelsDrawable, lamp_shadows: LampShadows) -> None:
        self._models, self._mirrored = models, Layered(gpu, depth=True)
        self._noise = gpu.texture(blue_noise())
        self._gbuffer = Layered(gpu, depth=True)
        self._lighting = Layered(gpu, depth=self._gbuffer)
        self._measured = Layered(gpu, layer=(2, "f4"))
        # The air as it is marched and as it is denoised: for the eye's rays, the reflection's and the backdrop's.
        self._air_buffers = [(Layered(gpu), Layered(gpu)) for _ in range(3)]
        self._bare_sky, self._backdrop = Layered(gpu), Layered(gpu)
        self._reflected_surfaces, self._reflection = Layered(gpu, depth=True), Layered(gpu)
        self._lamps = Lamps(gpu, lamp_shadows, self._gbuffer)

    def gbuffer(self, frame: Frame, surfaces: Iterable[Draw]) -> Layers:
        names = ("albedo_layer", "normal_layer", "emission_layer")[: 3 if frame.models else 2]
        return self._gbuffer.kept(names, frame.tile_size, camera.viewport(frame), surfaces, frame.blocks)

    def before_composite(self, frame: Frame, sample: Sample, uniforms: Uniforms, surfaces: Iterable[Draw]) -> Layers:
        """Draws all but the last pass, and gives that one's uniforms."""
        uniforms = merged(uniforms, _NOT_YET_DRAWN, NO_LAMPS, self._air_uniforms(frame, sample))
        uniforms |= yield from self.gbuffer(frame, surfaces)
        lighting = [
            Draw(("passes/lighting.frag",), uniforms | {"SKY": sky}, where="empty" if sky else "drawn")
            for sky in (False, True)
        ]
        names = ("light_layer", "terms_layer")[: 1 + frame.scene.fog.lit]
        uniforms |= yield from self._lighting.kept(
            names, frame.tile_size, camera.viewport(frame), lighting, frame.blocks
        )
        if frame.shows_water:
            uniforms |= yield from self._reflect(frame, sample, uniforms)
        else:
            for unneeded in (self._mirrored, self._reflected_surfaces, self._reflection, *self._air_buffers[1]):
                unneeded.release()
        if frame.scene.fog.end_distance and is_marched(frame):
            uniforms |= yield from self._behind_all(frame, sample, uniforms, names)
        else:
            for unneeded in (self._bare_sky, self._backdrop, *self._air_buffers[2]):
                unneeded.release()
        uniforms |= yield from self._air(frame, sample, uniforms, 0)
        if frame.lamps:
            uniforms |= yield from self._lamps.draw(frame, sample, uniforms, _air_size(frame, sample))
        else:
            self._lamps.release()
        return uniforms | {"LAMPS": bool(frame.lamps)}

    def measure(self, frame: Frame, uniforms: Uniforms) -> Layers:
        """Each pixel's exact optical depth, for all the samples of a refined picture to share."""
        draw = Draw(("passes/exact_depth.frag",), uniforms, effort=form.effort(frame.scene, "EXACT"))
        layer = yield from self._measured.kept(("measured_layer",), frame.tile_size, camera.viewport(frame), [draw])
        return {**layer, "is_measured": True}

    def composite(self, frame: Frame, uniforms: Uniforms) -> Iterator[Draw]:
        rows, joining, effort = range(frame.tile_size[1]), ("passes/composite.frag",), 1 + frame.scene.fog.lit
        if frame.scene.has_form and not (frame.scene.sun.shafts or uniforms["ROOMS"]):
            smooth = {**uniforms, **form.SMOOTH, "MARCHED": False, "MEASURED": False}
            yield Draw(joining, smooth, rows=rows[: (first := _rows_clear_of_form(frame))], effort=effort)
            rows = rows[first:]
        yield Draw(joining, uniforms, rows=rows, effort=effort)

    def _behind_all(self, frame: Frame, sample: Sample, uniforms: Uniforms, names: tuple[str, ...]) -> Layers:
        """The picture with nothing in it but the air, for things to fade into."""
        size, viewport, bare = (
            frame.tile_size,
            camera.viewport(frame),
            Draw(("passes/lighting.frag",), {**uniforms, "SKY": True}),
        )
        own = {**uniforms, **(yield from self._bare_sky.kept(names, size, viewport, [bare]))}
        own |= yield from self._air(frame, sample, own, 0, buffers=2)
        alone = own | dict.fromkeys(("DIRECT", "WATER", "END"), False)
        return (yield from self._backdrop.kept(("backdrop_layer",), size, viewport, self.composite(frame, alone)))

    def _reflect(self, frame: Frame, sample: Sample, uniforms: Uniforms) -> Layers:
        # Ripples are wide and low on the screen, so it needs a ray in each row, and few across.
        step = 3 if sample.air_step[0] > 5 else 1  # Only a preview has so few rays.
        sample = sample._replace(air_step=(8, 1) if 1 < sample.air_step[0] < 4 else sample.air_step)
        uniforms = {**uniforms, **self._air_uniforms(frame, sample), "reflection_step": step}
        size, viewport, water_from = frame.tile_size, camera.viewport(frame), frame.horizon_row(-2)
        # The air buffer reads a little way above the water.
        rows = range(frame.horizon_row(-2 - math.ceil((_AIR_REACH + 2) * sample.air_step[1])), size[1])
        names = ("light_layer", "mirror_layer", "terms_layer", "albedo_layer")[: 4 if frame.scene.fog.lit else 2]
        reflecting = partial(Draw, ("passes/reflection.frag",), where="nearer", rows=rows)
        uniforms |= NO_CONTACT_SHADOWS
        tracing = [reflecting(uniforms | {"OF_MODELS": False, "SURROUNDED": False}, effort=8)]
        if frame.models:
            upside_down = self._models.mirrored(frame, uniforms)
            models = yield from self._mirrored.kept(_MIRRORED_LAYERS, size, viewport, upside_down)
            tracing.append(reflecting({**uniforms, **models, "OF_MODELS": True, "SURROUNDED": False}))
        own = {
            **uniforms,
            "REFLECTED": True,
            **(yield from self._reflected_surfaces.kept(names, size, viewport, tracing)),
        }
        own |= yield from self._air(
            frame, sample, own, max(int(water_from / sample.air_step[1]) - _AIR_REACH, 0), buffers=1
        )
        fogging = Draw(("passes/composite.frag",), own | {"DIRECT": False}, rows=range(water_from, size[1]), effort=2)
        names, columns = ("fogged_reflection", "clear_reflection"), math.ceil(size[0] / step)
        layers = yield from self._reflection.kept(names, (columns, size[1]), viewport, [fogging])
        return {**layers, "reflection_step": step}

    def _air(self, frame: Frame, sample: Sample, uniforms: Uniforms, first_row: int, buffers: int = 0) -> Layers:
        """The air buffer, from one of its rows down."""
        if not is_marched(frame):
            return {}
        scene, size = frame.scene, _air_size(frame, sample)
        names, viewport = _AIR_LAYERS[: 1 + scene.has_form * (1 + scene.fog.lit)], (0, 0, *size)
        rows, marching = range(first_row, size[1]), ("passes/march.frag",)
        draws = [Draw(marching, uniforms, rows=rows, effort=form.effort(scene, "JITTERED"))]
        if scene.has_form and not uniforms["REFLECTED"]:
            skipped = max(int(_rows_clear_of_form(frame) / sample.air_step[1]) - 1, 0)
            draws = [
                Draw(
                    marching,
                    {**uniforms, "CLEAR_OF_FORM": True},
                    rows=rows[:skipped],
                    effort=8 if scene.sun.shafts else 1,
                ),
                Draw(marching, uniforms, rows=rows[skipped:], effort=draws[0].effort),
            ]
        marched, denoised = self._air_buffers[buffers]
        layers = yield from marched.kept(names, size, viewport, draws)
        if not sample.denoising:
            return layers
        denoising = Draw(("passes/denoise.frag",), {**uniforms, **layers}, rows=rows, effort=2)
        return (yield from denoised.kept(names, size, viewport, [denoising]))

    def _air_uniforms(self, frame: Frame, sample: Sample) -> Uniforms:
        return {
            "MARCHED": is_marched(frame),
            "MEASURED": False,
            "REFLECTED": False,
            "CLEAR_OF_FORM": False,
            "is_measured": False,
            "air_last": tuple(
                math.ceil(side / step) - 1 for side, step in zip(frame.tile_size, sample.air_step, strict=True)
            ),
            "air_step": sample.air_step,
            "air_offset": sample.air_offset,
            "range_strictness": sample.range_strictness,
            "neighbour_weight": sample.denoising,
            "interleaved": sample.denoising > 0.6,
            "blue_noise": self._noise,
            "noise_corner": tuple(np.floor_divide(frame.tile[:2], sample.air_step).astype(int).tolist()),
        }


def _air_size(frame: Frame, sample: Sample) -> tuple[int, int]:
    sides = (math.ceil(side / step) for side, step in zip(frame.tile_size, sample.air_step, strict=True))
    return grown_past_powers_of_two(*sides)


def _rows_clear_of_form(frame: Frame) -> int:
    """From the top. Rays that rise from above all the form meet none of it."""
    return frame.horizon_row(-2) if form.is_below_eye(frame.scene, frame.field) else 0
