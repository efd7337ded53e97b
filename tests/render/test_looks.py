"""The picture itself, against small references. --thorough --update-looks draws them all again: then look at them."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render import glsl
from fogviewer.scene.storage import built_in_presets

REFERENCES = Path(__file__).parent / "looks"
DIFFERENCES = Path(__file__).parents[2] / "build" / "looks"
SIZE = (256, 144)
# In 8-bit levels, over blocks of 4 x 4 pixels, since drivers filter textures and place edges a little differently.
MEAN, WORST = 1.2, 24

NO_FOG = {"fog.density": 0, "haze.density": 0, "sun.azimuth": 200, "sun.elevation": 14, "sky.clouds": 0.6}
SCENES = {name: (name, {}) for name in built_in_presets()} | {"no-fog": ("dawn-valleys", NO_FOG)}
# Behind a ridge that mist outlines, the pixel by which two drivers' meshes may differ would be a large difference.
SCENES["forest-mist"] = "forest-mist", {"render.mesh_error": 0.5}
FAULTS = {
    "magenta snow": ("vec3(0.66, 0.67, 0.70)", "vec3(0.66, 0.0, 0.70)"),
    "inverted normals": ("(baked.xy * 2.0 - 2.0 * BYTE_ZERO)", "(2.0 * BYTE_ZERO - baked.xy * 2.0)"),
    "no shadows": ("max(facing, 0.0) * sunlit", "max(facing, 0.0)"),
    "upside-down sky": ("mix(daylight.zenith, daylight.horizon, low)", "mix(daylight.horizon, daylight.zenith, low)"),
    "no clouds": ("cloud * cloud * up", "0.0 * up"),
}


@pytest.fixture(scope="module")
def small():
    with OffscreenRenderer(SIZE) as renderer:
        yield renderer


def drawn(renderer, name):
    preset, changes = SCENES[name]
    return renderer.picture(Scene.load(preset).changed(changes), samples=16)


def mismatch(picture, name):
    """Empty if the picture will do."""
    error = picture.astype(float) - np.asarray(Image.open(REFERENCES / f"{name}.png"))
    blocks = np.abs(error.reshape(SIZE[1] // 4, 4, -1, 4, 3).mean(axis=(1, 3))).max(axis=2)
    print(f"{name}: mean {blocks.mean():.2f}, worst {blocks.max():.1f}")
    return (
        "" if blocks.mean() <= MEAN and blocks.max() <= WORST else f"off by {blocks.mean():.1f} to {blocks.max():.0f}"
    )


@pytest.mark.parametrize("name", SCENES)
def test_the_picture_is_as_it_was(small, name, pytestconfig):
    picture = drawn(small, name)
    if pytestconfig.getoption("update_looks"):
        Image.fromarray(picture).save(REFERENCES / f"{name}.png", optimize=True)
    if wrong := mismatch(picture, name):
        reference = np.asarray(Image.open(REFERENCES / f"{name}.png"))
        difference = np.minimum(8 * np.abs(picture.astype(int) - reference), 255).astype(np.uint8)
        DIFFERENCES.mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.hstack([reference, picture, difference])).save(path := DIFFERENCES / f"{name}.png")
        pytest.fail(f"{wrong} levels; {path} has the reference, the picture and their difference times 8")


@pytest.mark.parametrize("fault", FAULTS)
def test_the_references_would_catch(monkeypatch, fault):
    shipped = glsl.shader_text
    monkeypatch.setattr(glsl, "shader_text", lambda *names: shipped(*names).replace(*FAULTS[fault]))
    with OffscreenRenderer(SIZE) as broken:
        assert mismatch(drawn(broken, "no-fog"), "no-fog")
