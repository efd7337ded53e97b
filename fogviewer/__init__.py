"""Design distance and height fog on terrain. docs/python.md describes these names."""

from fogviewer.analysis.solver import fit_fog
from fogviewer.errors import FogviewerError, InputError
from fogviewer.render.offscreen import OffscreenRenderer
from fogviewer.scene import Scene

__all__ = ["FogviewerError", "InputError", "OffscreenRenderer", "Scene", "fit_fog"]
