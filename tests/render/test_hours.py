"""The start-up preset is a good picture wherever its sun is."""

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.analysis.headroom import headroom

START = Scene.load("cloud-sea")


def land_and_cloud(offscreen, scene):
    picture, through = offscreen.picture(scene), offscreen.data(scene, "transmittance")
    return picture[np.isfinite(offscreen.data(scene, "distance")) & (through > 0.5)], picture[150:]


@pytest.mark.parametrize("azimuth", [START.sun.azimuth, 260])
def test_the_peak_neither_burns_out_nor_goes_black(offscreen, azimuth):
    for elevation in (0, 3, 6, 10, 15, 22, 30, 45, 65, 90):
        land, _ = land_and_cloud(offscreen, START.changed({"sun.elevation": elevation, "sun.azimuth": azimuth}))
        assert len(land) > 1000
        assert np.mean(land.max(axis=1) >= 254) < 0.05, elevation
        assert np.percentile(land.max(axis=1), 2) > 40, elevation


@pytest.mark.parametrize(
    ("preset", "eye", "ahead", "elevation"),
    [("cloud-sea", (-6700, -1500), (-20, 56), 50), ("canyon-dusk", (-2636, 6444), (52, 30), 30)],
)
def test_shaded_rock_is_not_near_black_on_foot(offscreen, preset, eye, ahead, elevation):
    scene = Scene.load(preset).changed({"sun.elevation": elevation, "camera.fov": 55})
    ground, target = offscreen.lands.land(scene.terrain).field.ground, np.add(eye, ahead)
    view = {
        "camera.position": (eye[0], ground(*eye) + 1.7, eye[1]),
        "camera.target": (target[0], (ground(*eye) + ground(*target)) / 2, target[1]),
    }
    assert np.percentile(offscreen.picture(scene.changed(view)).max(axis=2), 2) > 38


def test_its_clouds_are_white_at_noon_and_dark_at_night(offscreen):
    def cloud(elevation, **changes):
        return land_and_cloud(offscreen, START.changed({"sun.elevation": elevation} | changes))[1].mean(axis=(0, 1))

    assert cloud(60).min() > 195
    assert np.ptp(cloud(60)) < 25
    assert cloud(-15).max() < 80
    assert cloud(60, **{"fog.follow_sun": False}).min() < 175


def test_a_sea_of_cloud_lights_the_slopes_above_it(offscreen):
    unlit = START.changed(
        {"sun.strength": 0, "sky.follow_sun": False}
        | dict.fromkeys(("sky.zenith_color", "sky.horizon_color"), "#000000")
    )
    steep = offscreen.data(unlit, "normal")[..., 1] < 0.7
    steep &= offscreen.data(unlit, "transmittance") > 0.5
    steep &= np.isfinite(offscreen.data(unlit, "distance"))
    white, black = (offscreen.data(unlit.changed({"fog.color": color}), "clear") for color in ("#ffffff", "#000000"))
    assert np.median(white[steep]) > 0.02 > 1e-4 > np.median(black[steep])


def test_a_lit_sky_has_no_mint_band(offscreen):
    sky = Scene.load("lit-dawn").changed(
        {"camera.position": (0, 3000, 0), "camera.target": (1000, 3400, 0), "sky.clouds": 0, "sun.shafts": False}
    )
    for elevation, azimuth in ((-2, 90), (2, 90), (2, 200), (6, 120), (11, 150)):
        picture = offscreen.picture(sky.changed({"sun.elevation": elevation, "sun.azimuth": azimuth}), view="clear")
        red, green, blue = picture[:160].reshape(-1, 3).astype(int).T
        assert (green - np.maximum(red, blue)).max() <= 2, elevation


def test_the_ends_of_the_height_sliders_leave_the_summit_in_view(offscreen):
    most = headroom(START, START.camera)
    assert most.base_height > START.fog.base_height + 300
    assert most.height > 5 * START.fog.height
    for change in ({"fog.base_height": most.base_height}, {"fog.height": most.height}):
        assert len(land_and_cloud(offscreen, START.changed(change))[0]) > 150
    inside = START.changed({"fog.base_height": 1800})
    assert len(land_and_cloud(offscreen, inside)[0]) == 0
    assert headroom(inside, START.camera) == (np.inf, np.inf)
