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
    project(foot_and_height.xyz + plant_size() * (turned * corner));
    normal = turned * corner_normal;
    uv = corner_uv;
    open_sky = corner_open_sky;
    seed = plant_seed;
    lod_blend = impostor_share();
}
