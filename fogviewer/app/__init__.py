"""The window. `desktop` talks to pyglet, `ui` draws with imgui, and the modules here hold the state between them."""

from pathlib import Path
from typing import Any

from fogviewer.analysis.framing import on_terrain
from fogviewer.app.document import Document, Source
from fogviewer.app.supply import LandSupply


def run(preset: Path, terrain: str | None, settings: dict[str, Any]) -> None:
    document, supply = Document(Source.of(preset)), LandSupply()
    scene = document.scene.changed(settings)
    if terrain:  # Before any window opens, so that a bad file is an error like any other on the command line.
        scene = on_terrain(scene, terrain, settings, supply.lands)
    document.replace(scene)
    try:
        supply.sunlit(scene)  # The land is built while the window opens.
        from fogviewer.app.desktop.window import show

        show(document, supply)
    finally:
        supply.close()
