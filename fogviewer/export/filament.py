"""Filament's View::FogOptions: our integral, in one layer."""

from fogviewer.export.conversion import Conversion, Subject, exposed_fog
from fogviewer.scene.light import picked_glow_strength, picked_sun_color

_EXPOSURE = 1 / (1.2 * 16**2 * 125)  # of the default camera: f/16, 1/125 s, ISO 100
_AMBIENT = 30_000  # lux; the intensity that stands in when a scene has no indirect light


def convert(subject: Subject) -> Conversion:
    conversion = Conversion.of(subject)
    conversion.keep_integrated_grey_fog()
    conversion.keep_one_layer()
    conversion.keep_no_sea()
    fog = exposed_fog(conversion.scene)
    layer, start, glow = fog["fog"], fog["start_distance"], picked_glow_strength(conversion.scene)
    conversion.add_quirks(start_only_shortens=True, glow_ignores_cap=True)
    if start and layer["falloff"]:
        conversion.lose("The exact start distance: Filament shortens the ray, but keeps the heights of all of it.")
    if fog["max_opacity"] < 1 and glow:
        conversion.lose("The maximum opacity does not limit the glow, which is brighter on fully fogged ground.")
    options = {
        "enabled": True,
        "density": layer["density"],
        "height": layer["base_height"],
        "heightFalloff": layer["falloff"],
        "distance": start,
        "maximumOpacity": fog["max_opacity"],
        "color": fog["color"] / (_AMBIENT * _EXPOSURE),
        "fogColorFromIbl": False,
        "inScatteringStart": start,
        # Filament turns the glow off at 0 and below, where ours fills the sky.
        "inScatteringSize": max(fog["glow_exponent"], 1e-6) if glow else -1.0,
    }
    conversion.add_settings("fog.json", "View::FogOptions", [(name, name, value) for name, value in options.items()])
    if glow:
        light = {
            "direction": -fog["sun_direction"],
            "color": picked_sun_color(conversion.scene),
            "intensity": glow * 2**conversion.scene.render.exposure / _EXPOSURE,
        }
        conversion.add_settings("sun.json", "Directional light", [(name, name, value) for name, value in light.items()])
        conversion.lose("A glow strength of its own: the glow is the sun light's colour times its intensity.")
        conversion.usage.append("Give the directional light the values in sun.json; they set the glow.")
    conversion.usage += [
        "Pass fog.json to View.setFogOptions. Y is up, lengths are metres and colours are linear.",
        "The values suit the default exposure (f/16, 1/125 s, ISO 100) and an indirect light of 30,000 lux, or none. "
        "Otherwise multiply color by 0.78125 / (indirect light intensity * exposure).",
    ]
    return conversion
