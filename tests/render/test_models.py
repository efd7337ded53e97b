"""Models in the picture: their materials, their shadows, and the fog on them."""

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.render.frame import Frame
from fogviewer.render.offscreen import drawn_in_tiles
from tests import oracle
from tests.models.making import UV, Gltf, data_uri, png, shed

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
        file.node(mesh=file.mesh(material=strong)).save(tmp_path / "a.glb"), dark | {"render.pipeline": pipeline}
    )
    assert offscreen.data(scene)[90, 160] == pytest.approx(np.exp(-0.6) * np.array([4, 2, 0]), abs=0.01)


IN_THE_SHED = {"camera.position": (0, 1.8, 16), "camera.target": (0, 2, 0), "sun.elevation": 89, "fog.density": 0.03}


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
