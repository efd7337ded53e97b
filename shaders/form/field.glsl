// The fog's level and its unevenness, at one point.
// Switches: PATTERN MIST
#include "camera/eye.glsl"
#include "fog.glsl"
#include "form/pattern.glsl"
#include "terrain/ground.glsl"

struct Form {
    float billows; // m
    float wisps;
    float follow;  // the share of the ground's height that lifts the fog
    float feature; // m
    vec2 lift;     // m: the least and the most
    float slope;   // that the fog's level seldom passes
    float reach;   // m from the eye, past which the fog is smooth
    float step_bias; // m; see RayMarch. It is less when the eye is near enough to see the finest pattern.
};

uniform Form form;

struct Field {
    float above;      // m above the fog's base, once that has been moved
    float unevenness; // multiplies the density
    float swell;      // from about -0.5 in a trough to 0.5 on a crest
};

// How much of the pattern to read.
const int NO_PATTERN = 0, COARSE_PATTERN = 1, FULL_PATTERN = 2;

Field field_at(FogLayer layer, vec3 offset, int pattern_lod) {
    float height = eye.y + offset.y;
    Field field = Field(height - layer.base_height, 1.0, 0.0);
    if (MIST) { // Nothing is thicker than the mist on the ground.
        field.above -= form.follow * min(ground_under(offset), height);
    }
    if (PATTERN && pattern_lod != NO_PATTERN) {
        vec2 found = pattern_at(offset, field.above, pattern_lod == FULL_PATTERN);
        field.swell = found.x;
        field.above -= form.billows * field.swell;
        field.unevenness = mix(1.0, found.y, form.wisps);
    }
    return field;
}
