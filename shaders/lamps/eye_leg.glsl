// The optical depth from the eye to any point of a ray. For fog with form, rays.frag has marched the ray once for all
// the lamps, and noted where it reached each of these depths.
#include "lamps/medium.glsl"

const vec4 SHALLOW_DEPTHS = vec4(0.02, 0.12, 0.35, 0.8), DEEP_DEPTHS = vec4(1.6, 3.2, 7.0, 1e30);

struct EyeLeg {
    AirPoint at_eye;
    vec4 shallow; // m along the ray
    vec4 deep;    // Its last number is the depth of the whole ray.
};

float fog_depth_to(EyeLeg leg, float range) {
    vec4 starts = vec4(0.0, leg.shallow.xyz), later_starts = vec4(leg.shallow.w, leg.deep.xyz);
    vec4 shares = clamp((range - starts) / max(leg.shallow - starts, 1e-6), 0.0, 1.0);
    vec3 later_shares = clamp((range - later_starts.xyz) / max(leg.deep.xyz - later_starts.xyz, 1e-6), vec3(0.0), vec3(1.0, 1.0, 9.0));
    vec4 shallow = min(SHALLOW_DEPTHS, leg.deep.w), deep = min(DEEP_DEPTHS, leg.deep.w);
    return dot(shares, shallow - vec4(0.0, shallow.xyz)) + dot(later_shares, deep.xyz - vec3(shallow.w, deep.xy));
}

float depth_from_eye(FogSettings settings, EyeLeg leg, AirPoint there, float range) {
    vec2 depths = mean_densities(settings, leg.at_eye, there) * max(range - settings.start_distance, 0.0);
    return (FORM ? fog_depth_to(leg, range) : depths.x) + depths.y;
}
