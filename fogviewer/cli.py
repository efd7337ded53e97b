"""Arguments in, exit code out."""

import argparse
import io
import json
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from fogviewer import support
from fogviewer.analysis import framing, mapping, staging
from fogviewer.analysis.request import Request
from fogviewer.errors import FogviewerError, InputError
from fogviewer.files import expanded
from fogviewer.render.frame import Frame
from fogviewer.render.gpu import Gpu
from fogviewer.render.offscreen import OffscreenRenderer
from fogviewer.render.sampling import REFINED_SAMPLES
from fogviewer.render.views import VIEWS
from fogviewer.saving import clear_abandoned_drafts
from fogviewer.scene import Scene, storage
from fogviewer.settings.camera import Size
from fogviewer.terrain import survey
from fogviewer.terrain.reading import Progress

_SLOW_READ = 2.0  # s before reading shows its progress
_OVERVIEW = """\
other commands (each has its own --help):
  fogviewer render    write a picture, an array or a film, with no window
  fogviewer export    write the fog for a game engine or a shader language
  fogviewer presets   list the built-in and saved presets
  fogviewer info      describe an elevation file, as JSON
  fogviewer about     print the system, driver and library versions, for a bug report

examples:
  fogviewer sea-of-fog --set fog.base_height=700
  fogviewer render --terrain alps.tif --set fog.color=#ffffff -o alps.png"""


def main(argv: list[str] | None = None) -> int:
    words = sys.argv[1:] if argv is None else argv
    commands = {"render": _render, "export": _export, "presets": _presets, "info": _info, "about": _about}
    if isinstance(sys.stdout, io.TextIOWrapper):  # A pipe's encoding may lack a letter of a file's name.
        sys.stdout.reconfigure(errors="backslashreplace")
    for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):  # so that drafts are cleared away
        if signal.getsignal(number) == signal.SIG_DFL:  # not under nohup
            signal.signal(number, signal.default_int_handler)
    try:
        clear_abandoned_drafts()
        if words and words[0] in commands:
            commands[words[0]](words[1:])
        else:
            _window(words)
    except FogviewerError as error:
        print(f"fogviewer: {error}", file=sys.stderr)
        return 1
    except MemoryError:
        print("fogviewer: out of memory; try a smaller --size", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("fogviewer: cancelled", file=sys.stderr)
        return 130
    except BrokenPipeError:  # as under `| head`
        return 1
    except Exception as error:
        print(f"fogviewer: something unforeseen went wrong: {support.record(error)}", file=sys.stderr)
        return 70
    return 0


def _parser(command: str, description: str, *, preset: bool = True, **options: Any) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"fogviewer {command}".strip(), description=description, **options)
    if preset:
        about = "a .json file, a .png saved by fogviewer, or a preset's name (default: %(default)s)"
        parser.add_argument("preset", nargs="?", default=storage.START_UP, metavar="PRESET", help=about)
        about = "an elevation file, folder or archive, to which the camera and a built-in preset's fog are fitted; "
        parser.add_argument(
            "--terrain", action="append", default=[], metavar="FILE", help=about + "repeat it for tiles"
        )
        parser.add_argument("--image", metavar="FILE", help="a picture to drape on the land")
        about = "add a glTF, GLB, OBJ or zip file, and frame it; a built-in preset's land is then hidden (repeatable)"
        parser.add_argument("--model", action="append", default=[], metavar="FILE", help=about)
        parser.add_argument("--fit", action="store_true", help="fit the fog to the land, in a preset of your own too")
    about = "change one key; the value is JSON or a bare word (repeatable)"
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=about)
    return parser


def _settings(pairs: list[str]) -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for pair in pairs:
        key, equals, text = (part.strip() for part in pair.partition("="))
        if not equals:
            raise InputError(f"--set {pair}: write KEY=VALUE, such as fog.density=0.01")
        settings.pop(key, None)  # The last word wins, also between a key and its derived form.
        try:
            settings[key] = json.loads(text if '"' in text else re.sub(r"(?<![\d.])\.(?=\d)", "0.", text))
        except (ValueError, RecursionError):
            settings[key] = text
    return settings


def _size(text: str) -> Size:
    if not (found := re.fullmatch(r"(\d{1,9})\s*[xX\u00d7]\s*(\d{1,9})", text.strip())):
        raise argparse.ArgumentTypeError(f"write WIDTHxHEIGHT, such as 1920x1080, not {text!r}")
    return int(found[1]), int(found[2])


def _request(options: argparse.Namespace) -> Request:
    settings = _settings(options.set) | ({"terrain.image": options.image} if options.image else {})
    return Request(storage.locate(options.preset), tuple(options.terrain), settings, options.fit, tuple(options.model))


@contextmanager
def _progress_bar(delay: float = 0.3) -> Iterator[Progress]:
    from tqdm import tqdm

    layout = "{percentage:3.0f}%|{bar}| {elapsed}, {remaining} left"
    with tqdm(total=1000, bar_format=layout, delay=delay, mininterval=0.5, leave=False) as bar:
        yield lambda done: bar.update(int(1000 * done) - bar.n)


def _frame(options: argparse.Namespace, offscreen: OffscreenRenderer, view: str = "color") -> Frame:
    request = _request(options)
    with _progress_bar(_SLOW_READ) as progress:
        scene = request.applied_to(Scene.load(request.preset), offscreen.lands, progress)
    scene = scene if getattr(options, "at", None) is None else request.at(scene, options.at)
    with _progress_bar(_SLOW_READ) as progress:
        sunlit = offscreen.lands.sunlit(scene, progress)
    if getattr(options, "map", False):
        fov = scene.camera.fov if "camera.fov" in request.settings else mapping.MAP_FOV
        scene = scene.with_camera(mapping.map_view(sunlit.land.field, offscreen.size[0] / offscreen.size[1], fov))
    elif request.terrain and (factor := mapping.offered_exaggeration(scene.terrain, sunlit.land.field)):
        advice = f"it is wide and low; --set terrain.exaggeration={factor} would show its shape."
        print(f"{scene.terrain.name}: {advice}", file=sys.stderr)
    frame = Frame(scene, sunlit, offscreen.size, view)
    for remark in sunlit.land.elevation.remarks(scene.terrain) if sunlit.land.elevation else ():
        print(f"{scene.terrain.name}: {remark}", file=sys.stderr)
    for remark in frame.drape.findings.sentences if frame.drape else ():
        print(f"{Path(scene.terrain.image or '').name}: {remark}", file=sys.stderr)
    if request.keeps_fog:
        print(f"{request.preset.name}: its fog is kept as saved; add --fit to fit it to this land.", file=sys.stderr)
    for model in frame.models:
        for remark in staging.remarks(model) + staging.omissions(model.mesh):
            print(f"{Path(model.model.file).name}: {remark}", file=sys.stderr)
    if getattr(options, "play", False):
        _warn_of_playing(request, frame)
    elif frame.buried_eye and getattr(options, "orbit", None) is None:  # An orbit rises over the ground by itself.
        print(f"fogviewer: warning: {frame.buried_eye}", file=sys.stderr)
    return frame


def _warn_of_playing(request: Request, frame: Frame) -> None:
    scene, warnings = frame.scene, []
    for key, (stored, *_) in request.overridden(scene).items():
        advice = "" if key == "time" else f"; change a moment with --set timeline.0.set.{stored}=VALUE"
        warnings.append(f"--set {key}: the timeline overrides it{advice}")
    for seconds in sorted(moment.seconds for moment in scene.timeline):  # A flight clears the ground between them.
        if buried := replace(frame, scene=scene.at(seconds)).buried_eye:
            warnings.append(f"at {seconds:g} s, {buried}")
    for warning in warnings:
        print(f"fogviewer: warning: {warning}", file=sys.stderr)


def _window(words: list[str]) -> None:
    about = "Design distance and height fog on terrain. With no command, this opens the window."
    parser = _parser("", about, epilog=_OVERVIEW, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--version", action="version", version=f"fogviewer {version('fogviewer')}")
    options = parser.parse_args(words)
    from fogviewer.app import run

    run(_request(options))


def _render(words: list[str]) -> None:
    parser = _parser("render", "Write a picture, an array or a film. It needs no display.")
    about = ".png, .jpg or .npy; for a film, .mp4 or a name for numbered frames"
    parser.add_argument("-o", "--output", required=True, type=expanded, metavar="FILE", help=about)
    parser.add_argument("--size", type=_size, default="1920x1080", metavar="WxH", help="default: %(default)s")
    parser.add_argument("--view", choices=VIEWS, default="color", metavar="VIEW", help=", ".join(VIEWS))
    about = f"samples for each pixel (default: {REFINED_SAMPLES}, or 1 for .npy so that the views agree exactly)"
    parser.add_argument("--samples", type=int, metavar="N", help=about)
    parser.add_argument("--map", action="store_true", help="show all of the land from straight above, north up")
    motion = parser.add_mutually_exclusive_group()
    motion.add_argument("--play", action="store_true", help="film the timeline, from its first moment to its last")
    motion.add_argument("--at", type=float, metavar="SECONDS", help="draw the timeline at this time")
    motion.add_argument("--orbit", type=float, metavar="SECONDS", help="film one loop round the camera's target")
    parser.add_argument("--fps", type=float, default=30, metavar="N", help="frames a second (default: 30)")
    about = "replace numbered frames that were retouched, or that fogviewer did not write"
    parser.add_argument("--replace", action="store_true", help=about)
    options = parser.parse_args(words)
    from fogviewer.output import film, stills

    path, samples = options.output, options.samples
    if samples is None:
        samples = 1 if path.suffix.lower() == ".npy" else REFINED_SAMPLES
    is_film = options.play or options.orbit is not None
    if is_film and options.map:
        raise InputError("--map: is for a still picture; a film moves its own camera")
    if not is_film:
        stills.check_suffix(path)
    with OffscreenRenderer(options.size) as offscreen, offscreen.current() as renderer:
        frame = _frame(options, offscreen, options.view)
        if not is_film:
            job = stills.write_still(renderer, frame, samples, path)
        else:
            job = film.write_film(renderer, frame, samples, path, options.orbit, options.fps, options.replace)
        with closing(job), _progress_bar() as progress:
            for done in job:
                progress(done)
    print(path)


def _export(words: list[str]) -> None:
    from fogviewer.analysis.diagnosis import view_rays
    from fogviewer.export import QUALITIES, TARGETS, UNITS, UP_AXES, Space, Subject, export

    parser = _parser("export", "Write the fog for an engine or a shader language, and say what that loses.")
    parser.add_argument("--to", required=True, choices=TARGETS, metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("-o", "--output", required=True, type=expanded, metavar="FOLDER", help="made if it is missing")
    parser.add_argument("--unit", choices=UNITS, help="of your project's positions, for a shader target (default: m)")
    parser.add_argument("--up", choices=UP_AXES, help="its up axis, for glsl, hlsl, wgsl and threejs (default: y)")
    about = "of the march through form, lamps and shafts, for a shader target (default: medium)"
    parser.add_argument("--quality", choices=QUALITIES, default="medium", help=about)
    about = "replace files that were edited, or that fogviewer did not write"
    parser.add_argument("--replace", action="store_true", help=about)
    options = parser.parse_args(words)
    for name in {"unit", "up"} - set(TARGETS[options.to].spaces):
        if getattr(options, name):
            raise InputError(f"--{name}: {TARGETS[options.to].title} has its own, which the export already uses")
    space = Space(options.unit or "m", UP_AXES[options.up or "y"])
    with OffscreenRenderer() as offscreen, offscreen.current() as renderer:
        frame = _frame(options, offscreen)
        subject = Subject.of(storage.locate(options.preset).stem, renderer, frame, space, options.quality)
        result = export(renderer.gpu, subject, options.to, view_rays(renderer, frame))
        result.save(options.output, options.replace)
        cost = result.cost()
    print(*filter(None, [result.report, cost, f"Wrote {', '.join(result.names)} to {options.output}"]), sep="\n")


def _presets(words: list[str]) -> None:
    about = f"List the presets that can be given by name. Yours are in {storage.user_folder()}"
    argparse.ArgumentParser("fogviewer presets", description=about).parse_args(words)
    for name in storage.built_in_presets():
        print(f"{name:24} built in")
    for name, path in storage.saved_presets().items():
        print(f"{name:24} {path}")


def _about(words: list[str]) -> None:
    about = "Print the system, driver and library versions, for a bug report."
    argparse.ArgumentParser("fogviewer about", description=about).parse_args(words)
    try:
        driver = Gpu.headless().driver
    except FogviewerError as error:
        driver = str(error)
    print(support.versions(driver))
    print(f"The log of failures is {support.log_path()}", file=sys.stderr)


def _info(words: list[str]) -> None:
    parser = _parser("info", "Describe an elevation file, as JSON.", preset=False)
    parser.add_argument("files", nargs="*", metavar="FILE", help="a file, a folder, an archive, or several tiles")
    parser.add_argument("--terrain", action="append", default=[], metavar="FILE", help="the same")
    options = parser.parse_intermixed_args(words)
    terrain = framing.terrain_for(Scene(), options.files + options.terrain or None, _settings(options.set))
    if not terrain.file:
        parser.error("name an elevation file")
    with _progress_bar(_SLOW_READ) as progress:
        elevation = survey.elevation_of(terrain, progress)
    print(json.dumps(elevation.describe(terrain), indent=2))
