// The scene's fog, and the light in it.
// Switches: SURFACE_MODEL FOG_SEA HAZE HAZE_SEA START_OR_CAP
#include "lit_fog.glsl"

uniform FogSettings fog;
uniform FogLight fog_light;

// With what the scene does not use turned into constants, which the compiler removes.
FogSettings scene_fog() {
    FogSettings settings = fog;
    settings.haze_tint.g = 1.0;
    settings.surface_model = SURFACE_MODEL;
    settings.fog.constant_below_base = FOG_SEA;
    settings.haze.constant_below_base = HAZE_SEA;
    settings.haze.density = HAZE ? fog.haze.density : 0.0;
    settings.start_distance = START_OR_CAP ? fog.start_distance : 0.0;
    settings.max_opacity = START_OR_CAP ? fog.max_opacity : 1.0;
    return settings;
}

// Light goes by the real fog. The start distance, the cap and the surface model only change how much of it is seen.
vec3 real_optical_depth(FogSettings settings, FogRay ray) {
    settings.surface_model = false;
    settings.start_distance = 0.0;
    return fog_optical_depth(settings, ray);
}
