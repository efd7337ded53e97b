// What water reflects: the land, found by marching over its heights, or the sky.
// Switches: TREES
#include "light/lit.glsl"
#include "terrain/ground.glsl"
#include "terrain/material.glsl"

const int REFLECTION_STEPS = 44;
const float CANOPY = 19.0; // m: the mean height of the woods

// How far above the land, or the woods on it, a point is.
float over_land(vec3 offset, out float woods) {
    float height = land_under(offset, ground.water - 1.0);
    woods = 0.0;
    if (TREES) { // Trees are reflected as a ragged blanket.
        vec3 place = vec3(offset.x, height - eye.y, offset.z);
        vec4 fine = textureLod(top_map, detail.eye + offset.xz * detail.per_metre, 0.0) - BYTE_ZERO;
        woods = height > ground.water + 1.0 ? ramp(wooded(land_texel(place), altitude_of(place)) + 0.22 * fine.z, 22.0) : 0.0;
        height += woods * CANOPY * (1.0 + fine.w);
    }
    return eye.y + offset.y - height;
}

// How far along a ray from the water the land is; 0 if it meets none.
float range_to_land(vec3 origin, vec3 direction, bool wanted, out float woods) {
    float highest = ground.plain + ground.relief + CANOPY, farthest = (highest - ground.water) / direction.y;
    float range = 0.0, over = 0.01;
    woods = 0.0;
    for (int taken = 0; wanted && taken < REFLECTION_STEPS && range < farthest; taken++) {
        float next = range + max(0.25 * ground.cell + 0.09 * range, 0.9 * over);
        float next_over = over_land(origin + direction * next, woods);
        if (next_over < 0.0) {
            return mix(range, next, over / (over - next_over));
        }
        range = next;
        over = next_over;
    }
    return 0.0;
}

// Ripples too small to see spread the sun into a patch of glints, which is wider on water that is farther off.
vec3 reflected_sky(vec3 direction, float range_to_water) {
    vec3 apart = direction - daylight.key_direction;
    float roughness = 0.012 + 0.05 * range_to_water / (range_to_water + 400.0);
    float glint = 0.02 / (roughness * roughness) * exp(-dot(apart, apart * vec3(4.0, 1.0, 4.0)) / (roughness * roughness));
    return open_sky_color(direction) + min(glint, 60.0) * daylight.sunlight;
}
