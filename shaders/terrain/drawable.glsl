// The two functions that a pass asks of anything that it draws.
#include "camera/depth.glsl"
#include "camera/hit.glsl"
#include "terrain/material.glsl"
#include "terrain/parts.glsl"

uniform float rounded_reach; // m over the ground, within which the finer grid is drawn in place of the triangles

const float ROUNDED_RIM = 0.75; // as in render/rounded.py

#if PART == PART_ROUNDED
Hit hit_of_pixel() {
    float ahead = 1.0 / gl_FragCoord.w;
    gl_FragDepth = 0.5 + 0.5 * clip_depth(ahead) / ahead;
    Hit hit = hit_ahead(ahead);
    if (length(hit.offset.xz) > 1.04 * rounded_reach) { // They overlap a little, so that no crack opens.
        discard;
    }
    return hit;
}
#elif PART == PART_PREPASSED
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
    float ahead = 1.0 / triangle_inverse_depth();
    Hit hit = hit_ahead(ahead);
#if PART != PART_FAR
    // Under the finer grid's rim it is drawn too, as if farther off, so that it fills any crack where the two meet.
    ahead *= PART == PART_CLOSE && length(hit.offset.xz) < rounded_reach ? 1.5 : 1.0;
    gl_FragDepth = 0.5 + 0.5 * clip_depth(ahead) / ahead;
#endif
    if (PART == PART_CLOSE && length(hit.offset.xz) < ROUNDED_RIM * rounded_reach) {
        discard;
    }
    return hit;
}
#endif

Surface surface_at(Hit hit) {
#if PART == PART_WALL
    return wall_at(hit.offset, outward);
#else
    return ground_at(hit, PART == PART_CLOSE || PART == PART_ROUNDED);
#endif
}
