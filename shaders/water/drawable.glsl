// A level plane, drawn over the whole screen.
// Switches: LOOPING_WATER
#include "camera/depth.glsl"
#include "camera/hit.glsl"
#include "terrain/ground.glsl"
#include "terrain/material.glsl"

struct Ripples {
    mat3 now;    // texture coordinates under the eye: of gusts, of waves and of ripples
    mat3 before; // A film's ripples turn into these, to end as they began.
    float loop_share;
    float steepness;
    float least_depth; // m; a file often has the surface of the sea, and not its bed
};

uniform Ripples ripples;

const float RIPPLE_TILE = 256.0; // m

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

vec2 slope_of_water(Hit hit, mat3 under_eye) {
    vec2 place = hit.offset.xz / RIPPLE_TILE;
    float level = log2_pixel_width(hit.range * inversesqrt(max(-hit.direction.y, 0.01))) + 2.0;
    float gusts = ramp(tile(top_map, (under_eye[0].xy + place) / 8.0, level - 3.0).z, 3.0);
    vec2 slope = tile(top_map, (under_eye[1].xy + place) * vec2(1.0, 2.0), level).xy;
    slope += 0.8 * tile(top_map, (under_eye[2].xy + place).yx * vec2(13.0, 7.0), level + 3.0).yx;
    return slope * ripples.steepness * (0.25 + gusts);
}

Surface surface_at(Hit hit) {
    vec2 slope = slope_of_water(hit, ripples.now);
    if (LOOPING_WATER) {
        slope = sqrt(1.0 - ripples.loop_share) * slope + sqrt(ripples.loop_share) * slope_of_water(hit, ripples.before);
    }
    float depth = max(ground.water - land_under(hit.offset, ground.water - OPEN_WATER_DEPTH), ripples.least_depth);
    vec3 albedo = mix(vec3(0.004, 0.014, 0.017), vec3(0.085, 0.075, 0.045), exp(-depth * vec3(1.1, 0.7, 0.8)));
    if (DRAPED) { // Shoals and silt show through, and fade before the image's edge does.
        vec2 inside = 0.5 - abs(map_place(hit.offset) - 0.5);
        vec4 image = drape_at(hit) * 0.5 * smoothstep(0.0, 0.2, inside.x) * smoothstep(0.0, 0.2, inside.y);
        albedo = albedo * (1.0 - image.a) + image.rgb;
    }
    return Surface(albedo, normalize(vec3(slope.x, 1.0, slope.y)), 1.0, ON_WATER);
}
