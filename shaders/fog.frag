#include "scene_fog.glsl"

uniform sampler2D lit; // light and distance
out vec4 light;

void main() {
    vec4 before = at_pixel(lit);
    light = vec4(fogged(before.rgb, ray_along(direction_at(pixel_place()), before.a)), before.a);
}
