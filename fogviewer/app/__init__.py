"""The window. `desktop` talks to pyglet, `ui` draws with imgui, and the modules here hold the state between them."""

from fogviewer import support
from fogviewer.analysis.request import Request
from fogviewer.app.document import Document, Source
from fogviewer.app.supply import LandSupply
from fogviewer.scene.scene import stored_key


def run(request: Request) -> None:
    support.log_crashes()
    document, supply = Document(Source.of(request.preset)), LandSupply()
    # Before any window opens, so that a bad file is an error like any other on the command line.
    scene = request.applied_to(document.scene, supply.lands)
    document.replace(scene)
    document.own |= {stored_key(key) for key in request.settings}
    try:
        supply.sunlit(scene)  # The land is built while the window opens.
        from fogviewer.app.desktop.window import show

        show(document, supply, offer_fit=request.keeps_fog)
    finally:
        supply.close()
