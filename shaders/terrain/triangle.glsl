// How far ahead of the eye this pixel's triangle is.
#include "camera/depth.glsl"
#include "camera/pixel.glsl"
#include "terrain/parts.glsl"

// How 1/ahead varies over the picture, and the top halves of its least and greatest. A second input costs 4% of a frame.
flat in uvec4 triangle;

// Unlike an interpolated value, this is the same to the bit in any tile.
float triangle_inverse_depth() {
    float inverse_depth = dot(uintBitsToFloat(triangle.xyz), vec3(pixel_place(), 1.0));
    // A ray can just miss a triangle that is seen edge on, and cut its plane far away.
    inverse_depth = clamp(inverse_depth, uintBitsToFloat(triangle.w), uintBitsToFloat(triangle.w << 16));
#if PART != PART_FAR
    gl_FragDepth = 0.5 + 0.5 * clip_depth(1.0 / inverse_depth) * inverse_depth;
#endif
    return inverse_depth;
}
