#include "daylight.glsl"
#include "scene_fog.glsl"

out vec4 light;

void main() {
    vec3 direction = direction_at(pixel_place());
    light = vec4(fogged(sky_color(direction), fog_ray_to_sky(eye, direction)), 0.0);
}
