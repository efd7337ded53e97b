"""The air at a size of its own: its edges, its grain, what is kept meanwhile, and what earlier frames leave behind."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from fogviewer import OffscreenRenderer, Scene
from fogviewer.app.state.pace import Preview
from fogviewer.app.state.progressive import ProgressiveView
from fogviewer.render import previews, sampling
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.render.passes import Target
from fogviewer.render.renderer import Renderer

SIZE = (528, 400)  # the least height at which a still's air is smaller than the picture
KEPT = Preview(1, 6, keeps_surfaces=True)


@pytest.fixture(scope="module")
def large():
    with OffscreenRenderer(SIZE) as renderer:
        yield renderer


def levels(first, second):
    return np.abs(first[..., :3].astype(int) - second[..., :3]).max(axis=2)


def frame_of(offscreen, scene):
    return Frame(scene, offscreen.lands.sunlit(scene), SIZE)


@pytest.fixture
def masts(tmp_path):
    """From one to nine pixels wide, in clear air in front of a white bank."""
    places = ((-6, 0.06), (-3, 0.12), (0, 0.2), (4, 0.5))
    quad = "v {0} 0 0\nv {1} 0 0\nv {1} 20 0\nv {0} 20 0\nf -4 -3 -2 -1\n"
    (path := tmp_path / "masts.obj").write_text("".join(quad.format(x, x + wide) for x, wide in places))
    bank = {"shape": "box", "position": (0, 10, -300), "size": (900, 900, 200), "density": 0.01, "softness": 0}
    view = {"camera.position": (0, 6, 25), "camera.target": (0, 6, 0), "camera.fov": 50, "terrain.visible": False}
    fog = {"fog.density": 0, "fog.color": "#ffffff", "sun.glow_strength": 0, "volumes": [bank]}
    dark = {"sky.zenith_color": "#000000", "sky.horizon_color": "#000000", "sky.clouds": 0, "sun.strength": 0}
    return Scene().changed(view | fog | dark | {"models": [{"file": str(path)}]})


@pytest.mark.parametrize("preview", [None, KEPT])
def test_fog_behind_a_mast_neither_covers_it_nor_leaves_a_halo(large, masts, preview):
    is_mast, clear, picture = (
        large.data(masts, "distance") < 40,
        large.picture(masts, view="clear"),
        large.picture(masts),
    )
    frame = frame_of(large, masts)
    if preview:
        with large.current() as renderer:
            (view := ProgressiveView(renderer.gpu)).show(frame, None, preview)
            picture = view.renderer.read_picture()
    rows = np.s_[60:280]
    assert is_mast[rows].sum() > 3000
    assert levels(picture, clear)[rows][is_mast[rows]].max() <= 6
    bank = np.where(is_mast, np.nan, picture[..., 1])[rows]
    assert np.nanmin(bank) > 200
    assert np.nanmax(np.nanmedian(bank, axis=1, keepdims=True) - bank) <= 12


@pytest.mark.parametrize(("name", "most"), [("cloud-sea", 3.5), ("forest-dawn", 8)])
def test_one_sample_is_clean(large, name, most):
    scene = Scene.load(name)
    assert levels(large.picture(scene), large.picture(scene, 16)).mean() < most


@pytest.mark.slow
@pytest.mark.parametrize("name", ["cloud-sea", "forest-dawn", "lake-bank"])
def test_each_picture_of_a_refinement_is_better_than_the_last(large, name):
    scene = Scene.load(name)
    frame, best = frame_of(large, scene), large.picture(scene, 40)
    with large.current() as renderer:
        (view := ProgressiveView(renderer.gpu)).show(frame, None, KEPT)
        errors = [levels(view.renderer.read_picture(), best).mean()]
        while view.refining:
            errors += [levels(view.renderer.read_picture(), best).mean()] if view.refine() else []
        last = view.renderer.read_picture()
    assert len(errors) == 6
    assert all(better < worse for worse, better in pairwise(errors)), errors
    assert levels(last, large.picture(scene, 16)).max() <= 1


@pytest.mark.parametrize(("name", "samples"), [("lake-bank", 4), ("cloud-sea", 8), ("forest-dawn", 1)])
@pytest.mark.slow
def test_tiles_join_although_the_air_is_smaller(large, name, samples):
    frame = frame_of(large, Scene.load(name))
    whole, tiled = np.zeros((2, *SIZE[::-1], 3), np.uint8)
    with large.current() as renderer:
        list(drawn_in_tiles(renderer, frame, samples, whole))
        list(drawn_in_tiles(renderer, frame, samples, tiled, tile_side=230))
    # A leaf's edge may round the other way anywhere, and the smaller air then spreads that over about ten pixels.
    places = np.argwhere(levels(whole, tiled) > 1)
    assert len(places) <= 50
    at_seam = (np.abs(places[..., None] - (230, 460)) < 12).any(axis=(1, 2))
    assert np.count_nonzero(at_seam) <= 10


@pytest.mark.parametrize("name", ["cloud-sea", "forest-dawn", "lit-dawn", "dawn-valleys"])
@pytest.mark.parametrize("pipeline", ["forward", "deferred"])
def test_while_only_the_fog_changes_no_surface_is_drawn_again(large, monkeypatch, name, pipeline):
    scene, drawn, issue = Scene.load(name).changed({"render.pipeline": pipeline}), set(), Target._issue
    monkeypatch.setattr(Target, "_issue", lambda *given: drawn.add(given[1].fragment[-1]) or issue(*given))
    frame = frame_of(large, scene)
    with large.current() as renderer:
        (view := ProgressiveView(renderer.gpu)).show(frame, None, KEPT)
        before = view.renderer.read_picture()
        assert "passes/gbuffer.frag" in drawn
        drawn.clear()
        thinner = scene.changed({"fog.density": scene.fog.density / 4, "time": 50})
        view.show(replace(frame, scene=thinner), None, KEPT)
        assert levels(view.renderer.read_picture(), before).mean() > 2
    assert before.shape[:2] == SIZE[::-1]
    assert drawn <= {f"passes/{name}.frag" for name in ("march", "denoise", "composite")}


def gathered(gpu, frames):
    renderer = Renderer(gpu, for_window=True)
    for number, frame in enumerate(frames, 8 - len(frames)):
        renderer.preview_with_history(
            frame, previews.scaled(frame, 0.45), sampling.with_history(frame.scene, number, 2)
        )
    return renderer.read_picture()


@pytest.mark.slow
def test_earlier_frames_sharpen_a_turn_and_never_lag_behind_a_slider(large):
    scene = Scene.load("forest-dawn")
    frame, refined = frame_of(large, scene), large.picture(scene, 16)
    turning = [
        replace(frame, scene=scene.changed({"camera.target.2": scene.camera.target[2] + 0.7 * by}))
        for by in range(7, -1, -1)
    ]
    thicker = replace(frame, scene=scene.changed({"fog.density": 0.03}))
    with large.current() as renderer:
        alone = gathered(renderer.gpu, [frame])
        assert levels(gathered(renderer.gpu, turning), refined).mean() < 0.9 * levels(alone, refined).mean()
        assert np.array_equal(gathered(renderer.gpu, [thicker] * 7 + [frame]), alone)


def test_a_mast_that_the_eye_passes_leaves_no_trail(large, masts):
    scene = masts.changed({"volumes": [], "sky.zenith_color": "#ffffff", "sky.horizon_color": "#ffffff"})
    scenes = [scene.changed({"camera.position": (x, 6, 25), "camera.target": (x, 6, 0)}) for x in np.arange(8) * 0.6]
    first, is_mast = frame_of(large, scene), large.data(scenes[-1], "distance")[150] < 40
    frames = [replace(first, scene=one) for one in scenes]  # A history is kept only on the very same land.
    with large.current() as renderer:
        row = gathered(renderer.gpu, frames)[150, :, 1]
    near_a_mast, behind = np.convolve(is_mast, np.ones(9), "same") > 0, np.median(row)
    assert row[is_mast].min() < behind - 60
    assert row[~near_a_mast].min() > behind - 8
