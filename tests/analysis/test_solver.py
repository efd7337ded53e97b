import numpy as np
import pytest

from fogviewer import InputError, Scene, fit_fog
from tests import oracle

NEAR, FAR = (100, 80, 0), (-900, 420, -1500)


def hidden(scene, points):
    return 1 - oracle.transmittance(scene, points)[:, 1]


def test_exact_pins_give_back_density_and_falloff():
    rng, solved, worst = np.random.default_rng(3), 0, 0
    while solved < 150:
        base, height = rng.uniform(-200, 2500), 10 ** rng.uniform(1, 3.5)
        truth = Scene().changed(
            {
                "fog.density": 10 ** rng.uniform(-1.5, 0.5) / height,
                "fog.height": height,
                "fog.base_height": base,
                "fog.constant_below_base": bool(rng.random() < 0.3),
                "fog.start_distance": rng.choice([0, height]),
                "haze.density": rng.choice([0, 0.01 / height]),
                "haze.base_height": base,
                "camera.position": (0, base + height * rng.uniform(0.1, 4), 0),
            }
        )
        points = rng.uniform((-9, -0.1, -9), (9, 0.6, 9), (rng.integers(2, 6), 3)) * height + (0, base, 0)
        asked, by_haze = hidden(truth, points), hidden(truth.changed({"fog.density": 0}), points)
        if (asked - by_haze).min() < 0.02 or asked.max() > 0.98 or np.ptp(points[:, 1]) < 0.1 * height:
            continue
        fitted = fit_fog(truth.changed({"fog.density": 0.005, "fog.falloff": 0.05}), zip(points, asked, strict=True))
        errors = np.abs(np.divide((fitted.fog.density, fitted.fog.falloff), (truth.fog.density, truth.fog.falloff)) - 1)
        worst, solved = max(worst, errors.max()), solved + 1
    print(f"largest error {worst:.2g}")
    assert worst < 0.01


def test_one_pin_sets_only_the_density():
    scene = Scene.load("dawn-valleys")
    fitted = fit_fog(scene, [(NEAR, 0.7)])
    assert hidden(fitted, [NEAR]) == pytest.approx(0.7, abs=1e-4)
    assert fitted.changed({"fog.density": scene.fog.density}) == scene


def test_pins_that_leave_the_falloff_open_do_not_move_it():
    scene = Scene().changed({"camera.position": (0, 10, 0)})
    assert fit_fog(scene, [((100, 10, 0), 0.5), ((200, 10, 0), 0.75)]).fog.falloff == scene.fog.falloff


def test_surface_fog_is_fitted_by_its_height():
    fitted = fit_fog(Scene().changed({"fog.model": "surface"}), [((0, 4.5, 0), 0.1)])
    assert fitted.fog.height == pytest.approx(9, rel=1e-3)


def test_pins_that_conflict_are_named_and_the_nearest_fog_is_given():
    with pytest.warns(UserWarning, match="Pins 1 and 2 conflict"):
        fitted = fit_fog(Scene(), [(NEAR, 0.7), (NEAR, 0.3)])
    assert hidden(fitted, [NEAR]) == pytest.approx(0.5, abs=1e-3)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"fog.max_opacity": 0.3}, "maximum opacity"),
        ({"fog.start_distance": 1e5}, "start"),
        ({"haze.density": 0.1}, "haze"),
    ],
)
def test_a_setting_that_stands_in_the_way_is_named(changes, message):
    with pytest.warns(UserWarning, match=message):
        fit_fog(Scene().changed(changes), [(NEAR, 0.6)])


@pytest.mark.parametrize(
    "pins",
    [
        [],
        [(NEAR, 1.2)],
        [(NEAR, -0.1)],
        [(NEAR, np.nan)],
        [((1, 2), 0.5)],
        [((np.inf, 0, 0), 0.5)],
        [NEAR],
        [((0, 1700, 6000), 0.5)],
    ],
)
def test_pins_that_make_no_sense_raise(pins):
    with pytest.raises(InputError, match="pin"):
        fit_fog(Scene(), pins)


def test_a_pin_that_cannot_be_met_does_not_throw_the_fog_to_its_limit():
    scene = Scene.load("dawn-valleys")
    with pytest.warns(UserWarning, match="haze alone"):
        fog = fit_fog(scene, [((11_000, 600, 2000), 0.02), ((6000, 300, 2000), 0.275)]).fog
    assert fog.visibility > 20


def test_a_pin_that_the_haze_alone_exceeds_is_set_aside_and_the_other_is_met_with_the_density():
    scene, ridge, valley = Scene.load("dawn-valleys"), (11_000, 600, 2000), (6000, 100, 2600)
    with pytest.warns(UserWarning, match="haze alone hides .* of pin 1"):
        fitted = fit_fog(scene, [(ridge, 0.04), (valley, 0.8)])
    assert hidden(fitted, [valley]) == pytest.approx(0.8, abs=1e-3)
    assert fitted.fog.falloff == scene.fog.falloff
