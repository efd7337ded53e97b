"""A film: through the timeline's moments, or one orbit that loops without a seam."""

import math
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

import numpy as np

from fogviewer.checksums import Checksums
from fogviewer.errors import FogviewerError, InputError
from fogviewer.output.seal import is_sealed
from fogviewer.output.stills import SUFFIXES, Job, draft_still, in_background, remember_files
from fogviewer.render.frame import Frame, Loop
from fogviewer.render.offscreen import drawn_in_tiles
from fogviewer.render.renderer import Renderer
from fogviewer.saving import Drafts, Recogniser, edited_among
from fogviewer.scene import Scene
from fogviewer.scene.navigation import EYE_HEIGHT
from fogviewer.settings.parameters import Camera
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.noise import smoothstep

MAX_FRAMES = 100_000
_CHECKSUMS = ".fogviewer-checksums"  # beside numbered arrays
_TURNING = 0.35  # the share of a film over which the fog's pattern turns back into its first
_ARCS = 360  # the path's height is planned for this many parts of the circle
_EASE = 14  # arcs over which a climb starts and ends


def frame_count(scene: Scene, orbit_seconds: float | None, fps: float) -> int:
    """With no orbit, the first moment and the last each have a frame."""
    times = [moment.seconds for moment in scene.timeline]
    if orbit_seconds is None and len(times) < 2:
        raise InputError(f"timeline: playing needs two moments, and there {'is one' if times else 'are none'}")
    name, seconds = ("timeline", max(times) - min(times)) if orbit_seconds is None else ("orbit", orbit_seconds)
    if not (0 < fps <= 240 and 0.5 < seconds * fps <= MAX_FRAMES):
        raise InputError(f"{name}: {seconds:g} s at {fps:g} fps must make 1 to {MAX_FRAMES:,} frames, at up to 240 fps")
    return round(seconds * fps) + (orbit_seconds is None)


def orbit(camera: Camera, field: Heightfield, count: int) -> Iterator[Camera]:
    """Evenly round the circle, stopping one step short of the start, and rising smoothly over ground in the way."""
    east, _, south = np.subtract(camera.position, camera.target)
    radius, height = math.hypot(east, south), camera.position[1]

    def places(turns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        sin, cos = np.sin(math.tau * turns), np.cos(math.tau * turns)
        return camera.target[0] + east * cos + south * sin, camera.target[2] + south * cos - east * sin

    per_arc = min(math.ceil(4 * math.tau * radius / min(field.cell) / _ARCS) + 1, 2000)
    ground = field.heights_at(*places(np.arange(_ARCS * per_arc) / (_ARCS * per_arc)))
    ground = np.nan_to_num(ground, nan=-np.inf).reshape(_ARCS, -1).max(axis=1)
    needed = np.maximum(ground + max(EYE_HEIGHT, 0.015 * radius, 0.5 * min(field.cell)) - height, 0)
    # Widen each obstacle by more than the blur that follows, so that the smooth path still clears it.
    widened = np.max([np.roll(needed, shift) for shift in range(-_EASE - 1, _EASE + 2)], axis=0)
    weights = np.hanning(2 * _EASE + 1)
    lift = np.convolve(np.pad(widened, _EASE, mode="wrap"), weights / weights.sum(), "valid")
    for index in range(count):
        x, z = places(np.array(index / count))
        y = height + np.interp(index / count * _ARCS, np.arange(_ARCS), lift, period=_ARCS)
        yield Camera(position=(float(x), float(y), float(z)), target=camera.target, fov=camera.fov)


def _in_orbit(frame: Frame, camera: Camera, done: float, seconds: float) -> Frame:
    """The wind blows steadily. Toward the end, the fog turns into the pattern that blows in just before the start."""
    scene = frame.scene.with_camera(camera)
    if not scene.moves:
        return replace(frame, scene=scene)
    share = float(smoothstep(1 - _TURNING, 1, np.array(done)))
    return replace(frame, scene=scene.later(done * seconds), loop=Loop(seconds, share))


def _played(frame: Frame, count: int) -> Iterator[Frame]:
    whole, times = frame.scene, [moment.seconds for moment in frame.scene.timeline]
    for seconds in np.linspace(min(times), max(times), count).tolist():
        scene = whole.at(seconds)
        frame = replace(frame, scene=scene, sunlit=frame.sunlit_under(scene))
        yield frame


def write_film(
    renderer: Renderer,
    frame: Frame,
    samples: int,
    path: Path,
    orbit_seconds: float | None,
    fps: float,
    replace_edited: bool = False,
) -> Job:
    count = frame_count(frame.scene, orbit_seconds, fps)
    if orbit_seconds is None:
        frames = _played(frame, count)
    else:
        cameras = enumerate(orbit(frame.scene.camera, frame.field, count))
        frames = (_in_orbit(frame, camera, index / count, count / fps) for index, camera in cameras)
    one_file = path.suffix.lower() == ".mp4"
    with Drafts(frame.files, None if one_file or replace_edited else _recogniser(numbered(path, 1, count))) as drafts:
        if one_file:
            progress = _draft_mp4(renderer, frames, frame.size, samples, path, fps, drafts)
        else:
            progress = _draft_numbered(renderer, frames, samples, path, count, drafts)
        with closing(progress):
            yield from (done / count for done in progress)
    remember_files(frame, film_files(path, count)[0])


def film_files(path: Path, count: int) -> list[Path]:
    """The files that a film of so many frames is written as."""
    return [path] if path.suffix.lower() == ".mp4" else [numbered(path, number + 1, count) for number in range(count)]


def edited_frames(path: Path, count: int) -> list[Path]:
    """The files in the way of numbered frames that are not as we wrote them."""
    files = film_files(path, count)
    return [] if path.suffix.lower() == ".mp4" else edited_among(files, _recogniser(files[0]))


def _checksums(first: Path) -> Checksums | None:
    return Checksums(first.with_name(_CHECKSUMS)) if first.suffix.lower() == ".npy" else None


def _recogniser(first: Path) -> Recogniser:
    return checksums.is_unedited if (checksums := _checksums(first)) else is_sealed


def _draft_mp4(
    renderer: Renderer,
    frames: Iterator[Frame],
    size: tuple[int, int],
    samples: int,
    path: Path,
    fps: float,
    drafts: Drafts,
) -> Job:
    try:
        import av
    except ImportError:
        raise FogviewerError(
            f"{path}: MP4 needs PyAV, which is fogviewer's `film` extra: pip install av. "
            "Or name a .png file to get numbered frames."
        ) from None
    width, height = size
    if width % 2 or height % 2:
        raise InputError(f"{path}: MP4 needs an even width and height, not {width}x{height}")
    pixels = np.empty((height, width, 3), np.uint8)
    try:
        with drafts.file(path) as file, av.open(file, "w", "mp4", options={"movflags": "+faststart"}) as container:
            options = {"crf": "17", "rc-lookahead": "10"}  # Fog is all gradients, which band at the usual quality.
            stream = container.add_stream("libx264", Fraction(fps).limit_denominator(1001), options)
            codec = stream.codec_context
            codec.width, codec.height, codec.pix_fmt = width, height, "yuv420p"
            codec.colorspace, codec.color_primaries, codec.color_trc = 1, 1, 13  # BT.709, with the sRGB curve

            def encode(picture: av.VideoFrame | None) -> None:
                container.mux(stream.encode(picture))

            for number, frame in enumerate(frames):
                yield from (number + done for done in drawn_in_tiles(renderer, frame, samples, pixels))
                picture = av.VideoFrame.from_ndarray(pixels, "rgb24").reformat(
                    format="yuv420p", dst_colorspace="ITU709"
                )
                yield from in_background(partial(encode, picture), number + 1)
            yield from in_background(partial(encode, None), number + 1)
    except av.FFmpegError as error:
        raise FogviewerError(f"{path}: cannot encode a film of {width}x{height}: {error.strerror}") from None


def numbered(path: Path, number: int, count: int) -> Path:
    """A frame's file. The number takes the place of the last %04d or ####, or else follows the name."""
    if not path.suffix or path.is_dir():
        path = path / "frame.png"
    if markers := list(re.finditer(r"%0?(\d)d|%d(?![a-z])|##+", path.stem)):  # not as in "take #2" or "100%done"
        marker = markers[-1]
        digits = int(marker[1] or marker[0].count("#"))
        return path.with_stem(f"{path.stem[: marker.start()]}{number:0{digits}d}{path.stem[marker.end() :]}")
    return path.with_stem(f"{path.stem}_{number:0{max(4, len(str(count)))}d}")


def _draft_numbered(
    renderer: Renderer, frames: Iterator[Frame], samples: int, path: Path, count: int, drafts: Drafts
) -> Job:
    files = film_files(path, count)
    if files[0].suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: a film's name must end in .mp4, or in .png, .jpg or .npy for numbered frames")
    if (beyond := numbered(path, count + 1, count)).exists():
        raise InputError(
            f"{beyond}: a longer film is there, whose end would spoil this one; remove it or use a new name"
        )
    checksums = _checksums(files[0])
    drafts.check(*files, *([checksums.path] if checksums else []))
    for number, (frame, file) in enumerate(zip(frames, files, strict=True)):
        with closing(draft_still(renderer, frame, samples, file, drafts, checksums)) as still:
            yield from (number + done for done in still)
    if checksums:
        checksums.draft(drafts)
