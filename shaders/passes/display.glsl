// From linear light to the bytes of an sRGB picture.
// Switches: FILMIC PACKED LIT HAS_LAMPS
#include "camera/pixel.glsl"

uniform float exposure;

// The sRGB curve to within 0.02 of a level. Its power is a fit in the fourth root, which costs a fraction of pow().
vec3 srgb(vec3 linear) {
    linear = clamp(linear, 0.0, 1.0);
    vec3 root = sqrt(sqrt(linear));
    vec3 curve = -0.0646170 + root * (0.1961716 + root * (1.1226036 + root * (-0.3354336 + root * 0.0813102)));
    return mix(curve, 12.92 * linear, lessThan(linear, vec3(0.0031308)));
}

// A gentle toe, a straight middle that keeps 18% grey, and a shoulder that never clips.
vec3 filmic(vec3 linear) {
    vec3 lifted = linear * (linear + 0.03) / (linear + 0.06) * 1.27;
    return lifted / sqrt(1.0 + lifted * (lifted + 1.2));
}

// Real light has no ceiling. Past a knee, this eases a colour toward white and keeps its hue.
// The three.js example copies this function, so it uses no switches.
vec3 eased(vec3 light) {
    const float KNEE = 0.45;
    float peak = max(max(light.r, light.g), max(light.b, KNEE));
    float shown = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(shown), light * (shown / peak), 1.0 / (1.0 + 0.15 * (peak - shown)));
}

// The same for lamps. Their colours are strong, and orange that is mixed with white in linear light passes through pink.
vec3 lamp_shoulder(vec3 light) {
    const float KNEE = LIT ? 0.45 : 0.75; // Picked colours stay exact for as long as they can.
    float peak = max(max(light.r, light.g), max(light.b, KNEE));
    float shown = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    vec3 paled = mix(vec3(1.0), sqrt(sqrt(max(light, 0.0) / peak)), 1.0 / (1.0 + 0.7 * (peak - shown)));
    return shown * (paled * paled) * (paled * paled);
}

vec3 displayed(vec3 light) {
    vec3 exposed = light * exposure;
    vec3 mapped = FILMIC ? filmic(exposed) : HAS_LAMPS ? lamp_shoulder(exposed) : LIT ? eased(exposed) : exposed;
    // The dither stays under half a level, so a colour that 8 bits can hold comes out exactly.
    return srgb(mapped) + (pixel_dither() - 0.5) * (0.94 / 255.0);
}

#if PACKED
layout(location = 0) out uint picture;

void write_picture(vec3 color) {
    ivec3 bytes = ivec3(color * 255.0 + 0.5);
    picture = uint(bytes.r | bytes.g << 8 | bytes.b << 16) | 0xFF000000u;
}
#else
layout(location = 0) out vec4 picture;

void write_picture(vec3 color) {
    picture = vec4(floor(color * 255.0 + 0.5) / 255.0, 1.0); // OpenGL may round either way.
}
#endif
