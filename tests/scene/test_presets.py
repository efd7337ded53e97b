import json
import shutil
from pathlib import Path

import jsonschema
import numpy as np
import pytest

from fogviewer import FogviewerError, InputError, Scene
from fogviewer.files import ASSETS
from fogviewer.scene import storage
from fogviewer.scene.light import visibility_class
from fogviewer.scene.scene import FIELDS
from tests import oracle

FROZEN = Path(__file__).parent / "formats"


@pytest.mark.parametrize("path", sorted(FROZEN.glob("*.json")), ids=lambda path: path.name)
def test_every_released_format_opens_whole(path):
    scene, saved = Scene.load(path), json.loads(path.read_bytes())
    assert scene.terrain.file == str(FROZEN / saved["terrain"].pop("file"))
    for section, values in saved.items():
        for key, value in values.items() if section != "format" else ():
            assert np.array_equal(scene.get(f"{section}.{key}"), value)


def test_the_present_format_is_frozen_too():
    assert (FROZEN / f"format-{Scene().format}.json").exists()


def test_saving_and_loading_changes_nothing(tmp_path):
    rng = np.random.default_rng(0)
    for _ in range(50):
        scene = oracle.random_scene(rng)
        scene.save(tmp_path / "brouillard é 霧.json")
        assert Scene.load(tmp_path / "brouillard é 霧.json") == scene


@pytest.mark.parametrize("name", storage.built_in_presets())
def test_built_in_presets_hold_every_key_and_fit_the_schema(name):
    path = storage.built_in_presets()[name]
    assert path.read_text() == Scene.load(name).as_json(path)
    jsonschema.validate(json.loads(path.read_text()), json.loads((ASSETS / "preset.schema.json").read_bytes()))


def test_the_classic_preset_has_the_classic_values():
    scene = Scene.load("Classic")
    keys = "fog.density", "fog.falloff", "fog.color", "sun.glow_strength", "sun.glow_exponent"
    assert [scene.get(key) for key in keys] == [0.005, 0.05, "#99b3d9", 0.5, 8]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_files_from_windows_editors_open(tmp_path, encoding):
    (tmp_path / "a.json").write_bytes('{\r\n"fog": {"color": "#AABBCC", "density": 1}\r\n}\r\n'.encode(encoding))
    assert Scene.load(tmp_path / "a.json") == Scene().changed({"fog.color": "#aabbcc", "fog.density": 1.0})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"fog": {"densty": 1}}', "fog.densty: unknown key; did you mean fog.density"),
        ('{"fog": {"density": -1}}', "fog.density: must be from 0 to 10, not -1"),
        ('{"fog": {"density": "0.1"}}', "fog.density: must be a valid number"),
        ('{"fog": {"density": true}}', "fog.density: must be a valid number"),
        ('{"fog": {"density": NaN}}', "fog.density: must be a finite number"),
        ('{"fog": {"density": 1, "density": 2}}', "density: is given twice"),
        ('{"fog": {"color": "blue"}}', "fog.color: must be an sRGB hex colour"),
        ('{"fog": {"color": "#aabbcc\\n"}}', "fog.color: must be an sRGB hex colour"),
        ('{"fog": {"visibility": 9}}', "fog.visibility: is never stored"),
        ('{"fog.density": 1}', "nests its keys"),
        ('{"fog": 3}', "fog: must be a JSON object"),
        ('{"camera": {"position": [1, 2]}}', "camera.position: must be three numbers"),
        ('{"camera": {"position": [1, 2, "3"]}}', "camera.position.2: must be a valid number"),
        ('{"camera": {"position": [1, 2, 3], "target": [1, 2, 3]}}', "camera: position and target"),
        ('{"format": 2, "mist": 1}', "format: 2 is newer"),
        ('{"format": true}', "format: must be a whole number"),
        ('{"fog": {},\n"sun": {},}', "line 2"),
        ("[]", "must be a JSON object"),
        ("", "is empty"),
        pytest.param("[" * 100_000, "nested too deeply", id="deep"),
        pytest.param(" " * 2_000_000, "over 1 MB", id="large"),
    ],
)
def test_a_bad_file_names_itself_the_key_and_the_cause(tmp_path, text, message):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(InputError, match=f"bad.json: .*{message}"):
        Scene.load(tmp_path / "bad.json")


def test_lengths_in_metres_set_the_rates():
    scene = Scene().changed({"fog.visibility": 599.146, "fog.height": np.float32(9)})
    assert (scene.fog.density, scene.fog.falloff) == pytest.approx((0.005, 0.5117), rel=1e-4)
    assert Scene().changed({"fog.height": float("inf")}).fog.falloff == 0
    for bad in (0, -5, "far", float("nan"), True):
        with pytest.raises(InputError, match=r"fog\.visibility"):
            Scene().changed({"fog.visibility": bad})
    assert [visibility_class(m) for m in (49, 150, 599, 1500, 5e4)] == [
        "dense fog",
        "thick fog",
        "fog",
        "mist",
        "excellent",
    ]


def test_a_scene_cannot_be_changed_in_place():
    with pytest.raises(ValueError, match="frozen"):
        Scene().fog.density = 1


def test_a_look_keeps_the_land_and_the_camera():
    here, look = Scene.load("canyon-dusk"), Scene.load("sunbeams")
    mixed = here.with_look(look)
    assert (mixed.terrain, mixed.camera, mixed.fog, mixed.sun) == (here.terrain, here.camera, look.fog, look.sun)


def test_a_failed_save_says_why_and_keeps_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "a.json").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(FogviewerError, match=r"a\.json: cannot write: No space"):
        Scene().save(tmp_path / "a.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_preset_and_its_terrain_move_together(tmp_path):
    Scene().changed({"terrain.file": str(tmp_path / "old/maps/a.tif")}).save(tmp_path / "old/looks/a.json")
    shutil.move(tmp_path / "old", tmp_path / "new")
    assert Scene.load(tmp_path / "new/looks/a.json").terrain.file == str(tmp_path / "new/maps/a.tif")


def test_every_key_explains_itself():
    assert all(field.description for field in FIELDS.values())
