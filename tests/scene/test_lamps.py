"""Lamps as keys: their colours, their limits, and how they blend."""

import numpy as np
import pytest

from fogviewer import InputError, Scene
from fogviewer.scene import keys
from fogviewer.scene.moments import blend_of
from fogviewer.settings.color import kelvin_near, srgb_from_hex


@pytest.mark.parametrize(("typed", "known"), [("2700K", "#ffa957"), ("4000 k", "#ffd1a3"), ("10000K", "#ccdbff")])
def test_a_temperature_is_a_black_bodys_colour(typed, known):
    color = Scene().changed({"lamps.0.color": typed}).lamps[0].color
    assert srgb_from_hex(color) == pytest.approx(srgb_from_hex(known), abs=0.035)
    assert kelvin_near(color) == pytest.approx(float(typed[:-1]), rel=0.02)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"lamps.0.color": "300K"}, "lamps.0.color: a temperature must be from 1,200 K"),
        ({"lamps.0.direction": [0, 0, 0]}, "lamps.0.direction: points nowhere"),
        ({"lamps.0.candela": -1}, "lamps.0.candela: must be from 0"),
        ({"lamps": [{}] * 257}, "lamps: can hold 256 items"),
        ({"lamps.0.candella": 1}, "did you mean lamps.0.candela"),
    ],
)
def test_a_wrong_lamp_is_named(changes, message):
    with pytest.raises(InputError, match=message):
        Scene().changed(changes)


def test_every_number_and_colour_of_a_lamp_blends():
    for key, field in keys.declared(Scene).items():
        if key.startswith(("lamps.N.", "road.", "moon.", "fog.indoors")) and field.annotation is not bool:
            assert blend_of(key.replace("N", "0")), key


@pytest.mark.parametrize("turned", [{"lamps.0.direction": [0, 1, 0]}, {"lamps.0.direction.1": 1}])
def test_a_lamp_fades_up_and_turns_right_round_between_moments(turned):
    moments = [{"set": {"lamps.0.candela": 10}}, {"seconds": 2, "set": {"lamps.0.candela": 1000, **turned}}]
    (halfway,) = Scene().changed({"lamps": [{}], "timeline": moments}).at(1).lamps
    assert halfway.candela == pytest.approx(100)
    assert (np.linalg.norm(halfway.direction), halfway.direction[1]) == pytest.approx((1, 0), abs=1e-6)


def test_a_moment_follows_its_lamp_when_another_is_removed():
    scene = Scene().changed({"lamps": [{}, {"cone": 40}], "timeline": [{"set": {"lamps.1.candela": 5}}]})
    assert scene.changed({"lamps.0": None}).at(0).lamps[0].candela == 5


def test_the_moon_keeps_its_strength_when_a_time_places_it():
    place = {"place.latitude": 47, "place.longitude": 8, "sun.time": "2026-10-17T23:30+02:00"}
    scene = Scene().changed({"moon.strength": 0}).changed(place)
    assert scene.moon.strength == scene.changed({"sun.azimuth": 3}).moon.strength == 0
