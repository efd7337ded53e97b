import json
import os
import random
from pathlib import Path

import numpy as np
import pytest
import trimesh

from fogviewer import InputError, Scene
from fogviewer.cli import main
from fogviewer.models.mesh import Placed
from fogviewer.models.reading import read_mesh
from tests.models.making import SQUARE, UV, Gltf, png, shed

QUARTER_TURN = [0, 0.5**0.5, 0, 0.5**0.5]


@pytest.mark.parametrize("name", ["a.gltf", "a.glb"])
def test_nodes_are_nested_instanced_and_mirrored(tmp_path, name):
    file = Gltf()
    square = file.mesh(NORMAL=np.tile(np.array([0, 0, 1], "f4"), (4, 1)))
    child = file.add("nodes", mesh=square, translation=[0, 0, 5], scale=[2, 3, 1])
    file.node(children=[child], rotation=QUARTER_TURN, translation=[5e6, 0, 0], camera=0)
    file.node(mesh=square, scale=[1, 1, -1], translation=[5e6, 0, 0])
    mesh = read_mesh(file.save(tmp_path / name))
    assert mesh.triangles == 4
    assert mesh.bounds - (5e6, 0, 0) == pytest.approx(np.array([(-1, -3, -2), (5, 3, 2)]), abs=1e-4)
    corners = np.concatenate([part.vertices[part.faces] for part in mesh.parts])
    fronts = np.cross(corners[:, 1, :3] - corners[:, 0, :3], corners[:, 2, :3] - corners[:, 0, :3])
    assert fronts / np.linalg.norm(fronts, axis=1, keepdims=True) == pytest.approx(corners[:, 0, 3:6], abs=1e-5)
    assert sorted(corners[:, 0, 3:6].round().tolist()) == [[0, 0, -1]] * 2 + [[1, 0, 0]] * 2


def test_draco_is_read(tmp_path):
    (tmp_path / "a.glb").write_bytes(
        trimesh.Scene(trimesh.creation.box((2, 4, 6))).export(file_type="glb", extension_draco=True)
    )
    assert b"KHR_draco" in (tmp_path / "a.glb").read_bytes()
    assert read_mesh(tmp_path / "a.glb").bounds == pytest.approx(np.array([(-1, -2, -3), (1, 2, 3)]), abs=0.01)


@pytest.mark.parametrize(
    "spelling", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda text: text.replace(" ", "\t")]
)
def test_an_obj_has_quads_colours_and_a_texture_from_another_machine(tmp_path, spelling):
    (tmp_path / "wall.png").write_bytes(png([[(255, 0, 0)]]))
    (tmp_path / "a.mtl").write_text(
        "newmtl red\nKd 0.5 0.1 0.1\nKe 0 2 0\nnewmtl wall\nKd 0 0 0\nmap_Kd C:\\art\\wall.png\n"
    )
    lines = [
        "mtllib a.mtl",
        *(f"v {x} {y} {z}" for x, y, z in SQUARE),
        "vt 0 0",
        "usemtl red",
        "f 1 2 3 4",
        "usemtl wall",
    ]
    (tmp_path / "a.obj").write_text(spelling("\n".join([*lines, "f 1/1 2/1 3/1"])), encoding="utf-8", newline="")
    mesh = read_mesh(tmp_path / "a.obj")
    wall, red = sorted((part.material for part in mesh.parts), key=lambda material: material.texture is None)
    assert (mesh.triangles, mesh.notes) == (3, ())
    assert (red.color, red.emission) == ((0.5, 0.1, 0.1, 1), (0, 2, 0))
    assert (wall.color, wall.texture[0, 0].tolist()) == ((1, 1, 1, 1), [255, 0, 0, 255])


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
    assert mesh.parts[0].material.texture is None


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            lambda file: file.json.update(extensionsRequired=["EXT_meshopt_compression"]),
            "needs EXT_meshopt_compression",
        ),
        (lambda file: file.json.update(buffers=[{"uri": "gone.bin"}]), "gone.bin is missing"),
        (lambda file: file.json.update(buffers=[{"uri": "http://fogviewer.invalid/a.bin"}]), "not a local file"),
        (lambda file: file.json["accessors"][1].update(count=18_000_003), "over 6,000,000 triangles"),
        (lambda file: file.json["accessors"][0].update(sparse={}), "sparse"),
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
    assert rendered("classic", "--set", "models.0.scale=0.01").fog.base_height == -5
    assert rendered(str(tmp_path / "own.json")).fog == Scene().fog
    assert rendered("classic", name="wall.png") is None


@pytest.mark.skipif("FOGVIEWER_MODEL_SAMPLES" not in os.environ, reason="FOGVIEWER_MODEL_SAMPLES names no folder")
def test_a_folder_of_real_models_has_its_known_sizes():
    folder = Path(os.environ["FOGVIEWER_MODEL_SAMPLES"])
    for name, expected in json.loads((folder / "expected.json").read_bytes()).items():
        mesh = read_mesh(folder / name)
        assert (mesh.triangles, mesh.notes) == (expected["triangles"], ())
        assert mesh.bounds == pytest.approx(np.array([expected["lowest_xyz"], expected["highest_xyz"]]), abs=0.01)
