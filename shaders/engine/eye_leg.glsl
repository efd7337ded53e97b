// In the place of lamps/eye_leg.glsl. The way from the eye is judged as that from a lamp is, with no march.
#include "lamps/medium.glsl"

struct EyeLeg {
    AirPoint at_eye;
    vec3 direction;
};

float depth_from_eye(FogSettings settings, EyeLeg leg, AirPoint there, float range) {
    Lamp at_eye = lamp_from(vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
    return lamp_leg(settings, at_eye, leg.at_eye, there, leg.direction, max(range - settings.start_distance, 0.0)).depth;
}
