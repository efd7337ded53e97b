"""Every command, with its place in the menu bar and its key."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fogviewer import formats, models, support
from fogviewer.app.commands import files, land, output, style
from fogviewer.app.state import lamps, ramp, reference, tools
from fogviewer.app.state.app import AppState
from fogviewer.app.state.dialogs import ControlsHelp, Question
from fogviewer.app.state.viewport import AGAINST_NO_FOG, AGAINST_OTHER_LIGHTING, AGAINST_OTHER_MODEL, Comparison
from fogviewer.render.views import VIEWS
from fogviewer.sky.reading import SUFFIXES as SKY_SUFFIXES


@dataclass(frozen=True)
class Command:
    label: str
    keys: str  # as on Linux, such as "Ctrl+S"; see ui/shortcuts.py
    run: Callable[[AppState], object]
    checked: Callable[[AppState], object] = lambda _: False
    enabled: Callable[[AppState], object] = lambda _: True
    repeats: bool = False  # while its keys are held


def _toggle(label: str, keys: str, part: Callable[[AppState], object], name: str) -> Command:
    def checked(app: AppState) -> bool:
        return getattr(part(app), name)

    return Command(label, keys, lambda app: setattr(part(app), name, not checked(app)), checked)


def _tool(label: str, keys: str, tool: tools.Tool) -> Command:
    return Command(label, keys, lambda app: app.hand.toggle(tool), lambda app: app.hand.tool is tool)


def _against(label: str, keys: str, comparison: Comparison) -> Command:
    def checked(app: AppState) -> bool:
        return app.viewport.divider.comparison is comparison

    return Command(label, keys, lambda app: app.compare(None if checked(app) else comparison), checked)


def _view(keys: str, view: str) -> Command:
    return Command(
        VIEWS[view], keys, lambda app: setattr(app.viewport, "view", view), lambda app: app.viewport.view == view
    )


def _asking(title: str, suffixes: tuple[str, ...], use: Callable[[AppState, Path], None]) -> Callable[[AppState], None]:
    return partial(files.ask_for_file, title=title, suffixes=suffixes, use=use)


def _about(app: AppState) -> None:
    versions = support.versions(app.viewport.gpu.driver)
    text = f"{versions}\n\nFailures are logged in {support.log_path()}"
    app.dialogs.open(Question("About", text, {"Close": None}, copyable=versions))


def _remove_chosen(app: AppState) -> None:
    if app.hand.chosen.startswith("fog.ramp."):
        app.hand.chosen = ramp.remove_stop(app.editor, app.hand.chosen)
    else:
        app.editor.set({app.hand.chosen: None})
        app.hand.chosen = ""


def _copy_chosen(app: AppState) -> None:
    app.hand.chosen = lamps.copy(app.editor, app.hand.chosen) or app.hand.chosen


def _toggle_torch(app: AppState) -> None:
    app.torch.toggle()
    app.hand.chosen = "" if app.hand.chosen.startswith("lamps") else app.hand.chosen  # Its number may have changed.


FIT_FOG = Command("Fit the fog to the land", "", lambda app: app.editor.fitting.fit_fog_to_land(app.viewport.frame))
COMPARE_LIGHTING = _against("Picked against lit", "L", AGAINST_OTHER_LIGHTING)
MAKE_PICKED = Command("Make the nearest picked look", "", output.make_picked, enabled=lambda app: app.scene.fog.lit)
STAND = _tool("Stand on the land at a click", "G", tools.STAND)
RETURN_ABOVE = Command(
    "Orbit from above",
    "O",
    lambda app: app.editor.walker.return_above(),
    enabled=lambda app: app.editor.walker.first_person,
)
FIGURES = Command("Figures for scale", "F", AppState.toggle_figures, lambda app: app.viewport.figures)
PLAY = Command("Let the wind blow", "Space", AppState.toggle_playing, lambda app: app.playing)
REMOVE_CHOSEN = Command("Remove what is chosen", "Delete", _remove_chosen, enabled=lambda app: app.hand.chosen)
COPY_CHOSEN = Command("Copy what is chosen", "Ctrl+D", _copy_chosen, enabled=lambda app: app.hand.has_handles)
TORCH = Command("Carry a torch", "Z", _toggle_torch, lambda app: app.torch.is_on)
NIGHT = Command("Make it a moonless night", "", lambda app: lamps.make_night(app.editor))
VIEW_COMMANDS = [_view(str(number), view) for number, view in enumerate(VIEWS, 1)]
_OPENED = (".json", *formats.ELEVATION, *models.SUFFIXES, ".hdr")
OPEN = Command("Open...", "Ctrl+O", _asking("Open a preset, a picture, terrain or a model", _OPENED, files.open_file))
GALLERY = Command("Presets and recent files...", "Ctrl+G", files.show_gallery)
FILM = Command("Save a film...", "Ctrl+M", lambda app: output.ask_to_render(app, app.outputs.film_options))
KEEP_MOMENT = Command("Keep this view as a moment", "R", lambda app: app.moments.keep())
COMPARE_CLEAR = _against("Fog against no fog", "N", AGAINST_NO_FOG)
REFERENCE = Command(
    "Open a reference picture...",
    "Ctrl+R",
    _asking("Open a reference picture", reference.SUFFIXES, land.open_reference),
)
SKY = Command("Open a picture for the sky...", "", _asking("Open a picture for the sky", SKY_SUFFIXES, style.open_sky))

# None is a separator.
FILE: list[Command | None] = [
    GALLERY,
    OPEN,
    SKY,
    Command("Save", "Ctrl+S", files.save),
    Command("Save as...", "Ctrl+Shift+S", files.save_as),
    None,
    Command("Screenshot", "F12", output.screenshot),
    Command("Save a picture...", "Ctrl+P", lambda app: output.ask_to_render(app, app.outputs.picture_options)),
    FILM,
    Command("Export to an engine...", "Ctrl+E", output.preview_export),
    None,
    Command("Quit", "Ctrl+Q", files.leave),
]
EDIT: list[Command | None] = [
    Command("Undo", "Ctrl+Z", lambda app: app.document.undo(), enabled=lambda app: app.document.undos, repeats=True),
    Command(
        "Redo", "Ctrl+Shift+Z", lambda app: app.document.redo(), enabled=lambda app: app.document.redos, repeats=True
    ),
    None,
    FIT_FOG,
    MAKE_PICKED,
    NIGHT,
    None,
    COPY_CHOSEN,
    REMOVE_CHOSEN,
]
VIEW: list[Command | None] = [
    STAND,
    RETURN_ABOVE,
    FIGURES,
    TORCH,
    None,
    PLAY,
    KEEP_MOMENT,
    Command(
        "Play the moments", "Shift+Space", lambda app: app.moments.toggle_playing(), lambda app: app.moments.playing
    ),
    None,
    Command("The whole map, north up", "Shift+M", lambda app: app.editor.walker.show_map()),
    Command("Reset the camera", "Home", lambda app: app.document.go_home()),
    _toggle("Panel", "H", lambda app: app.panel, "shown"),
]
POINT: list[Command | None] = [
    _tool("Put the fog's base at a click", "B", tools.BASE),
    _tool("Put the fog's top at a click", "T", tools.TOP),
    _tool("Put the sun at a click", "U", tools.SUN),
    _tool("Add a bank of fog at a click", "V", tools.BANK),
    _tool("Add a clearing at a click", "C", tools.CLEARING),
    *(_tool(f"Add a {kind.lower()} at a click", "", tool) for kind, tool in tools.LAMPS.items()),
    _tool("Add a stop to the colour ramp at a click", "", tools.STOP),
    _tool("Pin how hidden a point is", "P", tools.PIN),
    Command("Remove all pins", "", lambda app: app.editor.pins.remove(), enabled=lambda app: app.document.pins),
]
COMPARE: list[Command | None] = [
    Command("Keep this look as A", "K", lambda app: app.compare(Comparison.held(app.scene))),
    REFERENCE,
    COMPARE_CLEAR,
    _against("Integrated against surface", "M", AGAINST_OTHER_MODEL),
    COMPARE_LIGHTING,
    None,
    Command(
        "Stop comparing",
        "X",
        AppState.stop_comparing,
        enabled=lambda app: app.viewport.divider.reference or app.viewport.divider.comparison,
    ),
]
INSPECT: list[Command | None] = [
    _toggle("Probe under the pointer", "I", lambda app: app.inspector, "probe_shown"),
    _toggle("Section along the probed ray", "J", lambda app: app.inspector, "section_shown"),
    _toggle("Density against height", "Y", lambda app: app.inspector, "profile_shown"),
    None,
    *VIEW_COMMANDS,
]
HELP: list[Command | None] = [
    Command("Controls", "F1", lambda app: app.dialogs.open(ControlsHelp("Controls"))),
    Command("About", "", _about),
]
MENUS = {"File": FILE, "Edit": EDIT, "View": VIEW, "Point": POINT, "Compare": COMPARE, "Inspect": INSPECT, "Help": HELP}
