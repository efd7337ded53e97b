// How far ahead of the eye this pixel's triangle is.
#include "camera/pixel.glsl"

// How 1/ahead varies over the picture, and the top halves of its least and greatest. A second input costs 4% of a frame.
flat in uvec4 triangle;

// Unlike an interpolated value, this is the same to the bit in any tile.
float triangle_inverse_depth() {
    float inverse_depth = dot(uintBitsToFloat(triangle.xyz), vec3(pixel_place(), 1.0));
    // A ray can just miss a triangle that is seen edge on, and cut its plane far away.
    return clamp(inverse_depth, uintBitsToFloat(triangle.w), uintBitsToFloat(triangle.w << 16));
}
