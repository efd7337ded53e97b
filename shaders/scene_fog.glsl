// The scene's fog, with what it does not use turned into constants that the compiler removes.
// Switches: SURFACE_MODEL FOG_SEA HAZE HAZE_SEA LIMITED QUIRKS
#include "pixel.glsl"
#include "quirks.glsl"
#include "settings.glsl"
#include "shafts.glsl"

uniform ShaftSampling shaft_sampling;
uniform float shaft_darkness;

// The ray to ground `range` metres away, or to the sky if that is 0.
FogRay ray_along(vec3 direction, float range) {
    FogRay ray = fog_ray_to_sky(eye, direction);
    if (range > 0.0) {
        ray.span = range;
        ray.end_height = eye.y + direction.y * range;
    }
    return ray;
}

vec3 fogged(vec3 color, FogRay ray) {
    FogSettings settings = fog;
    settings.haze_tint.g = 1.0;
    settings.surface_model = SURFACE_MODEL;
    settings.fog.constant_below_base = FOG_SEA;
    settings.haze.constant_below_base = HAZE_SEA;
    settings.haze.density = HAZE ? fog.haze.density : 0.0;
    settings.start_distance = LIMITED ? fog.start_distance : 0.0;
    settings.max_opacity = LIMITED ? fog.max_opacity : 1.0;
    if (SHAFT_STEPS > 0) {
        float lit = lit_share(settings, ray, shaft_sampling, pixel_noise());
        settings.glow_color *= lit;
        settings.color *= 1.0 - shaft_darkness * (1.0 - lit);
    }
    if (QUIRKS) {
        apply_quirks(settings, ray);
        return fog_blend(settings, ray, color) + glow_past_cap(settings, ray);
    }
    return fog_blend(settings, ray, color);
}
