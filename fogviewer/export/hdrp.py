"""Unity HDRP's Fog volume override: our integral in one layer, always constant below its base."""

import math

from fogviewer.export.conversion import Conversion, Setting, Subject, exposed_fog, rounded
from fogviewer.export.fitting import Holds
from fogviewer.export.library import filled, literal
from fogviewer.scene.light import glow_strength
from fogviewer.scene.scene import limits

_NO_TOP = 1e9  # m to the maximum height, for fog that does not thin
HOLDS = Holds(layers=1, sea=True, glow=False, densest=1.0)


def convert(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    conversion.keep_integrated_grey_fog()
    conversion.keep_one_layer()
    if glow_strength(conversion.scene.sun):
        conversion.lose(
            "The sun's glow: the one colour is the mean of the fog's over the current view.", {"sun.glow_strength": 0}
        )
    for key, neutral, what in (
        ("fog.start_distance", 0, "The start distance: the fog starts at the eye."),
        ("fog.max_opacity", 1, "The maximum opacity: the fog can hide things completely."),
    ):
        if conversion.scene.get(key) != neutral:
            conversion.lose(what, {key: neutral})
    fog = exposed_fog(conversion.scene)
    layer = fog["fog"]
    density, falloff, own_base = layer["density"], layer["falloff"], layer["base_height"]
    base, terrain = own_base, subject.scene.terrain
    lowest_base, highest_base = map(terrain.world_height, limits("fog.base_height"))
    if density and falloff:
        if not layer["constant_below_base"]:  # Put HDRP's constant part where nothing is.
            base = min(base, math.floor(min(subject.land.lowest, subject.scene.camera.position[1])) - 1.0)
            base = max(base, lowest_base)
            conversion.usage.append("Base Height is set below the land and the camera; keep it there.")
        densest = own_base + math.log(density) / falloff  # the height at which the fog reaches HDRP's limit of 1/m
        if base < densest < highest_base:
            base = densest
            conversion.lose(f"Fog denser than 1 per metre, which lies below {base:,.1f} m: HDRP holds it at that.")
        density *= math.exp(min(falloff * (own_base - base), 50))
    if density > 1.000001:
        conversion.lose(f"The density of {density:.4g} per metre is capped at 1.")
    density = min(density, 1.0)
    changes = {"fog.density": density, "fog.base_height": terrain.elevation(base)}
    conversion.scene = conversion.scene.changed(changes | {"fog.constant_below_base": True})
    settings: list[Setting] = [
        ("enabled", "State", density > 0),
        ("meanFreePath", "Fog Attenuation Distance", 1 / max(density, 1e-30)),
        ("baseHeight", "Base Height", base),
        ("maximumHeight", "Maximum Height", base + (math.log(1000) / falloff if falloff > 1e-8 else _NO_TOP)),
        ("maxFogDistance", "Max Fog Distance", 1e7),
        ("colorMode", "Color Mode", "ConstantColor"),
        ("color", "Color", fog["color"]),
        ("enableVolumetricFog", "Volumetric Fog", False),
    ]
    conversion.add_settings("fog.json", "Volume > Fog", settings)
    overrides = "\n".join(f"        fog.{name}.Override({_in_c_sharp(value)});" for name, _, value in settings)
    conversion.files["FogviewerApply.cs"] = subject.title() + filled("unity/FogviewerApply.cs", overrides=overrides)
    conversion.usage += [
        "Put FogviewerApply.cs in your Assets, and choose Tools > fogviewer > Add the fog to this scene. Or add a "
        "Fog override to a global Volume, and enter the values above. "
        "Y is up, lengths are metres and the colour is linear.",
        "The colour suits an exposure multiplier of 1. At a fixed exposure of EV, multiply it by 1.2 * 2^EV.",
    ]
    return conversion


def _in_c_sharp(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    return f"FogColorMode.{value}" if isinstance(value, str) else literal(rounded(value), "new Color({})", "{}f")
