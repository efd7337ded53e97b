"""Dialogs for taking things out: pictures, films and engine exports."""

from functools import cache, lru_cache, partial
from pathlib import Path

from imgui_bundle import imgui

from fogviewer.app import actions
from fogviewer.app.stage import Comparison
from fogviewer.app.studio import Studio
from fogviewer.app.ui import fonts, theme, widgets
from fogviewer.app.ui.dialogs import PathDialog, buttons
from fogviewer.errors import FogviewerError
from fogviewer.export import REPORT, TARGETS, Export, Subject, export
from fogviewer.files import USER
from fogviewer.output import film, stills
from fogviewer.render.frame import REFINED_SAMPLES, Frame, Quirks
from fogviewer.render.offscreen import checked_size
from fogviewer.render.renderer import Renderer
from fogviewer.scene import Scene

_PICTURE_SIZES = {"Full HD": (1920, 1080), "4K": (3840, 2160), "A4 at 300 dpi": (3508, 2480), "A2 poster": (7016, 4961)}
_FILM_SIZES = {"360p": (640, 360), "720p": (1280, 720), "1080p": (1920, 1080), "4K": (3840, 2160)}


class _Render:
    """The options of a picture or a film, shown inside a PathDialog."""

    def __init__(self, studio: Studio, moving: bool) -> None:
        self.studio, self.moving = studio, moving
        self.size = (1280, 720) if moving else (1920, 1080)
        self.samples, self.seconds, self.fps = 4 if moving else REFINED_SAMPLES, 12, 30

    def draw(self) -> None:
        width, height = self.size
        width = _whole_number("Size", width, "x", "Width in pixels, up to 16,384")
        imgui.same_line()
        self.size = width, _whole_number("", height, "px", "Height in pixels, up to 16,384")
        imgui.set_cursor_pos_x(90)
        for label, size in (_FILM_SIZES if self.moving else _PICTURE_SIZES).items():
            if imgui.button(label):
                self.size = size
            imgui.same_line()
        imgui.new_line()
        self.samples = _whole_number("Samples", self.samples, "per pixel", "More gives smoother edges and shafts")
        if self.moving:
            self.seconds = _whole_number("Length", self.seconds, "s", "The time for one turn round the camera's target")
            self.fps = _whole_number("Rate", self.fps, "frames a second", "Up to 240")
        kinds = (
            "Name it .mp4, or .png for numbered frames."
            if self.moving
            else "A .png carries its scene; .jpg and .npy work too."
        )
        imgui.text_disabled(kinds)

    def start(self, path: Path) -> None:
        size = checked_size(self.size)

        def write(renderer: Renderer, frame: Frame) -> stills.Job:
            sized = Frame(frame.scene, frame.sunlit, size, frame.view)
            if self.moving:
                return film.write_film(renderer, sized, self.samples, path, self.seconds, self.fps)
            return stills.write_still(renderer, sized, self.samples, path)

        actions.start_output(self.studio, path, write)

    def replaces(self, path: Path) -> list[Path]:
        return film.film_files(path, film.frame_count(self.seconds, self.fps)) if self.moving else [path]


_options = cache(_Render)  # so that they are as they were last left


def _whole_number(label: str, value: int, unit: str, about: str) -> int:
    if label:
        imgui.align_text_to_frame_padding()
        imgui.text(label)
        imgui.same_line(90)
    imgui.set_next_item_width(70)
    _, value = imgui.input_int(f"{unit}##{label}", value, 0)
    widgets.tip(about)
    return value


def ask_to_render(studio: Studio, moving: bool) -> None:
    actions.check_not_writing(studio)
    options = _options(studio, moving)
    suffixes = (".mp4",) * moving + stills.SUFFIXES
    start = USER.user_pictures_path / "fogviewer" / f"{studio.document.source.name}{suffixes[0]}"
    title = "Save a looping film" if moving else "Save a picture"
    studio.dialogs.append(
        PathDialog(studio, title, start, suffixes, options.start, "Save", options.draw, options.replaces)
    )


class ExportDialog:
    title = "Export the fog"

    def __init__(self, studio: Studio) -> None:
        if not (frame := studio.stage.frame):
            raise FogviewerError("The land is not loaded yet.")
        self._studio, self._field, self._view = studio, frame.field, studio.stage.survey(frame)
        self._subject = Subject(widgets.printable(studio.document.source.name), studio.scene, frame.field)
        self._choose(studio.export_target)

    def _choose(self, target: str) -> None:
        self._studio.export_target, self._said = target, ""
        self._export: Export = export(self._studio.gpu, self._subject, target, self._view)

    def draw(self) -> bool:
        studio, screen = self._studio, imgui.get_io().display_size
        height = min(430, screen.y - 130)
        imgui.begin_child("targets", (110, height))
        for target, (title, _) in TARGETS.items():
            if imgui.selectable(title, target == studio.export_target, imgui.SelectableFlags_.no_auto_close_popups)[0]:
                self._choose(target)
        imgui.end_child()
        imgui.same_line()
        imgui.begin_child("text", (min(790, screen.x - 170), height))
        files, shown = self._export.files, REPORT
        if imgui.begin_tab_bar(studio.export_target):
            for name in (REPORT, *self._export.conversion.files):
                if imgui.begin_tab_item("Notes" if name == REPORT else name)[0]:
                    shown = name
                    imgui.push_font(fonts.monospace(), 15)
                    imgui.input_text_multiline("##text", files[name], (-1, -1), imgui.InputTextFlags_.read_only)
                    imgui.pop_font()
                    imgui.end_tab_item()
            imgui.end_tab_bar()
        imgui.end_child()
        mean, largest = self._export.mean_error, self._export.largest_error
        errors = f"Transmittance error in this view: mean {mean:.3f}, largest {largest:.3f}"
        widgets.wrapped(f"{errors}    {self._said}", theme.WARM if largest > 0.01 else theme.GOOD, 860)
        copied = next(iter(files)) if shown == REPORT and not self._export.conversion.editor_list else shown
        copy = "Copy notes" if copied == REPORT else f"Copy {copied}"
        chosen = buttons("Save to a folder", copy, "Compare", "Close")
        if chosen == copy:
            imgui.set_clipboard_text(files[copied])
            self._said = "Copied."
        elif chosen == "Compare":
            self._compare(studio.export_target)
        elif chosen == "Save to a folder":
            start = Path(f"{self._subject.name}-{studio.export_target}").absolute()
            replaces = partial(_inside, list(files))
            studio.dialogs.append(
                PathDialog(studio, "Export to a folder", start, (), self._save, "Save", replaces=replaces)
            )
        return chosen not in ("Compare", "Close")

    def _save(self, folder: Path) -> None:
        self._export.save(folder)
        self._studio.say(f"Exported to {folder}")
        self._studio.dialogs.remove(self)

    def _compare(self, target: str) -> None:
        title, convert = TARGETS[target]

        @lru_cache(1)
        def theirs(scene: Scene) -> tuple[Scene, Quirks]:
            conversion = convert(Subject("", scene, self._field))
            return conversion.scene, conversion.quirks

        self._studio.compare(
            Comparison(theirs, lambda _: (title, "fogviewer"), f"On the left, the fog as {title} will draw it.")
        )


def _inside(names: list[str], folder: Path) -> list[Path]:
    return [folder / name for name in names]
