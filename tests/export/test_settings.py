"""Unreal and HDRP, which cannot be run here: their own formulas, in their own units, fed with the exported JSON."""

import json
import re

import numpy as np
import pytest

from fogviewer import Scene
from fogviewer.analysis.diagnosis import view_rays
from fogviewer.export import TARGETS, Subject, export
from fogviewer.export.fitting import error_of
from fogviewer.render.frame import Frame
from fogviewer.render.rays import Rays, trace
from tests import oracle
from tests.export import cases


def unreal(settings, eye, points):
    """Transmittance. Lengths are centimetres, rates are per 1,000 of them, and powers are of two."""
    layers = [
        (settings[f"{prefix}FogDensity"] / 1000, settings[f"{prefix}FogHeightFalloff"] / 1000, height)
        for prefix, height in (
            ("", settings["RelativeLocation.Z"]),
            ("SecondFogData.", settings["RelativeLocation.Z"] + settings["SecondFogData.FogHeightOffset"]),
        )
        if settings[f"{prefix}FogDensity"]
    ]
    eye = 100 * np.array(eye)
    eye[1] = min(eye[1], min(height for *_, height in layers) + 65_536)
    rays = 100 * points - eye
    lengths = np.linalg.norm(rays, axis=1)
    skipped = np.minimum(settings["StartDistance"] / lengths, 1)
    integral = 0
    for density, falloff, height in layers:
        at_start = density * np.exp2(-falloff * (eye[1] + skipped * rays[:, 1] - height))
        climb = falloff * rays[:, 1] * (1 - skipped)
        mean = np.divide(1 - np.exp2(-climb), climb, out=np.full_like(climb, np.log(2)), where=np.abs(climb) > 1e-9)
        integral = integral + at_start * mean * lengths * (1 - skipped)
    return np.maximum(np.exp2(-integral), 1 - settings["FogMaxOpacity"])


def hdrp(settings, eye, points):
    """Transmittance, by summing along each ray. A thousandth of the fog is left at the maximum height."""
    assert settings["meanFreePath"] >= 1
    scale_height = (settings["maximumHeight"] - settings["baseHeight"]) / np.log(1000)
    shares = (1 - np.cos(np.linspace(0, np.pi, 8001))) / 2
    heights = eye[1] + np.outer(points[:, 1] - eye[1], shares)
    extinction = np.exp(-np.maximum(heights - settings["baseHeight"], 0) / scale_height) / settings["meanFreePath"]
    return np.exp(-np.trapezoid(extinction, shares) * np.linalg.norm(points - eye, axis=1))


FORMULAS = {"unreal": unreal, "unity-hdrp": hdrp}


def tried(gpu, scene, target):
    """The export, and the engine's true errors in transmittance."""
    rows = cases.samples(scene, 300)
    points = rows[(rows[:, 7] == 0) & (rows[:, 5] >= 0), 4:7].astype(float)
    result = export(gpu, Subject("test", scene, cases.LAND), target, Rays(points))
    theirs = FORMULAS[target](json.loads(result.files["fog.json"]), scene.camera.position, points)
    stretch = scene.terrain.exaggeration
    in_world = scene.changed(
        {"fog.base_height": scene.fog.base_height * stretch, "fog.falloff": scene.fog.falloff / stretch}
    )
    return result, np.abs(theirs[:, None] - oracle.transmittance(in_world, points))


@pytest.mark.parametrize(("look", "eye"), cases.CASES)
@pytest.mark.parametrize("target", FORMULAS)
def test_the_predicted_error_is_the_engines_and_never_goes_unexplained(gpu, target, look, eye):
    result, errors = tried(gpu, cases.scene_of(look, eye), target)
    assert (result.mean_error, result.largest_error) == pytest.approx((errors.mean(), errors.max()), abs=1e-4)
    assert errors.max() < 1e-4 or result.conversion.losses + result.conversion.limits


@pytest.mark.parametrize("eye", cases.EYES)
@pytest.mark.parametrize(
    ("target", "changes"),
    [
        ("unreal", {"haze.density": 1e-4, "haze.base_height": 200, "fog.start_distance": 90, "fog.max_opacity": 0.9}),
        ("unreal", {"fog.falloff": 0, "terrain.exaggeration": 2}),
        ("unity-hdrp", {"fog.constant_below_base": True, "fog.base_height": 400, "terrain.exaggeration": 2}),
        ("unity-hdrp", {"fog.base_height": 700}),
    ],
)
def test_what_an_engine_can_represent_is_exact(gpu, target, changes, eye):
    scene = cases.scene_of("classic", eye).changed({"fog.density": 0.001, "fog.falloff": 0.001} | changes)
    assert tried(gpu, scene, target)[1].max() < 1e-5


def test_the_classic_fog_has_its_known_values_in_unreal():
    settings = json.loads(cases.converted(Scene.load("classic"), "unreal").files["fog.json"])
    assert (settings["FogDensity"], settings["FogHeightFalloff"]) == pytest.approx((0.10407, 0.72135), abs=1e-5)
    assert settings["FogInscatteringLuminance"] == pytest.approx(oracle.linear("#99b3d9"))


@pytest.mark.parametrize(
    ("target", "changes", "word"),
    [
        *((target, {"sun.shafts": True}, "shafts") for target in TARGETS if target != "threejs"),
        *((target, {"lamps": [{}]}, "Lamps") for target in TARGETS if TARGETS[target].holds),
        ("godot", {"lamps": [{}]}, "nothing blocks a lamp's glow"),
        ("threejs", {"lamps": [{"position": (at, 9, 0)} for at in range(65)]}, "All but the 64"),
        ("unreal", {"fog.end_distance": 900}, "end distance"),
        ("filament", {"fog.ramp": [{"distance": 9, "color": "#ff0000"}]}, "one colour"),
        ("filament", {"haze.density": 1e-4}, "second layer"),
        ("filament", {"fog.constant_below_base": True}, "below"),
        ("filament", {"fog.start_distance": 50}, "start distance"),
        ("unreal", {"fog.falloff": 0.5}, "capped at 0.1386"),
        ("unreal", {"fog.density": 2}, "capped"),
        ("unreal", {"camera.position": (0, 9000, 0)}, "camera"),
        ("unreal", {"fog.model": "surface"}, "Surface"),
        ("unreal", {"fog.max_opacity": 0.5}, "does not limit the glow"),
        ("unreal", {}, "Views from above 655 m"),
        ("unity-hdrp", {}, "glow"),
        ("unity-hdrp", {"fog.max_opacity": 0.5}, "opacity"),
        ("unity-hdrp", {"fog.base_height": 900}, "denser than 1"),
    ],
)
def test_losses_are_named(gpu, target, changes, word):
    subject = Subject("test", Scene.load("classic").changed(changes), cases.LAND)
    assert word in " ".join(
        export(gpu, subject, target, Rays(np.zeros((1, 3)))).report.split("What is lost")[1].split()
    )


@pytest.mark.parametrize(
    ("target", "preset", "changes", "most"),
    [
        ("unreal", "nine-metre-layer", {"fog.model": "integrated", "fog.visibility": 40, "fog.height": 8}, 0.18),
        ("unreal", "classic", {"fog.visibility": 40, "fog.height": 8}, 0.18),
        ("unity-hdrp", "dawn-valleys", {}, 0.16),
        ("filament", "dawn-valleys", {}, 0.16),
    ],
)
def test_fog_that_an_engine_cannot_hold_is_fitted_to_the_view(
    offscreen, renderer, record_property, target, preset, changes, most
):
    scene = Scene.load(preset).changed(changes)
    frame = Frame(scene, offscreen.lands.sunlit(scene), (1920, 1080))
    subject, view = Subject("a", scene, frame.field), view_rays(renderer, frame)
    plain = error_of(
        renderer.gpu, TARGETS[target].convert(subject), view, trace(renderer.gpu, scene, view).transmittance
    )
    fitted = export(renderer.gpu, subject, target, view).mean_error
    record_property("errors", (float(plain.mean()), fitted))
    assert fitted < min(0.9 * plain.mean(), most)


@pytest.mark.parametrize("target", ["filament", "unreal", "unity-hdrp"])
def test_fitting_is_never_worse_and_its_notes_can_be_typed(gpu, target):
    rng = np.random.default_rng(5)
    for _ in range(12):
        scene = oracle.random_scene(rng)
        rows = cases.samples(scene, 200)
        subject, view = Subject("a", scene, cases.LAND), Rays(rows[:, 4:7].astype(float), rows[:, 7] > 0)
        made = export(gpu, subject, target, view)
        assert (
            made.mean_error
            <= error_of(gpu, TARGETS[target].convert(subject), view, trace(gpu, scene, view).transmittance).mean()
            + 1e-6
        )
        assert not re.search(r"\de[-+]?\d|\.\d*[1-9]\d{4}", made.conversion.editor_list)


def test_the_editor_scripts_hold_the_values_of_the_settings():
    scene = Scene.load("dawn-valleys")
    for target, script in (("unreal", "apply_fog.py"), ("unity-hdrp", "FogviewerApply.cs")):
        files = cases.converted(scene, target).files
        written = {float(number) for number in re.findall(r"-?\d+\.?\d*(?:e[-+]\d+)?", files[script])}
        values = [value for value in json.loads(files["fog.json"]).values() if not isinstance(value, bool | str)]
        assert set(np.hstack(values).tolist()) <= written
    compile(cases.converted(scene, "unreal", "coding: x\nimport os").files["apply_fog.py"].encode(), "", "exec")


@pytest.mark.parametrize("target", ["filament", "unreal", "unity-hdrp"])
def test_any_scene_gives_finite_settings(target):
    rng = np.random.default_rng(3)
    for _ in range(300):
        scene = oracle.random_scene(rng).changed({"terrain.exaggeration": rng.choice([1, 0.1, 100])})
        json.loads(cases.converted(scene, target).files["fog.json"], parse_constant=pytest.fail)


def test_unreal_is_exact_from_high_above_fog_whose_density_there_cannot_be_typed(gpu):
    changes = {"fog.density": 0.0031, "fog.falloff": 0.017, "fog.base_height": 120, "camera.position": (0, 1700, 0)}
    result, errors = tried(gpu, Scene.load("classic").changed(changes), "unreal")
    settings = json.loads(result.files["fog.json"])
    assert errors.max() < 1e-4
    assert settings["FogDensity"] + settings["SecondFogData.FogDensity"] > 1e-8  # or Unreal would draw none
    assert re.findall(r"(?:above|were at) ([\d,]+) m", " ".join(result.report.split())) == ["1,750"]


@pytest.mark.parametrize(
    ("target", "name"), [("unreal", "FogInscatteringLuminance"), ("unity-hdrp", "color"), ("filament", "color")]
)
def test_the_exposure_is_in_the_colours(target, name):
    plain, dark = (
        json.loads(cases.converted(Scene().changed({"render.exposure": stops}), target).files["fog.json"])
        for stops in (0, -2)
    )
    assert dark[name] == pytest.approx(np.divide(plain[name], 4))
