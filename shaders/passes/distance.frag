#include "air/end.glsl"

layout(location = 0) out float range;

void main() {
    Hit hit = hit_of_pixel();
    range = is_gone(hit.range) ? 0.0 : signed_range(surface_at(hit), hit.range);
}
