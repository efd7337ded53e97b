"""Every command, with its place in the menu bar and its key, and the help that lists them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from imgui_bundle import imgui

from fogviewer import support
from fogviewer.app import actions, reference
from fogviewer.app.stage import AGAINST_NO_FOG, AGAINST_OTHER_MODEL, Comparison
from fogviewer.app.studio import Studio
from fogviewer.app.ui import shortcuts, theme, widgets
from fogviewer.app.ui.dialogs import Question, buttons, enter_pressed
from fogviewer.app.ui.output_dialogs import ExportDialog, ask_to_render
from fogviewer.render.views import VIEWS
from fogviewer.terrain import reading


@dataclass(frozen=True)
class Command:
    label: str
    keys: str  # such as "Ctrl+S"; see shortcuts.py
    run: Callable[[], object]
    checked: bool = False
    enabled: bool = True


def commands(studio: Studio) -> dict[str, list[Command | None]]:
    """None is a separator."""
    document, stage = studio.document, studio.stage

    def toggle(label: str, keys: str, name: str) -> Command:
        return Command(label, keys, partial(setattr, studio, name, not getattr(studio, name)), getattr(studio, name))

    def tool(label: str, keys: str, name: str, enabled: bool = True) -> Command:
        active = studio.tool == name
        return Command(label, keys, partial(setattr, studio, "tool", None if active else name), active, enabled)

    def against(label: str, keys: str, comparison: Comparison) -> Command:
        active = stage.comparison is comparison
        return Command(label, keys, partial(studio.compare, None if active else comparison), active)

    def ask(title: str, suffixes: tuple[str, ...], use: Callable[..., None]) -> Callable[[], None]:
        return partial(actions.ask_for_file, studio, title, suffixes, use)

    views = [
        Command(label, str(number), partial(setattr, stage, "view", view), stage.view == view)
        for number, (view, label) in enumerate(VIEWS.items(), 1)
    ]
    has_reference = studio.reference is not None
    return {
        "File": [
            Command(
                "Open...",
                "Ctrl+O",
                ask("Open a preset, a picture or terrain", (".json", *reading.SUFFIXES), actions.open_file),
            ),
            Command("Save", "Ctrl+S", partial(actions.save, studio)),
            Command("Save as...", "Ctrl+Shift+S", partial(actions.save_as, studio)),
            None,
            Command("Screenshot", "F12", partial(actions.screenshot, studio)),
            Command("Save a picture...", "Ctrl+P", partial(ask_to_render, studio, False)),
            Command("Save a looping film...", "Ctrl+M", partial(ask_to_render, studio, True)),
            Command("Export to an engine...", "Ctrl+E", lambda: studio.dialogs.append(ExportDialog(studio))),
            None,
            Command("Quit", "Ctrl+Q", partial(actions.leave, studio)),
        ],
        "Edit": [
            Command("Undo", "Ctrl+Z", document.undo, enabled=bool(document.undos)),
            Command("Redo", "Ctrl+Shift+Z", document.redo, enabled=bool(document.redos)),
            None,
            Command("Fit the fog to the land", "", partial(actions.fit_fog_to_land, studio)),
        ],
        "View": [
            *views,
            None,
            Command("Reset the camera", "Home", lambda: document.move_camera(document.home)),
            toggle("Panel", "H", "show_panel"),
        ],
        "Point": [
            tool("Put the fog's base at a click", "B", "fog.base_height"),
            tool("Put the fog's top at a click", "T", "fog.height"),
            tool("Put the sun at a click", "U", "sun.azimuth"),
            tool("Pin how hidden a point is", "P", "pin"),
            Command("Remove all pins", "", lambda: document.edit(studio.scene, pins=()), enabled=bool(document.pins)),
            None,
            Command(
                "Open a reference picture...",
                "Ctrl+R",
                ask("Open a reference picture", reference.SUFFIXES, actions.open_reference),
            ),
        ],
        "Compare": [
            Command("Hold this look as A", "A", lambda: studio.compare(Comparison.held(studio.scene))),
            against("Fog against no fog", "N", AGAINST_NO_FOG),
            against("Integrated against surface", "M", AGAINST_OTHER_MODEL),
            None,
            Command(
                "Stop comparing", "X", partial(studio.compare, None), enabled=has_reference or bool(stage.comparison)
            ),
        ],
        "Inspect": [
            toggle("Probe under the pointer", "I", "probing"),
            toggle("Section along the probed ray", "S", "show_section"),
            toggle("Density against height", "D", "show_profile"),
        ],
        "Help": [
            Command("Controls", "F1", lambda: studio.dialogs.append(Help(studio))),
            Command("About", "", partial(_about, studio)),
        ],
    }


def _about(studio: Studio) -> None:
    text = support.versions(studio.gpu.driver)
    choices = {"Close": None, "Copy for a bug report": partial(imgui.set_clipboard_text, text)}
    studio.dialogs.append(Question(studio, "About", f"{text}\n\nFailures are logged in {support.log_path()}", choices))


def draw(studio: Studio) -> None:
    menus = commands(studio)
    if imgui.begin_main_menu_bar():
        imgui.push_style_var(imgui.StyleVar_.item_spacing, (14, 7))
        for title, items in menus.items():
            if imgui.begin_menu(title):
                for item in items:
                    if item is None:
                        imgui.separator()
                    elif imgui.menu_item(item.label, shortcuts.shown(item.keys), item.checked, item.enabled)[0]:
                        studio.later(item.run)
                imgui.end_menu()
        imgui.pop_style_var()
        imgui.end_main_menu_bar()
    if not studio.dialogs and imgui.is_key_pressed(imgui.Key.escape, False):
        _close_menus()
    if not studio.dialogs and not imgui.is_any_item_active():
        for item in (item for items in menus.values() for item in items if item and item.keys and item.enabled):
            if shortcuts.pressed(item.keys, repeat=item.label in ("Undo", "Redo")):
                studio.later(item.run)


def _close_menus() -> None:
    if imgui.is_popup_open("", imgui.PopupFlags_.any_popup):
        imgui.internal.close_popup_to_level(0, True)


_POINTER = {
    "Orbit": "Drag, or the arrow keys",
    "Pan": "Right drag, Shift+drag or Shift+arrows",
    "Zoom": "Wheel, or + and -",
    "Orbit round a point": "Double-click the land",
    "Fine adjustment": "Shift while dragging a slider",
    "Type a value": "Click it: 2,000 m and 2 km both work",
    "Open any file": "Drop it on the window",
    "Put a tool down": "Esc",
}


@dataclass(eq=False)
class Help:
    studio: Studio
    title: str = "Controls"

    def draw(self) -> bool:
        menus = commands(self.studio)

        def keyed(*titles: str) -> dict[str, str]:
            items = (item for title in titles for item in menus[title] if item and item.keys)
            return {item.label.rstrip("."): shortcuts.shown(item.keys) for item in items if not item.keys.isdigit()}

        first = _POINTER | keyed("View") | {"Views": f"1 to {len(VIEWS)}"} | keyed("Inspect")
        for column, tab in ((first, 200), (keyed("File", "Edit"), 145), (keyed("Point", "Compare"), 195)):
            imgui.begin_group()
            for label, keys in column.items():
                imgui.text(label)
                imgui.same_line(tab)
                imgui.text_colored(theme.color(theme.ACCENT), keys)
            imgui.end_group()
            imgui.same_line(0, 28)
        imgui.new_line()
        widgets.wrapped("Rest the pointer on any control to see what it does.", theme.DIM, 600)
        return not (
            buttons("Close")
            or enter_pressed()
            or (imgui.is_key_pressed(imgui.Key.f1, False) and not imgui.is_window_appearing())
        )
