// The stretch of a ray along which lamps glow.
#include "lamps/eye_leg.glsl"

struct GlowRay {
    vec3 origin; // m from the eye
    vec3 direction;
    float first; // m along it
    float range;
    float jitter;
    EyeLeg leg;
};
