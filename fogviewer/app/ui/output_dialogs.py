"""The options of a picture or a film, and the preview of an export."""

import re
from dataclasses import replace
from functools import lru_cache, partial

from imgui_bundle import imgui

from fogviewer.app.commands import output
from fogviewer.app.state.app import AppState
from fogviewer.app.state.dialogs import ExportPreview
from fogviewer.app.state.outputs import RenderOptions
from fogviewer.app.ui import fonts, theme, widgets
from fogviewer.export import QUALITIES, REPORT, TARGETS, UNITS, UP_AXES, Export
from fogviewer.export.nearness import Nearness

_STAYS_OPEN = imgui.SelectableFlags_.no_auto_close_popups
_PICTURE_SIZES = {"Full HD": (1920, 1080), "4K": (3840, 2160), "A4 at 300 dpi": (3508, 2480), "A2 poster": (7016, 4961)}
_FILM_SIZES = {"360p": (640, 360), "720p": (1280, 720), "1080p": (1920, 1080), "4K": (3840, 2160)}


def render_options(options: RenderOptions, times: list[float]) -> None:
    has_moments = len(times) > 1
    if options.moving and has_moments:
        ways = ["Through the moments", "One orbit, as a loop"]
        if way := widgets.options(ways, ways[not options.plays], "What the film shows", 520):
            options.plays = way == ways[0]
        imgui.new_line()
    width = _whole_number("Size", options.size[0], "x", "Width in pixels, up to 16,384")
    imgui.same_line()
    options.size = width, _whole_number("", options.size[1], "px", "Height in pixels, up to 16,384")
    imgui.set_cursor_pos_x(90)
    for label, size in (_FILM_SIZES if options.moving else _PICTURE_SIZES).items():
        if imgui.button(label):
            options.size = size
        imgui.same_line()
    imgui.new_line()
    options.samples = _whole_number("Samples", options.samples, "per pixel", "More gives smoother edges and shafts")
    if options.moving:
        if options.plays and has_moments:
            imgui.text("Length")
            imgui.same_line(90)
            imgui.text(f"{max(times) - min(times):g} s, from the first moment to the last")
        else:
            options.seconds = _whole_number("Length", options.seconds, "s", "The time for one turn round the target")
        options.fps = _whole_number("Rate", options.fps, "frames a second", "Up to 240")
        imgui.text_disabled("Name it .mp4, or .png for numbered frames.")
    else:
        imgui.text_disabled("A .png carries its scene; .jpg and .npy work too.")


def _whole_number(label: str, value: int, unit: str, about: str) -> int:
    if label:
        imgui.align_text_to_frame_padding()
        imgui.text(label)
        imgui.same_line(90)
    imgui.set_next_item_width(70)
    _, value = imgui.input_int(f"{unit}##{label}", value, 0)
    widgets.tip(about)
    return value


def export(app: AppState, preview: ExportPreview) -> bool:
    """Says whether it stays open."""
    screen = imgui.get_io().display_size
    height = min(490, screen.y - 170)
    imgui.begin_child("targets", (130, height))
    for target, (title, *_) in TARGETS.items():
        if imgui.selectable(title, target == preview.target, _STAYS_OPEN)[0]:
            preview.choose(target)
            app.outputs.export_target = target
    _space(app, preview)
    _quality(app, preview)
    imgui.end_child()
    imgui.same_line()
    imgui.begin_child("text", (min(790, screen.x - 190), height))
    if not (made := preview.export):
        if preview.job and preview.job is app.outputs.current:
            imgui.text(preview.job.label)
            imgui.progress_bar(preview.job.done, (300, 0))
        imgui.end_child()
        imgui.new_line()
        return not widgets.buttons("Close")
    shown = _tabs(preview, made)
    imgui.end_child()
    if made.nearness:
        verdict, color = _verdict(made.nearness)
        widgets.wrapped(f"{verdict} {made.nearness}" + "    Copied." * preview.copied, color, 900)
    copied = next(iter(made.files)) if shown == REPORT and not made.conversion.editor_list else shown
    copy = "Copy notes" if copied == REPORT else f"Copy {copied}"
    save, _, compare, close = labels = "Save to a folder", copy, "Compare", "Close"
    chosen = widgets.buttons(*labels)
    if chosen == copy:
        imgui.set_clipboard_text(made.files[copied])
        preview.copied = True
    elif chosen == save:
        app.later(partial(output.ask_to_export, app, preview, made))
    elif chosen == compare:
        app.later(partial(output.compare_export, app, preview))
    return chosen not in (compare, close)


def _verdict(nearness: Nearness) -> tuple[str, str]:
    if nearness.looks_the_same:
        return "It looks the same.", theme.GOOD
    return ("It is near.", theme.WARM) if nearness.is_near else ("It looks different.", theme.BAD)


def _space(app: AppState, preview: ExportPreview) -> None:
    space = chosen = preview.subject.space
    for name in TARGETS[preview.target].spaces:
        imgui.separator_text({"unit": "Your unit", "up": "Up axis"}[name])
        if name == "unit":
            chosen = replace(
                space, unit=widgets.options(list(UNITS), space.unit, "Of positions in your project") or space.unit
            )
        elif axis := widgets.options(["Y", "Z"], "XYZ"[space.ways.index("up")], "The axis that is up in your project"):
            chosen = space.with_axes(*UP_AXES[axis.lower()])
        imgui.new_line()
    if chosen != space:
        preview.choose(preview.target, chosen)
        app.outputs.export_space = chosen


def _quality(app: AppState, preview: ExportPreview) -> None:
    if preview.export and preview.export.conversion.quirks.steps:
        imgui.separator_text("Quality")
        for name in QUALITIES:
            if imgui.selectable(name.title(), name == preview.subject.quality, _STAYS_OPEN)[0]:
                preview.choose(preview.target, quality=name)
                app.outputs.export_quality = name
            widgets.tip(
                "How finely the game marches the air. It can change this while it runs. A higher one hides things "
                "more truly and is sharper, which can take it further from fogviewer's soft picture."
            )


def _tabs(preview: ExportPreview, made: Export) -> str:
    """Gives the name of the file that is showing."""
    shown = REPORT
    if imgui.begin_tab_bar(preview.target, imgui.TabBarFlags_.fitting_policy_scroll):
        if imgui.begin_tab_item("Picture")[0]:
            _pictures(preview, made)
            imgui.end_tab_item()
        for name in (REPORT, *made.conversion.files):
            if imgui.begin_tab_item("Notes" if name == REPORT else name)[0]:
                shown = name
                imgui.push_font(fonts.monospace(), 15)
                imgui.input_text_multiline(
                    "##text", _readable(made.files[name]), (-1, -1), imgui.InputTextFlags_.read_only
                )
                imgui.pop_font()
                imgui.end_tab_item()
        imgui.end_tab_bar()
    return shown


def _pictures(preview: ExportPreview, made: Export) -> None:
    width = imgui.get_content_region_avail().x
    if both := preview.pictures:
        half = width / 2 - 3
        imgui.text("fogviewer")
        imgui.same_line(half + 6)
        imgui.text(f"As {made.title} should draw it")
        for side in (0, 1):
            imgui.image(
                imgui.ImTextureRef(both.glo),
                (half, 2 * half * both.height / both.width),
                (side / 2, 0),
                (side / 2 + 0.5, 1),
            )
            imgui.same_line(0, 6)
        imgui.new_line()
    imgui.begin_child("losses")
    if preview.cost:
        widgets.wrapped(preview.cost, width=width - 20)
    widgets.wrapped("Compare shows both at full size, while you move and edit.", theme.DIM, width - 20)
    for heading, losses in ("Lost from this look", made.conversion.losses), ("Lost in a game", made.conversion.limits):
        if losses:
            imgui.separator_text(heading)
        for loss in losses:
            widgets.wrapped(loss, theme.DIM, width - 20)
    imgui.end_child()


@lru_cache(1)
def _readable(text: str) -> str:
    """Less the textures that are written into it."""
    return re.sub(r"(?<=['\"])([\w+/]{24})[\w+/=]{500,}", r"\1...", text)
