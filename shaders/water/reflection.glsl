// What water reflects: the sky or the land, through the air between them. It is included after light_on is defined.
// Switches: LIT TREES LIMITED
#include "air/air.glsl"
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
        vec4 fine = textureLod(detail_map, detail.eye + offset.xz * detail.per_metre, 0.0) - BYTE_ZERO;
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

vec3 reflected(Surface water, Hit hit, vec3 body, float noise) {
    vec3 direction = reflect(hit.direction, water.normal);
    direction = normalize(vec3(direction.x, max(direction.y, 0.002), direction.z));
    float woods, range = range_to_land(hit.offset, direction, water.standing == ON_WATER, woods);

    vec3 offset = hit.offset + direction * range;
    Hit far = Hit(offset, normalize(offset), length(offset));
    Surface land = ground_at(far, false);
    land.albedo = mix(land.albedo, 0.8 * cover.forest, woods);
    // Ripples too small to see spread the sun into a patch of glints.
    vec3 apart = direction - (LIT ? fog_light.direction : daylight.sun_direction);
    float rough = 0.012 + 0.05 * hit.range / (hit.range + 400.0);
    float glint = 0.02 / (rough * rough) * exp(-dot(apart, apart * vec3(4.0, 1.0, 4.0)) / (rough * rough));
    vec3 sky = open_sky_color(direction) + min(glint, 60.0) * (LIT ? fog_light.sun : daylight.sunlight);

    float height = eye.y + hit.offset.y;
    FogRay path = fog_ray_to_sky(vec3(0.0, height, 0.0), direction);
    if (range > 0.0) {
        path = FogRay(direction, range, height, height + direction.y * range);
    }
    FogSettings settings = scene_fog();
    if (LIMITED) { // The cap is on both legs together, so this one may hide only what the first has left of it.
        float first_leg = air_along(settings, ray_to_offset(hit.offset, hit.direction, hit.range), noise, UNMEASURED).transmittance.g;
        settings.max_opacity = max(1.0 - (1.0 - settings.max_opacity) / max(first_leg, 1e-20), 0.0);
    }
    settings.start_distance = max(settings.start_distance - hit.range, 0.0);
    Air air = air_along(settings, Ray(hit.offset, path, true, false), noise, UNMEASURED);

    float glancing = 1.0 - max(dot(-hit.direction, water.normal), 0.0);
    float fresnel = 0.02 + 0.98 * glancing * glancing * glancing * glancing * glancing;
    return mix(body, seen_through(air, range > 0.0 ? light_on(land, far) : sky), fresnel);
}
