// What the ground is made of, at one point.
// Switches: CLOSE
#include "map.glsl"
#include "pixel.glsl"
#include "surface.glsl"

struct Cover {
    vec3 meadow; // albedos
    vec3 forest;
    vec3 upland;
    vec3 rock;
    float lowest; // m
    float relief; // m
    float tree_line; // shares of the relief
    float snow_line;
    float bare_slope; // squared sine of the slope at which soil gives way to rock
    float strata;
};

uniform Cover cover;
uniform sampler2D surface_map; // normal x, normal z, share of the sky, share of the sun
uniform float log2_pixel_angle;

float ramp(float value, float sharpness) {
    return clamp(value * sharpness + 0.5, 0.0, 1.0);
}

Surface ground_at(vec3 offset, float range) {
    // Filter for the pixel's width alone. Its length on the ground would blur every distant slope.
    float log2_pixel = log2(range) + log2_pixel_angle;
    vec4 baked = textureLod(surface_map, map.eye + offset.xz * map.per_metre, log2_pixel - map.log2_cell);
    vec2 detail_place = map.detail_eye + offset.xz * map.detail_per_metre;
    float detail_level = log2_pixel - map.log2_detail_texel;
    vec4 detail = textureLod(detail_map, detail_place, detail_level) - BYTE_ZERO;
    if (CLOSE) {
        vec4 finer = textureLod(detail_map, detail_place * 11.0, detail_level + 3.46) - BYTE_ZERO;
        detail += finer * vec4(0.8, 0.8, 0.3, 0.8) * max(1.0 - range / map.close, 0.0);
    }

    vec2 lean = (baked.xy - BYTE_ZERO) * (255.0 / 127.0);
    float steep = dot(lean, lean);
    float altitude = (eye.y + offset.y - cover.lowest) / cover.relief;
    float patches = detail.z;
    float hollow = 1.0 - baked.z - 0.45 * steep; // gullies hold water and snow; ridges shed both

    float woods = ramp(min(cover.tree_line - altitude + 0.35 * hollow, 2.5 * steep + hollow - 0.1) + 0.3 * patches + 0.08 * detail.w, 28.0);
    float rock = ramp(steep - cover.bare_slope + 0.34 * (altitude - 0.45) - 0.3 * hollow + 0.3 * patches + 0.12 * detail.x, 9.0);
    float snow = ramp(altitude - cover.snow_line + 0.9 * hollow - 0.6 * steep + 0.12 + 0.2 * patches + 0.12 * detail.y, 24.0);

    float layer = altitude * 13.0 + 0.15 * patches;
    float bands = abs(fract(layer) - 0.5) + abs(fract(layer * 3.3) - 0.5) - 0.5;
    vec3 albedo = mix(cover.meadow, cover.upland, ramp(altitude - 0.75 * cover.tree_line + 0.6 * patches, 2.2));
    albedo *= 1.0 + 0.45 * detail.w;
    albedo = mix(albedo, cover.forest * (1.0 + 1.3 * detail.w), woods);
    albedo = mix(albedo, cover.rock * (1.0 + 0.6 * detail.w + cover.strata * bands * vec3(2.0, 3.0, 3.4)), rock);
    albedo = mix(albedo, vec3(0.8, 0.82, 0.86), snow);

    float rough = (0.12 + 0.3 * woods + 1.0 * rock) * (1.0 - 0.6 * snow);
    vec3 normal = vec3(lean.x, sqrt(max(1.0 - steep, 0.01)), lean.y);
    normal.xz += detail.xy * rough * normal.y;
    return Surface(albedo, normalize(normal), baked.z, baked.w);
}
