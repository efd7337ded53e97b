// The two functions that a pass asks of anything that it draws.
// Switches: PREPASSED
#include "terrain/material.glsl"
#include "terrain/parts.glsl"

#if PREPASSED
uniform sampler2D scratch; // from prepass.frag

Hit hit_of_pixel() {
    return hit_ahead(1.0 / at_pixel(scratch).r);
}
#else
#include "terrain/triangle.glsl"

#if PART == PART_WALL
flat in vec2 outward;
#endif

Hit hit_of_pixel() {
    return hit_ahead(1.0 / triangle_inverse_depth());
}
#endif

Surface surface_at(Hit hit) {
#if PART == PART_WALL
    return SURROUNDED ? ground_at(hit, true, true) : wall_at(hit.offset, outward);
#else
    return ground_at(hit, PART == PART_CLOSE || PART == PART_AROUND_CLOSE, PART >= PART_AROUND);
#endif
}
