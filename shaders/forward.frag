#include "daylight.glsl"
#include "ground.glsl"
#include "output.glsl"
#include "scene_fog.glsl"

in vec3 offset;

void main() {
    float range = length(offset);
    FogRay ray = FogRay(offset / range, range, eye.y, eye.y + offset.y);
    emit(fogged(lit_color(ground_at(offset, range), offset, range), ray), range);
}
