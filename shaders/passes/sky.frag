// The forward pipeline's sky, through smooth fog.
// Switches: BELOW_HORIZON
#include "air/air.glsl"
#include "camera/pixel.glsl"
#include "light/sky.glsl"
#include "passes/output.glsl"
#include "terrain/table.glsl"

void main() {
    vec3 direction = direction_at(pixel_place());
    vec3 color = BELOW_HORIZON ? backdrop_color(direction) * table_shade(direction) : sky_color(direction);
    emit(seen_through(air_along(scene_fog(), ray_from_eye(direction, 0.0), unshaded_air()), color), 0.0);
}
