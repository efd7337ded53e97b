#include "light/lit.glsl"
#include "passes/output.glsl"

void main() {
    Hit hit = hit_of_pixel();
    Surface surface = surface_at(hit);
    vec3 color = lit_color(surface, hit);
#ifdef EMISSION
    color += EMISSION;
#endif
    emit(color, ray_to_offset(hit.offset, hit.direction, signed_range(surface, hit.range)), hit.range);
}
