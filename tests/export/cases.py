"""Scenes and rays that every export is tried on, and what the viewer makes of them."""

import numpy as np

from fogviewer import Scene
from fogviewer.export import TARGETS, Space, Subject
from fogviewer.render.frame import Frame
from fogviewer.render.rays import Rays, trace
from fogviewer.terrain.heightfield import Heightfield
from tests import oracle

LAND = Heightfield(np.array([[0, 0], [0, 1500]], np.float32), (8000.0, 8000.0))
_LIMITED = {
    "fog.start_distance": 300,
    "fog.max_opacity": 0.8,
    "haze.constant_below_base": True,
    "haze.base_height": 500,
}
SMOOTH_AIR = {"sun.shafts": False}
LOOKS = {
    "dawn-valleys": {},
    "classic": {},
    "distance-fog": {},
    "sea-of-fog": {},
    "nine-metre-layer": {},
    "blue-ridges": _LIMITED,
}
EYES = {"in the fog": 6.0, "above it": 500.0, "high": 6000.0}  # m above the ground
CASES = [(look, eye) for look in LOOKS for eye in EYES]
LIT_LOOKS = {"lit-dawn": {}, "hazy-noon": _LIMITED, "grey-day": {"fog.tint": "#ffd0a0"}, "moonlit-night": {}}
LIT_CASES = [(look, height) for look in LIT_LOOKS for height in (40, 900)]


def scene_of(look, eye):
    """Facing the sun, and down at ground that lies at 0."""
    scene, height = Scene.load(look).changed(SMOOTH_AIR | LOOKS[look]), EYES[eye]
    ahead = oracle.unit(oracle.toward_sun(scene) * (1, 0, 1)) * (100 + 3 * height)
    position = np.array([120, height, -80])
    return scene.changed({"camera.position": position, "camera.target": position * (1, 0, 1) + ahead, "camera.fov": 50})


def converted(scene, target, name="test"):
    return TARGETS[target].convert(Subject(name, scene, LAND))


def write(scene, target, folder, name="test"):
    folder.mkdir()
    for file, text in converted(scene, target, name).files.items():
        (folder / file).write_text(text, encoding="utf-8")


def lit(offscreen, renderer, look, height):
    """A subject, rows of samples above its land, and what the viewer makes of them."""
    scene = Scene.load(look).changed({"sun.shafts": False, "camera.position.1": height} | LIT_LOOKS[look])
    frame = Frame(scene, offscreen.lands.sunlit(scene), (9, 9))
    rows = samples(scene)
    traced = trace(renderer.gpu, scene, Rays(rows[:, 4:7], rows[:, 7] > 0), light=renderer.light.uniforms(frame))
    return (
        Subject.of("lit", renderer, frame, Space()),
        rows,
        traced.transmittance * rows[:, :3] + traced.scattered * 2**scene.render.exposure,
    )


def samples(scene, count=2048):
    """Rows of colour, end and whether the end is a direction to the sky, each padded to four floats."""
    rng = np.random.default_rng(6)
    directions = oracle.unit(rng.normal(size=(count, 3)) * (1, 0.3, 1))
    points = scene.camera.position + directions * np.exp(rng.uniform(0, 10.5, (count, 1)))
    points[::2, 1] = np.exp(rng.uniform(0, 7.3, count // 2)) - 3
    sky = np.arange(count) % 5 == 0
    ends = np.where(sky[:, None], directions, points)
    return np.column_stack([rng.random((count, 4)), ends, sky]).astype(np.float32)


def in_viewer(gpu, scene, rows):
    traced = trace(gpu, scene, Rays(rows[:, 4:7], rows[:, 7] > 0))
    return traced.transmittance * rows[:, :3] + traced.scattered * 2**scene.render.exposure


def eye_literal(scene):
    return ", ".join(repr(float(part)) for part in scene.camera.position)
