"""The scene that every contestant draws, and how frames are timed."""

import math
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import trimesh

from fogviewer import Scene
from fogviewer.terrain.generator import generate
from fogviewer.terrain.noise import doubled, fractal

SIZE = (1280, 720)
WIDTH, RELIEF = 8000.0, 1200.0
TARGET = (0.0, 277.0, 0.0)
FRAMES = 24


def heights(side: int = 1025) -> np.ndarray:
    """Half of a generated alpine land each way, so that its slopes suit 8 km, with roughness down to each cell."""
    grid = generate("alpine", 1, 0.5)
    while len(grid) < 2 * (side - 1):
        grid = doubled(grid)
        grid += (fractal(len(grid), 0, len(grid) // 2, len(grid)) - 0.5) * (2.0 / len(grid))
    grid = grid[:side, :side]
    return (grid - grid.min()) * (RELIEF / np.ptp(grid))


def rough_heights() -> np.ndarray:
    """Plain fractal noise, with no flat valleys to simplify: each octave is half as high as the last."""
    grid = np.pad(fractal(1024, 1, 4, 512, 0.5), (0, 1), mode="wrap")
    return (grid - grid.min()) * (RELIEF / np.ptp(grid))


def level(path: Path, triangles: int) -> Path:
    """A floor with blocks and balls on it in rows, 10 m apart, in whichever format the name says."""
    ball = trimesh.creation.icosphere(2, 1.5)
    piece = trimesh.util.concatenate([trimesh.creation.box((4, 12, 4)), ball.apply_translation((0, 7, 0))])
    side = math.ceil(math.sqrt(triangles / len(piece.faces)))
    pieces = [
        piece.copy().apply_translation((10 * (x - side // 2), 0, 10 * (z - side // 2)))
        for x, z in np.ndindex(side, side)
    ]
    floor = trimesh.creation.box((12 * side, 2, 12 * side)).apply_translation((0, -1, 0))
    trimesh.util.concatenate([floor, *pieces]).export(path)
    return path


def eye(frame: int) -> tuple[float, float, float]:
    """An orbit that starts at (0, 1500, 4000), one degree a frame."""
    angle = math.radians(frame)
    return 4000 * math.sin(angle), 1500.0, 4000 * math.cos(angle)


def scene(terrain: Path | None) -> Scene:
    return Scene().changed(
        {
            "terrain.file": terrain and str(terrain),
            "terrain.width": WIDTH,
            "camera.position": eye(0),
            "camera.target": TARGET,
            "fog.density": 0.002,
            "fog.falloff": 0.01,
            "haze.density": 0.0001,
            "haze.blueness": 1.5,
            "render.mesh_error": 2,
        }
    )


def low_flights() -> dict[str, tuple[Scene, np.ndarray]]:
    """Where each starts, 100 to 300 m from the land, and the metres that it moves in a frame at 15 m/s."""

    def looking(preset: str, eye: tuple[float, ...], target: tuple[float, ...]) -> Scene:
        view = {"camera.position": eye, "camera.target": target, "camera.fov": 50, "sun.elevation": 25}
        return Scene.load(preset).changed(view | {"fog.density": 0, "fog.billows": 0, "fog.wisps": 0})

    return {
        "rock": (looking("cloud-sea", (-7650, 1650, -1700), (-7204, 1600, -1824)), np.array([0.1, 0.1, -0.48])),
        "woods": (looking("morning-hills", (2400, 270, -900), (2900, 120, -820)), np.array([0.5, 0, 0])),
    }


def milliseconds(draw: Callable[[int], object], step: int = 1) -> float:
    """The median time of a frame, after two that compile and upload."""
    times = []
    for frame in (-2, -1, *range(0, FRAMES, step)):
        start = time.perf_counter()
        draw(frame)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[2:])


def peak_megabytes(status: str) -> float:
    """From the text of a process's /proc status file."""
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


def skyline_error(land: np.ndarray, whole: np.ndarray) -> int:
    """How many pixels a mask of the land must grow or shrink by to match the whole mesh's."""
    for pixels in range(64):
        if not (whole & ~_grown(land, pixels)).any() and not (land & ~_grown(whole, pixels)).any():
            break
    return pixels


def _grown(mask: np.ndarray, pixels: int) -> np.ndarray:
    for _ in range(pixels):
        padded = np.pad(mask, 1)
        mask = mask | padded[:-2, 1:-1] | padded[2:, 1:-1] | padded[1:-1, :-2] | padded[1:-1, 2:]
    return mask
