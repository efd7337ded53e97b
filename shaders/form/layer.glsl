// Lit fog's light is known for a level layer. This finds the one that stands for fog with form, at one place.
#include "air/settings.glsl"
#include "form/form.glsl"

uniform float eye_above_level; // m: the height that fog_light.at_start was worked out for

// The scaled depth at a world height that is so far above the fog's moved base.
vec3 depth_at(FogSettings settings, float height, float above) {
    float base = settings.fog.base_height;
    vec3 nearer_top = fog_depth_upward(settings.fog, base + eye_above_level, base + above)
                    + settings.haze_tint * fog_depth_upward(settings.haze, eye.y, height);
    return min(fog_light.at_start - fog_light.scale * nearer_top, fog_light.at_ground);
}
