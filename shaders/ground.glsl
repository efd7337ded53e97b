// What the ground is made of, at one point.
// Switches: MIPMAPPED
#include "cover.glsl"
#include "map.glsl"
#include "surface.glsl"
#include "triangle.glsl"

// Heights as shares of the land's height range.
struct Altitudes {
    float eye;
    float per_metre;
    float snow_line;
};

uniform Altitudes altitudes;
uniform sampler2D surface_map; // normal x, normal z, share of the sky, share of the sun
uniform float log2_pixel_angle;

float ramp(float value, float sharpness) {
    return clamp(value * sharpness + 0.5, 0.0, 1.0);
}

// The cut face round the land's edge: plain stone, lit softly like the side of a relief model.
Surface wall_at(vec3 offset) {
    vec2 outward = -normalize(plane().xz);
    float altitude = altitudes.eye + offset.y * altitudes.per_metre;
    return Surface(vec3(0.15, 0.135, 0.12) * (0.7 + 0.6 * altitude), vec3(0.8 * outward.x, 0.6, 0.8 * outward.y), 0.85, 0.5);
}

Surface ground_at(vec3 offset, float range) {
    if (WALL) {
        return wall_at(offset);
    }
    // Filter for the pixel's width alone: its length on the ground would blur every distant slope.
    // A float's bits are its logarithm, near enough.
    float log2_pixel = float(floatBitsToInt(range)) / 8388608.0 - 126.96 + log2_pixel_angle;
    vec4 baked = textureLod(surface_map, map.eye + offset.xz * map.per_metre, MIPMAPPED ? log2_pixel - map.log2_cell : 0.0);
    vec2 detail_place = map.detail_eye + offset.xz * map.detail_per_metre;
    float detail_level = log2_pixel - map.log2_detail_texel;
    vec4 detail = textureLod(detail_map, detail_place, detail_level) - BYTE_ZERO;
    if (CLOSE) {
        vec4 finer = textureLod(detail_map, detail_place * 11.0, detail_level + 3.46) - BYTE_ZERO;
        vec4 finest = textureLod(detail_map, detail_place * 190.0, detail_level + 7.57) - BYTE_ZERO;
        detail += finer * vec4(0.9, 0.9, 0.3, 0.9) * max(1.0 - range / map.close, 0.0);
        detail += finest * vec4(1.4, 1.4, 0.1, 1.0) * max(1.0 - 12.0 * range / map.close, 0.0);
    }
    float patches = detail.z;
    float grain = detail.w;

    vec2 lean = baked.xy * 2.0 - 2.0 * BYTE_ZERO;
    float steep = dot(lean, lean);
    float altitude = altitudes.eye + offset.y * altitudes.per_metre;
    float hollow = 1.0 - baked.z - 0.45 * steep; // gullies hold water and snow; ridges shed both
    float crags = dot(detail.xy, lean);          // small faces that are steeper than the slope they are on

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
    normal.xz += detail.xy * normal.y * (0.1 + 0.8 * steep + 0.7 * rock);
    return Surface(albedo, normalize(normal), baked.z, baked.w);
}
