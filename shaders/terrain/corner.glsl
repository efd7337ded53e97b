#include "camera/depth.glsl"
#include "terrain/parts.glsl"

uniform mat4 clip_from_offset;
uniform mat3 ray_from_pixel;
uniform vec2 viewport_size;

flat out uvec4 triangle; // see triangle.glsl
#if PART == PART_WALL
flat out vec2 outward;
#endif

// Takes offsets. Only a triangle's last corner need be given its true `first` and `second`.
void place_corner(vec3 first, vec3 second, vec3 corner) {
    gl_Position = clip_from_offset * vec4(corner, 1.0);
    float w = gl_Position.w;
    gl_Position.z = PART == PART_FAR ? clip_depth(w) : plain_clip_depth(w);
    // On the rasteriser's own grid of 1/256 pixel, a corner cannot round one way in a tile and another in the whole.
    vec2 steps = 128.0 * viewport_size;
    gl_Position.xy = w > near ? round(gl_Position.xy / w * steps) / steps * w : gl_Position.xy;

    vec3 normal = cross(first - corner, second - corner);
    vec3 plane = normal / dot(normal, corner); // Its dot product with any offset on the triangle is 1.
    vec2 others = vec2((clip_from_offset * vec4(first, 1.0)).w, (clip_from_offset * vec4(second, 1.0)).w);
    vec2 depths = vec2(max(max(others.x, others.y), w), max(min(min(others.x, others.y), w), near));
    uvec2 bounds = floatBitsToUint(vec2(0.99, 1.01) / depths) >> 16;
    triangle = uvec4(floatBitsToUint(plane * ray_from_pixel), bounds.x << 16 | bounds.y);
#if PART == PART_WALL
    outward = -normalize(plane.xz);
#endif
}
