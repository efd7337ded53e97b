// What the ground is made of, at one point.
// Switches: TREES WATER DRAPED ROAD SNOWY
#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "terrain/cover.glsl"
#include "terrain/detail.glsl"
#include "terrain/road.glsl"
#include "terrain/snow.glsl"
#include "terrain/seam.glsl"
#include "terrain/woods.glsl"
#include "trees/stand.glsl"

uniform float shore; // m from the eye up to the water
uniform sampler2D drape_map;
uniform float log2_drape_texel;
uniform float drape_gain;

// The draped image as an albedo, already multiplied by the share of the ground that it covers.
vec4 drape_at(Hit hit) {
    vec4 texel = textureLod(drape_map, map_place(hit.offset), log2_pixel_width(hit.range) - log2_drape_texel);
    return vec4(min(drape_gain * texel.rgb, 0.8), texel.a);
}

// The cut face round the land's edge: pale and level-bedded, and lit softly, like the side of a relief model.
Surface wall_at(vec3 offset, vec2 outward) {
    float bed = true_altitude_of(offset) * 14.0;
    float shade = 0.92 + 0.16 * ramp(abs(fract(bed) - 0.5) - 0.25, 8.0);
    return Surface(vec3(0.36, 0.33, 0.29) * shade, vec3(0.8 * outward.x, 0.6, 0.8 * outward.y), 0.9, CUT_FACE);
}

// Round 0, and higher in the paler beds.
float bed_at(Hit hit, Grain grain) {
    float bed = true_altitude_of(hit.offset) * 5.3 + 0.06 * grain.patches;
    return abs(fract(bed) - 0.5) + 0.6 * abs(fract(bed * 2.7) - 0.5) - 0.4;
}

const vec3 WEATHERING = vec3(0.028, 0.025, 0.021); // Dust and lichen pale near rock, which no haze lightens.

vec3 rock_albedo(Hit hit, Grain grain, float near) {
    vec3 albedo = cover.rock * max(1.0 + grain.tone * vec3(1.8, 1.7, 1.6) + grain.patches * vec3(0.7, 0.55, 0.4) - 0.5 * grain.streaks, 0.25) + near * WEATHERING;
    albedo *= max(1.0 + (grain.blocks.w + 0.4 * grain.grit.w) * vec3(1.1, 1.06, 1.0) + grain.mottle * vec3(0.3, 0.1, -0.2), 0.3);
    if (cover.is_banded) {
        albedo *= 1.0 + bed_at(hit, grain) * vec3(0.5, 1.1, 1.5);
    }
    return albedo;
}

Surface ground_at(Hit hit, bool close, bool around) {
    Folded in_file = around ? folded_at_edge(hit.offset, around_texel(hit.offset)) : Folded(hit.offset, vec2(1.0), 1.0, 0.0);
    Plan plan = plan_at(hit, close);
    // A crag takes the slope of the side that it faces, so a crest is a broken edge and not a level strip.
    vec2 aside = close ? 1.7 * closeness(hit) * exp2(map.log2_cell) * plan.top.xy : vec2(0.0);
    vec4 baked = land_texel(in_file.offset + vec3(aside.x, 0.0, aside.y), hit.range);
    vec2 lean = (baked.xy * 2.0 - 2.0 * BYTE_ZERO) * in_file.lean;
    float steep = dot(lean, lean), altitude = altitude_of(hit.offset);
    vec3 slope = vec3(lean.x, sqrt(max(1.0 - steep, 0.01)), lean.y);
    Grain grain = grain_at(hit, plan, slope, close);
    float hollow = 1.0 - baked.z - 0.45 * steep; // Gullies hold water, scree and snow, and ridges shed them.
    float near = close ? clamp(1.2 - 12.0 * hit.range / detail.close, 0.0, 1.0) : 0.0;
    float rubble = grain.crowns * slope.y * (1.0 - near); // It is as fine as a texel, which the crags are not.

    // Rock breaks through on the small faces that are steeper than their slope, and soil and snow lie on the ledges.
    float bare = steep - cover.bare_slope + 0.5 * altitude - 0.7 * hollow + 0.25 * grain.patches;
    if (cover.is_banded) { // Thin hard beds crop out of the slopes as ledges.
        float ledge = abs(fract(true_altitude_of(hit.offset) * 23.0 + 0.5 * grain.patches) - 0.5);
        bare += ramp(0.09 - ledge + 0.25 * grain.patches, 12.0) * min(14.0 * steep, 0.42);
    }
    // From near by it shows that level ground has no crags, so painted ones would be stains on it.
    float most_relief = 1.0 - near * max(0.85 - 3.0 * steep, 0.0);
    vec3 broken = normalize(slope + grain.crags * most_relief * clamp(0.7 + 1.6 * bare, 0.15, 1.0));
    float steeper = 1.0 - broken.y * broken.y - steep;
    float rock = ramp(bare + 0.75 * steeper - 0.1 * grain.blocks.y + 0.1 * grain.blades, 9.0 + 12.0 * near);
    float scree = ramp(bare + 0.13 + 1.5 * hollow + 0.35 * grain.streaks, 7.0) * ramp(steep - 0.14, 8.0);
    // From afar, woods have a sharp edge and a grain of crowns. Near by, that would be camouflage.
    float stocked = TREES ? 0.1 * textureLod(woods_map, map_place(in_file.offset), 0.0).x - 0.05 : wooded(baked, altitude) + 0.22 * unrepeated(grain.patches, map_place(hit.offset));
    float woods = ramp(stocked + (TREES ? 0.06 * grain.crowns : 0.22 * grain.canopy) * (1.0 - near) + 0.05 * grain.mottle, 22.0 - 12.0 * near);

    vec3 albedo = mix(cover.meadow, cover.upland, ramp(altitude - 0.75 * altitudes.tree_line + 0.6 * grain.patches - 2.0 * hollow, 2.2));
    albedo *= 1.0 + grain.mottle * vec3(1.2, 0.9, 1.25) + (cover.is_banded ? 0.1 : 0.5) * grain.crowns * (1.0 - near) + (cover.is_banded ? 1.6 * grain.gravel.w : 1.7 * grain.blades) + steeper * vec3(0.3, -0.1, 0.1);
    if (cover.is_banded) { // Dry soil takes the colour of the bed that it came from, and has pale washes and dots of scrub.
        albedo *= 1.0 + bed_at(hit, grain) * vec3(0.35, 0.9, 1.3) + 0.7 * grain.patches + 0.5 * grain.streaks * min(12.0 * steep, 1.0);
        albedo = mix(albedo, cover.forest, (1.0 - near) * 0.9 * ramp(0.7 * grain.canopy + 0.8 * grain.mottle + 0.9 * grain.blades + min(0.5 * grain.patches + 2.0 * hollow, 0.2) - 0.24, 9.0));
    }
    vec3 litter = mix(1.5 * cover.forest, vec3(0.075, 0.052, 0.028), ramp(grain.mottle + 0.5 * grain.blades + (TREES ? 0.2 : -0.25), 3.0));
    vec3 under_trees = mix(cover.forest * (1.0 + 2.2 * (TREES ? grain.crowns : grain.canopy)), litter * (1.0 + (TREES ? 0.0 : 1.2 * grain.canopy + grain.mottle) + 1.7 * grain.blades + 2.2 * grain.gravel.w), TREES && close ? clamp(1.5 - 3.0 * hit.range / detail.close, 0.0, 1.0) : near);
    float stones = close ? max(scree, closeness(hit) * ramp(grain.gravel.z + cover.stoniness + 0.5 * bare - 1.1 * grain.mottle - 0.06, 14.0)) : scree;
    albedo = mix(albedo, cover.scree * (1.0 + 0.9 * grain.streaks * steep + 0.4 * grain.crowns + 2.4 * grain.gravel.w), stones);
    albedo = mix(mix(albedo, under_trees, woods), rock_albedo(hit, grain, near) * (1.0 + 1.1 * rubble), rock);
    if (WATER) { // Shingle lies along the shore, and is dark where it is wet.
        float dry = hit.offset.y - shore + grain.crowns + grain.mottle;
        vec3 shingle = mix(vec3(0.035, 0.032, 0.026), vec3(0.15, 0.135, 0.11), ramp(dry - 0.3, 2.5));
        albedo = mix(shingle * (1.0 + 1.8 * grain.gravel.w), albedo, ramp(dry - 0.8, 2.5));
    }
    vec3 soft = slope + 0.3 * grain.swells + 2.4 * (cover.is_banded ? 0.6 + 0.4 * stones : stones) * vec3(grain.gravel.x, 0.0, grain.gravel.y);
    if (cover.is_banded) { // Rills run down the slopes.
        soft += min(7.0 * steep, 0.8) * (1.0 - near) * grain.streaks * vec3(-lean.y, 0.0, lean.x) * inversesqrt(steep + 1e-4);
    }
    vec3 normal = mix(soft, broken, max(rock, 0.3)) + rock * (most_relief * grain.blocks.xyz + 0.35 * grain.grit.xyz);

    albedo = max(albedo, 0.004);
    if (SNOWY) {
        cover_with_snow(albedo, normal, hit, grain, Relief(slope, broken, steep, steeper, hollow, rubble, near), close);
    }
    if (DRAPED) { // It has its own detail, until it is seen from so near that its pixels would show.
        vec4 image = drape_at(Hit(in_file.offset, hit.direction, hit.range));
        float magnified = clamp(0.4 * (log2_drape_texel - log2_pixel_width(hit.range) - 1.0), 0.0, 1.0);
        float texture = mix(0.5 * grain.crowns + grain.mottle + 1.2 * grain.blades, 2.0 * grain.tone, rock);
        albedo = albedo * (1.0 - image.a) + image.rgb * max(1.0 + magnified * texture, 0.1);
        normal = mix(normal, slope, image.a * (1.0 - 0.7 * magnified));
    }
    Surface surface = Surface(albedo, normalize(normal), baked.z * (TREES ? 1.0 - 0.45 * woods * sqrt(stand.thickness) * (1.0 - near) : 1.0), around ? AROUND : ON_GROUND);
    return ROAD ? paved(surface, hit, slope, grain) : surface;
}
