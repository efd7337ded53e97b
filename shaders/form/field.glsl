// The fog's level and its unevenness, at one point.
// Switches: BILLOWS WISPS MIST ENDLESS
#include "camera/eye.glsl"
#include "fog.glsl"
#include "form/pattern.glsl"

struct Form {
    float billows; // m
    float wisps;
    float follow;  // the share of the ground's height that lifts the fog
    float feature; // m
    vec2 lift;     // m: the least and the most
    float slope;   // that the fog's level seldom passes
    float reach;   // m from the eye, past which the fog is smooth
};

struct Ground {
    vec2 eye; // texture coordinates under the eye
    vec2 per_metre;
    float cell;      // m
    vec2 sinking;    // Far away, endless land sinks into a plain: the share sunk is x times the distance, less y.
    float plain;     // m: the lowest
    float relief;
};

uniform Form form;
uniform Ground ground;
uniform sampler2D ground_map; // shares of the relief

struct Field {
    float above;      // m above the fog's base, once that has been moved
    float unevenness; // multiplies the density
    float swell;      // from about -0.5 in a trough to 0.5 on a crest
};

float ground_under(vec3 offset) {
    float sunk = ENDLESS ? clamp(length(offset.xz) * ground.sinking.x - ground.sinking.y, 0.0, 1.0) : 0.0;
    return ground.plain + (1.0 - sunk) * ground.relief * textureLod(ground_map, ground.eye + offset.xz * ground.per_metre, 0.0).r;
}

// How much of the pattern to read.
const int NO_PATTERN = 0, OUTLINES = 1, DETAIL = 2;

Field field_at(FogLayer layer, vec3 offset, int sight) {
    float height = eye.y + offset.y;
    Field field = Field(height - layer.base_height, 1.0, 0.0);
    if (MIST) { // Nothing is thicker than the mist on the ground.
        field.above -= form.follow * min(ground_under(offset), height);
    }
    if ((BILLOWS || WISPS) && sight != NO_PATTERN) {
        vec2 found = pattern_at(offset, field.above, sight == DETAIL);
        field.swell = BILLOWS ? found.x : 0.0;
        field.above -= form.billows * field.swell;
        field.unevenness = WISPS ? mix(1.0, found.y, form.wisps) : 1.0;
    }
    return field;
}
