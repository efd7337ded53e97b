"""The views of a scene, and the scales that make the numeric ones readable."""

import math
from dataclasses import dataclass
from functools import cache

import numpy as np

from fogviewer.render.frame import Frame
from fogviewer.render.uniforms import Uniforms
from fogviewer.terrain.heightfield import Heightfield

VIEWS = {
    "color": "Picture",
    "clear": "No fog",
    "transmittance": "Transmittance",
    "optical_depth": "Optical depth",
    "distance": "Distance",
    "position": "Position",
    "albedo": "G-buffer albedo",
    "normal": "G-buffer normal",
}
LIT_VIEWS = ("color", "clear")


@dataclass(frozen=True)
class Scale:
    title: str
    low: float
    high: float
    log: bool
    unit: str = ""

    def ticks(self) -> list[tuple[float, str]]:
        """Places along the legend, from 0 to 1, with their labels."""
        count = round(math.log10(self.high / self.low)) + 1 if self.log else 5
        values = (np.geomspace if self.log else np.linspace)(self.low, self.high, count)
        return [(at / (count - 1), f"{value:,.8g}{self.unit}") for at, value in enumerate(values)]


def scale_of(view: str, field: Heightfield) -> Scale | None:
    far = 10 ** math.ceil(math.log10(max(field.extent) * 2))
    return {
        "transmittance": Scale("Transmittance: share of light that arrives", 0, 1, False),
        "optical_depth": Scale("Optical depth: 3 leaves 5% of the light", 0.01, 100, True),
        "distance": Scale("Distance from the eye", far / 1000, far, True, " m"),
    }.get(view)


def uniforms(frame: Frame) -> Uniforms:
    """Of shaders/passes/display.glsl and views.glsl."""
    render = frame.scene.render
    switches = {
        "VIEW": f"VIEW_{frame.view.upper()}",
        "FILMIC": render.tone_map == "filmic",
        "HAS_LAMPS": bool(frame.lamps),
    }
    return {**switches, "exposure": 2**render.exposure}


def legend_uniforms(frame: Frame) -> Uniforms:
    """What develop.frag needs to make a view's numbers readable."""
    field, scale = frame.field, scale_of(frame.view, frame.field)
    width, depth = field.extent
    ends = scale and tuple(math.log(end) if scale.log else end for end in (scale.low, scale.high))
    lowest, extent = (-width / 2, field.lowest, -depth / 2), (width, field.highest - field.lowest or 1, depth)
    return {"scale": ends, "lowest": lowest, "extent": extent}


@cache
def palette() -> np.ndarray:
    """256 sRGB colours from indigo through teal to pale yellow, with evenly rising Oklab lightness."""
    along = np.linspace(0, 1, 256)
    hue = np.radians(300 - 200 * along)
    chroma = 0.085 + 0.4 * (along - 0.4) ** 2 * (1.15 - along * along * 0.7)  # least in the blues, to stay within sRGB
    lab = np.stack([0.24 + 0.7 * along, chroma * np.cos(hue), chroma * np.sin(hue)], axis=1)
    cones = (lab @ [[1, 1, 1], [0.39634, -0.10556, -0.08948], [0.21580, -0.06385, -1.29149]]) ** 3
    linear = cones @ [[4.07674, -1.26844, -0.00420], [-3.30771, 2.60976, -0.70342], [0.23097, -0.34132, 1.70761]]
    return np.round(255 * np.clip(linear, 0, 1) ** (1 / 2.2)).astype(np.uint8)
