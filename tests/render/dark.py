"""Scenes in which only the lamps shine."""

import numpy as np

from fogviewer import Scene

BLACK = "#000000"
_DARK = {
    "terrain.visible": False,
    "fog.density": 0.03,
    "fog.falloff": 0,
    "fog.color": BLACK,
    "fog.anisotropy": 0.7,
    "sun.elevation": -30,
    "sun.color": BLACK,
    "sky.follow_sun": False,
    "sky.zenith_color": BLACK,
    "sky.horizon_color": BLACK,
}


def dark(*lamps, eye=(0, 2, 0), target=(0, 2, -10), model=None, **changes):
    """A key's dot is typed as two underscores."""
    own = {"camera.position": eye, "camera.target": target, "lamps": lamps, "models": [{"file": model}] * bool(model)}
    return Scene().changed(_DARK | own | {key.replace("__", "."): value for key, value in changes.items()})


def lamp(*position, **own):
    return {"position": position, "candela": 1000, "radius": 0} | own


def green(offscreen, scene, samples=1):
    return offscreen.data(scene, samples=samples)[..., 1].astype(float)


def middle(values, half=1):
    rows, columns = np.array(values.shape[:2]) // 2
    return values[rows - half : rows + half, columns - half : columns + half].mean(axis=(0, 1))
