"""Drawing a frame, for the window, the command line and the tests alike."""

from collections.abc import Generator, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

import moderngl
import numpy as np

from fogviewer.render import air, camera, form, ground, views
from fogviewer.render.drawable import Drawable
from fogviewer.render.figures import FiguresDrawable
from fogviewer.render.frame import Frame
from fogviewer.render.glsl import Uniforms
from fogviewer.render.gpu import Gpu
from fogviewer.render.light import Light
from fogviewer.render.models import ModelsDrawable
from fogviewer.render.near_shadow import NearShadow
from fogviewer.render.noise import blue_noise
from fogviewer.render.passes import FLOATS, Draw, Target
from fogviewer.render.sampling import REFINED_SAMPLES, MarchQuality, Sample
from fogviewer.render.terrain import TerrainDrawable
from fogviewer.render.trees import TreesDrawable
from fogviewer.render.water import WaterDrawable

_CENTRE = Sample()
_MEASURED_FROM = 8  # samples. With fewer, measuring fog with form would take most of the time.


class Renderer:
    """Its methods draw in steps, as generators, so that the window can attend to input between any two."""

    def __init__(self, gpu: Gpu, for_window: bool = False) -> None:
        models, trees = ModelsDrawable(gpu), TreesDrawable(gpu)
        self.gpu, self.light, self.terrain = gpu, Light(gpu, NearShadow(gpu, models, trees)), TerrainDrawable(gpu)
        self.drawables: list[Drawable] = [self.terrain, models, trees, FiguresDrawable(gpu), WaterDrawable()]
        self._palette = gpu.texture(views.palette()[None])
        self._noise = gpu.texture(blue_noise())
        self._gbuffer = lru_cache(1)(lambda layers: Target(gpu, *[FLOATS] * layers, depth=True))
        self._lit = Target(gpu, FLOATS)  # the deferred pipeline's light, before the air
        self._distance = Target(gpu, (1, "f4"), depth=True)
        self._sample = Target(gpu, FLOATS, depth=True)
        self._mean = Target(gpu, FLOATS)
        self._measured = Target(gpu, FLOATS)
        self._result = self._sample
        # Packing bytes by hand is quicker than llvmpipe's own conversion, but only RGBA can be stretched smoothly.
        self._packed = not for_window
        self._picture = Target(gpu, (1, "u4") if self._packed else (4, "f1"), depth=True)
        # The tools' own, one for each size, since they may ask between the steps of a picture.
        self._asked = lru_cache(2)(lambda _: Target(gpu, (1, "f4"), depth=True))
        self._read = lru_cache(2)(lambda target, _version: target.read()[..., 0])

    @property
    def picture(self) -> moderngl.Texture | None:
        """What was last developed."""
        return next(iter(self._picture.textures), None)

    def steps(self, frame: Frame, samples: int, quality: MarchQuality | None = None) -> Iterator[int]:
        """Draws light, or a view's numbers. It yields how many samples are done."""
        if frame.view not in views.LIT_VIEWS:
            yield from (0 for _ in self._measure(frame, Sample(quality=quality or "EXACT"), self._sample))
            self._result = self._sample
            yield samples
            return
        frame, measured = frame.as_color(), {}
        if frame.scene.has_form and samples >= _MEASURED_FROM and not quality:
            if not self._packed:  # The window is shown something sharp meanwhile.
                yield from (0 for _ in self._shade(frame, Sample(0, samples, "FINE"), self._sample))
                self._result = self._sample
                yield 1
            yield from (0 for _ in self._measure(replace(frame, view="optical_depth"), _CENTRE, self._measured))
            measured = {"MEASURED": True, "measured": self._measured.textures[0]}
        quality = quality or ("FINE" if samples > 1 else "EXACT")  # One sample of light agrees with the other views.
        for number in range(samples):
            yield from (number for _ in self._shade(frame, Sample(number, samples, quality), self._sample, **measured))
            if number == 0:  # It can be shown as it is, distances and all, and a preview may go no further.
                self._result = self._sample
                yield 1
            if samples > 1:
                self._accumulate(frame, number)
                yield number + 1

    def picture_steps(self, frame: Frame, samples: int) -> Iterator[int]:
        """`steps`, then `develop`. A single sample is developed as it is drawn, which saves a pass."""
        if samples == 1 and frame.view in views.LIT_VIEWS:
            yield from (0 for _ in self._shade(frame.as_color(), Sample(quality="ROUGH"), self._picture))
        else:
            yield from self.steps(frame, samples)
            self.develop(frame)

    def preview(self, frame: Frame, samples: int, contour: float | None) -> None:
        """All at once, the picture from the first few of the samples that refining would take."""
        quality: MarchQuality = "ROUGH" if self.gpu.software else "FINE"
        if samples == 1 and contour is None and frame.view in views.LIT_VIEWS:
            _finish(self._shade(frame.as_color(), Sample(0, REFINED_SAMPLES, quality), self._picture))
        else:
            next(done for done in self.steps(frame, REFINED_SAMPLES, quality) if done >= samples)
            self.develop(frame, contour)

    def develop(self, frame: Frame, contour: float | None = None) -> None:
        """Turns the samples so far into the sRGB picture, with a line on the land at the world height `contour`."""
        own = {"light": self._result.textures[0], "palette": self._palette, "contour": contour}
        uniforms = {**self._uniforms(frame), **views.legend_uniforms(frame), **own, "CONTOUR": contour is not None}
        _finish(self._pass(frame, self._picture, [Draw(("passes/develop.frag",), uniforms)]))

    def read_picture(self) -> np.ndarray:
        """What was developed: rows x columns x RGBA bytes."""
        return self._picture.read().view(np.uint8)

    def read_values(self) -> np.ndarray:
        """What was drawn, before developing: rows x columns x 3."""
        return self._result.read()[..., :3]

    def distances(self, frame: Frame) -> np.ndarray:
        """Metres to what shows at each pixel's centre. It is 0 in the sky, and negative for what stands on the land."""
        target = self._asked(frame.tile_size)
        _finish(self._kept(frame, target, self._things(frame, "passes/distance.frag", self._uniforms(frame))))
        return self._read(target, target.textures[0].extra)

    def _uniforms(self, frame: Frame, sample: Sample = _CENTRE) -> Uniforms:
        return {
            **camera.uniforms(frame, sample, [thing.bounds(frame) for thing in self.drawables]),
            **air.uniforms(frame.scene, sample),
            **form.uniforms(self.gpu, frame.scene, frame.field, sample.quality, frame.loop),
            **self.light.uniforms(frame),
            **self.terrain.look(frame),
            **(
                ground.uniforms(self.gpu, frame.scene, frame.field)
                if frame.shows_water or frame.scene.terrain.trees
                else {}
            ),
            "WATER": frame.shows_water,
            "MODELS": bool(frame.models),
            "blue_noise": self._noise,
            **views.uniforms(frame),
            "PACKED": self._packed,
        }

    def _things(self, frame: Frame, fragment: str, uniforms: Uniforms) -> Iterator[Draw]:
        for thing in self.drawables:
            yield from thing.draws(frame, fragment, uniforms)

    def _shade(self, frame: Frame, sample: Sample, target: Target, **more: object) -> Iterator[None]:
        uniforms = {**self._uniforms(frame, sample), **more, "DIRECT": target is self._picture}
        # Leaves and rooms lie many deep, and a software renderer would shade them all.
        layered = self.gpu.software and (frame.models or uniforms["TREES"])
        if frame.scene.render.pipeline == "forward" and not layered:
            yield from self._pass(frame, target, self._forward(frame, uniforms))
            return
        uniforms |= yield from self._draw_gbuffer(frame, uniforms)
        yield from self._kept(frame, self._lit, [Draw(("passes/lighting.frag",), uniforms)])
        fogging = Draw(("passes/fog.frag",), {**uniforms, "lit": self._lit.textures[0]}, rows=range(frame.tile_size[1]))
        yield from self._pass(frame, target, _sparing_form(frame, fogging))

    def _forward(self, frame: Frame, uniforms: Uniforms) -> Iterator[Draw]:
        height, sky = frame.tile_size[1], ("passes/sky.frag",)
        horizon = int(np.clip(frame.lens.horizon_row + 2 - frame.tile[1], 0, height))
        # Above the horizon is mostly sky, so it can be filled while the land's triangles are chosen.
        yield from _sparing_form(frame, Draw(sky, {**uniforms, "BELOW_HORIZON": False}, rows=range(horizon)))
        yield from self._things(frame, "passes/forward.frag", uniforms)
        below = {"BELOW_HORIZON": True, "BOTTOMLESS": uniforms["ANY_FOG"]}
        yield Draw(sky, {**uniforms, **below}, where="empty", rows=range(horizon, height))

    def _draw_gbuffer(self, frame: Frame, uniforms: Uniforms) -> Generator[None, None, Uniforms]:
        """Returns its layers."""
        names = ("albedo_layer", "normal_layer", "emission_layer")[: 3 if frame.models else 2]
        target = self._gbuffer(len(names))
        yield from self._kept(frame, target, self._things(frame, "passes/gbuffer.frag", uniforms))
        return dict(zip(names, target.textures, strict=True))

    def _measure(self, frame: Frame, sample: Sample, target: Target) -> Iterator[None]:
        uniforms = self._uniforms(frame, sample)
        if frame.view in ("albedo", "normal"):
            layers = yield from self._draw_gbuffer(frame, uniforms)
        else:
            yield from self._kept(frame, self._distance, self._things(frame, "passes/distance.frag", uniforms))
            layers = {"distances": self._distance.textures[0]}
        yield from self._pass(frame, target, [Draw(("passes/measure.frag",), {**uniforms, **layers})])

    def _accumulate(self, frame: Frame, number: int) -> None:
        """Keeps the running mean of the samples, in linear light."""
        uniforms = {"light": self._sample.textures[0], "weight": 1 / (number + 1)}
        _finish(self._pass(frame, self._mean, [Draw(("passes/accumulate.frag",), uniforms, blended=number > 0)]))
        if self.gpu.software:
            self.gpu.context.finish()  # Keeps its queue short, and the progress true.
        self._result = self._mean

    def _pass(self, frame: Frame, target: Target, draws: Iterable[Draw]) -> Iterator[None]:
        return target.draw(frame.tile_size, camera.viewport(frame), draws)

    def _kept(self, frame: Frame, target: Target, draws: Iterable[Draw]) -> Iterator[None]:
        return target.keep(frame.tile_size, camera.viewport(frame), draws)


def _sparing_form(frame: Frame, draw: Draw) -> Iterator[Draw]:
    """For a draw from the top row down. Above the horizon it draws smooth fog, if there can be no other."""
    if not (draw.rows and frame.scene.has_form and form.is_below_eye(frame.scene, frame.field)):
        yield draw
        return
    rising = int(np.clip(frame.lens.horizon_row - 2 - frame.tile[1], 0, len(draw.rows)))
    yield replace(draw, uniforms={**draw.uniforms, **form.SMOOTH}, rows=draw.rows[:rising])
    yield replace(draw, rows=draw.rows[rising:])


def _finish(steps: Iterator[None]) -> None:
    for _ in steps:
        pass
