// The air along a ray, in closed form, given what a march found. The picture, the views and the tools all ask here.
// Switches: LIT QUIRKS BOTTOMLESS FORM VOLUMES RAMP HAZE_COLOR FROM_SKY
#include "air/end.glsl"
#include "air/layer.glsl"
#include "air/marched.glsl"
#include "air/quirks.glsl"
#include "air/ray.glsl"
#include "light/sky.glsl"

struct Air {
    vec3 transmittance; // the share of the light from the ray's end that arrives
    vec3 scattered;     // the light that the air adds,
    vec3 glow;          // and the part of that which is the sun's glow
    vec3 optical_depth;
};

uniform vec3 fog_tint;
uniform vec3 form_contrast; // the share of picked fog's colour that counts as the sun's diffuse light
uniform vec3 form_shade;    // how much each of its channels darkens in the shade of its own form

uniform FogRamp fog_ramp;
uniform vec3 haze_color;
uniform float from_sky;

float fog_share(FogSettings settings, Ray ray, Marched marched) {
    if (!FORM) {
        return fog_share_in_layers(settings, ray.path);
    }
    float seen = clamp(marched.fog_depth, 1e-3, 3.0), stretch = max(marched.fog_span.y - marched.fog_span.x, 1e-3);
    FogSource source = FogSource(marched.fog_span.x + stretch * fog_median_depth(seen) / seen, seen / stretch);
    return fog_share_of_light(settings, ray.path, source, min(marched.fog_depth, 1e4));
}

vec3 picked_color(FogSettings settings, Ray ray, Marched marched) {
    vec3 color = RAMP ? fog_ramp_color(fog_ramp, ray.path.span + (ray.starts_elsewhere ? length(ray.origin) : 0.0)) : settings.color;
    if (FROM_SKY) {
        color = mix(color, blurred_sky(ray.path.direction), from_sky);
    }
    return HAZE_COLOR && HAZE ? mix(haze_color, color, fog_share(settings, ray, marched)) : color;
}

Scattered picked_light(FogSettings settings, Ray ray, Air air, Marched marched) {
    Shading shading = marched.shading;
    vec3 hidden = 1.0 - air.transmittance;
    vec3 glowing = QUIRKS && quirks.glow_ignores_cap ? 1.0 - exp(-air.optical_depth) : hidden;
    vec3 glow = glowing * shading.beam * fog_glow(settings, ray.path.direction);
    vec3 shaded = max(1.0 + form_shade * (mix(vec3(shading.ambient), vec3(shading.diffuse), form_contrast) - 1.0), 0.0);
    vec3 color = picked_color(settings, ray, marched) * (FORM ? shaded : vec3(shading.ambient));
    return Scattered(hidden * color + glow, glow);
}

Scattered lit_light(FogSettings settings, Ray ray, Air air, Marched marched) {
    FogLight light = fog_light;
    vec3 direction = ray.path.direction;
    vec3 depth = real_optical_depth(settings, ray.path);
    if (FORM || ray.starts_elsewhere) {
        float height = ray.path.eye_height;
        float from_eye_level = FORM ? marched.layer.start : fog_depth_from_eye_level(settings, height - settings.fog.base_height);
        light.at_start = layer_depth_at(settings, height, from_eye_level);
        light.sun_at_start = fog_sun_left(light, max(light.at_start, vec3(0.0)));
    }
    float rise = direction.y;
    if (FORM) {
        float of_volumes = VOLUMES ? marched.layer.of_volumes : 0.0;
        depth = SURFACE_MODEL ? depth + of_volumes : air.optical_depth;
        light = VOLUMES ? fog_light_deepened(light, 0.7 * light.scale * of_volumes) : light;
        // A ray that finds more fog than a level layer holds in its direction must be running along the layer.
        vec2 room = vec2(light.at_start.g - light.at_ground.g, max(light.at_start.g, 1e-6));
        room /= light.scale * clamp(depth.g, 1e-9, 30.0);
        rise = clamp(rise, room.x, light.at_start.g < -1e-3 ? 1.0 : room.y);
    }

    // fog_scattered takes the sun's two weights relative to the sky's.
    Shading shading = marched.shading;
    float ambient = max(shading.ambient, 1e-4);
    vec3 share = fog_tint * ambient;
    if (START_OR_CAP || SURFACE_MODEL) { // Take the real fog's colour, which even a trace of it has.
        depth = max(depth, vec3(0.002));
        share *= (1.0 - air.transmittance) / (1.0 - exp(-depth));
    }
    Surroundings around = Surroundings(sky_past_fog(direction), fog_skyward(soft_sky, direction), shading.beam / ambient, shading.diffuse / ambient);
    Scattered found = fog_scattered(light, ray.path, rise, depth, around);
    return Scattered(share * found.light, share * found.glow);
}

Air air_along(FogSettings settings, Ray ray, Marched marched) {
    Air air = Air(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    if (FORM) {
        air.optical_depth = marched.fog_depth + settings.haze_tint * fog_layer_depth(settings.haze, ray.path, settings.start_distance);
    } else {
        if (QUIRKS) {
            apply_quirks(settings, ray.path);
        }
        air.optical_depth = fog_optical_depth(settings, ray.path);
    }
    // BOTTOMLESS says that every ray runs down through fog for ever, so that none of its depth need be worked out.
    if (!BOTTOMLESS || START_OR_CAP) {
        air.transmittance = max(exp(-air.optical_depth), vec3(1.0 - settings.max_opacity));
    }
    Scattered added = LIT ? lit_light(settings, ray, air, marched) : picked_light(settings, ray, air, marched);
    air.scattered = added.light;
    air.glow = added.glow;
    return air;
}

vec3 seen_through(Air air, vec3 color) {
    return color * air.transmittance + air.scattered;
}
