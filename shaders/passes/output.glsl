// Where a pixel's light goes: into a sample to be averaged or, when it is the only one, straight into the picture.
// Switches: DIRECT SHAFT_STEPS FORM MEASURED
#include "air/air.glsl"
#include "camera/pixel.glsl"

#if DIRECT
#include "passes/display.glsl"
#else
layout(location = 0) out vec4 light_and_range;
#endif

uniform sampler2D blue_noise;
uniform sampler2D measured; // the optical depth view

// A lattice would be quicker, but its regularity shows in shafts as hatching.
float sampling_noise() {
    return SHAFT_STEPS > 0 || FORM ? texelFetch(blue_noise, ivec2(pixel_place()) & 127, 0).r : 0.0;
}

// The range is 0 in the sky.
void emit(vec3 color, Ray ray, float range) {
    Air air = air_along(scene_fog(), ray, sampling_noise(), MEASURED ? at_pixel(measured) : UNMEASURED);
    vec3 light = seen_through(air, color);
#if DIRECT
    write_picture(displayed(light));
#else
    light_and_range = vec4(light, range);
#endif
}
