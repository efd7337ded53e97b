#include "output.glsl"
#include "scene_fog.glsl"

uniform sampler2D lit; // light and distance

void main() {
    vec4 before = at_pixel(lit);
    emit(fogged(before.rgb, ray_along(direction_at(pixel_place()), before.a)), before.a);
}
