"""The real window, given the events that pyglet's back ends for macOS and Windows send, and other keyboards."""

import os
import re
import string
import subprocess
import time
from pathlib import Path

import numpy as np
import psutil
import pyglet
import pytest

from fogviewer import Scene
from tests.app.desktop import Window, screen

# pyglet's numbers, which cannot be imported with no display.
SHIFT, CTRL, COMMAND = 1, 2, 64
LSHIFT, LCTRL, LCOMMAND = 0xFFE1, 0xFFE3, 0xFFED
PICTURE, PANEL = (830, 400), (30, 330)


@pytest.fixture(scope="module")
def mac_codes():
    """Virtual key codes by letter or digit, from pyglet's own table."""
    text = (Path(pyglet.__file__).parent / "libs/darwin/quartzkey.py").read_text()
    return {name: int(code, 16) for name, code in re.findall(r"QZ_(\w) = (0x\w+)", text)}


@pytest.fixture
def command(mac_codes):
    def events(*letters, shift=False, symbols=None):
        """No key comes up while Cmd is down."""
        flags = COMMAND | SHIFT * shift
        taps = [
            event
            for letter, symbol in zip(letters, symbols or map(ord, letters), strict=True)
            for event in (("key_code", mac_codes[letter]), ("on_key_press", symbol, flags))
        ]
        down = [("on_key_press", LCOMMAND, COMMAND), *[("on_key_press", LSHIFT, flags)] * shift]
        return [*down, *taps, *[("on_key_release", LSHIFT, COMMAND)] * shift, ("on_key_release", LCOMMAND, 0)]

    return events


def edited(window, times):
    for step in range(times):
        window.type(str(0.01 + step / 1000), into="fog.density/##entry")
    return window


@pytest.mark.slow
def test_on_a_mac_each_tap_of_cmd_z_undoes_one_step(launch, command):
    window = edited(launch("classic", system="MACOS"), 4)
    *down, up = command("z", "z")
    window.feed(*down, wait=False)
    time.sleep(1)  # Keys would have begun to repeat.
    assert window.feed(up)["undos"] == 2
    assert window.feed(*command("z", shift=True))["undos"] == 3
    # Cmd was already down when the window got the keyboard.
    assert window.feed(*command("z")[1:])["undos"] == 2


def test_on_a_mac_shortcuts_say_cmd_and_ctrl_does_nothing(launch, command, mac_codes):
    window = launch("classic", system="MACOS")
    shown = window.click("File")["shortcuts"]
    assert (shown["Save"], shown["Save as..."], shown["Quit"]) == ("Cmd+S", "Shift+Cmd+S", "Cmd+Q")
    assert "Cmd+M" not in shown.values()
    window.key("Escape")
    state = window.feed(
        ("on_key_press", LCTRL, CTRL),
        ("key_code", mac_codes["s"]),
        ("on_key_press", ord("s"), CTRL),
        ("on_key_release", ord("s"), CTRL),
        ("on_key_release", LCTRL, 0),
    )
    assert (state["dialog"], state["section"]) == (None, False)
    assert window.feed(*command("s"))["dialog"] == "Save preset"


def test_on_a_mac_keys_with_no_latin_name_go_by_their_place(launch, command, mac_codes):
    window = launch("classic", system="MACOS")
    for typed, place, view in ((None, "2", "clear"), (ord('"'), "3", "transmittance"), (ord("&"), "1", "color")):
        events = ("key_code", mac_codes[place]), ("on_key_press", typed, 0), ("on_key_release", typed, 0)
        assert window.feed(*events)["view"] == view
    assert window.feed(*command("s", symbols=[None]))["dialog"] == "Save preset"


def test_the_macs_table_of_places_is_pyglets(mac_codes):
    text = (Path(__file__).parents[2] / "fogviewer/app/desktop/cocoa.py").read_text()
    places = text.partition('_US_KEYS = "')[2].partition('"')[0]
    assert all(places[mac_codes[key]] == key for key in string.ascii_lowercase + string.digits)


@pytest.mark.slow
def test_on_a_mac_quit_asks_the_wheel_turns_the_right_way_and_the_loop_sleeps(launch):
    window = edited(launch("classic", system="MACOS"), 1)
    camera = window.scene.camera
    window.feed(("on_mouse_scroll", *PICTURE, 0, -2))  # away from the user
    assert np.linalg.norm(np.subtract(window.scene.camera.position, camera.target)) < 0.8 * np.linalg.norm(
        np.subtract(camera.position, camera.target)
    )
    assert window.until(lambda state: state["appkit"]["timer"] > 60)["appkit"]["quit"] == "performClose:"
    assert window.feed(("on_close",))["dialog"] == "Unsaved changes"  # which is what that action sends


def test_on_windows_at_150_percent_the_wheel_goes_to_what_is_under_the_pointer(tmp_path):
    with screen(144) as name, Window(name, tmp_path, "classic", system="WINDOWS") as window:
        camera = window.scene.camera
        for (x, y), zooms in (((330, 300), False), (PICTURE, True)):
            window.feed(("on_mouse_motion", x, y, 0, 0), ("on_mouse_scroll", 1.5 * x, 1.5 * y, 0, 1))
            assert (window.scene.camera != camera) == zooms


def test_on_windows_the_keys_are_its_own_and_moving_the_window_shows_no_undrawn_buffer(launch):
    window = edited(launch("classic", system="WINDOWS"), 1)
    assert window.click("Edit")["shortcuts"]["Redo"] == "Ctrl+Y"
    window.key("Escape")
    for letter, undos in (("z", 0), ("y", 1)):
        keys = ("on_key_press", LCTRL, CTRL), ("on_key_press", ord(letter), CTRL)
        ups = ("on_key_release", ord(letter), CTRL), ("on_key_release", LCTRL, 0)
        assert window.feed(*keys, *ups)["undos"] == undos
    state = window.feed(*[("blocking_timer",)] * 5)
    assert state["flips"] == state["frames"]


@pytest.mark.slow
@pytest.mark.parametrize("layout", ["ru", "gr", "fr", "de"])
def test_shortcuts_work_on_other_keyboard_layouts(tmp_path, layout):
    z, q, s, j, two = {"fr": 25, "de": 29}.get(layout, 52), 38 if layout == "fr" else 24, 39, 44, 11  # X11's key codes
    with screen() as name, Window(name, tmp_path, "classic") as window:
        window.click("fog.constant_below_base/##switch")
        window.click("Lit")
        subprocess.run(["setxkbmap", "-display", name, layout], check=True)
        assert window.press(37, z)["undos"] == 1
        assert window.press(two)["view"] == "clear"
        assert window.press(j)["section"]
        assert window.press(37, s)["dialog"] == "Save preset"
        window.key("Escape")
        assert window.press(37, q)["dialog"] == "Unsaved changes"


def test_a_japanese_name_is_shown_in_its_own_letters(launch, tmp_path):
    pictures = []
    for name in ("朝霧", "夕靄"):
        Scene().save(tmp_path / f"{name}.json")
        window = launch(name + ".json")
        window.do()
        pictures.append(
            window.picture(window.state["boxes"][next(name for name in window.state["boxes"] if "###presets" in name)])
        )
        window.process.kill()
    assert np.abs(pictures[0] - pictures[1]).max() > 100  # Replacement marks would look the same.


@pytest.mark.parametrize(("system", "start"), [("LINUX", "data/my-classic.json"), ("MACOS", "data/")])
@pytest.mark.slow
def test_the_systems_dialog_starts_in_a_real_folder_and_closes_with_ours(launch, tmp_path, monkeypatch, system, start):
    (tmp_path / "data").mkdir()
    (zenity := tmp_path / "zenity").write_text(f'#!/bin/sh\necho "$@" >{tmp_path}/asked\nexec sleep 600\n')
    zenity.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    window = launch("classic", system=system)
    window.click("Save")
    window.click("System dialog")
    window.until(lambda _: (tmp_path / "asked").exists() and (tmp_path / "asked").read_text())
    assert f"--filename={tmp_path}/{start}" in (tmp_path / "asked").read_text().split()
    assert window.click("Cancel")["dialog"] is None
    window.until(lambda _: not psutil.Process(window.process.pid).children())
