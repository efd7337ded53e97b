// Switches: MODELS
#include "light/lit.glsl"
#include "terrain/table.glsl"

uniform sampler2D albedo_layer;
uniform sampler2D normal_layer;
uniform sampler2D emission_layer;
layout(location = 0) out vec4 light; // and signed range

void main() {
    vec4 normal = at_pixel(normal_layer);
    Hit hit = hit_at_range(normal.w);
    Surface surface = surface_from_layers(at_pixel(albedo_layer), normal);
    vec3 lit = lit_color(surface, hit) + (MODELS ? at_pixel(emission_layer).rgb : vec3(0.0));
    light = vec4(hit.range > 0.0 ? lit : sky_color(hit.direction) * table_shade(hit.direction), signed_range(surface, hit.range));
}
