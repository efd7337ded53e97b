// The deferred pipeline's light, as far as it does not depend on the fog. It is drawn once for the surfaces in the
// G-buffer, and once for the sky round them.
// Switches: MODELS SKY
#include "light/lit.glsl"
#include "terrain/table.glsl"

uniform sampler2D albedo_layer;
uniform sampler2D normal_layer;
uniform sampler2D emission_layer;
layout(location = 0) out vec4 light_out; // and the signed range
#if LIT
layout(location = 1) out vec4 terms_out;
#endif

void main() {
    LitSurface lit = LitSurface(vec3(0.0), LightTerms(0.0, 0.0, 0.0, 0.0), 1.0);
    float range = 0.0;
#if !SKY
    vec4 normal = at_pixel(normal_layer);
    Hit hit = hit_at_range(normal.w);
    Surface surface = surface_from_layers(at_pixel(albedo_layer), normal);
    lit = lit_surface(surface, hit, MODELS ? at_pixel(emission_layer).rgb : vec3(0.0));
    range = signed_range(surface, lit.farther * hit.range);
#endif
    if (SKY || is_gone(range)) {
        vec3 direction = direction_at(pixel_place());
        lit.own_light = sky_color(direction) * table_shade(direction);
        range = 0.0;
    }
    light_out = vec4(lit.own_light, range);
#if LIT
    terms_out = packed_terms(lit.terms);
#endif
}
