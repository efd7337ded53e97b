"""Drawing a frame, for the window, the command line and the tests alike."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

import moderngl
import numpy as np

from fogviewer.render import air, camera, form, ground, rooms, sampling, surroundings, views
from fogviewer.render.blocks import Blocks
from fogviewer.render.canopy import CanopyDrawable
from fogviewer.render.deferred import Deferred, is_marched
from fogviewer.render.drawable import Bounds, Drawable
from fogviewer.render.figures import FiguresDrawable
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.lamp_shadows import LampShadows
from fogviewer.render.light import Light
from fogviewer.render.models import ModelsDrawable
from fogviewer.render.near_shadow import NearShadow
from fogviewer.render.passes import BYTES, FLOATS, Draw, Steps, Target
from fogviewer.render.posts import PostsDrawable
from fogviewer.render.quirks import quirks_of
from fogviewer.render.sampling import MarchQuality, Sample
from fogviewer.render.temporal import Temporal
from fogviewer.render.terrain import TerrainDrawable
from fogviewer.render.trees import TreesDrawable
from fogviewer.render.uniforms import Uniforms, merged, unused
from fogviewer.render.water import WaterDrawable

_Result = TypeVar("_Result")
_CENTRE = Sample()
_MEASURED_FROM = 8  # samples. With fewer, measuring fog with form would take most of the time.


class Renderer:
    """Its methods draw in steps, as generators, so that the window can attend to input between any two."""

    def __init__(self, gpu: Gpu, for_window: bool = False) -> None:
        models, trees = ModelsDrawable(gpu), TreesDrawable(gpu)
        self.gpu, self.light, self.terrain = gpu, Light(gpu, NearShadow(gpu, models, trees)), TerrainDrawable(gpu)
        self.drawables: list[Drawable] = [
            self.terrain,
            models,
            trees,
            CanopyDrawable(gpu),
            FiguresDrawable(gpu),
            PostsDrawable(gpu),
            WaterDrawable(),
        ]
        self._palette = gpu.texture(views.palette()[None])
        self._deferred = Deferred(gpu, models, LampShadows(gpu, models, trees))
        self._distance = Target(gpu, (1, "f4"), depth=True)
        self._sample = Target(gpu, FLOATS, depth=True)
        self._mean = Target(gpu, FLOATS)
        self._result = self._sample
        self._temporal = Temporal(gpu)
        # Packing bytes by hand is quicker than llvmpipe's own conversion, but only RGBA can be stretched smoothly.
        self._for_window, self._packed = for_window, not for_window
        self._picture = Target(gpu, (1, "u4") if self._packed else BYTES, depth=True, on_show=for_window)
        self._developed = self._picture
        # The tools' own, one for each size, since they may ask between the steps of a picture.
        self._asked = lru_cache(2)(lambda _: Target(gpu, (1, "f4"), depth=True))
        self._read = lru_cache(2)(lambda target, _version: target.read()[..., 0])

    @property
    def picture(self) -> moderngl.Texture | None:
        """What was last developed."""
        return next(iter(self._developed.textures), None)

    def steps(self, frame: Frame, samples: int, adaptive: bool = False) -> Generator[int, None, None]:
        """Draws light, or a view's numbers. It yields how many samples are done.

        If it is `adaptive`, only the air and the surfaces that show sharp edges get every sample.
        """
        if frame.view not in views.LIT_VIEWS:
            yield from _counted(self._data_view(frame, "EXACT"), 0)
            yield samples
            return
        frame = frame.as_color()
        measures = (
            frame.scene.has_form and (samples == 1 or samples >= _MEASURED_FROM) and not quirks_of(frame.scene).steps
        )
        still = sampling.of_still(frame.scene, frame.size, samples)
        yield from self._averaged(frame, sampling.in_rounds(still) if adaptive else still, measures, adaptive=adaptive)

    def picture_steps(self, frame: Frame, samples: int) -> Generator[int, None, None]:
        """`steps`, then `develop`. A single sample skips the exact depth, and is developed as it is drawn."""
        if samples == 1 and frame.view in views.LIT_VIEWS:
            (sample,) = sampling.of_still(frame.scene, frame.size, 1)
            yield from _counted(self._shade(frame.as_color(), sample, self._picture), 0)
        else:
            # Only with a power of two is the first quarter evenly spread. Lamps need the whole of the depth buffer.
            has_spare = samples >= sampling.REFINED_SAMPLES and samples.bit_count() == 1
            yield from self.steps(frame, samples, sampling.is_poster(frame.size) and has_spare and not frame.lamps)
            self.develop(frame)

    def preview(self, frame: Frame, samples: list[Sample], contour: float | None = None, keep: bool = False) -> None:
        """A quick picture, all at once. With `keep`, its surfaces are kept for the next, whatever the pipeline."""
        if frame.view not in views.LIT_VIEWS:
            _finish(self._data_view(frame, "JITTERED"))
        elif len(samples) == 1 and contour is None:
            _finish(self._shade(frame.as_color(), samples[0], self._picture, keep))
            self._developed = self._picture
            self._temporal.forget()
            return
        else:
            _finish(self._averaged(frame.as_color(), samples, measures=False, keep=keep))
        self.develop(frame, contour)

    def preview_with_history(self, frame: Frame, small: Frame, sample: Sample) -> None:
        """A quick picture from one sample of a smaller frame, and from those before it if only the eye moved."""
        _finish(self._shade(small, sample, self._sample))
        self._result = self._sample
        uniforms = {**camera.uniforms(frame, _CENTRE, [Bounds(1, 1)]), **views.uniforms(frame)}
        uniforms |= {"LIT": frame.scene.fog.lit, "PACKED": self._packed}
        self._developed = _finish(self._temporal.resolve(frame, uniforms, self._sample.textures[0], sample))

    def develop(self, frame: Frame, contour: float | None = None) -> None:
        """Turns the samples so far into the sRGB picture, with a line on the land at the world height `contour`."""
        own = {"light": self._result.textures[0], "palette": self._palette}
        line = {"contour": contour or 0.0, "has_contour": contour is not None}
        uniforms = merged(self._uniforms(frame), views.legend_uniforms(frame), own, line)
        _finish(self._pass(frame, self._picture, [Draw(("passes/develop.frag",), uniforms)]))
        self._developed = self._picture
        if self._result is self._mean:
            self._temporal.remember(frame, self._mean.textures[0])
        else:
            self._temporal.forget()

    def read_picture(self) -> np.ndarray:
        """What was developed: rows x columns x RGBA bytes."""
        return self._developed.read().view(np.uint8)

    def read_values(self) -> np.ndarray:
        """What was drawn, before developing: rows x columns x 3."""
        return self._result.read()[..., :3]

    def distances(self, frame: Frame) -> np.ndarray:
        """Metres to what shows at each pixel's centre. It is 0 in the sky, and negative for what stands on the land."""
        target = self._asked(frame.tile_size)
        _finish(self._kept(frame, target, self._things(frame, "passes/distance.frag", self._uniforms(frame))))
        return self._read(target, target.textures[0].extra)

    def _uniforms(self, frame: Frame, sample: Sample = _CENTRE, quality: MarchQuality = "JITTERED") -> Uniforms:
        scene, gpu = frame.scene, self.gpu
        needs_ground = frame.shows_water or scene.terrain.trees or scene.fog.follow_ground
        return merged(
            camera.uniforms(frame, sample, [thing.bounds(frame) for thing in self.drawables]),
            air.uniforms(scene, sample, gpu.stable_switches),
            form.uniforms(gpu, scene, frame.field, quality, frame.loop),
            self.terrain.look(frame),
            self.light.uniforms(frame),
            rooms.uniforms(gpu, scene, frame.models),
            ground.uniforms(gpu, scene, frame.field) if needs_ground else ground.NO_GROUND,
            surroundings.uniforms(scene, frame.field),
            views.uniforms(frame),
            {"WATER": frame.shows_water, "MODELS": bool(frame.models), "PACKED": self._packed},
        )

    def _things(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        for thing in self.drawables:
            yield from thing.draws(frame, fragment, uniforms)

    def _averaged(
        self, frame: Frame, samples: list[Sample], measures: bool, keep: bool = False, adaptive: bool = False
    ) -> Generator[int, None, None]:
        """With `measures`, the optical depth of fog with form is found exactly, once, for all the samples."""
        measured: Uniforms = {}
        if measures:
            if self._for_window:  # It is shown something sharp meanwhile.
                yield from _counted(self._shade(frame, samples[0], self._sample), 0)
                self._result = self._sample
                yield 1
            measured = yield from _counted(self._measure_form(frame, samples[0]), 0)
        edges = frame
        for number, sample in enumerate(samples):
            part = edges if number % sampling.ROUND else frame
            yield from _counted(self._shade(part, sample, self._sample, keep, measured), number)
            if number == 0:  # It can be shown as it is, distances and all.
                self._result = self._sample
                yield 1
                if adaptive:
                    self.develop(frame)
                    edges = replace(frame, blocks=Blocks.with_edges(self.read_picture(), frame.woods.thickness > 0))
            if len(samples) > 1:
                self._accumulate(frame, number)
                yield number + 1

    def _measure_form(self, frame: Frame, sample: Sample) -> Generator[None, None, Uniforms]:
        uniforms = yield from self._before_composite(frame, sample, self._uniforms(frame, sample))
        exact = form.uniforms(self.gpu, frame.scene, frame.field, "EXACT", frame.loop)
        layer = yield from self._deferred.measure(frame, {**uniforms, **exact, "SHAFTS": False})
        return {**layer, "MEASURED": True}

    def _shade(
        self, frame: Frame, sample: Sample, target: Target, keep: bool = False, measured: Uniforms | None = None
    ) -> Steps:
        uniforms, direct = self._uniforms(frame, sample), {"DIRECT": target is self._picture}
        # Leaves and rooms lie many deep, and a software renderer would shade them all.
        overdrawn = self.gpu.profile.overdraw_is_dear and (frame.models or uniforms["TREES"])
        # Together they would take one pass past 16 textures.
        crowded = uniforms["TREES"] and (uniforms["ROOMS"] or uniforms["INDOORS"])
        needs_layers = keep or overdrawn or crowded or is_marched(frame) or frame.shows_water or frame.lamps
        if frame.scene.render.pipeline == "forward" and not needs_layers:
            yield from self._pass(frame, target, self._forward(frame, merged(uniforms, direct)), frame.blocks)
        else:
            uniforms = yield from self._before_composite(frame, sample, uniforms)
            joining = self._deferred.composite(frame, {**uniforms, **direct, **(measured or {})})
            # Marched air and reflections are new in every sample, even where the surfaces are kept.
            yield from self._pass(
                frame, target, joining, None if is_marched(frame) or frame.shows_water else frame.blocks
            )

    def _before_composite(self, frame: Frame, sample: Sample, uniforms: Uniforms) -> Generator[None, None, Uniforms]:
        return self._deferred.before_composite(
            frame, sample, uniforms, self._things(frame, "passes/gbuffer.frag", uniforms)
        )

    def _forward(self, frame: Frame, uniforms: Uniforms) -> Iterator[Draw]:
        horizon, sky = frame.horizon_row(2), ("passes/sky.frag",)
        # Above the horizon is mostly sky, so it can be filled while the land's triangles are chosen.
        yield Draw(sky, {**uniforms, "BELOW_HORIZON": False}, rows=range(horizon))
        yield from self._things(frame, "passes/forward.frag", uniforms)
        below = {"BELOW_HORIZON": True, "BOTTOMLESS": uniforms["has_air"] and not self.gpu.stable_switches}
        yield Draw(sky, {**uniforms, **below}, where="empty", rows=range(horizon, frame.tile_size[1]))

    def _data_view(self, frame: Frame, quality: MarchQuality) -> Steps:
        """A view that is numbers."""
        uniforms, layers = self._uniforms(frame, _CENTRE, quality), unused("albedo_layer normal_layer distances")
        if frame.view in ("albedo", "normal"):
            drawn = yield from self._deferred.gbuffer(frame, self._things(frame, "passes/gbuffer.frag", uniforms))
        else:
            yield from self._kept(frame, self._distance, self._things(frame, "passes/distance.frag", uniforms))
            drawn = {"distances": self._distance.textures[0]}
        effort = form.effort(frame.scene, quality) if frame.view in ("transmittance", "optical_depth") else 1
        draw = Draw(("passes/measure.frag",), {**uniforms, **layers, **drawn, "SHAFTS": False}, effort=effort)
        yield from self._pass(frame, self._sample, [draw])
        self._result = self._sample

    def _accumulate(self, frame: Frame, number: int) -> None:
        """Keeps the running mean of the samples, in linear light."""
        uniforms = {"light": self._sample.textures[0], "weight": 1 / (number + 1)}
        _finish(
            self._pass(
                frame, self._mean, [Draw(("passes/accumulate.frag",), uniforms, blended="over" if number else "no")]
            )
        )
        if self.gpu.profile.on_processor:
            self.gpu.context.finish()  # Keeps its queue short, and the progress true.
        self._result = self._mean

    def _pass(self, frame: Frame, target: Target, draws: Iterable[Draw], within: Blocks | None = None) -> Steps:
        return target.draw(frame.tile_size, camera.viewport(frame), draws, within)

    def _kept(self, frame: Frame, target: Target, draws: Iterable[Draw]) -> Steps:
        return target.keep(frame.tile_size, camera.viewport(frame), draws)


def _counted(steps: Generator[None, None, _Result], done: int) -> Generator[int, None, _Result]:
    """The same steps, each yielding how many samples are done."""
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value
        yield done


def _finish(steps: Generator[Any, None, _Result]) -> _Result:
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return end.value
