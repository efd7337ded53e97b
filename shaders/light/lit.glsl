// Switches: ENDLESS
#include "camera/hit.glsl"
#include "light/sky.glsl"
#include "light/sunlight.glsl"
#include "light/surface.glsl"

uniform float reach; // m over the ground to where an endless world stops being drawn

// What a surface sends toward the eye, before the air.
vec3 lit_color(Surface surface, Hit hit) {
    float facing = dot(surface.normal, daylight.sun_direction);
    // The sky is brighter on the sun's side, and sunlit slopes light those that face them.
    float ambient = surface.open_sky * surface.open_sky * (1.0 + 0.7 * facing);
    float sun = surface.standing == CUT_FACE ? 0.5 : sunlight_at(hit.offset, surface.standing == ON_GROUND);
    float direct = max(facing, 0.0) * sun + 0.06 * (1.0 - surface.open_sky);
    vec3 color = surface.albedo * (daylight.skylight * ambient + daylight.sunlight * direct);
    if (ENDLESS) {
        // Melt into the horizon before the triangles run out.
        float out_of_reach = dot(hit.offset.xz, hit.offset.xz) / (reach * reach);
        color = mix(color, backdrop_color(hit.direction), clamp(2.0 * out_of_reach - 0.9, 0.0, 1.0));
    }
    return color;
}
