// In the place of lamps/shadow.glsl.
#include "lamps/lamp.glsl"

float lamplight_in_air(Lamp lamp, vec3 from_lamp) {
    return fogviewer_lamplight(int(lamp.shadow_row), in_their_world(lamp.offset + from_lamp));
}

float halo_light_in_air(Lamp lamp, vec3 from_lamp, float jitter) {
    return 1.0;
}
