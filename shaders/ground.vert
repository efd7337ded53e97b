#include "depth.glsl"

uniform mat4 clip_from_offset;
uniform vec2 picture_size;

in vec3 corner; // m from the eye
in vec3 second; // the two corners before it, which for a triangle's last corner are its own
in vec3 first;
flat out uvec4 triangle; // see triangle.glsl

void main() {
    gl_Position = clip_from_offset * vec4(corner, 1.0);
    float w = gl_Position.w;
    gl_Position.z = CLOSE || WALL ? plain_clip_depth(w) : clip_depth(w);
    // On the rasteriser's own grid of 1/256 pixel, a corner cannot round one way in a tile and another in the whole.
    vec2 grid = 128.0 * picture_size;
    gl_Position.xy = w > near ? round(gl_Position.xy / w * grid) / grid * w : gl_Position.xy;

    vec3 normal = cross(first - corner, second - corner);
    vec2 others = vec2((clip_from_offset * vec4(first, 1.0)).w, (clip_from_offset * vec4(second, 1.0)).w);
    vec2 depths = vec2(max(max(others.x, others.y), w), max(min(min(others.x, others.y), w), near));
    uvec2 bounds = floatBitsToUint(vec2(0.99, 1.01) / depths) >> 16;
    triangle = uvec4(floatBitsToUint(normal / dot(normal, corner)), bounds.x << 16 | bounds.y);
}
