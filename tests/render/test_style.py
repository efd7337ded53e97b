"""The ramp, the haze's colour, the end distance and a picture for the sky."""

import numpy as np
import pytest

from fogviewer import OffscreenRenderer, Scene, cli
from fogviewer.render import offscreen as tiling
from fogviewer.render.rays import Rays, trace
from tests import oracle
from tests.render.dark import dark, lamp
from tests.sky.making import directions, even, save, toward, with_spot

STOPS = [(9000, "#f0d080"), (2000, "#301040"), (4000, "#a03040"), (4000, "#20a060")]  # They need not be in order.
RAMP = {"fog.ramp": [{"distance": distance, "color": color} for distance, color in STOPS]}
HIDING = {"fog.density": 0.5, "fog.falloff": 0, "sun.glow_strength": 0}
WAYS = {
    "forward": {},
    "deferred": {"render.pipeline": "deferred"},
    "lit": {"fog.lighting": "lit"},
    "form": {"fog.billows": 200, "fog.wisps": 0.5, "fog.base_height": 300, "fog.constant_below_base": True},
    "water": {"water.level": 100},
    "lamps": {"lamps": [{"position": (0, 1690, 5950), "candela": 1e5}], "haze.density": 1e-4},
}


def ramp_at(distances):
    stops = sorted(STOPS, key=lambda stop: stop[0])
    lights = np.array([oracle.linear(color) for _, color in stops])
    return np.stack([np.interp(distances, [at for at, _ in stops], channel) for channel in lights.T], axis=-1)


@pytest.mark.parametrize("way", ["forward", "deferred", "water"])
def test_what_is_hidden_has_the_ramps_colour_at_its_distance(offscreen, way):
    scene = Scene().changed(RAMP | HIDING | WAYS[way])
    distances = offscreen.data(scene, "distance")
    assert np.histogram(distances, (0, 4000, 9000, 1e30))[0].min() > 300
    wanted = oracle.levels(ramp_at(np.minimum(distances, 1e9)))
    assert np.abs(offscreen.picture(scene) - wanted)[np.abs(distances - 4000) > 1].max() <= 1


def test_at_a_stop_it_is_exactly_that_colour_and_two_stops_make_a_step(gpu):
    scene = Scene().changed(RAMP | HIDING)
    ends = scene.camera.position + np.outer([500, 2000, 3999.9, 4000.1, 9000, 1e6], (1, 0, 0))
    found = oracle.levels(trace(gpu, scene, Rays(ends)).scattered).round().astype(np.uint8)
    assert [f"#{bytes(one).hex()}" for one in found] == [
        "#301040",
        "#301040",
        "#a03040",
        "#20a060",
        "#f0d080",
        "#f0d080",
    ]


def test_a_ramp_of_one_colour_is_that_fog_colour_with_form_too(offscreen):
    scene = Scene.load("cloud-sea")
    ramped = scene.changed({"fog.color": "#00ff00", "fog.ramp": [{"distance": 5, "color": scene.fog.color}]})
    assert np.abs(offscreen.picture(ramped).astype(int) - offscreen.picture(scene)).max() <= 1


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("form", [{}, {"fog.wisps": 1e-6}])
def test_each_layer_gives_its_share_of_the_colour(gpu, seed, form):
    rng = np.random.default_rng(seed)
    layers = {"fog.density": 10 ** rng.uniform(-3.5, -1.5), "fog.falloff": 10 ** rng.uniform(-3, -1.3)}
    layers |= {"haze.density": 10 ** rng.uniform(-4.5, -3), "haze.falloff": 10 ** rng.uniform(-4, -2.7)}
    eye = (0, rng.choice([5, 150, 1500]), 0)
    colors = {"fog.color": "#ff0000", "haze.color": "#0000ff", "sun.glow_strength": 0, "camera.position": eye}
    scene = Scene().changed(layers | colors | {"fog.base_height": 50, "fog.constant_below_base": seed % 2 == 0} | form)
    ends = np.column_stack([rng.uniform(200, 9000, 40), rng.uniform(0, 2000, 40), np.zeros(40)])
    heights = eye[1] + np.outer(ends[:, 1] - eye[1], (np.arange(20_000) + 0.5) / 20_000)
    step = np.linalg.norm(ends - eye, axis=1, keepdims=True) / 20_000
    fog, haze = (oracle.extinction(layer, heights) * step for layer in (scene.fog, scene.haze))
    arriving = np.exp(-np.cumsum(fog + haze, axis=1) + (fog + haze) / 2)
    found = trace(gpu, scene, Rays(ends)).scattered
    errors = np.abs(found[:, ::2] - np.column_stack([(layer * arriving).sum(axis=1) for layer in (fog, haze)]))
    assert errors.mean() < (0.06 if form else 0.02)
    assert errors.max() < (0.15 if form else 0.09)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.slow
def test_past_the_end_there_is_nothing_and_nearer_things_are_as_they_were(offscreen, way):
    scene = Scene().changed({"fog.density": 5e-4, "fog.falloff": 0.005, "sun.elevation": 89} | WAYS[way])
    ended, distances = scene.changed({"fog.end_distance": 7000}), offscreen.data(scene, "distance")
    picture, past = offscreen.picture(ended, 4).astype(int), away_from_edges(distances > 7000)
    nothing = offscreen.picture(ended.changed({"fog.end_distance": 400}), 4)
    assert np.isfinite(distances[past]).sum() > 2000
    assert np.abs(picture - nothing)[past].mean() < 0.6
    near = away_from_edges(distances < 4000)
    assert (
        np.abs(picture - offscreen.picture(scene, 4))[near].mean() < 0.3 < np.abs(picture - nothing)[near].mean() / 20
    )
    for view in ("distance", "position"):
        assert not np.isfinite(offscreen.data(ended, view)[past]).any()


def away_from_edges(mask):
    return np.all([np.roll(mask, shift, axis) for shift in (-2, 0, 2) for axis in (0, 1)], axis=0)


@pytest.mark.parametrize("way", WAYS)
def test_nothing_pops_as_the_end_passes_it(offscreen, way):
    scene = Scene().changed({"fog.density": 5e-4, "fog.falloff": 0.005} | WAYS[way])
    first, second = (offscreen.data(scene.changed({"fog.end_distance": end}), samples=4) for end in (6000, 6060))
    blocks = oracle.levels(first).reshape(45, 4, 80, 4, 3) - oracle.levels(second).reshape(45, 4, 80, 4, 3)
    assert 0.5 < np.abs(blocks.mean(axis=(1, 3))).max() < 12


def test_gone_is_the_same_as_never_there(offscreen):
    scene = Scene().changed({"fog.density": 5e-4, "fog.falloff": 0.005})
    gone, hidden = (
        offscreen.picture(scene.changed(one)) for one in ({"fog.end_distance": 400}, {"terrain.visible": False})
    )
    assert np.abs(gone.astype(int) - hidden).max() <= 1
    far_lamp = dark(lamp(0, 2, -30), fog__end_distance=29)
    assert offscreen.picture(far_lamp).max() == 0 < offscreen.picture(far_lamp.changed({"fog.end_distance": 60})).max()


@pytest.mark.parametrize("lighting", ["picked", "lit"])
def test_an_even_picture_lights_as_a_picked_sky_does(offscreen, tmp_path, lighting):
    color = "#b07050"
    scene = Scene.load("dawn-valleys").changed(
        {"fog.lighting": lighting, "sky.clouds": 0, "sun.azimuth": 300, "sun.shafts": False, "sun.strength": 0.2}
    )
    picked = scene.changed({"sky.follow_sun": False, "sky.zenith_color": color, "sky.horizon_color": color})
    pictured = scene.changed({"sky.image": save(tmp_path / "a.png", even(color))})
    first, second, own = (offscreen.picture(one).astype(int) for one in (picked, pictured, scene))
    assert np.abs(first - second).max() <= 2 < np.abs(first - own).mean()


@pytest.mark.parametrize("heading", [0, 70, -160])
def test_the_pictures_middle_faces_its_heading(offscreen, tmp_path, heading):
    image = save(tmp_path / "a.exr", 0.5 + 0.5 * directions(1024))
    changes = {"sky.image": image, "sky.image_heading": heading, "terrain.visible": False, "fog.density": 0}
    scene = Scene().changed(changes | {"camera.fov": 100, "camera.target": (3000, 4000, 0)})
    looking = oracle.pixel_directions(scene, offscreen.size)
    right, ahead = toward(heading + 90, 0), toward(heading, 0)
    wanted = 0.5 + 0.5 * np.dstack([looking @ right, looking[..., 1], -looking @ ahead])
    assert offscreen.data(scene) == pytest.approx(wanted, abs=0.012)


def test_a_wall_takes_the_colour_of_the_sky_that_it_faces(offscreen, on_heights, tmp_path):
    image = save(tmp_path / "a.exr", np.where(directions(256)[..., :1] > 0, (1, 0, 0), (0, 0, 1)))
    cone = 1000 - 20 * np.hypot(*(np.indices((65, 65)) - 32))
    above = {"camera.position": (0, 3000, 1), "camera.target": (0, 0, 0), "sun.strength": 0, "fog.density": 0}
    picture = offscreen.data(on_heights(cone, 1300, above | {"sky.image": image, "sky.image_heading": 90}))
    north, south = picture[65:75, 155:165].mean(axis=(0, 1)), picture[105:115, 155:165].mean(axis=(0, 1))
    assert south[0] / south[2] > 4 * north[0] / north[2]


@pytest.mark.parametrize("way", ["forward", "lit", "water"])
def test_a_bright_spot_gives_no_speckle_and_no_second_sun(offscreen, tmp_path, way):
    plain = even("#8090b0", 2048)
    spotted = with_spot(with_spot(plain, 0, 30, 60_000, 0.3), 12, 14, 900, 0.15)
    view = {"camera.position": (0, 900, 6000), "camera.target": (0, 0, 4200), "camera.fov": 30, "fog.from_sky": 1}
    scenes = (
        Scene().changed(WAYS[way] | view | {"sky.image": save(tmp_path / f"{at}.exr", light)})
        for at, light in enumerate((plain, spotted))
    )
    first, second = (offscreen.picture(scene).astype(int) for scene in scenes)
    assert np.abs(first - second).mean() < 2
    assert np.abs(first - second).max() < (25 if way == "water" else 5)


@pytest.mark.parametrize("pictured", [True, False])
def test_fog_from_the_sky_leaves_no_line_under_it(offscreen, tmp_path, pictured):
    image = save(tmp_path / "a.exr", 0.45 + 0.4 * directions(512)) if pictured else None
    air = {"fog.density": 0.004, "fog.falloff": 0.004, "fog.color": "#00ff00", "sun.glow_strength": 0, "sky.clouds": 0}
    level = {"camera.position": (0, 1500, 6000), "camera.target": (0, 1500, 0), "sky.image": image, "sun.azimuth": 180}
    scene = Scene().changed(air | level | {"terrain.relief": 300})
    horizon = offscreen.picture(scene, view="clear")[88].astype(int)
    far_land = offscreen.picture(scene.changed({"fog.from_sky": 1}))[95]
    assert np.abs(far_land - horizon).max() < 7 < 60 < np.abs(offscreen.picture(scene)[95] - horizon).max()


@pytest.mark.parametrize("way", ["forward", "form", "water"])
def test_tiles_join(tmp_path, monkeypatch, way):
    style = {"haze.color": "#ff8040", "haze.density": 1e-4, "fog.from_sky": 0.5, "fog.end_distance": 8000}
    scene = Scene().changed(
        RAMP | style | WAYS[way] | {"sky.image": save(tmp_path / "a.exr", 0.5 + 0.4 * directions(256))}
    )
    with OffscreenRenderer((200, 120)) as renderer:
        whole = renderer.picture(scene, 2).astype(int)
        monkeypatch.setattr(tiling, "_LARGEST_WHOLE", 0)
        monkeypatch.setattr(tiling, "_TILE_SIDE", 72)
        assert np.percentile(np.abs(renderer.picture(scene, 2) - whole), 99.9) <= 1


def test_a_png_finds_its_sky_by_content_and_refuses_another(tmp_path, capsys):
    sky, out = save(tmp_path / "sky.png", even("#b07050")), tmp_path / "out" / "a.png"
    small = ["--size", "32x18", "--samples", "1"]
    assert cli.main(["render", "classic", "--set", f"sky.image={sky}", *small, "-o", str(out)]) == 0
    assert str(tmp_path).encode() not in out.read_bytes()
    assert Scene.load(out).sky.image == str(sky)
    save(sky, even("#000000"))
    assert cli.main(["render", str(out), *small, "-o", str(tmp_path / "b.png")]) != 0
    assert "sky.png" in capsys.readouterr().err


def test_the_blocky_worlds_model_is_found_wherever_the_program_is(tmp_path):
    (tmp_path / "a.json").write_text('{"models": [{"file": "/another/machine/models/fogviewer-blocks.glb"}]}')
    assert Scene.load(tmp_path / "a.json").models == Scene.load("blocky-view").models


def test_style_blends_between_moments():
    start = {"haze.color": None, "fog.end_distance": 100, "sky.image_heading": 350, "fog.ramp.1.color": "#000000"}
    end = {"haze.color": "#ffffff", "fog.end_distance": 400, "sky.image_heading": 30, "fog.ramp.1.color": "#ffffff"}
    timeline = [{"set": start}, {"seconds": 2, "set": end | {"fog.ramp.1.distance": 3000, "fog.from_sky": 1}}]
    scene = Scene().changed(RAMP | {"fog.color": "#000000", "timeline": timeline})
    middle = scene.at(1)
    assert (middle.haze.color, dict(middle.fog.ramp[1])) == ("#bcbcbc", {"distance": 2500, "color": "#bcbcbc"})
    assert (middle.fog.end_distance, middle.sky.image_heading, middle.fog.from_sky) == pytest.approx((200, 10, 0.5))
    assert scene.changed({"fog.ramp.0": None}).at(2).fog.ramp[0].color == "#ffffff"
