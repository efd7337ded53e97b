"""The ways in which lamps in fog go wrong in game engines, each in a scene that shows it."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.app.state.pace import Preview
from fogviewer.app.state.progressive import ProgressiveView
from fogviewer.render import lamp_shadows
from fogviewer.render.frame import Frame
from tests.models import making
from tests.render.dark import dark, green, lamp, middle

TORCH = lamp(0.3, -0.3, -0.3, carried=True, cone=25, direction=(0, 0, -1), candela=3000)


@pytest.fixture
def walked(gpu, offscreen, tmp_path):
    """The window's last small preview, after each pose: metres forward, and how far to the right it looks."""
    model = making.boxes(tmp_path / "wall.glb", making.GROUND, ((-30, 0, -13), (30, 8, -12)))

    def walk(poses):
        view, sunlit = ProgressiveView(gpu), offscreen.lands.sunlit(dark(model=model))
        for forward, right in poses:
            scene = dark(TORCH, model=model, eye=(0, 2, -forward), target=(right, 2, -12))
            view.show(Frame(scene, sunlit, (640, 480)), None, Preview(0.3, 2.8))
        return view.renderer.read_picture()[..., 1].astype(float)

    return walk


def test_a_torch_leaves_no_trail(walked):
    turned, still = walked([(0, right) for right in range(-12, 1, 3)]), walked([(1e-4 * step, 0) for step in range(5)])
    assert still.max() > 100
    assert np.percentile(np.abs(turned - still), 99.5) < 6


def test_the_fog_is_the_same_going_forward_and_going_back(walked):
    forward, back = (walked([(4 + 0.4 * way * step, 0) for step in range(4, -1, -1)]) for way in (-1, 1))
    assert np.abs(forward - back).mean() < 0.7
    assert forward.mean() == pytest.approx(back.mean(), rel=0.02)


def test_a_small_lamp_does_not_flash_as_it_recedes(offscreen):
    for metres in np.geomspace(2, 50, 12):
        scene = dark(lamp(0.013 * metres**1.3, 2, -metres, radius=0.01), fog__density=0, camera__fov=40)
        lux = 10 * green(offscreen, scene).sum() * (np.tan(np.radians(20)) / 90) ** 2
        assert lux == pytest.approx(1000 / metres**2, rel=0.1), metres
    glows = [green(offscreen, dark(lamp(0.002 * step, 2, -8)))[80:100, 150:170].sum() for step in range(20)]
    assert np.ptp(glows) < 0.04 * np.mean(glows)


def test_the_tip_of_a_narrow_beam_holds_still(offscreen):
    def tip(lift):
        scene = dark(lamp(0, 2 + lift, -10, cone=5, direction=(1, 0, 0), candela=1e5), camera__fov=20)
        return green(offscreen, scene, 4)[70:110, 175:260].sum(axis=0)

    tips = np.array([tip(lift) for lift in np.linspace(0, 0.03, 7)])
    assert tips.min() > 0
    assert (np.ptp(tips, axis=0) / tips.mean(axis=0))[15:].max() < 0.15


@pytest.mark.parametrize("inside", ["lamp", "eye"])
@pytest.mark.parametrize(("density", "cone"), [(0.03, 360), (0.4, 60)])
def test_no_light_passes_a_sealed_box(offscreen, tmp_path, inside, density, cone):
    model = making.boxes(tmp_path / "box.glb", making.GROUND, *making.room(wall=0.02))
    places = (1, 1.5, 0.5), (3, 2, 11)
    place, eye = places if inside == "lamp" else places[::-1]
    own = lamp(*place, cone=cone, direction=np.subtract(eye, place), radius=0.1)
    scene = dark(own, model=model, eye=eye, target=place, fog__density=density, camera__fov=70)
    sealed = green(offscreen, scene, 4)
    unsealed = green(offscreen, scene.changed({"lamps.0.shadows": False}), 4)
    assert sealed.mean() < 0.02 * unsealed.mean()


@pytest.mark.parametrize("count", [3, 15])
def test_a_crowd_of_lamps_stays_in_its_room_even_if_two_are_alike(offscreen, tmp_path, count):
    model = making.boxes(tmp_path / "box.glb", making.GROUND, *making.room())
    ring = [lamp(2 * np.cos(turn), 1.5, 2 * np.sin(turn)) for turn in (0, *range(count - 1))]
    assert green(offscreen, dark(*ring, model=model, eye=(0, 2, 30))).mean() < 1e-3


def test_a_bank_that_hides_a_bulb_leaves_its_pool_of_light(offscreen, tmp_path):
    scene = dark(lamp(0, 6, -20), model=making.boxes(tmp_path / "ground.glb", making.GROUND), fog__density=0)
    bank = [{"position": (0, 4, -10), "size": (2, 2, 2), "density": 10, "softness": 0}]
    pool = green(offscreen, scene)[105:115, 140:180]
    assert pool.mean() > 0.2
    assert green(offscreen, scene.changed({"volumes": bank}))[105:115, 140:180] == pytest.approx(pool, rel=0.03)


def test_fog_that_hides_the_ground_round_a_lamp_hides_its_bulb(offscreen):
    assert green(offscreen, dark(lamp(0, -1, -100, radius=0.3), fog__model="surface")).max() < 1e-6
    assert green(offscreen, dark(lamp(0, 2, -1000), fog__falloff=0.1, fog__base_height=400)).max() < 0.01


def test_a_shadow_lies_only_behind_its_caster(offscreen, tmp_path):
    cube = making.boxes(tmp_path / "cube.glb", ((1, 1.75, -6.25), (1.5, 2.25, -5.75)), albedo=0)
    scene = dark(
        lamp(0, 2, -6, cone=28, direction=(1, 0, 0), softness=0), model=cube, fog__anisotropy=0, fog__density=0.005
    )
    shadowed, free = (
        green(offscreen, scene.changed({"lamps.0.shadows": on}), 8)[88:92].mean(0) for on in (True, False)
    )
    metres = (np.arange(320) - 159.5) * 6 * np.tan(np.radians(25)) / 90
    assert (shadowed / free)[(metres > 0.2) & (metres < 0.9)].min() > 0.9
    assert (shadowed / free)[(metres > 1.7) & (metres < 4)].max() < 0.1


def test_a_beam_does_not_light_a_bank_that_it_misses(offscreen):
    bank = [{"position": (0, 2, -10), "size": (6, 6, 6), "density": 0.05}]
    behind, through = (
        middle(green(offscreen, dark(lamp(-15, 2, z, cone=8, direction=(1, 0, 0)), fog__density=0, volumes=bank), 8), 8)
        for z in (-20, -10)
    )
    assert behind < 0.01 * through


def test_a_shadowed_beam_shows_from_every_side(offscreen, tmp_path):
    model = making.boxes(tmp_path / "bar.glb", ((-0.03, 5, -1), (0.03, 5.1, 1)), albedo=0)
    for bearing, rise in zip(np.radians(np.arange(0, 360, 30)), [0, 6, -6, 11.99] * 3, strict=True):
        across = np.sqrt(144 - rise**2)
        eye = across * np.sin(bearing), 3 + rise, across * np.cos(bearing)
        scene = dark(lamp(0, 6, 0, cone=40), model=model, eye=eye, target=(0, 3, 0))
        shadowed, free = (green(offscreen, scene.changed({"lamps.0.shadows": on}), 4).mean() for on in (True, False))
        assert 0.7 < shadowed / free < 1, (bearing, rise)


@pytest.mark.parametrize("shadows", [False, True])
def test_a_far_lamp_in_dark_fog_has_no_bands_and_no_grain(offscreen, tmp_path, shadows):
    model = making.boxes(tmp_path / "stone.glb", ((0, -50, 0), (1, -49, 1)))
    scene = dark(lamp(0, 2, -120, candela=3000, shadows=shadows), model=model, camera__fov=60)
    levels = 255 * green(offscreen, scene) ** (1 / 2.2)
    curvature = np.abs(np.diff(levels, 2, axis=1))[:, np.r_[:140, 180:318]]
    assert np.ptp(levels) > 25
    assert np.percentile(curvature, 99) < 1


def test_no_lamps_shadows_pop_as_the_eye_moves_along_a_road(offscreen):
    road = Scene.load("lamplit-road")
    scene = road.changed({f"lamps.{index}.shadows": True for index in range(len(road.lamps))})
    frame, ends = Frame(scene, offscreen.lands.sunlit(scene), (8, 8)), [scene.lamps[at].position for at in (0, -1)]
    strengths = [
        lamp_shadows.strengths(replace(frame, scene=scene.changed({"camera.position": eye})))
        for eye in np.linspace(*ends, 600)
    ]
    assert set(map(len, strengths)) == {15}
    assert strengths[0].keys() != strengths[-1].keys()
    for before, after in pairwise(strengths):
        assert max(abs(before.get(one, 0) - after.get(one, 0)) for one in {*before, *after}) < 0.15


def test_trees_cast_a_lamps_shadows_into_the_fog_and_onto_the_ground(offscreen):
    scene = Scene.load("forest-torch").changed({"lamps": Scene.load("forest-torch").lamps[-1:], "moon.strength": 0})
    for in_fog in (0, 100):
        on, off = (
            green(offscreen, scene.changed({"lamps.0.shadows": one, "lamps.0.in_fog": in_fog})) for one in (True, False)
        )
        assert np.percentile(on / off, 1) < 0.85
        assert np.percentile(on / off, 99) > 0.97
