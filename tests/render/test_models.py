"""Models in the picture: their materials, their shadows, and the fog on them."""

import json
import os
import re
from pathlib import Path

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.cli import main
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from tests import oracle
from tests.models.making import FLOOR, SQUARE, UV, Gltf, ball, data_uri, png, shed, survey

FACING = {"camera.position": (0, 0, 3), "camera.target": (0, 0, 0), "terrain.visible": False, "fog.density": 0}
QUARTERS = (60, 60, 120, 120), (130, 190, 130, 190)  # rows and columns, from the top left to the bottom right


def showing(path, changes=None):
    return Scene().changed(FACING | {"models": [{"file": str(path)}]} | (changes or {}))


def test_colour_is_the_product_of_factor_texture_and_vertices_and_is_cut_out(offscreen, tmp_path):
    file = Gltf()
    texture = file.texture(
        data_uri(png([[(255, 0, 0, 255), (0, 188, 0, 255)], [(0, 0, 255, 255), (255, 255, 255, 0)]]))
    )
    material = {
        "pbrMetallicRoughness": {"baseColorTexture": texture, "baseColorFactor": [0.5, 1, 1, 1]},
        "alphaMode": "MASK",
    }
    file.node(
        mesh=file.mesh(material=material, TEXCOORD_0=UV, COLOR_0=np.tile(np.array([255, 255, 51, 255], "u1"), (4, 1)))
    )
    scene = showing(file.save(tmp_path / "a.glb"))
    assert offscreen.data(scene, "albedo")[QUARTERS] == pytest.approx(np.diag([0.5, 0.503, 0.2, 0])[:, :3], abs=0.005)
    assert np.isfinite(offscreen.data(scene, "distance")[QUARTERS]).tolist() == [True, True, True, False]

    texture["extensions"] = {"KHR_texture_transform": {"offset": [0, 0.5], "scale": [1, 1]}}
    assert offscreen.data(showing(file.save(tmp_path / "b.glb")), "albedo")[60, 130] == pytest.approx(
        [0, 0, 0.2], abs=0.005
    )


@pytest.mark.parametrize("two_sided", [False, True])
def test_only_a_two_sided_face_shows_from_behind_and_its_normal_faces_the_eye(offscreen, tmp_path, two_sided):
    file = Gltf()
    scene = showing(file.node(mesh=file.mesh(material={"doubleSided": two_sided})).save(tmp_path / "a.glb"))
    for eye in ((0.5, 1, 3), (0.5, 1, -3)):
        normal = offscreen.data(scene.changed({"camera.position": eye}), "normal")[90, 160]
        assert normal == pytest.approx([0, 0, 1 if eye[2] > 0 else -two_sided], abs=0.01)


@pytest.mark.parametrize("pipeline", ["forward", "deferred"])
def test_emission_shines_in_the_dark_and_is_fogged(offscreen, tmp_path, pipeline):
    file = Gltf()
    strong = {"emissiveFactor": [1, 0.5, 0], "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}}}
    dark = {"sun.strength": 0, "sky.strength": 0, "sun.glow_strength": 0, "fog.color": "#000000", "fog.density": 0.2}
    scene = showing(
        file.node(mesh=file.mesh(material=strong)).save(tmp_path / "a.glb"),
        dark | {"render.pipeline": pipeline, "models.0.lights": False},
    )
    assert offscreen.data(scene)[90, 160] == pytest.approx(np.exp(-0.6) * np.array([4, 2, 0]), abs=0.01)


IN_THE_SHED = {"camera.position": (0, 1.8, 16), "camera.target": (0, 2, 0), "sun.elevation": 89, "fog.density": 0.03}


@pytest.mark.slow
def test_fog_on_a_model_meets_quadrature_and_pipelines_and_tiles_agree(offscreen, tmp_path):
    scene = showing(
        shed(tmp_path / "a.glb"), IN_THE_SHED | {"haze.density": 0.002, "sun.shafts": True, "sun.elevation": 50}
    )
    place = offscreen.data(scene, "position")
    floor = np.isfinite(place[..., 0])
    assert np.abs(place[floor, 1]).max() < 0.002
    assert offscreen.data(scene, "transmittance")[floor] == pytest.approx(
        oracle.transmittance(scene, place[floor])[:, 1], abs=1e-4
    )
    whole = offscreen.picture(scene, 3).astype(int)
    assert np.abs(offscreen.picture(scene.changed({"render.pipeline": "deferred"}), 3) - whole).mean() < 0.02
    with offscreen.current() as renderer:
        tiled = np.empty((180, 320, 3), np.uint8)
        list(drawn_in_tiles(renderer, Frame(scene, offscreen.lands.sunlit(scene), offscreen.size), 3, tiled, 64))
    assert np.abs(tiled - whole).mean() < 0.02


def test_a_roof_shades_the_floor_and_the_land_and_cuts_a_shaft(offscreen, on_heights, tmp_path):
    alone = showing(
        shed(tmp_path / "a.glb"), IN_THE_SHED | {"sun.shafts": True, "sun.shaft_darkness": 1, "fog.density": 0.25}
    )
    on_land = on_heights(np.full((9, 9), 0.5), 900, IN_THE_SHED | {"models": [{"file": str(tmp_path / "a.glb")}]})
    for scene in (alone, on_land):
        (x, _, z), light = np.moveaxis(offscreen.data(scene, "position"), 2, 0), offscreen.data(scene, "clear")[..., 0]
        light = light / np.maximum(offscreen.data(scene, "albedo")[..., 0], 1e-6)
        under = (np.abs(z) < 8) & (np.abs(x) < 9)
        assert light[under & (np.abs(x) > 1.4)].max() < 0.4 * light[under & (np.abs(x) < 0.7)].min()
    only_fog = alone.changed({"sky.strength": 0, "sun.strength": 0, "fog.density": 1})
    in_slot, under_roof = (
        offscreen.data(only_fog.changed({"camera.position": (x, 1.8, 9), "camera.target": (x, 1.8, 0)}))[90, 160, 1]
        for x in (0, 4)
    )
    assert in_slot > 20 * under_roof


RED_GREEN = data_uri(png([[(255, 0, 0), (0, 255, 0)]]))
ROW = 90, [119, 146, 174, 201]  # the middles of the square's four quarters, from left to right


def textured(path, texture, uv=UV, **attributes):
    file = Gltf()
    material = {"pbrMetallicRoughness": {"baseColorTexture": texture(file)}}
    return showing(file.node(mesh=file.mesh(material=material, TEXCOORD_0=uv, **attributes)).save(path))


@pytest.mark.parametrize(("wrap", "greens"), [(10497, [0, 1, 0, 1]), (33071, [0, 1, 1, 1]), (33648, [0, 1, 1, 0])])
def test_a_texture_repeats_is_clamped_or_is_mirrored(offscreen, tmp_path, wrap, greens):
    scene = textured(tmp_path / "a.glb", lambda file: file.texture(RED_GREEN, wrapS=wrap), 2 * UV)
    assert offscreen.data(scene, "albedo")[ROW][:, 1] == pytest.approx(greens, abs=0.01)


def test_a_nearest_texture_stays_sharp_and_leaves_the_land_as_it_was(offscreen, tmp_path):
    land = offscreen.picture(Scene.load("dawn-valleys"))
    for number, blended in ((9728, False), (9729, True), (9728, False)):
        scene = textured(
            tmp_path / f"{number}.glb", lambda file, n=number: file.texture(RED_GREEN, magFilter=n), 0.48 + 0.04 * UV
        )
        greens = offscreen.data(scene, "albedo")[90, 110:210, 1]
        assert ((greens > 0.1) & (greens < 0.9)).any() == blended
    assert (offscreen.picture(Scene.load("dawn-valleys")) == land).all()


def test_emission_has_a_texture_coordinates_and_a_transform_of_its_own(offscreen, tmp_path):
    file = Gltf()
    glowing = file.texture(RED_GREEN) | {"texCoord": 1, "extensions": {"KHR_texture_transform": {"scale": [2, 1]}}}
    material = {"pbrMetallicRoughness": {"baseColorTexture": file.texture(RED_GREEN)}}
    material |= {"emissiveTexture": glowing, "emissiveFactor": [1, 1, 1]}
    file.node(mesh=file.mesh(material=material, TEXCOORD_0=UV, TEXCOORD_1=1 - UV))
    scene = showing(file.save(tmp_path / "a.glb"), {"sun.strength": 0, "sky.strength": 0})
    assert offscreen.data(scene, "albedo")[ROW][:, 1] == pytest.approx([0, 0, 1, 1], abs=0.01)
    assert offscreen.data(scene)[ROW][:, 1] == pytest.approx([1, 0, 1, 0], abs=0.01)


def test_an_objs_maps_are_the_right_way_up_and_take_their_options(offscreen, tmp_path):
    (tmp_path / "a.png").write_bytes(png([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]]))
    (tmp_path / "mask 1.png").write_bytes(png([[255, 255], [255, 0]]))
    (tmp_path / "a.mtl").write_text("newmtl a\nKd 0.5 1 1\nmap_Kd -bm 1 -o 0.5 0 -s 1 1 1 a.png\nmap_d mask 1.png")
    lines = [f"v {x} {y} 0\nvt {(x + 1) / 2} {(y + 1) / 2}" for x, y, _ in SQUARE]
    (tmp_path / "a.obj").write_text("\n".join(["mtllib a.mtl", *lines, "usemtl a", "f 1/1 2/2 3/3 4/4"]))
    expected = np.array([(0, 1, 0), (0.5, 0, 0), (0.5, 1, 1), (0, 0, 0)])
    assert offscreen.data(showing(tmp_path / "a.obj"), "albedo")[QUARTERS] == pytest.approx(expected, abs=0.01)


def unlit(*color, **more):
    return {"pbrMetallicRoughness": {"baseColorFactor": color}, "extensions": {"KHR_materials_unlit": {}}} | more


@pytest.mark.parametrize("pipeline", ["forward", "deferred"])
def test_unlit_colours_are_their_own_light_and_blend_by_their_opacity(offscreen, tmp_path, pipeline):
    file = Gltf()
    file.node(mesh=file.mesh(material=unlit(0.8, 0, 0, 1)))
    file.node(mesh=file.mesh(material=unlit(0, 0, 0.6, 0.3, alphaMode="BLEND")), translation=[0, 0, 1])
    scene = showing(file.save(tmp_path / "a.glb"), {"render.pipeline": pipeline})
    assert offscreen.data(scene)[90, 160] == pytest.approx([0.8, 0, 0], abs=1e-4)
    assert offscreen.data(scene, samples=16)[80:100, 150:170].mean(axis=(0, 1)) == pytest.approx(
        [0.56, 0, 0.18], abs=0.005
    )


def test_glass_shows_what_is_behind_it(offscreen, tmp_path):
    file = Gltf()
    file.node(mesh=file.mesh(material=unlit(1, 0, 0, 1)))
    glass = {"extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}}}
    file.node(mesh=file.mesh(material=glass), translation=[0, 0, 1])
    scene = showing(file.save(tmp_path / "a.glb"), {"sun.strength": 0, "sky.strength": 0})
    assert offscreen.data(scene, samples=16)[80:100, 150:170, 0].mean() == pytest.approx(0.92, abs=0.01)


@pytest.mark.parametrize("given", [True, False])
def test_normals_turn_with_the_model(offscreen, tmp_path, given):
    file = Gltf()
    normals = {"NORMAL": np.tile(np.array([0, 0, 1], "f4"), (4, 1))} if given else {}
    scene = showing(file.node(mesh=file.mesh(**normals)).save(tmp_path / "a.glb"), {"models.0.heading": 30})
    assert offscreen.data(scene, "normal")[90, 160] == pytest.approx([-0.5, 0, 0.866], abs=0.01)  # south, then 30° on


def sunlight_on_floor(offscreen, file, path):
    """Seen from low down: where each pixel of the floor is from west to east, and its light."""
    scene = showing(file.save(path), IN_THE_SHED | {"fog.density": 0, "sky.strength": 0})
    (x, y, z), light = np.moveaxis(offscreen.data(scene, "position"), 2, 0), offscreen.data(scene)[..., 0]
    floor = (np.abs(y) < 0.01) & (np.abs(z) < 8) & (np.abs(x) < 9)
    return x[floor], light[floor]


def test_a_cut_out_casts_only_the_shadow_of_what_is_left(offscreen, tmp_path):
    file = Gltf()
    half = {"baseColorTexture": file.texture(data_uri(png([[(9, 9, 9, 255), (9, 9, 9, 0)]])))}
    roof = file.mesh(FLOOR, material={"pbrMetallicRoughness": half, "alphaMode": "MASK"}, TEXCOORD_0=UV)
    file.node(mesh=file.mesh(20 * FLOOR)).node(mesh=roof, translation=[0, 6, 0], scale=[10, 1, 10])
    x, light = sunlight_on_floor(offscreen, file, tmp_path / "a.glb")
    assert light[x < -0.5].max() < 0.1 * light[x > 0.5].min()


@pytest.mark.parametrize(
    ("radius", "material", "name"), [(60, unlit(0, 0, 1, 1), ""), (900, {}, ""), (60, {}, "SkyDome")]
)
def test_a_sky_round_a_level_is_drawn_and_casts_no_shadow(offscreen, tmp_path, radius, material, name):
    file = Gltf()
    _, bare = sunlight_on_floor(offscreen, file.node(mesh=file.mesh(20 * FLOOR)), tmp_path / "a.glb")
    file.node(mesh=file.mesh(*ball(radius, inward=True), material=material), name=name)
    assert sunlight_on_floor(offscreen, file, tmp_path / "b.glb")[1] == pytest.approx(bare, rel=0.02)
    assert offscreen.data(showing(tmp_path / "b.glb"), "distance")[10, 160] == pytest.approx(radius, rel=0.1)


@pytest.mark.parametrize("sun", [20, 155, 245])
@pytest.mark.parametrize("sides", [(9, 5, 0), (0, 5, 9), (50, 0, 40), (3, 80, 3), (200, 6, 6)])
def test_a_first_view_shows_all_of_a_flat_tall_or_long_model(tmp_path, sides, sun):
    """Most of its vertices are in a small ball, which must not be taken for the whole of it."""
    file = Gltf()
    sheets = {0: SQUARE[:, ::-1], 1: FLOOR, 2: SQUARE}
    whole = file.mesh(sheets[sides.index(0)].copy()) if 0 in sides else file.mesh(*ball(1))
    file.node(mesh=whole, scale=[side or 1 for side in sides])
    for _ in range(0 if 0 in sides else 60):
        file.node(mesh=file.mesh(*ball(0.5)))
    words = "classic", "--model", str(file.save(tmp_path / "a.glb")), "--set", f"sun.azimuth={sun}", "--size", "132x100"
    assert main(["render", *words, "--view", "distance", "-o", str(tmp_path / "a.npy")]) == 0
    shown = np.isfinite(np.load(tmp_path / "a.npy"))
    assert shown.sum() == shown[2:-2, 2:-2].sum() > (0.15 * shown.size if 0 in sides else 20)
    assert max(shown.any(axis=0).mean(), shown.any(axis=1).mean()) > 0.5


def test_a_survey_on_its_edge_is_noticed_and_can_be_laid_down(tmp_path, capsys):
    words = ["render", "classic", "--model", str(survey(tmp_path / "a.obj")), "--size", "64x36", "--view", "position"]
    assert main([*words, "-o", str(tmp_path / "a.npy")]) == 0
    assert "on its edge" in capsys.readouterr().err
    assert main([*words, "--set", "models.0.up=z", "-o", str(tmp_path / "a.npy")]) == 0
    assert "on its edge" not in capsys.readouterr().err
    seen = np.load(tmp_path / "a.npy").reshape(-1, 3)
    assert np.nanmedian(seen, axis=0) == pytest.approx((400_050, 310, -5_200_050), abs=25)
    assert np.nanmax(np.abs(seen[:, 1] - 310)) < 2.1


@pytest.mark.skipif("FOGVIEWER_MODEL_CASES" not in os.environ, reason="FOGVIEWER_MODEL_CASES names no folder")
@pytest.mark.slow
def test_a_folder_of_models_that_are_easily_misread_has_its_known_pixels(tmp_path, capsys):
    folder = Path(os.environ["FOGVIEWER_MODEL_CASES"])

    def drawn(preset, size, view):
        assert (
            main(["render", str(folder / preset), "--size", size, "--view", view, "-o", str(tmp_path / "a.npy")]) == 0
        )
        return np.load(tmp_path / "a.npy")

    for name, case in json.loads((folder / "expected.json").read_bytes()).items():
        views = {
            view: drawn(case["preset"], case["size"], view)
            for view in {"distance", *(one["view"] for one in case["probes"])}
        }
        assert re.search(case.get("says", ""), capsys.readouterr().err), name
        for probe in case["probes"]:
            found = views[probe["view"]][tuple(probe["pixel"])]
            if "strongest" in probe:
                assert found[probe["strongest"]] > 1.5 * np.delete(found, probe["strongest"]).max(), name
            else:
                like = "like" in probe and drawn(probe["like"], case["size"], probe["view"])[tuple(probe["pixel"])]
                expected = np.inf if probe.get("sky") else probe.get("value", like)
                assert found == pytest.approx(expected, abs=probe.get("tolerance", 0)), name
