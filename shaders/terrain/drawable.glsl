// The two functions that a pass asks of anything that it draws.
#include "camera/depth.glsl"
#include "camera/hit.glsl"
#include "terrain/material.glsl"
#include "terrain/parts.glsl"

#if PART == PART_FOUND
uniform sampler2D scratch; // from nearness.frag

Hit hit_of_pixel() {
    return hit_ahead(1.0 / at_pixel(scratch).r);
}
#else
#include "terrain/triangle.glsl"

#if PART == PART_WALL
flat in vec2 outward;
#endif

Hit hit_of_pixel() {
    float ahead = 1.0 / triangle_nearness();
#if PART != PART_FAR
    gl_FragDepth = 0.5 + 0.5 * clip_depth(ahead) / ahead;
#endif
    return hit_ahead(ahead);
}
#endif

Surface surface_at(Hit hit) {
#if PART == PART_WALL
    return wall_at(hit.offset, outward);
#else
    return ground_at(hit, PART == PART_CLOSE);
#endif
}
