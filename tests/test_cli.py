import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from fogviewer import InputError, Scene
from fogviewer.cli import main
from fogviewer.scene import storage

SMALL = ["--size", "64x36", "--samples", "1"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def program(*arguments, **environment):
    environment = {key: value for key, value in os.environ.items() if key != "DISPLAY"} | environment
    return subprocess.run(
        [sys.executable, "-m", "fogviewer", *arguments], capture_output=True, text=True, env=environment
    )


def test_render_writes_pictures_and_arrays_with_settings_applied():
    white = ["--set", "fog.color=#FFFFFF", "--set", "fog.visibility=1", "--set", "fog.falloff=.0"]
    for name in ("a.png", "a.JPG", "a.npy"):
        assert main(["render", "classic", "-o", name, *SMALL, *white, "--set", "camera.position=[0,900,4000]"]) == 0
    assert (np.asarray(Image.open("a.png")) == 255).all()
    assert Image.open("a.JPG").format == "JPEG"
    assert np.load("a.npy").shape == (36, 64, 3)
    assert Scene.load("a.png").camera.position == (0, 900, 4000)


def test_terrain_is_fitted_but_set_wins_and_a_preset_is_used_as_saved(capsys):
    np.save("land.npy", 3000 + 500 * np.random.default_rng(0).random((20, 30)))
    assert main(["render", "--terrain", "land.npy", "--set", "fog.density=0.002", "-o", "a.png", *SMALL]) == 0
    scene = Scene.load("a.png")
    assert 3000 < scene.fog.base_height < 3500 < scene.camera.position[1]
    assert scene.fog.density == 0.002
    assert "assumed" in capsys.readouterr().err
    scene.changed({"fog.base_height": 7}).save("own.json")
    assert main(["render", "own.json", "-o", "b.png", *SMALL]) == 0
    assert Scene.load("b.png") == Scene.load("own.json")


def test_info_describes_a_file(capsys):
    np.save("land.npy", [[1, 2, 3], [4, np.nan, 6]])
    assert main(["info", "land.npy", "--set", "terrain.width=300"]) == 0
    info = json.loads(capsys.readouterr().out)
    keys = "columns", "rows", "width_m", "depth_m", "lowest_m", "highest_m", "nodata_cells"
    assert [info[key] for key in keys] == [3, 2, 300, 200, 1, 6, 1]


def test_presets_lists_built_in_and_saved_ones(capsys):
    Scene().save(storage.user_folder() / "mine.json")
    assert main(["presets"]) == 0
    assert {"classic", "mine"} <= {line.split()[0] for line in capsys.readouterr().out.splitlines()}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["clasic", "-o", "a.png"], "did you mean classic"),
        (["--set", "density=1", "-o", "a.png"], "did you mean fog.density"),
        (["--set", "fog.density", "-o", "a.png"], "KEY=VALUE"),
        (["--set", "fog.density=0,5", "-o", "a.png"], "fog.density: must be a valid number"),
        (["--terrain", "gone.tif", "-o", "a.png"], "gone.tif: no such file"),
        (["-o", "a.gif"], "must end in"),
        (["-o", "a.png", "--size", "0x5"], "size"),
        (["-o", "a.png", "--samples", "0"], "samples"),
        (["-o", "a.mp4", "--orbit", "nan"], "orbit"),
        (["-o", "a.mp4", "--orbit", "1", "--size", "33x32"], "even"),
        (["-o", "/dev/null/a.png"], "cannot write"),
    ],
)
def test_bad_input_gives_one_line_and_no_file(capsys, tmp_path, arguments, message):
    assert main(["render", *arguments]) == 1
    said = capsys.readouterr()
    assert message in said.err
    assert said.err.count("\n") == 1
    assert not said.out
    assert not list(tmp_path.iterdir())


def test_version_and_help():
    assert program("--version").stdout.startswith("fogviewer 2.")
    assert all(word in program("--help").stdout for word in ("render", "export", "presets", "info", "--set"))


def test_with_no_display_the_message_says_what_to_do():
    result = program()
    assert result.returncode == 1
    assert "fogviewer render" in result.stderr
    assert "Traceback" not in result.stderr


def test_with_old_opengl_the_message_says_what_to_do():
    result = program("render", "-o", "a.png", MESA_GL_VERSION_OVERRIDE="2.1")
    assert result.returncode == 1
    assert "OpenGL 3.3" in result.stderr
    assert "Traceback" not in result.stderr


def test_output_never_replaces_what_was_put_in(tmp_path):
    Scene().save("fog.json")
    Image.fromarray(np.arange(64, dtype=np.uint8).reshape(8, 8)).save("tile_0002.png")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["export", "fog.json", "--to", "unreal", "-o", "."]) == 1
    assert main(["render", "--terrain", "tile_0002.png", "-o", "tile.png", "--orbit", "1", "--fps", "3", *SMALL]) == 1
    with pytest.raises(InputError, match="JSON"):
        Scene().save("tile_0002.png")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_film_is_not_written_over_the_start_of_a_longer_one(capsys):
    assert main(["render", "-o", "a.png", "--orbit", "1", "--fps", "3", *SMALL]) == 0
    assert main(["render", "-o", "a.png", "--orbit", "1", "--fps", "2", *SMALL]) == 1
    assert "a_0003.png: a longer film" in capsys.readouterr().err


def test_terrain_beside_a_preset_stays_beside_it_through_a_linked_folder(tmp_path):
    (tmp_path / "real/project").mkdir(parents=True)
    (link := tmp_path / "link").symlink_to("real/project")
    Scene().changed({"terrain.file": link / "dem.tif"}).save(link / "a.json")
    assert json.loads((link / "a.json").read_text())["terrain"]["file"] == "dem.tif"


def test_a_name_that_a_pipe_cannot_encode_is_still_printed():
    result = program("render", "-o", "Łódź.png", *SMALL, PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stdout) == (0, "\\u0141\\xf3d\\u017a.png\n")


def test_about_gives_what_a_bug_report_needs_even_with_no_driver(tmp_path):
    said = program("about").stdout
    assert all(word in said for word in ("fogviewer 2.", "Linux", "Python: 3.", "Mesa", "moderngl 5.", "imgui-bundle"))
    assert str(Path.home()) not in said
    result = program("about", MESA_GL_VERSION_OVERRIDE="2.1")
    assert (result.returncode, "not available" in result.stdout, "numpy" in result.stdout) == (0, True, True)


def test_an_unforeseen_failure_is_logged_and_says_where(capsys, monkeypatch):
    monkeypatch.setattr(storage, "saved_presets", lambda: 1 / 0)
    assert main(["presets"]) == 70
    assert "1 / 0" in Path(capsys.readouterr().err.rpartition(" in ")[2].strip()).read_text()


def test_the_fog_of_your_own_preset_is_fitted_to_other_land_only_when_you_ask(capsys):
    np.save("land.npy", 3000 + 500 * np.random.default_rng(0).random((20, 30)))
    (mine := Scene().changed({"fog.density": 0.0123, "haze.density": 1e-5})).save("mine.json")
    assert main(["render", "mine.json", "--terrain", "land.npy", "-o", "a.png", *SMALL]) == 0
    assert (Scene.load("a.png").fog, Scene.load("a.png").haze) == (mine.fog, mine.haze)
    assert Scene.load("a.png").camera.position[1] > 3500
    assert "--fit" in capsys.readouterr().err
    assert main(["render", "mine.json", "--terrain", "land.npy", "--fit", "-o", "a.png", *SMALL]) == 0
    assert 3000 < Scene.load("a.png").fog.base_height < 3500


def test_new_land_lifts_a_buried_eye_and_one_that_was_put_there_gets_a_warning(capsys, offscreen):
    buried = Scene.load("classic").changed({"terrain.seed": 12})
    assert main(["render", "classic", "--set", "terrain.seed=12", "-o", "a.png", *SMALL]) == 0
    x, y, z = Scene.load("a.png").camera.position
    assert y > offscreen.lands.land(buried.terrain).field.ground(x, z) > buried.camera.position[1]
    assert "warning" not in capsys.readouterr().err
    assert main(["render", "classic", "--set", "camera.position=[0,-50,0]", "-o", "a.png", *SMALL]) == 0
    assert Scene.load("a.png").camera.position == (0, -50, 0)
    assert "warning: camera.position: the eye is under the ground" in capsys.readouterr().err
    with pytest.warns(UserWarning, match="under the ground"):
        offscreen.picture(buried)


@pytest.mark.slow
def test_play_films_the_timeline_and_at_draws_one_time_of_it(capsys):
    assert main(["render", "classic", *SMALL, "--play", "-o", "none.mp4"]) != 0
    assert "needs two moments" in capsys.readouterr().err
    moments = [{"seconds": 1, "set": {"sun.elevation": 3}}, {"seconds": 2, "set": {"fog.density": 0.05}}]
    Scene.load("classic").changed({"timeline": moments, "sun.shafts": True}).save("a.json")
    assert main(["render", "a.json", *SMALL, "--play", "--fps", "2", "-o", "film/f.png"]) == 0
    frames = [np.asarray(Image.open(path)) for path in sorted(Path("film").iterdir())]
    for seconds, frame in zip(("1", "1.5", "2"), frames, strict=True):
        assert main(["render", "a.json", *SMALL, "--at", seconds, "-o", "at.png"]) == 0
        assert np.array_equal(Image.open("at.png"), frame)
    assert np.abs(np.diff(np.array(frames, int), axis=0)).mean(axis=(1, 2, 3)).min() > 2
