// What rays.frag found for this texel.
#include "lamps/eye_leg.glsl"

uniform sampler2D glow_rays;
uniform sampler2D glow_shallow;
uniform sampler2D glow_deep;

struct GlowRay {
    vec3 direction;
    float range;
    float jitter;
    EyeLeg leg;
};

GlowRay glow_ray(AirPoint at_eye) {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    vec4 ray = texelFetch(glow_rays, texel, 0);
    EyeLeg leg = EyeLeg(at_eye, FORM ? texelFetch(glow_shallow, texel, 0) : vec4(0.0), FORM ? texelFetch(glow_deep, texel, 0) : vec4(0.0));
    float range = length(ray.xyz);
    return GlowRay(ray.xyz / range, range, ray.w, leg);
}
