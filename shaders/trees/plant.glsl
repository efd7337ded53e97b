// One plant of a list, as render/trees.py writes it, and how it is projected.
// Switches: INTO_SHADOW
#include "camera/depth.glsl"

uniform mat4 clip_from_offset;
uniform float shapes_until; // m. Over the last quarter of that, a tree's shape gives way to its picture.

in vec4 foot_and_height; // m from the eye, and m
in vec4 sown;            // m across its cell, m from the eye by which it has gone, its kind, and a random number

const float TREE_WIDTH = 0.5; // of its height

void project(vec3 offset) {
    gl_Position = clip_from_offset * vec4(offset, 1.0);
    if (!INTO_SHADOW) {
        gl_Position.z = clip_depth(gl_Position.w);
    }
}

// The share of the picture, and not the shape.
float flattened() {
    return clamp(4.0 * length(foot_and_height.xyz) / shapes_until - 3.0, 0.0, 1.0);
}
