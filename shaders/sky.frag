// Switches: BELOW_HORIZON ANY_FOG
#include "daylight.glsl"
#include "output.glsl"
#include "scene_fog.glsl"

void main() {
    vec3 direction = direction_at(pixel_place());
    if (BELOW_HORIZON && ANY_FOG && !LIMITED && SHAFT_STEPS == 0) { // An endless ray down through fog leaves nothing.
        emit(fog_airlight(fog, direction), 0.0);
        return;
    }
    vec3 color = BELOW_HORIZON ? backdrop_color(direction) : sky_color(direction);
    emit(fogged(color, fog_ray_to_sky(eye, direction)), 0.0);
}
