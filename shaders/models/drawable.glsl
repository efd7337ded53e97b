// Switches: EMISSION_MAP UNLIT_MATERIAL
#include "camera/depth.glsl"
#include "camera/hit.glsl"
#include "light/surface.glsl"
#include "models/material.glsl"

uniform vec3 emission;
uniform sampler2D emission_map;
uniform vec2 emission_mirrored;

in vec2 emission_uv;

vec3 emitted; // set by surface_at
#define EMISSION emitted

Hit hit_of_pixel() {
    float ahead = 1.0 / gl_FragCoord.w;
    gl_FragDepth = 0.5 + 0.5 * clip_depth(ahead) / ahead;
    return hit_ahead(ahead);
}

Surface surface_at(Hit hit) {
    // One over the depth is linear on the screen, so its slopes give the triangle's own normal.
    vec3 slopes = vec3(dFdx(gl_FragCoord.w), dFdy(gl_FragCoord.w), 0.0);
    vec3 across = ray_from_pixel[0], down = ray_from_pixel[1], ray = hit.offset * gl_FragCoord.w;
    vec3 flat_normal = cross(down * gl_FragCoord.w - ray * slopes.y, across * gl_FragCoord.w - ray * slopes.x);
    flat_normal /= max(max(abs(flat_normal.x), abs(flat_normal.y)), max(abs(flat_normal.z), 1e-37));
    vec3 facing = normalize(dot(normal, normal) > 1e-20 ? gl_FrontFacing ? normal : -normal : flat_normal);
    emitted = emission * (EMISSION_MAP ? map_texel(emission_map, emission_uv, emission_mirrored).rgb : vec3(1.0));
    vec3 albedo = albedo_here();
    if (!(gl_FragCoord.w > 0.0 && gl_FragCoord.w < 1e30)) { // A sliver with no area can still be given a pixel.
        discard;
    }
    // Walls that face different ways get a little more or less, or a shaded room would have no corners.
    return Surface(albedo, facing, 0.78 + dot(facing, vec3(0.09, 0.19, 0.04)), UNLIT_MATERIAL ? UNLIT : ABOVE_GROUND);
}
