"""Everyday situations in the real three.js, with each renderer. situations.js builds them."""

import numpy as np
import pytest

from fogviewer import Scene
from tests import oracle
from tests.engines import browser
from tests.export import cases
from tests.export.test_shaders import run

AT_THE_BASE = {"camera.position": (0, 0, 0), "sun.glow_strength": 0}
SCENE = Scene().changed(AT_THE_BASE)
SECOND = SCENE.changed({"fog.density": 0.01, "fog.color": "#ff8040"})
LIT = SCENE.changed({"fog.lighting": "lit"})
GREY = np.full((1, 3), 0.05)


def fogged(scene, color, eye, point):
    return oracle.fogged(scene.changed({"camera.position": eye}), color, np.array([point], float))


FOGGED, CLEAR, RED_SKY = (129, 150, 180), (63, 63, 63), (249, 54, 68)
EXPECTED = {
    **dict.fromkeys(("fog off", "shared with a clear scene"), CLEAR),
    **dict.fromkeys(("red background", "red picture", "red cube", "no background", "Sky", "end distance"), RED_SKY),
    **dict.fromkeys(
        ("changed settings", "called again", "second export", "blended"),
        oracle.levels(fogged(SECOND, GREY, (0, 0, 0), (0, 0, -200))),
    ),
    "orthographic": oracle.levels(fogged(SCENE, GREY, (0, 100, 0), (0, 0, 0))),
    "Reflector": oracle.levels(
        fogged(SCENE, fogged(SCENE, GREY, (0, 0, -120), (0, 40, -200)), (0, 60, 0), (0, 0, -120))
    ),
    "no trace": (0, 0, 0),
    "three.js's own fog": (0, 255, 0),
}


def under_the_games_light(gpu):
    lights = {
        "sun_light": 2 * oracle.linear("#ff8040"),
        "sky_light": oracle.linear("#4080ff") / 4,
        "sun_direction": oracle.unit(np.array([0, 1, -2])),
    }
    changes = "".join(f"mine.{name} = vec3{tuple(value.tolist())};" for name, value in lights.items())
    source = cases.converted(LIT, "glsl").files["fog.glsl"]
    source += f"FogviewerSettings own() {{ FogviewerSettings mine = fogviewer_preset(); {changes} return mine; }}"
    rows = np.array([[0.05, 0.05, 0.05, 0, 0, 0, -200, 0]], "f4")
    return oracle.levels(
        run(gpu, source, LIT, rows, "fogviewer_through(fogviewer_air(own(), eye, end.xyz), color.rgb)")
    )


@pytest.mark.parametrize("kind", ["webgl", "webgpu", "webgpu-on-webgl"])
def test_every_situation_is_within_two_levels(tmp_path, gpu, record_property, kind):
    for number, scene in enumerate(
        (SCENE, SECOND, LIT, SCENE.changed({"fog.end_distance": 200}), SCENE.changed({"fog.wisps": 0.5}))
    ):
        cases.write(scene, "threejs", tmp_path / str(number))
    pictures = browser.pictures_from(f"situations.html?kind={kind}", tmp_path, "situations.js")
    expected, errors = EXPECTED | {"own sun": under_the_games_light(gpu)}, {}
    assert len(pictures) >= 22
    for name, url in pictures.items():
        picture = browser.decoded(url)
        pixels = picture.reshape(-1, 3) if name == "orthographic" else picture[16, 16]
        errors[name] = float(np.abs(pixels - np.ravel(expected.get(name, FOGGED))).max())
    record_property("errors", errors)
    assert not [(name, browser.decoded(pictures[name])[16, 16].tolist()) for name in errors if errors[name] > 2]
