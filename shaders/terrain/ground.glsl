// The land's height anywhere, smoothly interpolated. See render/ground.py.
// Switches: ENDLESS
#include "terrain/surroundings.glsl"

struct Ground {
    vec2 eye; // texture coordinates under the eye
    vec2 per_metre;
    float cell;   // m
    vec2 sinking; // Far away, endless land sinks into a plain: the share sunk is x times the distance, less y.
    float plain;  // m: the lowest
    float relief;
    float water;  // m: its level, or far below everything
};

uniform Ground ground;
uniform sampler2D ground_map; // shares of the relief; 0 where there is no land

const float OPEN_WATER_DEPTH = 1000.0; // m

// `where_none` is the answer past the land's edge, and in its holes.
float land_under(vec3 offset, float where_none) {
    float sunk = ENDLESS ? clamp(length(offset.xz) * ground.sinking.x - ground.sinking.y, 0.0, 1.0) : 0.0;
    float share = textureLod(ground_map, ground.eye + offset.xz * ground.per_metre, 0.0).r;
    return ENDLESS || share > 0.0 ? ground.plain + (1.0 - sunk) * ground.relief * share : where_none;
}

// Of the land, or of the water on it.
float ground_under(vec3 offset) {
    float around = ground.plain;
    if (SURROUNDED) {
        Folded in_file = folded(offset);
        around = mix(mix(fold.base, land_under(in_file.offset, fold.base), in_file.kept), ground.plain, in_file.drowned);
    }
    // Past its last heights the map falls to 0, which would cut a trench in mist between the file and its surroundings.
    vec2 place = ground.eye + offset.xz * ground.per_metre;
    bool past_edge = SURROUNDED && any(greaterThan(abs(place - 0.5), 0.5 - 1.5 / vec2(textureSize(ground_map, 0))));
    return max(past_edge ? around : land_under(offset, around), ground.water);
}
