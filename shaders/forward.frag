#include "daylight.glsl"
#include "ground.glsl"
#include "output.glsl"
#include "scene_fog.glsl"

void main() {
    Hit hit = hit_of_pixel();
    vec3 color = lit_color(ground_at(hit.offset, hit.range), hit.offset, hit.direction);
    emit(fogged(color, FogRay(hit.direction, hit.range, eye.y, eye.y + hit.offset.y)), hit.range);
}
