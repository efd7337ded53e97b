// One plant of a list, as render/trees.py writes it, and how it is projected.
// Switches: INTO_SHADOW
#include "camera/depth.glsl"

uniform mat4 clip_from_offset;
uniform float mesh_lod_distance; // m. Over the last quarter of that, a tree's mesh gives way to its impostor.

in vec4 foot_and_height; // m from the eye, and m
in float plant_dryness;  // from 0 to 1, or to -1 in a wood
in float fade_distance;  // m from the eye by which it has gone
in float plant_kind;     // 0 a conifer, 1 a broadleaf, 2 grass, 3 a fern, 4 a stone
in float plant_seed;     // random, from 0 to 1

const float TREE_WIDTH = 0.5; // of its height

// It sinks into the ground over the last quarter of its reach.
vec3 plant_size() {
    float spread = plant_kind == 0.0 ? 1.1 : plant_kind == 1.0 ? 1.15 + 0.5 * fract(19.0 * plant_seed) : 1.0;
    return vec3(spread, 1.0, spread) * foot_and_height.w * (INTO_SHADOW ? 1.0 : 1.0 - smoothstep(0.75, 1.0, length(foot_and_height.xyz) / fade_distance));
}

float plant_turn() {
    return 400.0 * plant_seed;
}

void project(vec3 offset) {
    gl_Position = clip_from_offset * vec4(offset, 1.0);
    if (!INTO_SHADOW) {
        gl_Position.z = clip_depth(gl_Position.w);
    }
}

// From 0 where only its mesh is drawn to 1 where only its impostor is.
float impostor_share() {
    return clamp(4.0 * length(foot_and_height.xyz) / mesh_lod_distance - 3.0, 0.0, 1.0);
}
