#include "camera/pixel.glsl"

// Of marched crowns: about a fifth under the means of the pictures on the meshes.
const vec3 CONIFER_ALBEDO = vec3(0.038, 0.062, 0.028), BROADLEAF_ALBEDO = vec3(0.058, 0.086, 0.032);

// No two trees are quite the same green.
vec3 tinted(vec3 albedo, float random) {
    albedo = fract(53.0 * random) < 0.02 ? albedo.ggg * vec3(0.95, 0.74, 0.36) : albedo; // A few are dead.
    return albedo * (0.7 + 0.5 * fract(37.0 * random)) * (1.0 + vec3(0.35, 0.05, -0.2) * (fract(91.0 * random) - 0.5));
}

// The share of the sky that a crown's outside sees, at a share of its tree's height.
float crown_open_sky(float up) {
    return 0.3 + 0.75 * up * (0.6 + 0.33 * up);
}

// From 0 to 1. A pixel shows a tree's next level of detail once lod_blend passes this.
float lod_dither() {
    return 0.001 + 0.998 * fract(pixel_dither() + sample_phase);
}
