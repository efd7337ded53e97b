#include "trees/impostor.glsl"

layout(location = 0) out float nearness;

void main() {
    hit_of_pixel();
    nearness = 1.0 - gl_FragCoord.z;
}
