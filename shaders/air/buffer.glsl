// The air buffer: a Marched for each of fewer rays than there are pixels, and the weights that blend its texels.
// Switches: FORM LIT
#include "air/marched.glsl"

// Any mean of these is as good a texel as those that it is of.
struct AirTexel {
    vec4 shading; // and the fog's depth d as d / (1 + d) or, in smooth fog, log2 of the range to the ray's end
    vec4 ranges;  // only with form: that log2; log2 of the range past which the fog hides all; and fog_span
    vec4 layer;   // only with lit form: the LayerDepths
};

uniform sampler2D air_shading;
uniform sampler2D air_ranges;
uniform sampler2D air_layer;
uniform ivec2 air_last;  // the last texel
uniform vec2 air_step;   // pixels across and down from one texel's ray to the next
uniform vec2 air_offset; // where in its cell of pixels a texel's ray lies, from 0 to 1
uniform float range_strictness; // see range_weight

const float LOG2_SKY_RANGE = 19.0; // about 500 km
const float OPAQUE_DEPTH = 5.0;

// `signed_range` is 0 in the sky.
float log2_range(float signed_range) {
    return signed_range == 0.0 ? LOG2_SKY_RANGE : min(log2(abs(signed_range)), LOG2_SKY_RANGE);
}

AirTexel packed_air(Marched marched, float signed_range) {
    float depth = min(marched.fog_depth, 1e4), range = log2_range(signed_range);
    float hidden_past = FORM && depth > OPAQUE_DEPTH ? log2_range(1.1 * marched.fog_span.y + 1e-3) : LOG2_SKY_RANGE;
    Shading shading = marched.shading;
    LayerDepths layer = marched.layer;
    return AirTexel(
        vec4(shading.beam, shading.diffuse, shading.ambient, FORM ? depth / (1.0 + depth) : range),
        vec4(min(range, hidden_past), hidden_past, min(marched.fog_span, 1e7)),
        vec4(layer.start, layer.end, layer.sun_excess, layer.of_volumes));
}

Marched unpacked_air(AirTexel texel) {
    float depth = FORM ? texel.shading.w / max(1.0 - texel.shading.w, 1e-4) : 0.0;
    LayerDepths layer = LayerDepths(texel.layer.x, texel.layer.y, texel.layer.z, texel.layer.w);
    return Marched(Shading(texel.shading.x, texel.shading.y, texel.shading.z), depth, texel.ranges.zw, layer);
}

AirTexel air_texel(ivec2 at) {
    at = clamp(at, ivec2(0), air_last);
    return AirTexel(
        texelFetch(air_shading, at, 0),
        FORM ? texelFetch(air_ranges, at, 0) : vec4(0.0),
        FORM && LIT ? texelFetch(air_layer, at, 0) : vec4(0.0));
}

// By how many doublings a texel's ray is longer or shorter than another. What lies behind opaque fog does not count.
float range_mismatch(AirTexel texel, float log2_other) {
    return FORM ? texel.ranges.x - min(log2_other, texel.ranges.y) : texel.shading.w - log2_other;
}

// From 1 for rays of one length, down to next to nothing for those on either side of a ridge or a leaf.
float range_weight(float mismatch) {
    float weight = 1.0 / (1.0 + range_strictness * mismatch * mismatch);
    return weight * weight;
}

struct AirSum {
    AirTexel total;
    float weight;
};

const AirSum NO_AIR = AirSum(AirTexel(vec4(0.0), vec4(0.0), vec4(0.0)), 0.0);

void add_texel(inout AirSum sum, AirTexel texel, float weight) {
    sum.total.shading += weight * texel.shading;
    sum.total.ranges += weight * texel.ranges;
    sum.total.layer += weight * texel.layer;
    sum.weight += weight;
}

AirTexel mean_of(AirSum sum) {
    float share = 1.0 / sum.weight;
    return AirTexel(share * sum.total.shading, share * sum.total.ranges, share * sum.total.layer);
}

ivec2 tap_side(int tap) {
    return ivec2(tap & 1, tap >> 1);
}

// It is bilinear, but a texel that is farther off still counts if it is the only one on this side of an edge.
float tap_weight(int tap, vec2 toward) {
    vec2 bilinear = mix(1.0 - toward, toward, vec2(tap_side(tap)));
    return bilinear.x * bilinear.y + (air_step.x > 1.0 ? 0.01 : 0.0);
}

// The bilateral upsample: the air of a pixel, from the four texels round it.
Marched upsampled_air(vec2 pixel, float signed_range) {
    vec2 place = pixel / air_step - air_offset, corner = floor(place), toward = place - corner;
    float range = log2_range(signed_range);
    AirSum sum = NO_AIR;
    for (int tap = 0; tap < 4; tap++) {
        AirTexel texel = air_texel(ivec2(corner) + tap_side(tap));
        add_texel(sum, texel, tap_weight(tap, toward) * range_weight(range_mismatch(texel, range)));
    }
    Marched marched = unpacked_air(mean_of(sum));
    if (FORM && signed_range != 0.0) { // If all four rays passed a mast, it keeps only the fog that lies before it.
        vec2 span = marched.fog_span;
        float before = clamp((1.2 * abs(signed_range) - span.x) / max(span.y - span.x, 1e-3), 0.0, 1.0);
        float depth = before * min(marched.fog_depth, OPAQUE_DEPTH);
        marched.layer.of_volumes *= before;
        marched.fog_depth = before < 1.0 ? depth : marched.fog_depth;
    }
    return marched;
}
