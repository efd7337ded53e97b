"""Unreal's Exponential Height Fog: our integral, in two layers, in centimetres and powers of two."""

import math
import re
from dataclasses import replace
from typing import Any

from fogviewer.export import shaders
from fogviewer.export.conversion import Conversion, Setting, Space, Subject, Tier, exposed_fog, rounded
from fogviewer.export.fitting import Holds
from fogviewer.export.library import filled
from fogviewer.scene.light import glow_strength

_DENSITY = 10 / math.log(2) ** 2  # the editor's FogDensity for 1 per metre
_FALLOFF = 10 / math.log(2)
_MAX_DENSITY, _MAX_FALLOFF = 10, 2  # the editor's caps
_MIN_DENSITY = 1e-6  # the least that the editor's six decimals can show
_LEAST_SUM = 2e-8  # Unreal draws no fog if its two densities come to less than half of this.
_THINNEST = 1e-30  # that float32 holds, with room for the shader's sums
_CEILING = 655.36  # m; an eye higher than this above the lowest layer is fogged as if it were there
HOLDS = Holds(layers=2, densest=0.999 * _MAX_DENSITY / _DENSITY, steepest=_MAX_FALLOFF / _FALLOFF)


def convert(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    conversion.keep_integrated_grey_fog()
    conversion.keep_no_sea()
    _cap(conversion, "fog")
    _cap(conversion, "haze")
    fog = exposed_fog(conversion.scene)
    first, second = fog["fog"], fog["haze"]
    _state_near_the_eye(conversion, first, second, subject.scene.camera.position[1])
    conversion.add_quirks(glow_ignores_cap=True)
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
        "The colours suit an exposure of 1. Divide the directional colour by the sun light's luminance.",
        "A Sky Atmosphere adds light of its own to the fog, so the script turns that off, with any cutoff, cubemap or "
        "volumetric fog that the actor had. If Support Sky Atmosphere Affecting Height Fog is on in the project's "
        "settings, the glow is also divided by 4 pi: multiply its colour by 12.57.",
        "fog.ush is the viewer's own smooth fog, with its ramp and none of Unreal's limits, for a post-process "
        "material. An include needs a mapped virtual path: put the file in Engine/Shaders/Private, or in a folder that "
        "your module gives to AddShaderSourceDirectoryMapping, and list it in a Custom node's Include File Paths, as "
        "in /Engine/Private/fog.ush. Call apply_fog(color, eye, point) or apply_fog_to_sky(color, eye, direction) "
        "with world positions in centimetres.",
    ]
    return conversion


def _state_near_the_eye(conversion: Conversion, first: dict[str, Any], second: dict[str, Any], eye: float) -> None:
    """The same fog can be stated at any height, and Unreal is exact only up to a ceiling over that."""
    layers = [layer for layer in (first, second) if layer["density"]]
    if not layers:
        return
    if eye > min(layer["base_height"] for layer in layers) + _CEILING:
        height = math.ceil(eye - _CEILING + 50)
        densities = [one["density"] * math.exp(-one["falloff"] * max(height - one["base_height"], 0)) for one in layers]
        is_drawn = _DENSITY * sum(densities) > _LEAST_SUM
        if min(densities) > _THINNEST and (is_drawn or len(layers) == 1):
            for layer, density in zip(layers, densities, strict=True):
                layer.update(density=density, base_height=float(max(layer["base_height"], height)))
            conversion.usage.append(f"The same fog is stated at {height:,} m, so that it is exact from this eye.")
            if _DENSITY * min(densities) < 100 * _MIN_DENSITY:
                conversion.usage.append("Its density there has more decimals than the editor shows, so use the script.")
            if not is_drawn:  # A layer that is too thin to see keeps the fog switched on.
                spare = second if first["density"] else first
                spare.update(density=_LEAST_SUM / _DENSITY, falloff=0.0, base_height=layers[0]["base_height"])
    ceiling = min(layer["base_height"] for layer in layers) + _CEILING
    conversion.add_quirks(eye_ceiling=ceiling)
    if eye > ceiling:
        conversion.limits.append(
            f"The camera's height: Unreal fogs an eye at {eye:,.0f} m as if it were at {ceiling:,.0f} m."
        )
    else:
        conversion.limits.append(
            f"Views from above {ceiling:,.0f} m: Unreal fogs any higher camera as if it were there."
        )


def include(subject: Subject) -> dict[str, str]:
    """A Custom node can declare no textures of its own, so this never marches."""
    subject = replace(subject, space=Space("cm", ("east", "south", "up"))).for_shaders()
    styled = replace(subject, tier=min(subject.tier, Tier.STYLED))
    return {"fog.ush": shaders.hlsl_source(styled, for_graph=False)}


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
