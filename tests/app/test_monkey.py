"""Seeded random clicks, drags, keys, drops and resizes. Set FOGVIEWER_MONKEY to EVENTS:SEED for another run."""

import os
import random

import numpy as np
import pytest
from PIL import Image

from fogviewer import Scene
from tests.analysis.test_places import image_with_a_mark
from tests.app.desktop import Window, screen
from tests.models.making import shed
from tests.sky.making import even, save, with_spot
from tests.terrain.test_reading import HILLS, write

EVENTS, SEED = map(int, os.environ.get("FOGVIEWER_MONKEY", "140:1").split(":"))
KEYS = [
    *"12345678abcdefgghijklmnopqrrstuvvwxyzz",
    *[
        "Left",
        "Up",
        "Down",
        "Home",
        "plus",
        "minus",
        "Tab",
        "shift+Tab",
        "Return",
        "BackSpace",
        "F1",
        "F12",
        "space",
        "shift+space",
        "Delete",
    ],
    *["Escape"] * 6,
    *(f"ctrl+{letter}" for letter in "zzzyeopmrsacgd"),
]
# No text names a folder, so whatever gets saved lands under the test's own home.
TEXTS = ["0", "1", "-5", "0.003", "12", "250", "2 km", "1e9", "1e-30", "inf", "nan", "#ff8800", "%s%n", "x" * 60, " "]
AVOIDED = ("Quit", "System dialog", "..")  # These would end the run, or lead out of that home.


def files_to_drop(folder):
    rng = np.random.default_rng(0)
    np.save(folder / "rough.npy", rng.random((33, 50)) * 300)
    np.save(folder / "flat.npy", np.zeros((2, 2)))
    Image.fromarray(rng.integers(0, 255, (40, 90, 3), np.uint8)).save(folder / "photo.jpg")
    (folder / "broken.json").write_text("{")
    shed(folder / "shed.glb")
    Scene().changed({"models": [{"file": str(folder / "gone.obj")}], "terrain.visible": False}).save(
        folder / "bare.json"
    )
    write(folder / "utm.tif", (HILLS * 50).astype("i4"))
    image_with_a_mark(folder / "image.tif", "EPSG:4326", "u2", "bgr-")
    save(folder / "sky.hdr", with_spot(even("#6080c0"), 30, 20, 500))
    Scene.load("banded-ridges").changed({"fog.end_distance": 9000, "fog.from_sky": 0.3}).save(folder / "style.json")
    (folder / "empty.tif").touch()
    Scene.load("classic").changed({"render.pipeline": "deferred", "sun.shafts": True}).save(folder / "good.json")
    Scene.load("classic").changed({"fog.wisps": 0.5, "wind.speed": 5, "volumes": [{}] * 32}).save(folder / "form.json")
    Scene.load("classic").changed({"lamps": [{"post": 5, "cone": 90}, {"carried": True}]}).save(folder / "lamps.json")
    Scene().changed({"terrain.file": str(folder / "gone.tif")}).save(folder / "lost.json")
    return [*sorted(folder.iterdir()), folder, folder / "nothing.png"]


@pytest.mark.slow
@pytest.mark.parametrize("dpi", [96, 192])
def test_random_use_breaks_nothing(tmp_path, dpi, stride):
    rng, size = random.Random(SEED + dpi), (1280, 720)
    (tmp_path / "drops").mkdir()
    files = files_to_drop(tmp_path / "drops")
    with screen(dpi) as name, Window(name, tmp_path, "classic") as window:

        def somewhere():
            boxes = window.state["boxes"]
            avoided = [box for label, box in boxes.items() if label.endswith(AVOIDED)]
            while True:
                left, top, right, bottom = rng.choice([*boxes.values(), *[(0, 0, *size)] * (len(boxes) // 2 + 1)])
                x, y = np.clip((rng.uniform(left, right), rng.uniform(top, bottom)), 1, np.subtract(size, 2))
                if not any(box[0] - 9 < x < box[2] + 9 and box[1] - 5 < y < box[3] + 5 for box in avoided):
                    return x, y

        for _ in range(0, EVENTS, stride):
            match rng.choices(["click", "drag", "key", "type", "wheel", "drop", "resize"], [36, 18, 28, 7, 5, 3, 3])[0]:
                case "click":
                    window.do(*window.pointer_to(somewhere()), "click", rng.choice([1, 1, 1, 1, 1, 2, 3]))
                case "drag":
                    button = rng.choice([1, 1, 1, 2, 3])
                    window.do(*window.pointer_to(somewhere()), "mousedown", button)
                    window.do(*window.pointer_to(somewhere()))
                    window.do(*window.pointer_to(somewhere()), "mouseup", button)
                case "key":
                    window.key(rng.choice(KEYS))
                case "type":
                    entries = [label for label in window.state["boxes"] if label.endswith("##entry")]
                    window.type(
                        rng.choice(TEXTS), rng.choice(entries) if entries and not window.state["dialog"] else None
                    )
                case "wheel":
                    window.do(*window.pointer_to(somewhere()), "click", "--repeat", 4, "--delay", 1, rng.choice([4, 5]))
                case "drop":
                    window.drop(rng.choice(files))
                case "resize":
                    window.move((5, 5))
                    size = rng.randint(200, 1500), rng.randint(150, 900)
                    window.resize(*size)

        # Nothing is stuck: Esc gets out of everything, the camera answers, and the window goes to sleep.
        window.resize(1280, 720)
        window.until(lambda state: not state["loading"])
        while window.key("Escape", "Escape", "Escape")["dialog"]:
            pass
        window.click((1270, 10))
        if window.state["playing"]:
            window.key("space")
        if window.state["writing"]:
            window.click("Cancel")
        camera = window.scene.camera
        assert not window.key("Left", "Right", "Right")["held"]
        assert window.scene.camera != camera
        window.rest()
