"""Elevation files, as people have them, to heights in metres."""

from fogviewer.terrain.reading.elevation import SUFFIXES, Elevation, Progress, read_elevation

__all__ = ["SUFFIXES", "Elevation", "Progress", "read_elevation"]
