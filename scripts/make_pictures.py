"""Draws the pictures in docs/, and the presets' thumbnails.

From the project's root: .venv/bin/python -m scripts.make_pictures
"""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from fogviewer import OffscreenRenderer, Scene
from fogviewer.app.state.thumbnails import SIZE
from fogviewer.files import ASSETS
from fogviewer.scene.storage import built_in_presets
from tests.app.desktop import Window, screen

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"


def sheet(name: str, scenes: dict[str, Scene], columns: int, size: tuple[int, int]) -> None:
    width, height = size[0] + 4, size[1] + 4
    page = Image.new("RGB", (columns * width - 4, len(scenes) // columns * height - 4), "#171a21")
    with OffscreenRenderer(size) as renderer:
        for index, (label, scene) in enumerate(scenes.items()):
            left, top = index % columns * width, index // columns * height
            page.paste(Image.fromarray(renderer.picture(scene, samples=16)), (left, top))
            draw, font, place = ImageDraw.Draw(page, "RGBA"), ImageFont.load_default(15), (left + 12, top + 8)
            draw.rounded_rectangle(list(np.add(draw.textbbox(place, label, font), (-6, -4, 6, 4))), 4, "#171a21c0")
            draw.text(place, label, "white", font)
    page.save(FOLDER / name, quality=88)


def with_form() -> None:
    page = Image.new("RGB", (1448, 1110), "#171a21")
    for name, place, size in (
        ("cloud-sea", (0, 0), (1448, 700)),
        ("forest-mist", (0, 704), (722, 406)),
        ("canyon-bank", (726, 704), (722, 406)),
    ):
        with OffscreenRenderer(size) as renderer:
            page.paste(Image.fromarray(renderer.picture(Scene.load(name), samples=16)), place)
    page.save(FOLDER / "form.webp", quality=90)


def thumbnails(presets: dict[str, Scene]) -> None:
    (ASSETS / "thumbnails").mkdir(exist_ok=True)
    with OffscreenRenderer((2 * SIZE[0], 2 * SIZE[1])) as renderer:
        for name, scene in presets.items():
            Image.fromarray(renderer.picture(scene, 4)).reduce(2).save(
                ASSETS / "thumbnails" / f"{name}.webp", quality=88
            )


def the_land() -> None:
    def seen(preset: str, position: object, target: object, fov: float, sun: tuple[float, float]) -> Scene:
        keys = "camera.position", "camera.target", "camera.fov", "sun.azimuth", "sun.elevation"
        return Scene.load(preset).changed(dict(zip(keys, (position, target, fov, *sun), strict=True)))

    far_off = Scene.load("cloud-sea").camera.position
    scenes = {
        "Through a long lens": seen("cloud-sea", far_off, (-7204, 1760, -1824), 9, (185, 9)),
        "From a summit": seen("forest-mist", (3400, 330, -1000), (5434, 120, -1305), 26, (170, 14)),
        "On foot": seen("canyon-dusk", (-600, 229.0, 4500), (-670, 221, 4570), 50, (300, 12)),
        "From above": seen("morning-hills", (2400, 520, -700), (2500, 130, -1000), 45, (190, 35)),
    }
    sheet("land.webp", scenes, 2, (722, 406))


def two_models() -> None:
    above = Scene.load("morning-hills").changed({"haze.density": 0})
    inside = above.changed({"camera.position": (4280, 26, -1300), "camera.target": (5434, 90, -750), "camera.fov": 45})
    scenes = {
        f"{model.title()}, from {where}": scene.changed({"fog.model": model})
        for where, scene in (("above", above), ("inside", inside))
        for model in ("integrated", "surface")
    }
    sheet("two-models.webp", scenes, 2, (600, 320))


def moments() -> None:
    looks = {"Dawn": "lit-dawn", "Noon": "hazy-noon", "Night": "moonlit-night"}
    keys = ["sun.azimuth", "sun.elevation", "fog.density", "fog.falloff", "haze.density", "render.exposure"]
    timeline = [
        {"name": name, "seconds": 5 * at, "set": {key: Scene.load(look).get(key) for key in keys}}
        for at, (name, look) in enumerate(looks.items())
    ]
    with tempfile.TemporaryDirectory() as home, screen() as name:
        Scene.load("lit-dawn").changed({"timeline": timeline}).save(Path(home, "one-day.json"))
        with Window(name, Path(home), "one-day.json") as window:
            window.rest()
            Image.fromarray(window.picture().astype(np.uint8)).save(FOLDER / "moments.webp", quality=90)


def the_window() -> None:
    with tempfile.TemporaryDirectory() as home, screen() as name, Window(name, Path(home)) as window:

        def taken() -> Image.Image:
            window.rest()
            return Image.fromarray(window.picture().astype(np.uint8))

        taken().save(FOLDER / "window.webp", quality=92)
        frames = []
        for key, across, steps in (("sun.azimuth", 0.43, (2, 5)), ("fog.density", 0.77, (-6, -13))):
            x, y = window.place(f"{key}/slider", across)
            window.move((x, y))
            window.do("mousedown", 1)
            for step in (
                sign * step
                for sign in ((1, -1) if key == "sun.azimuth" else (1,))
                for step in (*steps, *steps[-2::-1], 0)
            ):
                window.move((x + 1.5 * step, y))
                frames.append(taken().resize((800, 450), Image.Resampling.LANCZOS))
            window.do("mouseup", 1)
        options = {
            "duration": 320,
            "quality": 65,
            "kmax": 1,
        }  # Only key frames: differences would leave blocks in the fog.
        frames[0].save(FOLDER / "tuning.webp", save_all=True, append_images=frames[1:], **options)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with_form()
    presets = {name: Scene.load(name) for name in built_in_presets()}
    thumbnails(presets)
    sheet("lamps.webp", {name: presets.pop(name) for name in ("lamplit-road", "forest-torch")}, 2, (722, 440))
    sheet("on-foot.webp", {name: presets.pop(name) for name in ("forest-dawn", "lake-bank")}, 2, (722, 440))
    sheet("style.webp", {name: presets.pop(name) for name in ("banded-ridges", "blocky-view")}, 2, (722, 440))
    presets = {name: scene for name, scene in presets.items() if not scene.has_form}
    sheet("gallery.webp", {name: scene for name, scene in presets.items() if not scene.fog.lit}, 3, (480, 270))
    sheet("lit.webp", {name: scene for name, scene in presets.items() if scene.fog.lit}, 2, (722, 406))
    the_land()
    two_models()
    moments()
    the_window()
