// The lamps' glow, for the same cells as the air buffer, and blended by range in the same way.
#include "air/buffer.glsl"

uniform sampler2D glow_layer; // and its glow_range
uniform float glow_mean_path; // m

// The log2 of a range, shrunk by the fog. Little of a ray's glow comes from deep in it, so all long rays are alike.
float glow_range(float signed_range) {
    float range = signed_range == 0.0 ? exp2(LOG2_SKY_RANGE) : abs(signed_range);
    return log2(range * glow_mean_path / (range + glow_mean_path));
}

// Weighed light, and its weight.
vec4 glow_tap(ivec2 at, float log2_own_range, float weight) {
    vec4 texel = texelFetch(glow_layer, clamp(at, ivec2(0), air_last), 0);
    return weight * range_weight(texel.w - log2_own_range) * vec4(texel.rgb, 1.0);
}

vec3 upsampled_glow(vec2 pixel, float signed_range) {
    vec2 place = pixel / air_step - air_offset, corner = floor(place), toward = place - corner;
    float range = glow_range(signed_range);
    vec4 sum = vec4(0.0);
    for (int tap = 0; tap < 4; tap++) {
        sum += glow_tap(ivec2(corner) + tap_side(tap), range, tap_weight(tap, toward));
    }
    return sum.rgb / sum.w;
}
