#include "camera/pixel.glsl"

// No two trees are quite the same green.
vec3 tinted(vec3 albedo, float random) {
    return albedo * (0.75 + 0.5 * fract(37.0 * random)) * (1.0 + vec3(0.4, 0.05, -0.3) * (fract(91.0 * random) - 0.5));
}

// From 0 to 1. A pixel shows a tree's impostor, and not its mesh, once lod_blend passes this.
float lod_dither() {
    return 0.001 + 0.998 * fract(pixel_dither() + sample_phase);
}
