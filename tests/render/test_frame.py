"""The seams of a frame: drawables, reused passes, the air along any ray, and both ways of drawing the land."""

import numpy as np
import pytest

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render import glsl, profile
from fogviewer.render import gpu as gpu_module
from fogviewer.render.drawable import Bounds
from fogviewer.render.passes import Attribute, Draw, Target, Triangles
from fogviewer.render.rays import Rays, trace
from fogviewer.scene.scene import FIELDS, hint
from fogviewer.terrain import noise
from tests import oracle

ROOF_VERTEX = """
#include "camera/depth.glsl"
#include "camera/eye.glsl"
uniform mat4 clip_from_offset;
in vec3 corner;
void main() {
    gl_Position = clip_from_offset * vec4(corner - eye, 1.0);
    gl_Position.z = plain_clip_depth(gl_Position.w);
}
"""
ROOF_SURFACE = """
#include "camera/depth.glsl"
#include "camera/hit.glsl"
#include "light/surface.glsl"
Hit hit_of_pixel() {
    gl_FragDepth = 0.5 + 0.5 * clip_depth(1.0 / gl_FragCoord.w) * gl_FragCoord.w;
    return hit_ahead(1.0 / gl_FragCoord.w);
}
Surface surface_at(Hit hit) { return Surface(vec3(0.5), normalize(vec3(0.0, -1.0, -1.0)), 1.0, ABOVE_GROUND); }
"""


class Roof:
    """A level triangle 100 m up, seen from below, whose normal points down and north."""

    def __init__(self, gpu, folder):
        (folder / "roof.vert").write_text(ROOF_VERTEX)
        (folder / "roof.glsl").write_text(ROOF_SURFACE)
        corners = gpu.buffer(np.array([(-9e3, 100, -9e3), (9e3, 100, -9e3), (0, 100, 2e3)], "f4"))
        self.shape = Triangles(str(folder / "roof.vert"), {"corner": Attribute(corners, "3f4", 0, 12)}, 1)
        self.surface = str(folder / "roof.glsl")

    def bounds(self, frame):
        return Bounds(0.1, 2e4)

    def draws(self, frame, fragment, uniforms):
        yield Draw((self.surface, fragment), uniforms, self.shape)


def test_a_second_drawable_is_hidden_lit_shadowed_and_fogged_like_the_land(on_heights, tmp_path):
    heights = np.zeros((257, 257))
    heights[100:103, :128] = 400  # a wall to the north-west
    view = {"camera.position": (0, 20, 600), "camera.target": (0, 60, 0), "sun.azimuth": 0, "sun.elevation": 10}
    scene = on_heights(heights, 2570, view | {"fog.density": 0.001, "fog.falloff": 0.01})
    with OffscreenRenderer((160, 90)) as offscreen:
        with offscreen.current() as renderer:
            renderer.drawables.append(Roof(renderer.gpu, tmp_path))
        place, normal, through, clear = (
            offscreen.data(scene, v) for v in ("position", "normal", "transmittance", "clear")
        )
        forward, deferred = (offscreen.data(scene.changed({"render.pipeline": p})) for p in ("forward", "deferred"))
    roof = np.abs(normal - np.array([0, -1, -1]) / np.sqrt(2)).max(axis=2) < 1e-4
    west, east = (roof & (side * place[..., 0] > 20) for side in (-1, 1))
    assert min(west.sum(), east.sum()) > 500
    assert place[roof, 1] == pytest.approx(100, abs=0.2)
    assert place[west, 2].min() > -290 > place[east, 2].min()  # The wall hides what is behind it,
    assert clear[west, 0].max() < 0.5 * clear[east, 0].min()  # and shades what is in front.
    assert through[roof] == pytest.approx(oracle.transmittance(scene, place[roof])[:, 1], abs=1e-4)
    assert np.abs(forward - deferred).max() < 1e-3


def other_value(key, value):
    if isinstance(value, bool):
        return not value
    if key.endswith(("color", "tint")):
        return "#ff2010"
    if key == "road.width":
        return 80
    if key == "fog.ramp":
        return [{"color": "#ff2010"}]
    if isinstance(value, tuple):
        return np.add(value, 60)
    options = [one for one in getattr(FIELDS[key].annotation, "__args__", ()) if isinstance(one, str) and one != value]
    return options[0] if options else (value or 300) * 0.7 if hint(key, "unit") == "m" else 0.7 * (value or 0) or 0.3


@pytest.mark.parametrize("lighting", ["picked", "lit"])
@pytest.mark.slow
def test_after_a_change_to_any_key_the_picture_is_that_of_a_new_renderer(on_heights, lighting):
    changes = {
        "fog.lighting": lighting,
        "render.pipeline": "deferred",
        "sun.shafts": True,
        "haze.density": 1e-4,
        "camera.position": (0, 900, 1500),
    }
    scene = on_heights(noise.fractal(64, 1, 4, 32) * 700, 3000, changes | {"camera.target": (0, 500, 0)})
    # These name a file, or say how one is read.
    others = {
        key for key in FIELDS if key.startswith(("terrain.raw", "terrain.image", "sky.image", "place.", "reference."))
    }
    others |= {"format", "sun.time", *(f"terrain.{name}" for name in ("file", "fingerprint", "seed", "crop", "nodata"))}
    others |= {"terrain.cell_unit", "terrain.height_unit", "terrain.encoding"}
    with OffscreenRenderer((64, 36)) as kept, OffscreenRenderer((64, 36)) as fresh:
        for key in sorted(FIELDS.keys() - others):
            changed = scene.changed({key: other_value(key, scene.get(key))})
            kept.picture(scene)
            fresh.picture(changed.changed({"camera.fov": 5}))
            assert np.array_equal(kept.picture(changed), fresh.picture(changed)), key


def test_a_pass_that_starts_to_read_the_fog_is_drawn_again_when_the_fog_changes(monkeypatch):
    shipped = glsl.shader_text

    def text(*names):
        if names != ("passes/lighting.frag",):
            return shipped(*names)
        return shipped(*names).rstrip().removesuffix("}") + "light_out.rgb *= 1.0 - shaft_darkness;\n}"

    monkeypatch.setattr(glsl, "shader_text", text)
    scene = Scene().changed({"render.pipeline": "deferred", "fog.density": 0})
    with OffscreenRenderer((64, 36)) as offscreen:
        bright = offscreen.data(scene)
        assert offscreen.data(scene.changed({"sun.shaft_darkness": 0.75})) == pytest.approx(bright / 4, rel=1e-5)


def test_when_deferred_an_edit_redraws_only_the_passes_that_read_it(offscreen, monkeypatch):
    scene, drawn, issue = Scene.load("dawn-valleys").changed({"render.pipeline": "deferred"}), set(), Target._issue
    monkeypatch.setattr(Target, "_issue", lambda *given: drawn.add(given[1].fragment[-1]) or issue(*given))
    for changes, passes in (
        ({"fog.density": 0.05, "haze.density": 0.001, "sun.glow_strength": 2}, ["composite"]),
        ({"sky.clouds": 1, "sun.color": "#ff0000"}, ["composite", "lighting"]),
        ({"terrain.snow": 0.9}, ["composite", "lighting", "gbuffer"]),
    ):
        before = offscreen.picture(scene)
        drawn.clear()
        assert np.abs(offscreen.picture(scene.changed(changes)).astype(int) - before).mean() > 1
        assert drawn - {"terrain/prepass.frag"} == {f"passes/{name}.frag" for name in passes}


def test_a_ray_can_start_anywhere(gpu):
    rng, scene = np.random.default_rng(0), Scene.load("dawn-valleys")
    starts, ends = oracle.single(rng.uniform((-3000, 0, -3000), (3000, 900, 3000), (2, 20, 3)))
    traced = trace(gpu, scene, Rays(ends, starts=starts))
    for start, end, clear, added in zip(starts, ends, traced.transmittance, traced.scattered, strict=True):
        there = scene.changed({"camera.position": start})
        assert 0.5 * clear + added == pytest.approx(oracle.fogged(there, 0.5, [end])[0], abs=1e-4)


@pytest.fixture(scope="module")
def both_ways():
    """As for a software renderer, and as for a GPU."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(gpu_module, "profile_of", lambda _: profile.SOFTWARE)
        triangles = OffscreenRenderer((320, 180))
        patch.setattr(gpu_module, "profile_of", lambda _: profile.GPU)
        patches = OffscreenRenderer((320, 180))
    with triangles, patches:
        yield triangles, patches


@pytest.mark.parametrize("land", ["endless", "square", "ragged"])
def test_patches_show_the_same_land_as_triangles(both_ways, on_heights, land):
    heights = np.pad(noise.fractal(256, 3, 4, 256) * 600, (0, 1), mode="wrap")
    if land == "ragged":
        heights = heights[:200, :230]
        heights[np.hypot(*np.mgrid[:200, :230]) < 110] = np.nan
    view = {"camera.position": (2500, 1500, 3500), "camera.target": (0, 200, 0), "render.mesh_error": 0.5}
    scene = Scene.load("dawn-valleys") if land == "endless" else on_heights(heights, 4000, view)
    ours, theirs = (offscreen.data(scene, "distance") for offscreen in both_ways)
    assert np.isfinite(ours).mean() > 0.2
    assert (np.isfinite(ours) != np.isfinite(theirs)).mean() < 0.003
    ours, theirs = (offscreen.picture(scene, 4).astype(int) for offscreen in both_ways)
    assert np.abs((ours - theirs).reshape(45, 4, 80, 4, 3).mean(axis=(1, 3))).mean() < 0.6


def test_patches_leave_no_cracks_between_them_or_above_the_walls(both_ways, on_heights):
    heights = np.pad(noise.fractal(1024, 3, 4, 256) * 600, (0, 1), mode="wrap")
    view = {"camera.position": (0, 2000, 3600), "camera.target": (0, 100, 1500), "camera.fov": 20}
    for error in (1, 8):
        scene = on_heights(heights, 4000, view | {"render.mesh_error": error})
        distance = both_ways[1].data(scene, "distance")
        assert np.isfinite(distance[:150]).all()
        assert np.abs(both_ways[1].data(scene, "normal")[140, :, 2] - 0.8).min() < 1e-3  # The wall is in view.
