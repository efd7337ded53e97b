"""The section along the probed ray, and the fog against height."""

from functools import lru_cache

import numpy as np
from imgui_bundle import imgui, implot

from fogviewer.analysis import probe
from fogviewer.app.ui import theme
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.screen import Texture
from fogviewer.scene import Scene
from fogviewer.scene.scene import SMOOTH
from fogviewer.settings.color import srgb_from_hex
from fogviewer.terrain.heightfield import Heightfield

_PLAIN = implot.Flags_.canvas_only | implot.Flags_.no_inputs
_GROUND, _FOG = "#55603f", "#a9c0e6"
_ROWS = 112  # of the section's picture of the fog


def _line(xs: np.ndarray, ys: np.ndarray, color: str, weight: float = 2) -> None:
    spec = implot.Spec(line_color=theme.color(color), line_weight=weight)
    implot.plot_line(f"##{color}", np.ascontiguousarray(xs, float), np.ascontiguousarray(ys, float), spec)


def _level(height: float, label: str, color: str, across: float) -> None:
    """A labelled line right across the plot. `across` places the label, from 0 to 1."""
    limits = implot.get_plot_limits()
    if limits.y.min <= height <= limits.y.max:
        _line(np.array([limits.x.min, limits.x.max]), np.full(2, height), color, 1)
        size, corner = imgui.calc_text_size(label), implot.get_plot_pos()
        y = max(implot.plot_to_pixels(limits.x.min, height).y - size.y, corner.y)
        x = corner.x + 4 + (implot.get_plot_size().x - size.x - 8) * across
        implot.get_plot_draw_list().add_text((x, y), theme.packed(color), label)


def _band(low: float, high: float, color: int) -> None:
    limits = implot.get_plot_limits()
    (left, top), (right, bottom) = implot.plot_to_pixels(limits.x.min, high), implot.plot_to_pixels(limits.x.max, low)
    # On whole pixels: a rasteriser may give a row that two bands share to both, or to neither.
    scale = imgui.get_io().display_framebuffer_scale.y
    corners = (left, round(top * scale) / scale), (right, round(bottom * scale) / scale)
    implot.push_plot_clip_rect()
    implot.get_plot_draw_list().add_rect_filled(*corners, color)
    implot.pop_plot_clip_rect()


@lru_cache(2)  # It also keeps the texture alive until it has been drawn.
def _cut(gpu: Gpu, scene: Scene, field: Heightfield, spot: probe.Spot) -> tuple[probe.Section, float, float, Texture]:
    """With the heights at the plot's bottom and top, and a picture of the fog between them."""
    cut = probe.section(gpu, scene, field, spot)
    low, high = cut.height_range
    low, high = low - 0.1 * (high - low) - 0.5, high + 0.2 * (high - low) + 0.5
    heights = high + (low - high) * (np.arange(_ROWS) + 0.5) / _ROWS
    amounts = probe.by_height(gpu, scene, field, cut.points if scene.has_form else cut.points[:1], heights)
    if scene.fog.model == "integrated":  # Shade by how much a share of this ray's length would hide.
        amounts = 1 - np.exp(-amounts * cut.distances[-1] / (20 if scene.has_form else 4))
    pixels = np.dstack(np.broadcast_arrays(*srgb_from_hex(_FOG), 0.85 * amounts))
    return cut, low, high, gpu.texture(pixels.astype(np.float32))


def section(gpu: Gpu, frame: Frame | None, spot: probe.Spot | None) -> None:
    if not (frame and spot):
        imgui.dummy((0, 8))
        imgui.text_disabled("Point at the picture to see the ground and the fog along that ray.")
        return
    scene = frame.scene
    cut, low, high, fog = _cut(gpu, scene, frame.field, spot)
    eye = float(cut.ray[0])  # ImPlot takes a NumPy scalar for an array.
    length, ray = cut.distances[-1], slice(cut.reached)
    tall = imgui.get_content_region_avail().y
    if not implot.begin_aligned_plots("section"):
        return
    if implot.begin_plot("##side", (-1, 0.5 * tall), _PLAIN):
        implot.setup_axes(
            "",
            "height, m",
            implot.AxisFlags_.no_tick_labels | implot.AxisFlags_.no_grid_lines,
            implot.AxisFlags_.no_grid_lines,
        )
        implot.setup_axes_limits(-0.012 * length, length, low, high, implot.Cond_.always)
        implot.plot_image(
            "##fog", imgui.ImTextureRef(fog.glo), implot.Point(0, low), implot.Point(float(length), float(high))
        )
        ground = np.nan_to_num(cut.ground, nan=low)
        implot.plot_shaded("##ground", cut.distances, ground, low, implot.Spec(fill_color=theme.color(_GROUND)))
        _line(cut.distances[ray], cut.ray[ray], theme.WARM)
        spec = implot.Spec(
            marker=implot.Marker_.circle,
            marker_size=4,
            marker_fill_color=theme.color("#ffffff"),
            marker_line_color=theme.color("#ffffff"),
        )
        implot.plot_scatter("##eye", cut.distances[:1], cut.ray[:1], spec)
        implot.annotation(0, eye, theme.color(theme.PANEL, 0), (8, -4), True, "eye")
        shading = (
            "shading: fog density" if scene.fog.model == "integrated" else "shading: how much of a surface is hidden"
        )
        implot.annotation(length, high, theme.color(theme.PANEL, 0), (-4, 2), True, shading)
        implot.end_plot()
    if implot.begin_plot("##light", (-1, -1), _PLAIN):
        implot.setup_axes("distance from the eye, m", "transmittance")
        implot.setup_axes_limits(-0.012 * length, length, -0.05, 1.05, implot.Cond_.always)
        _line(cut.distances[ray], cut.transmittance[ray], theme.ACCENT)
        implot.end_plot()
    implot.end_aligned_plots()


def profile(gpu: Gpu, frame: Frame) -> None:
    scene = frame.scene
    fog, eye = scene.fog, scene.terrain.elevation(scene.camera.position[1])
    lowest, highest = frame.elevations
    base = fog.base_height + fog.follow_ground * max(scene.terrain.elevation(frame.ground_under_eye), lowest)
    low, high = min(lowest, base, eye), max(highest, base, eye)
    margin = 0.08 * (high - low) + 0.5
    heights = np.linspace(low - margin, high + margin, 300)
    under_eye = np.array([scene.camera.position])
    amounts = probe.by_height(gpu, scene, frame.field, under_eye, heights)[:, 0]
    at_base = probe.by_height(gpu, scene.changed(SMOOTH), frame.field, under_eye, np.array([fog.base_height]))[0, 0]
    at_base = max(at_base, amounts.max() if scene.volumes and not fog.density else 0)
    most = 1.25 * max(at_base, 1e-9)
    if implot.begin_plot("##profile", (230, 270), _PLAIN):
        implot.setup_axes("density, 1/m" if fog.model == "integrated" else "share hidden", "height, m")
        implot.setup_axes_limits(0, most, heights[0], heights[-1], implot.Cond_.always)
        implot.setup_axis_ticks(implot.ImAxis_.x1, [0.0, at_base], ["0", f"{at_base:.3g}"])
        _band(lowest, highest, theme.packed(_GROUND, 0.35))
        _level(highest, "highest land", "#aab58b", 0)
        _level(eye, "eye", theme.TEXT, 1)
        _level(base + fog.height, "fog height", theme.WARM, 1)
        _level(base, "base", "#ff8a4a", 0)
        _line(np.minimum(amounts, 2 * most), heights, theme.ACCENT)
        implot.end_plot()
