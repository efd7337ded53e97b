"""Lit fog, against a discrete-ordinates solver and against what must hold of any light."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from PythonicDISORT import pydisort, subroutines

from fogviewer import OffscreenRenderer, Scene
from fogviewer.render.frame import Frame
from fogviewer.render.rays import Rays, trace
from fogviewer.scene.daylight import daylight
from fogviewer.scene.fog_light import GROUND_ALBEDO
from fogviewer.terrain import noise
from tests import oracle

FALLOFF = 0.01
LIT = {"fog.lighting": "lit"}
EVEN_SKY = {"sky.follow_sun": False, "sky.zenith_color": "#ffffff", "sky.horizon_color": "#ffffff", "sky.clouds": 0}


@pytest.fixture
def layer(on_heights):
    """A level fog over level ground, with the irradiance of its sun. Its even sky has `sky` times that as radiance."""
    ground = on_heights(np.zeros((9, 9)), 4e6, LIT | EVEN_SKY | {"sun.azimuth": 0, "fog.falloff": FALLOFF})

    def make(whole, sun, above, anisotropy=0.85, sky=0.04):
        height = np.log(whole / max(above, 1e-6)) / FALLOFF
        camera = {"camera.position": (0, height, 0), "camera.target": (0, height, -100)}
        scene = ground.changed({"fog.density": whole * FALLOFF, "fog.anisotropy": anisotropy, "sun.elevation": sun})
        irradiance = np.pi * daylight(scene.sun, scene.sky, scene.moon).key[1]
        return scene.changed(camera | {"sky.strength": sky * irradiance}), irradiance

    return make


def solved(whole, sun, anisotropy, sky):
    """Radiance by optical depth, the sine of the view's elevation and its bearing; and the ground's light."""
    moments, height = anisotropy ** np.arange(200)[None], np.sin(np.radians(sun))
    options = {"b_neg": sky, "f_arr": moments[:, 32], "NT_cor": True, "BDRF_Fourier_modes": [GROUND_ALBEDO]}
    _, _, falling, _, radiance = pydisort(np.array([whole]), np.array([1 - 2e-6]), 32, moments, height, 1, 0, **options)
    between = subroutines.interpolate(radiance)
    return lambda above, up, bearing: between(-up, above, np.radians(bearing)), sum(falling(whole))


def radiances(offscreen, scene, ups, bearings):
    """Of the shipped shader, in green, with level ground of the mean albedo or the even sky behind the fog."""
    level, bearings = np.sqrt(1 - ups**2), np.radians(bearings)
    directions = np.stack([level * np.sin(bearings), ups, -level * np.cos(bearings)], axis=1)
    eye = np.array(scene.camera.position)
    ends = np.where(ups[:, None] > 0, directions, eye - directions * (eye[1] / ups)[:, None])
    behind = np.where(ups > 0, scene.sky.strength, GROUND_ALBEDO * ground_light(offscreen, scene) / np.pi)
    with offscreen.current() as renderer:
        light = renderer.light.uniforms(Frame(scene, offscreen.lands.sunlit(scene), offscreen.size))
        traced = trace(renderer.gpu, scene, Rays(ends, ups > 0), light=light)
    return traced.scattered[:, 1] + traced.green * behind


def ground_light(offscreen, scene):
    """The irradiance of the ground, from a picture of it that hides nothing."""
    down = scene.changed({"camera.position": (0, 9e5, 0), "camera.target": (0, 0, 0), "fog.max_opacity": 0})
    shown, albedo, normal = (offscreen.data(down, view) for view in ("color", "albedo", "normal"))
    level = normal[..., 1] > 0.9999
    return np.pi * np.median((shown / albedo)[level, 1])


def assert_near(errors):
    median, most, worst = np.percentile(np.abs(errors), (50, 90, 100))
    print(f"{len(errors)} radiances: median {median:.1%}, nine in ten {most:.1%}, worst {worst:.1%}")
    assert (median <= 0.07, most <= 0.2, worst <= 0.5) == (True,) * 3


def test_radiance_and_the_grounds_light_match_the_solver(offscreen, layer):
    rng, errors = np.random.default_rng(0), []
    for _ in range(24):
        whole, sun, sky = 10 ** rng.uniform(-0.6, 1.2), rng.uniform(7, 80), rng.uniform(0.02, 0.08)
        above, anisotropy = whole * rng.choice([0, rng.random(), 0.97]), rng.choice([0.5, 0.7, 0.85])
        ups, bearings = rng.uniform(0.1, 0.95, 16) * np.tile([1, -1], 8), rng.uniform(20, 180, 16)
        (scene, irradiance), (radiance, on_ground) = (
            layer(whole, sun, above, anisotropy, sky),
            solved(whole, sun, anisotropy, sky),
        )
        expected = [float(radiance(above, *view)) for view in zip(ups, bearings, strict=True)]
        errors += list(radiances(offscreen, scene, ups, bearings) / irradiance / expected - 1)
        assert ground_light(offscreen, scene) / irradiance == pytest.approx(on_ground, rel=0.12)
    assert_near(errors)


def test_whole_pictures_from_above_inside_and_below_match_the_solver(offscreen, layer):
    situations = (4, 35, 0.01), (2, 15, 1), (8, 50, 7)
    assert_near(np.concatenate([picture_errors(offscreen, layer, *situation) for situation in situations]))


def picture_errors(offscreen, layer, whole, sun, above):
    scene, irradiance = layer(whole, sun, above)
    scene = scene.changed({"camera.target.0": 200, "camera.fov": 70})
    color, through, albedo = (offscreen.data(scene, view)[2::6, 2::9] for view in ("color", "transmittance", "albedo"))
    east, up, south = oracle.pixel_directions(scene, offscreen.size)[2::6, 2::9].reshape(-1, 3).T
    radiance, on_ground = solved(whole, sun, 0.85, 0.04)
    expected = np.array(
        [float(radiance(above, *view)) for view in zip(up, np.degrees(np.arctan2(east, -south)), strict=True)]
    )
    expected += (up < 0) * through.ravel() * (albedo[..., 1].ravel() - GROUND_ALBEDO) * on_ground / np.pi
    return (color[..., 1].ravel() / irradiance / expected - 1)[np.abs(up) > 0.05]


@pytest.mark.skipif("FOGVIEWER_LIT_CASES" not in os.environ, reason="FOGVIEWER_LIT_CASES names no file of answers")
def test_a_file_of_known_answers_is_met(offscreen, layer):
    cases, errors = json.loads(Path(os.environ["FOGVIEWER_LIT_CASES"]).read_bytes()), []
    rows = np.array(cases["radiance"])
    for situation in np.unique(rows[:, :3], axis=0):
        scene, irradiance = layer(*situation, cases["anisotropy"], cases["sky_radiance"])
        elevations, bearings, expected = rows[(rows[:, :3] == situation).all(axis=1), 3:].T
        errors += list(
            radiances(offscreen, scene, np.sin(np.radians(elevations)), bearings) / irradiance / expected - 1
        )
    assert_near(errors)
    for whole, sun, expected in cases["ground"]:
        scene, irradiance = layer(whole, sun, 0)
        print(f"ground: {(error := ground_light(offscreen, scene) / irradiance / expected - 1):+.1%}")
        assert abs(error) <= 0.12


def test_lighting_does_not_change_the_transmittance(offscreen):
    scene = Scene.load("dawn-valleys")
    assert np.array_equal(offscreen.data(scene, "transmittance"), offscreen.data(scene.changed(LIT), "transmittance"))


@pytest.mark.parametrize("sun", [50, 2, -4, -20])
def test_with_no_fog_and_no_haze_the_picture_is_the_clear_one(offscreen, sun):
    scene = Scene.load("dawn-valleys").changed(LIT | {"sun.elevation": sun})
    none = scene.changed({"fog.density": 0, "haze.density": 0})
    assert offscreen.data(none) == pytest.approx(offscreen.data(scene, "clear"), rel=1e-5, abs=1e-6)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:camera.position")
@pytest.mark.filterwarnings("ignore:camera.position")
def test_no_lit_scene_gives_nan_or_negative_light(stride):
    rng = np.random.default_rng(4)
    with OffscreenRenderer((48, 27)) as offscreen:
        for number in range(0, 120, stride):
            changes = LIT | {
                "render.mesh_error": 8,
                "camera.fov": rng.choice([0.1, 50, 170]),
                "sun.shafts": number > 105,
            }
            changes |= {"sun.elevation": rng.choice([-90, -8, 0, 90, rng.uniform(-20, 20)]), "sun.azimuth": 30}
            changes |= {"fog.anisotropy": rng.choice([0, 0.95, 0.8]), "haze.constant_below_base": True}
            changes |= {"sun.strength": rng.choice([0, 1, 10]), "sky.strength": rng.choice([0, 1, 10])}
            changes |= {
                "fog.model": "surface" if 95 < number < 110 else "integrated",
                "sky.follow_sun": number % 20 > 0,
            }
            scene = oracle.random_scene(rng).changed(changes | {"fog.max_opacity": 0.99 if number % 2 else 1})
            light = offscreen.data(scene)
            assert np.isfinite(light).all(), scene
            assert light.min() >= 0, scene


SWEEPS = {
    "sun.elevation": np.concatenate([np.arange(90, 12, -1.5), np.arange(12, -16, -0.125), np.arange(-16, -90, -2)]),
    "fog.falloff": [0, *np.geomspace(1e-6, 10, 150)],
    "fog.density": [0, *np.geomspace(1e-7, 10, 150)],
    "haze.density": [0, *np.geomspace(1e-8, 10, 170)],
    "fog.anisotropy": np.linspace(0, 0.95, 60),
    "fog.base_height": np.arange(-600, 3000, 15),
}


@pytest.mark.parametrize("key", SWEEPS)
@pytest.mark.slow
def test_the_picture_takes_no_sudden_step_as_a_key_is_dragged(on_heights, key):
    view = {"camera.position": (0, 500, 1500), "camera.target": (0, 400, 0), "sun.azimuth": 60, "sun.elevation": 12}
    air = {"fog.density": 0.004, "fog.falloff": 0.01, "haze.density": 3e-5}
    scene = on_heights(noise.fractal(64, 1, 4, 16) * 450, 6000, LIT | view | air)
    with OffscreenRenderer((48, 27)) as offscreen:
        pictures = np.array([offscreen.picture(scene.changed({key: value})) for value in SWEEPS[key]], float)
    steps, levels = np.abs(np.diff(pictures, axis=0)).mean(axis=(1, 2, 3)), pictures.mean(axis=(1, 2, 3))
    print(f"largest step {steps.max():.1f} at {SWEEPS[key][steps.argmax()]}")
    assert steps.max() < 7
    assert key != "sun.elevation" or 20 < levels.min() < levels.max() < 215  # The exposure follows.


def test_a_sea_of_fog_is_white_at_noon_warm_toward_a_low_sun_and_blue_in_shadow(offscreen):
    scene = Scene.load("sea-of-fog").changed(LIT | {"fog.density": 0.02})
    noon = offscreen.picture(scene.changed({"sun.elevation": 60}), 4)[150:, 150:].mean(axis=(0, 1))
    dawn = offscreen.picture(scene.changed({"sun.elevation": 6}), 4)
    sunlit, shaded = dawn[160:, 285:].mean(axis=(0, 1)), dawn[160:, 140:190].mean(axis=(0, 1))
    assert noon.min() > 200
    assert np.ptp(noon) < 20
    assert sunlit[0] > sunlit[2] + 30
    assert shaded[2] > shaded[0] + 20


def test_deeper_in_fog_the_sun_is_a_disc_then_a_glow_then_gone(offscreen, layer):
    def seen(above):
        scene = layer(40, 40, above)[0].changed({"camera.fov": 40})
        scene = scene.changed({"camera.target": scene.camera.position + oracle.toward_sun(scene)})
        disc, halo = offscreen.data(scene)[90, [160, 168], 1]
        away = offscreen.data(scene.changed({"sun.azimuth": 180}))[90, 168, 1]
        return disc / halo, halo / away, halo

    shallow, middling, deep = seen(2), seen(8.6), seen(39)
    assert shallow[0] > 10
    assert (middling[0] < 1.1, middling[1] > 1.05) == (True, True)
    assert deep[:2] == pytest.approx((1, 1), abs=0.01)
    assert shallow[2] > middling[2] > 2 * deep[2]


def test_fog_dims_the_sun_on_the_ground_and_softens_shadows_away(offscreen, on_heights):
    heights = np.zeros((129, 129))
    heights[62:65] = 150
    view = {"camera.position": (0, 1200, 0), "camera.target": (0, 0, 0), "sun.azimuth": 0, "sun.elevation": 25}
    scene = on_heights(heights, 1290, LIT | view | {"fog.max_opacity": 0, "fog.falloff": 0.002})
    found = []
    for density in (0, 0.002, 0.02):
        fogged = scene.changed({"fog.density": density})
        light, by_sky = (
            offscreen.data(fogged.changed({"sun.strength": s}))[:, 120:200, 1].mean(axis=1) for s in (1, 0)
        )
        gain = light / by_sky  # The wall hides some of the sky as well.
        found.append((light[150:170].mean(), gain[120:130].mean() / gain[150:170].mean()))
    (clear, sharp), (thin, soft), (thick, gone) = found
    assert clear > thin > 1.3 * thick
    assert (sharp < 0.3, sharp + 0.3 < soft < 0.95, gone > 0.95) == (True,) * 3


def test_at_night_the_moon_casts_shadows_and_fog_hides_the_stars(offscreen):
    night = Scene.load("dawn-valleys").changed(LIT | {"sun.elevation": -20, "sun.azimuth": 180, "sky.clouds": 0})
    up = night.changed({"camera.target.1": 9000, "haze.density": 0})

    def stars(scene):
        picture = offscreen.picture(scene, 4)[..., 1].astype(int)
        return (picture[:, 1:-1] - np.maximum(picture[:, :-2], picture[:, 2:]) > 8).sum()

    assert stars(up) > 20
    assert stars(up.changed({"sun.elevation": 5})) == stars(up.changed({"fog.base_height": 1600})) == 0
    land, normal = offscreen.data(night, "clear")[120:, :, 1], offscreen.data(night, "normal")[120:]
    assert land[normal[..., 2] < -0.3].mean() > 3 * land[normal[..., 2] > 0.3].mean()  # The moon is in the north.


def test_the_sky_is_blue_by_day_and_the_sun_reddens_as_it_sinks():
    noon, low = (daylight(Scene().changed({"sun.elevation": e}).sun, Scene().sky, Scene().moon) for e in (65, 3))
    assert noon.key / noon.key[1] == pytest.approx(1, abs=0.01)
    assert noon.sky[2] > 2 * noon.sky[0]
    assert low.key[0] > 3 * low.key[2]
    assert 0.03 < noon.sky[1] / noon.key[1] < 0.2  # A clear sky gives about a tenth of the day's light.


@pytest.mark.parametrize("sun", [40, 5, -3, -20])
def test_far_land_meets_the_sky_with_no_seam(offscreen, sun):
    flat = {"terrain.relief": 0, "camera.target.1": 1300, "camera.fov": 8, "sun.azimuth": 160, "sky.clouds": 0}
    picture = offscreen.picture(Scene.load("dawn-valleys").changed(LIT | flat | {"sun.elevation": sun}), 4)
    assert np.abs(np.diff(picture.mean(axis=1), 2, axis=0)).max() < 2.5  # levels by which the gradient bends


@pytest.mark.parametrize("lighting", ["picked", "lit"])
def test_the_sun_and_the_sky_each_have_a_strength(offscreen, lighting):
    scene = Scene.load("canyon-dusk").changed({"fog.lighting": lighting})
    both, sun, sky, none = (
        offscreen.data(scene.changed({"sun.strength": a, "sky.strength": b}), "clear")
        for a, b in ((0.2, 0.2), (0.4, 0), (0, 0.1), (0, 0))  # Brighter ground would reach its shoulder.
    )
    assert both[100:] == pytest.approx(sun[100:] / 2 + sky[100:] * 2, rel=1e-3, abs=1e-5)
    assert none[100:].max() == 0 < min(sun[100:].mean(), sky[100:].mean())
    assert np.array_equal(none[:20], both[:20]) == (lighting == "picked")


def test_the_tints_multiply_the_light(offscreen):
    scene = Scene.load("sea-of-fog").changed(LIT | {"fog.density": 1, "sky.strength": 0, "haze.density": 0})
    plain = offscreen.data(scene)[170:, 200:]
    for key in ("fog.tint", "sun.tint"):
        tinted = offscreen.data(scene.changed({key: "#ff8040"}))[170:, 200:]
        assert tinted == pytest.approx(plain * oracle.linear("#ff8040"), rel=1e-3, abs=1e-5)


def test_highlights_ease_toward_white_and_keep_their_hue(offscreen):
    scene = Scene.load("sea-of-fog").changed(LIT | {"sun.elevation": 3, "render.exposure": 1})
    light, shown = offscreen.data(scene), oracle.linear_of_levels(offscreen.picture(scene))
    bright = (light.max(axis=2) > 1) & (light.max(axis=2) < 4)

    def hue(colors):
        red, green, blue = colors[bright].T
        return np.degrees(np.arctan2(np.sqrt(3) * (green - blue), 2 * red - green - blue))

    assert bright.sum() > 1000
    assert np.percentile(np.abs(hue(light) - hue(shown)), 95) < 3


def test_fog_is_lit_over_land_that_has_voids(offscreen, on_heights):
    heights = np.zeros((64, 64))
    whole = offscreen.data(on_heights(heights, 8000, LIT))
    heights[:, :20] = np.nan
    assert offscreen.data(on_heights(heights, 8000, LIT)).mean() == pytest.approx(whole.mean(), rel=0.1)
