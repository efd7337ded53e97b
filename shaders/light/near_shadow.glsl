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
uniform float shadow_reach; // texels to each side that a filtered shadow reads
uniform sampler2D near_shadow_map;

const float SHADOW_TEXELS = 1024.0;

float sun_shadow_tap(vec2 at, float map, float nearness) {
    ivec2 texel = ivec2(clamp(at, 0.0, SHADOW_TEXELS - 1.0) + vec2(0.0, map * SHADOW_TEXELS));
    return texelFetch(near_shadow_map, texel, 0).r > nearness ? 0.0 : 1.0;
}

// A bell curve over the texels round a place. A wall's straight shadow on a floor would show each one as a tooth.
// `slope` is how the surface's own nearness changes from texel to texel.
float filtered_sun_shadow(vec2 at, float map, float nearness, vec2 slope, float reach) {
    vec2 sums = vec2(1e-20), middle = floor(at) + 0.5;
    for (float down = -reach; down <= reach; down++) {
        for (float across = -reach; across <= reach; across++) {
            vec2 tap = middle + vec2(across, down), apart = (tap - at) / (reach + 0.51), bell = 1.0 - apart * apart;
            float weight = bell.x * bell.y * bell.x * bell.y;
            sums += weight * vec2(sun_shadow_tap(tap, map, max(nearness + dot(slope, tap - at), 0.0)), 1.0);
        }
    }
    return sums.x / sums.y;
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
    vec3 facing = near_shadow.axes * normal;
    place += facing * (2.0 * texel);
    vec2 at = (place.xy - map.xy) / texel + 0.5 * SHADOW_TEXELS + shadow_jitter;
    float nearness = max((place.z + 0.5 * texel) * near_shadow.depth.x + near_shadow.depth.y, 0.0);
    vec2 slope = -facing.xy / max(facing.z, 0.25) * texel * near_shadow.depth.x;
    return !inside ? 1.0 : filtered ? filtered_sun_shadow(at, map.w, nearness, slope, facing.z > 0.0 ? shadow_reach : 0.0) : sun_shadow_tap(at, map.w, nearness);
}
