// The air along a ray. The picture, the views, the probe and the solver all ask here.
// Switches: LIT QUIRKS SHAFT_STEPS BOTTOMLESS FORM MEASURED
#include "air/quirks.glsl"
#include "air/ray.glsl"
#include "air/settings.glsl"
#include "air/shafts.glsl"
#include "form/layer.glsl"

struct Air {
    vec3 transmittance; // the share of the light from the ray's end that arrives
    vec3 scattered;     // the light that the air adds,
    vec3 glow;          // and the part of that which is the sun's glow
    vec3 optical_depth;
};

uniform vec3 fog_tint;
uniform float mean_sunlit;    // without shafts, the land's shadows are spread evenly through lit fog
uniform float shaft_darkness; // the share of the fog's own colour, or of the sun's diffuse light, that shadow takes
uniform vec3 form_sun;        // toward whatever shades fog with form
uniform vec3 form_contrast;   // the share of picked fog's colour that counts as that light

Scattered picked_light(FogSettings settings, Ray ray, Air air, Shading shading) {
    vec3 hidden = 1.0 - air.transmittance;
    vec3 glowing = QUIRKS && quirks.glow_ignores_cap ? 1.0 - exp(-air.optical_depth) : hidden;
    vec3 glow = glowing * shading.sunlit * shading.beam * fog_glow(settings, ray.path.direction);
    vec3 color = settings.color * (SHAFT_STEPS > 0 ? 1.0 - shaft_darkness * (1.0 - shading.sunlit) : 1.0);
    if (FORM) {
        color *= shading.sky * (1.0 + form_contrast * (shading.diffuse - 1.0));
    }
    return Scattered(hidden * color + glow, glow);
}

Scattered real_light(FogSettings settings, Ray ray, Air air, Shading shading, float of_volumes) {
    FogLight light = fog_light;
    vec3 direction = ray.path.direction;
    vec3 depth = real_optical_depth(settings, ray.path);
    if (FORM || ray.starts_elsewhere) {
        float height = ray.path.eye_height;
        light.at_start = depth_at(settings, height, FORM ? field_at(settings.fog, ray.origin, DETAIL).above : height - settings.fog.base_height);
        light.sun_at_start = fog_sun_left(light, max(light.at_start, vec3(0.0)));
    }
    float rise = direction.y;
    if (FORM) {
        depth = SURFACE_MODEL ? depth + of_volumes : air.optical_depth;
        light = VOLUMES ? fog_light_deepened(light, 0.7 * light.scale * min(of_volumes, 1e3)) : light;
        // A ray that finds more fog than a level layer holds in its direction must be running along the layer.
        vec2 room = vec2(light.at_start.g - light.at_ground.g, max(light.at_start.g, 1e-6));
        room /= light.scale * clamp(depth.g, 1e-9, 30.0);
        rise = clamp(rise, room.x, light.at_start.g < -1e-3 ? 1.0 : room.y);
    }

    vec3 share = fog_tint * shading.sky;
    if (LIMITED || SURFACE_MODEL) { // Take the real fog's colour, which even a trace of it has.
        depth = max(depth, vec3(0.002));
        share *= (1.0 - air.transmittance) / (1.0 - exp(-depth));
    }
    float diffuse = (1.0 - shaft_darkness * (1.0 - shading.sunlit)) * shading.diffuse;
    Surroundings around = Surroundings(fog_soft_sky(soft_sky, direction), fog_skyward(soft_sky, direction), shading.sunlit * shading.beam, diffuse);
    Scattered found = fog_scattered(light, ray.path, rise, depth, around);
    return Scattered(share * found.light, share * found.glow);
}

// The shading of the fog and the haze together. Haze has no form, and veils the fog's.
Shading with_haze(FogSettings settings, Ray ray, MarchResult marched, float default_sunlit, float phase) {
    Shading fog = marched.shading;
    if (!LIT && LAND_SHADOWS) {
        fog.diffuse *= mix(1.0, fog.sunlit, relief.of_billows);
    }
    if (!HAZE) {
        return fog;
    }
    FogRay path = ray.path;
    FogRay before = FogRay(path.direction, marched.range, path.eye_height, path.eye_height + path.direction.y * marched.range);
    float clear = exp(-marched.depth), start = settings.start_distance;
    float share = (1.0 - clear) * exp(-fog_layer_depth(settings.haze, before, start));
    share = min(share / max(1.0 - clear * exp(-fog_layer_depth(settings.haze, path, start)), 1e-6), 1.0);
    settings.fog.density = 0.0;
    settings.surface_model = false;
    float sunlit = SHAFT_STEPS > 0 ? lit_share(settings, ray, phase, vec2(marched.range, clear + 0.01)) : default_sunlit;
    sunlit = mix(sunlit, fog.sunlit, share);
    vec3 rest = mix(vec3(1.0), vec3(fog.beam, fog.diffuse, fog.sky), share * vec3(fog.sunlit / max(sunlit, 1e-6), 1.0, 1.0));
    return Shading(sunlit, rest.x, rest.y, rest.z);
}

// Averaging many samples does not mend what long steps miss, so a refined picture measures each pixel once with short
// ones. That stands for all of the pixel's samples which show the same thing.
vec3 reuse_measured_depth(vec3 depth, float span, vec4 measured) {
    float apart = abs(min(span, FOG_FAR) / (measured.a > 0.0 ? measured.a : FOG_FAR) - 1.0);
    bool same = apart < 0.008 + 10.0 * exp2(log2_pixel_angle) || (apart < 0.15 && abs(exp(-depth.g) - exp(-measured.g)) < 0.08);
    return same && measured.g >= 0.0 ? measured.rgb : depth;
}

const vec4 UNMEASURED = vec4(-1.0);

// `noise` is from 0 to 1, and places this ray's samples. `measured` is the optical depth and range of a ray beside it.
Air air_along(FogSettings settings, Ray ray, float noise, vec4 measured) {
    float phase = fract(sample_phase + noise), of_volumes = 0.0;
    Shading shading = Shading(LIT ? mean_sunlit : 1.0, 1.0, 1.0, 1.0);
    Air air = Air(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
#if FORM
    MarchResult marched = form_along(settings, ray, form_sun, shading.sunlit, phase);
    vec3 of_haze = settings.haze_tint * fog_layer_depth(settings.haze, ray.path, settings.start_distance);
    air.optical_depth = reuse_measured_depth(marched.depth + of_haze, ray.path.span, measured);
    marched.depth = MEASURED && of_haze.g < 10.0 ? max(air.optical_depth.g - of_haze.g, 0.0) : marched.depth;
    shading = with_haze(settings, ray, marched, shading.sunlit, phase);
    of_volumes = marched.of_volumes;
#else
    shading.sunlit = SHAFT_STEPS > 0 ? lit_share(settings, ray, phase, vec2(1e30, 1.0)) : shading.sunlit;
    if (QUIRKS) {
        apply_quirks(settings, ray.path);
    }
    air.optical_depth = fog_optical_depth(settings, ray.path);
#endif
    // BOTTOMLESS says that every ray runs down through fog for ever, so that none of its depth need be worked out.
    if (!BOTTOMLESS || LIMITED) {
        air.transmittance = max(exp(-air.optical_depth), vec3(1.0 - settings.max_opacity));
    }
    Scattered added = LIT ? real_light(settings, ray, air, shading, of_volumes) : picked_light(settings, ray, air, shading);
    air.scattered = added.light;
    air.glow = added.glow;
    return air;
}

vec3 seen_through(Air air, vec3 color) {
    return color * air.transmittance + air.scattered;
}
