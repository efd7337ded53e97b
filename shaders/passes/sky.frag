// Switches: BELOW_HORIZON
#include "light/sky.glsl"
#include "passes/output.glsl"

void main() {
    vec3 direction = direction_at(pixel_place());
    emit(BELOW_HORIZON ? backdrop_color(direction) : sky_color(direction), ray_from_eye(direction, 0.0), 0.0);
}
