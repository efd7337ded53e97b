// A near tree, with its trunk and branches, or a stone.
#include "trees/plant.glsl"

in vec3 corner;
in vec3 corner_normal;
in vec2 corner_uv;
in float corner_open_sky;
out vec3 normal;
out vec2 uv;
out float open_sky; // the share of the sky that it sees
flat out float seed;
flat out float lod_blend; // see impostor_share

void main() {
    float turn = plant_turn();
    mat3 turned = mat3(cos(turn), 0.0, sin(turn), 0.0, 1.0, 0.0, -sin(turn), 0.0, cos(turn));
    // No trunk is straight. Its top stays over its foot, where its impostor has it.
    vec2 bend = sin(corner.y * vec2(9.4, 6.3) + vec2(0.0, 3.1)) * (fract(plant_seed * vec2(23.0, 71.0)) - 0.5) * (plant_kind == 1.0 ? 0.05 : 0.016);
    project(foot_and_height.xyz + plant_size() * (turned * (corner + vec3(bend.x, 0.0, bend.y))));
    normal = turned * corner_normal;
    uv = corner_uv;
    open_sky = corner_open_sky;
    seed = plant_seed;
    lod_blend = impostor_share();
}
