// Switches: BELOW_HORIZON
#include "light/sky.glsl"
#include "passes/output.glsl"
#include "terrain/table.glsl"

void main() {
    vec3 direction = direction_at(pixel_place());
    vec3 color = BELOW_HORIZON ? backdrop_color(direction) * table_shade(direction) : sky_color(direction);
    emit(color, ray_from_eye(direction, 0.0), 0.0);
}
