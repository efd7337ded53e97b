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

bool is_on_ground_map(vec3 offset) {
    return all(lessThan(abs(ground.eye + offset.xz * ground.per_metre - 0.5), vec2(0.5)));
}

// `where_none` is the answer past the land's edge, and in its holes.
float land_under(vec3 offset, float where_none) {
    float sunk = ENDLESS ? clamp(length(offset.xz) * ground.sinking.x - ground.sinking.y, 0.0, 1.0) : 0.0;
    float share = textureLod(ground_map, ground.eye + offset.xz * ground.per_metre, 0.0).r;
    return ENDLESS || (share > 0.0 && is_on_ground_map(offset)) ? ground.plain + (1.0 - sunk) * ground.relief * share : where_none;
}

// Of the land, or of the water on it.
float ground_under(vec3 offset) {
    Folded in_file = Folded(offset, vec2(1.0), 1.0, 0.0);
    if (SURROUNDED && !is_on_ground_map(offset)) { // The map holds the surroundings as far as they are pulled to meet the file.
        in_file = folded(offset);
    }
    float height = land_under(in_file.offset, ground.plain);
    return max(SURROUNDED ? mix(mix(fold.base, height, in_file.kept), ground.plain, in_file.drowned) : height, ground.water);
}
