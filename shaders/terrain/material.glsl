// What the ground is made of, at one point.
#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "terrain/cover.glsl"
#include "terrain/map.glsl"

// Heights as shares of the land's height range.
struct Altitudes {
    float eye;
    float per_metre;
    float snow_line;
};

// Where the fine detail lies, measured from the eye.
struct Detail {
    vec2 eye;
    float per_metre;
    float log2_texel;
    float close; // m within which a finer layer shows
};

uniform Altitudes altitudes;
uniform Detail detail;
uniform sampler2D detail_map; // slope x, slope z, patches, grain

const float BYTE_ZERO = 128.0 / 255.0;

float ramp(float value, float sharpness) {
    return clamp(value * sharpness + 0.5, 0.0, 1.0);
}

// The cut face round the land's edge: plain stone, lit softly like the side of a relief model.
Surface wall_at(vec3 offset, vec2 outward) {
    float altitude = altitudes.eye + offset.y * altitudes.per_metre;
    return Surface(vec3(0.15, 0.135, 0.12) * (0.7 + 0.6 * altitude), vec3(0.8 * outward.x, 0.6, 0.8 * outward.y), 0.85, CUT_FACE);
}

Surface ground_at(Hit hit, bool close) {
    vec4 baked = land_texel(hit.offset);
    vec2 place = detail.eye + hit.offset.xz * detail.per_metre;
    float level = log2_pixel_width(hit.range) - detail.log2_texel;
    vec4 fine = textureLod(detail_map, place, level) - BYTE_ZERO;
    if (close) {
        vec4 finer = textureLod(detail_map, place * 11.0, level + 3.46) - BYTE_ZERO;
        vec4 finest = textureLod(detail_map, place * 190.0, level + 7.57) - BYTE_ZERO;
        fine += finer * vec4(0.9, 0.9, 0.3, 0.9) * max(1.0 - hit.range / detail.close, 0.0);
        fine += finest * vec4(1.4, 1.4, 0.1, 1.0) * max(1.0 - 12.0 * hit.range / detail.close, 0.0);
    }
    float patches = fine.z;
    float grain = fine.w;

    vec2 lean = baked.xy * 2.0 - 2.0 * BYTE_ZERO;
    float steep = dot(lean, lean);
    float altitude = altitudes.eye + hit.offset.y * altitudes.per_metre;
    float hollow = 1.0 - baked.z - 0.45 * steep; // gullies hold water and snow; ridges shed both
    float crags = dot(fine.xy, lean);            // small faces that are steeper than the slope they are on

    float wooded = min(cover.tree_line - altitude + 0.5 * hollow, 0.8 * steep + 0.25 * altitude - 0.08);
    float woods = ramp(wooded + 0.22 * patches + 0.22 * grain, 22.0);
    float rock = ramp(steep - cover.bare_slope + 0.5 * altitude - 0.5 * hollow + 0.25 * patches + 0.6 * crags, 7.0);
    float snow = ramp(altitude - altitudes.snow_line + 1.5 * hollow - 0.25 * steep + 0.12 * patches - 0.55 * crags, 16.0);

    vec3 stone = cover.rock;
    if (cover.strata) {
        float layer = altitude * 9.0 + 0.08 * patches;
        stone *= 1.0 + (abs(fract(layer) - 0.5) + abs(fract(layer * 3.7) - 0.5) - 0.5) * vec3(0.8, 1.3, 1.6);
    }
    vec3 albedo = mix(cover.meadow, cover.upland, ramp(altitude - 0.75 * cover.tree_line + 0.6 * patches, 2.2));
    albedo = mix(mix(albedo, cover.forest, woods), stone, rock) * max(1.0 + grain * (0.5 + woods), 0.1);
    albedo = mix(albedo, vec3(0.56, 0.58, 0.62), snow);

    vec3 normal = vec3(lean.x, sqrt(max(1.0 - steep, 0.01)), lean.y);
    normal.xz += fine.xy * normal.y * (0.1 + 0.8 * steep + 0.7 * rock);
    return Surface(albedo, normalize(normal), baked.z, ON_GROUND);
}
