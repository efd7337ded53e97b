// Switches: MODELS
layout(location = 0) out vec4 albedo_layer;
layout(location = 1) out vec4 normal_layer; // and the range, which is 0 in the sky
#if MODELS
layout(location = 2) out vec4 emission_layer;
#endif
#ifndef EMISSION
#define EMISSION vec3(0.0)
#endif

void main() {
    Hit hit = hit_of_pixel();
    Surface surface = surface_at(hit);
    albedo_layer = albedo_layer_of(surface);
    normal_layer = vec4(surface.normal, hit.range);
#if MODELS
    emission_layer = vec4(EMISSION, 0.0);
#endif
}
