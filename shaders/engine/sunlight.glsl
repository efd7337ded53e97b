// In the place of light/sunlight.glsl.
#include "air/end.glsl"

float sunlight_in_air(vec3 offset, float softer) {
    return mix(fogviewer_sunlight(in_their_world(offset)), 1.0, faded_at(length(offset)));
}
