// What water reflects: the land and its trees, found by marching over its heights, or the sky.
// Switches: TREES
#include "light/lit.glsl"
#include "terrain/material.glsl"
#include "trees/march.glsl"

const int REFLECTION_STEPS = 44, STEPS_AMONG_TREES = 9;

// How far along a ray from the water the land is; 0 if it meets none. `woods_from` is where it may first meet a tree.
float range_to_land(vec3 origin, vec3 direction, bool wanted, out float woods_from) {
    float highest = ground.plain + ground.relief + (TREES ? TALLEST : 0.0), farthest = (highest - ground.water) / direction.y;
    float range = 0.0, over = 0.01;
    woods_from = 1e9;
    for (int taken = 0; wanted && taken < REFLECTION_STEPS && range < farthest; taken++) {
        float next = range + max(0.25 * ground.cell + 0.09 * range, 0.9 * over - (TREES ? TALLEST : 0.0));
        vec3 offset = origin + direction * next;
        vec4 site = TREES ? site_at(offset) : vec4(land_under(offset, ground.water - 1.0) - eye.y, 0.0, 0.0, 0.0);
        float next_over = offset.y - site.x;
        woods_from = site.y > 0.05 && next_over < TALLEST * site.z ? min(woods_from, range) : woods_from;
        if (next_over < 0.0) {
            return mix(range, next, over / (over - next_over));
        }
        range = next;
        over = next_over;
    }
    return 0.0;
}

// `range` is 0 where it is the sky.
Surface reflected_surface(vec3 origin, vec3 direction, bool wanted, out float range) {
    float woods_from;
    range = range_to_land(origin, direction, wanted, woods_from);
    vec3 offset = origin + direction * range + vec3(0.0, wanted ? 0.0 : 1.0, 0.0);
    Surface surface = ground_at(Hit(offset, normalize(offset), length(offset)), false, false);
    if (TREES) {
        Tree tree;
        float to_tree = range_to_tree(origin, direction, woods_from, range > 0.0 ? range : 1e8, STEPS_AMONG_TREES, lod_dither(), false, tree);
        if (to_tree > 0.0) {
            range = to_tree;
            surface = crown_at(tree, origin + direction * range);
        }
    }
    return surface;
}

// Ripples too small to see spread the sun into a patch of glints, which is wider on water that is farther off.
vec3 reflected_sky(vec3 direction, float range_to_water) {
    vec3 apart = direction - daylight.key_direction;
    float roughness = 0.012 + 0.05 * range_to_water / (range_to_water + 400.0);
    float glint = 0.02 / (roughness * roughness) * exp(-dot(apart, apart * vec3(4.0, 1.0, 4.0)) / (roughness * roughness));
    return open_sky_color(direction) + min(glint, 60.0) * daylight.sunlight;
}
