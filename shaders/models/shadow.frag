// How near to the sun the nearest surface is, from 0 to 1.
#include "models/material.glsl"

layout(location = 0) out float nearness_to_sun;

void main() {
    albedo_here();
    nearness_to_sun = 1.0 - gl_FragCoord.z;
}
