#include "light/lit.glsl"
#include "passes/output.glsl"

void main() {
    Hit hit = hit_of_pixel();
    emit(lit_color(surface_at(hit), hit), ray_to_offset(hit.offset, hit.direction, hit.range), hit.range);
}
