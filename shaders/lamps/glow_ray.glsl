// What rays.frag found for this texel.
#include "lamps/ray.glsl"
#include "water/fresnel.glsl"

uniform sampler2D glow_rays;
uniform sampler2D glow_shallow;
uniform sampler2D glow_deep;

GlowRay glow_ray(AirPoint at_eye) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 ray = texelFetch(glow_rays, texel, 0);
    EyeLeg leg = EyeLeg(at_eye, FORM ? texelFetch(glow_shallow, texel, 0) : vec4(0.0), FORM ? texelFetch(glow_deep, texel, 0) : vec4(0.0));
    float range = length(ray.xyz);
    return GlowRay(vec3(0.0), ray.xyz / range, 0.0, range, ray.w, leg);
}

// The share of the glow above it that the ray's end mirrors, if that is water.
float mirrored_share(GlowRay ray) {
    float over_water = eye.y + ray.direction.y * ray.range - ground.water;
    return abs(over_water) < 2e-4 * ray.range + 1e-3 && ray.direction.y < 0.0 ? fresnel(ray.direction, vec3(0.0, 1.0, 0.0)) : 0.0;
}
