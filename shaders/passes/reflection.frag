// What the water reflects, in the layers that lighting.frag gives for what the eye sees. The same passes then fog it.
// It is drawn once for the land and the sky, and once for any models. The nearer stays.
// Switches: OF_MODELS
#include "water/mirrored.glsl"
#include "water/reflection.glsl"

uniform sampler2D albedo_layer;
uniform sampler2D normal_layer;
layout(location = 0) out vec4 light_out;  // and the range from the water, which is 0 for the sky
layout(location = 1) out vec4 mirror_out; // the reflected direction, and the range to the water; 0 where there is none
#if LIT
layout(location = 2) out vec4 terms_out;
layout(location = 3) out vec4 albedo_out;
#endif

const float NO_RAY = 1e-3; // m. A pixel that is not water gets a ray with no air in it.

void main() {
    vec4 normal = at_pixel(normal_layer);
    Hit hit = hit_at_range(normal.w);
    bool is_water = surface_from_layers(at_pixel(albedo_layer), normal).standing == ON_WATER;
    vec3 direction = reflect(hit.direction, normal.xyz);
    direction = normalize(vec3(direction.x, max(direction.y, 0.002), direction.z));

    float range;
    vec3 emission = vec3(0.0);
#if OF_MODELS
    Surface seen = reflected_model(hit, direction, range, emission);
    if (!is_water || range == 0.0) {
        discard;
    }
    vec3 offset = hit.offset + hit.direction * vec3(range, -range, range);
#else
    Surface seen = reflected_surface(hit.offset, direction, is_water, range);
    vec3 offset = hit.offset + direction * range + vec3(0.0, is_water ? 0.0 : 1.0, 0.0);
#endif
    LitSurface lit = lit_surface(seen, Hit(offset, normalize(offset), length(offset)), emission);

    range = is_gone(length(offset)) ? 0.0 : range;
    gl_FragDepth = range > 0.0 ? range / (range + 100.0) : 1.0;
    light_out = vec4(range > 0.0 ? lit.own_light : reflected_sky(direction, hit.range), is_water ? range : NO_RAY);
    mirror_out = vec4(direction, is_water ? hit.range : 0.0);
#if LIT
    terms_out = packed_terms(lit.terms);
    albedo_out = albedo_layer_of(seen);
#endif
}
