#include "daylight.glsl"
#include "ground.glsl"
#include "scene_fog.glsl"

in vec3 offset;
out vec4 light; // and distance

void main() {
    float range = length(offset);
    FogRay ray = FogRay(offset / range, range, eye.y, eye.y + offset.y);
    light = vec4(fogged(lit_color(ground_at(offset, range), offset), ray), range);
}
