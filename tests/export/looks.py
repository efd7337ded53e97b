"""Whole looks on geometry that an engine can be given too, and what the viewer makes of them."""

import io
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import trimesh
from PIL import Image

from fogviewer import Scene
from fogviewer.export import Space, Subject
from fogviewer.export.pictures import drawn, ground_texture
from fogviewer.render.frame import Frame
from fogviewer.render.rays import Rays, trace
from tests import oracle

SIZE = 320, 180
NAMES = "cloud sea", "bank", "ramp", "street", "lit mist", "shafts"
_BARE = {
    "terrain.crags": 0,
    "terrain.trees": 0,
    "terrain.surroundings": False,
    "render.mesh_error": 0.25,
    "sky.clouds": 0,
}


class Look(NamedTuple):
    subject: Subject
    triangles: np.ndarray  # (n, 3, 3)
    clear: np.ndarray  # linear light with no fog, like the next with it
    fogged: np.ndarray
    transmittance: np.ndarray  # green
    ends: Rays


def _hills(height):
    x, z = np.meshgrid(*[np.linspace(-1, 1, 65)] * 2)
    peaks = [(0.1, -0.15, 0.13, 1), (-0.4, -0.5, 0.2, 0.8), (0.55, -0.6, 0.17, 0.9), (-0.25, 0.15, 0.1, 0.45)]
    return height * sum(tall * np.exp(-np.hypot(x - east, z - south) / wide) for east, south, wide, tall in peaks)


def scene_of(name, folder):
    def on(heights, width, preset, eye, target, changes):
        np.save(folder / f"{name}.npy", heights.astype(np.float32))
        land = {"terrain.file": str(folder / f"{name}.npy"), "terrain.width": width, "terrain.relief": None}
        view = {"camera.position": eye, "camera.target": target, "camera.fov": 45}
        return Scene.load(preset).changed(_BARE | land | view | changes)

    if name == "cloud sea":
        return on(_hills(2300), 16_000, "cloud-sea", (-300, 1750, 5000), (300, 1300, -1000), {"time": 40})
    if name == "ramp":
        return on(_hills(2300), 30_000, "banded-ridges", (-300, 1200, 9000), (300, 900, -1000), {})
    if name == "street":
        houses = [
            trimesh.creation.box((8, 7, 9)).apply_translation((side, 3.5, -12.0 * at))
            for at in range(5)
            for side in (-10, 10)
        ]
        trimesh.util.concatenate(houses).export(folder / "houses.glb")
        lamps = [
            {
                "position": (4 * (-1) ** at, 4.5, -11.0 * at),
                "candela": 900,
                "color": "#ffb060",
                "cone": (360, 110)[at % 2],
            }
            for at in range(4)
        ]
        night = {
            "fog.density": 0.03,
            "fog.falloff": 0.02,
            "fog.base_height": 0,
            "fog.lighting": "picked",
            "fog.color": "#202838",
            "sun.shafts": False,
        }
        changes = night | {"lamps": lamps, "models": [{"file": str(folder / "houses.glb")}], "render.exposure": -0.5}
        return on(_hills(0), 300, "moonlit-night", (0.5, 1.7, 16), (0, 3, -20), changes)
    view = _hills(130), 1000, "classic", (-20, 45, 330), (20, 30, -100)
    if name == "bank":
        bank = {"position": (0, 20, 100), "size": (260, 70, 150), "density": 0.05, "heading": 25}
        clearing = {"position": (40, 20, 130), "size": (50, 120, 200), "density": -0.05, "shape": "box"}
        form = {
            "fog.density": 0.001,
            "fog.wisps": 0.7,
            "fog.billows": 15,
            "fog.feature_size": 60,
            "wind.speed": 4,
            "time": 9,
        }
        return on(*view, form | {"volumes": [bank, clearing]})
    if name == "shafts":
        sun = {"sun.azimuth": 12, "sun.elevation": 9, "sun.shafts": True, "sun.shaft_darkness": 0.6}
        return on(*view, sun | {"fog.density": 0.004, "fog.falloff": 0.01})
    mist = {
        "fog.lighting": "lit",
        "fog.follow_ground": 1,
        "fog.density": 0.01,
        "fog.falloff": 0.12,
        "sun.elevation": 30,
    }
    return on(*view, mist)


def _triangles(frame):
    """The land's cells are cut along alternate diagonals."""
    land = frame.field
    rows, columns = np.indices(land.heights.shape)
    points = np.dstack([land.origin[0] + columns * land.cell[0], land.heights, land.origin[1] + rows * land.cell[1]])
    a, b, c, d = points[:-1, :-1], points[:-1, 1:], points[1:, 1:], points[1:, :-1]
    odd = ((rows + columns)[:-1, :-1] % 2 == 1)[..., None, None]
    halves = [
        np.where(odd, np.stack(one, 2), np.stack(other, 2))
        for one, other in (((a, d, b), (a, c, b)), ((b, d, c), (a, d, c)))
    ]
    models = [trimesh.load_mesh(model.file).triangles for model in frame.scene.models]
    return np.concatenate([*(half.reshape(-1, 3, 3) for half in halves), *models])


def look(offscreen, renderer, name, folder):
    scene = scene_of(name, folder)
    frame = Frame(scene, offscreen.lands.sunlit(scene), SIZE)
    clear, fogged = (
        drawn(renderer, replace(frame, view=view), 16, np.float32, lambda _: None) * 2**scene.render.exposure
        for view in ("clear", "color")
    )
    distances = np.abs(renderer.distances(frame)).reshape(-1, 1)
    directions = oracle.pixel_directions(scene, SIZE).reshape(-1, 3)
    ends = Rays(
        np.where(distances, scene.camera.position + directions * distances, directions),
        distances[:, 0] == 0,
        land=frame.field,
    )
    transmittance = trace(renderer.gpu, scene, ends).green.reshape(SIZE[::-1])
    return Look(Subject.of(name, renderer, frame, Space()), _triangles(frame), clear, fogged, transmittance, ends)


def levels_apart(light, other):
    """On average."""
    return float(np.abs(oracle.levels(light) - oracle.levels(other)).mean())


def rows_of(look):
    """Each pixel's clear colour and its end, as cases.samples has them."""
    return np.column_stack([look.clear.reshape(-1, 3), look.ends.sky, look.ends.ends, look.ends.sky]).astype(np.float32)


def textures_of(look, conversion):
    """RGBA bytes, as the notes say to bind them."""
    noises = {name: conversion.binaries.get(f"fog-{name}.png") for name in ("sheet", "solid")}
    found = {name: np.asarray(Image.open(io.BytesIO(file)).convert("RGBA")) for name, file in noises.items() if file}
    if look.subject.scene.fog.follow_ground:
        heights = 255 * ground_texture(look.subject.scene, look.subject.land)
        found["ground"] = heights.round().astype(np.uint8)[..., None].repeat(4, axis=2)
    return found


def errors(look, apply):
    """In levels and in transmittance, for a function that fogs rows."""
    rows = rows_of(look)
    brighter = rows + np.float32([1] * 3 + [0] * 5)
    fogged, more = np.split(apply(np.concatenate([rows, brighter])), 2)
    apart = np.abs((more - fogged)[:, 1] - look.transmittance.ravel())
    return levels_apart(fogged, look.fogged.reshape(-1, 3)), float(apart.mean())
