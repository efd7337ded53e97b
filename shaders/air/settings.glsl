// The scene's fog, and the light in it.
// Switches: SURFACE_MODEL FOG_SEA HAZE HAZE_SEA LIMITED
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
    settings.start_distance = LIMITED ? fog.start_distance : 0.0;
    settings.max_opacity = LIMITED ? fog.max_opacity : 1.0;
    return settings;
}

// Light goes by the real fog. The start distance, the cap and the surface model only change how much of it is seen.
vec3 real_optical_depth(FogSettings settings, FogRay ray) {
    settings.surface_model = false;
    settings.start_distance = 0.0;
    return fog_optical_depth(settings, ray);
}

// The sky as fog blurs it: each colour is added where it says.
struct SoftSky {
    vec3 everywhere;
    vec3 low;
    vec3 sunward;
    vec2 sun_bearing;
    float dip; // how far below the horizon the ground is half lost in the clear air
};

uniform SoftSky soft_sky;

vec3 soft_sky_color(vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    float sunward = 0.5 + 0.5 * dot(direction.xz, soft_sky.sun_bearing);
    low *= low * low;
    sunward *= sunward;
    return soft_sky.everywhere + low * low * (soft_sky.low + sunward * sunward * soft_sky.sunward);
}

// How much of what lies past all the fog, in some direction, is sky and not ground.
float skyward(vec3 direction) {
    float down = min(direction.y, 0.0) / soft_sky.dip;
    return 1.0 / (1.0 + down * down);
}
