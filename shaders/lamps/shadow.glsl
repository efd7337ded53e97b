// A lamp's shadows: a row of maps, for the six faces of a cube and then for a narrow beam. See render/lamp_shadows.py.
// Switches: LAMP_SHADOWS MODELS
#include "lamps/lamp.glsl"

uniform sampler2D lamp_shadow_map; // the near plane's distance over that of the nearest caster
uniform vec2 shadow_jitter;

const float LAMP_SHADOW_TEXELS = 256.0, LAMP_SHADOW_NEAR = 0.03;
const float HALO_SHADOW_BLUR = 0.07; // radians

// Across and up a map from -1 to 1; the nearness that a caster must pass to shade it; and which map.
vec4 in_lamp_shadow(Lamp lamp, vec3 from_lamp) {
    vec3 sizes = abs(from_lamp);
    vec4 face = sizes.x >= max(sizes.y, sizes.z) ? vec4(from_lamp.yzx, 0.0) : sizes.y >= sizes.z ? vec4(from_lamp.zxy, 2.0) : vec4(from_lamp, 4.0);
    face.zw = vec2(abs(face.z), face.w + float(face.z < 0.0));
    vec3 beam = vec3(dot(from_lamp, lamp.beam_right), dot(from_lamp, lamp.beam_up), dot(from_lamp, lamp.axis));
    face = max(abs(beam.x), abs(beam.y)) < beam.z && lamp.beam_right != vec3(0.0) ? vec4(beam, 6.0) : face;
    return vec4(vec3(face.xy, 1.005 * LAMP_SHADOW_NEAR) / max(face.z, 1e-6), face.w);
}

float lamp_shadow_tap(Lamp lamp, vec4 place, vec2 texel) {
    vec2 at = clamp(texel, 0.0, LAMP_SHADOW_TEXELS - 1.0) + vec2(place.w * LAMP_SHADOW_TEXELS, lamp.shadow_row);
    return texelFetch(lamp_shadow_map, ivec2(at), 0).r > place.z ? 1.0 - lamp.shadow_strength : 1.0;
}

// The share of its light that reaches a point.
float lamplight_in_air(Lamp lamp, vec3 from_lamp) {
    if (!LAMP_SHADOWS) {
        return 1.0;
    }
    vec4 place = in_lamp_shadow(lamp, from_lamp);
    return lamp_shadow_tap(lamp, place, (0.5 + 0.5 * place.xy) * LAMP_SHADOW_TEXELS + 0.5 * shadow_jitter);
}

// Light that the fog has turned many times goes round a tree, and some way round a corner, but not through a wall.
float halo_light_in_air(Lamp lamp, vec3 from_lamp, float jitter) {
    vec3 aside = 2.0 * fract(jitter * vec3(7.0, 11.0, 17.0) + vec3(0.1, 0.45, 0.8)) - 1.0;
    return MODELS ? lamplight_in_air(lamp, from_lamp + HALO_SHADOW_BLUR * cross(from_lamp, aside)) : 1.0;
}

float lamplight_on(Lamp lamp, vec3 from_lamp, vec3 normal) {
    if (!LAMP_SHADOWS) {
        return 1.0;
    }
    // It is lifted by as far as the taps reach, so that it does not shade itself.
    vec4 place = in_lamp_shadow(lamp, from_lamp + normal * (4.0 / LAMP_SHADOW_TEXELS * length(from_lamp)));
    vec2 texel = (0.5 + 0.5 * place.xy) * LAMP_SHADOW_TEXELS + shadow_jitter - 0.5, corner = floor(texel), toward = texel - corner;
    float low = mix(lamp_shadow_tap(lamp, place, corner), lamp_shadow_tap(lamp, place, corner + vec2(1.0, 0.0)), toward.x);
    float high = mix(lamp_shadow_tap(lamp, place, corner + vec2(0.0, 1.0)), lamp_shadow_tap(lamp, place, corner + 1.0), toward.x);
    return mix(low, high, toward.y);
}
