"""What a preset or a picture tells of where it was made, and which land it reopens on."""

import json
import os
import shutil
import time
import uuid
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo

from fogviewer import InputError, Scene
from fogviewer.cli import main
from fogviewer.files import USER
from fogviewer.settings import linking

FROZEN = Path(__file__).parents[1] / "scene" / "formats"


@pytest.fixture(autouse=True)
def _as_alice(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path / "home/alice"))
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))


def land(path, height=100):
    (path := Path(path).absolute()).parent.mkdir(parents=True, exist_ok=True)
    np.save(path, np.eye(9) * height)
    return str(path)


def rendered(terrain, picture):
    assert main(["render", "--terrain", terrain, "-o", picture, "--size", "16x9", "--samples", "1"]) == 0
    return Path(picture)


def as_someone_else():
    shutil.rmtree(USER.user_state_path)


@pytest.mark.parametrize(
    ("picture", "named"),
    [
        ("home/alice/Pictures/new/a.png", "site.npy"),
        ("home/alice/Clients/secret-bid/prints/a.png", "site.npy"),
        ("home/alice/Clients/a.png", "secret-bid/site.npy"),
        ("home/a.png", "site.npy"),
        ("usb/a.png", "site.npy"),
    ],
)
def test_a_png_names_no_folder_outside_its_own_and_no_user(picture, named):
    path = rendered(terrain := land("home/alice/Clients/secret-bid/site.npy"), picture)
    assert json.loads(linking.embedded_text(path))["terrain"]["file"] == named
    assert b"alice" not in path.read_bytes()
    assert Scene.load(path).terrain.file == terrain


@pytest.mark.parametrize("preset", ["usb/a.json", "a.json", "home/bob/a.json"])
def test_a_preset_outside_the_home_folder_does_not_name_the_user(preset):
    (scene := Scene().changed({"terrain.file": land("home/alice/maps/site.npy")})).save(preset)
    assert json.loads(Path(preset).read_text())["terrain"]["file"] == "~/maps/site.npy"
    assert Scene.load(preset) == scene


def test_a_link_in_the_home_folder_is_not_spelt_out():
    land("srv/alice/maps/site.npy")
    Path.home().mkdir(parents=True)
    (Path.home() / "maps").symlink_to(Path("srv/alice/maps").absolute())
    Scene().changed({"terrain.file": "~/maps/site.npy"}).save("~/looks/a.json")
    assert '"file": "../maps/site.npy"' in (Path.home() / "looks/a.json").read_text()


def test_a_png_knows_its_land_by_the_world_file_too(offscreen):
    Image.fromarray(np.eye(9, dtype=np.uint8)).save("h.png")
    Path("h.pgw").write_text("200\n0\n0\n-200\n0\n0\n")
    rendered("h.png", "a.png")
    assert Scene.load("a.png").terrain.fingerprint is None
    Path("h.pgw").unlink()
    with pytest.raises(InputError, match="is not the land"):
        offscreen.picture(Scene.load("a.png"))


def test_a_picture_of_a_copy_does_not_make_the_first_lose_its_land():
    rendered(own := land("clients/dem.npy"), "out/a.png")
    rendered(land("usb/dem.npy"), "out/b.png")
    shutil.rmtree("usb")
    assert Scene.load("out/a.png").terrain.file == own


def test_any_terrain_is_found_again_from_any_preset(tmp_path):
    rng, parts = np.random.default_rng(0), ["home", "alice", "a b", "~", "é", os.fsdecode(b"\xe9")]
    for _ in range(150):
        terrain, preset = (tmp_path.joinpath(*rng.choice(parts, rng.integers(4))) for _ in range(2))
        (scene := Scene().changed({"terrain.file": terrain / "~x.npy"})).save(preset / "a.json")
        assert Scene.load(preset / "a.json") == scene


def test_a_png_never_reopens_on_other_land_of_the_same_name(offscreen):
    own, other = land("first/dem.npy"), land("second/dem.npy", 200)
    moved = rendered(own, "first/a.png").rename("second/a.png")
    assert Scene.load(moved).terrain.file == own
    as_someone_else()
    Scene.load(moved).save("second/kept.json")
    for path in (moved, "second/kept.json"):
        with pytest.raises(InputError, match="is not the land that the picture was made on"):
            offscreen.picture(Scene.load(path))
    offscreen.picture(Scene.load(moved).changed({"terrain.file": other}))
    shutil.copy(own, other)
    assert (Scene.load(moved).terrain.file, Scene.load(moved).terrain.fingerprint) == (other, None)


def test_a_png_from_the_first_release_opens_with_the_land_that_it_names():
    Path("prints").mkdir()
    scene = Scene.load(shutil.copy(FROZEN / "format-1.png", "prints"))
    assert (scene.terrain.file, scene.fog.density, scene.sun.shafts) == (land("maps/dem.npy"), 0.0123, True)


def test_the_ticket_of_a_png_from_the_first_release_wins_over_a_namesake():
    own, _ = land("far/dem.npy"), land("dem.npy", 200)
    ticket, info = uuid.uuid5(uuid.NAMESPACE_URL, f"{own} {Path(own).stat().st_mtime_ns}").hex, PngInfo()
    info.add_itxt("fogviewer", '{"terrain": {"file": "dem.npy"}}')
    info.add_text("fogviewer terrain", ticket)
    Image.new("RGB", (1, 1)).save("a.png", pnginfo=info)
    (USER.user_state_path / "terrain").mkdir(parents=True)
    (USER.user_state_path / "terrain" / ticket).write_text(own)
    assert Scene.load("a.png").terrain.file == own


def test_notes_of_terrain_that_is_long_gone_are_forgotten():
    for height, name in enumerate(("gone", "kept", "unplugged")):
        rendered(land(f"{name}.npy", height), "a.png")
    notes = {Path(note.read_text()).stem: note for note in USER.user_state_path.glob("terrain/*")}
    for path, days in ((notes["gone"], 40), (notes["kept"], 40), ("kept.npy", 50)):
        os.utime(path, (time.time() - days * 86_400,) * 2)
    Path("gone.npy").unlink()
    Path("unplugged.npy").unlink()
    rendered(land("new.npy"), "a.png")
    assert {name for name, note in notes.items() if note.exists()} == {"kept", "unplugged"}


def test_a_preset_finds_its_terrain_through_a_symbolic_link_and_keeps_naming_it_so():
    (scene := Scene().changed({"terrain.file": land("project/dem.npy")})).save("project/a.json")
    text, link = Path("project/a.json").read_text(), Path("desk/top/link.json")
    link.parent.mkdir(parents=True)
    link.symlink_to("../../project/a.json")
    assert Scene.load(link) == scene
    scene.save(link)
    assert link.is_symlink()
    assert Path("project/a.json").read_text() == text
