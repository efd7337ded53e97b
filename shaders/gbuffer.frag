#include "ground.glsl"

layout(location = 0) out vec4 albedo_layer; // and the share of the sky
layout(location = 1) out vec4 normal_layer; // x and z, the share of the sun, and the distance (0 in the sky)

void main() {
    Hit hit = hit_of_pixel();
    Surface surface = ground_at(hit.offset, hit.range);
    albedo_layer = vec4(surface.albedo, surface.open_sky);
    normal_layer = vec4(surface.normal.xz, surface.sunlit, hit.range);
}
