"""Each feature of glTF, against answers worked out from its specification."""

import io

import DracoPy
import meshopt
import numpy as np
import pytest
import trimesh
from PIL import Image

from fogviewer import InputError
from fogviewer.models.reading import read_mesh
from tests.models.making import SQUARE, UV, Gltf, areas_of, ball, corners_of, data_uri, png

QUARTER_TURN = [0, 0.5**0.5, 0, 0.5**0.5]
SOUTH = np.tile(np.array([0, 0, 1], "f4"), (4, 1))


@pytest.fixture
def file():
    return Gltf()


@pytest.fixture
def read(file, tmp_path):
    return lambda: read_mesh(file.save(tmp_path / "a.glb"))


def box(*corners):
    return pytest.approx(np.array(corners), abs=1e-3)


@pytest.mark.parametrize("name", ["a.gltf", "a.glb"])
def test_nodes_are_nested_instanced_and_mirrored(file, tmp_path, name):
    square = file.mesh(NORMAL=SOUTH)
    child = file.add("nodes", mesh=square, translation=[0, 0, 5], scale=[2, 3, 1])
    file.node(children=[child], rotation=QUARTER_TURN, translation=[5e6, 0, 0], camera=0)
    file.node(mesh=square, matrix=[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 5e6, 0, 0, 1])
    mesh = read_mesh(file.save(tmp_path / name))
    assert mesh.bounds - (5e6, 0, 0) == box((-1, -3, -2), (5, 3, 2))
    (part,), fronts = mesh.parts, areas_of(mesh)
    normals = part.vertices[part.faces[:, 0], 3:6]
    assert fronts / np.linalg.norm(fronts, axis=1, keepdims=True) == pytest.approx(normals, abs=1e-5)
    assert sorted(normals.round().tolist()) == [[0, 0, -1]] * 2 + [[1, 0, 0]] * 2


@pytest.mark.parametrize("seed", range(5))
def test_any_rotation_turns_about_its_axis(file, read, seed):
    rng = np.random.default_rng(seed)
    axis, angle, scale = rng.normal(size=3), rng.uniform(0, 6), rng.uniform(0.5, 2, 3)
    axis /= np.linalg.norm(axis)
    file.node(mesh=file.mesh(), rotation=[*np.sin(angle / 2) * axis, np.cos(angle / 2)], scale=[*scale])
    points = SQUARE[:3] * scale
    turned = np.cos(angle) * points + np.sin(angle) * np.cross(axis, points)
    assert corners_of(read())[0] == box(*turned + (1 - np.cos(angle)) * np.outer(points @ axis, axis))


@pytest.mark.parametrize(("mode", "order"), [(5, (0, 1, 3, 2)), (6, (0, 1, 2, 3)), (4, (0, 1, 2, 0, 2, 3))])
@pytest.mark.parametrize("indexed", [True, False])
def test_strips_fans_and_lists_all_face_the_front(file, read, mode, order, indexed):
    file.node(mesh=file.mesh(faces=order) if indexed else file.mesh(SQUARE[list(order)]))
    primitive = file.json["meshes"][0]["primitives"][0]
    primitive["mode"] = mode
    if not indexed:
        del primitive["indices"]
    assert areas_of(read()) == box((0, 0, 2), (0, 0, 2))


def test_accessors_may_be_interleaved_quantized_and_sparse(file, read):
    rows = np.zeros((4, 6), "i2")
    rows[:, :3], rows[:, 4:] = SQUARE * 32767, UV * 32767
    shared = {"bufferView": file.view(rows.tobytes(), byteStride=12), "normalized": True}
    sparse = {
        "count": 1,
        "indices": {"bufferView": file.view(b"\2"), "componentType": 5121},
        "values": {"bufferView": file.view(np.array([32767, 32767, -32768], "i2").tobytes())},
    }
    material = {"pbrMetallicRoughness": {"baseColorTexture": file.texture(data_uri(png([[0]])))}}
    corners, uv = (
        file.accessor(rows[:, :3], sparse=sparse, **shared),
        file.accessor(rows[:, 4:], byteOffset=8, **shared),
    )
    file.node(mesh=file.mesh(corners, material=material, TEXCOORD_0=uv), scale=[3, 3, 3])
    file.json["extensionsRequired"] = ["KHR_mesh_quantization"]
    mesh = read()
    assert corners_of(mesh)[0] == box((-3, -3, 0), (3, -3, 0), (3, 3, -3))
    assert mesh.parts[0].vertices[:, 10:] == box(*UV)


def test_draco_is_read(tmp_path):
    (tmp_path / "a.glb").write_bytes(
        trimesh.Scene(trimesh.creation.box((2, 4, 6))).export(file_type="glb", extension_draco=True)
    )
    assert b"KHR_draco" in (tmp_path / "a.glb").read_bytes()
    assert read_mesh(tmp_path / "a.glb").bounds == pytest.approx(np.array([(-1, -2, -3), (1, 2, 3)]), abs=0.01)


@pytest.mark.parametrize("name", ["EXT_meshopt_compression", "KHR_meshopt_compression"])
def test_meshopt_is_read_with_its_filters_and_within_the_limit(file, read, name):
    corners, faces = ball(2)
    filtered = meshopt.encode_filter_exp(corners, 20)
    file.node(mesh=file.mesh(corners, faces))
    for view, rows, stride, more in (
        (0, filtered, 12, {"mode": "ATTRIBUTES", "filter": "EXPONENTIAL"}),
        (1, faces.astype("u4").ravel(), 4, {"mode": "TRIANGLES"}),
    ):
        packed = file.json["bufferViews"][file.view(meshopt.encode_gltf_buffer(rows, more["mode"]))]
        packed |= {"count": len(rows), "byteStride": stride} | more
        file.json["bufferViews"][view] |= {"buffer": 1, "extensions": {name: packed}}  # That buffer holds nothing.
    file.json["extensionsRequired"] = [name]
    assert np.sort(corners_of(read()), axis=None) == pytest.approx(np.sort(corners[faces], axis=None), abs=1e-4)
    packed["count"] = 3 * 10**9
    with pytest.raises(InputError, match="unpacks to over"):
        read()


def test_morph_targets_have_the_nodes_weights_or_else_the_meshs(file, read):
    mesh = file.mesh()
    file.json["meshes"][0]["weights"] = [0.5, 1]
    targets = [{"POSITION": file.accessor(4 * SOUTH)}, {"POSITION": file.accessor(SQUARE)}]
    file.json["meshes"][0]["primitives"][0]["targets"] = targets
    file.node(mesh=mesh)
    assert read().bounds == box((-2, -2, 2), (2, 2, 2))
    file.node(mesh=mesh, weights=[-1, 0])
    assert read().bounds == box((-2, -2, -4), (2, 2, 2))


def test_a_skin_follows_its_joints_and_not_its_node(file, read):
    """The top edge is shared between a hip that is at rest and a head that has been raised by 2 m."""
    joints = np.tile(np.array([0, 1, 0, 0], "u1"), (4, 1))
    weights = np.array([(1, 0, 0, 0)] * 2 + [(0.5, 0.5, 0, 0)] * 2, "f4")
    head = file.add("nodes", translation=[0, 300, 0])
    hip = file.add("nodes", children=[head])
    body = file.add("nodes", mesh=file.mesh(JOINTS_0=joints, WEIGHTS_0=weights, NORMAL=SOUTH), skin=0, scale=[9, 9, 9])
    file.node(children=[hip, body], scale=[0.01] * 3, rotation=QUARTER_TURN)
    bind = np.array([np.diag([100, 100, 100, 1])] * 2, "f4")
    bind[1, 3, 1] = -100  # in columns
    file.add("skins", joints=[hip, head], inverseBindMatrices=file.accessor(bind))
    mesh = read()
    assert mesh.bounds == box((0, -1, -1), (0, 2, 1))
    assert mesh.parts[0].vertices[:, 3:6] == box(*[(1, 0, 0)] * 4)


def test_gpu_instances_are_placed_within_their_node_and_counted(file, read):
    attributes = {
        "TRANSLATION": file.accessor(np.array([(0, 0, 0), (10, 0, 0)], "f4")),
        "ROTATION": file.accessor(np.array([(0, 0, 0, 127), (0, 90, 0, 90)], "i1"), normalized=True),
        "SCALE": file.accessor(np.array([(1, 1, 1), (3, 1, 1)], "f4")),
    }
    file.node(mesh=file.mesh(), scale=[2, 2, 2], extensions={"EXT_mesh_gpu_instancing": {"attributes": attributes}})
    assert read().bounds == box((-2, -2, -6), (20, 2, 6))
    file.json["accessors"][0]["count"] = 3_000_001
    with pytest.raises(InputError, match="over 6,000,000 triangles"):
        read()


def test_hidden_nodes_helpers_and_other_scenes_are_left_out(file, read):
    square = file.mesh()
    child = file.add("nodes", mesh=square, extensions={"KHR_node_visibility": {"visible": True}})
    file.node(children=[child], extensions={"KHR_node_visibility": {"visible": False}})
    for name in ("Wall-colonly", "Wall_convcolonly.001", "UCX_Wall_01", "Wall-col", "colonly street"):
        file.node(mesh=square, name=name)
    file.add("scenes", nodes=[file.add("nodes", mesh=square)])
    mesh = read()
    assert (mesh.triangles, mesh.left_out) == (4, ("its other scenes",))
    assert "Wall-colonly and 2 more" in mesh.notes[0]


def test_vertex_colours_with_no_material_are_not_darkened(file, read):
    file.node(mesh=file.mesh(COLOR_0=file.accessor(np.full((4, 3), 13107, "u2"), normalized=True)))
    (part,) = read().parts
    assert part.vertices[0, 6:10] * part.material.color == pytest.approx((0.2, 0.2, 0.2, 1))


def test_a_large_opaque_texture_keeps_the_colours_that_its_alpha_would_hide(file, read):
    Image.new("RGBA", (4096, 8), (200, 100, 50, 0)).save(data := io.BytesIO(), "PNG")
    material = {"pbrMetallicRoughness": {"baseColorTexture": file.texture(data_uri(data.getvalue()))}}
    file.node(mesh=file.mesh(material=material, TEXCOORD_0=UV))
    assert read().parts[0].material.color_map.picture.pixels[2, 1000].tolist() == [200, 100, 50, 0]


def test_a_ktx2_texture_gives_way_to_its_fallback_or_to_grey(file, read):
    use = file.texture(data_uri(png([[(255, 0, 0)]])))
    ktx = file.add("images", uri=data_uri(b"\xabKTX 20\xbb" + bytes(80)))
    file.json["textures"][0]["extensions"] = {"KHR_texture_basisu": {"source": ktx}}
    file.json["extensionsRequired"] = ["KHR_texture_basisu"]
    file.node(mesh=file.mesh(material={"pbrMetallicRoughness": {"baseColorTexture": use}}, TEXCOORD_0=UV))
    assert (read().notes, read().parts[0].material.color) == ((), (1, 1, 1, 1))
    del file.json["textures"][0]["source"]
    assert "KTX2" in read().notes[0]
    assert max(read().parts[0].material.color[:3]) < 0.5


def test_whatever_is_not_drawn_is_named(file, read):
    file.node(mesh=file.mesh(material={"pbrMetallicRoughness": {"metallicFactor": 0}}))
    assert read().left_out == ()
    file.node(mesh=file.mesh(material={"normalTexture": {"index": 0}, "occlusionTexture": {"index": 0}}))
    file.json["meshes"][0]["primitives"].append({"attributes": {"POSITION": 0}, "mode": 1})
    file.json["animations"] = [{}]
    file.json["extensionsUsed"] = ["KHR_lights_punctual", "KHR_xmp_json_ld", "KHR_texture_transform", "VENDOR_fur"]
    file.json["extensionsRequired"] = ["KHR_materials_sheen"]
    named = "metal", "normal maps", "occlusion maps", "points and lines", "animation"
    assert set(read().left_out) == {*named, "VENDOR_fur", "KHR_materials_sheen"}


def test_a_room_is_not_taken_for_a_sky_nor_a_vast_plane_or_a_stray_piece_for_the_level(file, read):
    for x in range(-4, 5):
        file.node(mesh=file.mesh(*ball(0.5)), translation=[x, 0, x / 2], name="Skyscraper")
    file.node(mesh=file.mesh(*ball(12, inward=True)))
    assert len(read().scenery) == 1
    file.node(mesh=file.mesh(), translation=[0, 0, 5000])
    assert read().core == pytest.approx(np.array([(-12,) * 3, (12,) * 3]), abs=0.1)
    file.json["nodes"][-1] = {"mesh": file.mesh(1000 * SQUARE[:, (0, 2, 1)])}
    assert np.abs(read().core).max() < 20


def test_dracos_16_bit_colours_keep_their_scale(file, read):
    orange = np.tile(np.array([65535, 32768, 0, 65535], "u2"), (4, 1))
    faces = np.array([(0, 1, 2), (0, 2, 3)])
    packed = DracoPy.encode(SQUARE, faces, generic_attributes={7: orange})
    numbers = {"POSITION": DracoPy.decode(packed).get_attribute_by_type(0)["unique_id"], "COLOR_0": 7}
    file.node(mesh=file.mesh(COLOR_0=0 * orange))
    draco = {"bufferView": file.view(packed), "attributes": numbers}
    file.json["meshes"][0]["primitives"][0]["extensions"] = {"KHR_draco_mesh_compression": draco}
    assert read().parts[0].vertices[0, 6:10] == pytest.approx((1, 0.5, 0, 1), abs=1e-3)


@pytest.mark.parametrize(("radius", "skies"), [(3, 0), (300, 6)])
def test_an_unlit_box_with_a_material_for_each_face_is_a_sky_unless_it_is_a_room(file, read, radius, skies):
    file.node(mesh=file.mesh(*ball(0.5)), name="whisky_box")
    file.node(mesh=file.mesh(0.1 * SQUARE, material={"name": "Sky"}))
    for axis, side in np.ndindex(3, 2):
        face = np.roll(SQUARE + (2 * side - 1) * SOUTH, axis, axis=1) * radius
        look = {
            "pbrMetallicRoughness": {"baseColorFactor": [axis / 3, side, 1, 1]},
            "extensions": {"KHR_materials_unlit": {}},
        }
        file.node(mesh=file.mesh(face, material=look))
    assert sum(part.material.sky for part in read().parts) == skies


def test_a_holder_of_a_mesh_takes_its_parents_name_and_a_scale_of_0_hides(file, read):
    square = file.mesh()
    file.node(mesh=square, name="USP_Slide").node(mesh=square, scale=[0, 0, 0], translation=[0, -5000, 0])
    for parent, child in (("Wall-colonly", ""), ("Ref-noimp", "Photo"), ("Wall-colonly", "Lamp")):
        file.node(name=parent, children=[file.add("nodes", mesh=square, name=child)])
    assert read().triangles == 4


def test_one_detailed_prop_does_not_take_over_a_first_view(file, read):
    file.node(mesh=file.mesh(100 * SQUARE[:, (0, 2, 1)])).node(mesh=file.mesh(4 * SQUARE), translation=[70, 4, 60])
    for _ in range(30):
        file.node(mesh=file.mesh(*ball(1)), translation=[0, 1, 0])
    assert read().core[1, ::2].min() >= 60
