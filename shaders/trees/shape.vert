// A near tree, with its trunk and branches.
#include "trees/plant.glsl"

in vec3 corner;
in vec3 corner_normal;
in vec3 corner_rest; // u, v and the share of the sky
out vec3 normal;
out vec3 rest;
flat out vec2 own; // its random number, and how far it has been flattened

void main() {
    float turn = 400.0 * sown.w;
    mat3 turned = mat3(cos(turn), 0.0, sin(turn), 0.0, 1.0, 0.0, -sin(turn), 0.0, cos(turn));
    project(foot_and_height.xyz + foot_and_height.w * (turned * corner));
    normal = turned * corner_normal;
    rest = corner_rest;
    own = vec2(sown.w, flattened());
}
