// Switches: BELOW_HORIZON
#include "daylight.glsl"
#include "output.glsl"
#include "scene_fog.glsl"

void main() {
    vec3 direction = direction_at(pixel_place());
    vec3 color = BELOW_HORIZON ? backdrop_color(direction) : sky_color(direction);
    emit(fogged(color, fog_ray_to_sky(eye, direction)), 0.0);
}
