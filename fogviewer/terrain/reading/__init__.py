"""Elevation files, as people have them, to heights in metres."""

from fogviewer.terrain.reading.elevation import Elevation
from fogviewer.terrain.reading.reader import read_anchor, read_elevation
from fogviewer.terrain.reading.source import Progress

__all__ = ["Elevation", "Progress", "read_anchor", "read_elevation"]
