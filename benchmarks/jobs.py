"""Large files in and out, and the solver."""

import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import course
import numpy as np
import OpenImageIO
import rasterio
from rasterio.windows import Window

from fogviewer import Scene, fit_fog

_SIDE = 16_384


def measure(folder: Path, _quick: bool) -> Iterator[tuple[str, str]]:
    _write_large(folder / "large.tif")
    yield "Opening a 16384 x 16384 GeoTIFF", _render(folder, "--terrain large.tif --size 640x360 --samples 1 -o a.png")
    _write_tiles(folder / "tiles")
    yield (
        "Opening sixteen 3601 x 3601 GeoTIFF tiles",
        _render(folder, "--terrain tiles --size 640x360 --samples 1 -o a.png"),
    )
    _write_image(folder)
    yield (
        "Draping a 16384 x 16384 image from another coordinate system",
        _render(folder, "--terrain under.tif --image image.tif --size 640x360 --samples 1 -o a.png"),
    )
    for name in ("level.glb", "level.obj"):
        course.level(folder / name, 1_000_000)
        yield (
            f"Opening a million triangles, as {name[-3:].upper()}",
            _render(folder, f"--model {name} --size 640x360 --samples 1 -o a.png"),
        )
    for name in ("sky.hdr", "sky.exr"):
        _write_sky(folder / name)
        yield (
            f"Opening a 16384 x 8192 sky, as {name[-3:].upper()}",
            _render(folder, f"--set sky.image={name} --size 1280x720 --samples 1 -o a.png"),
        )
    yield "A 7016 x 4961 picture, 16 samples", _render(folder, "--size 7016x4961 -o poster.png")
    yield "The same, in smooth fog", _render(folder, "dawn-valleys --size 7016x4961 -o poster.png")
    yield "A 3600 x 2546 picture of woods, 16 samples", _render(folder, "morning-hills --size 3600x2546 -o poster.png")
    for seconds in (2, 20):
        end = {"sun.elevation": 20, "fog.density": 0.002, "camera.position": (0, 2500, 0)}
        Scene.load("lit-dawn").changed({"timeline": [{}, {"seconds": seconds, "set": end}]}).save(folder / "a.json")
        yield (
            f"A film of {seconds} s through two moments, 640 x 360, 1 sample",
            _render(folder, "a.json --size 640x360 --samples 1 --play -o a.mp4"),
        )
    times, scene = [], Scene()
    for share in np.linspace(0.3, 0.9, 21):
        began = time.perf_counter()
        fit_fog(scene, [((100, 80, 0), share), ((-900, 420, -1500), 0.2)])
        times.append(1000 * (time.perf_counter() - began))
    yield "fit_fog, two pins", f"{max(times[1:]):.1f} ms at most; {times[0]:.0f} ms for a program's first call"


def _write_large(path: Path) -> None:
    """Float32 in compressed tiles, with noise so that it does not compress to nothing."""
    block, rng = course.heights()[:1024, :1024], np.random.default_rng(0)
    place = {"crs": "EPSG:32632", "transform": rasterio.Affine(8, 0, 4e5, 0, -8, 52e5)}
    options = {"tiled": True, "compress": "deflate", "zlevel": 1, "predictor": 3, "num_threads": 2}
    with (
        rasterio.Env(GDAL_CACHEMAX=64),
        rasterio.open(path, "w", "GTiff", _SIDE, _SIDE, 1, dtype="float32", **place, **options) as file,
    ):
        for top, left in np.ndindex(16, 16):
            mirrored = block[:: (-1) ** top, :: (-1) ** left] + rng.random(block.shape, np.float32)
            file.write(mirrored, 1, window=Window(1024 * left, 1024 * top, 1024, 1024))


def _write_sky(path: Path) -> None:
    file, rng = OpenImageIO.ImageOutput.create(str(path)), np.random.default_rng(0)
    file.open(str(path), OpenImageIO.ImageSpec(_SIDE, _SIDE // 2, 3, "half"))
    band = 0.4 + 0.02 * rng.random((64, _SIDE, 3), np.float32)
    for top in range(0, _SIDE // 2, 64):
        file.write_scanlines(top, top + 64, 0, band)
    file.close()


def _write_tiles(folder: Path) -> None:
    """A degree each, with shared edges, as SRTM's are."""
    folder.mkdir()
    rng, options = np.random.default_rng(0), {"tiled": True, "compress": "deflate", "zlevel": 1, "predictor": 2}
    heights = np.pad(course.heights(), (0, 2576), "reflect") + rng.random((3601, 3601), np.float32) * 4 + 500
    for row, column in np.ndindex(4, 4):
        transform = rasterio.Affine(1 / 3600, 0, 6 + column - 1 / 7200, 0, -1 / 3600, 48 - row + 1 / 7200)
        with rasterio.open(
            folder / f"{row}{column}.tif", "w", "GTiff", 3601, 3601, 1, "EPSG:4326", transform, "int16", **options
        ) as file:
            file.write(heights[:: (-1) ** row, :: (-1) ** column].astype("i2"), 1)


def _write_image(folder: Path) -> None:
    """In 8-bit colour and compressed tiles, and the land that it covers."""
    heights, rng = course.heights()[:1024, :1024], np.random.default_rng(0)
    place = {"crs": "EPSG:4326", "transform": rasterio.Affine(1e-4, 0, 8.95, 0, -7e-5, 46.94)}
    with rasterio.open(folder / "under.tif", "w", "GTiff", 1024, 1024, 1, dtype="float32", **place) as file:
        file.write(heights, 1)
    block = (heights / 12 + rng.integers(40, 56, (3, 1024, 1024))).astype("u1")
    place = {"crs": "EPSG:32632", "transform": rasterio.Affine(0.48, 0, 496_150, 0, -0.49, 5_198_520)}
    options = {"tiled": True, "compress": "deflate", "zlevel": 1, "predictor": 2, "num_threads": 2}
    with (
        rasterio.Env(GDAL_CACHEMAX=64),
        rasterio.open(folder / "image.tif", "w", "GTiff", _SIDE, _SIDE, 3, dtype="uint8", **place, **options) as file,
    ):
        for top, left in np.ndindex(16, 16):
            file.write(block, window=Window(1024 * left, 1024 * top, 1024, 1024))


def _render(folder: Path, arguments: str) -> str:
    # The process reports on itself: the peak that wait4 gives starts from its parent's size.
    script = "from fogviewer.cli import main; code = main(); print(open('/proc/self/status').read()); exit(code)"
    command, began = [sys.executable, "-c", script, "render", *arguments.split()], time.perf_counter()
    status = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return f"{time.perf_counter() - began:.1f} s, {course.peak_megabytes(status):.0f} MB"
