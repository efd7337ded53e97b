"""Roofs keep out the sky's light and the fog, and a model's own lights shine."""

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.render.rays import Rays, extinction, trace
from tests.models import making
from tests.render.dark import dark, green, lamp, middle

DAY = {"terrain.visible": False, "sun.azimuth": 80, "sun.elevation": 30, "fog.falloff": 0.02, "fog.density": 0.03}
INSIDE = {"camera.position": (-3, 1.6, 3), "camera.target": (4, 1.2, -2), "camera.fov": 80}


def in_room(folder, changes, window=False, **placing):
    file = making.boxes(folder / f"room{window}.glb", *making.room(window))
    return Scene().changed(DAY | INSIDE | {"models": [{"file": file, **placing}]} | changes)


@pytest.mark.parametrize(
    "look",
    [
        {"fog.lighting": "lit", "sun.shafts": True},
        {"fog.lighting": "lit"},
        {"fog.lighting": "lit", "fog.wisps": 0.5, "haze.density": 0.01},
        {"fog.indoors": 0},
        {"fog.density": 0, "render.pipeline": "deferred"},
    ],
)
@pytest.mark.parametrize("placing", [{}, {"heading": 37, "scale": 1.5}])
@pytest.mark.slow
def test_a_sealed_room_in_the_sun_is_dark(offscreen, tmp_path, look, placing):
    scene = in_room(tmp_path, look, **placing)
    outside = green(offscreen, scene.changed({"camera.position": (25, 6, 4)})).mean()
    assert np.percentile(green(offscreen, scene), 99.9) < 0.01 * outside


def test_each_of_several_models_keeps_the_sky_out(offscreen, tmp_path):
    scene = in_room(tmp_path, {"fog.density": 0})
    larger = {"file": making.boxes(tmp_path / "open.glb", *making.room(True)), "scale": 2, "position": (40, 0, 0)}
    scene = scene.changed({"models.1": larger})
    assert np.percentile(green(offscreen, scene), 99.9) < 1e-3
    assert 1e-3 < np.median(green(offscreen, scene.changed({"camera.position": (44, 2, 0)}))) < 0.05


def test_a_room_that_is_turned_in_its_file_and_stands_on_a_wide_slab_is_dark(offscreen, tmp_path):
    file = making.Gltf()
    making.boxes(tmp_path / "room.glb", *making.room(wall=0.02), file=file)
    turned = file.add("nodes", children=file.json["scenes"][0]["nodes"], rotation=[0, 0.2588, 0, 0.9659])
    file.json["scenes"][0]["nodes"] = [turned]
    model = making.boxes(tmp_path / "room.glb", ((-400, -1, -400), (400, -0.01, 400)), file=file)
    scene = Scene().changed(
        DAY | INSIDE | {"camera.position": (-1, 1.6, 1), "fog.density": 0, "models": [{"file": model}]}
    )
    assert np.percentile(green(offscreen, scene), 99.9) < 0.003


def test_a_room_is_lit_from_its_window_and_its_outside_as_before(offscreen, tmp_path):
    scene = in_room(tmp_path, {"fog.density": 0, "sun.strength": 0, "camera.fov": 1}, window=True)

    def light_at(point, eye=(0, 1.6, 0)):
        return middle(green(offscreen, scene.changed({"camera.position": eye, "camera.target": point})))

    roof = light_at((0, 3.1, 0), (0, 9, 1))
    assert 0.7 * roof > light_at((3.2, 0, 0)) > 1.5 * light_at((-3.5, 0, 3)) > 0.01 * roof
    slab = making.boxes(tmp_path / "slab.glb", ((-4, 3.099, -4), (4, 3.1, 4)))
    scene = scene.changed({"models.0.file": slab})
    assert light_at((0, 3.1, 0), (0, 9, 1)) == pytest.approx(roof, rel=0.01)


def test_indoors_leaves_its_share_of_the_fog_and_all_of_the_haze(offscreen, tmp_path):
    air = {"fog.density": 0.1, "fog.falloff": 0, "fog.indoors": 0.2, "haze.density": 0.01, "haze.falloff": 0}
    scene = in_room(tmp_path, air)
    distance = offscreen.data(scene, "distance")
    assert offscreen.data(scene, "transmittance") == pytest.approx(np.exp(-0.03 * distance), abs=0.005)
    scene = in_room(tmp_path, air | {"camera.position": (-3, 1.7, 0)}, window=True)
    offscreen.lands.sunlit(scene)
    with offscreen.current() as renderer:
        (depth,) = trace(renderer.gpu, scene, Rays(np.array([(14.1, 1.7, 0)]))).optical_depth
        densities = extinction(renderer.gpu, scene, np.array([(0, 1, 0), (0, 5, 0), (6, 1, 0), (0, -40, 0)]))
    assert depth == pytest.approx(7.1 * 0.03 + 10 * 0.11, abs=0.02)
    assert densities == pytest.approx([0.03, 0.11, 0.11, 0.03], rel=0.01)


@pytest.mark.slow
def test_dust_shows_the_suns_shaft_in_a_room_that_is_clear_of_fog(offscreen, tmp_path):
    look = {"fog.lighting": "lit", "sun.shafts": True, "fog.indoors": 0, "fog.density": 0.003, "sun.azimuth": 90}
    view = {"camera.position": (3, 1.1, 3.8), "camera.target": (3, 1.1, 0), "camera.fov": 60}
    clear, dusty = (
        green(offscreen, in_room(tmp_path, look | view | {"haze.density": dust, "haze.falloff": 0.3}, True), 8)
        for dust in (0, 0.03)
    )
    added = dusty - clear * np.exp(-0.03 * 6)
    assert middle(added, 4) > 2 * abs(added[40:48, 60:68].mean())


@pytest.mark.parametrize("azimuth", [70, 84, 91])
def test_a_sills_shadow_on_the_floor_has_no_teeth(offscreen, tmp_path, azimuth):
    x = 4 - np.sin(np.radians(azimuth)) / np.tan(np.radians(30))
    z = np.cos(np.radians(azimuth)) / np.tan(np.radians(30))
    view = {"camera.position": (x, 1.2, z), "camera.target": (x, 0, z), "sun.azimuth": azimuth, "fog.density": 0}
    light = green(offscreen, in_room(tmp_path, view | {"camera.fov": 45, "sky.strength": 0}, True), 16)
    edge = (light / light.max()).sum(axis=1) * 2.4 * np.tan(np.radians(22.5)) / 180  # m, along each row
    assert 0.5 < edge.mean() < 1.2
    assert np.ptp(edge) < 0.012  # A texel is 0.027 m long on this floor.


def test_a_models_lights_shine_as_lamps_do(offscreen, tmp_path):
    file, lights = making.Gltf(), "KHR_lights_punctual"
    spot = {"type": "spot", "intensity": 900, "spot": {"innerConeAngle": 0.2, "outerConeAngle": 0.5}}
    file.json["extensions"] = {lights: {"lights": [spot, {"type": "point", "intensity": 300, "color": [1, 0, 1]}]}}
    file.node(translation=[2, 4, 0], rotation=[-0.7071068, 0, 0, 0.7071068], extensions={lights: {"light": 0}})
    file.node(translation=[-1, 1, 0], extensions={lights: {"light": 1}})
    model = {
        "file": making.boxes(tmp_path / "lit.glb", making.GROUND, file=file),
        "position": (0, 0, -12),
        "heading": 90,
    }
    scene = dark(models=[model])
    lamps = [
        lamp(0, 4, -10, candela=900, cone=np.degrees(1), softness=0.6, radius=0.04),
        lamp(0, 1, -13, candela=300, color="#ff00ff", radius=0.04),
    ]
    unlit = scene.changed({"models.0.lights": False})
    assert not green(offscreen, unlit).any()
    assert offscreen.data(scene) == pytest.approx(offscreen.data(unlit.changed({"lamps": lamps})), rel=0.01, abs=1e-4)


def test_a_bright_sign_glows_in_the_fog_as_a_lamp_of_its_candelas_would(offscreen, tmp_path):
    file = making.Gltf()
    strength = {"KHR_materials_emissive_strength": {"emissiveStrength": 20}}
    file.node(
        mesh=file.mesh(material={"emissiveFactor": [1, 1, 1], "extensions": strength}), translation=[1.5, 1.5, -20]
    )
    scene = dark(model=str(file.save(tmp_path / "sign.glb")), eye=(1.5, 1.5, 0), target=(1.5, 1.5, -20))
    point = lamp(1.5, 1.5, -20, candela=20 * 10 * 4)  # ten nits for each 1, and four square metres
    sign, bulb = green(offscreen, scene), green(offscreen, dark(point, eye=(1.5, 1.5, 0), target=(1.5, 1.5, -20)))
    assert sign[90, 185:200].mean() == pytest.approx(bulb[90, 185:200].mean(), rel=0.35)
    assert not green(offscreen, scene.changed({"models.0.lights": False}))[90, 185:].any()
