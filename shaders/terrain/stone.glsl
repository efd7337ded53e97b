// A loose stone, of the land's own rock.
#include "terrain/material.glsl"

in vec3 normal;
in float open_sky;
flat in float seed;

Hit hit_of_pixel() {
    return hit_ahead(1.0 / gl_FragCoord.w);
}

Surface surface_at(Hit hit) {
    vec3 facing = normalize(normal);
    Grain grain = grain_at(hit, plan_at(hit, true), facing, true);
    vec3 broken = normalize(facing + 0.6 * grain.blocks.xyz + vec3(grain.gravel.x, 0.0, grain.gravel.y));
    vec3 albedo = mix(cover.rock, 1.15 * cover.scree, 0.2 + 0.7 * fract(17.0 * seed)) * max(1.0 + 0.5 * grain.blocks.w + grain.gravel.w + 1.3 * grain.blades + grain.mottle, 0.2);
    return Surface(albedo * (0.2 + 0.75 * open_sky), normalize(broken + vec3(0.0, 0.3, 0.0)), open_sky, ABOVE_GROUND);
}
