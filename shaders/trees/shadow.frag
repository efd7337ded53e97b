#include "trees/impostor.glsl"

layout(location = 0) out float nearness_to_sun;

void main() {
    hit_of_pixel();
    nearness_to_sun = 1.0 - gl_FragCoord.z;
}
