// Where a fogged pixel goes: into a sample to be averaged or, when it is the only one, straight into the picture.
// Switches: DIRECT
#include "display.glsl"

#if DIRECT
layout(location = 0) out uint picture;

void emit(vec3 light, float range) {
    picture = rgba_bytes(displayed(light));
}
#else
layout(location = 0) out vec4 light_and_range;

void emit(vec3 light, float range) {
    light_and_range = vec4(light, range);
}
#endif
