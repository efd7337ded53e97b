"""Drawing a frame, for the window, the command line and the tests alike."""

from collections.abc import Iterator

import moderngl
import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu, Target, Uniforms
from fogviewer.render.ground import Ground
from fogviewer.render.views import LIT_VIEWS, palette, scale_of

_FLOATS = (4, "f4")  # the quickest format for a software renderer, and exact enough for distances
_BAND_PIXELS = 250_000  # of a screen pass, between chances to attend to input


class Renderer:
    """Keeps whatever has not changed from one frame to the next."""

    def __init__(self, gpu: Gpu) -> None:
        self.gpu = gpu
        self.ground = Ground(gpu)
        self._palette = gpu.texture(palette()[None])
        self._gbuffer = Target(gpu, _FLOATS, _FLOATS, depth=True)
        self._lit = Target(gpu, _FLOATS)  # the deferred pipeline's light, before fog
        self._distance = Target(gpu, (1, "f4"), depth=True)
        self._sample = Target(gpu, _FLOATS, depth=True)
        self._mean = Target(gpu, _FLOATS)
        self._result = self._sample
        self._picture = Target(gpu, (1, "u4"), depth=True)

    def steps(self, frame: Frame, samples: int) -> Iterator[int]:
        """Draws a frame in short steps, yielding how many samples are done. Other drawing may come in between."""
        if frame.view not in LIT_VIEWS:
            yield from (0 for _ in self._measure(frame))
            self._result = self._sample
            yield samples
            return
        frame = frame.as_color()
        for sample in range(samples):
            yield from (sample for _ in self._shade(frame, self._sample, sample, samples))
            if sample == 0:  # It can be shown as it is, distances and all, and a preview goes no further.
                self._result = self._sample
                yield 1
            if samples > 1:
                self._accumulate(frame, sample)
                yield sample + 1

    def picture_steps(self, frame: Frame, samples: int) -> Iterator[int]:
        """`steps`, then `develop`. A single sample is developed as it is drawn, which saves a pass."""
        if samples == 1 and frame.view in LIT_VIEWS:
            yield from (0 for _ in self._shade(frame.as_color(), self._picture, 0, 1))
        else:
            yield from self.steps(frame, samples)
            self.develop(frame)

    def develop(self, frame: Frame, contour: float | None = None) -> None:
        """Turns the samples so far into the sRGB picture, with a line on the land at the height `contour`."""
        field = frame.field
        width, depth = field.extent
        uniforms = frame.uniforms() | {
            "CONTOUR": contour is not None,
            "light": self._result.textures[0],
            "contour": contour,
            "palette": self._palette,
            "lowest": (-width / 2, field.lowest, -depth / 2),
            "extent": (width, field.highest - field.lowest or 1, depth),
        }
        if scale := scale_of(frame.view, field):
            uniforms["scale"] = np.log([scale.low, scale.high]) if scale.log else (scale.low, scale.high)
        self._picture.use(frame.tile_size)
        self.gpu.fill("develop.frag", uniforms)

    def read_picture(self) -> np.ndarray:
        """What was developed: rows x columns x RGBA bytes."""
        return self._picture.read().view(np.uint8)

    def read_values(self) -> np.ndarray:
        """What was drawn, before developing: rows x columns x 3."""
        return self._result.read()[..., :3]

    def distances(self, frame: Frame) -> np.ndarray:
        """Metres to the land at each pixel's centre; 0 in the sky."""
        for _ in self._draw_distance(frame):
            pass
        return self._distance.read()[..., 0]

    def release(self) -> None:
        targets = self._gbuffer, self._lit, self._distance, self._sample, self._mean, self._picture
        for target in targets:
            target.release()
        self.ground.release()
        self._palette.release()

    def _uniforms(self, frame: Frame, sample: int = 0, samples: int = 1) -> Uniforms:
        return {**frame.uniforms(sample, samples), **self.ground.uniforms(frame)}

    def _shade(self, frame: Frame, target: Target, sample: int, samples: int) -> Iterator[None]:
        pipeline = self._deferred if frame.scene.render.pipeline == "deferred" else self._forward
        return pipeline(frame, target, {**self._uniforms(frame, sample, samples), "DIRECT": target is self._picture})

    def _forward(self, frame: Frame, target: Target, uniforms: Uniforms) -> Iterator[None]:
        height = frame.tile_size[1]
        horizon = int(np.clip(frame.lens.horizon_row + 2 - frame.tile[1], 0, height))
        above, below = ({**uniforms, "BELOW_HORIZON": side} for side in (False, True))
        target.use(frame.tile_size).clear()
        # Above the horizon is mostly sky, so it can be filled while the land's triangles are chosen.
        yield from self._screen(frame, target, "sky.frag", above, range(horizon))
        yield from self.ground.draw(frame, target, "forward.frag", uniforms)
        yield from self._screen(frame, target, "sky.frag", below, range(horizon, height), moderngl.DEPTH_TEST)

    def _deferred(self, frame: Frame, target: Target, uniforms: Uniforms) -> Iterator[None]:
        yield from self._draw_gbuffer(frame, uniforms)
        sun = frame.scene.sun
        wanted = self._gbuffer.holds, sun.azimuth, sun.elevation, sun.color, frame.scene.sky
        if self._lit.holds != wanted:
            self._lit.holds = None
            yield from self._screen(frame, self._lit, "lighting.frag", {**uniforms, **self._gbuffer_layers()})
            self._lit.holds = wanted
        uniforms = {**uniforms, "lit": self._lit.textures[0]}
        yield from self._screen(frame, target, "fog.frag", uniforms)

    def _draw_gbuffer(self, frame: Frame, uniforms: Uniforms) -> Iterator[None]:
        wanted = frame.geometry, frame.sunlit, frame.scene.terrain, uniforms["jitter"], uniforms["log2_pixel_angle"]
        if self._gbuffer.holds != wanted:
            self._gbuffer.holds = None
            self._gbuffer.use(frame.tile_size).clear()
            yield from self.ground.draw(frame, self._gbuffer, "gbuffer.frag", uniforms)
            self._gbuffer.holds = wanted

    def _gbuffer_layers(self) -> Uniforms:
        return dict(zip(("albedo_layer", "normal_layer"), self._gbuffer.textures, strict=True))

    def _draw_distance(self, frame: Frame) -> Iterator[None]:
        if self._distance.holds != frame.geometry:
            self._distance.holds = None
            self._distance.use(frame.tile_size).clear()
            yield from self.ground.draw(frame, self._distance, "distance.frag", self._uniforms(frame))
            self._distance.holds = frame.geometry

    def _measure(self, frame: Frame) -> Iterator[None]:
        uniforms = self._uniforms(frame)
        if frame.view in ("albedo", "normal"):
            yield from self._draw_gbuffer(frame, uniforms)
            uniforms = {**uniforms, **self._gbuffer_layers()}
        else:
            yield from self._draw_distance(frame)
            uniforms = {**uniforms, "distances": self._distance.textures[0]}
        yield from self._screen(frame, self._sample, "measure.frag", uniforms)

    def _screen(
        self, frame: Frame, target: Target, fragment: str, uniforms: Uniforms, rows: range | None = None, flags: int = 0
    ) -> Iterator[None]:
        width, height = frame.tile_size
        band = max(64, _BAND_PIXELS // width // 64 * 64)
        rows = range(height) if rows is None else rows
        for top in rows[::band]:
            yield
            target.use(frame.tile_size).scissor = (0, top, width, min(band, rows.stop - top))
            self.gpu.context.depth_func = "<="
            self.gpu.fill(fragment, uniforms, flags)

    def _accumulate(self, frame: Frame, sample: int) -> None:
        """Keeps the running mean of the samples, in linear light."""
        self._mean.use(frame.tile_size)
        self.gpu.context.blend_func = moderngl.SRC_ALPHA, moderngl.ONE_MINUS_SRC_ALPHA
        uniforms = {"light": self._sample.textures[0], "weight": 1 / (sample + 1)}
        self.gpu.fill("accumulate.frag", uniforms, flags=moderngl.BLEND if sample else 0)
        self.gpu.context.finish()  # Keeps the queue short, and the progress true.
        self._result = self._mean
