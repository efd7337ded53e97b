// A level plane, drawn over the whole screen.
#include "camera/depth.glsl"
#include "camera/hit.glsl"
#include "terrain/ground.glsl"
#include "terrain/material.glsl"

struct Ripples {
    vec2 eye; // texture coordinates under the eye
    float steepness;
};

uniform Ripples ripples;

const float RIPPLE_TILE = 128.0; // m

Hit hit_of_pixel() {
    float down = -ray_at(pixel_place()).y;
    if (down < 1e-6) {
        discard;
    }
    float ahead = (eye.y - ground.water) / max(down, 1e-6);
    gl_FragDepth = 0.5 + 0.5 * clip_depth(ahead) / ahead;
    return hit_ahead(ahead);
}

Surface surface_at(Hit hit) {
    vec2 place = ripples.eye + hit.offset.xz / RIPPLE_TILE;
    float level = log2_pixel_width(hit.range * inversesqrt(max(-hit.direction.y, 0.01))) + 2.0;
    float gusts = ramp(textureLod(detail_map, place / 8.0, level - 3.0).z - 0.5, 3.0);
    vec2 slope = textureLod(detail_map, place * vec2(1.0, 2.0), level).xy - BYTE_ZERO;
    slope += 0.8 * (textureLod(detail_map, place.yx * vec2(13.0, 7.0), level + 3.0).yx - BYTE_ZERO);
    slope *= ripples.steepness * (0.25 + gusts);
    float depth = max(ground.water - land_under(hit.offset), 0.0);
    vec3 albedo = mix(vec3(0.004, 0.014, 0.017), vec3(0.085, 0.075, 0.045), exp(-depth * vec3(1.1, 0.7, 0.8)));
    return Surface(albedo, normalize(vec3(slope.x, 1.0, slope.y)), 1.0, ON_WATER);
}
