// The air along a ray. The picture, the views, the probe and the solver all ask here.
// Switches: LIT QUIRKS SHAFT_STEPS BOTTOMLESS
#include "air/quirks.glsl"
#include "air/ray.glsl"
#include "air/settings.glsl"
#include "air/shafts.glsl"

struct Air {
    vec3 transmittance; // the share of the light from the ray's end that arrives
    vec3 scattered;     // the light that the air adds,
    vec3 glow;          // and the part of that which is the sun's glow
    vec3 optical_depth;
};

uniform vec3 fog_tint;
uniform float mean_sunlit;    // without shafts, the land's shadows are spread evenly through lit fog
uniform float shaft_darkness; // the share of the fog's own colour, or of the sun's diffuse light, that shadow takes

Scattered picked_light(FogSettings settings, Ray ray, Air air, float sunlit) {
    vec3 hidden = 1.0 - air.transmittance;
    vec3 glowing = QUIRKS && quirks.glow_ignores_cap ? 1.0 - exp(-air.optical_depth) : hidden;
    vec3 glow = glowing * sunlit * fog_glow(settings, ray.path.direction);
    return Scattered(hidden * settings.color * (SHAFT_STEPS > 0 ? 1.0 - shaft_darkness * (1.0 - sunlit) : 1.0) + glow, glow);
}

Scattered real_light(FogSettings settings, Ray ray, Air air, float sunlit) {
    FogLight light = fog_light;
    if (ray.starts_elsewhere) {
        vec3 rise = vec3(0.0, ray.origin.y, 0.0);
        light.at_start -= sign(rise.y) * light.scale * real_optical_depth(settings, fog_ray_to(eye, eye + rise));
        light.at_start = min(light.at_start, light.at_ground);
        light.sun_at_start = fog_sun_left(light, max(light.at_start, vec3(0.0)));
    }
    vec3 direction = ray.path.direction;

    vec3 depth = real_optical_depth(settings, ray.path);
    vec3 share = fog_tint;
    if (LIMITED || SURFACE_MODEL) { // Take the real fog's colour, which even a trace of it has.
        depth = max(depth, vec3(0.002));
        share *= (1.0 - air.transmittance) / (1.0 - exp(-depth));
    }
    float diffuse = 1.0 - shaft_darkness * (1.0 - sunlit);
    Surroundings around = Surroundings(soft_sky_color(direction), skyward(direction), sunlit, diffuse);
    Scattered found = fog_scattered(light, ray.path, depth, around);
    return Scattered(share * found.light, share * found.glow);
}

// `noise` is from 0 to 1, and places this ray's samples.
Air air_along(FogSettings settings, Ray ray, float noise) {
    float sunlit = SHAFT_STEPS > 0 ? lit_share(settings, ray, noise) : LIT ? mean_sunlit : 1.0;
    if (QUIRKS) {
        apply_quirks(settings, ray.path);
    }
    Air air = Air(vec3(0.0), vec3(0.0), vec3(0.0), fog_optical_depth(settings, ray.path));
    // BOTTOMLESS says that every ray runs down through fog for ever, so that none of its depth need be worked out.
    if (!BOTTOMLESS || LIMITED) {
        air.transmittance = fog_transmittance(settings, ray.path);
    }
    Scattered added = LIT ? real_light(settings, ray, air, sunlit) : picked_light(settings, ray, air, sunlit);
    air.scattered = added.light;
    air.glow = added.glow;
    return air;
}

vec3 seen_through(Air air, vec3 color) {
    return color * air.transmittance + air.scattered;
}
