"""The point lights and spots of KHR_lights_punctual."""

import math

import numpy as np

from fogviewer.models.gltf import nodes
from fogviewer.models.gltf.document import Document, Json, extension
from fogviewer.models.lights import MAX_LIGHTS, Light, brightest
from fogviewer.models.sources import Sources

PUNCTUAL = "KHR_lights_punctual"


def lights(document: Document, sources: Sources) -> tuple[Light, ...]:
    kinds, found = dict(enumerate(extension(document.json, PUNCTUAL).get("lights", []))), []
    for visit in nodes.walk(document, nodes.shown_roots(document) if kinds else []):
        if not (visit.visible and extension(visit.node, PUNCTUAL)):
            continue
        own = kinds.get(extension(visit.node, PUNCTUAL).get("light", -1), {})
        if own.get("type") == "directional":
            sources.left_out.append("its sun")
        elif light := _light(own, visit.matrix):
            found.append(light)
        else:
            sources.notes.append("A light in it is damaged, and is left out.")
    if len(found) > MAX_LIGHTS:
        sources.notes.append(f"It has {len(found):,} lights, and only the brightest {MAX_LIGHTS:,} are read.")
    return brightest(found, MAX_LIGHTS)


def _light(own: Json, matrix: np.ndarray) -> Light | None:
    try:
        spot = own.get("spot", {})
        inner, outer = float(spot.get("innerConeAngle", 0)), float(spot.get("outerConeAngle", math.pi / 4))
        candelas = float(own.get("intensity", 1)) * np.array(own.get("color", (1, 1, 1)), float).reshape(3)
        beam = {"point": (360, 0), "spot": (2 * math.degrees(outer), min(max(1 - inner / outer, 0), 1))}[own["type"]]
        reach = float(own.get("range") or math.inf)
    except (AttributeError, KeyError, TypeError, ValueError, ZeroDivisionError):
        return None
    direction = -matrix[:3, 2] / np.linalg.norm(matrix[:3, 2]) if matrix[:3, 2].any() else np.array([0.0, 0, -1])
    is_sound = (np.abs([*matrix[:3, 3], *direction, *candelas]) < 1e12).all() and beam[0] > 0 and reach > 0
    return (
        Light(matrix[:3, 3], direction, candelas.clip(0), min(max(beam[0], 1), 360), beam[1], reach)
        if is_sound
        else None
    )
