"""Unreal's Exponential Height Fog: our integral, in two layers, in centimetres and powers of two."""

import math
import re
from dataclasses import replace
from typing import Any

from fogviewer.export import shaders
from fogviewer.export.conversion import Conversion, Setting, Space, Subject, rounded
from fogviewer.export.fitting import Holds
from fogviewer.export.library import filled
from fogviewer.render.air import Quirks
from fogviewer.scene.light import fog_struct, glow_strength

_DENSITY = 10 / math.log(2) ** 2  # the editor's FogDensity for 1 per metre
_FALLOFF = 10 / math.log(2)
_MAX_DENSITY, _MAX_FALLOFF = 10, 2  # the editor's caps
_MIN_DENSITY = 1e-6  # the least that the editor's six decimals can show
_CEILING = 655.36  # m; an eye higher than this above the lowest layer is fogged as if it were there
HOLDS = Holds(layers=2, densest=0.999 * _MAX_DENSITY / _DENSITY, steepest=_MAX_FALLOFF / _FALLOFF)


def convert(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    conversion.keep_integrated_grey_fog()
    conversion.keep_no_sea()
    _cap(conversion, "fog")
    _cap(conversion, "haze")
    fog = fog_struct(conversion.scene)
    first, second = fog["fog"], fog["haze"]
    layers, eye = [layer for layer in (first, second) if layer["density"]], subject.scene.camera.position[1]
    if layers and eye > (ceiling := min(layer["base_height"] for layer in layers) + _CEILING):
        # The same fog can be stated at any height, so state it near the eye if the density there can still be typed.
        height = math.ceil(eye - _CEILING + 50)
        thinning = [math.exp(-layer["falloff"] * max(height - layer["base_height"], 0)) for layer in layers]
        if all(
            layer["density"] * thin * _DENSITY > 10 * _MIN_DENSITY for layer, thin in zip(layers, thinning, strict=True)
        ):
            for layer, thin in zip(layers, thinning, strict=True):
                layer.update(density=layer["density"] * thin, base_height=float(max(layer["base_height"], height)))
            ceiling = min(layer["base_height"] for layer in layers) + _CEILING
            conversion.usage.append(
                f"The same fog is stated at {height:,} m, to stay exact for eyes up to {ceiling:,.0f} m."
            )
        else:
            conversion.lose(
                f"The camera's height: Unreal fogs an eye at {eye:,.0f} m as if it were at {ceiling:,.0f} m."
            )
    if any(layer["falloff"] for layer in layers):
        ceiling = min(layer["base_height"] for layer in layers) + _CEILING
        conversion.quirks = Quirks(eye_ceiling=ceiling)
        if eye <= ceiling:
            conversion.lose(f"Views from above {ceiling:,.0f} m: Unreal fogs any higher camera as if it were there.")
    conversion.quirks = conversion.quirks.model_copy(update={"glow_ignores_cap": True})
    if fog["max_opacity"] < 1 and glow_strength(conversion.scene.sun):
        conversion.lose("The maximum opacity does not limit the glow, which is brighter on fully fogged ground.")
    offset = second["base_height"] - first["base_height"] if second["density"] else 0.0
    settings: list[Setting] = [
        ("RelativeLocation.Z", "Transform > Location > Z", 100 * first["base_height"]),
        ("FogDensity", "Fog Density", _DENSITY * first["density"]),
        ("FogHeightFalloff", "Fog Height Falloff", _FALLOFF * first["falloff"]),
        ("SecondFogData.FogDensity", "Second Fog Data > Fog Density", _DENSITY * second["density"]),
        ("SecondFogData.FogHeightFalloff", "Second Fog Data > Fog Height Falloff", _FALLOFF * second["falloff"]),
        ("SecondFogData.FogHeightOffset", "Second Fog Data > Fog Height Offset", 100 * offset),
        ("FogInscatteringLuminance", "Fog Inscattering Color", fog["color"]),
        ("FogMaxOpacity", "Fog Max Opacity", fog["max_opacity"]),
        ("StartDistance", "Start Distance", 100 * fog["start_distance"]),
        ("DirectionalInscatteringExponent", "Directional Inscattering Exponent", fog["glow_exponent"]),
        ("DirectionalInscatteringStartDistance", "Directional Inscattering Start Distance", 0.0),
        ("DirectionalInscatteringLuminance", "Directional Inscattering Color", fog["glow_color"]),
    ]
    conversion.add_settings("fog.json", "Exponential Height Fog", settings)
    conversion.files["apply_fog.py"] = subject.title("#") + _script(
        {name: rounded(value) for name, _, value in settings}
    )
    sun = subject.scene.sun
    conversion.usage += [
        "Choose Tools > Execute Python Script and give it apply_fog.py, or enter the values above on an "
        "Exponential Height Fog actor. Z is up, lengths are centimetres and colours are linear.",
        "The glow needs a directional light with Atmosphere Sun Light on.",
        f"With X east and Y south, the sun has pitch {-sun.elevation:g}, yaw {(sun.azimuth + 90) % 360:g}.",
        "The colours suit an exposure of 1. Divide the directional colour by the sun light's luminance. Newer "
        "versions also divide the glow by 4 pi; multiply by 12.57 there.",
        "fog.ush is the viewer's own smooth fog with none of these losses, for a post-process material. Name it "
        "under a Custom node's Include File Paths, and call apply_fog(color, eye, point) or "
        "apply_fog_to_sky(color, eye, direction) with world positions in centimetres.",
    ]
    return conversion


def include(subject: Subject) -> dict[str, str]:
    return {
        "fog.ush": shaders.hlsl_source(replace(subject, space=Space("cm", ("east", "south", "up"))), for_graph=False)
    }


def _script(values: dict[str, Any]) -> str:
    def spelled(name: str, value: Any) -> tuple[str, str]:
        text = f"unreal.LinearColor({', '.join(map(str, value))}, 1.0)" if isinstance(value, list) else str(value)
        return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name.rpartition(".")[2]).lower(), text

    first = dict(spelled(name, value) for name, value in values.items() if "." not in name)
    second = ("=".join(spelled(name, value)) for name, value in values.items() if name.startswith("SecondFogData."))
    first["second_fog_data"] = f"unreal.ExponentialHeightFogData({', '.join(second)})"
    lines = (f'    fog.set_editor_property("{name}", {text})' for name, text in first.items())
    return filled("unreal/apply_fog.py.txt", height=values["RelativeLocation.Z"], properties="\n".join(lines))


def _cap(conversion: Conversion, name: str) -> None:
    layer = getattr(conversion.scene, name)
    for key, value, cap, scale in (
        ("density", layer.density, _MAX_DENSITY, _DENSITY),
        ("falloff", layer.falloff, _MAX_FALLOFF, conversion.scene.terrain.world_falloff(_FALLOFF)),
    ):
        if layer.density and value * scale > cap:
            what = f"The {name}'s {key} of {value:.4g} per metre is capped at {cap / scale:.4g}, the editor's {cap}."
            conversion.lose(what, {f"{name}.{key}": cap / scale})
