"""What has been read from elevation files, and the size in metres that it is given."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from fogviewer.settings.parameters import Terrain
from fogviewer.settings.place import Anchor
from fogviewer.terrain.heightfield import Heightfield
from fogviewer.terrain.reading.source import Findings

if TYPE_CHECKING:
    from fogviewer.terrain.reading.georeference import Grid

_USUAL_SLOPE = 0.8  # nine tenths of mountain ground is gentler than this; unknown scales are chosen to match
_USUAL_CELL = 10.0  # m


@dataclass(frozen=True)
class Scale:
    """The size that a file is drawn at, and which of the terrain's keys were a guess."""

    width: float
    depth: float
    lowest: float
    highest: float
    assumed: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Elevation:
    # Of the whole file, in metres or, if those are not known, in its own values:
    rows: int
    columns: int
    least: float
    most: float
    missing: int
    extent: tuple[float, float] | None  # m along its rows and down its columns
    relative: bool  # Its values are not lengths.
    span: tuple[float, float]  # the values that terrain.lowest and terrain.highest are the heights of
    # Reduced, repaired and north up:
    values: np.ndarray
    cell: tuple[float, float]  # m, or the file's cells if it has no extent
    grid: "Grid | None"
    anchor: Anchor | None
    coast: bool
    findings: Findings
    fingerprints: tuple[str | None, ...] | None  # of the files when they were read

    def scale(self, terrain: Terrain) -> Scale:
        sample = self.values[:: max(1, len(self.values) // 128)]
        steps = np.abs(np.diff(sample)) / self.cell[0]
        steps = steps[steps > 0]
        rough = float(np.percentile(steps, 90)) * math.sqrt(2) if steps.size else 0.0  # values per unit of extent
        own_width, own_depth = self.extent or (self.columns, self.rows)
        bottom, top = self.span
        width = terrain.width or (own_width if self.extent else None)
        lowest = (0 if self.relative else bottom) if terrain.lowest is None else terrain.lowest
        highest = lowest + top - bottom if terrain.highest is None and not self.relative else terrain.highest
        assumed = tuple(key for key, value in (("width", width), ("highest", highest)) if value is None)
        if width is None:
            cell = _USUAL_CELL
            if highest is not None and rough:
                cell = min(max(rough * abs(highest - lowest) / (top - bottom) / _USUAL_SLOPE, 0.1), 1000)
            width = _rounded(cell * own_width)
        if highest is None:
            span = top - bottom or 1
            natural = _USUAL_SLOPE * width / own_width / rough * span if rough else math.inf
            highest = lowest + _rounded(min(natural, 0.25 * width * span / (self.most - self.least or span), 9000))
        return Scale(width, terrain.depth or width * own_depth / own_width, lowest, highest, assumed)

    def heightfield(self, terrain: Terrain) -> Heightfield:
        scale = self.scale(terrain)
        own_width, own_depth = self.extent or (self.columns, self.rows)
        cell = self.cell[0] * scale.width / own_width, self.cell[1] * scale.depth / own_depth
        return Heightfield(terrain.world_height(self._in_metres(self.values, scale)), cell, crags=terrain.crags)

    def describe(self, terrain: Terrain) -> dict[str, Any]:
        scale = self.scale(terrain)
        lowest, highest = sorted(self._in_metres(np.array([self.least, self.most]), scale).tolist())
        return {
            "columns": self.columns,
            "rows": self.rows,
            "width_m": round(scale.width, 3),
            "depth_m": round(scale.depth, 3),
            "lowest_m": round(lowest, 3),
            "highest_m": round(highest, 3),
            "nodata_cells": self.missing,
            "latitude": self.anchor and round(self.anchor.latitude, 5),
            "longitude": self.anchor and round(self.anchor.longitude, 5),
            "assumed": list(self.guesses(terrain)),
            "notes": self.remarks(terrain),
        }

    def guesses(self, terrain: Terrain) -> dict[str, str]:
        """A sentence for each, by the key that corrects it."""
        scale = self.scale(terrain)
        sizes = {
            "width": f"It gives no size; a width of {scale.width:,.0f} m is assumed.",
            "highest": f"It gives no heights; its top value is assumed to be {scale.highest:,.0f} m.",
        }
        return self.findings.guesses | {f"terrain.{key}": sizes[key] for key in scale.assumed}

    def remarks(self, terrain: Terrain) -> list[str]:
        return Findings(self.findings.notes, self.guesses(terrain)).sentences

    def _in_metres(self, values: np.ndarray, scale: Scale) -> np.ndarray:
        bottom, top = self.span
        gain = (scale.highest - scale.lowest) / (top - bottom) if top > bottom else 1.0
        return values * gain + (scale.lowest - bottom * gain)


def _rounded(value: float) -> float:
    return float(f"{value:.2g}")


def anchor_of(grid: "Grid") -> Anchor | None:
    """For a grid that is north up."""
    if (centre := grid.in_degrees(grid.columns / 2, grid.rows / 2)) is None:
        return None
    longitude, latitude = centre[:, 0].tolist()
    east, south = np.linalg.inv(grid.steps / grid.cell[:, None]).tolist()
    return Anchor(latitude, (longitude + 180) % 360 - 180, tuple(east), tuple(south))
