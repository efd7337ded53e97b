import hashlib
import json
import os
import random
from pathlib import Path

import numpy as np
import pytest

from fogviewer import InputError, Scene
from fogviewer.cli import main
from fogviewer.models.placed import Placed
from fogviewer.models.reading import read_mesh
from fogviewer.models.sources import holds_model
from tests.models.making import SQUARE, UV, Gltf, png, shed, zipped


@pytest.mark.parametrize(
    ("uri", "note"),
    [
        ("gone.png", "gone.png is missing"),
        ("https://fogviewer.invalid/a.png", "is not a local file"),
        ("%2F%2Ffogviewer.invalid/a.png", "is not a local file"),
        ("\\\\fogviewer.invalid\\a.png", "is not a local file"),
        ("cut%20short.png", "damaged"),
    ],
)
def test_a_texture_that_cannot_be_had_is_only_a_note(tmp_path, uri, note):
    (tmp_path / "cut short.png").write_bytes(png(np.random.default_rng(0).integers(0, 255, (9, 9, 3)))[:200])
    file = Gltf()
    file.node(mesh=file.mesh(material={"pbrMetallicRoughness": {"baseColorTexture": file.texture(uri)}}, TEXCOORD_0=UV))
    mesh = read_mesh(file.save(tmp_path / "a.gltf"))
    assert note in mesh.notes[0]
    assert mesh.parts[0].material.color_map is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda file: file.json.update(extensionsRequired=["VENDOR_splats"]), "needs VENDOR_splats"),
        (lambda file: file.json.update(asset={"version": "1.0"}, meshes={"a": {}}), "is glTF 1"),
        (lambda file: file.json["nodes"][0].update(children=[0]), "its own ancestor"),
        (lambda file: file.json["meshes"][0]["primitives"][0].update(mode=0), "no triangles, only points"),
        (lambda file: file.json.update(buffers=[{"uri": "gone.bin"}]), "gone.bin is missing"),
        (lambda file: file.json.update(buffers=[{"uri": "http://fogviewer.invalid/a.bin"}]), "not a local file"),
        (lambda file: file.json["accessors"][1].update(count=18_000_003), "over 6,000,000 triangles"),
        (lambda file: file.node(mesh=file.mesh(faces=(0, 1, 9))), "names a vertex that is not there"),
        (lambda file: file.node(mesh=file.mesh(SQUARE * np.float32("nan"))), "not a number"),
        (lambda file: file.json.update(scenes=[{"nodes": []}]), "holds no triangles"),
    ],
)
def test_what_cannot_be_read_is_named(tmp_path, change, message):
    file = Gltf()
    change(file.node(mesh=file.mesh()))
    with pytest.raises(InputError, match=f"a.gltf: .*{message}"):
        read_mesh(file.save(tmp_path / "a.gltf"))


def test_random_damage_gives_a_mesh_or_a_plain_error(tmp_path):
    rng, whole, refused = random.Random(0), shed(tmp_path / "a.glb").read_bytes(), 0
    for _ in range(200):
        damaged = bytearray(whole[: rng.choice([None, None, rng.randrange(len(whole))])])
        for _ in range(2 * bool(damaged)):
            damaged[rng.randrange(len(damaged))] = rng.choice(b"0123456789-\xff")
        (tmp_path / "b.glb").write_bytes(damaged)
        try:
            assert np.isfinite(read_mesh(tmp_path / "b.glb").bounds).all()
        except InputError:
            refused += 1
    assert 100 < refused < 200


def test_floors_are_found_on_a_moved_turned_and_scaled_model(tmp_path):
    scene = Scene().changed(
        {"models": [{"file": str(shed(tmp_path / "a.glb")), "position": (100, 50, 0), "heading": 90, "scale": 2}]}
    )
    model = Placed(read_mesh(tmp_path / "a.glb"), scene.models[0], scene.terrain)
    assert [model.floor(110, 9, below) for below in (99, 60, 49)] == pytest.approx([62, 50, -np.inf])
    assert model.floor(110, 1, 99) == pytest.approx(50)  # The slot now runs from west to east.


def test_a_preset_and_a_picture_find_their_model_and_give_no_folder_away(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    file = shed(tmp_path / "secret/shed.glb")
    Scene().changed({"models.0.file": "secret/shed.glb"}).save("a.json")
    assert json.loads(Path("a.json").read_text())["models"][0]["file"] == "secret/shed.glb"
    assert main(["render", "--model", str(file), "--size", "32x18", "--samples", "1", "-o", "out/a.png"]) == 0
    assert b"secret" not in Path("out/a.png").read_bytes()
    monkeypatch.chdir("/")
    assert [Scene.load(tmp_path / name).models[0].file for name in ("a.json", "out/a.png")] == [str(file)] * 2
    with pytest.raises(InputError, match=r"models\.0\.file: must be a local model file"):
        Scene().changed({"models.0.file": "//fogviewer.invalid/a.glb"})


@pytest.mark.slow
def test_the_command_line_frames_a_model_and_fits_only_a_built_in_look(tmp_path, capsys):
    file = Gltf()
    texture = {"pbrMetallicRoughness": {"baseColorTexture": file.texture("wall.png")}}
    file.node(mesh=file.mesh(500 * SQUARE, material=texture, TEXCOORD_0=UV)).save(tmp_path / "a.glb")
    (tmp_path / "wall.png").write_bytes(png([[(9, 9, 9)]]))
    Scene().save(tmp_path / "own.json")

    def rendered(*words, name="a.png"):
        code = main(
            ["render", *words, "--model", str(tmp_path / "a.glb"), "--size", "32x18", "-o", str(tmp_path / name)]
        )
        return Scene.load(tmp_path / name) if code == 0 else None

    fitted = rendered("classic")
    assert "may be in centimetres" in capsys.readouterr().err
    assert (fitted.terrain.visible, fitted.camera.target, fitted.fog.base_height) == (False, (0, 0, 0), -500)
    assert rendered("cloud-sea", "--set", "models.0.scale=0.003").wind.speed < 0.2
    assert rendered("classic", "--set", "models.0.scale=0.01").fog.base_height == -5
    assert rendered(str(tmp_path / "own.json")).fog == Scene().fog
    assert rendered("classic", name="wall.png") is None


TEXTURED_OBJ = {
    "level/Level.obj": "mtllib LEVEL.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1",
    "level/level.mtl": "newmtl a\nmap_Kd C:\\art\\Wall.PNG",
}


def test_a_zip_is_read_as_it_was_downloaded_and_only_from_inside(tmp_path):
    wall = png([[(255, 0, 0)]])
    twins = {"__MACOSX/level/._Level.obj": bytes(5000), "license.txt": "mine"}
    inner = zipped(tmp_path / "inner.zip", TEXTURED_OBJ).read_bytes()
    for files in (TEXTURED_OBJ | twins, {"source/level.zip": inner}):
        mesh = read_mesh(zipped(tmp_path / "a.zip", files | {"textures/wall.png": wall}))
        assert (mesh.triangles, mesh.notes) == (1, ())
        assert mesh.parts[0].material.color_map.picture.pixels[0, 0].tolist() == [255, 0, 0, 255]
    (tmp_path / "wall.png").write_bytes(wall)
    outside = TEXTURED_OBJ | {"level/level.mtl": f"newmtl a\nmap_Kd {tmp_path / 'wall.png'}"}
    assert "is missing" in read_mesh(zipped(tmp_path / "b.zip", outside)).notes[0]
    assert "only level.obj is shown" in read_mesh(zipped(tmp_path / "c.zip", TEXTURED_OBJ | {"b.glb": "glTF"})).notes[0]
    assert [holds_model(tmp_path / "a.zip"), holds_model(zipped(tmp_path / "d.zip", {"N46E008.hgt": ""}))] == [
        True,
        False,
    ]


def test_a_zip_keeps_the_limits_and_its_damage_is_named(tmp_path, monkeypatch):
    whole = zipped(tmp_path / "a.zip", TEXTURED_OBJ).read_bytes()
    (tmp_path / "cut.zip").write_bytes(whole[:-30])
    monkeypatch.setattr("fogviewer.models.sources.MAX_BYTES", 10_000)
    for file, message in (
        (tmp_path / "cut.zip", "cannot be unpacked"),
        (zipped(tmp_path / "b.zip", {"a.fbx": ""}), "holds no glTF"),
        (zipped(tmp_path / "c.zip", {"a.obj": " " * 10_001}), "unpacks to over"),
    ):
        with pytest.raises(InputError, match=message):
            read_mesh(file)


def test_a_texture_is_held_once_and_all_of_them_within_a_limit(tmp_path, monkeypatch):
    for name, level in (("a", 1), ("copy", 1), ("other", 2)):
        (tmp_path / f"{name}.png").write_bytes(png(np.full((4, 4, 3), level)))
    names = ["a", "copy"] * 50 + ["other"]
    (tmp_path / "a.mtl").write_text(
        "".join(f"newmtl m{at}\nKd 1 1 {at / 200}\nmap_Kd {one}.png\n" for at, one in enumerate(names))
    )
    (tmp_path / "a.obj").write_text(
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n" + "".join(f"usemtl m{at}\nf 1 2 3\n" for at in range(101))
    )

    def held():
        parts = read_mesh(tmp_path / "a.obj").parts
        assert len(parts) == 101
        return sum({id(one := part.material.color_map.picture.pixels): one.nbytes for part in parts}.values())

    assert held() == 2 * 64 * 64 * 4
    monkeypatch.setattr("fogviewer.models.pictures._MOST_BYTES", 20_000)
    assert held() == 2 * 32 * 32 * 4


def test_a_picture_knows_when_a_file_that_its_model_names_has_changed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    file = Gltf()
    file.node(
        mesh=file.mesh(material={"pbrMetallicRoughness": {"baseColorTexture": file.texture("wall.png")}}, TEXCOORD_0=UV)
    )
    file.json["buffers"] = [{"uri": "a.bin", "byteLength": len(file.data)}]
    file.save(Path("a.gltf"))
    files = {"a.bin": file.data, "wall.png": png([[(255, 0, 0)]])}

    def rendered(*words, **changed):
        for name, data in (files | changed).items():
            Path(name).write_bytes(data)
        return main(["render", *words, "--size", "32x18", "--samples", "1"])

    assert rendered("classic", "--model", "a.gltf", "-o", "shot.png") == rendered("shot.png", "-o", "b.png") == 0
    for changed in ({"a.bin": (2 * SQUARE).tobytes() + file.data[48:]}, {"wall.png": png([[(0, 255, 0)]])}):
        assert rendered("shot.png", "-o", "c.png", **changed) == 1
        assert "a file that it names, is missing or has changed" in capsys.readouterr().err
    # A preset is not a record, so it takes the files as they are. So does a picture that knew only the model's own.
    Scene.load("shot.png").save("kept.json")
    assert rendered("kept.json", "-o", "c.png", **changed) == 0
    own = f"{Path('a.gltf').stat().st_size}-{hashlib.sha256(Path('a.gltf').read_bytes()).hexdigest()[:32]}"
    assert rendered("kept.json", "--set", f"models.0.fingerprint={own}", "-o", "c.png") == 0


@pytest.mark.skipif("FOGVIEWER_MODEL_SAMPLES" not in os.environ, reason="FOGVIEWER_MODEL_SAMPLES names no folder")
def test_a_folder_of_real_models_has_its_known_sizes():
    folder = Path(os.environ["FOGVIEWER_MODEL_SAMPLES"])
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        mesh = read_mesh(folder / name)
        assert (mesh.triangles, mesh.notes) == (expected["triangles"], ())
        assert mesh.bounds == pytest.approx(np.array([expected["lowest_xyz"], expected["highest_xyz"]]), abs=0.01)
