// Lit fog's light is solved for one level layer, at the eye. This finds how deep in that layer another point lies.
#include "air/settings.glsl"
#include "camera/eye.glsl"

uniform float eye_above_level; // m: the height over the fog's base that fog_light.at_start was solved for

// The fog's optical depth straight up from that height to another. It is negative going down.
float fog_depth_from_eye_level(FogSettings settings, float above_base) {
    float base = settings.fog.base_height;
    return clamp(fog_depth_upward(settings.fog, base + eye_above_level, base + above_base), -1e12, 1e12);
}

// The scaled depth below the top of the air at a world height, given the result of the function above for it.
vec3 layer_depth_at(FogSettings settings, float height, float from_eye_level) {
    vec3 nearer_top = from_eye_level + settings.haze_tint * fog_depth_upward(settings.haze, eye.y, height);
    return min(fog_light.at_start - fog_light.scale * nearer_top, fog_light.at_ground);
}
