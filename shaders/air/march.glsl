// The march through the air along one ray: through fog with form, and through shadows for light shafts.
// Switches: FORM SHAFTS HAZE LIT LAND_SHADOWS
#include "air/layer.glsl"
#include "air/marched.glsl"
#include "air/shafts.glsl"
#include "form/shading.glsl"

// The shading of the fog and the haze together. Haze has no form, and veils the fog's.
Shading shading_with_haze(FogSettings settings, Ray ray, FormAlongRay found, float jitter) {
    Shading fog = found.light.shading;
    float fog_sunlit = found.light.sunlit;
    if (!LIT && LAND_SHADOWS) {
        fog.diffuse *= mix(1.0, fog_sunlit, billow_light.contrast);
    }
    if (!HAZE) {
        return shadowed(fog, Exposed(fog_sunlit, found.skylit));
    }
    FogRay path = ray.path;
    FogRay before_fog = FogRay(path.direction, found.range, path.eye_height, path.eye_height + path.direction.y * found.range);
    float fog_transmittance = exp(-found.depth), start = settings.start_distance;
    // The fog's share of the light that the two send to the eye.
    float share = (1.0 - fog_transmittance) * exp(-fog_layer_depth(settings.haze, before_fog, start));
    share = min(share / max(1.0 - fog_transmittance * exp(-fog_layer_depth(settings.haze, path, start)), 1e-6), 1.0);

    settings.fog.density = 0.0;
    settings.surface_model = false;
    Exposed haze = exposed_share(settings, ray, jitter, found.range, fog_transmittance + 0.01);
    float sunlit = mix(haze.sun, fog_sunlit, share);
    float share_of_beam = share * fog_sunlit / max(sunlit, 1e-6);
    Shading both = Shading(mix(1.0, fog.beam, share_of_beam), mix(1.0, fog.diffuse, share), mix(1.0, fog.ambient, share));
    return shadowed(both, Exposed(sunlit, mix(haze.sky, found.skylit, share)));
}

LayerDepths layer_depths(FogSettings settings, Ray ray, float of_volumes) {
    vec3 end = ray.origin + ray.path.direction * (ray.path.span < FOG_FAR ? ray.path.span : 0.0);
    Sunward sunward = march_to_sun(settings.fog, end, fog_light.direction, 0.65, COARSE_PATTERN);
    return LayerDepths(
        fog_depth_from_eye_level(settings, field_at(settings.fog, ray.origin, FULL_PATTERN).above),
        fog_depth_from_eye_level(settings, sunward.field.above),
        clamp(sunward.depth - sunward.level_depth, -1e3, 1e3),
        min(of_volumes, 1e3));
}

Marched march_through_form(FogSettings settings, Ray ray, float jitter) {
    FormAlongRay found = march_form(settings, ray, default_sunlit(), jitter);
    // Light that comes evenly from a stretch has a standard deviation of its half length over the root of 3.
    vec2 span = clamp(found.range + vec2(-1.73, 1.73) * found.spread, 0.0, ray.path.span);
    LayerDepths layer = LIT ? layer_depths(settings, ray, found.of_volumes) : LayerDepths(0.0, 0.0, 0.0, 0.0);
    return Marched(shading_with_haze(settings, ray, found, jitter), found.depth, span, layer);
}

// `jitter` is from 0 to 1, and moves all the steps.
Marched march_air(FogSettings settings, Ray ray, float jitter) {
#if FORM
    return march_through_form(settings, ray, jitter);
#else
    return smooth_air(exposed_share(settings, ray, jitter, FOG_FAR, 1.0));
#endif
}

// The same for a ray that is known to rise from above all the form, which leaves only the level layer's faint top.
Marched march_clear_of_form(FogSettings settings, Ray ray, float jitter) {
    Marched marched = smooth_air(exposed_share(settings, ray, jitter, FOG_FAR, 1.0));
    marched.fog_depth = fog_layer_depth(settings.fog, ray.path, settings.start_distance);
    return marched;
}
