// Where a pixel's light goes: into a sample to be averaged or, when it is the only one, straight into the picture.
// Switches: DIRECT

#if DIRECT
#include "passes/display.glsl"
#else
layout(location = 0) out vec4 light_and_range;
#endif

// The range is 0 in the sky.
void emit(vec3 light, float range) {
#if DIRECT
    write_picture(displayed(light));
#else
    light_and_range = vec4(light, range);
#endif
}
