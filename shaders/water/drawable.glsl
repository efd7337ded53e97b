// A level plane, drawn over the whole screen.
#include "camera/depth.glsl"
#include "camera/hit.glsl"
#include "terrain/ground.glsl"
#include "terrain/material.glsl"

struct Ripples {
    vec2 eye; // texture coordinates under the eye
    float steepness;
    float least_depth; // m; a file often has the surface of the sea, and not its bed
};

uniform Ripples ripples;

const float RIPPLE_TILE = 128.0; // m

Hit hit_of_pixel() {
    float down = -ray_at(pixel_place()).y;
    if (down < 1e-6) {
        discard;
    }
    float ahead = (eye.y - ground.water) / max(down, 1e-6);
    float nearer = ahead * 0.9999; // so that it covers ground which is at just its level
    gl_FragDepth = 0.5 + 0.5 * clip_depth(nearer) / nearer - 3e-7;
    return hit_ahead(ahead);
}

Surface surface_at(Hit hit) {
    vec2 place = ripples.eye + hit.offset.xz / RIPPLE_TILE;
    float level = log2_pixel_width(hit.range * inversesqrt(max(-hit.direction.y, 0.01))) + 2.0;
    float gusts = ramp(textureLod(top_map, place / 8.0, level - 3.0).z - 0.5, 3.0);
    vec2 slope = textureLod(top_map, place * vec2(1.0, 2.0), level).xy - BYTE_ZERO;
    slope += 0.8 * (textureLod(top_map, place.yx * vec2(13.0, 7.0), level + 3.0).yx - BYTE_ZERO);
    slope *= ripples.steepness * (0.25 + gusts);
    float depth = max(ground.water - land_under(hit.offset, ground.water - OPEN_WATER_DEPTH), ripples.least_depth);
    vec3 albedo = mix(vec3(0.004, 0.014, 0.017), vec3(0.085, 0.075, 0.045), exp(-depth * vec3(1.1, 0.7, 0.8)));
    if (DRAPED) { // Shoals and silt show through, and fade before the image's edge does.
        vec2 inside = 0.5 - abs(map_place(hit.offset) - 0.5);
        vec4 image = drape_at(hit) * 0.5 * smoothstep(0.0, 0.2, inside.x) * smoothstep(0.0, 0.2, inside.y);
        albedo = albedo * (1.0 - image.a) + image.rgb;
    }
    return Surface(albedo, normalize(vec3(slope.x, 1.0, slope.y)), 1.0, ON_WATER);
}
