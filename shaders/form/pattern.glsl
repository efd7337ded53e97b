// What the wind carries: the shape of the billows, and the unevenness of the wisps. render/pattern.py makes its textures.
#include "form/noise.glsl"

// Places are in features, downwind and across the wind. The whole pattern repeats after 448 of them.
struct Pattern {
    vec2 eye;
    vec2 downwind;     // features per metre, east and south
    float per_metre;   // features
    float upward;      // tiles of the solid per metre of height
    float closeness;   // 1.6 over the features within which a finer layer shows
    vec2 loop_shift;   // A film ends by turning into the pattern that it began with.
    float loop_share;
    bool close;        // whether that finer layer is read at all
};

const float PATTERN_REACH = 300.0; // features from the eye, by which it has faded to its mean

// Small billows, and the wisps' density.
vec2 solid_at(vec3 tiles) {
    float slice = 32.0 * fract(tiles.y);
    vec4 pair = solid_texel(vec2(tiles.x, (tiles.z + floor(slice)) / 32.0));
    return mix(pair.xy, pair.zw, fract(slice)) * vec2(1.0, 16.0) - vec2(0.5, 0.0);
}

// Like a sine, with so many periods in the whole pattern. It bends the textures, so that no two of their tiles look alike.
vec2 bend(vec2 place, vec2 periods) {
    vec2 phase = fract(place.yx * (periods / 448.0)) - 0.5;
    return phase * (8.0 - 16.0 * abs(phase));
}

// The billows' height, from about -0.5 to 0.5, and the wisps' density, whose mean is 1.
vec2 pattern_in(Pattern pattern, vec2 place, float height, vec2 features_away, bool detailed) {
    vec2 found = sheet_texel(place / 32.0 + 0.15 * bend(place, vec2(3.0, 5.0))) * vec2(1.0, 8.0) - vec2(0.5, 0.0);
    if (detailed) {
        float upward = height * pattern.upward;
        vec3 tiles = vec3(0.5 * place + 0.22 * bend(place, vec2(19.0, 29.0)) - vec2(0.11 * upward, 0.0), upward).xzy;
        vec2 detail = mix(vec2(0.0, 1.0), solid_at(tiles), clamp(1.5 - features_away.y / 40.0, 0.0, 1.0));
        found = vec2(found.x + detail.x, found.y * detail.y);
        if (pattern.close) {
            vec2 finer = mix(vec2(0.0, 1.0), solid_at(5.0 * tiles), clamp(1.6 - features_away.x * pattern.closeness, 0.0, 0.8));
            found = vec2(found.x + 0.36 * finer.x, found.y * finer.y);
        }
    }
    return mix(vec2(0.0, 1.0), found, clamp(1.5 - features_away.x * (1.5 / PATTERN_REACH), 0.0, 1.0));
}

// `height` is in metres above the fog's level, as it would be without billows.
vec2 pattern_at(Pattern pattern, vec3 offset, float height, bool detailed) {
    vec2 downwind = pattern.downwind;
    vec2 place = pattern.eye + vec2(dot(offset.xz, downwind), offset.z * downwind.x - offset.x * downwind.y);
    // The middle layer shows from much farther above, where a ray crosses it in a few steps.
    vec2 features_away = vec2(length(offset), length(offset * vec3(1.0, 0.15, 1.0))) * pattern.per_metre;
    vec2 found = pattern_in(pattern, place, height, features_away, detailed);
    if (pattern.loop_share > 0.0) {
        float share = pattern.loop_share;
        found = mix(found, pattern_in(pattern, place + pattern.loop_shift, height, features_away, detailed), share);
        found.x *= inversesqrt(1.0 - 2.0 * share * (1.0 - share)); // or the billows would flatten halfway
    }
    return found;
}
