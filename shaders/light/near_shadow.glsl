// The shadows of models and of nearby trees: three maps in one column, each wider and coarser than the last. See render/near_shadow.py.
// Switches: NEAR_SHADOWS FILTERED_SHADOWS

struct NearShadow {
    mat3 axes;  // from offsets to metres across the sun's beam, up it, and toward the sun
    vec3 near;  // for each map, its middle in those metres and its half width
    vec3 middle;
    vec3 far;
    vec2 depth; // from metres toward the sun to the maps' values
};

uniform NearShadow near_shadow;
uniform vec2 shadow_jitter; // texels. The mean of many samples has soft edges.
uniform sampler2D near_shadow_map;

const float SHADOW_TEXELS = 1024.0;

float sun_shadow_tap(vec2 at, float map, float nearness) {
    ivec2 texel = ivec2(clamp(at, 0.0, SHADOW_TEXELS - 1.0) + vec2(0.0, map * SHADOW_TEXELS));
    return texelFetch(near_shadow_map, texel, 0).r > nearness ? 0.0 : 1.0;
}

// A quadratic B-spline over three by three texels. A wall's straight shadow on a floor would show each texel as a tooth.
float filtered_sun_shadow(vec2 at, float map, float nearness) {
    vec2 off = fract(at) - 0.5, before = 0.5 * (0.5 - off) * (0.5 - off), after = 0.5 * (0.5 + off) * (0.5 + off);
    float sum = 0.0;
    for (int tap = 0; tap < 9; tap++) {
        ivec2 side = ivec2(tap % 3, tap / 3) - 1;
        vec2 weights = mix(mix(1.0 - before - after, before, equal(side, ivec2(-1))), after, equal(side, ivec2(1)));
        sum += weights.x * weights.y * sun_shadow_tap(at + vec2(side), map, nearness);
    }
    return sum;
}

// A surface gives its normal, so that it does not shade itself.
float sunlight_past_things(vec3 offset, vec3 normal, bool filtered) {
    if (!NEAR_SHADOWS) {
        return 1.0;
    }
    vec3 place = near_shadow.axes * offset;
    vec4 map = vec4(near_shadow.far, 2.0);
    map = all(lessThan(abs(place.xy - near_shadow.middle.xy), vec2(0.98 * near_shadow.middle.z))) ? vec4(near_shadow.middle, 1.0) : map;
    map = all(lessThan(abs(place.xy - near_shadow.near.xy), vec2(0.98 * near_shadow.near.z))) ? vec4(near_shadow.near, 0.0) : map;
    // By the same bound as above, so that a map which repeats the one before it is never read.
    bool inside = all(lessThan(abs(place.xy - map.xy), vec2(0.98 * map.z)));
    float texel = 2.0 * map.z / SHADOW_TEXELS;
    place += near_shadow.axes * normal * ((filtered ? 2.6 : 2.0) * texel);
    vec2 at = (place.xy - map.xy) / texel + 0.5 * SHADOW_TEXELS + (filtered ? 0.6 : 1.0) * shadow_jitter;
    float nearness = max((place.z + 0.5 * texel) * near_shadow.depth.x + near_shadow.depth.y, 0.0);
    return !inside ? 1.0 : filtered ? filtered_sun_shadow(at, map.w, nearness) : sun_shadow_tap(at, map.w, nearness);
}
