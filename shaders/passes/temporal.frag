// While the camera moves, each frame is one small, jittered sample. This adds it to those before it, which are moved to
// where they now belong on the screen: temporal anti-aliasing, with upsampling.
#include "passes/display.glsl"

uniform sampler2D light; // this frame's, and the range
uniform vec4 to_sample;  // a scale and a shift, from this pixel's place to that sample's texels
uniform sampler2D history;
uniform mat3 history_from_offset; // to its texture coordinates, once divided by z
uniform vec3 eye_moved;           // m since then
uniform float new_share;          // of a pixel that has a sample right on it; 1 if there is no history
uniform float leeway;             // how far the history may lie outside the new sample's colours, in spans of those
layout(location = 1) out vec4 history_out;

const float SKY_RANGE = 1e7; // m

void main() {
    vec2 place = gl_FragCoord.xy * to_sample.xy + to_sample.zw, corner = floor(place), toward = place - corner;
    ivec2 last = textureSize(light, 0) - 1;
    vec3 smooth_light = vec3(0.0), least = vec3(1e30), most = vec3(0.0);
    vec4 sharp = vec4(0.0); // weighed toward the nearest texel, and the sum of those weights
    float range = SKY_RANGE;
    for (int tap = 0; tap < 4; tap++) {
        ivec2 side = ivec2(tap & 1, tap >> 1);
        vec4 texel = texelFetch(light, clamp(ivec2(corner) + side, ivec2(0), last), 0);
        vec2 bilinear = mix(1.0 - toward, toward, vec2(side));
        float weight = bilinear.x * bilinear.y;
        smooth_light += weight * texel.rgb;
        sharp += weight * weight * vec4(texel.rgb, 1.0);
        least = min(least, texel.rgb);
        most = max(most, texel.rgb);
        range = texel.a > 0.0 ? min(range, texel.a) : range; // An edge moves with what is in front.
    }

    vec3 before = history_from_offset * (direction_at(gl_FragCoord.xy) * range + eye_moved);
    vec2 uv = before.xy / before.z, size = vec2(textureSize(history, 0));
    bool was_in_view = before.z > 0.0 && all(lessThan(abs(uv - 0.5), vec2(0.5))) && new_share < 1.0;
    // A plain bilinear read would blur it a little more in every frame.
    vec2 texels = uv * size - 0.5, between = fract(texels);
    vec3 old = textureLod(history, (floor(texels) + 0.5 + between * between * (3.0 - 2.0 * between)) / size, 0.0).rgb;
    // Whatever has just been uncovered has a history that is not its own, which this keeps from trailing.
    old = clamp(old, least - leeway * (most - least), most + leeway * (most - least));

    vec3 result = was_in_view ? mix(old, sharp.rgb / sharp.a, new_share * sharp.a) : smooth_light;
    history_out = vec4(result, 0.0);
    write_picture(displayed(result));
}
