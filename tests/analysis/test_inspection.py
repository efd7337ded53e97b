import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.analysis import probe
from fogviewer.analysis.diagnosis import diagnose, view_rays
from fogviewer.analysis.framing import on_terrain
from fogviewer.render.frame import Frame
from fogviewer.scene.storage import built_in_presets
from fogviewer.terrain import noise
from tests import oracle


def frame_of(offscreen, scene):
    return Frame(scene, offscreen.lands.sunlit(scene), offscreen.size)


@pytest.mark.parametrize("name", ["dawn-valleys", "sea-of-fog", "nine-metre-layer", "moonlit-night"])
def test_the_probe_agrees_with_the_transmittance_view(offscreen, name):
    scene = Scene.load(name)
    frame, view = frame_of(offscreen, scene), offscreen.data(scene, "transmittance")
    with offscreen.current() as renderer:
        distances = renderer.distances(frame)
        for column, row in np.random.default_rng(0).integers(0, offscreen.size, (150, 2)):
            found = probe.read(renderer, frame, probe.Spot.at_pixel(frame, distances, column, row))
            assert found.transmittance == pytest.approx(view[row, column], abs=1e-4)
            assert np.exp(-found.optical_depth) == pytest.approx(found.transmittance, abs=1e-5)


def test_the_probe_splits_the_fogs_light_into_fog_and_glow(offscreen, renderer):
    scene = Scene().changed({"fog.falloff": 0, "fog.color": "#ffffff", "sun.color": "#ffffff", "sun.glow_strength": 3})
    found = probe.read(renderer, frame_of(offscreen, scene), probe.Spot(oracle.toward_sun(scene), sky=True))
    assert (found.transmittance, found.fog_share, found.glow_share) == pytest.approx((0, 0.25, 0.75), abs=1e-5)


def test_the_probe_finds_lit_fog_glowing_toward_the_sun_and_not_in_shadow(offscreen, renderer):
    frame = frame_of(offscreen, Scene.load("lit-dawn").changed({"haze.density": 0}))
    spots = (probe.Spot.at_pixel(frame, renderer.distances(frame), *pixel) for pixel in ((130, 118), (305, 102)))
    sunlit, shaded = (probe.read(renderer, frame, spot) for spot in spots)
    assert shaded.glow_share < 0.1 < 0.6 < sunlit.glow_share


def test_the_section_runs_from_the_eye_to_the_ground(offscreen, renderer):
    frame = frame_of(offscreen, Scene.load("dawn-valleys").changed({"render.mesh_error": 0.2}))
    spot = probe.Spot.at_pixel(frame, renderer.distances(frame), 200, 160)
    cut = probe.section(renderer.gpu, frame.scene, frame.field, spot)
    end = cut.reached - 1
    assert (cut.ray[0], cut.transmittance[0]) == (frame.scene.camera.position[1], 1)
    assert cut.ray[end] == pytest.approx(cut.ground[end], abs=4)
    assert cut.transmittance[end] == pytest.approx(oracle.transmittance(frame.scene, [spot.end])[0, 1], abs=1e-4)
    heights = np.linspace(-50, 900, 20)
    expected = oracle.extinction(frame.scene.fog, heights) + oracle.extinction(frame.scene.haze, heights)
    assert probe.by_height(renderer.gpu, frame.scene, frame.field, np.zeros((1, 3)), heights)[:, 0] == pytest.approx(
        expected, rel=1e-4
    )


@pytest.mark.parametrize(
    ("name", "changes", "message"),
    [
        *((name, {}, None) for name in built_in_presets()),
        ("dawn-valleys", {"fog.base_height": -900}, "all underground"),
        ("dawn-valleys", {"fog.base_height": 1600}, "hides everything: the eye is in it"),
        ("dawn-valleys", {"haze.density": 0.1}, "Haze hides everything"),
        ("dawn-valleys", {"fog.density": 1e-7}, "too thin"),
        ("classic", {"fog.density": 0}, "density is 0"),
        ("classic", {"fog.max_opacity": 0}, "maximum opacity"),
        ("classic", {"fog.start_distance": 1e5}, "starts 100,000 m away"),
        ("classic", {"camera.position": (0, -50, 0)}, "under the ground"),
    ],
)
@pytest.mark.slow
def test_the_status_says_why_fog_is_unseen_or_hides_all(offscreen, renderer, name, changes, message):
    frame = frame_of(offscreen, Scene.load(name).changed(changes))
    said = diagnose(renderer.gpu, frame.scene, frame.field, view_rays(renderer, frame))
    assert message in said if message else not said


@pytest.mark.parametrize(("lowest", "relief", "width"), [(1800, 1900, 22_000), (-400, 20, 300), (0, 0, 5000)])
def test_new_land_is_framed_with_fog_in_its_valleys(offscreen, on_heights, lowest, relief, width):
    file = on_heights(lowest + relief * noise.fractal(128, 2, 4, 32), width, {}).terrain.file
    scene = on_terrain(Scene.load("dawn-valleys"), file, {"terrain.width": width, "camera.fov": 45}, offscreen.lands)
    land = np.isfinite(offscreen.data(scene, "distance"))
    assert scene.camera.fov == 45
    assert land.mean() > 0.25
    assert 0.1 < offscreen.data(scene, "transmittance")[land].mean() < 0.85


def test_the_section_of_a_short_ray_spans_only_its_own_heights(offscreen, gpu):
    field = offscreen.lands.land(Scene().terrain).field
    scene = Scene().changed({"camera.position": (0, field.ground(0, 0) + 2, 0), "camera.target": (9, 0, 9)})
    low, high = probe.section(gpu, scene, field, probe.Spot(np.array([6, field.ground(6, 0), 0]), False)).height_range
    assert low <= field.ground(6, 0) <= high < low + 10
