import math
import sys
from itertools import islice

import av
import numpy as np
import pytest
from PIL import Image

from fogviewer import FogviewerError, Scene
from fogviewer.output import film, stills
from fogviewer.render.frame import Frame
from fogviewer.settings.parameters import Camera
from fogviewer.terrain import noise
from fogviewer.terrain.heightfield import Heightfield


@pytest.fixture
def frame(offscreen):
    scene = Scene.load("classic")
    return Frame(scene, offscreen.lands.sunlit(scene), (160, 90))


def test_a_png_carries_its_scene_and_no_absolute_path(offscreen, renderer, on_heights, tmp_path):
    scene = on_heights(np.eye(9), 100, {"fog.density": 0.123})
    path = tmp_path / "prints" / "a.png"
    list(stills.write_still(renderer, Frame(scene, offscreen.lands.sunlit(scene), (32, 32)), 1, path))
    assert Scene.load(path) == scene
    assert tmp_path.name.encode() not in path.read_bytes()
    assert Scene.load(path.rename(tmp_path / "prints.png")) == scene  # moved away from its terrain


def test_a_png_does_not_spell_out_a_distant_folder_as_a_relative_path(tmp_path):
    scene = Scene().changed({"terrain.file": "/clients/secret/site.tif"})
    assert '"file": "site.tif"' in scene.as_json(tmp_path / "a.png", private=True)


def test_an_orbit_closes_and_never_passes_through_a_peak():
    field = Heightfield(noise.fractal(256, 1, 4, 64) * 1000, (20.0, 20.0), endless=True)
    camera = Camera(position=(0, 450, 1500), target=(0, 300, 0))
    path = np.array([step.position for step in film.orbit(camera, field, 2000)])
    assert (path[:, 1] >= field.heights_at(path[:, 0], path[:, 2]) + 2).all()
    assert path[:, 1].max() > 550
    bends = np.linalg.norm(np.roll(path, 1, 0) - 2 * path + np.roll(path, -1, 0), axis=1)
    assert bends.max() < 0.1 * math.tau * 1500 / 2000  # smooth everywhere, across the join too


def test_an_mp4_has_the_frames_and_colours_asked_for(offscreen, frame, tmp_path):
    with offscreen.current() as renderer:
        list(film.write_film(renderer, frame, 1, tmp_path / "a.mp4", 1, 8))
        list(film.write_film(renderer, frame, 1, tmp_path / "f_%03d.png", 1, 8))
    with av.open(tmp_path / "a.mp4") as container:
        assert container.streams.video[0].average_rate == 8
        pictures = [picture.to_ndarray(format="rgb24") for picture in container.decode()]
    assert len(pictures) == len(list(tmp_path.glob("f_*.png"))) == 8
    error = pictures[3].astype(int) - np.asarray(Image.open(tmp_path / "f_004.png"))
    assert np.abs(error.mean(axis=(0, 1))).max() < 2


def test_without_pyav_the_message_says_what_to_install(renderer, frame, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    with pytest.raises(FogviewerError, match="pip install av"):
        list(film.write_film(renderer, frame, 1, tmp_path / "a.mp4", 1, 8))


@pytest.mark.parametrize(("name", "old"), [("a.png", "a.png"), ("a.mp4", "a.mp4"), ("f.png", "f_0001.png")])
def test_a_cancelled_job_leaves_only_what_was_there(renderer, frame, tmp_path, name, old):
    list(stills.write_still(renderer, frame, 1, tmp_path / "earlier.png"))
    before = (tmp_path / "earlier.png").rename(tmp_path / old).read_bytes()
    if name == "a.png":
        job = stills.write_still(renderer, frame, 64, tmp_path / name)
    else:
        job = film.write_film(renderer, frame, 1, tmp_path / name, 10, 10)
    assert 0 < list(islice(job, 60))[-1] < 1
    job.close()
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {old: before}
