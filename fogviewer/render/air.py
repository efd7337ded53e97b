"""The uniforms of shaders/air."""

from functools import lru_cache

from fogviewer.render.quirks import Quirks, quirks_of
from fogviewer.render.sampling import Sample
from fogviewer.render.uniforms import Uniforms, flat
from fogviewer.scene import Scene
from fogviewer.scene.light import as_lit_by_the_hour, fog_struct
from fogviewer.scene.style import ramp_struct

_PROBE_STEPS = 512


_IN_SHADERS = "eye_ceiling", "start_only_shortens", "glow_ignores_cap", "ground_unshaded"


def uniforms(scene: Scene, sample: Sample, stable_switches: bool) -> Uniforms:
    steps = sample.shaft_steps * (2 if scene.has_things else 1)
    switches = {"HAZE": True, "START_OR_CAP": True} if stable_switches else {}
    return {**_of_scene(scene), **switches, "SHAFTS": scene.sun.shafts, "shaft_steps": steps}


def for_rays(scene: Scene, shafts: bool) -> Uniforms:
    """With switches that serve every scene, so that no edit has to wait for a compiler."""
    general = dict.fromkeys(("SURFACE_MODEL", "FOG_SEA", "HAZE", "HAZE_SEA", "START_OR_CAP", "QUIRKS"), True)
    return {**_of_scene(scene), **general, "SHAFTS": shafts, "shaft_steps": _PROBE_STEPS}


@lru_cache(2)
def _of_scene(scene: Scene) -> Uniforms:
    fog, haze, quirks = scene.fog, scene.haze, quirks_of(scene)
    return flat(
        {
            "SURFACE_MODEL": fog.model == "surface",
            "FOG_SEA": fog.constant_below_base,
            "HAZE": haze.density > 0,
            "HAZE_SEA": haze.constant_below_base,
            "START_OR_CAP": fog.start_distance > 0 or fog.max_opacity < 1,
            "QUIRKS": quirks != Quirks(),
            "has_air": fog.density + haze.density > 1e-12,
            "BOTTOMLESS": False,
            "fog": fog_struct(scene),
            "quirks": {name: getattr(quirks, name) for name in _IN_SHADERS},
            "PLAIN_SKY": quirks.plain_sky,
            "RAMP": bool(fog.ramp) and not fog.lit,
            "fog_ramp": ramp_struct(scene),
            "HAZE_COLOR": haze.color is not None and not fog.lit,
            "haze_color": as_lit_by_the_hour(scene, haze.color or fog.color),
            "FROM_SKY": fog.from_sky > 0 and not fog.lit,
            "from_sky": fog.from_sky,
            "END": fog.end_distance is not None,
            "end_distance": fog.end_distance or 1e30,
        }
    )
