// The air along a ray. The picture, the views, the probe and the solver all ask here.
// Switches: SURFACE_MODEL FOG_SEA HAZE HAZE_SEA LIMITED QUIRKS SHAFT_STEPS BOTTOMLESS
#include "air/quirks.glsl"
#include "air/ray.glsl"
#include "air/shafts.glsl"

struct Air {
    vec3 transmittance; // the share of the light from the ray's end that arrives
    vec3 scattered;     // the light that the air adds,
    vec3 glow;          // and the part of that which is the sun's glow
    vec3 optical_depth;
};

uniform FogSettings fog;
uniform float shaft_darkness;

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

// `noise` is two values from 0 to 1, which place this ray's samples.
Air air_along(FogSettings settings, Ray ray, vec2 noise) {
    float lit = SHAFT_STEPS > 0 ? lit_share(settings, ray, noise) : 1.0;
    if (QUIRKS) {
        apply_quirks(settings, ray.path);
    }
    Air air;
    air.optical_depth = fog_optical_depth(settings, ray.path);
    // BOTTOMLESS says that every ray runs down through fog for ever, so that none of its depth need be worked out.
    air.transmittance = BOTTOMLESS && !LIMITED ? vec3(0.0) : fog_transmittance(settings, ray.path);
    vec3 hidden = 1.0 - air.transmittance;
    vec3 glowing = QUIRKS && quirks.glow_ignores_cap ? 1.0 - exp(-air.optical_depth) : hidden;
    air.glow = glowing * lit * fog_glow(settings, ray.path.direction);
    air.scattered = hidden * settings.color * (SHAFT_STEPS > 0 ? 1.0 - shaft_darkness * (1.0 - lit) : 1.0) + air.glow;
    return air;
}

vec3 seen_through(Air air, vec3 color) {
    return color * air.transmittance + air.scattered;
}
