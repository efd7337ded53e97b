#include "ground.glsl"

in vec3 offset;
layout(location = 0) out vec4 albedo_layer; // and the share of the sky
layout(location = 1) out vec4 normal_layer; // x and z, the share of the sun, and the distance (0 in the sky)

void main() {
    float range = length(offset);
    Surface surface = ground_at(offset, range);
    albedo_layer = vec4(surface.albedo, surface.open_sky);
    normal_layer = vec4(surface.normal.xz, surface.sunlit, range);
}
