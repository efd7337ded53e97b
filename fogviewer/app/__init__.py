"""The window. `desktop` talks to pyglet, `ui` draws with imgui, `commands` act, and `state` is what they act on."""

from fogviewer import support
from fogviewer.analysis.request import Request
from fogviewer.app.state.document import Document, Source
from fogviewer.app.state.loader import TerrainLoader
from fogviewer.scene.scene import stored_key


def run(request: Request) -> None:
    support.log_crashes()
    document, loader = Document(Source.of(request.preset)), TerrainLoader()
    # Before any window opens, so that a bad file is an error like any other on the command line.
    scene = request.applied_to(document.scene, loader.lands)
    document.replace(scene)
    document.own |= {stored_key(key) for key in request.settings}
    try:
        loader.sunlit(scene)  # The land is built while the window opens.
        from fogviewer.app.desktop.window import show

        show(document, loader, offer_fit=request.keeps_fog)
    finally:
        loader.close()
