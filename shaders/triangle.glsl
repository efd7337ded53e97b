// The point of the land that a pixel shows.
#include "depth.glsl"
#include "pixel.glsl"

// The plane, and the top halves of the least and the greatest 1/w. A second input would slow a frame by 4%.
flat in uvec4 triangle;

// Its dot product with any offset on the triangle is 1.
vec3 plane() {
    return uintBitsToFloat(triangle.xyz);
}

struct Hit {
    vec3 offset; // m from the eye
    vec3 direction;
    float range;
};

// Unlike an interpolated value, a ray cut with a plane is the same to the bit in any tile.
Hit hit_of_pixel() {
    vec3 ray = ray_at(pixel_place());
    // A ray can just miss a triangle that is seen edge on, and cut its plane far away.
    float w = 1.0 / clamp(dot(plane(), ray), uintBitsToFloat(triangle.w), uintBitsToFloat(triangle.w << 16));
#if CLOSE || WALL
    gl_FragDepth = 0.5 + 0.5 * clip_depth(w) / w;
#endif
    float stretch = length(ray);
    return Hit(ray * w, ray / stretch, w * stretch);
}
