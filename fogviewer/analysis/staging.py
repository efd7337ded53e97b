"""A first camera and fog for a model that has just been added. `own` is as in framing.py."""

import math
from collections.abc import Collection
from pathlib import Path

import numpy as np

from fogviewer.analysis import framing
from fogviewer.analysis.framing import but, has_own_fog, tidy
from fogviewer.models.mesh import Mesh, Placed, box_round
from fogviewer.scene import Scene, compass
from fogviewer.scene.parameters import LN_100
from fogviewer.terrain.heightfield import Heightfield


def with_model(scene: Scene, file: Path | str, own: Collection[str]) -> Scene:
    """Its coordinates are the world's, where a built-in preset's mountains would bury it. So those are hidden."""
    alone = (
        {}
        if scene.terrain.file or scene.models
        else but(own, {"terrain.visible": False, "volumes": [], "water.level": None})
    )
    return scene.changed(alone | {f"models.{len(scene.models)}": {"file": str(file)}})


def framed(scene: Scene, mesh: Mesh, own: Collection[str], index: int) -> Scene:
    """With the camera on one model. If it is the first, and the land is hidden, untouched fog is fitted to it."""
    box = Placed(mesh, scene.models[index], scene.terrain).in_world(mesh.core)
    size, target = max(float(np.linalg.norm(np.ptp(box, axis=0))), 0.01), box.mean(axis=0)
    scene = scene.changed(but(own, {"camera.fov": 50}))
    back = 0.4 * size / math.tan(math.radians(min(scene.camera.fov, 70)) / 2)
    eye = target - back * compass.direction(scene.sun.azimuth - 65, -21)
    places = {"camera.position": eye, "camera.target": target}
    scene = scene.changed({key: [tidy(part, size / 10) for part in place] for key, place in places.items()})
    return scene if index or scene.terrain.visible or has_own_fog(own) else _with_fog_for(scene, box, own)


def with_fitted_fog(scene: Scene, land: Heightfield, models: tuple[Placed, ...]) -> Scene:
    """To the land or, if that is hidden, to the models."""
    if models and not scene.terrain.visible:
        return _with_fog_for(scene, box_round(models, core=True))
    return framing.with_fitted_fog(scene, land)


def _with_fog_for(scene: Scene, box: np.ndarray, own: Collection[str] = ()) -> Scene:
    """Smooth fog that lies in the lower part of a world box."""
    size = max(float(np.linalg.norm(np.ptp(box, axis=0))), 1.0)
    lowest, highest = scene.terrain.elevation(box[:, 1]).tolist()
    height = max(1.3 * (highest - lowest), 0.15 * size, 0.5)
    base = min(max(tidy(lowest, height), -50_000), 50_000)
    fitted = {
        "fog.base_height": base,
        "fog.falloff": tidy(LN_100 / height, LN_100 / height),
        "fog.density": tidy(3 / size, 3 / size),
        "fog.start_distance": 0,
        "fog.billows": 0,
        "fog.feature_size": min(max(tidy(size / 4, size), 1), 100_000),
        "haze.base_height": base,
        "haze.falloff": tidy(1 / size, 1 / size),
        "haze.density": tidy(0.15 / size, 0.15 / size),
    }
    return scene.changed(fitted | but(own, {"fog.wisps": 0, "fog.follow_ground": 0}))


def remarks(mesh: Mesh, scale: float) -> list[str]:
    tall = f"It is {np.ptp(mesh.bounds[:, 1]):,.0f} m tall, so it may be in centimetres, which need a scale of 0.01."
    return [*mesh.notes, *[tall] * bool(mesh.seems_in_centimetres(scale))]
