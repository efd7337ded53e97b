// The light that reaches a surface through lit fog. It is all of a surface's light that changes with the fog.
// Switches: ENDLESS FORM QUIRKS
#include "air/layer.glsl"
#include "air/marched.glsl"
#include "air/quirks.glsl"
#include "air/ray.glsl"
#include "light/sky.glsl"
#include "light/surface.glsl"

// How a surface lies to the light.
struct LightTerms {
    float facing_sun; // a cosine, or 0 if it faces away
    float sunlit;     // the share of the sun that shadows leave
    float facing_up;
    float gain;       // multiplies its albedo
};

uniform float reach;            // m over the ground to where an endless world stops being drawn
uniform float shadow_softness;  // 1 when the light is only the glow of a sun that has set
uniform float colour_blindness; // In dim light the eye sees little colour.
uniform bool has_air;           // whether there is any fog or haze at all

vec4 packed_terms(LightTerms terms) {
    return vec4(terms.facing_sun, terms.sunlit, terms.facing_up, terms.gain);
}

LightTerms unpacked_terms(vec4 texel) {
    return LightTerms(texel.x, texel.y, texel.z, texel.w);
}

// From 0 to 1: endless land melts into the horizon before its triangles run out.
float horizon_fade(vec3 offset) {
    return ENDLESS ? clamp(2.0 * dot(offset.xz, offset.xz) / (reach * reach) - 0.9, 0.0, 1.0) : 0.0;
}

vec3 light_under_fog(FogSettings settings, Ray ray, Marched marched, vec3 albedo, float open_sky, LightTerms terms) {
    FogLight light = fog_light;
    vec3 direction = ray.path.direction, depth;
    if (FORM) { // The layer is as deep as the fog overhead, and deeper or shallower by what lies toward the sun.
        depth = layer_depth_at(settings, ray.path.end_height, marched.layer.end);
        depth = max(depth + light.scale * light.sun_height * marched.layer.sun_excess, vec3(0.0));
        light = fog_light_deepened(light, max(depth.g - light.at_ground.g, 0.0));
    } else if (ray.starts_elsewhere) {
        float from_eye_level = fog_depth_from_eye_level(settings, ray.path.end_height - settings.fog.base_height);
        depth = max(layer_depth_at(settings, ray.path.end_height, from_eye_level), vec3(0.0));
    } else {
        depth = fog_depth_at_end(light, direction.y, real_optical_depth(settings, ray.path));
    }
    // Each time that the beam is barely turned, its shadows blur a little more.
    float turns = depth.g / (light.scale * light.sun_height);
    float shadow_sharpness = (1.0 - shadow_softness) / (1.0 + 0.2 * turns * turns);
    float direct = terms.facing_sun * mix(1.0, terms.sunlit, shadow_sharpness) + BOUNCED_SUN * (1.0 - open_sky);
    vec3 arriving = fog_ambient(light, depth, terms.facing_up) * open_sky + direct * light.sun * fog_sun_left(light, depth);
    if (QUIRKS && quirks.ground_unshaded) {
        vec3 from_ground = FOG_GROUND_ALBEDO * (light.sky + light.sun_height * light.sun);
        arriving = open_sky * mix(from_ground, light.sky, 0.5 + 0.5 * terms.facing_up) + light.sun * (terms.facing_sun * terms.sunlit + BOUNCED_SUN * (1.0 - open_sky));
    }

    vec3 beyond = mix(fog_light.diffuse.ground, sky_past_fog(direction), fog_skyward(soft_sky, direction));
    float faded = has_air ? horizon_fade(ray.origin + direction * ray.path.span) : 0.0;
    return terms.gain * mix(albedo, vec3(albedo.g), colour_blindness) * arriving + faded * beyond;
}
