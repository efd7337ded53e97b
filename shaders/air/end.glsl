// The end distance.
// Switches: END
#include "style.glsl"

uniform float end_distance;

// For a thing so many metres from the eye; 0 stands for the sky.
float faded_at(float range) {
    return END ? fog_faded(abs(range), end_distance) : 0.0;
}

bool is_gone(float range) {
    return END && abs(range) >= end_distance;
}
