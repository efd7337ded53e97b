// What the ground is made of, at one point.
// Switches: TREES WATER DRAPED ROAD
#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "terrain/cover.glsl"
#include "terrain/road.glsl"
#include "terrain/woods.glsl"

// Where the fine detail lies, measured from the eye.
struct Detail {
    vec2 eye;
    float per_metre;
    float log2_texel;
    float close; // m within which a finer layer shows
};

uniform Detail detail;
uniform float shore; // m from the eye up to the water
uniform sampler2D detail_map; // slope x, slope z, patches, grain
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

Surface ground_at(Hit hit, bool close) {
    vec4 baked = land_texel(hit.offset);
    vec2 place = detail.eye + hit.offset.xz * detail.per_metre;
    float level = log2_pixel_width(hit.range) - detail.log2_texel;
    vec4 fine = textureLod(detail_map, place, level) - BYTE_ZERO;
    // From afar, woods have a sharp edge and a grain of crowns. Near by, that would be camouflage.
    float near = close ? clamp(1.25 - 2.5 * hit.range / detail.close, 0.0, 1.0) : 0.0;
    vec4 finer = vec4(0.0), small = vec4(0.0);
    if (close) {
        finer = textureLod(detail_map, place * 11.0, level + 3.46) - BYTE_ZERO;
        small = textureLod(detail_map, place * 230.0, level + 7.85) - BYTE_ZERO;
        fine += finer * vec4(0.9, 0.9, 0.3, 0.9) * max(1.0 - hit.range / detail.close, 0.0);
        fine.xy += small.xy * 1.4 * max(1.0 - 12.0 * hit.range / detail.close, 0.0);
        small.z = 0.6 * small.z + finer.z;
    }
    float patches = fine.z;
    float grain = fine.w;

    vec2 lean = baked.xy * 2.0 - 2.0 * BYTE_ZERO;
    float steep = dot(lean, lean);
    float altitude = altitude_of(hit.offset);
    float hollow = 1.0 - baked.z - 0.45 * steep; // gullies hold water and snow; ridges shed both
    float crags = dot(fine.xy, lean);            // small faces that are steeper than the slope they are on

    float woods = ramp(wooded(baked, altitude) + 0.22 * patches + 0.22 * grain * (1.0 - 0.85 * near), 22.0 - 12.0 * near);
    float rock = ramp(steep - cover.bare_slope + 0.5 * altitude - 0.5 * hollow + 0.25 * patches + 0.6 * crags, 7.0);
    float snow = ramp(true_altitude_of(hit.offset) - altitudes.snow_line + 1.5 * hollow - 0.25 * steep + 0.12 * patches - 0.55 * crags, 16.0);

    vec3 stone = cover.rock;
    if (cover.strata) {
        float layer = true_altitude_of(hit.offset) * 9.0 + 0.08 * patches;
        stone *= 1.0 + (abs(fract(layer) - 0.5) + abs(fract(layer * 3.7) - 0.5) - 0.5) * vec3(0.8, 1.3, 1.6);
    }
    vec3 albedo = mix(cover.meadow, cover.upland, ramp(altitude - 0.75 * altitudes.tree_line + 0.6 * patches, 2.2));
    // Near by, grass has dry patches, and the woods are moss and fallen leaves.
    albedo *= 1.0 + near * small.z * vec3(0.9, 0.35, 0.3);
    vec3 litter = mix(1.9 * cover.forest, vec3(0.075, 0.052, 0.028), ramp(small.z + 0.5 * small.w - (TREES ? 0.0 : 0.25), 3.0));
    albedo = mix(mix(albedo, mix(cover.forest * (TREES ? 0.7 : 1.0), litter, near), woods), stone, rock);
    if (WATER) { // Shingle lies along the shore, and is dark where it is wet.
        float dry = hit.offset.y - shore + 2.0 * grain;
        albedo = mix(mix(vec3(0.035, 0.032, 0.026), vec3(0.15, 0.135, 0.11), ramp(dry - 0.5, 2.5)), albedo, ramp(dry - 1.3, 1.5));
    }
    albedo *= max(1.0 + grain * (0.5 + woods) * (1.0 - 0.7 * near) + 1.5 * small.w * near, 0.1);
    albedo = mix(albedo, vec3(0.56, 0.58, 0.62), snow);

    float bumps = 0.1 + 0.8 * steep + 0.7 * rock;
    if (DRAPED) { // It has its own detail, until it is seen from so near that its pixels would show.
        vec4 image = drape_at(hit);
        float magnified = clamp(0.4 * (log2_drape_texel - log2_pixel_width(hit.range) - 1.0), 0.0, 1.0);
        albedo = albedo * (1.0 - image.a) + image.rgb * max(1.0 + magnified * 0.5 * grain + 1.2 * small.w * near, 0.1);
        bumps *= 1.0 - image.a * (1.0 - 0.6 * magnified);
    }

    vec3 normal = vec3(lean.x, sqrt(max(1.0 - steep, 0.01)), lean.y);
    Surface surface = Surface(albedo, normalize(normal + vec3(fine.x, 0.0, fine.y) * normal.y * bumps), baked.z, ON_GROUND);
    return ROAD ? paved(surface, hit, normal, finer, small) : surface;
}
