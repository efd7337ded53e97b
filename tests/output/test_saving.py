"""No failure, and no choice of name, destroys a file."""

import os
import resource
import signal
import stat
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from fogviewer import FogviewerError, Scene
from fogviewer.app.state.document import Document, Source
from fogviewer.app.state.recovery import Recovery
from fogviewer.cli import main
from fogviewer.export import TARGETS, Subject, export
from fogviewer.files import USER
from fogviewer.output import film, stills
from fogviewer.render.frame import Frame
from fogviewer.render.rays import Rays
from fogviewer.saving import Drafts, clear_abandoned_drafts
from fogviewer.terrain import generated

SMALL = ["--size", "64x36", "--samples", "1"]
THREE_FRAMES = ["--orbit", "1", "--fps", "3", *SMALL]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@contextmanager
def room_for(size):
    """The kernel cuts short any write past this many bytes of a file, and refuses the next, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


@pytest.mark.parametrize("kind", ["preset", "png", "jpg", "npy", "mp4", "frames", "export", "recovery"])
def test_a_full_disk_is_an_error_and_leaves_the_old_file_whole(offscreen, renderer, tmp_path, kind):
    old, new, recovery = Scene.load("classic"), Scene.load("classic").changed({"fog.density": 0.02}), Recovery()
    folder = USER.user_state_path / "recovery" if kind == "recovery" else tmp_path

    def write(scene):
        frame = Frame(scene, offscreen.lands.sunlit(scene), (160, 90))
        match kind:
            case "preset":
                scene.save("a.json")
            case "mp4" | "frames":
                list(film.write_film(renderer, frame, 1, Path("a.mp4" if kind == "mp4" else "f.jpg"), 1, 3))
            case "export":
                export(renderer.gpu, Subject("a", scene, frame.field), "threejs", Rays(np.ones((1, 3)))).save(tmp_path)
            case "recovery":
                document = Document(Source("a", None, Scene()))
                document.edit(scene)
                recovery.keep(document)
            case _:
                list(stills.write_still(renderer, frame, 1, Path(f"a.{kind}")))

    write(new)
    wanted = contents(folder)
    write(old)
    before, size = contents(folder), max(map(len, wanted.values()))
    assert before != wanted
    for room in (0, size // 2, size - 1):
        with pytest.raises(FogviewerError, match="cannot write: File too large"), room_for(room):
            write(new)
        assert contents(folder) == before
    write(new)
    assert contents(folder) == wanted
    recovery.forget()


def test_a_full_disk_leaves_no_half_of_the_cache_of_land(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    heights = np.ones((64, 64), np.float32)
    monkeypatch.setattr(generated, "_generate", lambda *_: heights)
    for room in (0, heights.nbytes // 2, heights.nbytes + 127):
        with room_for(room):
            assert generated._generated("hills", 1, 0.5) is heights
        assert not contents(tmp_path)


def test_a_failed_write_that_a_library_swallows_is_still_an_error():
    def write():
        with Drafts() as drafts, drafts.file(Path("a")) as file, pytest.raises(OSError, match="too large"):
            file.write(b"too long")

    with pytest.raises(FogviewerError, match="cannot write"), room_for(4):
        write()
    assert not Path("a").exists()


@pytest.mark.parametrize(
    ("name", "text", "target"),
    [
        ("fog.json", '{"fog": {"densty": 1}}', "unreal"),
        ("fog.json", '{"fog": {"density": 1},}', "filament"),
        ("fog.json", '{"enabled": true, "density": 4}', "unity-hdrp"),
        ("fog.glsl", "// my own shader", "glsl"),
        ("fog-example.html", "<!doctype html><p>my own page", "threejs"),
    ],
)
def test_an_export_replaces_no_file_of_the_users(tmp_path, capsys, name, text, target):
    Path(name).write_text(text)
    assert main(["export", "classic", "--to", target, "-o", "."]) == 1
    assert f"{name}: is not a file that this command wrote" in capsys.readouterr().err
    assert contents(tmp_path) == {tmp_path / name: text.encode()}


def test_any_export_replaces_any_earlier_one(offscreen, gpu, tmp_path):
    subject = Subject("a", Scene(), offscreen.lands.land(Scene().terrain).field)
    for target in [*TARGETS] * 2:
        (made := export(gpu, subject, target, Rays(np.ones((1, 3))))).save(tmp_path)
        assert all(Path(name).read_text(encoding="utf-8") == text for name, text in made.files.items())


def test_numbered_frames_do_not_replace_a_read_only_picture(tmp_path, capsys):
    Path("a_0002.png").write_text("precious")
    Path("a_0002.png").chmod(0o444)
    assert main(["render", "-o", "a.png", *THREE_FRAMES]) == 1
    assert "a_0002.png: cannot write: the file is read-only" in capsys.readouterr().err
    assert list(contents(tmp_path).values()) == [b"precious"]


@pytest.mark.parametrize("suffix", ["png", "jpg", "npy"])
@pytest.mark.slow
def test_numbered_frames_replace_earlier_frames_but_no_photograph(suffix):
    for _ in range(2):
        assert main(["render", "-o", f"IMG.{suffix}", *THREE_FRAMES]) == 0
    theirs = Path(f"IMG_0002.{suffix}")
    np.save(theirs, np.eye(9)) if suffix == "npy" else Image.new("RGB", (64, 36)).save(theirs)
    before = theirs.read_bytes()
    assert main(["render", "-o", f"IMG.{suffix}", *THREE_FRAMES]) == 1
    assert theirs.read_bytes() == before


def test_numbered_frames_are_made_in_their_own_folder_and_keep_the_old_permissions(tmp_path):
    """On Windows, a file keeps the permissions of the folder that it was made in."""
    assert main(["render", "-o", "a_0001.png", *SMALL]) == 0
    Path("a_0001.png").chmod(0o640)
    with Drafts() as drafts, drafts.file(Path("b.png")) as file:
        assert Path(file.name).parent == tmp_path
    assert main(["render", "-o", "a.png", *THREE_FRAMES]) == 0
    modes = [stat.S_IMODE(Path(name).stat().st_mode) for name in ("a_0001.png", "a_0002.png", "b.png")]
    assert modes == [0o640, modes[2], modes[2]]


def test_nothing_is_written_over_the_terrain_under_another_name():
    np.save("land.npy", np.eye(9))
    Path("same.npy").symlink_to("land.npy")
    assert main(["render", "--terrain", "land.npy", "-o", "same.npy", *SMALL]) == 1
    with pytest.raises(FogviewerError, match="that is the terrain"):
        Scene().changed({"terrain.file": "land.npy"}).save("land.npy")
    assert np.array_equal(np.load("land.npy"), np.eye(9))


@pytest.mark.parametrize(
    ("name", "third"),
    [
        ("take #2.png", "take #2_0003.png"),
        ("100%done.png", "100%done_0003.png"),
        ("take #2 ###.png", "take #2 003.png"),
        ("f%05d.png", "f00003.png"),
        ("f_%d.png", "f_3.png"),
    ],
)
def test_only_a_marker_gives_way_to_the_frames_number(name, third):
    assert film.numbered(Path(name), 3, 30) == Path(third)


def test_the_drafts_of_a_killed_job_go_at_the_next_start_but_not_while_it_runs(tmp_path):
    command = [sys.executable, "-m", "fogviewer", "render", "-o", "out/a.png", "--orbit", "1000", *SMALL]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as job:
        try:
            while len(drafts := set(tmp_path.glob("out/.*"))) < 3:
                assert job.poll() is None
                time.sleep(0.02)
            clear_abandoned_drafts()
            assert all(draft.exists() for draft in drafts)
        finally:
            os.kill(job.pid, signal.SIGKILL)
    assert main(["presets"]) == 0
    assert not list(tmp_path.glob("out/*")) + list(tmp_path.glob("out/.*"))
    assert not list(USER.user_state_path.glob("drafts/*"))


def retouch(path):
    """As an editor that keeps a picture's metadata would."""
    if path.suffix == ".npy":
        np.save(path, np.load(path) + 1)
    elif path.suffix in (".png", ".jpg"):
        with Image.open(path) as picture:
            picture.load()
            info = PngInfo()
            for key, text in getattr(picture, "text", {}).items():
                info.add_text(key, text)
            picture.paste((255, 0, 255), (0, 0, 8, 8))
            picture.save(path, pnginfo=info)
    else:
        path.write_bytes(path.read_bytes() + b"// mine\n")


@pytest.mark.parametrize("target", TARGETS)
def test_no_edited_file_of_an_export_is_replaced_unasked(offscreen, gpu, tmp_path, target):
    subject = Subject("a", Scene(), offscreen.lands.land(Scene().terrain).field)
    (made := export(gpu, subject, target, Rays(np.ones((1, 3))))).save(tmp_path)
    for path in contents(tmp_path):
        retouch(path)
        before = contents(tmp_path)
        with pytest.raises(FogviewerError, match=f"{path.name}: .*--replace"):
            made.save(tmp_path)
        assert (contents(tmp_path), made.edited_in(tmp_path)) == (before, [path])
        made.save(tmp_path, replace_edited=True)
        assert contents(tmp_path) != before


@pytest.mark.slow
def test_an_export_that_came_through_git_is_replaced_until_it_is_edited(tmp_path, capsys):
    assert main(["export", "classic", "--to", "threejs", "-o", "first"]) == 0
    folder = Path("first").rename(tmp_path / "clone")
    for path, content in contents(folder).items():
        path.write_bytes(content if path.suffix in (".png", ".jpg") else content.replace(b"\n", b"\r\n"))
    command = ["export", "classic", "--to", "threejs", "-o", "clone", "--set", "fog.density=0.03"]
    assert main(command) == 0
    edited = ["fog.js", "fog-preview.png", "fog-example.jpg"]
    for name in edited:
        retouch(folder / name)
    before, _ = contents(folder), capsys.readouterr()
    assert main(command) == 1
    said = capsys.readouterr().err
    assert {path.name for path in before if path.name in said} == set(edited)
    assert contents(folder) == before
    assert main([*command, "--replace"]) == main(command) == 0


@pytest.mark.parametrize("suffix", ["png", "jpg", "npy"])
@pytest.mark.slow
def test_a_retouched_frame_is_not_replaced_unasked(tmp_path, capsys, suffix):
    assert main(command := ["render", "-o", f"a.{suffix}", *THREE_FRAMES]) == 0
    written = contents(tmp_path)
    retouch(Path(f"a_0002.{suffix}"))
    before = contents(tmp_path)
    assert main(command) == 1
    assert f"a_0002.{suffix}: " in capsys.readouterr().err
    assert contents(tmp_path) == before
    assert main([*command, "--replace"]) == 0
    assert contents(tmp_path) == written
